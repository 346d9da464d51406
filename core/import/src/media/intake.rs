//! Finding and storing what the paths in a table name.

use std::collections::BTreeMap;

use sealbook_ledger::{MediaFiles, Result, bad_input, limits};
use sealbook_media::Media;
use sealbook_messages::excerpt;

use super::given::GivenFiles;
use super::paths;

/// The given files, and those that have been stored so far.
pub(crate) struct MediaIntake<'a> {
    pub given: GivenFiles<'a>,
    /// By a tidy path from the current folder. A table often names an input once for each condition.
    stored: BTreeMap<String, Media>,
    stored_bytes: u64,
}

impl<'a> MediaIntake<'a> {
    pub fn new(given: GivenFiles<'a>) -> Self {
        Self {
            given,
            stored: BTreeMap::new(),
            stored_bytes: 0,
        }
    }

    /// Whether a path in a table names a file that may be read.
    pub fn has(&self, table: &str, path: &str) -> bool {
        let Ok(full_path) = self.full_path(table, path) else {
            return false;
        };
        let folder = self
            .given
            .source_of(table)
            .and_then(|file| file.folder.as_ref());
        self.given.find(&full_path).is_some()
            || folder.is_some_and(|folder| folder.has(path.trim()))
    }

    /// The position among the given media of what a path in a table names.
    pub fn given_position(&self, table: &str, path: &str) -> Option<usize> {
        self.given.find(&self.full_path(table, path).ok()?)
    }

    /// Stores what a path in a table names.
    pub fn store_path(&mut self, table: &str, path: &str, files: &mut MediaFiles) -> Result<Media> {
        let path = path.trim();
        let full_path = self.full_path(table, path)?;
        if let Some(&media) = self.stored.get(&full_path) {
            return Ok(media);
        }
        let media = match self.given.find(&full_path) {
            Some(position) => self.given.store(position, files)?,
            None => {
                let bytes = self.read_beside(table, path)?;
                sealbook_media::store(&bytes, files).map_err(|problem| problem.at(path))?
            }
        };
        self.stored.insert(full_path, media);
        self.count(media)
    }

    /// Stores the file at a position among the given media.
    pub fn store_given(&mut self, position: usize, files: &mut MediaFiles) -> Result<Media> {
        let media = self.given.store(position, files)?;
        self.count(media)
    }

    /// A small table can name more files than there is memory for.
    fn count(&mut self, media: Media) -> Result<Media> {
        self.stored_bytes += media.bytes;
        if self.stored_bytes > limits::FILE_BYTES {
            return Err(bad_input!(
                "media-too-many",
                limit = limits::FILE_BYTES >> 20
            ));
        }
        Ok(media)
    }

    fn read_beside(&self, table: &str, path: &str) -> Result<Vec<u8>> {
        let found = match self
            .given
            .source_of(table)
            .and_then(|file| file.folder.as_ref())
        {
            Some(folder) => folder.read(path)?,
            None if paths::is_absolute(path) => return Err(outside(path)),
            None => None,
        };
        found.ok_or_else(|| bad_input!("media-not-found", path = excerpt(path, 200)))
    }

    fn full_path(&self, table: &str, path: &str) -> Result<String> {
        let path = path.trim();
        if paths::is_address(path) {
            return Err(bad_input!("media-not-fetched", address = excerpt(path, 70)));
        }
        // Only the host knows whether such a path lies in the table's folder.
        if paths::is_absolute(path) {
            return Ok(format!("absolute:{path}"));
        }
        if paths::tidy(path).split('/').next() == Some("..") {
            return Err(outside(path));
        }
        let file = self.given.source_of(table);
        let folder = file.map_or("", |file| paths::folder_of(&file.name));
        Ok(paths::joined(folder, path))
    }
}

fn outside(path: &str) -> sealbook_ledger::Problem {
    bad_input!("media-outside", path = excerpt(path, 200))
}
