//! Sealbook in the browser. The worker owns the studies and their storage; the page sends requests
//! and draws replies.

mod browser;
mod drafts;
mod language;
mod messages;
pub mod page;
mod preferences;
mod protocol;
pub mod rater;
mod remembered;
mod storage;
mod widgets;
pub mod worker;
