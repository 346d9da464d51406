//! Reading and writing files. What the user asks for is written through [`crate::outputs`].

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use sealbook_core::{Problem, Result, Source};
use sealbook_ledger::{bad_input, limits};

const DRAFT_START: &str = ".tmp";

/// The files that this command has read, so that it writes over none.
static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

#[derive(Clone, Copy, PartialEq)]
enum Readers {
    Anyone,
    Owner,
}

pub fn read(path: &Path) -> Result<Source> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(cannot_read(path))?;
    let metadata = file.metadata().map_err(cannot_read(path))?;
    limits::check_file_size(&name, metadata.len())?;
    if metadata.is_file() {
        INPUTS
            .lock()
            .expect("no holder panics")
            .push(resolved(path));
    }
    let mut bytes = Vec::new();
    // A pipe has no size to check beforehand.
    file.take(limits::FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(cannot_read(path))?;
    Ok(Source::new(name, bytes))
}

pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Source>> {
    paths.iter().map(|path| read(path)).collect()
}

pub fn was_read(path: &Path) -> bool {
    INPUTS
        .lock()
        .expect("no holder panics")
        .contains(&resolved(path))
}

/// The one name of a file, through links and `..`, whether or not the file exists yet.
pub fn resolved(path: &Path) -> PathBuf {
    if let Ok(existing) = path.canonicalize() {
        return existing;
    }
    match path.components().next_back() {
        Some(std::path::Component::Normal(name)) => resolved(folder_of(path)).join(name),
        Some(std::path::Component::ParentDir) => folder_of(&resolved(folder_of(path))).to_owned(),
        _ => path.to_owned(),
    }
}

/// Leaves the whole text or what was there before, never a part.
pub fn write(path: &Path, text: &(impl AsRef<[u8]> + ?Sized)) -> Result<()> {
    write_by_way_of(folder_of(path), path, text)
}

/// The same, with the unfinished file in `drafts`, where a write that is killed leaves it.
pub fn write_by_way_of(
    drafts: &Path,
    path: &Path,
    text: &(impl AsRef<[u8]> + ?Sized),
) -> Result<()> {
    fs::create_dir_all(folder_of(path)).map_err(cannot_write(path))?;
    replace(drafts, path, text.as_ref(), Readers::Anyone).map_err(cannot_write(path))
}

/// The same, for a file and a folder that only their owner may read.
pub fn write_private(path: &Path, text: &str) -> Result<()> {
    create_private_folder(folder_of(path))?;
    replace(folder_of(path), path, text.as_bytes(), Readers::Owner).map_err(cannot_write(path))
}

pub fn create_private_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(cannot_write(folder))?;
    // A file system without owners, such as a memory stick's, has nothing to restrict.
    #[cfg(unix)]
    let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    Ok(())
}

pub fn is_draft(name: &OsStr) -> bool {
    name.to_string_lossy().starts_with(DRAFT_START)
}

/// So that a new file's name outlasts a power cut.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) {
        File::open(folder)?.sync_all()
    } else {
        Ok(())
    }
}

fn replace(drafts: &Path, path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    // A device or a pipe must be written to, not replaced.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT_START);
    let mut draft = match readers {
        Readers::Owner => builder.tempfile_in(drafts)?,
        Readers::Anyone => builder.make_in(drafts, |path| File::create_new(path))?,
    };
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    sync_folder(folder_of(path))
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

pub fn cannot_read(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| {
        bad_input!(
            "cannot-read",
            file = path.display().to_string(),
            cause = error.to_string()
        )
    }
}

pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| {
        bad_input!(
            "cannot-write",
            file = path.display().to_string(),
            cause = error.to_string()
        )
    }
}
