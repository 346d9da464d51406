//! JSON and JSON Lines as a table: one object for each row, with nested keys joined by dots.

mod whole_cells;

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use sealbook_ledger::json::Foreign;
use sealbook_ledger::{Result, bad_input, limits};
use sealbook_messages::excerpt;
use serde_json::{Map, Value};

use crate::choices::Choices;
use crate::formats::documents::documents;
use crate::formats::json_layouts;
use crate::names::columns::{names_an_id, names_an_input};
use crate::names::roles::{ColumnRole, completes_an_input, key, names_a_label};
use crate::table::{Parsed, Row, check_row_count, place};

const ABRIDGED: usize = 100;

pub(crate) fn parse(text: &str, file: &str, choices: &Choices) -> Result<Parsed> {
    let mut table = Builder {
        file,
        choices,
        parsed: Parsed::default(),
        at: HashMap::new(),
        layouts: BTreeSet::new(),
    };
    let count = documents(text).take(limits::ROWS + 1).count();
    check_row_count(count, file)?;
    let is_whole_file = count == 1;
    for found in documents(text) {
        let Foreign(document) = found.read().map_err(|problem| problem.at(file))?;
        if is_whole_file {
            for (index, record) in table.records_of(document)?.into_iter().enumerate() {
                table.push(record, index + 1)?;
            }
        } else {
            table.push(document, found.line)?;
        }
    }
    Ok(table.finish())
}

fn keep_numbers(object: &mut Map<String, Value>) {
    object.retain(|_, value| match value {
        Value::Object(inner) => {
            keep_numbers(inner);
            true
        }
        other => other.is_number() || other.is_boolean(),
    });
}

struct Builder<'a> {
    file: &'a str,
    choices: &'a Choices,
    parsed: Parsed,
    at: HashMap<String, usize>,
    /// Each distinct sequence of columns that a record has.
    layouts: BTreeSet<Vec<usize>>,
}

impl Builder<'_> {
    /// The rows of a file that is one JSON value.
    fn records_of(&mut self, document: Value) -> Result<Vec<Value>> {
        if document["format"]
            .as_str()
            .is_some_and(|format| format.starts_with("sealbook-"))
        {
            return Err(bad_input!(
                "not-a-table",
                format = document["format"].as_str().unwrap_or_default()
            )
            .at(self.file));
        }
        if !self.choices.keeps_text("") && whole_cells::is_one_case(&document) {
            return Ok(vec![document]);
        }
        json_layouts::records(document, &mut self.parsed.notes)
            .map_err(|problem| problem.at(self.file))
    }

    fn push(&mut self, record: Value, number: usize) -> Result<()> {
        let Value::Object(object) = record else {
            return Err(bad_input!("json-row-not-object").at(&place(self.file, number)));
        };
        let mut fields = Vec::new();
        self.flatten("", object, &mut fields);
        self.layouts
            .insert(fields.iter().map(|(column, _)| *column).collect());
        let mut cells = vec![
            None;
            fields
                .iter()
                .map(|(column, _)| column + 1)
                .max()
                .unwrap_or(0)
        ];
        for (column, text) in fields {
            if cells[column].replace(text).is_some() {
                let problem = bad_input!("column-twice", column = self.parsed.columns[column]);
                return Err(problem.at(&place(self.file, number)));
            }
        }
        let cells: Vec<String> = cells.into_iter().map(Option::unwrap_or_default).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.parsed.rows.push(Row::new(number, &cells));
        }
        Ok(())
    }

    fn flatten(
        &mut self,
        prefix: &str,
        object: Map<String, Value>,
        fields: &mut Vec<(usize, String)>,
    ) {
        for (field, value) in object {
            let name = format!("{prefix}{}", field.trim());
            let value = match value {
                // A batch of one leaves its id in a list.
                Value::Array(mut ids) if ids.len() == 1 && names_an_id(&name) => ids.remove(0),
                other => other,
            };
            let text = match value {
                Value::Object(mut inner) => {
                    let whole = whole_cells::whole_cell(&name, &inner, self.choices);
                    match whole {
                        Some(_) if names_a_label(&name) => inner.clear(),
                        // Its numbers, such as a count of tokens, may be scores.
                        Some(_) => keep_numbers(&mut inner),
                        None => {}
                    }
                    self.flatten(&format!("{name}."), inner, fields);
                    let Some(whole) = whole else {
                        continue;
                    };
                    whole
                }
                Value::Null => String::new(),
                Value::String(text) if self.can_abridge(&name, &text) => excerpt(&text, ABRIDGED),
                Value::String(text) => text,
                other => {
                    self.parsed.has_typed_fractions |= other.is_f64();
                    other.to_string()
                }
            };
            let column = *self.at.entry(key(&name)).or_insert_with(|| {
                self.parsed.columns.push(name);
                self.parsed.columns.len() - 1
            });
            fields.push((column, text));
        }
    }

    /// What identifies a case or a condition stays whole, and so does a text that must be refused
    /// for its length.
    fn can_abridge(&self, column: &str, text: &str) -> bool {
        self.choices.abridges_texts && (ABRIDGED..=limits::TEXT_BYTES).contains(&text.len()) && {
            let may_pair = names_an_input(column) || names_an_id(column);
            let column = key(column);
            !ColumnRole::IDENTIFYING
                .into_iter()
                .flat_map(ColumnRole::synonyms)
                .any(|name| name == column)
                && !may_pair
                && !completes_an_input(&column)
                && !self.choices.roles.keys().any(|name| key(name) == column)
        }
    }

    /// The default primary and baseline go by column order, so the fullest record sets it, wherever
    /// it stands.
    fn finish(self) -> Parsed {
        let Parsed {
            columns,
            mut rows,
            notes,
            has_typed_fractions,
        } = self.parsed;
        let mut layouts: Vec<Vec<usize>> = self.layouts.into_iter().collect();
        layouts.sort_by_cached_key(|layout| {
            (
                Reverse(layout.len()),
                layout
                    .iter()
                    .map(|&column| &columns[column])
                    .collect::<Vec<_>>(),
            )
        });
        let mut seen = BTreeSet::new();
        let order: Vec<usize> = layouts
            .into_iter()
            .flatten()
            .filter(|&column| seen.insert(column))
            .collect();
        if !order.is_sorted() {
            for row in &mut rows {
                *row = Row::new(
                    row.number,
                    &order
                        .iter()
                        .map(|&column| row.cell(column))
                        .collect::<Vec<_>>(),
                );
            }
        }
        Parsed {
            columns: order
                .iter()
                .map(|&column| columns[column].clone())
                .collect(),
            rows,
            notes,
            has_typed_fractions,
        }
    }
}
