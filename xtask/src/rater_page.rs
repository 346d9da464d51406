//! Folds the rater's build into dist/rater.html, the one file that an HTML packet is made from.

use std::fs;
use std::num::NonZero;

use anyhow::{Result, ensure};
use base64::prelude::*;
use sha2::{Digest, Sha256};

use crate::shell::root;

/// Packets travel by email and chat.
const LARGEST_BYTES: usize = 600_000;

pub fn build() -> Result<()> {
    let read = |path: &str| fs::read_to_string(root().join(path));
    let (mut packed, wasm) = (
        Vec::new(),
        fs::File::open(root().join("dist/rater_bg.wasm"))?,
    );
    let effort = zopfli::Options {
        iteration_count: NonZero::<u64>::MIN,
        ..Default::default()
    };
    zopfli::compress(effort, zopfli::Format::Gzip, wasm, &mut packed)?;
    let start = format!(
        "new Response(new Blob([Uint8Array.from(atob('{}'), (byte) => byte.charCodeAt(0))]).stream()
            .pipeThrough(new DecompressionStream('gzip'))).arrayBuffer().then((module_or_path) => wasm_bindgen({{ module_or_path }}));",
        BASE64_STANDARD.encode(packed)
    );
    let script = read("dist/rater.js")? + &start;
    let style = ["style/base.css", "style/controls.css", "style/rater.css"]
        .map(read)
        .into_iter()
        .collect::<Result<String, _>>()?;

    let mut page = read("app/rater.html")?;
    for (name, text) in [("style", style), ("script", script)] {
        // Without indents; and without carriage returns, which a browser drops before it hashes the text.
        let text = text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
        let hash = format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(&text)));
        page = page
            .replace(&format!("{{{name}-hash}}"), &hash)
            .replace(&format!("{{{name}}}"), &text);
    }
    eprintln!("The rater's page has {} bytes", page.len());
    fs::write(root().join("dist/rater.html"), &page)?;
    ["dist/rater.js", "dist/rater_bg.wasm"]
        .iter()
        .try_for_each(|part| fs::remove_file(root().join(part)))?;
    ensure!(
        page.len() <= LARGEST_BYTES,
        "the rater's page may have at most {LARGEST_BYTES} bytes"
    );
    Ok(())
}
