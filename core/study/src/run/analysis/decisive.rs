//! Why a verdict may be held back, whatever the scores say.

use sealbook_ledger::strict;

use crate::run::Work;

strict! {
    /// Each counts the calls that it touched, in the first kind of work that has any.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum DecisiveDefault {
        /// The server read only part of a prompt.
        ShortenedPrompt {
            /// The kind of call.
            work: Work,
            /// The number of such calls.
            calls: usize,
            /// The most that it read of such a prompt.
            tokens: u64,
        },
        /// Replies were cut off within their budget, because the server's context window was full.
        ContextWindow {
            /// The kind of call.
            work: Work,
            /// The number of such calls.
            calls: usize,
            /// The size of the window.
            tokens: u64,
        },
        /// Replies were cut off by an output budget that the plan did not choose.
        OutputBudget {
            /// The kind of call.
            work: Work,
            /// The number of such calls.
            calls: usize,
            /// The budget.
            tokens: u64,
        },
    }
}
