//! Agreement among a run's raters, and among those of any table.

use sealbook_core::view::{AgreeOptions, AgreementReport, Dispute, Panel, TextTable};
use sealbook_import::ImportPurpose;

use super::importer::{Importer, reading};
use super::prelude::*;

#[component]
pub fn OfRun(subject: ResultsSource) -> impl IntoView {
    let filled = |title, found: TextTable| {
        (!found.rows.is_empty()).then(|| card(title, table_of_texts(found)))
    };
    loaded(
        load(move || Request::Panel(subject.clone())),
        move |Panel {
                  questions,
                  raters,
                  remarks,
                  findings,
              }| {
            view! {
                {questions.into_iter().map(|question| report(question.report)).collect_view()}
                {card(tr!("agreement-pace"), (table(raters), list("notes", findings)))}
                {filled(tr!("agreement-remarks"), remarks)}
            }
        },
    )
}

#[component]
pub fn OfTable() -> impl IntoView {
    let options: Binding<_> = remembered("agree".to_owned(), AgreeOptions::default()).into();
    let preview = load(move || Request::PreviewAgree(options.get()));
    let typed = RwSignal::new(options.peek().scale.join(", "));
    let reading = reading(preview);
    let is_read = Memo::new(move |_| reading.get().is_some());
    let has_files = Memo::new(move |_| matches!(preview.get(), Some(Ok(Some(_)))));
    let start_over = move || {
        typed.set(String::new());
        options.set(AgreeOptions::default());
    };
    let scale = move || {
        let inputs = view! { <div class="actions bottom">{text_input(tr!("agree-scale"), typed.into())} <button type="submit">{tr!("agree-scale-apply")}</button></div> };
        view! { <section class="card">{form(inputs, move || options.update(|options| options.scale = listed(&typed.get_untracked())))}</section> }
    };
    view! {
        {heading(tr!("agree-title"), tr!("agree-lead"))}
        <Importer tray=UploadSlot::Agree purpose=ImportPurpose::Agree choices=options.part(|options| &mut options.choices) preview on_filled=start_over />
        {move || has_files.get().then(|| untrack(scale))}
        {move || is_read.get().then(|| loaded(load(move || Request::Agree(options.get())), report))}
    }
}

fn report(found: AgreementReport) -> AnyView {
    let shared: Vec<(usize, String)> = found
        .agreement
        .pairs
        .iter()
        .enumerate()
        .filter(|(_, pair)| pair.n > 0)
        .map(|(index, pair)| (index, sealbook_core::view::pair_name(pair)))
        .collect();
    let summary = view! {
        <p class="verdict">{found.sentence()}</p>
        {(found.agreement.n > 0).then(|| (table(found.coefficients_table()), help(tr!("agreement-help"))))}
    };
    let summary = card(found.title.clone(), summary);
    let pairs = (!found.agreement.pairs.is_empty())
        .then(|| card(tr!("agreement-pairs"), table(found.pairs_table())));
    let disputes = (!found.disputes.is_empty()).then(|| {
        card(
            tr!("agreement-disputes"),
            found.disputes.iter().cloned().map(dispute).collect_view(),
        )
    });
    let confusion = shared.first().map(|(first, _)| RwSignal::new(*first)).map(|chosen| {
        let choose = (shared.len() > 1).then(|| view! { <div class="actions inline">{select(tr!("column-raters"), chosen.into(), shared)}</div> });
        card(tr!("agreement-confusion"), view! { {choose} <div class="confusion">{move || table(found.confusion_table(&found.agreement.pairs[chosen.get()]))}</div> })
    });
    (summary, pairs, confusion, disputes).into_any()
}

fn dispute(
    Dispute {
        item,
        texts,
        ratings,
    }: Dispute,
) -> impl IntoView {
    let ratings = ratings
        .into_iter()
        .map(|rating| pill(None, format!("{}: {}", rating.name, rating.value)))
        .collect_view();
    let line = view! { <span class="actions"><b>{item}</b> {ratings}</span> };
    match fact_list(texts) {
        Some(texts) => {
            view! { <details class="dispute"><summary>{line}</summary> {texts}</details> }
                .into_any()
        }
        None => line.into_any(),
    }
}
