//! The one folder into which tools are installed, so that each is paid for once.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result};

use crate::shell::{Run, root};

/// The folder, and a search path that has its programs first.
pub struct ToolCache {
    pub folder: PathBuf,
    search_path: OsString,
}

impl ToolCache {
    /// `SEALBOOK_TOOLS`, or else `sealbook` in the user's cache folder.
    pub fn open() -> Result<Self> {
        let folder = match env::var_os("SEALBOOK_TOOLS") {
            Some(folder) => PathBuf::from(folder),
            None => dirs::cache_dir()
                .context("no cache folder is known: set SEALBOOK_TOOLS to one")?
                .join("sealbook"),
        };

        let mut searched = vec![folder.join("rust/bin"), folder.join("node/bin")];
        searched.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        Ok(Self {
            folder,
            search_path: env::join_paths(searched)?,
        })
    }

    /// The program in the workspace's folder, with the cache's programs on its path.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.find(program).unwrap_or_else(|| program.into()));
        command.current_dir(root()).env("PATH", &self.search_path);
        command
    }

    /// Looks in the cache, and then on the user's path.
    pub fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, Some(&self.search_path), root()).ok()
    }

    /// Makes an environment of this name in the cache, from conda-forge's packages.
    pub fn conda_install(&self, name: &str, packages: &[&str]) -> Result<()> {
        // Chores run side by side, and two installs at once would share conda's downloads.
        static INSTALLING: Mutex<()> = Mutex::new(());
        let _turn = INSTALLING.lock();

        let conda = ["micromamba", "mamba", "conda"]
            .into_iter()
            .find(|program| self.find(program).is_some())
            .context("micromamba, mamba or conda would be needed")?;
        let prefix = self.folder.join(name);
        eprintln!(
            "Installing {} from conda-forge into {}",
            packages.join(", "),
            prefix.display()
        );

        self.command(conda)
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge"])
            .arg("--prefix")
            .arg(prefix)
            .args(packages)
            .run()
    }
}
