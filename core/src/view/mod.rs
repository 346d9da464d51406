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
pub mod chat_listing;
mod explore;
pub mod forms;
mod method;
mod overview;
mod pace;
mod panel;
mod preview;
mod prompt_diff;
mod questions;
mod recovery;
mod spreadsheet;
mod study;
mod tables;
mod timeline;
mod verdict;
mod verification;

pub use agreement::{AgreeOptions, AgreementReport, Dispute, pair_name};
pub use analysis::{Analysis, ResultsView};
pub(crate) use calls::estimate;
pub use calls::{CallsView, calls, calls_so_far};
pub(crate) use case_texts::{CaseTexts, ReplicateText};
pub use changes::{CaseChange, ChangeQuery, ChangedCase, Changes, ShownReply};
pub use chat_listing::Listing;
pub use explore::scores_to_explore;
pub use forms::KnownShape;
pub use overview::Overview;
pub use pace::Pace;
pub use panel::{Panel, RatedQuestion, panel};
pub use preview::{ImportProposal, ImportReading, Offers, Preview, SheetPreview};
pub use prompt_diff::{DiffPiece, prompt_diff};
pub use recovery::{Recovery, recovery};
pub use study::{PacketProgress, RatingView, RunLine, RunView, Tally, run_view};
pub use tables::{TextTable, markdown_text};
pub use timeline::{EventContent, TimelineEntry, event_content, timeline};
pub use verdict::Headline;
pub use verification::VerificationText;

pub use self::analysis::analysis;
pub(crate) use self::analysis::recorded;
pub use self::panel::without_each_rater;
pub(crate) use self::tables::{cases_in_words, notes};
