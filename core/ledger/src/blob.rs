use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{DigestKey, Hash, Redact, Terms, canonical};
use crate::{Result, json, refused};

/// Texts by the hash of their UTF-8 bytes.
pub type Blobs = BTreeMap<Hash, String>;

const SALT_DIGITS: usize = 32;

/// Stretches the host's random bytes into salts, item ids and shuffles.
pub struct Entropy {
    seed: [u8; 32],
    drawn: u64,
}

impl Entropy {
    pub fn new(seed: [u8; 32]) -> Self {
        Self { seed, drawn: 0 }
    }

    /// 128 random bits as hex.
    pub fn token(&mut self) -> String {
        self.drawn += 1;
        let digest = Hash::of([self.seed.as_slice(), &self.drawn.to_le_bytes()].concat());
        hex::encode(&digest.bytes()[..SALT_DIGITS / 2])
    }

    /// Uniform but for a bias below 2^-60.
    pub fn below(&mut self, bound: usize) -> usize {
        (u128::from_str_radix(&self.token(), 16).expect("a token is hex") % bound as u128) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.sort_by_cached_key(|_| self.token());
    }
}

/// A type that holds no private text, and so may be recorded in clear.
pub trait Public: Serialize {}

/// The blobs and vault entries that one command adds.
#[derive(Debug, Default)]
pub struct Staged {
    pub blobs: Blobs,
    pub vault: Blobs,
}

impl Staged {
    pub fn plain(&mut self, value: &impl Public) -> Hash {
        insert(&mut self.blobs, canonical(value))
    }

    /// A plain blob of what is public in a record. Returns the private texts with it.
    pub fn redacted(
        &mut self,
        mut record: impl Redact + Serialize,
        terms: Terms,
    ) -> (Hash, Vec<String>) {
        let texts = record.redact(terms);
        (insert(&mut self.blobs, canonical(&record)), texts)
    }

    /// A blob whose hash gives nothing away, so that a bundle can leave it out.
    pub fn salted(&mut self, value: &impl Serialize, entropy: &mut Entropy) -> Hash {
        self.salted_with(entropy.token(), value)
    }

    /// For a salt that had to give a [`DigestKey`] first.
    pub fn salted_with(&mut self, salt: String, value: &impl Serialize) -> Hash {
        insert(&mut self.blobs, salt + &canonical(value))
    }

    /// A salted blob that waits in the vault until an event opens it.
    pub fn secret(&mut self, value: &impl Serialize, entropy: &mut Entropy) -> Hash {
        insert(&mut self.vault, entropy.token() + &canonical(value))
    }
}

/// No plain blob begins with a digit or a letter.
pub fn is_salted(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_hexdigit())
}

fn insert(blobs: &mut Blobs, text: String) -> Hash {
    let hash = Hash::of(&text);
    blobs.insert(hash, text);
    hash
}

/// Reads typed content out of several sets of blobs.
#[derive(Clone, Copy)]
pub struct Lookup<'a>(pub &'a [&'a Blobs]);

impl<'a> Lookup<'a> {
    pub fn text(self, hash: Hash) -> Option<&'a str> {
        self.0
            .iter()
            .find_map(|blobs| blobs.get(&hash))
            .map(String::as_str)
    }

    pub fn plain<T: DeserializeOwned>(self, hash: Hash) -> Result<T> {
        decode(
            hash,
            self.text(hash)
                .ok_or_else(|| refused!("blob-missing", hash = hash.short()))?,
        )
    }

    /// That of a salted blob, unless it was withheld.
    pub fn key(self, hash: Hash) -> Option<DigestKey> {
        self.text(hash)?.get(..SALT_DIGITS).map(DigestKey::of_salt)
    }

    /// `None` when the blob was withheld.
    pub fn salted<T: DeserializeOwned>(self, hash: Hash) -> Result<Option<T>> {
        let Some(text) = self.text(hash) else {
            return Ok(None);
        };
        match text.split_at_checked(SALT_DIGITS) {
            Some((salt, content)) if salt.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
                decode(hash, content).map(Some)
            }
            _ => Err(refused!("blob-unsalted", hash = hash.short())),
        }
    }
}

fn decode<T: DeserializeOwned>(hash: Hash, text: &str) -> Result<T> {
    json::parse(text.as_bytes())
        .and_then(json::typed)
        .map_err(|problem| {
            refused!(
                "blob-unreadable",
                hash = hash.short(),
                cause = problem.message
            )
        })
}

impl<T: Public> Public for Vec<T> {}
// Plain collections hold ids only: a roster, the cases that a pilot keeps, the questions of items.
impl Public for BTreeMap<String, Option<String>> {}
impl Public for BTreeSet<String> {}
impl Public for BTreeMap<&String, &Vec<String>> {}
