//! Telling what kind of file each one is, by its content, and making tables of them.

use sealbook_ledger::{Result, bad_input, limits};

use crate::choices::Choices;
use crate::formats::archive::Archive;
use crate::formats::{delimited, frame, json_rows, parquet, summary, unread, workbook};
use crate::media::given::GivenFiles;
use crate::names::roles::ImportPurpose;
use crate::table::{Source, Table, without_code_fence};
use crate::tools;
use crate::tools::FileContent;

/// Excel before 2007, and any workbook with a password.
pub(crate) const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

impl Table {
    /// Reads files as tables without asking what they hold, to show them when that cannot be told.
    pub fn read_all(
        files: &[Source],
        purpose: ImportPurpose,
        choices: &Choices,
    ) -> Result<Vec<Self>> {
        any_tables(&GivenFiles::sort(files)?.tables, purpose, choices)
    }
}

pub(crate) fn tables(
    files: &[Source],
    purpose: ImportPurpose,
    choices: &Choices,
) -> Result<Vec<Table>> {
    let tables = any_tables(files, purpose, choices)?;
    if purpose == ImportPurpose::Compare {
        for table in &tables {
            summary::refuse_table(table, choices)?;
        }
    }
    Ok(tables)
}

fn any_tables(files: &[Source], purpose: ImportPurpose, choices: &Choices) -> Result<Vec<Table>> {
    let mut findings = Vec::new();
    for (index, file) in files.iter().enumerate() {
        limits::check_file_size(&file.name, file.bytes.len() as u64)?;
        if files[..index]
            .iter()
            .any(|earlier| earlier.name == file.name && earlier.bytes == file.bytes)
        {
            return Err(bad_input!("file-twice").at(&file.name));
        }
        findings.extend(
            read(file, purpose, choices)?
                .into_iter()
                .map(|finding| (file, finding)),
        );
    }
    tools::into_tables(findings, purpose, choices)
}

fn read(file: &Source, purpose: ImportPurpose, choices: &Choices) -> Result<Vec<FileContent>> {
    let blame = |problem: sealbook_ledger::Problem| problem.at(&file.name);
    if let Some(parsed) = frame::parse(file)? {
        let table = Table::new(file, file.name.clone(), parsed)?;
        return Ok(vec![FileContent::Table(table)]);
    }
    if file.is_parquet() {
        let rows = parquet::json_lines(file).map_err(blame)?;
        // Which tool wrote the rows is told later, and it may keep its scores in a long text.
        let choices = Choices {
            abridges_texts: false,
            ..choices.clone()
        };
        return read_text(&rows, true, file, purpose, &choices);
    }
    unread::refuse(file).map_err(blame)?;
    match Archive::open(&file.bytes).map_err(blame)? {
        Some(archive) if archive.has(workbook::MARK) => {
            return Ok(workbook::read(file, archive, choices)?
                .into_iter()
                .map(FileContent::Table)
                .collect());
        }
        Some(archive) => {
            unread::refuse_archive(&archive).map_err(blame)?;
            return Ok(vec![tools::read_archive(archive).map_err(blame)?]);
        }
        None if file.bytes.starts_with(COMPOUND_FILE) => {
            return Err(blame(bad_input!("workbook-old-or-locked")));
        }
        None => {}
    }
    let text = file.text(choices.encoding.as_deref()).map_err(blame)?;
    sealbook_ledger::json::refuse_web_page(text.as_bytes()).map_err(blame)?;
    let text = without_code_fence(&text);
    let is_named = |endings: &[&str]| {
        endings
            .iter()
            .any(|ending| file.name.to_lowercase().ends_with(ending))
    };
    let is_json = is_named(&[".json", ".jsonl", ".ndjson"])
        || (text.trim_start().starts_with(['[', '{']) && !is_named(&[".csv", ".tsv"]));
    read_text(text, is_json, file, purpose, choices)
}

fn read_text(
    text: &str,
    is_json: bool,
    file: &Source,
    purpose: ImportPurpose,
    choices: &Choices,
) -> Result<Vec<FileContent>> {
    if let Some(format) = tools::recognise(text) {
        return (format.read)(text, file, purpose);
    }
    if is_json && purpose == ImportPurpose::Compare {
        summary::refuse_json(text).map_err(|problem| problem.at(&file.name))?;
    }
    let parsed = if is_json {
        json_rows::parse(text, &file.name, choices)
    } else {
        delimited::parse(text, &file.name)
    }?;
    Ok(vec![FileContent::Table(Table::new(
        file,
        file.name.clone(),
        parsed,
    )?)])
}
