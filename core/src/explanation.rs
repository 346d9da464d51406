//! An answer in words, tables and a chart, which the app and the command show in the same way.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::chart::ChartData;
use crate::table::TextTable;
use crate::wording::tone::{CheckLine, Tone};

/// The answer to a question, ready to be shown. It is made last, from a typed result.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    /// A check that does not hold has a [`Tone::Bad`] label.
    pub label: Option<(Tone, String)>,
    pub sentence: String,
    pub checks: Vec<CheckLine>,
    pub notes: Vec<String>,
    pub passages: Vec<TitledText>,
    pub figure: Option<ChartData>,
    pub tables: Vec<Titled>,
    /// How its files were read.
    pub reading: Vec<String>,
    /// What `--json` prints, so every key is a promise.
    pub json: Value,
}

/// A text that is shown whole and line by line, so that it can be copied.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TitledText {
    pub title: String,
    pub text: String,
}

/// A table with its heading.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Titled {
    /// The stem of its CSV file.
    pub stem: String,
    pub title: String,
    pub table: TextTable,
}

impl Explanation {
    /// Whether the label is anything but bad, which is what sets the exit status of a command.
    pub fn holds(&self) -> bool {
        self.label
            .as_ref()
            .is_none_or(|(tone, _)| *tone != Tone::Bad)
    }
}

pub(crate) fn titled(stem: &str, title: String, table: TextTable) -> Titled {
    Titled {
        stem: stem.to_owned(),
        title,
        table,
    }
}

pub(crate) fn tone(holds: bool) -> Tone {
    if holds { Tone::Good } else { Tone::Bad }
}
