//! Sealbook in the browser. The worker owns the studies and their storage; the page sends requests and draws replies.

mod browser;
pub mod page;
mod protocol;
mod storage;
pub mod worker;
