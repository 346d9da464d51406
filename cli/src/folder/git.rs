//! What the git repository around a study already holds.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use sealbook_ledger::Hash;

use super::stored::hash_in_name;

/// The texts in one of the study's folders that are staged, or in any commit. Empty without git or
/// a repository.
pub(super) fn known_files(dir: &Path, folder: &str) -> BTreeSet<Hash> {
    let staged = ["ls-files", "--cached"].as_slice();
    let committed = [
        "log",
        "--all",
        "--format=",
        "--name-only",
        "--no-renames",
        "--no-show-signature",
    ]
    .as_slice();
    let mut known = BTreeSet::new();
    for question in [staged, committed] {
        // A repository that came with somebody's study must not get to name a program to run.
        let mut git = Command::new("git");
        git.current_dir(dir)
            .args(["-c", "core.fsmonitor=false"])
            .args(question)
            .args(["--", folder]);
        let Ok(answer) = git.output() else { continue };
        let paths = String::from_utf8_lossy(&answer.stdout).into_owned();
        let names = paths
            .lines()
            .filter_map(|path| path.trim_end_matches('"').rsplit('/').next());
        known.extend(names.filter_map(hash_in_name));
    }
    known
}
