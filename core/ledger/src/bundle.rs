use std::collections::BTreeMap;

use sealbook_messages::tr;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Blobs, canonical};
use crate::{Result, bad_input, json};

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
    pub blobs: Blobs,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vault: Option<Blobs>,
    /// What was typed and not recorded, by form. Only in a backup, from version 2 on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    drafts: BTreeMap<String, String>,
}

impl Bundle {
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
            vault,
            drafts: BTreeMap::new(),
        }
    }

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

    /// A study as a host stores it: each event as its canonical JSON.
    pub fn from_stored<'a>(
        events: impl IntoIterator<Item = &'a str>,
        blobs: Blobs,
        vault: Blobs,
    ) -> Result<Self> {
        let read = |(seq, event): (usize, &str)| {
            json::parse(event.as_bytes()).map_err(|problem| {
                bad_input!(
                    "study-damaged",
                    cause = tr!("failure-at", seq = seq, reason = problem.message)
                )
            })
        };
        let events = events
            .into_iter()
            .enumerate()
            .map(read)
            .collect::<Result<_>>()?;
        Ok(Self::new(events, blobs, Some(vault)))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let document = json::parse(bytes)?;
        json::expect_format(&document, &[BUNDLE, BACKUP], NEWEST_VERSION)?;
        let bundle: Self = json::typed(document)?;
        if bundle.vault.is_some() != (bundle.format == BACKUP) {
            return Err(bad_input!("vault-misplaced"));
        }
        if !bundle.drafts.is_empty() && (bundle.format != BACKUP || bundle.version == 1) {
            return Err(bad_input!("drafts-misplaced"));
        }
        Ok(bundle)
    }

    pub fn to_json(&self) -> String {
        canonical(self)
    }
}
