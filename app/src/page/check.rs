//! Checking somebody's bundle. It is only read: nothing joins this browser's studies.

use sealbook_core::persona::{LabRun, LabView, Look};
use sealbook_core::report::{RunView, VerificationText, short_time};
use sealbook_core::run::RunState;

use super::plan::plan_summary;
use super::prelude::*;
use super::results::Results;

#[component]
pub fn Check() -> impl IntoView {
    // Kept as long as the bundle is, or a reload would turn a failed check into a passed one.
    let receipt = match super::client::is_offline_checker() {
        true => RwSignal::new(None),
        false => remembered("check/receipt".to_owned(), None::<String>),
    };
    let typed = RwSignal::new(receipt.get_untracked().unwrap_or_default());
    let checked = load(move || Request::Check(receipt.get()));
    let apply = move || receipt.set(Some(typed.get_untracked()).filter(|text| !text.trim().is_empty()));
    let receipt_form = view! {
        <div class="actions bottom">{text_input(tr!("check-receipt"), typed.into())} <button type="submit">{tr!("check-receipt-apply")}</button></div>
        {help(tr!("check-receipt-help"))}
    };
    view! {
        {heading(tr!("check-title"), tr!("check-lead"))}
        <section class="card columns">
            <DropZone label=tr!("check-drop") on_files=|files| act(Request::Fill(Tray::Check), files, |()| ()) />
            {form(receipt_form, apply)}
        </section>
        {loaded(checked, |checked: Option<Checked>| checked.map(outcome))}
    }
}

fn outcome(Checked { file, verification, runs, lab, topics }: Checked) -> impl IntoView {
    let VerificationText { tone, headline, details, unproven } = VerificationText::new(&verification);
    view! {
        <section class="card stack">
            <div class="actions">{pill(Some(tone), format!("{} {}", tone.mark(), tr!("check-status", status = code(&verification.status))))} {help(file)}</div>
            <h2 class="verdict" role="status">{headline}</h2>
            {list("notes", details)}
            {list("notes", unproven).map(|lines| view! { <h3>{tr!("heading-unproven")}</h3> {lines} })}
        </section>
        {super::research::of_bundle(topics)}
        {match lab {
            Some(lab) => of_lab(&lab, runs),
            None => runs.into_iter().map(run).collect_view().into_any(),
        }}
    }
}

/// A lab has dozens of runs, so each part is drawn once it is unfolded.
fn of_lab(lab: &LabView, runs: Vec<RunView>) -> AnyView {
    let latest = super::lab::latest_look(lab);
    let look = |&look: &Look| on_demand(look.title(), look == latest, move || super::lab::look(Whose::Checked, look));
    let one = |(view, own): (RunView, &LabRun)| {
        on_demand(tr!("timeline-entry", run = own.line.id, sentence = own.name), false, move || {
            run(view.clone()).into_any()
        })
    };
    view! {
        <div class="actions"><h2>{lab.protocol.title.clone()}</h2> {lab.protocol.made_up.then(|| pill(None, tr!("made-up")))}</div>
        {lab.looks.iter().map(look).collect_view()}
        <h2>{tr!("ui-lab-runs")}</h2>
        {runs.into_iter().zip(&lab.runs).map(one).collect_view()}
    }
    .into_any()
}

fn run(run: RunView) -> impl IntoView {
    let history = run
        .milestones
        .iter()
        .map(|step| tr!("check-milestone", state = step.state.name(), seq = step.seq, at = short_time(&step.at)));
    let history = list("notes", history.collect());
    let agreement =
        (run.line.state == RunState::Evaluated && !run.packets.is_empty()).then_some(Subject::Checked(run.line.id));
    let agreement =
        agreement.map(|subject| view! { <h2>{tr!("agree-title")}</h2> <super::agreement::OfRun subject /> });
    let results = match run.line.state {
        RunState::Evaluated => view! { <Results subject=Subject::Checked(run.line.id) /> }.into_any(),
        _ => empty_state(tr!("results-none"), tr!("check-no-results"), list("notes", run.deviations)),
    };
    view! {
        <div class="actions">
            <h2>{tr!("run-title", title = run.line.title, run = run.line.id)}</h2>
            {pill(None, run.line.state_name())} {run.line.made_up.then(|| pill(None, tr!("made-up")))}
        </div>
        <div class="beside">
            <div class="stack">{plan_summary(&run.plan)} {card(tr!("check-history"), history)}</div>
            <div class="stack">{results} {agreement}</div>
        </div>
    }
}
