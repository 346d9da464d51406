//! Content as people and judges see it: a flat list of turns.
//!
//! It has no field for a call's id, and it does not keep how a provider grouped its messages, since
//! either would tell conditions apart.

use sealbook_ledger::{choices, json, strict};
use sealbook_media::Media;
use serde::{Deserialize, Serialize};
use serde_json::Value;

strict! {
    /// One thing that was said or done.
    pub struct ShownTurn {
        /// What it is.
        pub kind: TurnKind,
        /// A tool's or a field's name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// Images and clips stand in it as their references. A call's is its arguments.
        pub text: String,
    }
}

choices! {
    /// What a turn is.
    pub enum TurnKind {
        /// A system prompt.
        System,
        /// What the user said.
        User,
        /// What the assistant said.
        Assistant,
        /// What the assistant thought first.
        Reasoning,
        /// A request to use a tool.
        ToolCall,
        /// What a tool gave.
        ToolResult,
        /// What a tool gave when it failed.
        ToolError,
        /// A named field, or one item of a field that is a list.
        Field,
        /// A part of a kind that Sealbook does not know.
        Other,
    }
}

/// An input, a reference or an output, ready to be shown. At most one of its fields is filled.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ShownContent {
    /// A plain text.
    pub text: String,
    /// A conversation.
    pub turns: Vec<ShownTurn>,
}

impl ShownTurn {
    pub(super) fn new(kind: TurnKind, text: String) -> Self {
        let name = None;
        Self { kind, name, text }
    }

    /// Its text for people. A call's arguments get a line each, and one of several lines is not
    /// escaped.
    pub fn readable_text(&self) -> String {
        if self.kind != TurnKind::ToolCall {
            return self.text.clone();
        }
        let Ok(Value::Object(arguments)) = json::parse(self.text.as_bytes()) else {
            return self.text.clone();
        };
        let mut lines = Vec::new();
        for (name, value) in arguments {
            lines.push(match value {
                Value::String(text) if text.contains('\n') => format!("{name}:\n{text}"),
                Value::String(text) => format!("{name}: \"{text}\""),
                other => format!("{name}: {other}"),
            });
        }
        lines.join("\n")
    }
}

impl ShownContent {
    /// A lone turn of the `usual` kind becomes a plain text, so that it looks like one.
    pub fn of_turns(mut turns: Vec<ShownTurn>, usual: TurnKind) -> Self {
        if let [only] = turns.as_mut_slice()
            && only.kind == usual
        {
            return std::mem::take(&mut only.text).into();
        }
        let text = String::new();
        Self { text, turns }
    }

    /// Whether it has nothing to show.
    pub fn is_blank(&self) -> bool {
        self.turns.is_empty() && self.text.trim().is_empty()
    }

    /// Its images and clips, in order.
    pub fn media(&self) -> Vec<Media> {
        media_in(&self.text, &self.turns)
    }
}

impl From<String> for ShownContent {
    fn from(text: String) -> Self {
        let turns = Vec::new();
        Self { text, turns }
    }
}

pub(super) fn media_in(text: &str, turns: &[ShownTurn]) -> Vec<Media> {
    let mut found: Vec<Media> = Media::find_in(text).map(|(_, media)| media).collect();
    for turn in turns {
        found.extend(Media::find_in(&turn.text).map(|(_, media)| media));
    }
    found
}
