//! `sealbook report` and `sealbook check`.

use std::path::Path;

use sealbook_core::Result;
use sealbook_core::book::Book;

use crate::study::Folder;
use crate::{files, terminal};

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    /// Whether what it checked holds.
    pub fn run(self) -> Result<bool> {
        match self {}
    }
}

/// A study's folder, or a bundle or backup, which must verify at least in part.
pub fn read_study_or_bundle(path: &Path) -> Result<Book> {
    if path.is_dir() {
        return Folder::read(path);
    }
    let file = files::read(path)?;
    terminal::with_progress(|progress| Book::import(&file, progress))
}
