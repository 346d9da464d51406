//! Which parts of an input, a reference or an output are shown. What is not chosen here reaches no
//! packet and no judge.

use std::collections::BTreeSet;

use sealbook_import::content::{
    Content, Conversation, Part, ToolCall, ToolResult, Turn, TurnRole, answer_parts, text_of,
};
use sealbook_ledger::{canonical, choices, json};
use serde_json::Value;

use super::shown::{ShownTurn, TurnKind};

choices! {
    /// A part of a conversation that a question can show.
    pub enum ShownPart {
        /// An output's final answer, which is all of a plain text.
        Answer,
        /// What was said before the answer.
        Turns,
        /// Tool calls and their results.
        Tools,
        /// What the model thought before it spoke.
        Reasoning,
        /// System prompts.
        System,
    }
}

impl ShownPart {
    /// What a question shows unless its plan says otherwise.
    pub const USUAL: [Self; 3] = [Self::Answer, Self::Turns, Self::Tools];
}

/// The parts and the named fields to show.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PartSelection {
    parts: BTreeSet<ShownPart>,
    fields: BTreeSet<String>,
    /// Every field, and what unknown parts hold. It is for those who know the conditions.
    is_unblinded: bool,
}

impl PartSelection {
    /// What a question shows by default.
    pub fn usual() -> Self {
        Self {
            parts: ShownPart::USUAL.into(),
            ..Self::default()
        }
    }

    /// All that there is, for the researcher.
    pub fn everything() -> Self {
        Self {
            parts: ShownPart::ALL.iter().copied().collect(),
            fields: BTreeSet::new(),
            is_unblinded: true,
        }
    }

    /// With these parts and fields too.
    pub(super) fn with(mut self, parts: &[ShownPart], fields: &[String]) -> Self {
        self.parts.extend(parts);
        self.fields.extend(fields.iter().cloned());
        self
    }

    /// The chosen parts, in order.
    pub fn parts(&self) -> impl Iterator<Item = ShownPart> {
        self.parts.iter().copied()
    }

    /// The names of the chosen fields, in order.
    pub fn fields(&self) -> impl Iterator<Item = &String> {
        self.fields.iter()
    }

    /// A case's input or other column. What was said in it is always shown.
    pub fn of_input(&self, input: &Content) -> Vec<ShownTurn> {
        let said = [ShownPart::Answer, ShownPart::Turns];
        self.of_case_text(input, TurnKind::User, &said)
    }

    /// A case's label. Its tool calls are always shown too, since they may be all that it holds.
    pub fn of_reference(&self, reference: &Content) -> Vec<ShownTurn> {
        self.of_case_text(reference, TurnKind::Assistant, &ShownPart::USUAL)
    }

    /// An output, without the opening that repeats its input. That opening holds the condition's
    /// prompt, so only its system turns can be shown.
    pub fn of_output(&self, output: &Content, input: Option<&Content>) -> Vec<ShownTurn> {
        let conversation = match output {
            Content::Text(_) if !self.shows(ShownPart::Answer) => return Vec::new(),
            Content::Text(text) => return vec![ShownTurn::new(TurnKind::Assistant, text.clone())],
            Content::Conversation(conversation) => conversation,
        };
        let input_turns = input
            .and_then(Content::conversation)
            .map_or(&[][..], |input| &input.turns);

        let mut shown = Vec::new();
        for turn in conversation.opening(input) {
            if turn.role == TurnRole::System && !input_turns.contains(turn) {
                self.add_parts(&mut shown, turn.role, &turn.parts, ShownPart::Turns);
            }
        }
        self.add_turns(&mut shown, conversation.own_turns(input));
        self.add_fields(&mut shown, conversation);
        shown
    }

    /// What stood before a plain text's answer.
    pub(super) fn of_reasoning(&self, reasoning: Option<&str>) -> Option<ShownTurn> {
        let text = reasoning?.trim();
        let is_shown = self.shows(ShownPart::Reasoning) && !text.is_empty();
        is_shown.then(|| ShownTurn::new(TurnKind::Reasoning, text.to_owned()))
    }

    fn shows(&self, part: ShownPart) -> bool {
        self.parts.contains(&part)
    }

    fn of_case_text(
        &self,
        content: &Content,
        speaker: TurnKind,
        always: &[ShownPart],
    ) -> Vec<ShownTurn> {
        let conversation = match content {
            Content::Text(text) => return vec![ShownTurn::new(speaker, text.clone())],
            Content::Conversation(conversation) => conversation,
        };
        let selection = self.clone().with(always, &[]);
        let mut shown = Vec::new();
        selection.add_turns(&mut shown, &conversation.turns);
        selection.add_fields(&mut shown, conversation);
        shown
    }

    fn add_turns(&self, shown: &mut Vec<ShownTurn>, turns: &[Turn]) {
        let Some((last, earlier)) = turns.split_last() else {
            return;
        };
        for turn in earlier {
            self.add_parts(shown, turn.role, &turn.parts, ShownPart::Turns);
        }
        let answer = answer_parts(turns);
        let before_answer = &last.parts[..last.parts.len() - answer.len()];
        self.add_parts(shown, last.role, before_answer, ShownPart::Turns);
        self.add_parts(shown, last.role, answer, ShownPart::Answer);
    }

    /// `speech` is the part that a user's or an assistant's words among these belong to.
    fn add_parts(
        &self,
        shown: &mut Vec<ShownTurn>,
        role: TurnRole,
        parts: &[Part],
        speech: ShownPart,
    ) {
        let (speaker, speech) = match role {
            TurnRole::System => (TurnKind::System, ShownPart::System),
            TurnRole::User => (TurnKind::User, speech),
            TurnRole::Assistant => (TurnKind::Assistant, speech),
            TurnRole::Tool => (TurnKind::ToolResult, ShownPart::Tools),
        };
        for group in parts.chunk_by(|first, second| is_said(first) && is_said(second)) {
            let (part, turn) = match &group[0] {
                Part::Text { .. } | Part::Media { .. } => {
                    (speech, ShownTurn::new(speaker, text_of(group)))
                }
                Part::Reasoning { text } => (
                    ShownPart::Reasoning,
                    ShownTurn::new(TurnKind::Reasoning, text.clone()),
                ),
                Part::ToolCall(call) => (ShownPart::Tools, call_turn(call)),
                Part::ToolResult(result) => (ShownPart::Tools, self.result_turn(result)),
                Part::Other { kind, json } => (speech, self.unknown_turn(kind, json)),
            };
            let is_blank = (is_said(&group[0]) || turn.kind == TurnKind::Reasoning)
                && turn.text.trim().is_empty();
            if self.shows(part) && !is_blank {
                shown.push(turn);
            }
        }
    }

    fn result_turn(&self, result: &ToolResult) -> ShownTurn {
        ShownTurn {
            kind: if result.is_error {
                TurnKind::ToolError
            } else {
                TurnKind::ToolResult
            },
            name: result.name.clone(),
            text: if self.is_unblinded {
                result.text()
            } else {
                text_of(&result.parts)
            },
        }
    }

    /// Its kind and its JSON are a provider's own, so a rater learns only that something is there.
    fn unknown_turn(&self, kind: &str, json: &str) -> ShownTurn {
        if !self.is_unblinded {
            return ShownTurn::new(TurnKind::Other, String::new());
        }
        ShownTurn {
            kind: TurnKind::Other,
            name: Some(kind.to_owned()),
            text: json.to_owned(),
        }
    }

    fn add_fields(&self, shown: &mut Vec<ShownTurn>, conversation: &Conversation) {
        for (name, value) in &conversation.fields {
            if !self.is_unblinded && !self.fields.contains(name) {
                continue;
            }
            let items = match value {
                Value::Null => &[][..],
                Value::Array(items) => items.as_slice(),
                single => std::slice::from_ref(single),
            };
            for item in items {
                shown.push(ShownTurn {
                    kind: TurnKind::Field,
                    name: Some(name.clone()),
                    text: item.as_str().map_or_else(|| canonical(item), str::to_owned),
                });
            }
        }
    }
}

/// Takes off the turns with which both outputs of a pair begin, as far as the last one that the
/// system or the user has among them.
pub(super) fn take_common_opening(
    first: &mut Vec<ShownTurn>,
    second: &mut Vec<ShownTurn>,
) -> Vec<ShownTurn> {
    let side_by_side = first.iter().zip(second.iter());
    let common = side_by_side.take_while(|(one, other)| one == other).count();
    let is_prompt = |turn: &ShownTurn| matches!(turn.kind, TurnKind::System | TurnKind::User);
    let last_prompt = first[..common].iter().rposition(is_prompt);
    let length = last_prompt.map_or(0, |position| position + 1);
    second.drain(..length);
    first.drain(..length).collect()
}

fn is_said(part: &Part) -> bool {
    matches!(part, Part::Text { .. } | Part::Media { .. })
}

/// Providers space and order the same arguments differently.
fn call_turn(call: &ToolCall) -> ShownTurn {
    let text = match json::parse(call.arguments.as_bytes()) {
        Ok(arguments) => canonical(&arguments),
        Err(_) => call.arguments.clone(),
    };
    ShownTurn {
        kind: TurnKind::ToolCall,
        name: Some(call.name.clone()),
        text,
    }
}
