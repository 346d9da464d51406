//! Finding images and clips on disk: those that a table names, and those in a folder. Neither a
//! path nor a link leads out of the folder, since a table may be somebody else's.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use sealbook_core::{Problem, Result};
use sealbook_import::TableFolder;
use sealbook_import::media::{has_media_ending, has_table_ending, is_clutter};
use sealbook_ledger::{bad_input, limits};

use super::{cannot_read, note_read, resolved};

/// The folder that holds a table.
#[derive(Debug)]
pub(super) struct FolderOnDisk(pub PathBuf);

impl FolderOnDisk {
    fn locate(&self, path: &str) -> Result<Option<PathBuf>> {
        let with_slashes = path.replace('\\', "/");
        // Merely looking at a path such as //host/share would reach the network on Windows.
        if with_slashes.starts_with("//") {
            return Err(outside(path));
        }
        let root = resolved(&self.0);
        let written = root.join(with_slashes);
        let ending = written.extension().unwrap_or_default();
        let spellings = [
            written.clone(),
            written.with_extension(ending.to_ascii_lowercase()),
            written.with_extension(ending.to_ascii_uppercase()),
        ];
        for spelling in spellings {
            let file = resolved(&spelling);
            if !file.starts_with(&root) {
                return Err(outside(path));
            }
            if file.is_file() {
                return Ok(Some(file));
            }
        }
        Ok(None)
    }
}

impl TableFolder for FolderOnDisk {
    fn has(&self, path: &str) -> bool {
        matches!(self.locate(path), Ok(Some(_)))
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let Some(file) = self.locate(path)? else {
            return Ok(None);
        };
        let mut bytes = Vec::new();
        File::open(&file)
            .and_then(|opened| {
                opened
                    .take(limits::MEDIA_BYTES as u64 + 1)
                    .read_to_end(&mut bytes)
            })
            .map_err(cannot_read(Path::new(path)))?;
        note_read(Some(&file), bytes.len());
        Ok(Some(bytes))
    }
}

/// The images, clips and tables under a folder, in order. Empty if it has no image or clip.
pub(super) fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let root = resolved(folder);
    let mut found = Vec::new();
    let mut unread = vec![folder.to_owned()];
    while let Some(inner) = unread.pop() {
        for entry in fs::read_dir(&inner).map_err(cannot_read(&inner))? {
            let entry = entry.map_err(cannot_read(&inner))?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = entry.path();
            if is_clutter(&name) {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                unread.push(path);
            } else if (has_media_ending(&name) || has_table_ending(&name)) && path.is_file() {
                found.push(path);
            }
        }
    }
    if !found
        .iter()
        .any(|path| has_media_ending(&path.to_string_lossy()))
    {
        return Ok(Vec::new());
    }
    if let Some(link) = found.iter().find(|path| !resolved(path).starts_with(&root)) {
        return Err(outside(&link.display().to_string()));
    }
    found.sort();
    Ok(found)
}

/// Refuses, before any is read, more images and clips than a study can hold.
pub(super) fn check_total_size(paths: &[PathBuf]) -> Result<()> {
    let media = paths
        .iter()
        .filter(|path| has_media_ending(&path.to_string_lossy()));
    let total: u64 = media.flat_map(fs::metadata).map(|found| found.len()).sum();
    if total > limits::FILE_BYTES {
        return Err(bad_input!(
            "media-too-many",
            limit = limits::FILE_BYTES >> 20
        ));
    }
    Ok(())
}

fn outside(path: &str) -> Problem {
    bad_input!("media-outside", path = path)
}
