//! The storage format of a study: canonical JSON, the hash chain of [`Event`]s, [`Blobs`] and
//! [`Bundle`]s. It also holds what the crates above it share: [`Problem`], [`limits`] and
//! [`versions`].
//!
//! This crate must not know plans, prompts, runs or scores: an event's body is untyped JSON here.
//! It opens no file, reads no clock, and has no randomness but the seed that a host gives it.

#![warn(missing_docs)]

mod blob;
mod bundle;
mod entropy;
mod event;
mod hash;
pub mod json;
mod key;
pub mod limits;
mod macros;
mod media_files;
mod problem;
mod redact;
pub mod versions;

pub use blob::{Blobs, Lookup, Public, Staged, is_salted};
pub use bundle::Bundle;
pub use entropy::Entropy;
pub use event::{Event, milliseconds, timestamp};
pub use hash::{Hash, canonical};
pub use key::DigestKey;
pub use media_files::MediaFiles;
pub use problem::{Problem, ProblemKind, Result, try_each};
pub use redact::{Private, Redact, Terms, is_stand_in, stand_in, variant_name};
