//! What an input, a label or an output is: a plain text, or a conversation of turns.
//!
//! `model`, `text` and `opening` are plain data and what follows from it. Only `reading` knows
//! other people's formats, so a program that merely shows content links none of them.

mod model;
mod opening;
mod reading;
mod reasoning;
mod text;
mod writing;

pub use model::{Content, Conversation, Part, ToolCall, ToolResult, Turn, TurnRole};
pub(crate) use reading::read_cell;
pub use reading::{Returned, read_json, read_messages};
pub use reasoning::{marked_reasoning, without_reasoning};
pub use text::{answer_parts, final_answer, parts_of_text, text_of, tool_calls, transcript};
