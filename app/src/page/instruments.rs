//! A table of what a model said, against what is known to be true.

use sealbook_core::checks::{Explanation, JudgeOptions, StandaloneCheck};
use sealbook_import::{Choices, ImportPurpose};
use sealbook_study::run::instrument::Instrument;
use sealbook_study::run::model::Consensus;

use super::explanation::explanation;
use super::importer::{Importer, reading};
use super::prelude::*;

#[component]
pub fn Judge() -> impl IntoView {
    let options: Binding<_> = remembered("judge".to_owned(), JudgeOptions::default()).into();
    let choices = options.part(|own| &mut own.choices);
    let instrument = options.part(|own| &mut own.instrument);
    view! {
        {heading(tr!("instrument-title"), tr!("instrument-lead"))}
        <section class="card stack">{rules(instrument, None)}</section>
        {of_table(UploadSlot::Judge, ImportPurpose::Judge, choices, Signal::derive(move || StandaloneCheck::Judge(options.get())))}
    }
}

#[component]
pub fn Calibration() -> impl IntoView {
    let choices: Binding<_> = remembered("calibration".to_owned(), Choices::default()).into();
    let check = Signal::derive(move || StandaloneCheck::Calibration(choices.get()));
    (
        heading(tr!("calibration-title"), tr!("calibration-lead")),
        of_table(
            UploadSlot::Calibration,
            ImportPurpose::Calibrate,
            choices,
            check,
        ),
    )
}

fn of_table(
    tray: UploadSlot,
    purpose: ImportPurpose,
    choices: Binding<Choices>,
    check: Signal<StandaloneCheck>,
) -> AnyView {
    let preview = load(move || Request::PreviewTable(tray, purpose, choices.get()));
    let reading = reading(preview);
    let is_read = Memo::new(move |_| reading.get().is_some());
    let show = move |found: Explanation| {
        let said = reading
            .get_untracked()
            .map(|reading| reading.notes)
            .unwrap_or_default();
        let further = found
            .reading
            .iter()
            .filter(|note| !said.contains(note))
            .cloned()
            .collect();
        view! { <section class="card stack">{explanation(found)} {list("notes", further)}</section> }
    };
    view! {
        <Importer tray purpose choices preview on_filled=move || choices.set(Choices::default()) />
        {move || is_read.get().then(|| loaded(load(move || Request::Standalone(check.get(), Some(tray))), show))}
    }
    .into_any()
}

pub fn rules(instrument: Binding<Instrument>, sets: Option<AnyView>) -> AnyView {
    let rules = Consensus::ALL
        .iter()
        .map(|rule| (*rule, tr!("consensus", rule = code(rule))));
    view! {
        <div class="fields">
            {number_input(tr!("instrument-positive-input"), instrument.part(|own| &mut own.positive))}
            {select(tr!("column-rule"), instrument.part(|own| &mut own.rule), rules)}
            {sets}
        </div>
        <div class="fields">
            {number_input(tr!("instrument-min-recall"), instrument.part(|own| &mut own.min_recall))}
            {number_input(tr!("instrument-min-precision"), instrument.part(|own| &mut own.min_precision))}
            {number_input(tr!("instrument-max-false"), instrument.part(|own| &mut own.max_false_positive_rate))}
        </div>
        {help(tr!("instrument-thresholds-help"))}
    }
    .into_any()
}
