//! Content as plain text: its final answer, and its transcript.
//!
//! Scorers read these texts, so they are in no user's language and are part of the rules.

use std::borrow::Cow;

use sealbook_media::Media;
use serde_json::Value;

use super::model::{Content, Conversation, Part, ToolCall, ToolResult, Turn, TurnRole};
use super::reasoning::without_reasoning;

impl Content {
    /// Its turns. A plain text is one turn of this role.
    pub fn turns(&self, role: TurnRole) -> Cow<'_, [Turn]> {
        match self {
            Self::Text(text) => {
                let parts = parts_of_text(text);
                Cow::Owned(vec![Turn { role, parts }])
            }
            Self::Conversation(conversation) => Cow::Borrowed(conversation.turns.as_slice()),
        }
    }

    /// Its final answer, which is all of a plain text. `None` if it ends without one.
    pub fn answer(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Text(text) => Some(Cow::Borrowed(text.as_str())),
            Self::Conversation(conversation) => conversation.answer().map(Cow::Owned),
        }
    }

    /// All of it as plain text.
    pub fn transcript(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => Cow::Borrowed(text.as_str()),
            Self::Conversation(conversation) => Cow::Owned(conversation.transcript()),
        }
    }

    /// What the user says last, which is all of a plain text.
    pub fn last_question(&self) -> String {
        let turns = self.turns(TurnRole::User);
        let last = turns.iter().rfind(|turn| turn.role == TurnRole::User);
        last.map(|turn| text_of(&turn.parts)).unwrap_or_default()
    }

    /// Whether it holds a model's reasoning and nothing else.
    pub fn is_only_reasoning(&self) -> bool {
        let turns = match self {
            Self::Text(text) => return without_reasoning(text).is_none(),
            Self::Conversation(conversation) => conversation.own_turns(None),
        };
        let mut parts = turns.iter().flat_map(|turn| &turn.parts).peekable();
        parts.peek().is_some() && parts.all(|part| matches!(part, Part::Reasoning { .. }))
    }

    /// The text that stands for it as a label: its final answer, or else its transcript.
    pub fn as_label(&self) -> Cow<'_, str> {
        self.answer().unwrap_or_else(|| self.transcript())
    }
}

impl Conversation {
    /// Its final answer. `None` if it ends without one.
    pub fn answer(&self) -> Option<String> {
        final_answer(&self.turns)
    }

    /// Its turns as plain text.
    pub fn transcript(&self) -> String {
        transcript(&self.turns)
    }

    /// A named field as text, with a line for each item of a list. `None` if it is absent or null.
    pub fn field_text(&self, name: &str) -> Option<String> {
        let plain = |value: &Value| match value {
            Value::String(text) => text.clone(),
            other => sealbook_ledger::canonical(other),
        };
        match self.fields.get(name)? {
            Value::Null => None,
            Value::Array(items) => Some(items.iter().map(plain).collect::<Vec<_>>().join("\n")),
            other => Some(plain(other)),
        }
    }
}

impl ToolResult {
    /// All that the tool gave, as plain text.
    pub fn text(&self) -> String {
        let lines: Vec<String> = self
            .parts
            .iter()
            .map(|part| match part {
                Part::Other { json, .. } => json.clone(),
                known => line_of(known),
            })
            .collect();
        lines.join("\n")
    }
}

/// What follows the last use of a tool in the last turn, if that turn is the assistant's. What it
/// says before a call, such as "Let me look", is no answer.
pub fn answer_parts(turns: &[Turn]) -> &[Part] {
    let Some(last) = turns.last().filter(|turn| turn.role == TurnRole::Assistant) else {
        return &[];
    };
    let is_tool = |part: &Part| matches!(part, Part::ToolCall(_) | Part::ToolResult(_));
    let last_tool = last.parts.iter().rposition(is_tool);
    &last.parts[last_tool.map_or(0, |position| position + 1)..]
}

/// The text and media of [`answer_parts`]. `None` if there are none.
pub fn final_answer(turns: &[Turn]) -> Option<String> {
    Some(text_of(answer_parts(turns))).filter(|answer| !answer.trim().is_empty())
}

/// What is said and shown in these parts, one to a line. Media are their references.
pub fn text_of(parts: &[Part]) -> String {
    let said: Vec<String> = parts
        .iter()
        .filter(|part| matches!(part, Part::Text { .. } | Part::Media { .. }))
        .map(line_of)
        .collect();
    said.join("\n")
}

/// Every call of a tool, in order.
pub fn tool_calls(turns: &[Turn]) -> impl Iterator<Item = &ToolCall> {
    let parts = turns.iter().flat_map(|turn| &turn.parts);
    parts.filter_map(|part| match part {
        Part::ToolCall(call) => Some(call),
        _ => None,
    })
}

/// A paragraph for each turn, after its role. A user's only message is just what it says.
pub fn transcript(turns: &[Turn]) -> String {
    let lines_of = |turn: &Turn| {
        let lines: Vec<String> = turn.parts.iter().map(line_of).collect();
        lines.join("\n")
    };
    if let [only] = turns
        && only.role == TurnRole::User
    {
        return lines_of(only);
    }
    let paragraphs: Vec<String> = turns
        .iter()
        .map(|turn| format!("{}: {}", turn.role.word(), lines_of(turn)))
        .collect();
    paragraphs.join("\n\n")
}

fn line_of(part: &Part) -> String {
    match part {
        Part::Text { text } => text.clone(),
        Part::Reasoning { text } => format!("[reasoning] {text}"),
        Part::Media { media } => media.to_string(),
        Part::ToolCall(call) => format!("[call] {} {}", call.name, call.arguments),
        Part::ToolResult(result) if result.is_error => format!("[error] {}", result.text()),
        Part::ToolResult(result) => format!("[result] {}", result.text()),
        Part::Other { kind, .. } => format!("[{kind}]"),
    }
}

/// A text, split at the media that it refers to.
pub fn parts_of_text(text: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    let push_words = |parts: &mut Vec<Part>, words: &str| {
        if !words.trim().is_empty() {
            let text = words.trim().to_owned();
            parts.push(Part::Text { text });
        }
    };
    let mut start = 0;
    for (range, media) in Media::find_in(text) {
        push_words(&mut parts, &text[start..range.start]);
        parts.push(Part::Media { media });
        start = range.end;
    }
    if parts.is_empty() {
        let text = text.to_owned();
        return vec![Part::Text { text }];
    }
    push_words(&mut parts, &text[start..]);
    parts
}
