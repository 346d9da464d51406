//! Fetching a language's messages, which lie beside the app.

use sealbook_core::Result;
use sealbook_ledger::bad_input;
use sealbook_messages::{Language, code};

use crate::browser::fetch_text;

/// Words all further messages in this language. If it cannot be fetched, the present one stays.
pub async fn select(language: Language) -> Result<()> {
    if !language.is_loaded() {
        let text = fetch_text(&file_name(language)).await;
        if !text.is_ok_and(|text| language.load(text)) {
            return Err(bad_input!("page-not-loaded"));
        }
    }
    language.select();
    Ok(())
}

/// As `cargo xtask site` writes it.
pub fn file_name(language: Language) -> String {
    format!("messages-{}.ftl", code(&language))
}
