//! The Results screen, for a study, a quick compare and a checked bundle alike.

mod cases;
mod charts;
mod inquiries;

use sealbook_core::view::{Headline, ResultsView, TextTable};

use super::explanation::{explanation, headline};
use super::prelude::*;

#[component]
pub fn Results(
    subject: ResultsSource,
    /// For a quick compare, the inputs for what the headline rests on.
    #[prop(optional)]
    switches: ViewFn,
) -> impl IntoView {
    let subject = StoredValue::new(subject);
    loaded(
        load(move || Request::Report(subject.get_value())),
        move |report: ResultsView| {
            let candidate = RwSignal::new(report.leader());
            let tables = tables(&report);
            if let Some(found) = report.instrument.clone() {
                return (view! { <section class="card stack">{explanation(found)} {evidence(&report)}</section> }, tables)
                .into_any();
            }
            let report = StoredValue::new(report);
            view! {
            {verdict(report, candidate, switches.run())}
            <div class="columns charts"><charts::Forest report /> <charts::Frontier report subject /></div>
            <cases::Cases report subject candidate />
            <inquiries::Inquiries report subject candidate />
            {raters(report, subject)}
            {tables}
        }
        .into_any()
        },
    )
}

fn verdict(
    report: StoredValue<ResultsView>,
    candidate: RwSignal<String>,
    switches: AnyView,
) -> impl IntoView {
    let finding = Memo::new(move |_| report.read_value().finding(&candidate.get()));
    let (class, _) = report.read_value().evidence();
    let candidates = report.read_value().candidates();
    let choose = (candidates.len() > 1).then(|| {
        select(
            tr!("results-candidate"),
            candidate.into(),
            named(candidates),
        )
    });
    let body = move |Headline {
                         sentence,
                         checks,
                         notes,
                         ..
                     }| match report.read_value().overview() {
        Some(overview) => {
            view! { <h2 class="verdict">{overview.sentence}</h2> {table(overview.table)} }
                .into_any()
        }
        None => headline(sentence, checks, notes),
    };
    view! {
        <section class="card stack">
            <div class="title-row inline">
                <div class="actions">{move || finding.get()?.label.map(|(tone, text)| pill(Some(tone), text))} {pill(None, class)}</div>
                {choose}
            </div>
            {move || finding.get().map(body)}
            {switches}
            {evidence(&report.read_value())}
        </section>
    }
}

fn evidence(report: &ResultsView) -> AnyView {
    let (class, meaning) = report.evidence();
    view! { <p class="help"><b>{class} ". "</b> {meaning} " " {report.statements.join(" ")}</p> }
        .into_any()
}

/// What the raters' answers say about the verdict. It takes an analysis for each rater, so it comes
/// last.
fn raters(report: StoredValue<ResultsView>, subject: StoredValue<ResultsSource>) -> AnyView {
    loaded(
        load(move || Request::LeaveOut(subject.get_value())),
        move |found: Option<(String, TextTable)>| {
            let findings = list("notes", report.read_value().rating_findings.clone());
            let left_out = found.map(|(sentence, rows)| view! { <p>{sentence}</p> {table(rows)} });
            (left_out.is_some() || findings.is_some())
                .then(|| card(tr!("raters-title"), (left_out, findings)))
        },
    )
}

fn tables(report: &ResultsView) -> impl IntoView + use<> {
    let pareto = &report.results.pareto;
    let exclusions = report.exclusions();
    let has_frontier = pareto.metrics.len() > 2 && pareto.n > 0;
    view! {
        {list("notes", report.deviations.clone()).map(|lines| card(tr!("results-deviations"), lines))}
        {card(tr!("heading-means"), table_over(report.means_table(), report.means_figures()))}
        {report.instrument.is_none().then(|| folded(tr!("heading-contrasts"), (table_over(report.contrasts_table(), report.contrasts_figures()), list("notes", report.method_notes()), help(tr!("short-form-legend")), help(tr!("results-p-help"))).into_any()))}
        {has_frontier.then(|| folded(tr!("results-full-frontier"), (table(report.frontier_table(pareto)), help(tr!("results-frontier-help"))).into_any()))}
        {list("notes", exclusions).map(|lines| folded(tr!("results-exclusions"), lines))}
        {list("notes", report.reading.clone()).map(|lines| card(tr!("import-read"), lines))}
    }
}
