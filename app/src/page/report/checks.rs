//! The four checks, and what they are told.

use sealbook_core::Result;
use sealbook_core::report::{CheckInputs, MarkdownText, ReportCheck, Venue, command_to_record};
use web_sys::File;

use super::{ReportContext, draft_key};
use crate::page::parts::explanation::whole_explanation;
use crate::page::prelude::*;

/// The form of the checks, and their results. With `for_gate`, these can be recorded.
pub fn cards(report: ReportContext, for_gate: Option<Seen>) -> AnyView {
    let checker = ReportChecker::new(report);
    // A pass says nothing of a text that has changed since.
    let current = Memo::new(move |_| {
        let (asked, found) = checker.answer.get()?;
        (asked == checker.request()).then_some(found)
    });
    let form = form(inputs(checker, for_gate), move || checker.run(None));
    (card(tr!("report-checks"), form), loaded(current, results)).into_any()
}

type CheckOutcome = Result<Vec<ReportCheck>>;

/// What the checks are told, and what they last answered.
#[derive(Clone, Copy)]
struct ReportChecker {
    report: ReportContext,
    names: RwSignal<String>,
    unanchored: RwSignal<String>,
    translation: RwSignal<Option<MarkdownText>>,
    pdf: RwSignal<Vec<File>, LocalStorage>,
    answer: RwSignal<Option<(CheckReport, CheckOutcome)>>,
}

impl ReportChecker {
    fn new(report: ReportContext) -> Self {
        Self {
            report,
            names: remembered(draft_key(report.place, "names"), String::new()),
            unanchored: remembered(draft_key(report.place, "unanchored"), String::new()),
            translation: remembered(draft_key(report.place, "translation"), None),
            pdf: RwSignal::new_local(Vec::new()),
            answer: RwSignal::new(None),
        }
    }

    fn request(self) -> CheckReport {
        let unanchored = self.unanchored.get();
        let inputs = CheckInputs {
            names: listed(&self.names.get()),
            unanchored: unanchored.split_whitespace().map(str::to_owned).collect(),
            translation: self.translation.get(),
        };
        CheckReport {
            place: self.report.place,
            manuscript: self.report.manuscript.get(),
            inputs,
        }
    }

    fn run(self, record_in: Option<Seen>) {
        let request = untrack(|| self.request());
        let pdf = self.pdf.get_untracked();
        spawn_local(async move {
            let found = call_with_files(request.clone(), pdf).await;
            if let Some(seen) = record_in
                && let Ok(found) = &found
            {
                seen.perform(command_to_record(found));
            }
            self.answer.try_set(Some((request, found)));
        });
    }
}

fn inputs(checker: ReportChecker, for_gate: Option<Seen>) -> impl IntoView {
    let choose_pdf = move |files| {
        checker.pdf.set(files);
        checker.answer.set(None);
    };
    let chosen_pdf = move || {
        let name = checker.pdf.read().first()?.name();
        Some(help(tr!("report-pdf-chosen", file = name)))
    };
    let venue = checker
        .report
        .manuscript
        .part(|manuscript| &mut manuscript.venue);
    let record =
        for_gate.map(|seen| button("", tr!("ui-checks-record"), move || checker.run(Some(seen))));
    view! {
        <div class="fields">
            {text_input(tr!("report-names"), checker.names.into())}
            {text_input(tr!("report-unanchored"), checker.unanchored.into())}
        </div>
        <div class="columns">
            {text_area(tr!("report-translation"), translation_text(checker.translation.into()))}
            <div class="stack">
                <DropZone label=tr!("report-pdf") on_files=choose_pdf />
                {chosen_pdf}
            </div>
        </div>
        <details>
            <summary>{tr!("report-venue")}</summary>
            <div class="stack">{venue_fields(venue)}</div>
        </details>
        <div class="actions">
            <button type="submit">{tr!("report-check")}</button>
            {record}
        </div>
    }
}

/// An empty text is no translation.
fn translation_text(translation: Binding<Option<MarkdownText>>) -> Binding<String> {
    let write = |translation: &mut Option<MarkdownText>, text: String| {
        let name = "translation.md".to_owned();
        *translation = (!text.is_empty()).then_some(MarkdownText { name, text });
    };
    translation.map(
        |translation| translation.clone().unwrap_or_default().text,
        write,
    )
}

fn results(checks: Vec<ReportCheck>) -> impl IntoView {
    let mut cards = Vec::new();
    for check in checks {
        let content = whole_explanation(check.explanation());
        cards.push(view! { <section class="card scrutiny">{content}</section> });
    }
    cards
}

fn venue_fields(venue: Binding<Venue>) -> impl IntoView {
    let label = |field: &str| tr!("report-venue-field", field = field);
    view! {
        <div class="fields">
            {text_input(label("style"), venue.part(|venue| &mut venue.style))}
            {number_input(label("fewest"), venue.part(|venue| &mut venue.abstract_sentences[0]))}
            {number_input(label("most"), venue.part(|venue| &mut venue.abstract_sentences[1]))}
            {number_input(label("pages"), venue.part(|venue| &mut venue.pages))}
        </div>
        <div class="actions">
            {checkbox(label("impact"), venue.part(|venue| &mut venue.impact_statement))}
            {checkbox(label("anonymous"), venue.part(|venue| &mut venue.anonymous))}
            {checkbox(label("fonts"), venue.part(|venue| &mut venue.type1_fonts))}
        </div>
    }
}
