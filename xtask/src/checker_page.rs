//! Folds the page and its worker into dist/check.html, which checks a bundle from a disk with no network.

use std::fs;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use base64::prelude::*;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use crate::shell::root;

pub fn build() -> Result<()> {
    let read =
        |path: &str| fs::read_to_string(root().join(path)).map(|text| text.replace('\r', ""));
    // trunk puts a hash into the names of the page's files, and index.html has them.
    let index = read("dist/index.html")?;
    let named = |ending: &'static str| {
        index
            .split(['"', '\''])
            .filter(move |word| word.ends_with(ending))
    };
    let page = |ending| {
        named(ending)
            .next()
            .with_context(|| format!("dist/index.html names no {ending} file"))
    };
    let style = named(".css")
        .map(|name| read(&format!("dist/{name}")))
        .collect::<Result<String, _>>()?;
    let worker = format!(
        "{}\n{}.then((module_or_path) => wasm_bindgen({{ module_or_path }}));",
        read("dist/worker.js")?,
        inlined("worker_bg.wasm")?
    );
    let script = format!(
        "const glue = new Blob([await {}], {{ type: 'text/javascript' }});
        await (await import(URL.createObjectURL(glue))).default({{ module_or_path: await {} }});",
        inlined(page(".js")?)?,
        inlined(page("_bg.wasm")?)?
    );
    ensure!(
        !worker.contains("</script") && !worker.contains("<!--"),
        "the worker's script would end its element"
    );
    let hash = format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(&script)));
    let parts = [
        ("{script-hash}", hash),
        ("{style}", style),
        ("{script}", script),
        ("{worker}", worker),
    ];
    let whole = parts
        .iter()
        .fold(read("app/check.html")?, |whole, (slot, text)| {
            whole.replacen(slot, text, 1)
        });
    eprintln!("The offline checker has {} bytes", whole.len());
    Ok(fs::write(root().join("dist/check.html"), whole)?)
}

/// JavaScript for a promise of a built file's bytes.
fn inlined(name: &str) -> Result<String> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&fs::read(root().join("dist").join(name))?)?;
    Ok(format!(
        "new Response(new Blob([Uint8Array.from(atob('{}'), (byte) => byte.charCodeAt(0))]).stream()
            .pipeThrough(new DecompressionStream('gzip'))).arrayBuffer()",
        BASE64_STANDARD.encode(packed.finish()?)
    ))
}
