//! Turns a Parquet file into JSON Lines, which the readers of tables and of tools' logs take.
//!
//! It is a crate of its own so that the app can fetch it as a separate program, on first use. It
//! must not know what any column means.
//!
//! Each module uses only those before it: `damage`, `budget`, `pages`, `scalars`, `columns`,
//! `schema`, `pandas` and `rows`.

#![warn(missing_docs)]

mod budget;
mod columns;
mod damage;
mod pages;
mod pandas;
mod rows;
mod scalars;
mod schema;

use std::sync::Arc;

use bytes::Bytes;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use sealbook_ledger::{Result, bad_input, limits};

use self::budget::UnpackBudget;
use self::columns::LeafColumn;
use self::damage::damaged;

/// Writes each row as a JSON object on a line of its own.
///
/// Structs and maps become objects, nulls and NaN become `null`, and dates and times become ISO
/// 8601 texts. pandas' index comes first, as it does in CSV.
///
/// Refuses a file that is damaged or encrypted, or that unpacks past the limits, whatever its
/// metadata claims.
pub fn to_json_lines(file: Vec<u8>) -> Result<String> {
    if file.ends_with(b"PARE") {
        return Err(bad_input!("parquet-encrypted"));
    }
    damage::without_panic(|| read(Arc::new(file.into())))
}

fn read(file: Arc<Bytes>) -> Result<String> {
    let metadata = ParquetMetaDataReader::new()
        .parse_and_finish(&*file)
        .map_err(damaged)?;
    let rows = count_rows(&metadata)?;
    budget::check_stated_size(&metadata)?;
    let fields = schema::fields(metadata.file_metadata().schema())?;

    let mut budget = UnpackBudget::default();
    let mut columns = Vec::new();
    for leaf in 0..metadata.file_metadata().schema_descr().num_columns() {
        let mut column = LeafColumn::default();
        for group in metadata.row_groups() {
            column.append(&file, group.column(leaf), &mut budget)?;
        }
        columns.push(column);
    }
    let fields = pandas::with_index(metadata.file_metadata(), fields, rows);
    rows::write(&fields, &mut columns, rows)
}

fn count_rows(metadata: &ParquetMetaData) -> Result<usize> {
    let mut rows = 0u64;
    for group in metadata.row_groups() {
        rows = rows.saturating_add(u64::try_from(group.num_rows()).map_err(damaged)?);
    }
    if rows > limits::ROWS as u64 {
        return Err(bad_input!("too-many-rows", limit = limits::ROWS));
    }
    if rows == 0 {
        return Err(bad_input!("no-rows"));
    }
    Ok(rows as usize)
}
