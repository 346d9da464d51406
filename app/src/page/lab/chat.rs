//! The chat: its scenes and their roles in time order, and the scenes that have been opened.

use sealbook_core::lab_view::{Action, LabForm, LabView, SceneLine, SceneMessage, ScenePage};
use sealbook_study::persona::{LabStep, Lack, SceneRole, tag_name};
use sealbook_study::run::trial::TAGS;

use super::{Bench, guide};
use crate::page::prelude::*;

pub fn timeline(bench: Bench, lab: &LabView, first: u32) -> AnyView {
    let page = move |ScenePage {
                         bands,
                         scenes,
                         total,
                     }| {
        let columns = ["scene", "start", "messages", "cases", "role", "text"]
            .map(|own| tr!("ui-lab-column", column = own));
        let turn = |label, first: Option<u32>| {
            first.map(|first| bench.link("button", label, LabTab::Chat(first)))
        };
        let earlier = (first > 1).then(|| first.saturating_sub(ScenePage::SIZE).max(1));
        let later = Some(first.saturating_add(ScenePage::SIZE)).filter(|later| *later <= total);
        view! {
            {strip(bench, &bands)}
            {table_of("figures scenes", columns.into(), scenes.into_iter().map(|scene| row(bench, scene)).collect_view())}
            <div class="actions end">{turn(tr!("previous"), earlier)} {turn(tr!("next"), later)}</div>
        }
    };
    let ways = guide::offers(bench, lab, |action| {
        matches!(
            action,
            Action::Fill(LabForm::Import | LabForm::Allocation | LabForm::Purge)
        )
    });
    let scenes = loaded(load(move || bench.read(LabQuery::Scenes(first))), page);
    card(
        tr!("ui-lab-scenes"),
        (help(tr!("ui-lab-scenes-help")), ways, scenes),
    )
}

/// The whole chat as one bar, and each role with a link to its first scene.
pub fn strip(bench: Bench, bands: &[(SceneRole, u32, u32)]) -> AnyView {
    let band = |&(role, _, count): &(SceneRole, u32, u32)| view! { <span data-role=code(&role) style:flex-grow=count.to_string()></span> };
    let key = |role: &SceneRole| {
        let own = || bands.iter().filter(|(own, ..)| own == role);
        let label = tr!(
            "ui-lab-role-scenes",
            role = role.name(),
            count = own().map(|(.., count)| count).sum::<u32>()
        );
        let first = own().next()?.1;
        Some(
            view! { <li><span data-role=code(role)></span> {bench.link("", label, LabTab::Chat(first))}</li> },
        )
    };
    view! {
        <div class="bands" aria-hidden="true">{bands.iter().map(band).collect_view()}</div>
        <ul class="actions keys">{SceneRole::ALL.iter().map(key).collect_view()}</ul>
    }
    .into_any()
}

fn row(
    bench: Bench,
    SceneLine {
        number,
        start,
        messages,
        cases,
        role,
        is_opened,
        mark,
    }: SceneLine,
) -> AnyView {
    let text = match is_opened {
        true => bench.link(
            "",
            tr!("ui-lab-read-scene", number = number),
            LabTab::Scene(number),
        ),
        false => view! { <span class="help">{tr!("ui-lab-in-vault")}</span> }.into_any(),
    };
    view! {
        <tr>
            <td>{number}</td> <td>{start}</td> <td>{messages}</td> <td>{cases}</td>
            <td><span data-role=code(&role)></span> " " {role.name()} " " {mark.map(|mark| pill(None, mark))}</td> <td>{text}</td>
        </tr>
    }
    .into_any()
}

pub fn reader(bench: Bench, number: u32) -> AnyView {
    let page = (number.saturating_sub(1) / ScenePage::SIZE) * ScenePage::SIZE + 1;
    let ways = view! {
        <div class="actions">
            {bench.link("button", tr!("ui-lab-all-scenes"), LabTab::Chat(page))}
            {(number > 1).then(|| bench.link("button last", tr!("previous"), LabTab::Scene(number - 1)))}
            {bench.link("button", tr!("next"), LabTab::Scene(number.saturating_add(1)))}
        </div>
    };
    card(
        tr!("ui-lab-scene", number = number),
        (messages(bench, Signal::stored(number), true), ways),
    )
}

/// For a form whose rules cite cases. It records nothing.
pub fn look_up(bench: Bench) -> AnyView {
    on_demand(tr!("ui-lab-look-up"), false, move || {
        let number = RwSignal::new(1_u32);
        let turn = move |step| {
            move || number.update(|number| *number = number.saturating_add_signed(step).max(1))
        };
        view! {
            <div class="actions bottom">
                {number_input(tr!("ui-lab-column", column = "scene"), number.into())} {button("", tr!("previous"), turn(-1))} {button("", tr!("next"), turn(1))}
            </div>
            {messages(bench, number.into(), false)}
        }
        .into_any()
    })
}

fn messages(bench: Bench, number: Signal<u32>, can_note: bool) -> AnyView {
    let message = move |SceneMessage {
                            time,
                            speaker,
                            text,
                            is_own,
                            case,
                            detail,
                        }| {
        let about = case.map(|case| {
            view! { <p class="help"><code>{case.clone()}</code> " · " {detail}</p> {can_note.then(|| notes(bench, case))} }
        });
        view! { <li class:own=is_own><p class="help"><b dir="auto">{speaker}</b> " " {time}</p> <p class="bubble text" dir="auto">{text}</p> {about}</li> }
    };
    let scene = load(move || bench.read(LabQuery::Scene(number.get())));
    loaded(
        scene,
        move |all: Vec<SceneMessage>| view! { <ol class="plain scene">{all.into_iter().map(message).collect_view()}</ol> },
    )
}

fn notes(bench: Bench, case: String) -> AnyView {
    let case = StoredValue::new(case);
    let tag = RwSignal::new(TAGS[0]);
    let lack = RwSignal::new(Lack::SceneBoundary);
    let give_tag = move || {
        bench.take(
            LabStep::Tag {
                case: case.get_value(),
                tag: tag.get_untracked().to_owned(),
            },
            || (),
        )
    };
    let mark = move || {
        bench.take(
            LabStep::Mark {
                case: case.get_value(),
                lack: lack.get_untracked(),
            },
            || (),
        )
    };
    view! {
        <details>
            <summary>{tr!("ui-lab-note-case")}</summary>
            <div class="stack">
                <div class="actions bottom">{select(tr!("ui-lab-tag"), tag.into(), TAGS.map(|tag| (tag, tag_name(tag))))} {button("", tr!("ui-lab-tag-save"), give_tag)}</div>
                <div class="actions bottom">{select(tr!("ui-lab-lack"), lack.into(), Lack::ALL.iter().map(|lack| (*lack, lack.name())))} {button("", tr!("ui-lab-lack-save"), mark)}</div>
            </div>
        </details>
    }
    .into_any()
}
