//! Writes index.html, and the files that it names.

use anyhow::Result;
use serde_json::json;

use super::files::{self, APP_STYLES};
use super::programs::WasmPrograms;

/// Fills in app/index.html.
pub fn write(programs: &WasmPrograms) -> Result<()> {
    files::write("icon.svg", files::source("style/icon.svg")?)?;
    files::write("manifest.json", files::source("app/manifest.json")?)?;
    programs.get("welcome")?.write("welcome")?;

    let style = files::styles(APP_STYLES)?;
    let style_file = format!("style-{}.css", files::fingerprint(&style));
    files::write(&style_file, style)?;

    let page = programs.get("page")?;
    let stem = format!("page-{}", files::fingerprint(&page.wasm));
    page.write(&stem)?;
    let page_files = json!([format!("./{stem}.js"), format!("./{stem}_bg.wasm")]);

    let html = files::source("app/index.html")?
        .replace("{style-file}", &style_file)
        .replace("{page-files}", &page_files.to_string())
        .replace("{script}", &files::source("app/start.js")?);
    files::write("index.html", html)
}
