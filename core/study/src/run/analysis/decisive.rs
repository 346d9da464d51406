//! Why a verdict may be held back, whatever the scores say.

use sealbook_ledger::strict;

use crate::run::Work;

strict! {
    /// Each counts the calls that it touched, in the first kind of work that has any.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum DecisiveDefault {
        /// The server read only part of a prompt. `tokens` is the most that it read of such a one.
        ShortenedPrompt { work: Work, calls: usize, tokens: u64 },
        /// Replies were cut off within their budget, because the server's context window of
        /// `tokens` was full.
        ContextWindow { work: Work, calls: usize, tokens: u64 },
        /// Replies were cut off by an output budget of `tokens`, which the plan did not choose.
        OutputBudget { work: Work, calls: usize, tokens: u64 },
    }
}
