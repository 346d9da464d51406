//! The answer of any check, inside a card.

use sealbook_core::checks::{Explanation, Titled, TitledText};
use sealbook_core::view::TextTable;
use sealbook_core::view::chart::ChartData;
use sealbook_core::wording::tone::CheckLine;

use super::figure::ChartTable;
use crate::page::parts::figure::Figure;
use crate::page::prelude::*;

/// A check's conclusion, with what it rests on.
pub fn headline(sentence: String, checks: Vec<CheckLine>, notes: Vec<String>) -> AnyView {
    view! {
        <h2 class="verdict">{sentence}</h2>
        <ul class="checks">{checks.into_iter().map(check_line).collect_view()}</ul>
        {list("notes", notes)}
    }
    .into_any()
}

fn check_line(check: CheckLine) -> impl IntoView {
    view! {
        <li data-tone=code(&check.tone)>
            <strong>{check.tone.mark()} " " {check.title}</strong>
            <span>{check.detail}</span>
        </li>
    }
}

/// The last table holds the chart's figures, and goes behind its Table button.
pub fn explanation(mut found: Explanation) -> AnyView {
    let plotted = found.figure.as_ref().and_then(|_| found.tables.pop());
    drawn(found, plotted.map(|titled| titled.table))
}

/// With every table in sight, for an explanation whose chart has no table of its own.
pub fn whole_explanation(found: Explanation) -> AnyView {
    drawn(found, None)
}

fn drawn(found: Explanation, plotted: Option<TextTable>) -> AnyView {
    view! {
        <div class="stack readout">
            <div class="actions">{found.label.map(|(tone, text)| pill(Some(tone), text))}</div>
            {headline(found.sentence, found.checks, found.notes)}
            {found.passages.into_iter().map(passage).collect_view()}
            {found.figure.map(|data| chart(data, plotted))}
            {found.tables.into_iter().map(titled_table).collect_view()}
        </div>
    }
    .into_any()
}

fn chart(data: ChartData, plotted: Option<TextTable>) -> impl IntoView {
    let title = data.title();
    let table = Signal::stored(plotted.map(ChartTable::from));
    let draw = Callback::new(move |style| Some(data.draw(style)));
    view! {
        <Figure name="chart" title explanation=String::new() draw table is_inner=true />
    }
}

fn passage(passage: TitledText) -> impl IntoView {
    view! {
        <h3>{passage.title}</h3>
        <div class="verbatim">{copyable(passage.text)}</div>
    }
}

fn titled_table(titled: Titled) -> impl IntoView {
    view! { <h3>{titled.title}</h3> {table(titled.table)} }
}

/// Follows the request's signals.
pub fn answer<R: Request<Reply = Explanation>>(request: impl Fn() -> R + 'static) -> AnyView {
    loaded(load(request), explanation)
}
