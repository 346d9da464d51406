//! How many events a study's last backup holds, noted in the user's data folder for `audit`.

use std::path::PathBuf;

use sealbook_core::book::Book;

use crate::{files, terminal};

pub fn note(book: &Book) {
    let failure = path_of(book).and_then(|path| files::write(&path, &book.events().len().to_string()).err());
    terminal::notes(failure.map(|problem| problem.message));
}

pub fn last(book: &Book) -> Option<usize> {
    std::fs::read_to_string(path_of(book)?).ok()?.parse().ok()
}

fn path_of(book: &Book) -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("sealbook/backups").join(book.events().first()?.hash.to_string()))
}
