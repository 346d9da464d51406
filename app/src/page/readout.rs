//! The answer of any check, inside a card.

use sealbook_core::checks::{Readout, Titled};
use sealbook_core::report::Check;

use super::figure::Figure;
use super::prelude::*;

pub fn headline(sentence: String, checks: Vec<Check>, notes: Vec<String>) -> AnyView {
    let check = |Check { tone, title, detail }| view! { <li data-tone=code(&tone)><strong>{tone.mark()} " " {title}</strong> <span>{detail}</span></li> };
    view! { <h2 class="verdict">{sentence}</h2> <ul class="checks">{checks.into_iter().map(check).collect_view()}</ul> {list("notes", notes)} }.into_any()
}

pub fn readout(Readout { label, sentence, checks, notes, figure, mut tables, .. }: Readout) -> AnyView {
    // The last table holds the chart's figures.
    let chart = figure.and_then(|figure| {
        let (title, plotted) = (figure.title(), tables.pop()?.table);
        let (draw, table) =
            (Callback::new(move |style| Some(figure.draw(style))), Signal::stored(Some([plotted.clone(), plotted])));
        Some(view! { <Figure name="chart" title explanation=String::new() draw table is_inner=true /> })
    });
    let titled = |Titled { title, table: rows, .. }| view! { <h3>{title}</h3> {table(rows)} };
    view! {
        <div class="stack readout">
            <div class="actions">{label.map(|(tone, text)| pill(Some(tone), text))}</div>
            {headline(sentence, checks, notes)}
            {chart}
            {tables.into_iter().map(titled).collect_view()}
        </div>
    }
    .into_any()
}

/// Follows the request's signals.
pub fn answer(request: impl Fn() -> Request + 'static) -> AnyView {
    loaded(load(request), readout)
}
