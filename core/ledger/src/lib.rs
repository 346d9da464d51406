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

pub use blob::Lookup;
pub use blob::Public;
pub use blob::Staged;
pub use blob::is_salted;
pub use blob::{Blobs, Entropy};
pub use bundle::Bundle;
pub use event::milliseconds;
pub use event::{Event, timestamp};
pub use hash::{Hash, canonical};
pub use key::DigestKey;
pub use problem::{Problem, ProblemKind, Result, try_each};
pub use redact::Private;
pub use redact::Redact;
pub use redact::Terms;
pub use redact::is_stand_in;
pub use redact::stand_in;
pub use redact::variant_name;
