//! A table that a program had in memory. Its header and its decimal mark are known, so nothing about
//! its layout is guessed.

use sealbook_ledger::Result;

use crate::table::{Parsed, Row, Source, check_row_count};

/// CSV follows it. No text file begins so.
const MARK: &str = "\0sealbook-frame\n";

impl Source {
    /// The content of a source for some columns of equal length. A missing cell is empty, and a
    /// number has a decimal point and no grouping.
    pub fn frame_content(headers: &[String], columns: &[Vec<impl AsRef<str>>]) -> String {
        let mut writer = csv::Writer::from_writer(MARK.as_bytes().to_vec());
        let mut written = writer.write_record(headers);
        for row in 0..columns.first().map_or(0, Vec::len) {
            let cells = columns.iter().map(|column| column[row].as_ref());
            written = written.and(writer.write_record(cells));
        }
        written.expect("a header for each column");
        let bytes = writer.into_inner().expect("it writes to memory");
        String::from_utf8(bytes).expect("every cell is text")
    }
}

/// `None` unless the file is a frame.
pub(crate) fn parse(file: &Source) -> Result<Option<Parsed>> {
    let Some(content) = file.bytes.strip_prefix(MARK.as_bytes()) else {
        return Ok(None);
    };
    let mut reader = csv::Reader::from_reader(content);
    let Ok(headers) = reader.headers() else {
        return Ok(None);
    };
    let mut parsed = Parsed {
        columns: headers.iter().map(|name| name.trim().to_owned()).collect(),
        has_typed_fractions: true,
        ..Parsed::default()
    };
    for (record, number) in reader.records().zip(1..) {
        let Ok(cells) = record else {
            return Ok(None);
        };
        check_row_count(number, &file.name)?;
        if !cells.as_slice().is_empty() {
            parsed.rows.push(Row { number, cells });
        }
    }
    Ok(Some(parsed))
}
