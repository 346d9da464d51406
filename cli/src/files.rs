//! Reading and writing the user's files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use sealbook_core::{Problem, Result, Source, bad_input, limits, tr};

use crate::terminal;

pub fn read(path: &Path) -> Result<Source> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(cannot_read(path))?;
    limits::check_file_size(&name, file.metadata().map_err(cannot_read(path))?.len())?;
    let mut bytes = Vec::new();
    // A pipe has no size to check beforehand.
    file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(cannot_read(path))?;
    Ok(Source::new(name, bytes))
}

pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Source>> {
    paths.iter().map(|path| read(path)).collect()
}

/// Leaves the whole text or what was there before, never a part.
pub fn write(path: &Path, text: &(impl AsRef<[u8]> + ?Sized)) -> Result<()> {
    let replace = || {
        // A device or a pipe must be written to, not replaced.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return fs::write(path, text);
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(text.as_ref())?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
    };
    replace().map_err(cannot_write(path))
}

pub fn write_and_say(path: &Path, text: &(impl AsRef<[u8]> + ?Sized)) -> Result<()> {
    write(path, text)?;
    terminal::print(&tr!("cli-wrote", file = path.display().to_string()))
}

pub fn cannot_read(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| bad_input!("cannot-read", file = path.display().to_string(), cause = error.to_string())
}

pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| bad_input!("cannot-write", file = path.display().to_string(), cause = error.to_string())
}
