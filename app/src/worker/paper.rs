//! Answering the Report screen.

use sealbook_core::report::{Query, ReportFormat, zipped};
use sealbook_core::view::RunLine;
use sealbook_core::{Result, Source, report};
use sealbook_ledger::bad_input;
use sealbook_messages::code;
use sealbook_study::run::Run;
use sealbook_study::study::Study;
use wasm_bindgen::JsValue;

use super::progress;
use crate::browser::{text_file, to_js};

pub fn answer(book: &Study, run: &Run, query: Query, files: &[Source]) -> Result<JsValue> {
    let progress = &mut progress();
    let study = RunLine::new(run).file_stem();
    Ok(match query {
        Query::Preview(part, manuscript) => to_js(&report::paper(
            &book,
            run,
            part,
            &manuscript,
            (ReportFormat::Html, &study),
            progress,
        )?),
        Query::References => to_js(&report::references(&book, run, progress)?),
        Query::Download(part, manuscript, format) => {
            let stem = format!("{study}-{}", code(&part));
            let written = report::paper(&book, run, part, &manuscript, (format, &stem), progress)?;
            let file = match written.files.as_slice() {
                [(name, text)] => text_file(name, text),
                several => zip_file(&format!("{stem}.zip"), &zipped(several)),
            };
            with_notes(file, &written.notes)
        }
        Query::Check(manuscript, scrutiny) => to_js(&report::check_report(
            &book,
            run,
            &manuscript,
            &scrutiny,
            files.first(),
            progress,
        )?),
        Query::ReviewersZip(manuscript) => {
            let checker = files.first().ok_or_else(|| bad_input!("checker-needed"))?;
            let (zip, notes) = report::reviewers_zip(&book, run, &manuscript, checker, progress)?;
            with_notes(zip_file(&format!("{study}-for-review.zip"), &zip), &notes)
        }
    })
}

fn zip_file(name: &str, bytes: &[u8]) -> web_sys::File {
    let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
    web_sys::File::new_with_u8_array_sequence(&parts, name).expect("bytes make a file")
}

fn with_notes(file: web_sys::File, notes: &[String]) -> JsValue {
    js_sys::Array::of2(&file, &to_js(&notes)).into()
}
