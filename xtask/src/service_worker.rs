//! Writes dist/offline.js, which keeps every other file of the site for use without a network.

use std::fs;

use anyhow::Result;
use base64::prelude::*;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use crate::shell::root;

const NAME: &str = "offline.js";

pub fn build() -> Result<()> {
    let (dist, mut files) = (root().join("dist"), Map::new());
    let hash = |bytes: &[u8]| format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)));
    for entry in fs::read_dir(&dist)? {
        let entry = entry?;
        if entry.file_type()?.is_file() && entry.file_name() != NAME {
            files.insert(
                entry.file_name().to_string_lossy().into_owned(),
                hash(&fs::read(entry.path())?).into(),
            );
        }
    }
    files.sort_keys();
    let files = Value::from(files).to_string();
    let (build, script) = (
        hash(files.as_bytes()),
        fs::read_to_string(root().join("app").join(NAME))?,
    );
    Ok(fs::write(
        dist.join(NAME),
        format!("const BUILD = \"{build}\";\nconst FILES = {files};\n{script}"),
    )?)
}
