//! Node.js, with Playwright and Biome.

use std::process::Command;

use anyhow::{Context, Result};

use super::ToolCache;
use crate::shell::{Run, root};

/// npm in the browser tests' folder, with their packages installed.
pub fn npm() -> Result<Command> {
    let cache = ToolCache::open()?;
    if cache.find("npm").is_none() {
        cache
            .conda_install("node", &["nodejs=22"])
            .context("install Node.js 20 or later, then try again")?;
    }

    if bare_npm(&cache).arg("ls").answer().is_none() {
        eprintln!("Installing Playwright and Biome into tests/browser/node_modules");
        bare_npm(&cache)
            .args(["ci", "--no-audit", "--no-fund"])
            .run()?;
    }
    Ok(bare_npm(&cache))
}

fn bare_npm(cache: &ToolCache) -> Command {
    let mut command = cache.command("npm");
    command.current_dir(root().join("tests/browser"));
    command
}
