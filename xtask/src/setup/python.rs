//! Python, for the package's tests, the reviewer's script, the benchmarks and their lints.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result};

use super::ToolCache;
use crate::shell::{Run, root};

/// An interpreter in an environment of Sealbook's own.
pub struct Python {
    pub program: PathBuf,
}

impl Python {
    /// Makes the environment if there is none, and installs the packages that it lacks.
    pub fn with(packages: &[&str]) -> Result<Self> {
        // Chores run side by side, and share the one environment.
        static INSTALLING: Mutex<()> = Mutex::new(());
        let _turn = INSTALLING.lock();

        let cache = ToolCache::open()?;
        let python = Self {
            program: cache.folder.join("python/bin/python"),
        };
        if python.pip().arg("--version").answer().is_none() {
            make_environment(&cache)
                .context("install Python 3.11 or later with venv, then try again")?;
        }

        python
            .pip()
            .args(["install", "--quiet", "--disable-pip-version-check"])
            // The tests import a small part of what is installed.
            .arg("--no-compile")
            .args(packages)
            .run()?;
        Ok(python)
    }

    /// The interpreter, in the benchmarks' folder.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(root().join("bench"));
        command
    }

    fn pip(&self) -> Command {
        let mut command = self.command();
        command.args(["-m", "pip"]);
        command
    }
}

fn make_environment(cache: &ToolCache) -> Result<()> {
    let folder = cache.folder.join("python");
    let mut venv = cache.command("python3");
    if venv.args(["-m", "venv"]).arg(&folder).run().is_ok() {
        return Ok(());
    }

    // A venv that fails may leave half a folder.
    let _ = fs::remove_dir_all(&folder);
    cache.conda_install("python", &["python=3.12", "pip"])
}
