//! The chat: its scenes and their roles in time order, and the scenes that have been opened.

use sealbook_core::lab_view::{Action, LabForm, LabView, SceneLine, SceneMessage, ScenePage};
use sealbook_core::wording::tag_name;
use sealbook_study::persona::trial::TAGS;
use sealbook_study::persona::{LabStep, Lack, SceneRole};

use super::{LabContext, guide};
use crate::page::prelude::*;

pub fn timeline(context: LabContext, lab: &LabView, first: u32) -> AnyView {
    let ways = guide::offers(context, lab, |action| {
        matches!(
            action,
            Action::Fill(LabForm::Import | LabForm::Allocation | LabForm::Purge)
        )
    });
    let scenes = loaded(
        load(move || ListScenes(context.study, first)),
        move |page| scene_page(context, page, first),
    );
    card(
        tr!("ui-lab-scenes"),
        (help(tr!("ui-lab-scenes-help")), ways, scenes),
    )
}

fn scene_page(context: LabContext, page: ScenePage, first: u32) -> impl IntoView {
    let columns = ["scene", "start", "messages", "cases", "role", "text"]
        .map(|column| tr!("ui-lab-column", column = column));
    let rows = page.scenes.into_iter().map(|scene| row(context, scene));

    let mut links = Vec::new();
    if first > 1 {
        let earlier = first.saturating_sub(ScenePage::SIZE).max(1);
        links.push(context.link("button", tr!("previous"), LabTab::Chat(earlier)));
    }
    let later = first.saturating_add(ScenePage::SIZE);
    if later <= page.total {
        links.push(context.link("button", tr!("next"), LabTab::Chat(later)));
    }

    view! {
        {strip(context, &page.bands)}
        {table_of("figures scenes", columns.into(), rows.collect_view())}
        <div class="actions end">{links}</div>
    }
}

/// Scenes in a row that have one role: the role, the first scene, and how many there are.
type Band = (SceneRole, u32, u32);

/// The whole chat as one bar, and each role with a link to its first scene.
pub fn strip(context: LabContext, bands: &[Band]) -> AnyView {
    let keys = SceneRole::ALL
        .iter()
        .map(|&role| role_key(context, role, bands));
    view! {
        <div class="bands" aria-hidden="true">{bands.iter().copied().map(band).collect_view()}</div>
        <ul class="actions keys">{keys.collect_view()}</ul>
    }
    .into_any()
}

fn band((role, _, count): Band) -> impl IntoView {
    view! { <span data-role=code(&role) style:flex-grow=count.to_string()></span> }
}

/// `None` for a role that no scene has.
fn role_key(context: LabContext, role: SceneRole, bands: &[Band]) -> Option<AnyView> {
    let of_role = bands.iter().filter(|(other, ..)| *other == role);
    let &(_, first, _) = of_role.clone().next()?;
    let count: u32 = of_role.map(|(.., count)| count).sum();
    let label = tr!("ui-lab-role-scenes", role = role.name(), count = count);
    Some(
        view! {
            <li>
                <span data-role=code(&role)></span>
                {context.link("", label, LabTab::Chat(first))}
            </li>
        }
        .into_any(),
    )
}

fn row(context: LabContext, scene: SceneLine) -> AnyView {
    let text = if scene.is_opened {
        let label = tr!("ui-lab-read-scene", number = scene.number);
        context.link("", label, LabTab::Scene(scene.number))
    } else {
        view! { <span class="help">{tr!("ui-lab-in-vault")}</span> }.into_any()
    };
    view! {
        <tr>
            <td>{scene.number}</td>
            <td>{scene.start}</td>
            <td>{scene.messages}</td>
            <td>{scene.cases}</td>
            <td>
                <span data-role=code(&scene.role)></span>
                " "
                {scene.role.name()}
                " "
                {scene.mark.map(|mark| pill(None, mark))}
            </td>
            <td>{text}</td>
        </tr>
    }
    .into_any()
}

pub fn reader(context: LabContext, number: u32) -> AnyView {
    let page = (number.saturating_sub(1) / ScenePage::SIZE) * ScenePage::SIZE + 1;
    let ways = view! {
        <div class="actions">
            {context.link("button", tr!("ui-lab-all-scenes"), LabTab::Chat(page))}
            {(number > 1)
                .then(|| context.link("button last", tr!("previous"), LabTab::Scene(number - 1)))}
            {context.link("button", tr!("next"), LabTab::Scene(number.saturating_add(1)))}
        </div>
    };
    card(
        tr!("ui-lab-scene", number = number),
        (messages(context, Signal::stored(number), true), ways),
    )
}

/// For a form whose rules cite cases. It records nothing.
pub fn look_up(context: LabContext) -> AnyView {
    on_demand(tr!("ui-lab-look-up"), false, move || {
        let number = RwSignal::new(1_u32);
        let move_by = move |step| {
            move || number.update(|number| *number = number.saturating_add_signed(step).max(1))
        };
        view! {
            <div class="actions bottom">
                {number_input(tr!("ui-lab-column", column = "scene"), number.into())}
                {button("", tr!("previous"), move_by(-1))}
                {button("", tr!("next"), move_by(1))}
            </div>
            {messages(context, number.into(), false)}
        }
        .into_any()
    })
}

fn messages(context: LabContext, number: Signal<u32>, can_note: bool) -> AnyView {
    let scene = load(move || ViewScene(context.study, number.get()));
    loaded(scene, move |all| {
        let items = all
            .into_iter()
            .map(|shown| message(context, shown, can_note));
        view! { <ol class="plain scene">{items.collect_view()}</ol> }
    })
}

fn message(context: LabContext, message: SceneMessage, can_note: bool) -> impl IntoView {
    let about_case = message.case.map(|case| {
        view! {
            <p class="help">
                <code>{case.clone()}</code>
                " · "
                {message.detail}
            </p>
            {can_note.then(|| notes(context, case))}
        }
    });
    view! {
        <li class:own=message.is_own>
            <p class="help">
                <b dir="auto">{message.speaker}</b>
                " "
                {message.time}
            </p>
            <p class="bubble text" dir="auto">{message.text}</p>
            {about_case}
        </li>
    }
}

fn notes(context: LabContext, case: String) -> AnyView {
    let case = StoredValue::new(case);
    let tag = RwSignal::new(TAGS[0]);
    let lack = RwSignal::new(Lack::SceneBoundary);
    let give_tag = move || {
        context.take(LabStep::Tag {
            case: case.get_value(),
            tag: tag.get_untracked().to_owned(),
        })
    };
    let mark = move || {
        context.take(LabStep::Mark {
            case: case.get_value(),
            lack: lack.get_untracked(),
        })
    };
    view! {
        <details>
            <summary>{tr!("ui-lab-note-case")}</summary>
            <div class="stack">
                <div class="actions bottom">
                    {select(tr!("ui-lab-tag"), tag.into(), labelled(&TAGS, tag_name))}
                    {button("", tr!("ui-lab-tag-save"), give_tag)}
                </div>
                <div class="actions bottom">
                    {select(tr!("ui-lab-lack"), lack.into(), labelled(Lack::ALL, Lack::name))}
                    {button("", tr!("ui-lab-lack-save"), mark)}
                </div>
            </div>
        </details>
    }
    .into_any()
}
