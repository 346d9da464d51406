//! A conversation as a chat. What is not said to the user is folded.

use leptos::prelude::*;
use sealbook_media::Media;
use sealbook_messages::{code, excerpt, tr};
use sealbook_study::run::rating::{ShownTurn, TurnKind};

use super::ContentStage;

/// How much of a folded turn shows on its one line.
const PREVIEW_CHARS: usize = 120;

pub fn chat(stage: ContentStage, title: &str, turns: Vec<ShownTurn>) -> AnyView {
    let has = |kind| turns.iter().any(|turn| turn.kind == kind);
    let names_speakers = has(TurnKind::User);
    // The calls are then all that there is to read.
    let opens_calls = !has(TurnKind::Assistant) && !has(TurnKind::ToolResult);

    let mut items = Vec::new();
    for turn in turns {
        let kind = code(&turn.kind);
        let content = match turn.kind {
            TurnKind::User | TurnKind::Assistant => said(stage, title, turn, names_speakers),
            _ => folded(stage, title, turn, opens_calls),
        };
        items.push(view! { <li data-turn=kind>{content}</li> }.into_any());
    }
    view! { <ol class="chat">{items}</ol> }.into_any()
}

fn kind_name(turn: &ShownTurn) -> String {
    tr!("turn-kind", kind = code(&turn.kind))
}

fn said(stage: ContentStage, title: &str, turn: ShownTurn, names_speaker: bool) -> AnyView {
    let speaker = names_speaker.then(|| super::help(kind_name(&turn)));
    (
        speaker,
        stage.words_and_media(title, turn.text, stage.write),
    )
        .into_any()
}

fn folded(stage: ContentStage, title: &str, turn: ShownTurn, opens_calls: bool) -> AnyView {
    if turn.kind == TurnKind::Other && turn.text.is_empty() {
        return super::help(kind_name(&turn));
    }
    let text = turn.readable_text();
    let first_media = Media::find_in(&text).next();
    let words_end = first_media.map_or(text.len(), |(reference, _)| reference.start);
    let preview = excerpt(&text[..words_end], PREVIEW_CHARS);
    // A clip must be heard, so it must be seen.
    let has_clip = Media::find_in(&text).any(|(_, media)| media.format.is_audio());
    let is_open = has_clip || (opens_calls && turn.kind == TurnKind::ToolCall);

    let kind = kind_name(&turn);
    let name = turn.name.unwrap_or_default();
    let body = stage.words_and_media(title, text, Callback::new(verbatim));
    view! {
        <details open=is_open>
            <summary>{kind} " " <b>{name}</b> " " <span aria-hidden="true">{preview}</span></summary>
            {body}
        </details>
    }
    .into_any()
}

fn verbatim(text: String) -> AnyView {
    view! { <pre class="well" dir="auto" tabindex="0">{text}</pre> }.into_any()
}
