//! Writes offline.js, which keeps the other files of the site for use without a network.

use std::fs;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::{checker_page, files, tokenizer};

/// Large files that many users never need. Each is kept from its first use on.
const ON_DEMAND: [&str; 5] = [
    checker_page::NAME,
    tokenizer::TABLE,
    "parquet_loader.js",
    "parquet.js",
    "parquet_bg.wasm",
];

/// Puts the hash of every file that the site now has in front of app/offline.js.
pub fn write() -> Result<()> {
    let mut hashes = Map::new();
    for name in files::names_in(&files::folder())? {
        let contents = fs::read(files::folder().join(&name))?;
        hashes.insert(name, files::integrity(contents).into());
    }
    let hashes = Value::from(hashes).to_string();

    let build = files::integrity(&hashes);
    let on_demand = json!(ON_DEMAND);
    let script = files::source("app/offline.js")?;
    let whole = format!(
        "const BUILD = \"{build}\";\n\
         const FILES = {hashes};\n\
         const ON_DEMAND = {on_demand};\n\
         {script}"
    );
    files::write("offline.js", whole)
}
