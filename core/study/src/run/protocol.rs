//! What a protocol may change about a run. Nothing else tells one kind of run from another.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use sealbook_ledger::{Hash, Lookup, Result};
use sealbook_stats::Progress;

use super::analysis::{Design, Evidence, Grid, Results};
use super::labels::LabelStage;
use super::model::{CallSubject, Caller, Flaw};
use super::rating::{QuestionSection, RatingUnit, Ratings};
use super::{Cell, Run, ScoreTable, awaited_scores, evaluation};

/// The points at which a run may depart from an ordinary comparison, in the order of its life.
///
/// Each method's default is what an ordinary comparison does. `verify` goes through these methods
/// too, so what they decide is part of the rules' version.
pub(crate) trait RunProtocol: Any + Debug + Send + Sync {
    /// Whether the protocol keeps the cases' texts secret until it reveals the run by a step of its
    /// own. Such cases are known by their ids, and requests are checked only at that reveal.
    fn seals_cases(&self) -> bool {
        false
    }

    /// Refuses while the texts that requests are made from are not at hand.
    fn check_cases_at_hand(&self, _run: &Run) -> Result<()> {
        Ok(())
    }

    /// Refuses if usable outputs may not be imported from a file.
    fn check_may_import(&self) -> Result<()> {
        Ok(())
    }

    /// What makes a generated output unusable, although it fits its schema.
    fn flaw_of_output(&self, _text: &str) -> Option<Flaw> {
        None
    }

    /// Refuses the seal of a run that has all its outputs.
    fn check_sealable(&self, _run: &Run) -> Result<()> {
        Ok(())
    }

    /// What people are to rate in one section of their packets.
    fn units_for_people(&self, run: &Run, section: QuestionSection) -> Vec<RatingUnit> {
        let mut units = run.units(section.is_pair);
        units.retain(|unit| run.is_to_be_rated(unit));
        units
    }

    /// Whether a cell has something for a rater to see.
    fn can_show(&self, run: &Run, cell: &Cell) -> bool {
        run.has_usable_output(cell)
    }

    /// A cell's text as raters see it.
    fn shown_output(&self, run: &Run, cell: &Cell, _with_reference: bool) -> Option<String> {
        run.outputs.get(cell)?.text.clone()
    }

    /// A model that the protocol calls beside the plan's judges.
    fn labeller(&self) -> Option<&dyn Labeller> {
        None
    }

    /// Whether models' ratings are metrics of their own where people rate too.
    fn scores_models_apart(&self) -> bool {
        true
    }

    /// Every cell's scores, with a gap for each that has not come in.
    fn score(&self, ratings: &Ratings) -> Result<ScoreTable> {
        evaluation::score_as_planned(ratings)
    }

    /// Refuses while something that the scores need has not come in.
    fn check_scored(&self, ratings: &Ratings, table: &ScoreTable) -> Result<()> {
        awaited_scores::check_every_metric(ratings, table)
    }

    /// The contrasts and the verdict, if there is to be one.
    fn analyse(&self, run: &Run, design: &Design, grid: &Grid, progress: Progress) -> Results {
        evaluation::analyse_as_planned(run, design, grid, progress)
    }

    /// The evidence class, where it does not follow from the order of the run's steps.
    fn evidence(&self) -> Option<Evidence> {
        None
    }

    /// The protocol as it is after the evaluation, if it keeps something of the recorded scores.
    fn evaluated(&self, _scores: Hash, _blobs: Lookup) -> Result<Option<Arc<dyn RunProtocol>>> {
        Ok(None)
    }
}

/// The protocol of every run that a user plans by hand.
#[derive(Debug)]
pub(super) struct OrdinaryComparison;

impl RunProtocol for OrdinaryComparison {}

/// Makes the calls whose subject is [`CallSubject::Labels`].
pub(crate) trait Labeller {
    fn caller(&self) -> &Caller;

    /// Every call that the run needs.
    fn subjects(&self, run: &Run) -> Vec<CallSubject>;

    /// Whether this call is one of [`Self::subjects`].
    fn wants(&self, run: &Run, cell: &Cell, stage: LabelStage) -> bool;

    fn questions(&self, stage: LabelStage) -> Vec<LabelQuestion>;

    /// The request's messages, each a role and a text.
    fn messages(&self, run: &Run, cell: &Cell, stage: LabelStage) -> Vec<(&'static str, String)>;
}

/// One key of a labeller's reply, and the values that it may have besides null.
pub(crate) struct LabelQuestion {
    pub name: String,
    pub answers: &'static [&'static str],
}

impl Run {
    /// A cell's text as raters see it, alone or beside the reference.
    pub fn shown_output(&self, cell: &Cell, with_reference: bool) -> Option<String> {
        self.protocol.shown_output(self, cell, with_reference)
    }

    /// The model that labels the outputs, if the protocol has one.
    pub fn labeller(&self) -> Option<&Caller> {
        Some(self.protocol.labeller()?.caller())
    }

    /// The labeller of a run that has a call for one.
    pub(super) fn called_labeller(&self) -> &dyn Labeller {
        self.protocol
            .labeller()
            .expect("only a labeller is asked for labels")
    }
}
