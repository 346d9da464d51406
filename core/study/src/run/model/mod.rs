//! Calling models, to generate outputs and to judge them. The host carries the bytes; all else is
//! decided here.

mod address;
pub(crate) mod api;
mod api_choice;
mod batch;
mod budget;
mod calls;
mod case_prompt;
mod consensus;
mod correction;
mod decisive;
mod differences;
mod history;
mod http;
mod job;
mod judge;
mod keys;
mod options;
mod probe;
mod reply;
mod request;
mod response;
mod schema;
mod sent;
mod set_aside;
mod settings;
mod settings_check;
mod template;
mod tools;
mod unusable;
mod v1;

pub use address::check_endpoint;
pub(crate) use address::host_name;
pub use batch::BatchReading;
pub(crate) use batch::is_batch_output;
pub use calls::{Answered, Call, CallSubject};
pub(crate) use correction::AppliedCorrection;
pub use correction::{Correction, ModelAddress};
pub use http::HttpRequest;
pub use job::{Job, JobStatus};
pub use keys::{is_loopback, is_unencrypted, may_get_key, service_key_variable};
pub use options::JobOptions;
pub use probe::{ModelProbe, Tried};
pub use reply::Flaw;
pub(crate) use reply::ReplyReading;
pub(crate) use request::CONDUCT;
pub use request::PromptSize;
pub use response::{Fault, Response};
pub(crate) use schema::object_of;
pub use settings::{ApiKind, Caller, Judge, Overrides, Price, SchemaPlace, TokenField};
pub(crate) use template::placeholders;
pub use unusable::UnusableReplies;

pub use super::Work;
pub use super::analysis::{Consensus, DecisiveDefault};
