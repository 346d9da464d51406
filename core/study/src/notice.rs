//! What a command has to tell the user besides that it was done.

use sealbook_ledger::Problem;

use crate::run::model::{BatchReading, Correction, UnusableReplies};

/// Something that was read, left out or assumed. It is never recorded.
#[derive(Debug, Clone, PartialEq)]
pub enum Notice {
    /// What the reader of a file says about it, already worded.
    Import(String),
    CasesAdded {
        count: usize,
        labels: usize,
    },
    /// `count` of the `total` cases have a label.
    LabelsRevealed {
        count: usize,
        total: usize,
    },
    OutputsAdded {
        count: usize,
        failures: usize,
    },
    EmptyOutputs {
        cells: Vec<String>,
    },
    ScoresAdded {
        count: usize,
        blank: usize,
    },
    /// Nobody said whether the outputs or scores were made after the freeze.
    MadeUnstated,
    /// Ratings from another tool were taken as imported scores.
    OutsideRatings,
    /// Rows were left out, because their cases are not in the sample.
    Unsampled {
        count: usize,
    },
    /// The replicates of a file were numbered in this order.
    ReplicatesNumbered {
        names: Vec<String>,
    },
    /// Replies were left out, because their calls had been answered.
    LaterReplies {
        count: usize,
    },
    BatchRead(BatchReading),
    ModelCorrected(Correction),
    /// A rater who dropped out left nothing for another to do.
    NothingToTakeOver,
    /// An adjudicator does not get the disputes that they are a party to.
    OwnDisputes {
        name: String,
        count: usize,
    },
    TooFewRaters {
        planned: u32,
    },
    /// `new` of a return's `count` answers were not known yet.
    ReturnRead {
        file: String,
        rater: String,
        count: usize,
        new: usize,
    },
    /// Scenes of a later export were left out, because the lab has them.
    KnownScenes {
        count: usize,
    },
    ChatImported {
        scenes: usize,
        cases: usize,
        person: String,
    },
    /// One of a model's rules or edits was refused.
    AdviceLeftOut(Problem),
    /// Nothing in a model's advice could be used.
    NoAdvice(Option<UnusableReplies>),
    /// How many cases a goal tunes on and holds out.
    GoalSplit {
        tuning: usize,
        held: usize,
        slices: usize,
    },
    /// Of a draft's conditions, the goal uses only this one.
    GoalBaseline {
        baseline: String,
    },
    /// A model's reply to a question could not be taken up.
    ReplyDiscarded {
        reason: String,
    },
    ChecksRecorded {
        run: u32,
    },
    /// The loop could go no further, and could not record even that.
    Refused(Problem),
}
