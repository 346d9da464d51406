//! Folds the rater's build into dist/rater.html, the one file that an HTML packet is made from.

use std::fs;
use std::io::Write;

use anyhow::{Result, ensure};
use base64::prelude::*;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use crate::shell::root;

/// Packets travel by email and chat.
const LARGEST_BYTES: usize = 600_000;

pub fn build() -> Result<()> {
    let read = |path: &str| fs::read_to_string(root().join(path));
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&fs::read(root().join("dist/rater_bg.wasm"))?)?;
    let start = format!(
        "new Response(new Blob([Uint8Array.from(atob('{}'), (byte) => byte.charCodeAt(0))]).stream()
            .pipeThrough(new DecompressionStream('gzip'))).arrayBuffer().then((module_or_path) => wasm_bindgen({{ module_or_path }}));",
        BASE64_STANDARD.encode(packed.finish()?)
    );
    let script = read("dist/rater.js")? + &start;
    let style = ["style/base.css", "style/controls.css", "style/rater.css"]
        .map(read)
        .into_iter()
        .collect::<Result<String, _>>()?;

    let mut page = read("app/rater.html")?;
    for (name, text) in [("style", style), ("script", script)] {
        // A browser hashes the text after it has turned every line break into a line feed.
        let text = text.replace("\r\n", "\n");
        let hash = format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(&text)));
        page = page.replace(&format!("{{{name}-hash}}"), &hash).replace(&format!("{{{name}}}"), &text);
    }
    eprintln!("The rater's page has {} bytes", page.len());
    fs::write(root().join("dist/rater.html"), &page)?;
    ["dist/rater.js", "dist/rater_bg.wasm"].iter().try_for_each(|part| fs::remove_file(root().join(part)))?;
    ensure!(page.len() <= LARGEST_BYTES, "the rater's page may have at most {LARGEST_BYTES} bytes");
    Ok(())
}
