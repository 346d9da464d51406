//! The values of one leaf of the schema, with the levels that place them in their rows.

use std::sync::Arc;

use bytes::Bytes;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::DataType;
use parquet::file::metadata::ColumnChunkMetaData;
use sealbook_ledger::Result;

use crate::budget::UnpackBudget;
use crate::damage::{damaged, inconsistent};
use crate::pages::UnpackedPages;
use crate::scalars::{ScalarKind, float};

/// Few, since texts that share their beginnings are copied out before they can be counted.
const ROWS_AT_ONCE: usize = 256;

/// A sequence of slots, each a value or a null, which is read once from its start.
#[derive(Default)]
pub struct LeafColumn {
    /// By slot: how much of the path to the leaf is present.
    definitions: Vec<i16>,
    /// By slot: the depth of the list that it continues, or 0 at the start of a row.
    repetitions: Vec<i16>,
    /// A line of JSON for each value.
    values: String,
    next_slot: usize,
    next_value: usize,
}

impl LeafColumn {
    /// Adds the slots of one row group.
    pub fn append(
        &mut self,
        file: &Arc<Bytes>,
        chunk: &ColumnChunkMetaData,
        budget: &mut UnpackBudget,
    ) -> Result<()> {
        let pages = UnpackedPages::read(file, chunk, budget)?;
        let kind = ScalarKind::of(chunk.column_descr());
        match get_column_reader(chunk.column_descr_ptr(), Box::new(pages)) {
            ColumnReader::BoolColumnReader(reader) => {
                self.decode(reader, budget, |_| 0, bool::to_string)
            }
            ColumnReader::Int32ColumnReader(reader) => {
                let write = |&value: &i32| kind.integer(value.into(), (value as u32).into());
                self.decode(reader, budget, |_| 0, write)
            }
            ColumnReader::Int64ColumnReader(reader) => {
                let write = |&value: &i64| kind.integer(value, value as u64);
                self.decode(reader, budget, |_| 0, write)
            }
            ColumnReader::Int96ColumnReader(reader) => {
                let moment = ScalarKind::Moment { tick: 1_000 };
                self.decode(
                    reader,
                    budget,
                    |_| 0,
                    |value| moment.integer(value.to_micros(), 0),
                )
            }
            ColumnReader::FloatColumnReader(reader) => {
                self.decode(reader, budget, |_| 0, |&value| float(value))
            }
            ColumnReader::DoubleColumnReader(reader) => {
                self.decode(reader, budget, |_| 0, |&value| float(value))
            }
            ColumnReader::ByteArrayColumnReader(reader) => self.decode(
                reader,
                budget,
                |value| value.len(),
                |value| kind.bytes(value.data()),
            ),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => self.decode(
                reader,
                budget,
                |value| value.len(),
                |value| kind.bytes(value.data()),
            ),
        }
    }

    fn decode<T: DataType>(
        &mut self,
        mut reader: ColumnReaderImpl<T>,
        budget: &mut UnpackBudget,
        text_length: impl Fn(&T::T) -> usize,
        to_json: impl Fn(&T::T) -> String,
    ) -> Result<()> {
        // A dictionary's texts are shared so far, so all are counted before any is copied.
        let mut values = Vec::new();
        loop {
            let known_slots = self.definitions.len();
            let known_values = values.len();
            let (_, _, slots) = reader
                .read_records(
                    ROWS_AT_ONCE,
                    Some(&mut self.definitions),
                    Some(&mut self.repetitions),
                    &mut values,
                )
                .map_err(damaged)?;
            if slots == 0 {
                break;
            }
            // A column stores no levels that can only be 0.
            self.definitions.resize(known_slots + slots, 0);
            self.repetitions.resize(known_slots + slots, 0);
            for value in &values[known_values..] {
                budget.texts.spend(text_length(value) as u64)?;
            }
        }
        for value in &values {
            let json = to_json(value);
            let added = json.len().saturating_sub(text_length(value));
            budget.texts.spend(added as u64)?;
            self.values.push_str(&json);
            self.values.push('\n');
        }
        Ok(())
    }

    /// The definition level of the next slot.
    pub fn definition(&self) -> Result<i16> {
        let level = self.definitions.get(self.next_slot);
        level.copied().ok_or_else(inconsistent)
    }

    /// The repetition level of the next slot, and 0 after the last.
    pub fn repetition(&self) -> i16 {
        self.repetitions.get(self.next_slot).copied().unwrap_or(0)
    }

    pub fn skip_null(&mut self) {
        self.next_slot += 1;
    }

    pub fn take_value(&mut self) -> Result<&str> {
        let (json, _) = self.values[self.next_value..]
            .split_once('\n')
            .ok_or_else(inconsistent)?;
        self.next_slot += 1;
        self.next_value += json.len() + 1;
        Ok(json)
    }

    pub fn is_used_up(&self) -> bool {
        self.next_slot == self.definitions.len() && self.next_value == self.values.len()
    }
}
