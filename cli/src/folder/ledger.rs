//! `ledger.jsonl`: one canonical event on each line.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use sealbook_core::Result;
use sealbook_ledger::{Event, canonical};

use crate::files::{self, cannot_read, cannot_write};

pub const LEDGER: &str = "ledger.jsonl";
/// How git begins the lines that it puts around two sides' changes.
const CONFLICT_MARKS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

pub struct Ledger {
    /// As it was read, without a line that was cut short.
    text: String,
    is_torn: bool,
    /// Where the next event goes.
    end: u64,
    lacks_line_break: bool,
}

impl Ledger {
    pub fn check_present(dir: &Path) -> Result<()> {
        if dir.join(LEDGER).exists() {
            Ok(())
        } else {
            Err(super::no_study(dir))
        }
    }

    /// An absent one is empty.
    pub fn read(dir: &Path) -> Result<Self> {
        let path = dir.join(LEDGER);
        let mut bytes = if path.exists() {
            fs::read(&path).map_err(cannot_read(&path))?
        } else {
            Vec::new()
        };
        let whole = without_torn_line(&bytes).len();
        let is_torn = whole < bytes.trim_ascii_end().len();
        bytes.truncate(whole);
        let lacks_line_break = bytes.last().is_some_and(|&last| last != b'\n');
        let text = String::from_utf8(bytes)
            .map_err(|error| cannot_read(&path)(io::Error::other(error)))?;
        Ok(Self {
            text,
            is_torn,
            end: whole as u64,
            lacks_line_break,
        })
    }

    /// Those that it had when it was read.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.text
            .lines()
            .filter(|line| !line.trim().is_empty() && !is_conflict_mark(line))
    }

    pub fn is_torn(&self) -> bool {
        self.is_torn
    }

    pub fn has_conflict_marks(&self) -> bool {
        self.text.lines().any(is_conflict_mark)
    }

    pub fn append(&mut self, dir: &Path, events: &[Event]) -> Result<()> {
        if events.is_empty() {
            return Ok(());
        }
        let path = dir.join(LEDGER);
        let text = format!(
            "{}{}",
            if self.lacks_line_break { "\n" } else { "" },
            lines(events)
        );
        let append = || {
            let mut file = File::options()
                .write(true)
                .create(true)
                .truncate(false)
                .open(&path)?;
            file.set_len(self.end)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(text.as_bytes())?;
            file.sync_all()?;
            if self.end == 0 {
                files::sync_folder(dir)
            } else {
                Ok(())
            }
        };
        append().map_err(cannot_write(&path))?;
        self.end += text.len() as u64;
        self.lacks_line_break = false;
        Ok(())
    }

    pub fn replace(dir: &Path, events: &[Event]) -> Result<()> {
        files::write_by_way_of(
            &super::texts::drafts(dir),
            &dir.join(LEDGER),
            &lines(events),
        )
    }
}

fn lines(events: &[Event]) -> String {
    events.iter().map(|event| canonical(event) + "\n").collect()
}

fn is_conflict_mark(line: &str) -> bool {
    CONFLICT_MARKS.iter().any(|mark| line.starts_with(mark))
}

/// A last line with no line break is an event if it is whole JSON, and otherwise a write that was
/// cut short.
fn without_torn_line(bytes: &[u8]) -> &[u8] {
    let start = bytes
        .iter()
        .rposition(|&byte| byte == b'\n')
        .map_or(0, |end| end + 1);
    let is_whole = serde_json::from_slice::<serde::de::IgnoredAny>(&bytes[start..]).is_ok();
    if is_whole { bytes } else { &bytes[..start] }
}
