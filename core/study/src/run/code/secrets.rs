//! Keeping secrets out of plans, and out of what is recorded of a program's replies.

use std::collections::BTreeMap;

use sealbook_import::words;

use super::slots::percent_encoded;
use super::{Program, ProgramKind};

const SECRET_WORDS: [&str; 10] = [
    "key",
    "apikey",
    "token",
    "secret",
    "password",
    "passwd",
    "credentials",
    "auth",
    "authorization",
    "cookie",
];

/// A shorter value is a placeholder or a setting, and may well be a word of a real output.
const SHORTEST_SECRET: usize = 12;

/// Whether a name is one that secrets go by, such as `X-Api-Key` or `HF_TOKEN`.
pub(super) fn names_a_secret(name: &str) -> bool {
    words(name)
        .last()
        .is_some_and(|word| SECRET_WORDS.contains(&word.as_str()))
}

/// Whether a value that is written into a plan under this name is likely to be a secret.
pub(super) fn is_written_secret(name: &str, value: &str) -> bool {
    let is_reference = value.contains("${") || value.contains("{{");
    let is_key_like = value.len() >= SHORTEST_SECRET && value.contains(char::is_numeric);
    names_a_secret(name) && is_key_like && !is_reference
}

/// The secrets of an environment, in each spelling that a program may give back.
pub(super) struct Secrets(Vec<String>);

impl Secrets {
    pub fn new<'a>(
        environment: &BTreeMap<String, String>,
        programs: impl Iterator<Item = Program<'a>>,
    ) -> Self {
        let mut sent = Vec::new();
        for program in programs {
            if let ProgramKind::Service(service) = program.kind {
                sent.extend(service.variables());
            }
        }

        let mut spellings = Vec::new();
        for (name, value) in environment {
            let value = value.trim();
            if value.len() >= SHORTEST_SECRET && (names_a_secret(name) || sent.contains(name)) {
                spellings.push(value.to_owned());
                spellings.push(percent_encoded(value));
                spellings.push(value.replace('/', "\\/"));
            }
        }
        // A secret that is part of a longer one must not break that one up first.
        spellings.sort_by_key(|spelling| std::cmp::Reverse(spelling.len()));
        spellings.dedup();
        Self(spellings)
    }

    pub fn struck_from(&self, mut text: String) -> String {
        for spelling in &self.0 {
            if text.contains(spelling.as_str()) {
                text = text.replace(spelling, "[key]");
            }
        }
        text
    }
}
