//! Folds the rater's program into the one file that an HTML packet is made from.

use std::num::NonZero;

use anyhow::Result;
use flate2::Compression;

use super::programs::{Profile, Program};
use super::{files, inline};

const STYLES: &[&str] = &["base", "controls", "content", "rater"];

/// Fills in app/rater.html.
pub fn html(rater: &Program, profile: Profile) -> Result<String> {
    let wasm = match profile {
        Profile::Quick => inline::gzip(&rater.wasm, Compression::default())?,
        Profile::Release => gzip_tightly(&rater.wasm)?,
    };
    let script = inline::self_starting(&without_indents(&rater.script), &inline::promise_of(&wasm));
    let style = without_indents(&files::styles(STYLES)?);

    Ok(files::source("app/rater.html")?
        .replace("{style-hash}", &files::integrity(&style))
        .replace("{script-hash}", &files::integrity(&script))
        .replace("{style}", &style)
        .replace("{script}", &script))
}

/// Zopfli is slow, and saves a few per cent of every packet.
fn gzip_tightly(bytes: &[u8]) -> Result<Vec<u8>> {
    let effort = zopfli::Options {
        iteration_count: NonZero::<u64>::MIN,
        ..Default::default()
    };
    let mut packed = Vec::new();
    zopfli::compress(effort, zopfli::Format::Gzip, bytes, &mut packed)?;
    Ok(packed)
}

fn without_indents(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}
