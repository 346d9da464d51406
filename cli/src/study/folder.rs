//! A study on disk. Blobs are written before the event that names them, so a write cut short loses only that event.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use sealbook_core::book::{Addition, Book};
use sealbook_core::ledger::{Blobs, Bundle, Hash, canonical};
use sealbook_core::{Result, bad_input, refused, tr};

use crate::files::{self, cannot_read, cannot_write};
use crate::terminal;

const LEDGER: &str = "ledger.jsonl";
const BLOBS: &str = "blobs";
const VAULT: &str = "vault";

/// A study that no other process can change until this is dropped.
pub struct Folder {
    pub book: Book,
    dir: PathBuf,
    ledger: File,
    /// The ledger's length without a line that was cut short.
    end: u64,
    lacks_line_break: bool,
}

#[derive(PartialEq)]
enum Access {
    Read,
    Write,
}

impl Access {
    /// Whether nobody else is writing. A reader need not wait, since the ledger only grows and its blobs come first.
    fn lock(self, ledger: &File) -> io::Result<bool> {
        match if self == Self::Read { ledger.try_lock_shared() } else { ledger.try_lock() } {
            Ok(()) => Ok(true),
            Err(TryLockError::Error(error)) => Err(error),
            Err(TryLockError::WouldBlock) if self == Self::Read => Ok(false),
            Err(TryLockError::WouldBlock) => {
                terminal::notes([tr!("cli-study-busy")]);
                ledger.lock().map(|()| true)
            }
        }
    }
}

impl Folder {
    pub fn open(dir: &Path) -> Result<Self> {
        Self::load(dir, File::options().read(true).write(true), Access::Write)?.started()
    }

    pub fn create(dir: &Path) -> Result<Self> {
        let folder = Self::open_or_create(dir)?;
        if !folder.book.events().is_empty() {
            return Err(refused!("study-exists", dir = dir.display().to_string()));
        }
        Ok(folder)
    }

    /// Its book is empty if there was no study.
    pub fn open_or_create(dir: &Path) -> Result<Self> {
        fs::create_dir_all(dir).map_err(cannot_write(dir))?;
        Self::load(dir, File::options().read(true).write(true).create(true).truncate(false), Access::Write)
    }

    /// Works on a folder that cannot be written to, and on one that a long job is adding to.
    pub fn read(dir: &Path) -> Result<Book> {
        Ok(Self::load(dir, File::options().read(true), Access::Read)?.started()?.book)
    }

    fn started(self) -> Result<Self> {
        if self.book.events().is_empty() {
            Err(bad_input!("no-study", dir = self.dir.display().to_string()))
        } else {
            Ok(self)
        }
    }

    fn load(dir: &Path, options: &fs::OpenOptions, access: Access) -> Result<Self> {
        let path = dir.join(LEDGER);
        let mut ledger = options.open(&path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => {
                bad_input!("no-study", dir = dir.display().to_string())
            }
            _ => cannot_read(&path)(error),
        })?;
        let mut bytes = Vec::new();
        let is_alone = access.lock(&ledger).map_err(cannot_read(&path))?;
        ledger.read_to_end(&mut bytes).map_err(cannot_read(&path))?;
        let whole = without_torn_line(&bytes);
        if is_alone && whole.len() < bytes.trim_ascii_end().len() {
            terminal::notes([tr!("cli-torn-line")]);
        }
        let text = std::str::from_utf8(whole).map_err(|error| cannot_read(&path)(io::Error::other(error)))?;
        let lines = || text.lines().filter(|line| !line.trim().is_empty());
        let book = match lines().next() {
            None => Book::default(),
            Some(first) => {
                let spare = spare_vault(first).map(|spare| read_blobs(&spare)).transpose()?.unwrap_or_default();
                let vault = spare.into_iter().chain(read_blobs(&dir.join(VAULT))?).collect();
                let stored = Bundle::from_stored(lines(), read_blobs(&dir.join(BLOBS))?, vault);
                stored.and_then(Book::open).map_err(|problem| problem.at(&path.display().to_string()))?
            }
        };
        let lacks_line_break = whole.last().is_some_and(|&last| last != b'\n');
        Ok(Self { book, dir: dir.to_owned(), ledger, end: whole.len() as u64, lacks_line_break })
    }

    pub fn store(&mut self, addition: &Addition) -> Result<()> {
        write_blobs(&self.dir.join(BLOBS), &addition.blobs)?;
        let ignore = self.dir.join(VAULT).join(".gitignore");
        if !ignore.exists() {
            files::write(&ignore, "*\n")?;
        }
        // The whole vault, so that one which was deleted comes back from its spare copy.
        write_secrets(&self.dir.join(VAULT), self.book.vault())?;
        if addition.events.is_empty() {
            return Ok(());
        }
        let lines = addition.events.iter().map(|event| canonical(event) + "\n");
        let text: String = self.lacks_line_break.then(|| "\n".to_owned()).into_iter().chain(lines).collect();
        let mut append = || {
            self.ledger.set_len(self.end)?;
            self.ledger.seek(SeekFrom::End(0))?;
            self.ledger.write_all(text.as_bytes())?;
            self.ledger.sync_all()
        };
        append().map_err(cannot_write(&self.dir.join(LEDGER)))?;
        (self.end, self.lacks_line_break) = (self.end + text.len() as u64, false);
        Ok(())
    }

    /// `git clean` would delete the vault, so a copy is kept outside the folder, and is read together with it.
    pub fn copy_vault(&self) {
        let vault = self.book.vault();
        let Some(first) = self.book.events().first().filter(|_| !vault.is_empty()) else { return };
        let spare = spare_vault(&canonical(first)).ok_or_else(|| bad_input!("no-data-folder"));
        terminal::notes([match spare.and_then(|spare| write_secrets(&spare, vault).map(|()| spare)) {
            Ok(spare) => tr!("cli-vault-copied", folder = spare.display().to_string()),
            Err(problem) => tr!("cli-vault-not-copied", cause = problem.message),
        }]);
    }
}

/// A last line with no line break is an event if it is whole JSON, and otherwise a write that was cut short.
fn without_torn_line(bytes: &[u8]) -> &[u8] {
    let start = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let is_whole = serde_json::from_slice::<serde::de::IgnoredAny>(&bytes[start..]).is_ok();
    if is_whole { bytes } else { &bytes[..start] }
}

fn spare_vault(first_event: &str) -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("sealbook/vaults").join(Hash::of(first_event).to_string()))
}

fn read_blobs(folder: &Path) -> Result<Blobs> {
    let mut blobs = Blobs::new();
    // Git keeps no empty folder, and no vault.
    if !folder.is_dir() {
        return Ok(blobs);
    }
    for entry in fs::read_dir(folder).map_err(cannot_read(folder))? {
        let entry = entry.map_err(cannot_read(folder))?;
        if let Ok(hash) = Hash::try_from(entry.file_name().to_string_lossy().into_owned()) {
            blobs.insert(hash, fs::read_to_string(entry.path()).map_err(cannot_read(&entry.path()))?);
        }
    }
    Ok(blobs)
}

fn write_blobs(folder: &Path, blobs: &Blobs) -> Result<()> {
    blobs.iter().try_for_each(|(hash, text)| files::write(&folder.join(hash.to_string()), text))
}

/// A file is written whole or not at all, so one that is there is right.
fn write_secrets(folder: &Path, vault: &Blobs) -> Result<()> {
    let files = vault.iter().map(|(hash, text)| (folder.join(hash.to_string()), text));
    files.filter(|(path, _)| !path.exists()).try_for_each(|(path, text)| files::write(&path, text))
}
