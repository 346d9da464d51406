//! Refusing tables of outputs or scores that have the wrong shape, or contradict each other.

use std::collections::{HashMap, HashSet};

use sealbook_ledger::{Result, bad_input, try_each};
use sealbook_messages::shell::flag;
use sealbook_messages::{excerpt, some_of};

use super::{CellRow, Sheet, Upload, wide};
use crate::names::roles::{ColumnRole, folded, key, plain_words};
use crate::table::{Row, Table};

impl Upload {
    /// Files that number their cases from 1 share ids whatever they ask. Logs have been checked as
    /// they were read.
    pub(super) fn check_same_cases(&self) -> Result<()> {
        let mut seen: HashMap<&str, (&Table, &Row, &str)> = HashMap::new();
        for sheet @ Sheet { table, .. } in self
            .sheets
            .iter()
            .filter(|sheet| sheet.table.origin.is_none())
        {
            // A prompt differs between conditions by design.
            let input = sheet
                .column(ColumnRole::Input)
                .filter(|&column| key(&table.columns[column]) != "prompt");
            let Some((case, input)) = sheet.column(ColumnRole::Case).zip(input) else {
                continue;
            };
            for row in table
                .rows
                .iter()
                .filter(|row| self.sheets.len() > 1 && !row.cell(input).trim().is_empty())
            {
                let case = row.cell(case).trim();
                let text = row.cell(input);
                let (first_table, first_row, first_text) =
                    *seen.entry(case).or_insert((table, row, text));
                if !std::ptr::eq(first_table, table)
                    && text != first_text
                    && plain_words(text) != plain_words(first_text)
                {
                    let here = excerpt(text, 50);
                    let there = excerpt(first_text, 50);
                    let first = first_table.place(first_row);
                    let column = &table.columns[input];
                    let mut problem = bad_input!(
                        "cases-differ",
                        case = case,
                        here = here,
                        first = first,
                        there = there,
                        column = column
                    );
                    problem.command = Some(flag("--ignore", column));
                    return Err(problem.at(&table.place(row)));
                }
            }
        }
        Ok(())
    }

    pub(super) fn check_shape(&self, sheet: &Sheet, wanted: ColumnRole) -> Result<()> {
        let Table { name, columns, .. } = &sheet.table;
        let planned = &self.expected.conditions;
        if let Some(condition) = sheet.file_condition.as_ref().filter(|condition| {
            !planned.is_empty() && !planned.iter().any(|known| key(known) == key(condition))
        }) {
            let answers: Vec<String> = planned
                .iter()
                .map(|name| flag("--as", &format!("{}={name}", sheet.found_name)))
                .collect();
            let problem = bad_input!(
                "source-unplanned",
                condition = condition,
                known = some_of(planned),
                flags = answers.join("\n")
            );
            return Err(problem.at(name));
        }
        let is_planned = |column: usize| {
            self.expected
                .conditions
                .iter()
                .any(|known| key(known) == key(&columns[column]))
        };
        let spans_conditions = if self.expected.conditions.is_empty() {
            {
                let headers: Vec<&str> = sheet
                    .columns(wanted)
                    .map(|column| columns[column].as_str())
                    .collect();
                headers.len() > 1
                    && (self.keeps_headers_whole
                        || !wide::are_metrics(&sheet.table, &sheet.roles, &headers))
            }
        } else {
            sheet.columns(wanted).any(is_planned)
        };
        if sheet.is_wide() && !spans_conditions {
            sheet.require(ColumnRole::Condition)?;
        }
        if wanted == ColumnRole::Score
            && sheet.column(wanted).is_none()
            && !self.expected.metrics.is_empty()
        {
            let problem = bad_input!(
                "no-planned-score",
                metrics = some_of(&self.expected.metrics),
                columns = some_of(columns)
            );
            return Err(problem.at(name));
        }
        if !sheet.is_wide() && sheet.columns(ColumnRole::Output).count() > 1 {
            return Err(bad_input!("several-output-columns").at(name));
        }
        sheet.require(wanted).map(drop)
    }

    pub(super) fn check_distinct(&self, cells: &[CellRow]) -> Result<()> {
        let shape = if self.sheets.iter().any(Sheet::is_wide) {
            "wide"
        } else {
            "long"
        };
        let mut seen = HashMap::with_capacity(cells.len());
        let mut conditions = HashSet::new();
        let mut spellings = HashMap::new();
        let mut clusters = HashMap::new();
        try_each(cells, |cell| {
            if let Some(first) = seen.insert(
                (cell.case, cell.condition, cell.replicate, cell.rater),
                cell,
            ) {
                let CellRow {
                    case, condition, ..
                } = cell;
                let problem = bad_input!(
                    "duplicate-row",
                    case = case,
                    condition = condition,
                    first = first.place(),
                    shape = shape
                );
                return Err(cell.blame(problem));
            }
            if conditions.insert(cell.condition)
                && let Some(spelling) = spellings.insert(folded(cell.condition), cell.condition)
            {
                return Err(cell.blame(bad_input!(
                    "condition-two-spellings",
                    first = spelling,
                    second = cell.condition
                )));
            }
            if let Some(cluster) = cell.cluster {
                let first = *clusters.entry(cell.case).or_insert(cluster);
                if first != cluster {
                    return Err(cell.blame(bad_input!(
                        "case-two-clusters",
                        case = cell.case,
                        first = first,
                        second = cluster
                    )));
                }
            }
            Ok(())
        })
        .map(drop)
    }
}
