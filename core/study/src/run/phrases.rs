//! The texts that a plan gets where its author wrote none.

use super::rating::QuestionKind;

/// Words a plan's defaults in the user's language.
pub trait PlanPhrasebook {
    /// The text for one default.
    fn plan_phrase(&self, phrase: PlanPhrase) -> String;
}

/// A text of a plan that has a default.
#[derive(Debug, Clone, Copy)]
pub enum PlanPhrase {
    /// The usual question of a kind.
    Question(QuestionKind),
    /// The label of a usual option.
    Answer(UsualAnswer),
    /// A judge's system message.
    JudgePrompt,
    /// What raters call the baseline when they guess an output's condition.
    NeutralBaseline,
    /// The same for a candidate.
    NeutralCandidate {
        /// Counted from 1.
        number: usize,
        /// The number of candidates.
        count: usize,
    },
}

/// An answer that some kind of question has by default.
#[derive(Debug, Clone, Copy)]
pub enum UsualAnswer {
    /// Of a yes-or-no question or a scale. It scores 1.
    Yes,
    /// Of a scale. It scores a half.
    Partly,
    /// Of a yes-or-no question or a scale. It scores 0.
    No,
    /// The category that scores 1.
    Correct,
    /// A category that scores 0.
    Wrong,
    /// The category of an output that declines. It scores 0.
    Refusal,
    /// A preference for the output shown first.
    First,
    /// A preference for the output shown second.
    Second,
    /// A preference for neither.
    Tie,
}

/// Gives each phrase its name in the code.
#[cfg(test)]
pub(super) struct PhraseNames;

#[cfg(test)]
impl PlanPhrasebook for PhraseNames {
    fn plan_phrase(&self, phrase: PlanPhrase) -> String {
        format!("{phrase:?}")
    }
}
