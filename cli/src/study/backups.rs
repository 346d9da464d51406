//! How many events a study's last backup holds, noted in the user's data folder for `audit`.

use std::path::PathBuf;

use sealbook_ledger::{Bundle, Hash};
use sealbook_study::study::Study;

use crate::data_folder::DataKind;
use crate::{data_folder, terminal};

pub fn note(study: &Study) {
    let Some(path) = study.events().first().and_then(|first| path_of(first.hash)) else {
        return;
    };
    let count = study.events().len().to_string();
    terminal::note_failure(data_folder::write(&path, &count));
}

pub fn last(bundle: &Bundle) -> Option<usize> {
    let origin = serde_json::from_value(bundle.events.first()?["hash"].clone()).ok()?;
    std::fs::read_to_string(path_of(origin)?).ok()?.parse().ok()
}

fn path_of(origin: Hash) -> Option<PathBuf> {
    Some(DataKind::Backups.folder()?.join(origin.to_string()))
}
