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
    let wanted = RwSignal::new(options.peek().choices.metrics.concat());
    let start_over = move || {
        scale.set(String::new());
        wanted.set(String::new());
        options.set(AgreeOptions::default());
    };

    let preview = load(move || PreviewAgree(options.get()));
    let has_files = has_files(preview);
    let reading = reading(preview);
    let is_read = Memo::new(move |_| reading.get().is_some());
    let result = move || loaded(load(move || MeasureAgreement(options.get())), questions);

    view! {
        {heading(tr!("agree-title"), tr!("agree-lead"))}
        <Importer
            upload=UploadSlot::Agree
            purpose=ImportPurpose::Agree
            choices=options.part(|options| &mut options.choices)
            preview
            on_filled=start_over
        />
        {move || has_files.get().then(|| untrack(|| reading_form(scale, wanted, options)))}
        {move || is_read.get().then(result)}
    }
}

/// The whole scale, and a part of the titles of the questions that are wanted.
fn reading_form(
    scale: RwSignal<String>,
    wanted: RwSignal<String>,
    options: Binding<AgreeOptions>,
) -> impl IntoView {
    let apply = move || {
        let wanted = Some(wanted.get_untracked()).filter(|text| !text.trim().is_empty());
        options.update(|options| {
            options.scale = listed(&scale.get_untracked());
            options.choices.metrics = wanted.into_iter().collect();
        })
    };
    let inputs = view! {
        <div class="actions bottom">
            {text_input(tr!("agree-scale"), scale.into())}
            <button type="submit">{tr!("agree-scale-apply")}</button>
        </div>
        <div class="actions bottom">
            {text_input(tr!("ratings-question-filter"), wanted.into())}
            <button type="submit">{tr!("ratings-question-apply")}</button>
        </div>
    };
    view! { <section class="card">{form(inputs, apply)}</section> }
}

/// A table's one question, or a row for each of several and then the chosen one in full.
fn questions(found: AgreementReport) -> AnyView {
    if found.further.is_empty() {
        return report(found);
    }
    let names = found.each_question().map(AgreementReport::question_name);
    let chosen = RwSignal::new(0usize);
    let choice = select(
        tr!("ratings-question-shown"),
        chosen.into(),
        names.enumerate().collect(),
    );
    let overview = view! {
        <p>{tr!("ratings-several-questions")}</p>
        {table(found.questions_table())}
        <div class="actions inline">{choice}</div>
    };
    let overview = card(found.title.clone(), overview);
    let in_full = move || {
        let mut question = found.each_question().nth(chosen.get())?.clone();
        question.question = Some(question.question_name());
        Some(untrack(|| report(question)))
    };
    (overview, in_full).into_any()
}

fn report(found: AgreementReport) -> AnyView {
    let has_ratings = found.agreement.n > 0;
    let summary = view! {
        <p class="verdict">{found.sentence()}</p>
        {has_ratings.then(|| (table(found.coefficients_table()), help(tr!("agreement-help"))))}
    };
    let title = found.question.as_ref().unwrap_or(&found.title);
    let summary = card(title.clone(), summary);
    let (pairs, selection) = found.main_pairs_table();
    let pairs = (!pairs.rows.is_empty())
        .then(|| card(tr!("agreement-pairs"), (table(pairs), selection.map(help))));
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
