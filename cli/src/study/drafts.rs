//! What was typed in the app and came with a backup. The command only keeps it, for the next
//! backup.

use std::path::{Path, PathBuf};

use sealbook_core::Result;
use sealbook_ledger::{bad_input, canonical};
use sealbook_messages::tr;
use sealbook_study::study::Drafts;

use crate::{files, terminal};

pub fn read(dir: &Path) -> Result<Drafts> {
    let path = path_in(dir);
    if !path.exists() {
        return Ok(Drafts::default());
    }
    let file = files::read(&path)?;
    serde_json::from_slice(&file.bytes)
        .map_err(|error| bad_input!("drafts-damaged", cause = error.to_string()).at(&file.name))
}

/// Nothing is typed here, so the backup's version of a form is the one in use, and the folder's is
/// set aside.
pub fn take_in(dir: &Path, mut drafts: Drafts) -> Result<()> {
    if drafts.0.is_empty() {
        return Ok(());
    }
    drafts.take_in(read(dir)?);
    let path = path_in(dir);
    files::write_private(&path, &canonical(&drafts))?;
    terminal::note(&tr!(
        "drafts-kept",
        count = drafts.0.len(),
        file = path.display().to_string()
    ));
    Ok(())
}

/// Prose may quote private texts, so it lies where git does not look.
pub(super) fn path_in(dir: &Path) -> PathBuf {
    dir.join("private").join("drafts.json")
}
