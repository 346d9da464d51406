//! `sealbook study delete`: removing a study and its spare copies.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use sealbook_core::Result;
use sealbook_ledger::{Hash, refused};
use sealbook_messages::tr;

use crate::data_folder::DataKind;
use crate::files::{self, cannot_read, cannot_write};
use crate::folder::{FOLDERS, LEDGER, Ledger, Lock, TextFiles};
use crate::terminal;

#[derive(clap::Args)]
pub struct Delete {
    /// The study's folder. Files of your own in it stay
    pub(super) dir: PathBuf,
    /// Do not ask first, as it otherwise does in a terminal
    #[arg(long, short)]
    yes: bool,
}

impl Delete {
    /// The study need not open: a damaged one is deleted like any other.
    pub fn run(self) -> Result<()> {
        let dir = &self.dir;
        let name = dir.display().to_string();
        Ledger::check_present(dir)?;
        if !self.yes
            && io::stdin().is_terminal()
            && !terminal::confirm(&tr!("cli-delete-question", dir = name))
        {
            return Err(refused!("delete-declined"));
        }
        let lock = Lock::wait_for(dir)?;
        if let Some(first_event) = Ledger::read(dir)?.events().next() {
            remove_from_data_folder(first_event)?;
        }
        for folder in FOLDERS {
            remove_texts(&dir.join(folder))?;
        }
        remove(&super::drafts::path_in(dir))?;
        remove(&dir.join(LEDGER))?;
        drop(lock);
        for folder in FOLDERS.map(|folder| dir.join(folder)) {
            remove(&folder.join("lock"))?;
            if fs::read_dir(&folder).is_ok_and(|entries| entries.count() == 1) {
                remove(&folder.join(".gitignore"))?;
            }
            // A folder stays if the user has put something of their own in it.
            let _ = fs::remove_dir(folder);
        }
        let _ = fs::remove_dir(dir);
        terminal::print(&tr!("cli-deleted", dir = name))
    }
}

fn remove_from_data_folder(first_event: &str) -> Result<()> {
    for folder in TextFiles::spare_folders(first_event).filter(|folder| folder.is_dir()) {
        fs::remove_dir_all(&folder).map_err(cannot_write(&folder))?;
    }
    let event: serde_json::Value = serde_json::from_str(first_event).unwrap_or_default();
    let Ok(origin) = serde_json::from_value::<Hash>(event["hash"].clone()) else {
        return Ok(());
    };
    for folder in DataKind::ALL.into_iter().filter_map(DataKind::folder) {
        remove(&folder.join(origin.to_string()))?;
        remove(&folder.join(format!("{origin}.json")))?;
    }
    Ok(())
}

fn remove_texts(folder: &Path) -> Result<()> {
    if !folder.is_dir() {
        return Ok(());
    }
    for entry in fs::read_dir(folder).map_err(cannot_read(folder))? {
        let entry = entry.map_err(cannot_read(folder))?;
        let name = entry.file_name();
        if files::is_draft(&name) || crate::folder::hash_in_name(&name.to_string_lossy()).is_some()
        {
            remove(&entry.path())?;
        }
    }
    Ok(())
}

fn remove(file: &Path) -> Result<()> {
    if file.is_file() {
        fs::remove_file(file).map_err(cannot_write(file))
    } else {
        Ok(())
    }
}
