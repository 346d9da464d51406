//! Predictions beside the real reply.

use sealbook_core::lab_view::{Card, ShownPrediction};

use crate::page::prelude::*;

const AT_FIRST: usize = 12;

pub fn of_run(whose: Whose, run: u32) -> AnyView {
    loaded(
        load(move || Request::ReadLab(whose, LabQuery::Cards(run))),
        |mut cards: Vec<Card>| {
            let rest = cards.split_off(cards.len().min(AT_FIRST));
            let all = |cards: Vec<Card>| cards.into_iter().map(one).collect_view();
            let more = (!rest.is_empty()).then(|| {
            let title = tr!("ui-lab-more-cases", count = rest.len());
            view! { <details><summary>{title}</summary> <div class="stack">{all(rest)}</div></details> }
        });
            (all(cards), more)
        },
    )
}

pub fn one(
    Card {
        case,
        context,
        replies,
    }: Card,
) -> AnyView {
    let reply = |ShownPrediction {
                     name,
                     messages,
                     note,
                 }| {
        let bubble = |text: String| view! { <p class="bubble text" dir="auto">{text}</p> };
        view! { <div class="reply"><b>{name}</b> {messages.into_iter().map(bubble).collect_view()} {help(note)}</div> }
    };
    view! {
        <article class="case">
            <div class="context"><code>{case}</code> <p class="text" dir="auto">{context}</p></div>
            <div class="replies">{replies.into_iter().map(reply).collect_view()}</div>
        </article>
    }
    .into_any()
}
