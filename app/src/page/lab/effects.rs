//! Case × candidate: what each edit fixed and broke.

use sealbook_core::lab_view::{EffectGrid, EffectRow};
use sealbook_core::wording::tone::Tone;
use sealbook_study::persona::trial::LabelField;

use super::cards::case_card;
use crate::page::prelude::*;

/// The case, the real reply and the parent's prediction stand before the candidates.
const LEADING_COLUMNS: usize = 3;

pub fn grid(source: StudySource, iteration: u32) -> AnyView {
    let field = RwSignal::new(LabelField::Action);
    let grid = load(move || ViewEffects {
        source,
        iteration,
        field: field.get(),
    });
    // Until candidates have run there is no grid, and the explanation above says so.
    let found = Memo::new(move |_| grid.get()?.ok().filter(|grid| !grid.rows.is_empty()));
    view! {
        <Show when=move || found.with(Option::is_some)>
            <div class="title-row inline">
                <h3>{tr!("ui-lab-effects")}</h3>
                {select(
                    tr!("ui-lab-field"),
                    field.into(),
                    labelled(LabelField::ALL, LabelField::name),
                )}
            </div>
            {help(tr!("ui-lab-effects-help"))}
            {move || found.get().map(|grid| effects_table(source, grid))}
        </Show>
    }
    .into_any()
}

fn effects_table(source: StudySource, grid: EffectGrid) -> AnyView {
    let mut columns = vec![
        tr!("column-case"),
        tr!("ui-lab-actual"),
        tr!("ui-lab-parent"),
    ];
    columns.extend(grid.candidates);
    let rows = grid
        .rows
        .into_iter()
        .map(|row| case_row(source, grid.run, row));
    table_of("effects", columns, rows.collect_view())
}

/// A click on the case unfolds its texts below it.
fn case_row(source: StudySource, run: u32, row: EffectRow) -> AnyView {
    let is_open = RwSignal::new(false);
    let toggle = move |_| is_open.update(|is_open| *is_open = !*is_open);
    let width = LEADING_COLUMNS + row.cells.len();
    let case = row.case.clone();
    view! {
        <tr>
            <td>
                <button
                    type="button"
                    class="chip"
                    aria-expanded=move || is_open.get().to_string()
                    on:click=toggle
                >
                    {row.case}
                </button>
                <span class="help">{row.role}</span>
            </td>
            <td>{row.actual}</td>
            <td>{row.parent}</td>
            {row.cells.into_iter().map(effect_cell).collect_view()}
        </tr>
        {move || is_open.get().then(|| texts_row(source, run, case.clone(), width))}
    }
    .into_any()
}

fn effect_cell((tone, effect, value): (Option<Tone>, String, String)) -> AnyView {
    let Some(tone) = tone else {
        return view! { <td>{value} <span class="help">{effect}</span></td> }.into_any();
    };
    view! {
        <td data-tone=code(&tone)>
            <b>{tone.mark()} " " {effect}</b>
            <span>{value}</span>
        </td>
    }
    .into_any()
}

fn texts_row(source: StudySource, run: u32, case: String, width: usize) -> impl IntoView {
    let cards = load(move || ListCards(source, run));
    let texts = loaded(cards, move |cards| {
        cards
            .into_iter()
            .find(|card| card.case == case)
            .map(case_card)
    });
    view! { <tr><td colspan=width>{texts}</td></tr> }
}
