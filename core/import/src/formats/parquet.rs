//! Parquet, as the JSON Lines that `sealbook-parquet` makes of it.

use std::borrow::Cow;

use sealbook_ledger::Result;

use crate::table::Source;

impl Source {
    /// Whether it is a Parquet file, whole or cut off.
    pub fn is_parquet(&self) -> bool {
        // A text may begin with these letters too, but no page header is printable.
        let after_mark = self
            .bytes
            .strip_prefix(b"PAR1")
            .or(self.bytes.strip_prefix(b"PARE"));
        let is_binary = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        after_mark.is_some_and(|rest| rest.iter().take(64).any(is_binary))
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn json_lines(file: &Source) -> Result<Cow<'_, str>> {
    sealbook_parquet::to_json_lines(file.bytes.clone()).map(Cow::Owned)
}

/// In a browser this crate does not depend on the reader, which is a program of its own there.
#[cfg(target_arch = "wasm32")]
pub(crate) fn json_lines(file: &Source) -> Result<Cow<'_, str>> {
    let rows = file.unpacked.as_deref().map(Cow::Borrowed);
    rows.ok_or_else(|| sealbook_ledger::bad_input!("parquet-not-loaded"))
}
