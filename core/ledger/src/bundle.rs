//! The file in which a study is shared or backed up.

use std::collections::BTreeMap;

use sealbook_messages::tr;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::blob::Blobs;
use crate::hash::canonical;
use crate::{MediaFiles, Result, bad_input, json};

const BUNDLE: &str = "sealbook-bundle";
const BACKUP: &str = "sealbook-backup";
const NEWEST_VERSION: u64 = 2;

/// A study as one document, not yet checked. With a vault, it is a backup.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Bundle {
    format: String,
    version: u64,
    /// Left untyped here, so that a malformed event is blamed by its position.
    pub events: Vec<Value>,
    /// The texts that the events refer to, by their hashes.
    pub blobs: Blobs,
    /// The images and clips that those texts refer to, in base64. From version 2 on.
    #[serde(default, skip_serializing_if = "MediaFiles::is_empty")]
    pub media: MediaFiles,
    /// The blobs that no event has opened yet. Only a backup has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vault: Option<Blobs>,
    /// What was typed and not recorded, by form. Only in a backup, from version 2 on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    drafts: BTreeMap<String, String>,
}

impl Bundle {
    /// Makes a bundle, or with a vault a backup, in the oldest version that can hold the events.
    pub fn new(events: Vec<Value>, blobs: Blobs, vault: Option<Blobs>) -> Self {
        let format = if vault.is_some() { BACKUP } else { BUNDLE };
        // A study with only version 1 events stays a version 1 file, byte for byte.
        let version = if events.iter().all(|event| event["body"]["rules"] == 1) {
            1
        } else {
            NEWEST_VERSION
        };
        Self {
            format: format.to_owned(),
            version,
            events,
            blobs,
            media: MediaFiles::default(),
            vault,
            drafts: BTreeMap::new(),
        }
    }

    /// Adds the images and clips that the texts refer to.
    pub fn with_media(self, media: MediaFiles) -> Self {
        Self { media, ..self }
    }

    /// Adds what was typed into forms and not recorded, which needs version 2.
    pub fn with_drafts(self, drafts: BTreeMap<String, String>) -> Self {
        let version = if drafts.is_empty() {
            self.version
        } else {
            NEWEST_VERSION
        };
        Self {
            version,
            drafts,
            ..self
        }
    }

    /// Makes a backup from what a host stores: each event as its canonical JSON, and the blobs.
    pub fn from_stored<'a>(
        events: impl IntoIterator<Item = &'a str>,
        blobs: Blobs,
        vault: Blobs,
    ) -> Result<Self> {
        let mut parsed = Vec::new();
        for (seq, event) in events.into_iter().enumerate() {
            let event = json::parse(event.as_bytes()).map_err(|problem| {
                let cause = tr!("failure-at", seq = seq, reason = problem.message);
                bad_input!("study-damaged", cause = cause)
            })?;
            parsed.push(event);
        }
        Ok(Self::new(parsed, blobs, Some(vault)))
    }

    /// Reads a bundle or a backup. This checks its shape, and neither its chain nor its hashes.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let (document, media) = json::parse_with_media(bytes)?;
        json::expect_format(&document, &[BUNDLE, BACKUP], NEWEST_VERSION)?;
        let bundle: Self = json::typed(document)?;
        if bundle.vault.is_some() != (bundle.format == BACKUP) {
            return Err(bad_input!("vault-misplaced"));
        }
        if !bundle.drafts.is_empty() && (bundle.format != BACKUP || bundle.version == 1) {
            return Err(bad_input!("drafts-misplaced"));
        }
        Ok(bundle.with_media(media))
    }

    /// Writes the document as canonical JSON.
    pub fn to_json(&self) -> String {
        if self.media.is_empty() {
            return canonical(self);
        }
        // The media may be hundreds of megabytes, so they are written once, straight into their
        // place. Only `vault` and `version` sort after them.
        let media = &self.media;
        let last_keys = match &self.vault {
            Some(vault) => format!(
                r#","vault":{},"version":{}}}"#,
                canonical(vault),
                self.version
            ),
            None => format!(r#","version":{}}}"#, self.version),
        };
        let mut json = canonical(&self.clone().with_media(MediaFiles::default()));
        json.truncate(json.len() - last_keys.len());
        json.push_str(r#","media":"#);
        json.reserve_exact(media.json_length() + last_keys.len());
        media.write_json(&mut json);
        json.push_str(&last_keys);
        json
    }
}
