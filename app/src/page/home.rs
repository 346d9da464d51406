use sealbook_core::example::Example;
use sealbook_study::run::RunState;
use sealbook_study::study::Export;
use sealbook_study::wording::number::short_time;

use super::keeping::{Persistence, backup_status, open_files};
use super::prelude::*;

#[component]
pub fn Home(studies: AnyView) -> impl IntoView {
    let choice = |route: Route, title: String, text: String| view! { <a class="card choice" href=route.href()><h2>{title}</h2> <p>{text}</p></a> };
    let example = |which, tab| {
        move || {
            act(Request::Example(which), vec![], move |place| {
                Route::Study(place, tab).go()
            })
        }
    };
    let checks = [
        (tr!("power-title"), Route::Power),
        (tr!("pilot-title"), Route::Pilot),
        (tr!("instrument-title"), Route::Judge),
        (tr!("calibration-title"), Route::Calibration),
        (tr!("ui-memory-title"), Route::Findings),
    ];
    view! {
        <div class="hero">
            {heading(tr!("home-title"), tr!("home-lead"))}
            <div class="actions">
                {button("primary", tr!("home-example"), example(Example::Evaluated, Tab::Results))}
                {button("", tr!("home-practice"), example(Example::Practice, Tab::Rating))}
            </div>
        </div>
        <div class="columns">
            {choice(Route::Compare, tr!("compare-title"), tr!("home-compare"))}
            {choice(Route::New, tr!("new-title"), tr!("home-new"))}
            {choice(Route::Check, tr!("check-title"), tr!("home-check"))}
        </div>
        {super::lab::invitation()}
        {card(tr!("home-studies"), (studies, view! { <DropZone label=tr!("home-restore") multiple=true on_files=open_files /> }))}
        {card(tr!("tools-title"), view! { {help(tr!("tools-lead"))} <div class="actions">{checks.map(|(title, route)| link("button", title, route.href())).collect_view()}</div> })}
        <p class="help">{tr!("home-agree")} " " {link("", tr!("home-agree-link"), Route::Agree.href())}</p>
        <p class="help">{tr!("home-rater")} " " {link("", tr!("home-rater-link"), Route::Rate(None).href())}</p>
    }
}

pub fn stored_studies() -> AnyView {
    loaded(load(|| Request::Studies), rows)
}

fn rows(summaries: Vec<Summary>) -> AnyView {
    if summaries.is_empty() {
        return help(tr!("home-no-studies"));
    }
    let calling = load::<Vec<StudyId>>(|| Request::CallingStudies);
    let is_calling =
        move |id: StudyId| matches!(calling.get(), Some(Ok(studies)) if studies.contains(&id));
    let row = |summary: &Summary| {
        let has_other_copies = summaries
            .iter()
            .any(|other| other.origin == summary.origin && other.id != summary.id);
        let copy = has_other_copies.then(|| tr!("copy-name", copy = summary.earlier_copies + 1));
        let history = has_other_copies.then(|| match &summary.restored_from {
            Some(file) => tr!("copy-restored", events = summary.events, file = file),
            None => tr!("copy-made-here", events = summary.events),
        });
        let id = summary.id;
        let line = summary.latest.clone();
        let backup = backup_status(summary);
        let tab = if line.state == RunState::Evaluated {
            Tab::Results
        } else {
            Tab::Run
        };
        let (run, state, next) = match summary.is_lab {
            true => (
                0,
                tr!("ui-lab-title"),
                tr!("ui-lab-runs-so-far", count = line.id),
            ),
            false => (line.id, line.state_name(), line.next_step()),
        };
        let title = copy.as_ref().map_or(line.title.clone(), |copy| {
            format!("{} ({copy})", line.title)
        });
        let text = tr!("delete-text", title = title, backup = backup);
        let save =
            move || super::download::from_worker(Request::Export(id, Export::Backup), vec![]);
        let delete = move || {
            // Unsent forms and a report's prose may quote its chat or its cases.
            let forget = move |()| crate::drafts::forget(id);
            Confirmation::new(tr!("delete-study"), text.clone(), move |_| {
                act(Request::Delete(id), vec![], forget)
            })
            .ask()
        };
        view! {
            <li>
                <div>
                    <div class="actions">
                        {link("title", line.title.clone(), Route::at(Place { study: id, run }, tab).href())}
                        {pill(None, state)}
                        {copy.map(|copy| pill(None, copy))}
                        {move || is_calling(id).then(|| pill(None, tr!("calls-under-way-mark")))}
                        {line.made_up.then(|| pill(None, tr!("made-up")))}
                    </div>
                    {help(format!("{next} · {} · {backup}", short_time(&summary.changed_at)))}
                    {history.map(help)}
                </div>
                <div class="actions">{button("quiet", tr!("backup-download"), save)} {button("quiet", tr!("delete"), delete)}</div>
            </li>
        }
        .into_any()
    };
    view! { <ul class="rows">{summaries.iter().map(row).collect_view()}</ul> <Persistence /> }
        .into_any()
}
