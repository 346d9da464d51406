//! A study's texts, images and clips as files, each named by its hash.

use std::collections::BTreeSet;
use std::collections::btree_map::Entry;
use std::fs;
use std::path::Path;

use sealbook_core::Result;
use sealbook_ledger::{Blobs, Hash, MediaFiles};
use sealbook_study::study::Study;

use crate::files::cannot_read;

/// Not `.png` or `.wav`, which many repositories ignore.
const MEDIA_ENDING: &str = ".media";

pub(super) struct StoredFile<'a> {
    pub hash: Hash,
    pub bytes: &'a [u8],
    ending: &'static str,
}

impl StoredFile<'_> {
    pub fn name(&self) -> String {
        format!("{}{}", self.hash, self.ending)
    }
}

/// The hash of the text, image or clip that a file of this name holds.
pub fn hash_in_name(name: &str) -> Option<Hash> {
    let digits = name.strip_suffix(MEDIA_ENDING).unwrap_or(name);
    Hash::try_from(digits.to_owned()).ok()
}

/// What is part of the ledger, private or not.
pub(super) fn opened_files(study: &Study) -> Vec<StoredFile<'_>> {
    let opened = study.opened_media();
    files_of(study, study.blobs(), |hash| opened.contains(hash))
}

/// What waits in the vault.
pub(super) fn secret_files(study: &Study) -> Vec<StoredFile<'_>> {
    let opened = study.opened_media();
    files_of(study, study.vault(), |hash| !opened.contains(hash))
}

/// The media come first, so that no text is stored without what it refers to.
fn files_of<'a>(
    study: &'a Study,
    texts: &'a Blobs,
    is_chosen: impl Fn(Hash) -> bool,
) -> Vec<StoredFile<'a>> {
    let media = study.media().iter().filter(|(hash, _)| is_chosen(*hash));
    let media = media.map(|(hash, bytes)| StoredFile {
        hash,
        bytes,
        ending: MEDIA_ENDING,
    });
    let texts = texts.iter().map(|(hash, text)| StoredFile {
        hash: *hash,
        bytes: text.as_bytes(),
        ending: "",
    });
    media.chain(texts).collect()
}

/// Adds the texts and media that are not there yet, and returns the hashes of all in the folder.
pub(super) fn read_into(
    texts: &mut Blobs,
    media: &mut MediaFiles,
    folder: &Path,
) -> Result<BTreeSet<Hash>> {
    let mut hashes = BTreeSet::new();
    // Git keeps no empty folder, and none that it ignores.
    if !folder.is_dir() {
        return Ok(hashes);
    }
    for entry in fs::read_dir(folder).map_err(cannot_read(folder))? {
        let entry = entry.map_err(cannot_read(folder))?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let Some(hash) = hash_in_name(&name) else {
            continue;
        };
        let path = entry.path();
        if name.ends_with(MEDIA_ENDING) {
            if !media.contains(hash) {
                media.insert(hash, fs::read(&path).map_err(cannot_read(&path))?);
            }
        } else if let Entry::Vacant(slot) = texts.entry(hash) {
            slot.insert(fs::read_to_string(&path).map_err(cannot_read(&path))?);
        }
        hashes.insert(hash);
    }
    Ok(hashes)
}
