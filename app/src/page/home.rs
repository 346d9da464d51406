//! The first screen: the ways to start, and the stored studies.

use sealbook_core::example::Example;
use sealbook_core::wording::number::short_time;
use sealbook_study::run::RunState;

use super::shell::keeping::{Persistence, backup_status, open_files};
use crate::drafts;
use crate::page::parts::navigation::{lab_invitation, made_up_pill};
use crate::page::prelude::*;

#[component]
pub fn Home(studies: AnyView) -> impl IntoView {
    let restore =
        view! { <DropZone label=tr!("home-restore") multiple=true on_files=open_files /> };
    view! {
        <div class="hero">
            {heading(tr!("home-title"), tr!("home-lead"))}
            <div class="actions">
                {button("primary", tr!("home-example"), || {
                    open_example(Example::Evaluated, Tab::Results)
                })}
                {button("", tr!("home-practice"), || open_example(Example::Practice, Tab::Rating))}
            </div>
        </div>
        <div class="columns">
            {choice_card(Route::Compare, tr!("compare-title"), tr!("home-compare"))}
            {choice_card(Route::New, tr!("new-title"), tr!("home-new"))}
            {choice_card(Route::Check, tr!("check-title"), tr!("home-check"))}
        </div>
        {lab_invitation()}
        {card(tr!("home-studies"), (studies, restore))}
        {tools_card()}
        <p class="help">
            {tr!("home-agree")}
            " "
            {link("", tr!("home-agree-link"), Route::Agree.href())}
        </p>
        <p class="help">
            {tr!("home-rater")}
            " "
            {link("", tr!("home-rater-link"), Route::Rate(None).href())}
        </p>
    }
}

pub fn stored_studies() -> AnyView {
    loaded(load(|| ListStudies), study_list)
}

fn open_example(example: Example, tab: Tab) {
    act(OpenExample(example), move |place| {
        Route::Study(place, tab).go()
    });
}

fn choice_card(route: Route, title: String, text: String) -> impl IntoView {
    view! { <a class="card choice" href=route.href()><h2>{title}</h2> <p>{text}</p></a> }
}

fn tools_card() -> AnyView {
    let tools = [
        (tr!("power-title"), Route::Power),
        (tr!("pilot-title"), Route::Pilot),
        (tr!("instrument-title"), Route::Judge),
        (tr!("calibration-title"), Route::Calibration),
        (tr!("ui-memory-title"), Route::Findings),
    ];
    let links = tools.map(|(title, route)| link("button", title, route.href()));
    let content = view! {
        {help(tr!("tools-lead"))}
        <div class="actions">{links.collect_view()}</div>
    };
    card(tr!("tools-title"), content)
}

fn study_list(summaries: Vec<Summary>) -> AnyView {
    if summaries.is_empty() {
        return help(tr!("home-no-studies"));
    }
    let calling = load(|| ListCallingStudies);
    let mut rows = Vec::new();
    for summary in &summaries {
        let has_other_copies = summaries
            .iter()
            .any(|other| other.origin == summary.origin && other.id != summary.id);
        rows.push(study_row(summary, has_other_copies, calling));
    }
    view! { <ul class="rows">{rows}</ul> <Persistence /> }.into_any()
}

fn study_row(summary: &Summary, has_other_copies: bool, calling: Loading<Vec<StudyId>>) -> AnyView {
    let id = summary.id;
    let line = &summary.latest;
    let copy = has_other_copies.then(|| tr!("copy-name", copy = summary.earlier_copies + 1));
    let backup = backup_status(summary);
    let delete = delete_question(summary, copy.as_deref(), &backup);

    let tab = if line.state == RunState::Evaluated {
        Tab::Results
    } else {
        Tab::Run
    };
    let state = if summary.is_lab {
        tr!("ui-lab-title")
    } else {
        line.state_name()
    };
    let next = if summary.is_lab {
        tr!("ui-lab-runs-so-far", count = line.id)
    } else {
        line.next_step()
    };
    let is_calling = move || matches!(calling.get(), Some(Ok(studies)) if studies.contains(&id));

    view! {
        <li>
            <div>
                <div class="actions">
                    {link("title", line.title.clone(), Route::at(summary.place(), tab).href())}
                    {pill(None, state)}
                    {copy.map(|copy| pill(None, copy))}
                    {move || is_calling().then(|| pill(None, tr!("calls-under-way-mark")))}
                    {made_up_pill(line.made_up)}
                </div>
                {help(format!("{next} · {} · {backup}", short_time(&summary.changed_at)))}
                {has_other_copies.then(|| help(copy_history(summary)))}
            </div>
            <div class="actions">
                {button("quiet", tr!("backup-download"), move || download::backup(id))}
                {button("quiet", tr!("delete"), move || delete.clone().ask())}
            </div>
        </li>
    }
    .into_any()
}

fn copy_history(summary: &Summary) -> String {
    match &summary.restored_from {
        Some(file) => tr!("copy-restored", events = summary.events, file = file),
        None => tr!("copy-made-here", events = summary.events),
    }
}

fn delete_question(summary: &Summary, copy: Option<&str>, backup: &str) -> Confirmation {
    let id = summary.id;
    let title = match copy {
        Some(copy) => format!("{} ({copy})", summary.latest.title),
        None => summary.latest.title.clone(),
    };
    // Unsent forms and a report's prose may quote its chat or its cases.
    let delete = move |_| act(DeleteStudy(id), move |()| drafts::forget(id));
    let text = tr!("delete-text", title = title, backup = backup);
    Confirmation::new(tr!("delete-study"), text, delete)
}
