//! Digests that only somebody who holds a private blob can compute.

use serde::Serialize;

use crate::hash::Hash;

/// Made from the salt of a private blob, so it is withheld whenever that blob is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DigestKey(Hash);

impl DigestKey {
    /// Derives the key from a blob's salt.
    pub fn of_salt(salt: &str) -> Self {
        Self(Hash::of(salt))
    }

    /// Hashes a value under this key. Equal values give equal digests, but without the key no guess
    /// at a value can be confirmed.
    pub fn digest(self, value: &impl Serialize) -> Hash {
        Hash::of_json(&(self.0, value))
    }
}
