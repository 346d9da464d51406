//! Puts the tokenizer's table beside the app, whose worker fetches it when a lab first counts tokens.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::shell::{Run, cargo, root};

const TABLE: &str = "o200k_base.tiktoken";

pub fn copy_table() -> Result<()> {
    let metadata = cargo(["metadata", "--format-version", "1"])
        .answer()
        .context("`cargo metadata` failed")?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let package = metadata["packages"]
        .as_array()
        .into_iter()
        .flatten()
        .find(|own| own["name"] == "tiktoken-rs");
    let manifest = package
        .and_then(|own| own["manifest_path"].as_str())
        .context("tiktoken-rs is no dependency")?;
    let table = Path::new(manifest).with_file_name("assets").join(TABLE);
    std::fs::copy(&table, root().join("dist").join(TABLE))
        .with_context(|| format!("cannot copy {}", table.display()))?;
    Ok(())
}
