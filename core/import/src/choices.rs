//! What the user and the plan say about the files of an import.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::names::roles::{ColumnRole, key};

/// What the user said about the files, where the guesses would be wrong.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    /// A WHATWG label such as `euc-kr`. Without it, text is UTF-8 or marked UTF-16.
    pub encoding: Option<String>,
    /// Roles by column name.
    pub roles: BTreeMap<String, ColumnRole>,
    /// The only score columns to read. Empty means all.
    pub metrics: Vec<String>,
    /// The only sheet of a workbook to read.
    pub sheet: Option<String>,
    /// The condition that a table is, by its file or its [`crate::Naming::found`]. An empty key
    /// means every table, and an empty value leaves it out.
    pub conditions: BTreeMap<String, String>,
    /// The column that holds a planned metric, where their names differ.
    pub metric_columns: BTreeMap<String, String>,
    /// Keeps only the start of a JSON log's outputs and other long texts, for a comparison that
    /// shows none of them.
    pub abridges_texts: bool,
    /// The columns whose cells stay plain text even if they look like messages. An empty name means
    /// every column.
    pub text_columns: Vec<String>,
    /// Whether a metric reads the outputs' turns, so that a log's plain reply must show that it
    /// called no tool. A run sets it from its plan.
    pub wants_turns: bool,
}

impl Choices {
    /// The same, but no cell is read as a conversation.
    pub fn all_as_text(&self) -> Self {
        Self {
            text_columns: vec![String::new()],
            ..self.clone()
        }
    }

    pub(crate) fn keeps_text(&self, column: &str) -> bool {
        let mut names = self.text_columns.iter();
        names.any(|name| name.is_empty() || key(name) == key(column))
    }

    pub(crate) fn column_of<'a>(&'a self, metric: &'a String) -> &'a String {
        self.metric_columns
            .iter()
            .find(|(name, _)| key(name) == key(metric))
            .map_or(metric, |(_, column)| column)
    }
}

/// What a plan tells the importer to look for.
#[derive(Debug, Clone, Default)]
pub struct Expected {
    /// The planned conditions. If there are none, the files name them.
    pub conditions: Vec<String>,
    /// The planned metrics whose scores are imported.
    pub metrics: Vec<String>,
    /// The name of the column that gives each case's cluster.
    pub cluster: Option<String>,
}
