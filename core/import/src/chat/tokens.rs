//! The frozen tokenizer. The browser's build has no table inside it, and is handed one.

use std::sync::OnceLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rustc_hash::FxHashMap;
use sealbook_ledger::{Hash, Result, bad_input};
use tiktoken_rs::{CoreBPE, ENDOFTEXT, O200K_BASE_PAT_STR};

use super::ChatMessage;

/// The name of the file that holds the tokenizer's table.
pub const TABLE_FILE: &str = "o200k_base.tiktoken";
pub(super) const NAME: &str = "o200k_base";
pub(super) const REVISION: &str =
    "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d";

const LONGEST_TOKEN_BYTES: u64 = 128;
const WORDS_REMEMBERED: usize = 1 << 21;

static TOKENIZER: OnceLock<CoreBPE> = OnceLock::new();

/// Whether tokens can be counted without [`load`], as they always can natively.
pub fn is_loaded() -> bool {
    cfg!(not(target_arch = "wasm32")) || TOKENIZER.get().is_some()
}

/// Builds the tokenizer from its table, after checking the table's hash.
pub fn load(table: &[u8]) -> Result<()> {
    let damaged = || bad_input!("chat-tokenizer-damaged", file = TABLE_FILE);
    if Hash::of(table).to_string() != REVISION {
        return Err(damaged());
    }
    if TOKENIZER.get().is_none() {
        let rank = |line: &str| {
            let (token, rank) = line.split_once(' ')?;
            Some((STANDARD.decode(token).ok()?, rank.parse().ok()?))
        };
        let ranks = str::from_utf8(table)
            .ok()
            .and_then(|text| text.lines().map(rank).collect())
            .ok_or_else(damaged)?;
        // It is never produced, but without any the search for special tokens would match
        // everywhere.
        let special = [(ENDOFTEXT.to_owned(), 199_999)].into_iter().collect();
        let tokenizer = CoreBPE::new(ranks, special, O200K_BASE_PAT_STR).map_err(|_| damaged())?;
        TOKENIZER.get_or_init(|| tokenizer);
    }
    Ok(())
}

fn tokenizer() -> Result<&'static CoreBPE> {
    #[cfg(not(target_arch = "wasm32"))]
    TOKENIZER.get_or_init(|| tiktoken_rs::o200k_base().expect("the embedded table is whole"));
    TOKENIZER
        .get()
        .ok_or_else(|| bad_input!("chat-tokenizer-not-loaded"))
}

/// Counts lines. A context has the sum of its lines' tokens, as no piece runs from a line break
/// into a `[`.
pub(super) struct Counter {
    tokenizer: &'static CoreBPE,
    max_tokens: u64,
    words: FxHashMap<Box<str>, u64>,
    line: String,
}

impl Counter {
    pub fn new(max_tokens: u32) -> Result<Self> {
        let words = FxHashMap::default();
        Ok(Self {
            tokenizer: tokenizer()?,
            max_tokens: max_tokens.into(),
            words,
            line: String::new(),
        })
    }

    /// Exact up to the budget. Of a longer line, it only says that it is over.
    pub fn count(&mut self, message: &ChatMessage) -> u64 {
        let over = self.max_tokens + 1;
        self.line.clear();
        message.write_line(&mut self.line);
        if self.line.len() as u64 > self.max_tokens * LONGEST_TOKEN_BYTES {
            return over;
        }
        if self.words.len() > WORDS_REMEMBERED {
            self.words.clear();
        }
        let mut rest = self.line.as_str();
        let mut total = 0;
        while !rest.is_empty() && total < over {
            let (word, after) = rest.split_at(word_length(rest));
            rest = after;
            total += self.words.get(word).copied().unwrap_or_else(|| {
                // The tokenizer's pattern gives up on about a million blanks in a row.
                let count = self
                    .tokenizer
                    .count(word, &Default::default())
                    .map_or(over, |count| count as u64);
                self.words.insert(word.into(), count);
                count
            });
        }
        total
    }
}

/// Up to a place where the tokenizer's pattern always cuts: a space after a non-blank, or the end
/// of a number.
fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_cut = |&at: &usize| match bytes[at] {
        b' ' => !text[..at].ends_with(char::is_whitespace),
        byte => bytes[at - 1].is_ascii_digit() && byte.is_ascii() && !byte.is_ascii_digit(),
    };
    (1..bytes.len()).find(is_cut).unwrap_or(bytes.len())
}
