//! The bytes of images and audio clips, by hash. What they are is not known here.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sealbook_messages::tr;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::hash::Hash;

/// A hash, two pairs of quotes, a colon and a comma.
const ENTRY_LENGTH: usize = 70;

/// Files by the hash of their bytes. In JSON, each is in base64. A clone shares the bytes.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MediaFiles(
    #[cfg_attr(feature = "schema", schemars(with = "BTreeMap<Hash, String>"))]
    BTreeMap<Hash, Arc<[u8]>>,
);

impl MediaFiles {
    /// Keeps bytes under a hash, which is not checked here.
    pub fn insert(&mut self, hash: Hash, bytes: impl Into<Arc<[u8]>>) {
        self.0.entry(hash).or_insert_with(|| bytes.into());
    }

    /// Adds the other's files that this lacks.
    pub fn extend(&mut self, other: Self) {
        for (hash, bytes) in other.0 {
            self.insert(hash, bytes);
        }
    }

    /// The bytes that are kept under a hash.
    pub fn get(&self, hash: Hash) -> Option<&[u8]> {
        self.0.get(&hash).map(Arc::as_ref)
    }

    /// Whether anything is kept under a hash.
    pub fn contains(&self, hash: Hash) -> bool {
        self.0.contains_key(&hash)
    }

    /// The files with these hashes, as far as they are here.
    pub fn only(&self, hashes: impl IntoIterator<Item = Hash>) -> Self {
        let shared = |hash: Hash| Some((hash, Arc::clone(self.0.get(&hash)?)));
        Self(hashes.into_iter().filter_map(shared).collect())
    }

    /// Iterates over the files, in the order of their hashes.
    pub fn iter(&self) -> impl Iterator<Item = (Hash, &[u8])> {
        self.0.iter().map(|(hash, bytes)| (*hash, bytes.as_ref()))
    }

    /// Iterates over the hashes, in order.
    pub fn hashes(&self) -> impl Iterator<Item = Hash> {
        self.0.keys().copied()
    }

    /// The number of files.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is no file.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The size of all the files together.
    pub fn total_bytes(&self) -> u64 {
        self.iter().map(|(_, bytes)| bytes.len() as u64).sum()
    }

    /// An upper bound, within a byte, on what [`Self::write_json`] appends.
    pub fn json_length(&self) -> usize {
        let entry_length = |bytes: &Arc<[u8]>| ENTRY_LENGTH + bytes.len().div_ceil(3) * 4;
        self.0.values().map(entry_length).sum::<usize>() + "{}".len()
    }

    /// Appends the canonical JSON. [`crate::canonical`] gives the same, but copies it several times.
    pub fn write_json(&self, json: &mut String) {
        json.push('{');
        for (index, (hash, bytes)) in self.iter().enumerate() {
            if index > 0 {
                json.push(',');
            }
            json.push_str(&format!("\"{hash}\":\""));
            STANDARD.encode_string(bytes, json);
            json.push('"');
        }
        json.push('}');
    }
}

impl fmt::Debug for MediaFiles {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_set().entries(self.hashes()).finish()
    }
}

impl Serialize for MediaFiles {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let entries = self.iter();
        writer.collect_map(entries.map(|(hash, bytes)| (hash, STANDARD.encode(bytes))))
    }
}

impl<'de> Deserialize<'de> for MediaFiles {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_map(Base64Entries)
    }
}

/// Decodes one file at a time, so that their base64 is never held together.
struct Base64Entries;

impl<'de> Visitor<'de> for Base64Entries {
    type Value = MediaFiles;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("files in base64, by hash")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<MediaFiles, A::Error> {
        let mut files = MediaFiles::default();
        while let Some((hash, base64)) = entries.next_entry::<Hash, String>()? {
            if files.contains(hash) {
                let key = hash.to_string();
                return Err(A::Error::custom(tr!("json-duplicate-key", key = key)));
            }
            let bytes = STANDARD.decode(base64).map_err(A::Error::custom)?;
            files.insert(hash, bytes);
        }
        Ok(files)
    }
}
