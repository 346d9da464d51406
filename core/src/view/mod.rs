//! What people read: views, sentences, tables and charts, shared by the app and the command.
//!
//! Nothing here is hashed, and nothing shows a per-condition score of a run that is not evaluated.

mod agreement;
mod analysis;
mod call_caveats;
mod calls;
mod caveats;
pub mod chat_listing;
mod code_caveats;
mod excerpt;
mod explore;
pub mod forms;
mod leave_out;
mod pace;
mod panel;
mod preview;
mod prompt_diff;
mod records;
mod recovery;
mod study;
mod suggestions;
mod timeline;
mod verification;

pub use agreement::{AgreeOptions, AgreementReport, Dispute, pair_name};
pub use analysis::analysis;
pub(crate) use analysis::recorded;
pub(crate) use calls::estimate;
pub use calls::{CallsView, calls, calls_so_far};
pub(crate) use caveats::statements_of_lab_run;
pub use chat_listing::Listing;
pub use explore::scores_to_explore;
pub use forms::KnownShape;
pub use leave_out::without_each_rater;
pub use pace::Pace;
pub use panel::{Panel, RatedQuestion, panel};
pub use preview::{ImportProposal, ImportReading, Offers, Preview, SheetPreview};
pub use prompt_diff::{DiffPiece, prompt_diff};
pub use records::{ValueTable, every_output, every_rating, every_score};
pub use recovery::{Recovery, recovery};
pub use study::{PacketProgress, RatingView, RunLine, RunView, Tally, run_view};
pub use suggestions::Suggestions;
pub use timeline::{EventContent, TimelineEntry, event_content, timeline};
pub use verification::VerificationText;

pub use crate::chart;
pub use crate::results::{
    Analysis, CaseChange, ChangeQuery, ChangedCase, Changes, Headline, Overview, ResultsView,
    ShownReply,
};
pub(crate) use crate::results::{cases_in_words, notes};
pub use crate::table::{TextTable, markdown_text};
