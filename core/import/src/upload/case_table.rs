//! The cases of a run, as the ledger records them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::{Content, Conversation};
use crate::names::roles::key;

/// The cases of one file, without their labels. Recorded in the ledger.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CaseTable {
    /// Which field is the input.
    pub input: Option<String>,
    /// Which field is the cluster.
    pub cluster: Option<String>,
    /// The cases, in the order of their ids.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<RecordedCase>"))]
    pub rows: Vec<CaseRow>,
}

/// One case, without its label.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "RecordedCase", into = "RecordedCase")]
pub struct CaseRow {
    /// Its id.
    pub case: String,
    /// Its texts, by the names of their columns. That of a conversation is its transcript.
    pub fields: BTreeMap<String, String>,
    /// Those of its fields that are conversations.
    pub conversations: BTreeMap<String, Arc<Conversation>>,
}

/// One case, without its label.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(rename = "CaseRow")
)]
struct RecordedCase {
    /// Its id.
    case: String,
    /// Its texts and conversations, by the names of their columns.
    fields: BTreeMap<String, Content>,
}

impl From<RecordedCase> for CaseRow {
    fn from(recorded: RecordedCase) -> Self {
        let mut row = Self::of_texts(recorded.case, BTreeMap::new());
        for (name, content) in recorded.fields {
            row.insert(name, content);
        }
        row
    }
}

impl From<CaseRow> for RecordedCase {
    fn from(mut row: CaseRow) -> Self {
        let mut fields = BTreeMap::new();
        for (name, text) in row.fields {
            let conversation = row.conversations.remove(&name);
            fields.insert(
                name,
                conversation.map_or(Content::Text(text), Content::Conversation),
            );
        }
        Self {
            case: row.case,
            fields,
        }
    }
}

impl CaseRow {
    /// A case whose fields are all plain texts.
    pub fn of_texts(case: String, fields: BTreeMap<String, String>) -> Self {
        Self {
            case,
            fields,
            conversations: BTreeMap::new(),
        }
    }

    pub(super) fn insert(&mut self, name: String, content: Content) {
        let text = match content {
            Content::Text(text) => text,
            Content::Conversation(conversation) => {
                let transcript = conversation.transcript();
                self.conversations.insert(name.clone(), conversation);
                transcript
            }
        };
        self.fields.insert(name, text);
    }

    /// The case's id, and all that it asks.
    pub fn question(&self) -> (&str, Vec<&str>) {
        (
            &self.case,
            self.fields.values().map(String::as_str).collect(),
        )
    }
}

impl CaseTable {
    /// A field's text by its column's name, or as `input` or `cluster`.
    pub fn field<'a>(&self, row: &'a CaseRow, name: &str) -> Option<&'a str> {
        self.entry(row, name).map(|(_, text)| text.as_str())
    }

    /// The conversation that [`Self::field`] stands for, if any.
    pub fn conversation<'a>(&self, row: &'a CaseRow, name: &str) -> Option<&'a Arc<Conversation>> {
        let (column, _) = self.entry(row, name)?;
        row.conversations.get(column)
    }

    /// A field as what it is: a text or a conversation.
    pub fn content(&self, row: &CaseRow, name: &str) -> Option<Content> {
        let (column, text) = self.entry(row, name)?;
        Some(Content::of(text, row.conversations.get(column)))
    }

    /// Whether any field of any case is a conversation.
    pub fn has_conversations(&self) -> bool {
        self.rows.iter().any(|row| !row.conversations.is_empty())
    }

    fn entry<'a>(&self, row: &'a CaseRow, name: &str) -> Option<(&'a String, &'a String)> {
        let name = match key(name).as_str() {
            "input" => self.input.as_deref().unwrap_or(name),
            "cluster" => self.cluster.as_deref().unwrap_or(name),
            _ => name,
        };
        let similar = || row.fields.iter().find(|(field, _)| key(field) == key(name));
        row.fields.get_key_value(name).or_else(similar)
    }
}
