//! Joins each language's message files into the one file that the app fetches for it.

use anyhow::Result;

use super::files;
use crate::shell::root;

const LOCALES: &str = "core/messages/locales";

/// Every message of one language.
pub struct MessageFile {
    /// Such as `messages-ko.ftl`.
    pub name: String,
    pub text: String,
}

/// One file for each folder of the locales.
pub fn joined_by_language() -> Result<Vec<MessageFile>> {
    let locales = root().join(LOCALES);
    let mut joined = Vec::new();
    for language in files::names_in(&locales)? {
        let folder = locales.join(&language);
        let mut texts = Vec::new();
        for name in files::names_in(&folder)? {
            texts.push(files::source(folder.join(name))?);
        }

        joined.push(MessageFile {
            name: format!("messages-{language}.ftl"),
            text: texts.join("\n"),
        });
    }
    Ok(joined)
}
