//! The study that `sealbook app` hands to the page, and the steps that the page hands back.

use std::path::{Path, PathBuf};

use sealbook_core::{Result, Source};
use sealbook_ledger::{Hash, bad_input, refused};
use sealbook_messages::shell::shell_word;
use sealbook_messages::tr;
use sealbook_study::study::Study;

use crate::folder::{Folder, Lock};
use crate::study::drafts;
use crate::{files, findings, terminal};

pub struct ServedStudy {
    path: PathBuf,
    /// A bundle or a backup, which is read once. `None` for a folder, which may move on.
    file: Option<Source>,
    token: String,
}

/// The study as it is now.
pub struct StudySnapshot {
    /// A backup, or the file as it was given.
    pub content: Vec<u8>,
    /// `None` where the study is a file.
    pub events_in_folder: Option<usize>,
}

impl ServedStudy {
    /// Refuses what the page could not open.
    pub fn new(path: &Path) -> Result<Self> {
        let file = if path.is_dir() {
            Folder::read(path)?;
            None
        } else {
            let file = files::read(path)?;
            terminal::with_progress(|progress| Study::import(&file, progress))?;
            Some(file)
        };
        let token = terminal::with_host(|host| Ok(Hash::of(host.random).to_string()))?;
        Ok(Self {
            path: files::resolved(path),
            file,
            token,
        })
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn token(&self) -> &str {
        &self.token
    }

    /// Hashes are compared, so that the time taken says nothing of the token.
    pub fn admits(&self, token: &str) -> bool {
        Hash::of(token) == Hash::of(&self.token)
    }

    pub fn where_work_is_kept(&self) -> String {
        match self.file {
            Some(_) => tr!("app-serves-file", file = self.name()),
            None => tr!("app-serves-folder", dir = self.name()),
        }
    }

    pub fn snapshot(&self) -> Result<StudySnapshot> {
        if let Some(file) = &self.file {
            return Ok(StudySnapshot {
                content: file.bytes.clone(),
                events_in_folder: None,
            });
        }
        let study = Folder::read(&self.path)?;
        Ok(StudySnapshot {
            content: study.backup(&drafts::read(&self.path)?).into_bytes(),
            events_in_folder: Some(study.events().len()),
        })
    }

    /// Adds a backup's later steps to the folder. Nothing that the folder has is changed.
    pub fn take_in(&self, backup: &Source) -> Result<()> {
        if self.file.is_some() {
            return Err(bad_input!("no-study", dir = self.name()));
        }
        if Lock::is_held(&self.path) {
            return Err(refused!("folder-busy", dir = self.name()));
        }
        let from_page = Study::import(backup, &mut |_| {})?;
        let mut folder = Folder::open(&self.path)?;
        let Some(addition) = folder.study.absorb(&from_page)? else {
            return Err(refused!("folder-forked", dir = shell_word(&self.name())));
        };
        folder.store(&addition)?;
        findings::store(&folder.study);
        terminal::note(&tr!("folder-saved", count = addition.events.len()));
        Ok(())
    }
}
