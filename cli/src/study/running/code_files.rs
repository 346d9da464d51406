//! Hashing the files that a plan names as its code.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sealbook_core::Result;
use sealbook_ledger::{Hash, bad_input, limits};
use sealbook_messages::tr;
use sealbook_study::run::code::{self, CodeState, CodeToRead};

use super::supervisor::Supervisor;
use super::{git_state, process};
use crate::files::cannot_read;
use crate::folder::LEDGER;

/// Each is looked at again before every batch of results is stored.
const MOST_FILES: usize = 10_000;

/// A plan's code, as it lies in one folder.
pub struct CodeFiles {
    folder: PathBuf,
    /// So that a file is read again only when it has changed.
    known: BTreeMap<PathBuf, (FileStamp, Hash)>,
}

#[derive(PartialEq)]
struct FileStamp {
    bytes: u64,
    modified: Option<SystemTime>,
}

impl CodeFiles {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            known: BTreeMap::new(),
        }
    }

    /// `None` if the supervisor lacks one of the functions.
    pub fn read(
        &mut self,
        wanted: &CodeToRead,
        supervisor: &mut dyn Supervisor,
    ) -> Result<Option<CodeState>> {
        let mut state = CodeState::default();
        for name in &wanted.functions {
            let Some(hash) = supervisor.function_hash(name) else {
                return Ok(None);
            };
            state.functions.insert(name.clone(), hash);
        }
        for program in &wanted.programs {
            self.check_program(program)?;
        }

        let mut visited = BTreeSet::new();
        for name in &wanted.files {
            self.add(name, &mut state.files, &mut visited)?;
        }
        for word in &wanted.arguments {
            if self.folder.join(word).is_file() {
                self.add(word, &mut state.files, &mut visited)?;
            }
        }
        if wanted.wants_git {
            state.git = git_state::read(&self.folder);
        }
        Ok(Some(state))
    }

    fn check_program(&self, program: &str) -> Result<()> {
        let Err(error) = process::find_program(program, &self.folder) else {
            return Ok(());
        };
        let folder = self.folder.display().to_string();
        let cause = if error.kind() == io::ErrorKind::PermissionDenied {
            tr!("program-not-executable")
        } else if program.contains(std::path::is_separator) {
            tr!("program-not-in-folder", folder = folder)
        } else if self.folder.join(program).is_file() {
            tr!("program-needs-path", program = program)
        } else {
            tr!("program-not-on-path")
        };
        Err(code::cannot_start(program, &cause))
    }

    /// Adds a file, or every file under a folder. `visited` keeps links from leading in a circle.
    fn add(
        &mut self,
        name: &str,
        hashes: &mut BTreeMap<String, Hash>,
        visited: &mut BTreeSet<PathBuf>,
    ) -> Result<()> {
        let path = self.folder.join(name);
        let metadata = match path.metadata() {
            Ok(metadata) => metadata,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            Err(error) => return Err(cannot_read(&path)(error)),
        };
        if metadata.is_file() {
            if hashes.len() >= MOST_FILES {
                return Err(bad_input!("code-files-too-many", limit = MOST_FILES));
            }
            hashes.insert(name.to_owned(), self.hash(path, &metadata)?);
        } else if metadata.is_dir()
            && visited.insert(path.canonicalize().map_err(cannot_read(&path))?)
        {
            for entry in code_in(&path).map_err(cannot_read(&path))? {
                let inner = format!("{}/{entry}", name.trim_end_matches('/'));
                self.add(&inner, hashes, visited)?;
            }
        }
        Ok(())
    }

    fn hash(&mut self, path: PathBuf, metadata: &Metadata) -> Result<Hash> {
        let stamp = FileStamp {
            bytes: metadata.len(),
            modified: metadata.modified().ok(),
        };
        if let Some((known, hash)) = self.known.get(&path)
            && *known == stamp
        {
            return Ok(*hash);
        }
        if stamp.bytes > limits::FILE_BYTES {
            return Err(bad_input!(
                "code-file-too-large",
                file = path.display().to_string(),
                limit = limits::FILE_BYTES >> 20
            ));
        }
        let hash = Hash::of(fs::read(&path).map_err(cannot_read(&path))?);
        self.known.insert(path, (stamp, hash));
        Ok(hash)
    }
}

/// A folder's entries, but for hidden ones, Python's caches and studies.
fn code_in(folder: &Path) -> io::Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_study = entry.path().join(LEDGER).exists();
        if !name.starts_with('.') && name != "__pycache__" && !is_study {
            names.insert(name);
        }
    }
    Ok(names)
}
