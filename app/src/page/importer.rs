//! The import screen's common part: the files, what their columns are taken to be, and what is
//! wrong with them.

use std::collections::BTreeMap;

use sealbook_core::Result;
use sealbook_core::view::{ImportReading, Offers, Preview, SheetPreview};
use sealbook_import::{Choices, ColumnRole, ImportPurpose, Naming};

use super::prelude::*;

pub type Previewed = Memo<Option<Result<Option<Preview>>>>;

/// `None` until there are files that can be used.
pub fn reading(preview: Previewed) -> Memo<Option<ImportReading>> {
    Memo::new(move |_| preview.get()?.ok()??.reading.ok())
}

#[component]
pub fn Importer(
    tray: UploadSlot,
    purpose: ImportPurpose,
    choices: Binding<Choices>,
    preview: Previewed,
    /// Runs when new files have taken the place of the old.
    on_filled: impl Fn() + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let fill = move |files| act(Request::Fill(tray), files, move |()| on_filled());
    let read = move |preview: Option<Preview>| {
        preview.map(|Preview { sheets, reading, offers }| {
            let outcome = match reading {
                Ok(reading) => list("notes", reading.notes).into_any(),
                Err(problem) => problem_box(&problem),
            };
            let further = further_choices(offers, &sheets, purpose, choices);
            let sheets = sheets.into_iter().map(|sheet| columns(sheet, purpose, choices)).collect_view();
            card(tr!("import-read"), view! {
                {outcome} {further} {sheets}
                <div class="actions bottom">{encoding(choices.part(|choices| &mut choices.encoding))} {button("quiet", tr!("import-clear"), move || fill(vec![]))}</div>
            })
        })
    };
    view! {
        <section class="card stack">
            <DropZone label=tr!("import-drop") multiple=true on_files=fill />
            {help(tr!("import-shape", purpose = code(&purpose)))}
            {(!matches!(purpose, ImportPurpose::Judge | ImportPurpose::Calibrate)).then(|| help(tr!("import-tools")))}
        </section>
        {loaded(preview, read)}
    }
}

/// Which sheet to read, which condition each file is, and which column holds each planned metric.
fn further_choices(
    offers: Offers,
    tables: &[SheetPreview],
    purpose: ImportPurpose,
    choices: Binding<Choices>,
) -> Option<AnyView> {
    let Offers {
        sheets,
        sources,
        conditions,
        metrics,
    } = offers;
    let mut fields = Vec::new();
    if !sheets.is_empty() {
        // Another sheet has other columns.
        let sheet = choices.map(
            |choices| choices.sheet.clone(),
            |choices, sheet| {
                *choices = Choices {
                    sheet,
                    encoding: choices.encoding.take(),
                    ..Choices::default()
                }
            },
        );
        fields.push(select(
            tr!("import-sheet"),
            sheet,
            or_else(tr!("import-sheet-any"), &sheets),
        ));
    }
    if purpose.roles().contains(&ColumnRole::Condition) {
        let can_leave_out = sources
            .iter()
            .filter(|source| !source.name().is_empty())
            .count()
            > 1;
        fields.extend(
            sources
                .into_iter()
                .map(|source| condition(source, &conditions, can_leave_out, choices)),
        );
    }
    let mut columns: Vec<String> = tables
        .iter()
        .flat_map(|table| &table.columns)
        .map(|(name, _)| name.clone())
        .collect();
    columns.sort();
    columns.dedup();
    let is_wide = columns.iter().any(|column| conditions.contains(column));
    for metric in metrics
        .into_iter()
        .filter(|_| matches!(purpose, ImportPurpose::Outputs | ImportPurpose::Scores) && !is_wide)
    {
        let label = tr!("import-metric-from", metric = metric);
        let name = metric.clone();
        let column = choices.map(
            move |choices| choices.metric_columns.get(&name).cloned(),
            move |choices, column| set(&mut choices.metric_columns, &metric, column),
        );
        fields.push(select(
            label,
            column,
            or_else(tr!("import-by-name"), &columns),
        ));
    }
    (!fields.is_empty()).then(|| view! { <div class="fields">{fields}</div> }.into_any())
}

/// One of the plan's conditions, or without a plan any name.
fn condition(
    source: Naming,
    planned: &[String],
    can_leave_out: bool,
    choices: Binding<Choices>,
) -> AnyView {
    let label = tr!("import-source-is", source = source.found);
    let name = source.name().to_owned();
    let choose =
        move |choices: &mut Choices, name| set(&mut choices.conditions, &source.found, name);
    if planned.is_empty() {
        // On change and not on input, since the files are then read again and this field is drawn
        // anew.
        let rename = move |typed: String| {
            choices.update(|choices| {
                choose(choices, Some(typed).filter(|name| !name.trim().is_empty()))
            })
        };
        return field(
            label,
            view! { <input dir="auto" prop:value=name on:change:target=move |event| rename(event.target().value()) /> },
        );
    }
    let left_out =
        (can_leave_out || name.is_empty()).then(|| (Some(String::new()), tr!("import-leave-out")));
    let chosen = Some(name).filter(|name| name.is_empty() || planned.contains(name));
    select(
        label,
        choices.map(move |_| chosen.clone(), choose),
        or_else(tr!("import-choose"), planned).chain(left_out),
    )
}

fn or_else(unchosen: String, names: &[String]) -> impl Iterator<Item = (Option<String>, String)> {
    [(None, unchosen)]
        .into_iter()
        .chain(names.iter().map(|name| (Some(name.clone()), name.clone())))
}

fn set(chosen: &mut BTreeMap<String, String>, key: &str, value: Option<String>) {
    chosen.remove(key);
    chosen.extend(value.map(|value| (key.to_owned(), value)));
}

fn columns(
    sheet: SheetPreview,
    purpose: ImportPurpose,
    choices: Binding<Choices>,
) -> impl IntoView {
    let head = |(name, role): (String, ColumnRole)| {
        let column = name.clone();
        let chosen = choices.map(
            move |_| role,
            move |choices, role| sealbook_core::view::forms::assign(choices, &column, role),
        );
        let unchosen = (role == ColumnRole::Unknown).then(|| (role, tr!("import-choose")));
        let roles = unchosen
            .into_iter()
            .chain(purpose.roles().iter().map(|role| (*role, role.name())));
        view! { <th scope="col">{(!name.is_empty()).then(|| select(name, chosen, roles))}</th> }
    };
    let row = |cells: Vec<Option<String>>| {
        let cell = |text: Option<String>| view! { <td class:masked=text.is_none()>{text.clone().unwrap_or_else(|| tr!("import-hidden"))}</td> };
        view! { <tr>{cells.into_iter().map(cell).collect_view()}</tr> }
    };
    view! {
        <h3>{tr!("import-file", file = sheet.file, rows = sheet.rows)} " " {sheet.name.map(|name| pill(None, name))}</h3>
        <div class="scroll">
            <table class="preview">
                <thead><tr>{sheet.columns.into_iter().map(head).collect_view()}</tr></thead>
                <tbody>{sheet.sample.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}

pub fn encoding(chosen: Binding<Option<String>>) -> AnyView {
    let others = [
        "windows-1252",
        "euc-kr",
        "shift_jis",
        "gb18030",
        "big5",
        "windows-1250",
        "windows-1251",
        "macintosh",
    ];
    let options = [(None, "UTF-8, UTF-16".to_owned())]
        .into_iter()
        .chain(others.map(|name| (Some(name.to_owned()), name.to_owned())));
    select(tr!("import-encoding"), chosen, options)
}
