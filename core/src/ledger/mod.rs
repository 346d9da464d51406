//! Canonical JSON, the hash chain, blobs and bundles. Knows nothing of plans, prompts or scores.

mod blob;
mod bundle;
mod event;
mod hash;
mod redact;

pub use blob::{Blobs, Entropy};
pub(crate) use blob::{Lookup, Staged};
pub use bundle::Bundle;
pub(crate) use event::milliseconds;
pub use event::{Event, timestamp};
pub use hash::{Hash, canonical};
pub(crate) use redact::{Redact, variant_name};
