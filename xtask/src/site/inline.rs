//! Carrying bytes inside a script, for pages that run from a disk and so can fetch nothing.

use std::io::Write;

use anyhow::Result;
use base64::prelude::*;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::messages::MessageFile;

/// JavaScript for a promise of the bytes that were gzipped.
pub fn promise_of(gzipped: &[u8]) -> String {
    let text = BASE64_STANDARD.encode(gzipped);
    let bytes = format!("Uint8Array.from(atob('{text}'), (byte) => byte.charCodeAt(0))");
    let unpack = "pipeThrough(new DecompressionStream('gzip'))";
    format!("new Response(new Blob([{bytes}]).stream().{unpack}).arrayBuffer()")
}

/// A program's script, followed by the statement that starts it with these bytes.
pub fn self_starting(script: &str, wasm_promise: &str) -> String {
    let start = "(module_or_path) => wasm_bindgen({ module_or_path })";
    format!("{script}\n{wasm_promise}.then({start});")
}

/// JavaScript that replaces `fetch` with one that has the messages, so that the app loads them in
/// its usual way. Asking for any other file fails, as it would with no network.
pub fn fetch_from_inside(messages: &[MessageFile]) -> Result<String> {
    let mut script = String::from("globalThis.fetch = async (address) => {\n");
    for MessageFile { name, text } in messages {
        let bytes = promise_of(&gzip(text.as_bytes(), Compression::best())?);
        script += &format!("if (address.endsWith('{name}')) return new Response(await {bytes});\n");
    }
    script += "throw new TypeError(`${address} is not part of this file`);\n};\n";
    Ok(script)
}

/// Compresses in the one format that every browser can unpack.
pub fn gzip(bytes: &[u8], level: Compression) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}
