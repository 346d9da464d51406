//! One writer at a time. The lock is on a file of its own, since on Windows a locked ledger could
//! not be read.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use sealbook_core::Result;
use sealbook_messages::tr;

use super::texts::{PRIVATE, prepare_hidden};
use crate::files::{self, cannot_write};
use crate::terminal;

/// Held until it is dropped.
pub struct Lock {
    file: File,
}

impl Lock {
    pub fn wait_for(dir: &Path) -> Result<Self> {
        let file = open(dir)?;
        let locked = match file.try_lock() {
            Ok(()) => Ok(()),
            Err(TryLockError::Error(error)) => Err(error),
            Err(TryLockError::WouldBlock) => {
                terminal::note(&tr!("cli-study-busy"));
                file.lock()
            }
        };
        locked.map_err(cannot_write(&path(dir)))?;
        prepare_hidden(&dir.join(PRIVATE))?;
        Ok(Self { file })
    }

    /// `None` too where the folder cannot be written to.
    pub fn if_free(dir: &Path) -> Option<Self> {
        let file = open(dir).ok()?;
        file.try_lock().ok()?;
        prepare_hidden(&dir.join(PRIVATE)).ok()?;
        Some(Self { file })
    }

    pub fn is_held(dir: &Path) -> bool {
        File::open(path(dir))
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}

impl Drop for Lock {
    /// Closing the file is not enough: a process that was forked meanwhile has it open too.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

fn path(dir: &Path) -> PathBuf {
    dir.join(PRIVATE).join("lock")
}

fn open(dir: &Path) -> Result<File> {
    files::create_private_folder(&dir.join(PRIVATE))?;
    File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path(dir))
        .map_err(cannot_write(&path(dir)))
}
