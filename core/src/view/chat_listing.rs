//! A chat's cases as `sealbook persona cases` shows them.

use sealbook_import::chat::{
    CaseKind, CaseStatus, ChatMessage, ContextPolicy, Scene, case_id, clock,
};
use sealbook_messages::{code, excerpt, tr};
use serde::Serialize;

use crate::table::TextTable;

/// What `--json` prints, so every key is a promise. Contexts overlap, so it has only their sizes.
#[derive(Debug, Serialize)]
pub struct Listing<'a> {
    speaker: &'a str,
    policy: String,
    tokenizer: Tokenizer<'a>,
    messages: usize,
    scenes: usize,
    cases: Vec<Listed<'a>>,
}

#[derive(Debug, Serialize)]
struct Tokenizer<'a> {
    name: &'a str,
    revision: &'a str,
}

#[derive(Debug, Serialize)]
struct Listed<'a> {
    case: String,
    scene: u32,
    room: &'a str,
    time: String,
    task: CaseKind,
    status: CaseStatus,
    burst: Vec<&'a str>,
    context_messages: u32,
    context_dropped: u32,
    tokens: u32,
}

impl<'a> Listing<'a> {
    /// Lists the cases of a speaker's scenes.
    pub fn new(scenes: &'a [Scene], speaker: &'a str, policy: &'a ContextPolicy) -> Self {
        let cases = scenes.iter().zip(1..).flat_map(|(scene, number)| {
            scene.cases.iter().map(move |case| Listed {
                case: case_id(number, case.message),
                scene: number,
                room: &scene.room,
                time: scene
                    .burst(case)
                    .first()
                    .map(|target| clock(target.at))
                    .unwrap_or_default(),
                task: case.task,
                status: case.status,
                burst: scene
                    .burst(case)
                    .iter()
                    .map(ChatMessage::shown_text)
                    .collect(),
                context_messages: case.kept,
                context_dropped: case.message.saturating_sub(case.kept),
                tokens: case.tokens,
            })
        });
        Self {
            speaker,
            policy: policy.id(),
            tokenizer: Tokenizer {
                name: &policy.tokenizer,
                revision: &policy.revision,
            },
            messages: scenes.iter().map(|scene| scene.messages.len()).sum(),
            scenes: scenes.len(),
            cases: cases.collect(),
        }
    }

    /// How many cases there are, whatever their status.
    pub fn case_count(&self) -> usize {
        self.cases.len()
    }

    /// The counts of messages, scenes and cases in words.
    pub fn summary(&self) -> String {
        let count = |is_counted: fn(&&Listed) -> bool| self.cases.iter().filter(is_counted).count();
        tr!(
            "chat-summary",
            messages = self.messages,
            scenes = self.scenes,
            speaker = self.speaker,
            policy = self.policy,
            cases = self.cases.len(),
            media = count(|case| case.task == CaseKind::Media),
            ok = count(|case| case.status == CaseStatus::Ok),
            cut = count(|case| case.status == CaseStatus::Ok && case.context_dropped > 0),
            empty = count(|case| case.status == CaseStatus::EmptyContext),
            overflow = count(|case| case.status == CaseStatus::ContextOverflow),
        )
    }

    /// A table of the first `rows` cases.
    pub fn table(&self, rows: usize) -> TextTable {
        let columns = [
            tr!("chat-column-case"),
            tr!("chat-column-time"),
            tr!("chat-column-status"),
            tr!("chat-column-context"),
            tr!("chat-column-tokens"),
            tr!("chat-column-reply"),
        ];
        let row = |case: &Listed| {
            let status = tr!("chat-status", status = code(&case.status));
            let reply = excerpt(&case.burst.join(" / "), 40);
            let context = case.context_messages.to_string();
            let tokens = case.tokens.to_string();
            [
                case.case.clone(),
                case.time.clone(),
                status,
                context,
                tokens,
                reply,
            ]
        };
        TextTable::new(columns, self.cases.iter().take(rows).map(row))
    }
}
