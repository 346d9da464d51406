//! A study's images and clips. No event names one: a text does, by holding its reference. So each
//! is as public, as private or as secret as the most public text that refers to it.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::versions::{RulesVersion, Versions};
use sealbook_ledger::{Hash, Lookup, MediaFiles, Result, refused};
use sealbook_media::Media;

use super::body::{BlobKind, Body};
use super::{Export, Study};

/// Images and clips that have been checked, and the texts that refer to them.
#[derive(Debug, Default, Clone)]
pub(super) struct StudyMedia {
    pub files: MediaFiles,
    references: BTreeSet<Media>,
    by_blob: BTreeMap<Hash, BTreeSet<Hash>>,
}

impl StudyMedia {
    /// What an event's texts refer to, and this lacks. Each must be among those `offered`.
    pub fn needed_by(
        &self,
        body: &Body,
        versions: Versions,
        texts: Lookup,
        offered: &MediaFiles,
    ) -> Result<Self> {
        let mut needed = Self::default();
        for blob in referring_blobs(body, versions) {
            for (_, media) in Media::find_in(texts.text(blob).unwrap_or_default()) {
                needed.by_blob.entry(blob).or_default().insert(media.hash);
                if self.references.contains(&media) || !needed.references.insert(media) {
                    continue;
                }
                if self.files.contains(media.hash) {
                    return Err(refused!("media-misdescribed", hash = media.hash.short()));
                }
                sealbook_media::check(media, offered)?;
                needed.files.extend(offered.only([media.hash]));
            }
        }
        Ok(needed)
    }

    pub fn extend(&mut self, other: Self) {
        self.files.extend(other.files);
        self.references.extend(other.references);
        self.by_blob.extend(other.by_blob);
    }

    /// Those to which one of the chosen texts refers.
    pub fn of_blobs(&self, is_chosen: impl Fn(&Hash) -> bool) -> MediaFiles {
        let chosen = self.by_blob.iter().filter(|(blob, _)| is_chosen(blob));
        self.files
            .only(chosen.flat_map(|(_, hashes)| hashes).copied())
    }
}

impl Study {
    /// Every image and clip that is at hand, private and secret ones included.
    pub fn media(&self) -> &MediaFiles {
        &self.media.files
    }

    /// Those that are part of the ledger. Only the vault refers to the others.
    pub fn opened_media(&self) -> MediaFiles {
        self.media.of_blobs(|blob| self.blobs.contains_key(blob))
    }

    /// The images and clips that an export holds.
    pub fn exported_media(&self, export: Export) -> MediaFiles {
        if export == Export::Backup || self.media().is_empty() {
            return self.media().clone();
        }
        let withheld = self.withheld(export);
        self.media
            .of_blobs(|blob| self.blobs.contains_key(blob) && !withheld.contains(blob))
    }
}

/// Those that can hold a case, a label or an output. In a chat, a remark or any text of version 1,
/// a reference is just words.
fn referring_blobs(body: &Body, versions: Versions) -> Vec<Hash> {
    if versions.rules == RulesVersion::V1 || matches!(body, Body::PersonaStep { .. }) {
        return Vec::new();
    }
    let named = body.blobs(versions).into_iter();
    named
        .filter(|(_, kind)| !matches!(kind, BlobKind::Required | BlobKind::Personal))
        .map(|(hash, _)| hash)
        .collect()
}
