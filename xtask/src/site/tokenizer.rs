//! Puts the tokenizer's table beside the app, whose worker fetches it when it first counts tokens.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use super::files;
use crate::setup::WASM;
use crate::shell::{Run, cargo};

/// Its name in the site, and in the crate that it comes from.
pub const TABLE: &str = "o200k_base.tiktoken";

/// Takes it from the sources of tiktoken-rs, so that it is the one that the command embeds.
pub fn copy_table() -> Result<()> {
    let path = sources_of("tiktoken-rs")?.join("assets").join(TABLE);
    let table = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    files::write(TABLE, table)
}

fn sources_of(dependency: &str) -> Result<PathBuf> {
    // Without the filter, cargo would first download the crates of every other system.
    let metadata = cargo(["metadata", "--format-version=1", "--filter-platform", WASM])
        .answer()
        .context("`cargo metadata` failed")?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let packages = metadata["packages"]
        .as_array()
        .context("`cargo metadata` lists no packages")?;
    let manifest = packages
        .iter()
        .find(|package| package["name"] == dependency)
        .and_then(|package| package["manifest_path"].as_str())
        .with_context(|| format!("{dependency} is no dependency"))?;
    Ok(Path::new(manifest).with_file_name(""))
}
