//! A table of what a model said, against what is known to be true.

use sealbook_core::checks::{Explanation, JudgeOptions, StandaloneCheck};
use sealbook_import::{Choices, ImportPurpose};
use sealbook_study::run::instrument::Instrument;

use crate::page::parts::choices::consensus_select;
use crate::page::parts::explanation::explanation;
use crate::page::parts::importer::{Importer, reading};
use crate::page::prelude::*;

#[component]
pub fn Judge() -> impl IntoView {
    let options: Binding<_> = remembered("judge".to_owned(), JudgeOptions::default()).into();
    let choices = options.part(|options| &mut options.choices);
    let instrument = options.part(|options| &mut options.instrument);
    view! {
        {heading(tr!("instrument-title"), tr!("instrument-lead"))}
        <section class="card stack">{rules(instrument, None)}</section>
        {of_table(
            UploadSlot::Judge,
            ImportPurpose::Judge,
            choices,
            Signal::derive(move || StandaloneCheck::Judge(options.get())),
        )}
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
    slot: UploadSlot,
    purpose: ImportPurpose,
    choices: Binding<Choices>,
    check: Signal<StandaloneCheck>,
) -> AnyView {
    let preview = load(move || PreviewTable {
        slot,
        purpose,
        choices: choices.get(),
    });
    let reading = reading(preview);
    let is_read = Memo::new(move |_| reading.get().is_some());
    let show = move |found| {
        let said = reading.get_untracked().map(|reading| reading.notes);
        answer_card(found, &said.unwrap_or_default())
    };
    let result = move || loaded(load(move || RunCheck(check.get(), Some(slot))), show);
    view! {
        <Importer
            upload=slot
            purpose
            choices
            preview
            on_filled=move || choices.set(Choices::default())
        />
        {move || is_read.get().then(result)}
    }
    .into_any()
}

/// The notes on how the files were read are left out where the preview has `said` them.
fn answer_card(found: Explanation, said: &[String]) -> AnyView {
    let mut further = found.reading.clone();
    further.retain(|note| !said.contains(note));
    view! {
        <section class="card stack">{explanation(found)} {list("notes", further)}</section>
    }
    .into_any()
}

/// What counts as a positive, and what a judge must reach.
pub fn rules(instrument: Binding<Instrument>, sets: Option<AnyView>) -> AnyView {
    view! {
        <div class="fields">
            {number_input(
                tr!("instrument-positive-input"),
                instrument.part(|instrument| &mut instrument.positive),
            )}
            {consensus_select(
                tr!("column-rule"),
                instrument.part(|instrument| &mut instrument.rule),
            )}
            {sets}
        </div>
        <div class="fields">
            {number_input(
                tr!("instrument-min-recall"),
                instrument.part(|instrument| &mut instrument.min_recall),
            )}
            {number_input(
                tr!("instrument-min-precision"),
                instrument.part(|instrument| &mut instrument.min_precision),
            )}
            {number_input(
                tr!("instrument-max-false"),
                instrument.part(|instrument| &mut instrument.max_false_positive_rate),
            )}
        </div>
        {help(tr!("instrument-thresholds-help"))}
    }
    .into_any()
}
