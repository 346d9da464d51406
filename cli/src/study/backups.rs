//! How many events a study's last backup holds, noted in the user's data folder for `audit`.

use std::path::PathBuf;

use sealbook_ledger::{Bundle, Hash};
use sealbook_study::study::Study;

use crate::data_folder::DataKind;
use crate::{data_folder, terminal};

pub fn note(book: &Study) {
    let path = book.events().first().and_then(|first| path_of(first.hash));
    let failure =
        path.and_then(|path| data_folder::write(&path, &book.events().len().to_string()).err());
    terminal::notes(failure.map(|problem| problem.message));
}

pub fn last(study: &Bundle) -> Option<usize> {
    let origin = serde_json::from_value(study.events.first()?["hash"].clone()).ok()?;
    std::fs::read_to_string(path_of(origin)?).ok()?.parse().ok()
}

fn path_of(origin: Hash) -> Option<PathBuf> {
    Some(DataKind::Backups.folder()?.join(origin.to_string()))
}
