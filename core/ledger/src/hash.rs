//! Canonical JSON, and the hashes that identify events and blobs.

use std::fmt;

use sealbook_messages::{excerpt, tr};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Writes a value as RFC 8785 canonical JSON, the one form in which it is hashed.
pub fn canonical(value: &impl Serialize) -> String {
    serde_json_canonicalizer::to_string(value)
        .expect("ledger types hold finite numbers and string keys")
}

/// A SHA-256 digest, written as 64 lower-case hex digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("pattern" = "^[0-9a-f]{64}$")))]
pub struct Hash([u8; 32]);

impl Hash {
    /// Hashes the bytes as they are.
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// Hashes a value's canonical JSON.
    pub fn of_json(value: &impl Serialize) -> Self {
        Self::of(canonical(value))
    }

    /// The 32 bytes of the digest.
    pub fn bytes(self) -> [u8; 32] {
        self.0
    }

    /// The first 12 digits, which are enough to tell hashes apart by eye.
    pub fn short(self) -> String {
        hex::encode(&self.0[..6])
    }
}

impl TryFrom<String> for Hash {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut bytes = [0; 32];
        // Upper case would give one digest two spellings, and so one event two hashes.
        if text.bytes().any(|byte| byte.is_ascii_uppercase())
            || hex::decode_to_slice(&text, &mut bytes).is_err()
        {
            return Err(tr!("not-a-hash", text = excerpt(&text, 70)));
        }
        Ok(Self(bytes))
    }
}

impl From<Hash> for String {
    fn from(hash: Hash) -> Self {
        hex::encode(hash.0)
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&hex::encode(self.0))
    }
}

impl fmt::Debug for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canonical_form_sorts_by_utf16_and_writes_numbers_as_javascript_does() {
        let value =
            serde_json::json!({"\u{fb33}": 1.0, "😀": [1e-7, -0.0, 0.000001], "a": "é\n\u{1}"});
        assert_eq!(
            canonical(&value),
            "{\"a\":\"é\\n\\u0001\",\"😀\":[1e-7,0,0.000001],\"\u{fb33}\":1}"
        );
    }

    #[test]
    fn a_digest_has_one_spelling() {
        let abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(Hash::try_from(abc.to_owned()), Ok(Hash::of("abc")));
        assert!(Hash::try_from(abc.to_uppercase()).is_err());
        assert!(Hash::try_from(abc[1..].to_owned()).is_err());
    }
}
