//! The context policy: rooms to scenes, and a person's messages to cases.

use sealbook_ledger::{Result, choices, strict};
use sealbook_stats::Progress;

use super::tokens::Counter;
use super::{ChatMessage, ContextPolicy, MessageKind};
use crate::chat::messengers::Room;

choices! {
    /// What the person sent in a case.
    pub enum CaseKind {
        /// A text.
        Text,
        /// Anything else, for which only a marker is kept.
        Media,
    }

    /// Whether a case has a context to predict from.
    pub enum CaseStatus {
        /// It has at least one message of context.
        Ok,
        /// It opens its scene.
        EmptyContext,
        /// The message before it is alone over the budget of tokens.
        ContextOverflow,
    }
}

strict! {
    /// A room's messages between two silences.
    pub struct Scene {
        /// The name of the room.
        pub room: String,
        /// The messages, oldest first.
        pub messages: Vec<ChatMessage>,
        /// The person's replies among them.
        pub cases: Vec<ChatCase>,
    }

    /// One reply of the person, as positions in its scene.
    #[derive(Copy)]
    pub struct ChatCase {
        /// The target's position in its scene, from 0.
        pub message: u32,
        /// The messages of the reply, the target included.
        pub burst: u32,
        /// What the person sent.
        pub task: CaseKind,
        /// Whether it has a context.
        pub status: CaseStatus,
        /// The context is so many messages just before the target.
        pub kept: u32,
        /// The tokens of the context.
        pub tokens: u32,
    }
}

impl Scene {
    /// The messages that a case's reply is predicted from. Empty for a case that does not lie
    /// inside the scene.
    pub fn context(&self, case: &ChatCase) -> &[ChatMessage] {
        let start = case.message.checked_sub(case.kept);
        start
            .and_then(|start| self.messages.get(start as usize..case.message as usize))
            .unwrap_or_default()
    }

    /// The messages of a case's reply. Empty for a case that does not lie inside the scene.
    pub fn burst(&self, case: &ChatCase) -> &[ChatMessage] {
        let end = case.message.checked_add(case.burst);
        end.and_then(|end| self.messages.get(case.message as usize..end as usize))
            .unwrap_or_default()
    }

    /// For a scene from somebody else's bundle: it has messages, they and the cases ascend, and
    /// each case lies inside.
    pub fn is_sound(&self) -> bool {
        !self.messages.is_empty()
            && self.messages.is_sorted_by_key(|message| message.at)
            && self
                .cases
                .is_sorted_by(|first, second| first.message < second.message)
            && self
                .cases
                .iter()
                .all(|case| case.kept <= case.message && !self.burst(case).is_empty())
    }
}

/// `s12-m7`, from a scene counted from 1 and a message counted from 0. Messages have ids of the
/// same form.
pub fn case_id(scene: u32, message: u32) -> String {
    format!("s{scene}-m{}", u64::from(message) + 1)
}

/// Reads the scene and the message back from an id, spelled exactly as [`case_id`] does.
pub fn parse_case_id(id: &str) -> Option<(u32, u32)> {
    let (scene, message) = id.strip_prefix('s')?.split_once("-m")?;
    let scene = scene.parse().ok()?;
    let message = message.parse::<u32>().ok()?.checked_sub(1)?;
    (scene > 0 && case_id(scene, message) == id).then_some((scene, message))
}

/// How many of the last messages fit, and their tokens.
pub fn fitting(messages: &[ChatMessage], max_tokens: u32) -> Result<(u32, u32)> {
    let mut counter = Counter::new(max_tokens)?;
    let mut kept = 0;
    let mut tokens = 0;
    for message in messages.iter().rev() {
        match u32::try_from(u64::from(tokens) + counter.count(message)) {
            Ok(more) if more <= max_tokens => {
                kept += 1;
                tokens = more;
            }
            _ => break,
        }
    }
    Ok((kept, tokens))
}

pub(super) fn scenes(
    rooms: Vec<Room>,
    person: &str,
    policy: &ContextPolicy,
    progress: Progress,
) -> Result<Vec<Scene>> {
    const REPORTED_EVERY: usize = 4096;
    let total: usize = rooms.iter().map(|room| room.messages.len()).sum();
    let mut scenes: Vec<Scene> = rooms
        .into_iter()
        .flat_map(|room| split(room, policy))
        .collect();
    scenes.sort_by_key(|scene| scene.messages[0].at);

    let mut counter = Counter::new(policy.max_tokens)?;
    let mut done = 0;
    for Scene {
        messages, cases, ..
    } in &mut scenes
    {
        let last = messages
            .iter()
            .rposition(|message| message.speaker == person)
            .unwrap_or(0);
        let mut tokens_before = vec![0];
        for (index, message) in messages[..last].iter().enumerate() {
            tokens_before.push(tokens_before[index] + counter.count(message));
            if (done + index).is_multiple_of(REPORTED_EVERY) {
                progress((done + index) as f64 / total as f64);
            }
        }
        *cases = cases_of(messages, &tokens_before, person, policy);
        done += messages.len();
    }
    progress(1.0);
    Ok(scenes)
}

fn split(Room { name, messages, .. }: Room, policy: &ContextPolicy) -> Vec<Scene> {
    let scenes = messages.chunk_by(|earlier, later| is_within(earlier, later, policy.gap_seconds));
    let lengths: Vec<usize> = scenes.map(<[ChatMessage]>::len).collect();
    let mut messages = messages.into_iter();
    let scene = |length| Scene {
        room: name.clone(),
        messages: messages.by_ref().take(length).collect(),
        cases: vec![],
    };
    lengths.into_iter().map(scene).collect()
}

fn cases_of(
    messages: &[ChatMessage],
    tokens_before: &[u64],
    person: &str,
    policy: &ContextPolicy,
) -> Vec<ChatCase> {
    let is_persons_text =
        |message: &ChatMessage| message.kind == MessageKind::Text && message.speaker == person;
    let continues = |earlier: &ChatMessage, later: &ChatMessage| {
        is_persons_text(earlier)
            && is_persons_text(later)
            && is_within(earlier, later, policy.burst_seconds)
    };
    let mut cases = Vec::new();
    let mut oldest = 0;
    let mut target = 0;
    for burst in messages.chunk_by(continues) {
        if burst[0].speaker == person {
            while tokens_before[target] - tokens_before[oldest] > policy.max_tokens.into() {
                oldest += 1;
            }
            cases.push(ChatCase {
                message: target as u32,
                burst: burst.len() as u32,
                task: if burst[0].kind == MessageKind::Text {
                    CaseKind::Text
                } else {
                    CaseKind::Media
                },
                status: match target {
                    0 => CaseStatus::EmptyContext,
                    _ if oldest == target => CaseStatus::ContextOverflow,
                    _ => CaseStatus::Ok,
                },
                kept: (target - oldest) as u32,
                tokens: (tokens_before[target] - tokens_before[oldest]) as u32,
            });
        }
        target += burst.len();
    }
    cases
}

fn is_within(earlier: &ChatMessage, later: &ChatMessage, seconds: u32) -> bool {
    later.at - earlier.at <= i64::from(seconds) * 1000
}
