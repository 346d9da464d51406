//! Tables with one row for each case: the cases themselves, and their labels.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use sealbook_ledger::{Result, bad_input, try_each};
use serde::{Deserialize, Serialize};

use crate::names::roles::{ColumnRole, key};
use crate::upload::Upload;

/// The cases of one file, without their labels. Recorded in the ledger.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CaseTable {
    /// Which field is the input.
    pub input: Option<String>,
    /// Which field is the cluster.
    pub cluster: Option<String>,
    /// The cases, in the order of their ids.
    pub rows: Vec<CaseRow>,
}

/// One case, without its label.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CaseRow {
    /// Its id.
    pub case: String,
    /// Its texts, by the names of their columns.
    pub fields: BTreeMap<String, String>,
}

impl CaseRow {
    /// The case's id, and all that it asks.
    pub fn question(&self) -> (&str, Vec<&str>) {
        (
            &self.case,
            self.fields.values().map(String::as_str).collect(),
        )
    }
}

impl CaseTable {
    /// A field by its column's name, or as `input` or `cluster`.
    pub fn field<'a>(&self, row: &'a CaseRow, name: &str) -> Option<&'a str> {
        let name = match key(name).as_str() {
            "input" => self.input.as_deref().unwrap_or(name),
            "cluster" => self.cluster.as_deref().unwrap_or(name),
            _ => name,
        };
        let similar = || {
            row.fields
                .iter()
                .find(|(field, _)| key(field) == key(name))
                .map(|(_, text)| text)
        };
        row.fields.get(name).or_else(similar).map(String::as_str)
    }
}

/// What a file says of one case's label.
pub struct CaseLabelRow<'a> {
    pub case: &'a str,
    pub label: Option<&'a str>,
    pub reason: Option<&'a str>,
    pub place: String,
}

impl Upload {
    /// The cases and their labels. With `repeats_allowed`, as in a table of outputs, rows that
    /// agree are one case.
    pub fn cases(&self, repeats_allowed: bool) -> Result<(CaseTable, BTreeMap<String, String>)> {
        let named = |role| {
            self.sheets
                .iter()
                .find_map(|sheet| Some(sheet.table.columns[sheet.column(role)?].clone()))
        };
        let mut seen = HashMap::new();
        let mut rows = Vec::new();
        let mut labels = BTreeMap::new();
        for sheet in &self.sheets {
            let table = &sheet.table;
            let case = sheet.require(ColumnRole::Case)?;
            sheet
                .require(ColumnRole::Input)
                .or_else(|missing| sheet.column(ColumnRole::Field).ok_or(missing))?;
            let kept = || {
                [ColumnRole::Input, ColumnRole::Cluster, ColumnRole::Field]
                    .into_iter()
                    .flat_map(|role| sheet.columns(role).map(move |column| (role, column)))
            };
            try_each(&table.rows, |row| {
                let id = table.filled(row, case)?;
                sheet
                    .column(ColumnRole::Cluster)
                    .map(|column| table.filled(row, column))
                    .transpose()?;
                // Later files take the first one's names for the input and the cluster.
                let name = |role, column: usize| {
                    named(role)
                        .filter(|_| role != ColumnRole::Field)
                        .unwrap_or_else(|| table.columns[column].clone())
                };
                let fields = kept()
                    .map(|(role, column)| (name(role, column), row.cell(column).to_owned()))
                    .collect();
                let read = CaseRow {
                    case: id.to_owned(),
                    fields,
                };
                let label = sheet
                    .column(ColumnRole::Label)
                    .map(|column| row.cell(column))
                    .filter(|text| !text.trim().is_empty());
                match seen.entry(id) {
                    Entry::Vacant(slot) => {
                        slot.insert((rows.len(), label, table, row));
                        rows.push(read);
                        labels.extend(label.map(|label| (id.to_owned(), label.to_owned())));
                        Ok(())
                    }
                    Entry::Occupied(slot) => {
                        let &(index, first_label, first_table, first_row) = slot.get();
                        let first = || first_table.place(first_row);
                        let problem = if !repeats_allowed {
                            bad_input!("duplicate-case", case = id, first = first())
                        } else if rows[index] != read || first_label != label {
                            bad_input!("case-rows-differ", case = id, first = first())
                        } else {
                            return Ok(());
                        };
                        Err(problem.at(&table.place(row)))
                    }
                }
            })?;
        }
        rows.sort_by(|a, b| a.case.cmp(&b.case));
        Ok((
            CaseTable {
                input: named(ColumnRole::Input),
                cluster: named(ColumnRole::Cluster),
                rows,
            },
            labels,
        ))
    }

    /// Reads each case's label, or the reason why it has none. A case may appear only once.
    pub fn labels(&self) -> Result<Vec<CaseLabelRow<'_>>> {
        let mut seen = HashMap::new();
        let mut labels = Vec::new();
        for sheet in &self.sheets {
            let table = &sheet.table;
            let case = sheet.require(ColumnRole::Case)?;
            sheet.require(ColumnRole::Label)?;
            labels.extend(try_each(&table.rows, |row| {
                let text = |role| {
                    sheet
                        .column(role)
                        .map(|column| row.cell(column))
                        .filter(|text| !text.trim().is_empty())
                };
                let case = table.filled(row, case)?;
                let place = table.place(row);
                match seen.insert(case, place.clone()) {
                    Some(first) => {
                        Err(bad_input!("duplicate-case", case = case, first = first).at(&place))
                    }
                    None => Ok(CaseLabelRow {
                        case,
                        label: text(ColumnRole::Label),
                        reason: text(ColumnRole::Reason),
                        place,
                    }),
                }
            })?);
        }
        Ok(labels)
    }
}
