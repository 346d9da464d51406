//! Folds the page, its worker and the messages into one file, which checks a bundle from a disk
//! with no network.

use anyhow::{Result, ensure};
use flate2::Compression;

use super::files::{self, APP_STYLES};
use super::inline;
use super::messages::MessageFile;
use super::programs::PackedProgram;

/// Its name in the site, and in a reviewer's zip.
pub const NAME: &str = "check.html";

/// Fills in app/check.html.
pub fn html(
    page: &PackedProgram,
    worker: &PackedProgram,
    messages: &[MessageFile],
) -> Result<String> {
    ensure!(
        !worker.script.contains("</script") && !worker.script.contains("<!--"),
        "the worker's script would end its element"
    );
    let fetch = inline::fetch_from_inside(messages)?;
    let worker_script =
        fetch.clone() + &inline::self_starting(&worker.script, &worker.wasm_promise);
    let page_script = fetch + &start_page(page)?;

    Ok(files::source("app/check.html")?
        .replacen("{script-hash}", &files::integrity(&page_script), 1)
        .replacen("{style}", &files::styles(APP_STYLES)?, 1)
        .replacen("{script}", &page_script, 1)
        .replacen("{worker}", &worker_script, 1))
}

/// The page's script is a module, which can only be imported from an address.
fn start_page(page: &PackedProgram) -> Result<String> {
    let script = inline::promise_of(&inline::gzip(page.script.as_bytes(), Compression::best())?);
    let wasm = &page.wasm_promise;
    Ok(format!(
        "const script = new Blob([await {script}], {{ type: 'text/javascript' }});\n\
         const page = await import(URL.createObjectURL(script));\n\
         await page.default({{ module_or_path: await {wasm} }});\n\
         await page.start();"
    ))
}
