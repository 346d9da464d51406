//! The import screen's common part: the files, what their columns are taken to be, and what is wrong with them.

use sealbook_core::Result;
use sealbook_core::import::{Choices, Purpose, Role};
use sealbook_core::report::{Preview, Reading, SheetPreview};

use super::prelude::*;

pub type Previewed = Memo<Option<Result<Option<Preview>>>>;

/// `None` until there are files that can be used.
pub fn reading(preview: Previewed) -> Memo<Option<Reading>> {
    Memo::new(move |_| preview.get()?.ok()??.reading.ok())
}

#[component]
pub fn Importer(
    tray: Tray,
    purpose: Purpose,
    choices: Bound<Choices>,
    preview: Previewed,
    /// Runs when new files have taken the place of the old.
    on_filled: impl Fn() + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let fill = move |files| act(Request::Fill(tray), files, move |()| on_filled());
    let read = move |preview: Option<Preview>| {
        preview.map(|Preview { sheets, reading }| {
            let outcome = match reading {
                Ok(reading) => list("notes", reading.notes).into_any(),
                Err(problem) => problem_box(&problem),
            };
            let sheets = sheets.into_iter().map(|sheet| columns(sheet, purpose, choices)).collect_view();
            card(tr!("import-read"), view! {
                {outcome} {sheets}
                <div class="actions bottom">{encoding(choices)} {button("quiet", tr!("import-clear"), move || fill(vec![]))}</div>
            })
        })
    };
    view! {
        <section class="card stack">
            <DropZone label=tr!("import-drop") multiple=true on_files=fill />
            {help(tr!("import-shape", purpose = code(&purpose)))}
        </section>
        {loaded(preview, read)}
    }
}

fn columns(sheet: SheetPreview, purpose: Purpose, choices: Bound<Choices>) -> impl IntoView {
    let head = |(name, role): (String, Role)| {
        let column = name.clone();
        let chosen = choices.map(move |_| role, move |choices, role| choices.assign(&column, role));
        view! { <th scope="col">{(!name.is_empty()).then(|| select(name, chosen, purpose.roles().iter().map(|role| (*role, role.name()))))}</th> }
    };
    let row = |cells: Vec<Option<String>>| {
        let cell = |text: Option<String>| view! { <td class:masked=text.is_none()>{text.clone().unwrap_or_else(|| tr!("import-hidden"))}</td> };
        view! { <tr>{cells.into_iter().map(cell).collect_view()}</tr> }
    };
    view! {
        <h3>{tr!("import-file", file = sheet.file, rows = sheet.rows)}</h3>
        <div class="scroll">
            <table class="preview">
                <thead><tr>{sheet.columns.into_iter().map(head).collect_view()}</tr></thead>
                <tbody>{sheet.sample.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}

fn encoding(choices: Bound<Choices>) -> AnyView {
    let others =
        ["windows-1252", "euc-kr", "shift_jis", "gb18030", "big5", "windows-1250", "windows-1251", "macintosh"];
    let options = [(None, "UTF-8, UTF-16".to_owned())]
        .into_iter()
        .chain(others.map(|name| (Some(name.to_owned()), name.to_owned())));
    select(tr!("import-encoding"), choices.part(|choices| &mut choices.encoding), options)
}
