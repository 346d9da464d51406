//! The commit that a run's code is frozen at, and whether the tree differs from it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use sealbook_study::run::code::GitState;

use crate::files;
use crate::folder::{self, LEDGER};

/// `None` without git, a repository or a commit. Studies' folders and Python's caches do not
/// make the tree dirty.
pub fn read(code_folder: &Path) -> Option<GitState> {
    let commit = ask(code_folder, &["rev-parse", "--verify", "HEAD"])?;
    let top = PathBuf::from(ask(code_folder, &["rev-parse", "--show-toplevel"])?);
    let top = files::resolved(&top);
    let status = [
        "status",
        "--porcelain",
        "-z",
        "--no-renames",
        "--untracked-files=all",
    ];
    let changes = ask(code_folder, &status)?;

    let is_by_product = |path: &Path| {
        let is_study_alone =
            |dir: &Path| !code_folder.starts_with(dir) && dir.join(LEDGER).is_file();
        path.ancestors().any(is_study_alone)
            || path.iter().any(|part| part == "__pycache__")
            || folder::owns(path)
    };
    // Each entry is two letters of status, a blank and a path.
    let mut paths = changes.split('\0').filter_map(|entry| entry.get(3..));
    Some(GitState {
        commit,
        is_dirty: paths.any(|path| !is_by_product(&top.join(path))),
    })
}

fn ask(code_folder: &Path, question: &[&str]) -> Option<String> {
    let answer = Command::new("git")
        .current_dir(code_folder)
        .args(["-c", "core.fsmonitor=false", "--no-optional-locks"])
        .args(question)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let text = String::from_utf8_lossy(&answer.stdout);
    let text = text.trim_end_matches('\n');
    answer.status.success().then(|| text.to_owned())
}
