//! Sealbook in the browser. The worker owns the studies and their storage; the page sends requests
//! and draws replies.

mod browser;
mod drafts;
pub mod page;
mod preferences;
mod protocol;
pub mod rater;
mod storage;
mod widgets;
pub mod worker;
