//! Predictions beside the real reply.

use sealbook_core::lab_view::{Card, ShownPrediction};

use crate::page::prelude::*;

const AT_FIRST: usize = 12;

pub fn of_run(source: StudySource, run: u32) -> AnyView {
    loaded(load(move || ListCards(source, run)), card_list)
}

fn card_list(mut cards: Vec<Card>) -> impl IntoView {
    let rest = cards.split_off(cards.len().min(AT_FIRST));
    let title = tr!("ui-lab-more-cases", count = rest.len());
    let more = (!rest.is_empty()).then(|| {
        view! {
            <details>
                <summary>{title}</summary>
                <div class="stack">{rest.into_iter().map(case_card).collect_view()}</div>
            </details>
        }
    });
    (cards.into_iter().map(case_card).collect_view(), more)
}

pub fn case_card(card: Card) -> AnyView {
    view! {
        <article class="case">
            <div class="context">
                <code>{card.case}</code>
                <p class="text" dir="auto">{card.context}</p>
            </div>
            <div class="replies">{card.replies.into_iter().map(reply).collect_view()}</div>
        </article>
    }
    .into_any()
}

fn reply(reply: ShownPrediction) -> impl IntoView {
    let bubbles = reply
        .messages
        .into_iter()
        .map(|text| view! { <p class="bubble text" dir="auto">{text}</p> });
    view! {
        <div class="reply">
            <b>{reply.name}</b>
            {bubbles.collect_view()}
            {help(reply.note)}
        </div>
    }
}
