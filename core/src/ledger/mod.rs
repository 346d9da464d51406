//! Canonical JSON, the hash chain, blobs and bundles. Knows nothing of plans, prompts or scores.

mod blob;
mod bundle;
mod event;
mod hash;
mod key;
mod redact;

pub use blob::{Blobs, Entropy};
pub(crate) use blob::{Lookup, Public, Staged, is_salted};
pub use bundle::Bundle;
pub(crate) use event::milliseconds;
pub use event::{Event, timestamp};
pub use hash::{Hash, canonical};
pub(crate) use key::DigestKey;
pub(crate) use redact::{Private, Redact, Terms, is_stand_in, stand_in, variant_name};
