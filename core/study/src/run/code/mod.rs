//! The researcher's own code in a run: systems that make outputs, and scorers.
//!
//! A host reads files, starts programs and sends requests. What a program is given, what its reply
//! means and whether its code has changed are all decided here.

mod call;
mod check;
mod frozen;
mod given;
mod job;
mod mismatch;
mod program;
mod record;
mod reply;
mod secrets;
mod service;
mod slots;
mod streaks;
mod telling_names;

pub use call::{
    CodeCall, CodeEnding, CodeOptions, CodeReturn, CodeTarget, REPLY_BYTES, ServiceRequest,
    cannot_start,
};
pub use frozen::{CodeState, CodeToRead, FrozenCode, GitState, short_name};
pub use job::CodeJob;
pub use mismatch::LabelMismatch;
pub use program::{CodeOwner, Program, ProgramKind, Reach, USUAL_TIMEOUT_SECONDS};
pub use record::{CodeFailure, CodeRecord, CodeResult, CodeScore, CodeValue, SystemCall};
pub use service::{HttpMethod, Service};
pub use slots::percent_encoded;
