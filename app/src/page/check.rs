//! Checking somebody's bundle. It is only read: nothing joins this browser's studies.

use sealbook_core::lab_view::{LabRun, LabView, Look};
use sealbook_core::view::{RunView, VerificationText};
use sealbook_study::run::RunState;
use sealbook_study::wording::number::short_time;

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
    let typed = Memo::new(move |_| receipt.get().filter(|text| !text.trim().is_empty()));
    let settled = after_a_pause(typed);
    let bundle_changed = Trigger::new();
    let fill = move |files| {
        act(Request::Fill(UploadSlot::Check), files, move |()| {
            bundle_changed.notify()
        })
    };
    // A pasted text that is no JSON cannot be a bundle.
    let takes_text = Callback::new(move |text: String| {
        let is_receipt = !text.trim_start().starts_with('{');
        if is_receipt {
            receipt.set(Some(text.trim().to_owned()));
        }
        is_receipt
    });
    // Each bundle and receipt gets a result of its own, so that no earlier "Verified" stands beside
    // them meanwhile.
    let result = move || {
        bundle_changed.track();
        let asked = typed.get();
        (asked == settled.get()).then(|| {
            let checked = load(move || Request::Check(asked.clone()));
            loaded(checked, |checked: Option<CheckedBundle>| {
                checked.map(outcome)
            })
        })
    };
    let receipt_input = text_input(tr!("check-receipt"), Binding::from(receipt).or_empty());
    view! {
        {heading(tr!("check-title"), tr!("check-lead"))}
        <section class="card columns">
            <DropZone label=tr!("check-drop") takes_text on_files=fill />
            <div class="stack">{receipt_input} {help(tr!("check-receipt-help"))}</div>
        </section>
        {result}
    }
}

/// A check recomputes the whole bundle, so it waits for a pause in the typing.
fn after_a_pause(typed: Memo<Option<String>>) -> Memo<Option<String>> {
    const PAUSE: std::time::Duration = std::time::Duration::from_millis(300);
    let settled = RwSignal::new(typed.get_untracked());
    Effect::new(move |waiting: Option<Option<TimeoutHandle>>| {
        if let Some(timer) = waiting.flatten() {
            timer.clear();
        }
        let text = typed.get();
        set_timeout_with_handle(move || _ = settled.try_set(text), PAUSE).ok()
    });
    Memo::new(move |_| settled.get())
}

fn outcome(
    CheckedBundle {
        file,
        verification,
        runs,
        lab,
        topics,
    }: CheckedBundle,
) -> impl IntoView {
    let VerificationText {
        tone,
        headline,
        details,
        unproven,
    } = VerificationText::new(&verification);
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
    let look = |&look: &Look| {
        on_demand(look.title(), look == latest, move || {
            super::lab::look(Whose::Checked, look)
        })
    };
    let one = |(view, own): (RunView, &LabRun)| {
        on_demand(
            tr!("timeline-entry", run = own.line.id, sentence = own.name),
            false,
            move || run(view.clone()).into_any(),
        )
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
    let history = run.milestones.iter().map(|step| {
        tr!(
            "check-milestone",
            state = step.state.name(),
            seq = step.seq,
            at = short_time(&step.at)
        )
    });
    let history = list("notes", history.collect());
    let agreement = (run.line.state == RunState::Evaluated && !run.packets.is_empty())
        .then_some(ResultsSource::Checked(run.line.id));
    let agreement = agreement
        .map(|subject| view! { <h2>{tr!("agree-title")}</h2> <super::agreement::OfRun subject /> });
    let results = match run.line.state {
        RunState::Evaluated => {
            view! { <Results subject=ResultsSource::Checked(run.line.id) /> }.into_any()
        }
        _ => empty_state(
            tr!("results-none"),
            tr!("check-no-results"),
            list("notes", run.deviations),
        ),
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
