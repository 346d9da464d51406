use sealbook_core::book::Export;
use sealbook_core::example::Example;
use sealbook_core::report::short_time;
use sealbook_core::run::RunState;
use wasm_bindgen_futures::JsFuture;

use super::prelude::*;

#[component]
pub fn Home(studies: AnyView) -> impl IntoView {
    let choice = |route: Route, title: String, text: String| view! { <a class="card choice" href=route.href()><h2>{title}</h2> <p>{text}</p></a> };
    let example = |which, tab| move || act(Request::Example(which), vec![], move |place| Route::Study(place, tab).go());
    let restore = |files| {
        act(Request::Restore, files, |Done { place, notes }| {
            Route::at(place, Tab::Run).go();
            app().tell(notes);
        })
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
        {card(tr!("home-studies"), (studies, view! { <DropZone label=tr!("home-restore") on_files=restore /> }))}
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
    let row = |summary: Summary| {
        let (id, line, backup) = (summary.id, summary.latest.clone(), super::study::backup_status(&summary));
        let tab = if line.state == RunState::Evaluated { Tab::Results } else { Tab::Run };
        let (run, state, next) = match summary.is_lab {
            true => (0, tr!("ui-lab-title"), tr!("ui-lab-runs-so-far", count = line.id)),
            false => (line.id, line.state_name(), line.next_step()),
        };
        let text = tr!("delete-text", title = line.title, backup = backup);
        let save = move || super::download::from_worker(Request::Export(id, Export::Backup), vec![]);
        let delete = move || {
            // Unsent forms and a report's prose may quote its chat or its cases.
            let forget = move |()| {
                ["lab", "research", "report"]
                    .iter()
                    .for_each(|own| crate::preferences::forget_under(&format!("{own}/{id}/")))
            };
            Question::new(tr!("delete-study"), text.clone(), move |_| act(Request::Delete(id), vec![], forget)).ask()
        };
        view! {
            <li>
                <div>
                    <div class="actions">
                        {link("title", line.title.clone(), Route::at(Place { study: id, run }, tab).href())}
                        {pill(None, state)}
                        {line.made_up.then(|| pill(None, tr!("made-up")))}
                    </div>
                    {help(format!("{next} · {} · {backup}", short_time(&summary.changed_at)))}
                </div>
                <div class="actions">{button("quiet", tr!("backup-download"), save)} {button("quiet", tr!("delete"), delete)}</div>
            </li>
        }
    };
    view! { <ul class="rows">{summaries.into_iter().map(row).collect_view()}</ul> <Persistence /> }.into_any()
}

/// Asks the browser to keep the studies, and says what it answered.
#[component]
pub fn Persistence() -> impl IntoView {
    let is_kept = RwSignal::new(None);
    spawn_local(async move {
        let asked = window().is_secure_context().then(|| window().navigator().storage().persist().ok()).flatten();
        let answer = futures::future::OptionFuture::from(asked.map(JsFuture::from)).await;
        is_kept.try_set(Some(answer.is_some_and(|answer| answer.is_ok_and(|answer| answer.is_truthy()))));
    });
    move || help(if is_kept.get() == Some(true) { tr!("storage-kept") } else { tr!("storage-not-kept") })
}
