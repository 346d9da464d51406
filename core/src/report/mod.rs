//! What people read: views, sentences, tables and charts, shared by the app and the command.
//!
//! Nothing here is hashed, and nothing shows a per-condition score of a run that is not evaluated.

mod agreement;
mod analysis;
mod calls;
mod case_texts;
mod caveats;
mod changes;
pub mod chart;
mod explore;
mod forms;
mod method;
pub(crate) mod number;
mod overview;
mod pace;
mod panel;
mod plan;
mod preview;
mod questions;
mod recovery;
mod spreadsheet;
mod study;
mod tables;
mod timeline;
mod verdict;
mod verification;

pub use agreement::{AgreeOptions, AgreementReport, Dispute};
pub use analysis::{Analysis, ResultsView};
pub use calls::CallsView;
pub(crate) use calls::{estimate, settings as call_settings};
pub(crate) use case_texts::{CaseTexts, ReplicateText};
pub use changes::{CaseChange, ChangeQuery, ChangedCase, Changes, ShownReply};
pub use forms::KnownShape;
pub use number::{percent, short_time};
pub use overview::Overview;
pub use pace::Pace;
pub use panel::{Panel, RatedQuestion};
pub use plan::{DiffPiece, Fact, plan_facts, prompt_diff};
pub(crate) use plan::{
    guardrail_text, instrument_text, pilot_text, procedure_text, shown_passages,
};
pub use preview::{ImportProposal, ImportReading, Offers, Preview, SheetPreview};
pub(crate) use questions::flag;
pub use questions::shell_word;
pub use recovery::Recovery;
pub use study::{PacketProgress, RatingView, RunLine, RunView, Tally};
pub use tables::{TextTable, markdown_text};
pub use timeline::{EventContent, TimelineEntry};
pub use verdict::{CheckLine, Headline, Tone};
pub use verification::VerificationText;
