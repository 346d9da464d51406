//! Joins each language's message files into the one file that the app fetches for it, and picks
//! from that what a small program needs.

use anyhow::{Result, anyhow};
use fluent_syntax::ast::{Entry, Resource};
use fluent_syntax::{parser, serializer};
use memchr::memmem;

use super::files;
use crate::shell::root;

const LOCALES: &str = "core/messages/locales";

/// Every message of one language.
pub struct MessageFile {
    /// Such as `messages-ko.ftl`.
    pub name: String,
    pub text: String,
}

impl MessageFile {
    /// Only the messages whose ids are among a program's constants, and those that they refer to.
    /// An id is always a literal, so none is missed. One that is there by chance does no harm.
    pub fn named_in(&self, constants: &[u8]) -> Result<Self> {
        let catalogue = parser::parse_runtime(self.text.as_str())
            .map_err(|(_, errors)| anyhow!("{}: {errors:?}", self.name))?;
        let mut text = String::new();
        loop {
            let is_needed = |entry: &&Entry<&str>| {
                let Entry::Message(message) = entry else {
                    return true;
                };
                let id = message.id.name;
                memmem::find(constants, id.as_bytes()).is_some()
                    || memmem::find(text.as_bytes(), format!("{{ {id}").as_bytes()).is_some()
            };
            let body = catalogue.body.iter().filter(is_needed).cloned().collect();
            let with_references = serializer::serialize(&Resource { body });
            if with_references == text {
                let name = self.name.clone();
                return Ok(Self { name, text });
            }
            text = with_references;
        }
    }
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

#[test]
fn a_program_gets_the_messages_that_it_names_and_those_that_they_refer_to() {
    let needed = "greeting = Hello, { place }\nplace = { planet }\nplanet = Earth\n";
    let all = MessageFile {
        name: "messages-en.ftl".to_owned(),
        text: format!("# A comment.\nfarewell = Goodbye\n{needed}"),
    };
    assert_eq!(all.named_in(b"src/main.rsgreeting").unwrap().text, needed);
}
