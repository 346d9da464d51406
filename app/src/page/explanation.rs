//! The answer of any check, inside a card.

use sealbook_core::checks::{Explanation, Titled, TitledText};
use sealbook_core::view::TextTable;
use sealbook_study::wording::tone::CheckLine;

use super::figure::Figure;
use super::prelude::*;

pub fn headline(sentence: String, checks: Vec<CheckLine>, notes: Vec<String>) -> AnyView {
    let check = |CheckLine {
                     tone,
                     title,
                     detail,
                 }| view! { <li data-tone=code(&tone)><strong>{tone.mark()} " " {title}</strong> <span>{detail}</span></li> };
    view! { <h2 class="verdict">{sentence}</h2> <ul class="checks">{checks.into_iter().map(check).collect_view()}</ul> {list("notes", notes)} }.into_any()
}

/// The last table holds the chart's figures, and goes behind its Table button.
pub fn explanation(mut found: Explanation) -> AnyView {
    let plotted = found.figure.as_ref().and_then(|_| found.tables.pop());
    drawn(found, plotted.map(|own| own.table))
}

/// With every table in sight, for a readout whose chart has no table of its own.
pub fn whole_explanation(found: Explanation) -> AnyView {
    drawn(found, None)
}

fn drawn(found: Explanation, plotted: Option<TextTable>) -> AnyView {
    let Explanation {
        label,
        sentence,
        checks,
        notes,
        passages,
        figure,
        tables,
        ..
    } = found;
    let chart = figure.map(|figure| {
        let title = figure.title();
        let table = Signal::stored(plotted.map(|own| [own.clone(), own]));
        let draw = Callback::new(move |style| Some(figure.draw(style)));
        view! { <Figure name="chart" title explanation=String::new() draw table is_inner=true /> }
    });
    let titled = |Titled {
                      title, table: rows, ..
                  }| view! { <h3>{title}</h3> {table(rows)} };
    let passage = |TitledText { title, text }| view! { <h3>{title}</h3> <div class="verbatim">{copyable(text)}</div> };
    view! {
        <div class="stack readout">
            <div class="actions">{label.map(|(tone, text)| pill(Some(tone), text))}</div>
            {headline(sentence, checks, notes)}
            {passages.into_iter().map(passage).collect_view()}
            {chart}
            {tables.into_iter().map(titled).collect_view()}
        </div>
    }
    .into_any()
}

/// Follows the request's signals.
pub fn answer(request: impl Fn() -> Request + 'static) -> AnyView {
    loaded(load(request), explanation)
}
