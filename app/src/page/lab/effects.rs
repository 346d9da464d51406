//! Case × candidate: what each edit fixed and broke.

use sealbook_core::lab_view::{Card, EffectGrid, EffectRow};
use sealbook_study::run::trial::LabelField;
use sealbook_study::wording::tone::Tone;

use super::cards;
use crate::page::prelude::*;

pub fn grid(whose: Whose, iteration: u32) -> AnyView {
    let field = RwSignal::new(LabelField::Action);
    let grid = load::<EffectGrid>(move || {
        Request::ReadLab(whose, LabQuery::Effects(iteration, field.get()))
    });
    // Until candidates have run there is no grid, and the readout above says so.
    let found = Memo::new(move |_| grid.get()?.ok().filter(|grid| !grid.rows.is_empty()));
    let table = move |EffectGrid {
                          run,
                          candidates,
                          rows,
                      }| {
        let columns: Vec<String> = [
            tr!("column-case"),
            tr!("ui-lab-actual"),
            tr!("ui-lab-parent"),
        ]
        .into_iter()
        .chain(candidates)
        .collect();
        table_of(
            "effects",
            columns,
            rows.into_iter()
                .map(|own| row(whose, run, own))
                .collect_view(),
        )
    };
    view! {
        <Show when=move || found.with(Option::is_some)>
            <div class="title-row inline">
                <h3>{tr!("ui-lab-effects")}</h3>
                {select(tr!("ui-lab-field"), field.into(), LabelField::ALL.iter().map(|field| (*field, field.name())))}
            </div>
            {help(tr!("ui-lab-effects-help"))}
            {move || found.get().map(table)}
        </Show>
    }
    .into_any()
}

fn row(
    whose: Whose,
    run: u32,
    EffectRow {
        case,
        role,
        actual,
        parent,
        cells,
    }: EffectRow,
) -> AnyView {
    let is_open = RwSignal::new(false);
    let width = cells.len() + 3;
    let wanted = StoredValue::new(case.clone());
    let cell = |(tone, effect, value): (Option<Tone>, String, String)| {
        match tone {
        Some(tone) => {
            view! { <td data-tone=code(&tone)><b>{tone.mark()} " " {effect}</b> <span>{value}</span></td> }.into_any()
        }
        None => view! { <td>{value} <span class="help">{effect}</span></td> }.into_any(),
    }
    };
    let texts = move || {
        let own = move |all: Vec<Card>| {
            all.into_iter()
                .find(|card| card.case == wanted.get_value())
                .map(cards::one)
        };
        view! { <tr><td colspan=width>{loaded(load(move || Request::ReadLab(whose, LabQuery::Cards(run))), own)}</td></tr> }
    };
    view! {
        <tr>
            <td>
                <button type="button" class="chip" aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)>{case}</button>
                <span class="help">{role}</span>
            </td>
            <td>{actual}</td> <td>{parent}</td> {cells.into_iter().map(cell).collect_view()}
        </tr>
        {move || is_open.get().then(texts)}
    }
    .into_any()
}
