//! Agreement among a run's raters, and among those of any table.

use sealbook_core::view::{AgreeOptions, AgreementReport, Dispute, Panel, pair_name};
use sealbook_import::ImportPurpose;

use crate::page::parts::importer::{Importer, has_files, reading};
use crate::page::prelude::*;

#[component]
pub fn OfRun(source: ResultsSource) -> impl IntoView {
    loaded(load(move || ViewRaters(source.clone())), raters)
}

fn raters(panel: Panel) -> impl IntoView {
    let questions = panel
        .questions
        .into_iter()
        .map(|question| report(question.report));
    let has_remarks = !panel.remarks.rows.is_empty();
    view! {
        {questions.collect_view()}
        {card(tr!("agreement-pace"), (table(panel.raters), list("notes", panel.findings)))}
        {has_remarks.then(|| card(tr!("agreement-remarks"), table_of_texts(panel.remarks)))}
    }
}

#[component]
pub fn OfTable() -> impl IntoView {
    let options: Binding<_> = remembered("agree".to_owned(), AgreeOptions::default()).into();
    let scale = RwSignal::new(options.peek().scale.join(", "));
    let start_over = move || {
        scale.set(String::new());
        options.set(AgreeOptions::default());
    };

    let preview = load(move || PreviewAgree(options.get()));
    let has_files = has_files(preview);
    let reading = reading(preview);
    let is_read = Memo::new(move |_| reading.get().is_some());
    let result = move || loaded(load(move || MeasureAgreement(options.get())), report);

    view! {
        {heading(tr!("agree-title"), tr!("agree-lead"))}
        <Importer
            upload=UploadSlot::Agree
            purpose=ImportPurpose::Agree
            choices=options.part(|options| &mut options.choices)
            preview
            on_filled=start_over
        />
        {move || has_files.get().then(|| untrack(|| scale_form(scale, options)))}
        {move || is_read.get().then(result)}
    }
}

fn scale_form(typed: RwSignal<String>, options: Binding<AgreeOptions>) -> impl IntoView {
    let apply = move || options.update(|options| options.scale = listed(&typed.get_untracked()));
    let inputs = view! {
        <div class="actions bottom">
            {text_input(tr!("agree-scale"), typed.into())}
            <button type="submit">{tr!("agree-scale-apply")}</button>
        </div>
    };
    view! { <section class="card">{form(inputs, apply)}</section> }
}

fn report(found: AgreementReport) -> AnyView {
    let has_ratings = found.agreement.n > 0;
    let summary = view! {
        <p class="verdict">{found.sentence()}</p>
        {has_ratings.then(|| (table(found.coefficients_table()), help(tr!("agreement-help"))))}
    };
    let summary = card(found.title.clone(), summary);
    let pairs = (!found.agreement.pairs.is_empty())
        .then(|| card(tr!("agreement-pairs"), table(found.pairs_table())));
    let disputes = (!found.disputes.is_empty()).then(|| {
        let disputes = found.disputes.iter().cloned().map(dispute);
        card(tr!("agreement-disputes"), disputes.collect_view())
    });
    (summary, pairs, confusion_card(found), disputes).into_any()
}

/// `None` if no two raters share an item.
fn confusion_card(found: AgreementReport) -> Option<AnyView> {
    let mut pairs = Vec::new();
    for (index, pair) in found.agreement.pairs.iter().enumerate() {
        if pair.n > 0 {
            pairs.push((index, pair_name(pair)));
        }
    }
    let (first, _) = pairs.first()?;
    let chosen = RwSignal::new(*first);

    let choice = (pairs.len() > 1).then(|| select(tr!("column-raters"), chosen.into(), pairs));
    let confusion = move || table(found.confusion_table(&found.agreement.pairs[chosen.get()]));
    let content = view! {
        {choice.map(|choice| view! { <div class="actions inline">{choice}</div> })}
        <div class="confusion">{confusion}</div>
    };
    Some(card(tr!("agreement-confusion"), content))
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
