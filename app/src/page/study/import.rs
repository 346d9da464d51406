//! Adding cases, outputs, labels or scores to a run.

use sealbook_core::view::{ImportProposal, RunView};
use sealbook_import::{Choices, ImportPurpose};
use sealbook_study::run::Made;
use sealbook_study::study::Command;

use crate::page::parts::importer::{Importer, reading};
use crate::page::prelude::*;

#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct ImportAnswers {
    choices: Choices,
    made: Option<Made>,
    replace: bool,
    missing_reason: Option<String>,
}

impl ImportAnswers {
    fn command(self, purpose: ImportPurpose) -> Command {
        let Self {
            choices,
            made,
            replace,
            missing_reason,
        } = self;
        match purpose {
            ImportPurpose::Outputs => Command::AddOutputs {
                choices,
                made,
                replace,
            },
            ImportPurpose::Labels => Command::Reveal {
                choices,
                missing_reason,
            },
            ImportPurpose::Scores => Command::AddScores { choices, made },
            _ => Command::AddCases {
                choices,
                replace,
                from_outputs: false,
            },
        }
    }
}

#[component]
pub fn Import(seen: Seen, purpose: ImportPurpose, run: RunView) -> impl IntoView {
    let slot = UploadSlot::Import(seen.place, purpose);
    let key = move || Route::Study(seen.place, Tab::Import(purpose)).href();
    let answers: Binding<_> = remembered(key(), ImportAnswers::default()).into();
    let choices = answers.part(|answers| &mut answers.choices);
    let preview = load(move || PreviewImport(seen.place, answers.get().command(purpose)));
    let reading = reading(preview);
    let back = if purpose == ImportPurpose::Cases {
        Tab::Plan
    } else {
        Tab::Run
    };
    let go_back = move |place| {
        forget(&key());
        Route::Study(place, back).go();
    };
    let add = move || {
        let command = answers.peek().command(purpose);
        seen.perform_with_files(command, Some(slot), Vec::new(), go_back);
    };

    let options = options(purpose, answers, &run);
    let needs_statement = matches!(purpose, ImportPurpose::Outputs | ImportPurpose::Scores);
    let are_replies = move || {
        reading
            .get()
            .is_some_and(|reading| reading.proposal == ImportProposal::Replies)
    };
    let is_stated = move || !needs_statement || are_replies() || answers.get().made.is_some();
    let is_ready = move || reading.get().is_some() && is_stated();
    let last = view! {
        <div class="stack" hidden=are_replies>{options}</div>
        <div class="actions">
            <button class="primary" type="submit" disabled=move || !is_ready()>
                {tr!("import-confirm", purpose = code(&purpose))}
            </button>
            {seen.link("button", tr!("back"), back)}
        </div>
    };
    view! {
        <h2>{tr!("import-title", purpose = code(&purpose))}</h2>
        <Importer
            upload=slot
            purpose
            choices
            preview
            on_filled=move || choices.set(Choices::default())
        />
        <section class="card">{form(last, add)}</section>
    }
}

/// What an import of this kind has to be told besides its columns.
fn options(purpose: ImportPurpose, answers: Binding<ImportAnswers>, run: &RunView) -> AnyView {
    let replace = || {
        let label = tr!("import-replace", purpose = code(&purpose));
        checkbox(label, answers.part(|answers| &mut answers.replace))
    };
    match purpose {
        ImportPurpose::Outputs => {
            (statement(answers), (run.outputs.done > 0).then(replace)).into_any()
        }
        ImportPurpose::Labels => {
            let reason = answers.part(|answers| &mut answers.missing_reason);
            text_input(tr!("import-unlabelled"), reason.or_empty())
        }
        ImportPurpose::Scores => {
            let choices = answers.part(|answers| &mut answers.choices);
            let metric = (run.scores.len() > 1).then(|| only_metric(choices, run));
            (statement(answers), metric).into_any()
        }
        _ => (run.cases > 0).then(replace).into_any(),
    }
}

/// When the outputs or scores were made.
fn statement(answers: Binding<ImportAnswers>) -> impl IntoView {
    let stated = answers.part(|answers| &mut answers.made);
    let radios = Made::ALL
        .iter()
        .map(|&made| radio(tr!("made", made = code(&made)), stated.is(Some(made))));
    (
        tick_group(tr!("made-question"), radios.collect()),
        help(tr!("made-help")),
    )
}

/// A table with a column for each condition cannot itself say which metric it holds.
fn only_metric(choices: Binding<Choices>, run: &RunView) -> AnyView {
    let mut options = vec![(Vec::new(), tr!("import-by-name"))];
    for (metric, _) in &run.scores {
        options.push((vec![metric.clone()], metric.clone()));
    }
    let chosen = choices.part(|choices| &mut choices.metrics);
    field_row(select(tr!("import-wide-metric"), chosen, options))
}
