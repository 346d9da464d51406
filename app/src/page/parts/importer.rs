//! The import screen's common part: the files, what their columns are taken to be, and what is
//! wrong with them.

use std::collections::BTreeMap;

use sealbook_core::view::{ImportReading, Offers, Preview, SheetPreview, forms};
use sealbook_import::media::{has_media_ending, has_table_ending, is_clutter};
use sealbook_import::{Choices, ColumnRole, ImportPurpose, Naming};

use crate::page::prelude::*;

/// Each has a list of roles to choose from, and a file of logs can have thousands.
const COLUMNS_AT_FIRST: usize = 40;

/// The worker's reading of a slot, which is `None` for an empty one.
pub type Previewed = Loading<Option<Preview>>;

/// Whether there are files, usable or not.
pub fn has_files(preview: Previewed) -> Memo<bool> {
    Memo::new(move |_| preview.with(|preview| matches!(preview, Some(Ok(Some(_))))))
}

/// `None` until there are files that can be used.
pub fn reading(preview: Previewed) -> Memo<Option<ImportReading>> {
    Memo::new(move |_| preview.get()?.ok()??.reading.ok())
}

#[component]
pub fn Importer(
    upload: UploadSlot,
    purpose: ImportPurpose,
    choices: Binding<Choices>,
    preview: Previewed,
    /// Runs when new files have taken the place of the old.
    on_filled: impl Fn() + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let fill = move |files| act_with_files(FillSlot(upload), files, move |()| on_filled());
    let show = move |preview: Option<Preview>| {
        Some(preview_card(preview?, purpose, choices, move || {
            fill(Vec::new())
        }))
    };
    let reads_other_tools = !matches!(purpose, ImportPurpose::Judge | ImportPurpose::Calibrate);
    let takes_media = takes_media(purpose);
    let from_folders = takes_media.then_some(is_importable as fn(&str) -> bool);
    view! {
        <section class="card stack">
            <DropZone label=tr!("import-drop") multiple=true from_folders on_files=fill />
            {help(tr!("import-shape", purpose = code(&purpose)))}
            {takes_media.then(|| help(tr!("media-import-help", purpose = code(&purpose))))}
            {reads_other_tools.then(|| help(tr!("import-tools")))}
        </section>
        {loaded(preview, show)}
    }
}

fn takes_media(purpose: ImportPurpose) -> bool {
    use ImportPurpose::{Cases, Existing, Labels, Outputs};
    matches!(purpose, Cases | Existing | Labels | Outputs)
}

/// Whether a file in a folder is one that an import could use.
fn is_importable(path: &str) -> bool {
    (has_media_ending(path) || has_table_ending(path)) && !path.split('/').any(is_clutter)
}

fn preview_card(
    preview: Preview,
    purpose: ImportPurpose,
    choices: Binding<Choices>,
    clear: impl Fn() + 'static,
) -> AnyView {
    let outcome = match preview.reading {
        Ok(reading) => list("notes", reading.notes).into_any(),
        Err(problem) => problem_box(&problem),
    };
    let further = further_choices(preview.offers, &preview.sheets, purpose, choices);
    let sheets = preview
        .sheets
        .into_iter()
        .map(|sheet| sheet_table(sheet, purpose, choices));
    let content = view! {
        {outcome}
        {further}
        {sheets.collect_view()}
        <div class="actions bottom">
            {encoding(choices.part(|choices| &mut choices.encoding))}
            {takes_media(purpose).then(|| as_text_checkbox(choices))}
            {button("quiet", tr!("import-clear"), clear)}
        </div>
    };
    card(tr!("import-read"), content)
}

fn as_text_checkbox(choices: Binding<Choices>) -> AnyView {
    let is_text = choices.map(
        |choices| !choices.text_columns.is_empty(),
        |choices, is_text: bool| choices.text_columns = Vec::from_iter(is_text.then(String::new)),
    );
    checkbox(tr!("media-import-as-text"), is_text)
}

/// Which sheet to read, which condition each file is, and which column holds each planned metric.
fn further_choices(
    offers: Offers,
    tables: &[SheetPreview],
    purpose: ImportPurpose,
    choices: Binding<Choices>,
) -> Option<AnyView> {
    let mut fields = Vec::new();
    if !offers.sheets.is_empty() {
        fields.push(sheet_select(offers.sheets, choices));
    }

    if purpose.roles().contains(&ColumnRole::Condition) {
        let kept = offers
            .sources
            .iter()
            .filter(|source| !source.name().is_empty());
        let can_leave_out = kept.count() > 1;
        for source in offers.sources {
            fields.push(condition_input(
                source,
                &offers.conditions,
                can_leave_out,
                choices,
            ));
        }
    }

    let columns = column_names(tables);
    let is_wide = columns.iter().any(|name| offers.conditions.contains(name));
    if matches!(purpose, ImportPurpose::Outputs | ImportPurpose::Scores) && !is_wide {
        for metric in offers.metrics {
            fields.push(metric_column_select(metric, &columns, choices));
        }
    }
    (!fields.is_empty()).then(|| field_row(fields))
}

fn column_names(tables: &[SheetPreview]) -> Vec<String> {
    let mut names = Vec::new();
    for table in tables {
        names.extend(table.columns.iter().map(|(name, _)| name.clone()));
    }
    names.sort();
    names.dedup();
    names
}

fn sheet_select(sheets: Vec<String>, choices: Binding<Choices>) -> AnyView {
    // Another sheet has other columns, so what was chosen for these is dropped.
    let choose = |choices: &mut Choices, sheet| {
        *choices = Choices {
            sheet,
            encoding: choices.encoding.take(),
            ..Choices::default()
        };
    };
    let sheet = choices.map(|choices| choices.sheet.clone(), choose);
    select(
        tr!("import-sheet"),
        sheet,
        optional(tr!("import-sheet-any"), named(sheets)),
    )
}

fn metric_column_select(metric: String, columns: &[String], choices: Binding<Choices>) -> AnyView {
    let label = tr!("import-metric-from", metric = metric);
    let name = metric.clone();
    let column = choices.map(
        move |choices| choices.metric_columns.get(&name).cloned(),
        move |choices, column| set(&mut choices.metric_columns, &metric, column),
    );
    select(
        label,
        column,
        optional(tr!("import-by-name"), named(columns.to_vec())),
    )
}

/// One of the plan's conditions, or without a plan any name.
fn condition_input(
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
            let name = Some(typed).filter(|name| !name.trim().is_empty());
            choices.update(|choices| choose(choices, name));
        };
        return field(
            label,
            view! {
                <input
                    dir="auto"
                    prop:value=name
                    on:change:target=move |event| rename(event.target().value())
                />
            },
        );
    }

    let mut options = optional(tr!("import-choose"), named(planned.to_vec()));
    if can_leave_out || name.is_empty() {
        options.push((Some(String::new()), tr!("import-leave-out")));
    }
    let chosen = Some(name).filter(|name| name.is_empty() || planned.contains(name));
    select(label, choices.map(move |_| chosen.clone(), choose), options)
}

fn set(chosen: &mut BTreeMap<String, String>, key: &str, value: Option<String>) {
    match value {
        Some(value) => chosen.insert(key.to_owned(), value),
        None => chosen.remove(key),
    };
}

fn sheet_table(
    sheet: SheetPreview,
    purpose: ImportPurpose,
    choices: Binding<Choices>,
) -> impl IntoView {
    let title = tr!("import-file", file = sheet.file, rows = sheet.rows);
    let name = sheet.name.clone().map(|name| pill(None, name));
    let count = sheet.columns.len();
    let limit = RwSignal::new(COLUMNS_AT_FIRST);
    let table = move || {
        let shown = sheet.with_columns_up_to(limit.get());
        untrack(|| sample_table(shown, purpose, choices))
    };
    let more = move || {
        let label = tr!("import-all-columns", count = count);
        (limit.get() < count).then(|| button("quiet", label, move || limit.set(count)))
    };
    view! {
        <h3>{title} " " {name}</h3>
        <div class="scroll">{table}</div>
        {more}
    }
}

fn sample_table(sheet: SheetPreview, purpose: ImportPurpose, choices: Binding<Choices>) -> AnyView {
    let heads = sheet
        .columns
        .into_iter()
        .map(|(name, role)| column_head(name, role, purpose, choices));
    view! {
        <table class="preview">
            <thead><tr>{heads.collect_view()}</tr></thead>
            <tbody>{sheet.sample.into_iter().map(sample_row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

/// A column's name, over the choice of its role.
fn column_head(
    name: String,
    role: ColumnRole,
    purpose: ImportPurpose,
    choices: Binding<Choices>,
) -> impl IntoView {
    let column = name.clone();
    let chosen = choices.map(
        move |_| role,
        move |choices, role| forms::assign(choices, &column, role),
    );
    let mut roles = labelled(purpose.roles(), ColumnRole::name);
    if role == ColumnRole::Unknown {
        roles.insert(0, (role, tr!("import-choose")));
    }
    view! { <th scope="col">{(!name.is_empty()).then(|| select(name, chosen, roles))}</th> }
}

fn sample_row(cells: Vec<Option<String>>) -> impl IntoView {
    view! { <tr>{cells.into_iter().map(sample_cell).collect_view()}</tr> }
}

/// `None` is a text that nobody is to see yet.
fn sample_cell(text: Option<String>) -> impl IntoView {
    let is_masked = text.is_none();
    view! { <td class:masked=is_masked>{text.unwrap_or_else(|| tr!("import-hidden"))}</td> }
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
    let options = optional("UTF-8, UTF-16".to_owned(), named(others.map(str::to_owned)));
    select(tr!("import-encoding"), chosen, options)
}
