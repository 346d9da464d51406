//! Programs that come from the system's own packages.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::Run;

/// espeak-ng, which speaks the clips of a listening test. Without it, that test is skipped.
pub fn speech_synthesizer() -> Result<Option<PathBuf>> {
    let find = || find_program("ESPEAK", &["espeak-ng"]);
    if find().is_none() && can_use_apt() {
        apt_install(&["espeak-ng"])?;
    }
    Ok(find())
}

/// The program that the variable names, or else the first of these on the path.
pub(super) fn find_program(variable: &str, names: &[&str]) -> Option<PathBuf> {
    match env::var_os(variable) {
        Some(path) => Some(path.into()),
        None => names.iter().find_map(|name| which::which(name).ok()),
    }
}

pub(super) fn can_use_apt() -> bool {
    let user = Command::new("id").arg("-u").answer();
    user.as_deref() == Some("0") && which::which("apt-get").is_ok()
}

pub(super) fn apt_install(packages: &[&str]) -> Result<()> {
    Command::new("apt-get").args(["update", "-qq"]).run()?;
    Command::new("apt-get")
        .env("DEBIAN_FRONTEND", "noninteractive")
        .args(["install", "-y", "-qq", "--no-install-recommends"])
        .args(packages)
        .run()
}
