//! Adding cases, outputs, labels or scores to a run.

use sealbook_core::view::{ImportProposal, RunView};
use sealbook_import::{Choices, ImportPurpose};
use sealbook_study::run::Made;
use sealbook_study::study::Command;

use super::Seen;
use crate::page::importer::{Importer, reading};
use crate::page::prelude::*;
use crate::preferences::keep;

#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Answers {
    choices: Choices,
    made: Option<Made>,
    replace: bool,
    missing_reason: Option<String>,
}

impl Answers {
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
    let tray = UploadSlot::Import(seen.place, purpose);
    let key = move || Route::Study(seen.place, Tab::Import(purpose)).href();
    let answers: Binding<_> = remembered(key(), Answers::default()).into();
    let choices = answers.part(|answers| &mut answers.choices);
    let preview = load(move || Request::PreviewImport(seen.place, answers.get().command(purpose)));
    let reading = reading(preview);
    let add = move || {
        seen.dispatch_with(
            answers.peek().command(purpose),
            Some(tray),
            vec![],
            move |place| {
                keep::<Answers>(&key(), None);
                Route::Study(
                    place,
                    if purpose == ImportPurpose::Cases {
                        Tab::Plan
                    } else {
                        Tab::Run
                    },
                )
                .go();
            },
        );
    };
    let replace = || {
        checkbox(
            tr!("import-replace", purpose = code(&purpose)),
            answers.part(|answers| &mut answers.replace),
        )
    };
    let options = match purpose {
        ImportPurpose::Outputs => {
            (statement(answers), (run.outputs.done > 0).then(replace)).into_any()
        }
        ImportPurpose::Labels => text_input(
            tr!("import-unlabelled"),
            answers
                .part(|answers| &mut answers.missing_reason)
                .or_empty(),
        ),
        ImportPurpose::Scores => (
            statement(answers),
            (run.scores.len() > 1).then(|| only_metric(choices, &run)),
        )
            .into_any(),
        _ => (run.cases > 0).then(replace).into_any(),
    };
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
            <button class="primary" type="submit" disabled=move || !is_ready()>{tr!("import-confirm", purpose = code(&purpose))}</button>
            {seen.link("button", tr!("back"), if purpose == ImportPurpose::Cases { Tab::Plan } else { Tab::Run })}
        </div>
    };
    view! {
        <h2>{tr!("import-title", purpose = code(&purpose))}</h2>
        <Importer tray purpose choices preview on_filled=move || choices.set(Choices::default()) />
        <section class="card">{form(last, add)}</section>
    }
}

fn statement(answers: Binding<Answers>) -> impl IntoView {
    let option = |&made: &Made| {
        radio(
            tr!("made", made = code(&made)),
            answers.map(
                move |answers| answers.made == Some(made),
                move |answers, _| answers.made = Some(made),
            ),
        )
    };
    view! {
        <fieldset class="actions"><legend>{tr!("made-question")}</legend> {Made::ALL.iter().map(option).collect_view()}</fieldset>
        {help(tr!("made-help"))}
    }
}

/// A table with a column for each condition cannot itself say which metric it holds.
fn only_metric(choices: Binding<Choices>, run: &RunView) -> AnyView {
    let metrics = run
        .scores
        .iter()
        .map(|(metric, _)| (vec![metric.clone()], metric.clone()));
    let options = [(vec![], tr!("import-by-name"))].into_iter().chain(metrics);
    view! { <div class="fields">{select(tr!("import-wide-metric"), choices.part(|choices| &mut choices.metrics), options)}</div> }.into_any()
}
