//! What a lab has found: each of its readouts, its runs, and its logs.

use sealbook_core::lab_view::{LabRun, LabView, Look};
use sealbook_core::view::TextTable;
use sealbook_study::persona::RunPurpose;
use sealbook_study::run::RunState;

use super::{Bench, cards, effects};
use crate::page::explanation::whole_explanation;
use crate::page::prelude::*;

pub fn screen(bench: Bench, lab: &LabView, chosen: Option<Look>) -> AnyView {
    let shown = chosen.unwrap_or_else(|| latest_look(lab));
    // Each run has its link below.
    let general = lab
        .looks
        .iter()
        .filter(|look| !matches!(look, Look::Run(_)));
    let chip = |&own: &Look| view! { <a class="button" href=bench.route(LabTab::Results(Some(own))).href() aria-current=(own == shown).then_some("page")>{own.title()}</a> };
    let runs = view! { <ul class="rows">{lab.runs.iter().rev().map(|run| run_row(bench, lab, run)).collect_view()}</ul> };
    view! {
        <div class="actions looks">{general.map(chip).collect_view()}</div>
        {card(shown.title(), look(bench.whose(), shown))}
        {(!lab.runs.is_empty()).then(|| card(tr!("ui-lab-runs"), runs))}
    }
    .into_any()
}

fn run_row(bench: Bench, lab: &LabView, LabRun { line, name, .. }: &LabRun) -> AnyView {
    let scores = Some(Look::Run(line.id)).filter(|look| lab.looks.contains(look));
    view! {
        <li>
            <div class="actions">
                {link("title", tr!("timeline-entry", run = line.id, sentence = name), Route::Study(bench.seen(line.id).place, Tab::Run).href())}
                {pill(None, line.state_name())}
            </div>
            {scores.map(|look| bench.link("", tr!("ui-lab-run-look"), LabTab::Results(Some(look))))}
            {scores.map(|_| link("", tr!("tab", tab = "report"), Route::Study(bench.seen(line.id).place, Tab::Report).href()))}
        </li>
    }
    .into_any()
}

/// A readout, with the cases behind it.
pub fn look(whose: Whose, look: Look) -> AnyView {
    let cases = match look {
        Look::Selection(iteration) => Some(effects::grid(whose, iteration)),
        Look::Run(run) => Some(
            (
                view! { <h3>{tr!("ui-lab-cards")}</h3> },
                cards::of_run(whose, run),
            )
                .into_any(),
        ),
        _ => None,
    };
    let found = loaded(
        load(move || Request::ReadLab(whose, LabQuery::Look(look))),
        whole_explanation,
    );
    view! { <div class="stack look" class:sieve={matches!(look, Look::Selection(_))}>{found} {cases}</div> }.into_any()
}

/// The readout that the last run with results belongs to.
pub fn latest_look(lab: &LabView) -> Look {
    let of_run = |run: &LabRun| {
        let own = Look::Run(run.line.id);
        let wider = match run
            .purpose
            .filter(|_| run.line.state == RunState::Evaluated)?
        {
            RunPurpose::Screen
            | RunPurpose::Compare
            | RunPurpose::Rerate
            | RunPurpose::Stability => Look::Selection(lab.iterations),
            RunPurpose::Block => Look::Blocks,
            RunPurpose::Final => Look::Final,
            _ => own,
        };
        [wider, own]
            .into_iter()
            .find(|look| lab.looks.contains(look))
    };
    lab.runs.iter().rev().find_map(of_run).unwrap_or(Look::Data)
}

/// For the guide. A first look has no scores, only its cards.
pub fn latest(bench: Bench, lab: &LabView) -> AnyView {
    let last = lab
        .runs
        .iter()
        .rfind(|run| run.purpose.is_some() && run.line.state >= RunState::Revealed);
    match last {
        Some(LabRun {
            line,
            name,
            purpose: Some(RunPurpose::FirstLook),
        }) => card(
            name.clone(),
            (
                help(tr!("ui-lab-first-look-help")),
                cards::of_run(bench.whose(), line.id),
            ),
        ),
        None if !lab.rules.is_empty() => super::rules::brief(bench, lab),
        _ => card(
            latest_look(lab).title(),
            look(bench.whose(), latest_look(lab)),
        ),
    }
}

pub fn logs(bench: Bench) -> AnyView {
    on_demand(tr!("ui-lab-logs"), false, move || {
        let file = |(stem, table): (String, TextTable)| {
            let name = format!("{stem}.csv");
            button("", name.clone(), move || save_csv(&name, &table))
        };
        let files = move |logs: Vec<(String, TextTable)>| view! { <div class="actions">{logs.into_iter().map(file).collect_view()}</div> };
        let with_private = RwSignal::new(false);
        let logs = load(move || bench.read(LabQuery::Logs(with_private.get())));
        (
            help(tr!("ui-lab-logs-help")),
            checkbox(tr!("ui-goal-private"), with_private.into()),
            loaded(logs, files),
        )
            .into_any()
    })
}
