//! The four checks, and what they are told.

use sealbook_core::Result;
use sealbook_core::checks::Explanation;
use sealbook_core::report::{CheckInputs, Query, Venue};

use super::{Paper, text_of};
use crate::page::client::call;
use crate::page::explanation::whole_explanation;
use crate::page::prelude::*;
use crate::page::study::Seen;

pub fn card_of(paper: Paper, for_gate: Option<Seen>) -> AnyView {
    let translation: Binding<_> = remembered(Paper::key(paper.place, "translation"), None).into();
    let [names, unanchored] = ["names", "unanchored"]
        .map(|name| remembered(Paper::key(paper.place, name), String::new()));
    let pdf = RwSignal::new_local(Vec::<web_sys::File>::new());
    let query = Memo::new(move |_| {
        let unanchored = unanchored
            .get()
            .split_whitespace()
            .map(str::to_owned)
            .collect();
        Query::Check(
            paper.manuscript.get(),
            CheckInputs {
                names: listed(&names.get()),
                unanchored,
                translation: translation.get(),
            },
        )
    });
    let answer = RwSignal::new(None::<(Query, Result<Vec<Explanation>>)>);
    let run = move || {
        let asked = query.get_untracked();
        let pdf = pdf.get_untracked();
        spawn_local(async move {
            _ = answer.try_set(Some((asked.clone(), call(paper.request(asked), pdf).await)))
        });
    };
    // A pass says nothing of a text that has changed since.
    let current = Memo::new(move |_| {
        answer
            .get()
            .filter(|(asked, _)| *asked == query.get())
            .map(|(_, found)| found)
    });
    let choose = move |files| {
        pdf.set(files);
        answer.set(None);
    };
    let record = for_gate.map(|seen| {
        button("", tr!("ui-checks-record"), move || {
            let asked = query.get_untracked();
            let pdf = pdf.get_untracked();
            spawn_local(async move {
                let found: Result<Vec<Explanation>> = call(paper.request(asked.clone()), pdf).await;
                if let Ok(found) = &found {
                    seen.dispatch_with(
                        sealbook_core::report::record_command(found),
                        None,
                        Vec::new(),
                        drop,
                    );
                }
                answer.try_set(Some((asked, found)));
            });
        })
    });
    let inputs = view! {
        <div class="fields">{text_input(tr!("report-names"), names.into())} {text_input(tr!("report-unanchored"), unanchored.into())}</div>
        <div class="columns">
            {text_area(tr!("report-translation"), text_of(translation, "translation.md"))}
            <div class="stack">
                <DropZone label=tr!("report-pdf") on_files=choose />
                {move || pdf.get().first().map(|file| help(tr!("report-pdf-chosen", file = file.name())))}
            </div>
        </div>
        <details><summary>{tr!("report-venue")}</summary> <div class="stack">{venue(paper.manuscript.part(|own| &mut own.venue))}</div></details>
        <div class="actions"><button type="submit">{tr!("report-check")}</button> {record}</div>
    };
    let show = |found: Vec<Explanation>| {
        found
            .into_iter()
            .map(|own| view! { <section class="card scrutiny">{whole_explanation(own)}</section> })
            .collect_view()
    };
    (
        card(tr!("report-checks"), form(inputs, run)),
        loaded(current, show),
    )
        .into_any()
}

fn venue(venue: Binding<Venue>) -> impl IntoView {
    let label = |field: &str| tr!("report-venue-field", field = field);
    view! {
        <div class="fields">
            {text_input(label("style"), venue.part(|own| &mut own.style))}
            {number_input(label("fewest"), venue.part(|own| &mut own.abstract_sentences[0]))}
            {number_input(label("most"), venue.part(|own| &mut own.abstract_sentences[1]))}
            {number_input(label("pages"), venue.part(|own| &mut own.pages))}
        </div>
        <div class="actions">
            {checkbox(label("impact"), venue.part(|own| &mut own.impact_statement))}
            {checkbox(label("anonymous"), venue.part(|own| &mut own.anonymous))}
            {checkbox(label("fonts"), venue.part(|own| &mut own.type1_fonts))}
        </div>
    }
}
