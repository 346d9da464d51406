//! Calling models, to generate outputs and to judge them. The host carries the bytes; all else is decided here.

mod batch;
mod calls;
mod job;
mod judge;
mod reply;
mod request;
mod response;
mod schema;
mod settings;
mod settings_check;

pub(crate) use batch::is_batch_output;
pub use calls::{Answered, Work};
pub(crate) use calls::{Call, Subject};
pub use job::{Job, JobOptions, JobStatus, Request};
pub(crate) use reply::{Flaw, Reading};
pub(crate) use request::placeholders;
pub use response::{Fault, Response};
pub(crate) use schema::object_of;
pub use settings::{Caller, Consensus, Judge, Overrides, Price, TokenField};
pub(crate) use settings_check::check_endpoint;
