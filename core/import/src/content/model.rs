//! The types of content. Recorded in the ledger, where a JSON string is always a plain text and a
//! JSON object always a conversation.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use sealbook_ledger::{choices, strict};
use sealbook_media::Media;
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// An input, a label or an output.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Content {
    /// A plain text, whatever it looks like. It may hold references to media.
    Text(String),
    /// Turns, and named fields.
    Conversation(Arc<Conversation>),
}

strict! {
    /// Turns in order, and what came with them.
    #[derive(Default)]
    pub struct Conversation {
        /// An output's may begin by repeating its input's.
        pub turns: Vec<Turn>,
        /// Named fields, such as the passages that a system retrieved.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        pub fields: BTreeMap<String, Value>,
    }

    /// One message.
    pub struct Turn {
        /// Whose it is.
        pub role: TurnRole,
        /// What it holds, in order.
        pub parts: Vec<Part>,
    }

    /// One piece of a turn.
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum Part {
        /// What is said.
        Text {
            /// The words.
            text: String,
        },
        /// What a model thought before it spoke.
        Reasoning {
            /// Empty where the provider hides it.
            text: String,
        },
        /// An image or a clip.
        Media {
            /// Its reference.
            media: Media,
        },
        /// A request to use a tool.
        ToolCall(ToolCall),
        /// What a tool gave.
        ToolResult(ToolResult),
        /// A kind of part that Sealbook does not know. It is kept, and never scored.
        Other {
            /// What its format calls it.
            kind: String,
            /// All of it, as JSON text.
            json: String,
        },
    }

    /// A request to use a tool.
    pub struct ToolCall {
        /// What its result refers to it by. Its form can tell providers apart.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub id: Option<String>,
        /// The tool's name.
        pub name: String,
        /// JSON text, unless the model wrote something else.
        pub arguments: String,
    }

    /// What a tool gave.
    pub struct ToolResult {
        /// The id of its call.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub id: Option<String>,
        /// The tool's name, where the result or its call gives it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// Texts, media and unknown parts.
        pub parts: Vec<Part>,
        /// Whether the tool failed.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub is_error: bool,
    }
}

choices! {
    /// Whose a turn is.
    pub enum TurnRole {
        /// Instructions to the model.
        System,
        /// The person who asks.
        User,
        /// The model, or the system under test.
        Assistant,
        /// The tools that the assistant called.
        Tool,
    }
}

impl TurnRole {
    /// As message lists and transcripts spell it.
    pub fn word(self) -> &'static str {
        match self {
            Self::System => "system",
            Self::User => "user",
            Self::Assistant => "assistant",
            Self::Tool => "tool",
        }
    }
}

impl Content {
    /// `None` for a plain text.
    pub fn conversation(&self) -> Option<&Conversation> {
        match self {
            Self::Text(_) => None,
            Self::Conversation(conversation) => Some(conversation),
        }
    }

    /// Joins a text and the conversation that it may stand for.
    pub fn of(text: &str, conversation: Option<&Arc<Conversation>>) -> Self {
        match conversation {
            Some(conversation) => Self::Conversation(Arc::clone(conversation)),
            None => Self::Text(text.to_owned()),
        }
    }
}

impl Conversation {
    /// One turn of the assistant's.
    pub fn of_reply(parts: Vec<Part>) -> Self {
        let role = TurnRole::Assistant;
        Self {
            turns: vec![Turn { role, parts }],
            fields: BTreeMap::new(),
        }
    }
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Content {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<Conversation> for Content {
    fn from(conversation: Conversation) -> Self {
        Self::Conversation(Arc::new(conversation))
    }
}

impl Serialize for Content {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => writer.serialize_str(text),
            Self::Conversation(conversation) => Conversation::serialize(conversation, writer),
        }
    }
}

// By hand, since an untagged enum would copy every plain text once more.
impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(ContentVisitor)
    }
}

struct ContentVisitor;

impl<'de> Visitor<'de> for ContentVisitor {
    type Value = Content;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a text or a conversation")
    }

    fn visit_str<E>(self, text: &str) -> Result<Content, E> {
        Ok(text.into())
    }

    fn visit_string<E>(self, text: String) -> Result<Content, E> {
        Ok(text.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Content, A::Error> {
        Conversation::deserialize(MapAccessDeserializer::new(entries)).map(Content::from)
    }
}
