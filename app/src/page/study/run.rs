//! The Run screen: one next step, and what still blocks it.

use sealbook_core::view::{RunView, Tally};
use sealbook_import::{Choices, ImportPurpose};
use sealbook_study::run::{OutputStatus, RunState};
use sealbook_study::study::Command;
use sealbook_study::wording::number::short_time;
use sealbook_study::wording::plan::{Fact, plan_facts};

use super::draft::has_unsaved_plan;
use super::{Seen, backup_offer};
use crate::page::prelude::*;
use crate::page::recovery::{after_trying, ask_again_button, correction_forms, keys_for_trying};

/// While the run's calls are under way, what was loaded before them is stale, and only their
/// progress is shown.
pub fn screen(view: StudyView) -> AnyView {
    let place = Seen::of(&view).place;
    let running = Memo::new(move |_| {
        app()
            .calling
            .get()
            .filter(|job| job.place == place)
            .map(|job| job.work)
    });
    let content = move || match running.get() {
        Some(work) => card(
            tr!("calls-title", work = code(&work)),
            super::calls::progress(),
        ),
        None => untrack(|| at_rest(&view)),
    };
    content.into_any()
}

fn at_rest(view: &StudyView) -> AnyView {
    let seen = Seen::of(view);
    let run = &view.run;
    let step = match run.line.state {
        _ if run.line.is_abandoned => {
            card(run.line.state_name(), list("notes", run.deviations.clone()))
        }
        RunState::Evaluated => empty_state(
            run.line.next_step(),
            tr!("step-text", state = "evaluated"),
            seen.link("button primary", tr!("results-open"), Tab::Results),
        ),
        _ => next_step(seen, run, view.summary.is_lab),
    };
    let abandon_text = run
        .recovery
        .abandon_warning
        .clone()
        .unwrap_or_else(|| tr!("abandon-text"));
    let abandon = Confirmation {
        asks: Some(tr!("reason")),
        ..Confirmation::new(tr!("abandon"), abandon_text, move |reason| {
            seen.dispatch(Command::Abandon { reason }, Tab::Run)
        })
    };
    let clone = Confirmation::new(tr!("clone"), tr!("clone-text"), move |_| {
        seen.dispatch(Command::Clone, Tab::Plan)
    });
    let can_abandon = !run.line.is_abandoned && run.line.state != RunState::Evaluated;
    view! {
        {pilot(seen, run)}
        {run.calls.as_ref().and_then(|calls| super::calls::card_of(seen, calls))}
        {unusable(seen, run)}
        {step}
        {correction_forms(seen, run.recovery.correctable.clone())}
        {keys(run)}
        {receipts(run).map(|receipts| card(tr!("receipts"), (receipts, backup_offer(&view.summary))))}
        <div class="actions">{(!view.summary.is_lab).then(|| asking("quiet", clone))} {can_abandon.then(|| asking("quiet", abandon))} {(run.replies > 0).then(|| super::calls::log_button(seen.place))}</div>
    }
    .into_any()
}

fn unusable(seen: Seen, run: &RunView) -> Option<AnyView> {
    let sentence = run.recovery.unusable.clone()?;
    let content = view! {
        <section class="card stack"><p>{sentence}</p> <div class="actions">{ask_again_button(seen, "")}</div></section>
    };
    Some(content.into_any())
}

fn keys(run: &RunView) -> Option<AnyView> {
    let endpoints = run.plan.endpoints();
    let will_try =
        run.line.state == RunState::Draft && !run.line.is_abandoned && !endpoints.is_empty();
    will_try.then(|| keys_for_trying(move || endpoints.clone()))
}

fn pilot(seen: Seen, run: &RunView) -> Option<AnyView> {
    let save = move || {
        act(Request::CasesInPlay(seen.place), vec![], |table| {
            save_csv("cases.csv", &table)
        })
    };
    let read = Confirmation::new(tr!("pilot-action"), tr!("pilot-confirm"), move |_| {
        seen.dispatch(Command::ReadPilot, Tab::Run)
    });
    let content = match run.pilot.clone() {
        Some(found) => crate::page::explanation::explanation(found),
        None => run
            .is_pilot_due
            .then(|| view! { <p>{tr!("pilot-due")}</p> }.into_any())?,
    };
    let actions = view! { <div class="actions">{run.is_pilot_due.then(|| asking("primary", read))} {button("", tr!("pilot-download"), save)}</div> };
    Some(card(tr!("pilot-title"), (content, actions)))
}

fn asking(class: &'static str, question: Confirmation) -> AnyView {
    button(class, question.action.clone(), move || {
        question.clone().ask()
    })
}

/// A lab seals, reveals and evaluates its own runs, and takes no files.
fn next_step(seen: Seen, run: &RunView, is_in_lab: bool) -> AnyView {
    let state = code(&run.line.state);
    let mut blockers = run.blockers.clone();
    if run.line.state == RunState::Draft && has_unsaved_plan(seen.place, &run.plan) {
        blockers.insert(0, sealbook_ledger::refused!("plan-not-saved"));
    }
    let reveal = |missing_reason| Command::Reveal {
        choices: Choices::default(),
        missing_reason,
    };
    let (command, then) = match run.line.state {
        RunState::Draft => (Command::Freeze, Tab::Run),
        RunState::Frozen => (Command::Seal, Tab::Run),
        RunState::Sealed => (reveal(None), Tab::Run),
        _ => (
            Command::Evaluate {
                missing_reason: None,
            },
            Tab::Results,
        ),
    };
    let action = tr!("step-action", state = state);
    let question = Confirmation {
        facts: summary(run),
        ..Confirmation::new(
            action.clone(),
            tr!("step-confirm", state = state),
            move |_| {
                if command == Command::Freeze {
                    after_trying(Some(seen.place), Command::Freeze, move || {
                        seen.dispatch(Command::Freeze, then)
                    });
                } else {
                    seen.dispatch(command.clone(), then);
                }
            },
        )
    };

    let import = |purpose: ImportPurpose| {
        (!is_in_lab).then(|| {
            seen.link(
                "button",
                tr!("import-title", purpose = code(&purpose)),
                Tab::Import(purpose),
            )
        })
    };
    let is_blocked_by = |codes: &[&str]| {
        blockers
            .iter()
            .any(|problem| codes.contains(&problem.code.as_str()))
    };
    let with_reason = |action, text, command: fn(Option<String>) -> Command| {
        asking(
            "quiet",
            Confirmation {
                asks: Some(tr!("reason")),
                ..Confirmation::new(action, text, move |reason| {
                    seen.dispatch(command(Some(reason)), then)
                })
            },
        )
    };
    let mark = |status: OutputStatus| {
        let text = tr!(
            "mark-text",
            count = run.outputs.total - run.outputs.done,
            status = code(&status)
        );
        asking(
            "quiet",
            Confirmation::new(tr!("mark", status = code(&status)), text, move |_| {
                seen.dispatch(Command::MarkMissing { status }, Tab::Run)
            }),
        )
    };
    let ways = match run.line.state {
        RunState::Draft => (
            seen.link("button", tr!("plan-edit"), Tab::Plan),
            import(ImportPurpose::Cases),
        )
            .into_any(),
        RunState::Frozen => {
            let marks = (run.outputs.done > 0
                && is_blocked_by(&["outputs-missing", "outputs-ungenerated"]))
            .then(|| [OutputStatus::ProtocolFailure, OutputStatus::NotApplicable].map(mark));
            (import(ImportPurpose::Outputs), marks).into_any()
        }
        RunState::Sealed if is_in_lab => ().into_any(),
        RunState::Sealed => (
            import(ImportPurpose::Labels),
            is_blocked_by(&["labels-missing"])
                .then(|| with_reason(tr!("reveal-anyway"), tr!("reveal-anyway-text"), reveal)),
        )
            .into_any(),
        _ => {
            let anyway = || {
                with_reason(
                    tr!("evaluate-anyway"),
                    tr!("evaluate-anyway-text"),
                    |missing_reason| Command::Evaluate { missing_reason },
                )
            };
            let rating = run
                .rating
                .as_ref()
                .map(|_| seen.link("button", tr!("rating-open"), Tab::Rating));
            (
                rating,
                (!run.scores.is_empty()).then(|| import(ImportPurpose::Scores)),
                (!run.is_pilot_due
                    && (is_in_lab
                        || is_blocked_by(&[
                            "ratings-missing",
                            "scores-missing",
                            "verdicts-missing",
                            "disputes-open",
                            "packets-open",
                        ])))
                .then(anyway),
            )
                .into_any()
        }
    };
    let primary = match is_in_lab {
        true => crate::page::lab::way_back(seen.place.study, "button primary"),
        false => view! { <button class="primary" disabled=!blockers.is_empty() on:click=move |_| question.clone().ask()>{action}</button> }.into_any(),
    };
    card(
        run.line.next_step(),
        view! {
            <p>{tr!("step-text", state = state)}</p>
            {tallies(run)}
            {run.calls.as_ref().map(|calls| (fact_list(calls.used.clone()), list("notes", run.deviations.clone())))}
            {(!blockers.is_empty()).then(|| view! { <div class="well stack blockers"><h3>{tr!("blockers")}</h3> {problem_lines(&blockers)}</div> })}
            <div class="actions">{primary} {ways}</div>
        },
    )
}

fn tallies(run: &RunView) -> AnyView {
    match run.line.state {
        RunState::Frozen => tally(tr!("texts", texts = "outputs"), run.outputs),
        RunState::Revealed => scores(run)
            .map(|(name, count)| tally(name, count))
            .collect_view()
            .into_any(),
        _ => ().into_any(),
    }
}

fn scores(run: &RunView) -> impl Iterator<Item = (String, Tally)> {
    let judged = run
        .calls
        .iter()
        .map(|calls| (tr!("calls-made"), calls.progress));
    run.rating
        .iter()
        .map(|rating| (tr!("rating-rated"), rating.rated))
        .chain(judged)
        .chain(run.scores.clone())
}

/// What a step is about to fix.
fn summary(run: &RunView) -> Vec<Fact> {
    let fact = |name, value| Fact { name, value };
    let of = |count: Tally| tr!("done-of", done = count.done, total = count.total);
    let mut facts = vec![fact(tr!("column-cases"), run.cases.to_string())];
    match run.line.state {
        RunState::Draft => facts.extend(plan_facts(&run.plan)),
        RunState::Frozen | RunState::Sealed => {
            facts.push(fact(tr!("texts", texts = "outputs"), of(run.outputs)))
        }
        _ => facts.extend(scores(run).map(|(name, count)| fact(name, of(count)))),
    }
    facts.extend(
        run.deviations
            .iter()
            .map(|text| fact(tr!("column-notes"), text.clone())),
    );
    facts
}

pub fn receipts(run: &RunView) -> Option<AnyView> {
    let one = |step: &sealbook_study::run::Milestone| {
        view! { <div><h3>{tr!("receipt-of", state = code(&step.state))} " · " {short_time(&step.at)}</h3> {copyable(step.receipt.to_string())}</div> }
    };
    let receipts: Vec<_> = run.receipts().map(one).collect();
    (!receipts.is_empty()).then(|| (help(tr!("receipt-meaning")), receipts).into_any())
}
