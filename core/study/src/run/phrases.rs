//! The texts that a plan gets where its author wrote none.

use super::rating::QuestionKind;

/// Words a plan's defaults in the user's language.
pub trait PlanPhrasebook {
    fn plan_phrase(&self, phrase: PlanPhrase) -> String;
}

/// A text of a plan that has a default.
#[derive(Debug, Clone, Copy)]
pub enum PlanPhrase {
    Question(QuestionKind),
    Answer(UsualAnswer),
    JudgePrompt,
    /// What raters call the baseline when they guess an output's condition.
    NeutralBaseline,
    /// The same for one of `count` candidates, counted from 1.
    NeutralCandidate {
        number: usize,
        count: usize,
    },
}

/// An answer that some kind of question has by default.
#[derive(Debug, Clone, Copy)]
pub enum UsualAnswer {
    Yes,
    Partly,
    No,
    Correct,
    Wrong,
    Refusal,
    First,
    Second,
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
