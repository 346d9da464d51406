//! Canonical JSON, the hash chain, blobs and bundles. Knows nothing of plans, prompts or scores.

mod blob;
mod bundle;
mod event;
mod hash;
pub mod json;
mod key;
pub mod limits;
mod macros;
mod problem;
mod redact;
pub mod versions;

pub use blob::{Blobs, Entropy, Lookup, Public, Staged, is_salted};
pub use bundle::Bundle;
pub use event::{Event, milliseconds, timestamp};
pub use hash::{Hash, canonical};
pub use key::DigestKey;
pub use problem::{Problem, ProblemKind, Result, try_each};
pub use redact::{Private, Redact, Terms, is_stand_in, stand_in, variant_name};
