//! Long, wide and one-file-for-each-condition tables, all as one row for each cell.

use std::collections::{BTreeMap, HashMap, HashSet};

use sealbook_ledger::{Problem, Result, bad_input, try_each};
use sealbook_messages::{excerpt, some_of};
use unicode_normalization::UnicodeNormalization;

use super::notation::{self, ScoreColumn};
use super::number::Numbers;
use super::roles::folded;
use super::table::Row;
use super::wide::{self, UNNAMED_METRIC, WideColumn};
use super::{ColumnRole, Sheet, Table, Upload, key, named_baseline, plain_words};
use crate::Gap;

/// What spreadsheets call the rows under a table.
const SUMMARIES: [&str; 10] = [
    "total",
    "grandtotal",
    "sum",
    "mean",
    "average",
    "avg",
    "median",
    "sd",
    "std",
    "stdev",
];

/// What a file says of one case under one condition.
#[derive(Debug)]
pub struct CellRow<'a> {
    pub case: &'a str,
    pub condition: &'a str,
    pub replicate: Option<&'a str>,
    pub rater: Option<&'a str>,
    pub cluster: Option<&'a str>,
    pub input: Option<&'a str>,
    pub output: Option<&'a str>,
    pub is_failure: bool,
    pub is_not_applicable: bool,
    /// By metric. `None` is a blank cell.
    pub scores: Vec<(&'a str, Option<f64>)>,
    table: &'a Table,
    row: &'a Row,
}

/// Where in a row one cell's values are.
struct CellColumns<'a> {
    /// Unless a column names it.
    condition: &'a str,
    output: Option<usize>,
    /// Each column with its metric.
    scores: Vec<(usize, &'a str)>,
}

impl<'a> CellRow<'a> {
    pub fn metrics(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.scores.iter().map(|(metric, _)| *metric)
    }

    /// Whether another tool's log marks it as an error, however that is scored.
    pub fn failed_in_log(&self) -> bool {
        let status = self.table.origin.as_ref().and_then(|log| {
            log.roles
                .iter()
                .position(|role| *role == ColumnRole::Status)
        });
        status.is_some_and(|column| self.row.cell(column) == "protocol_failure")
    }

    pub fn place(&self) -> String {
        self.table.place(self.row)
    }

    pub fn blame(&self, problem: Problem) -> Problem {
        problem.at(&self.place())
    }
}

impl Upload {
    /// `wanted` is the role that must be present: `Output` or `Score`. A wide table's scores go
    /// under `wide_metric`, unless its headers name several metrics. If that is empty, they go
    /// under the name that the headers share.
    pub fn cells<'a>(
        &'a self,
        wanted: ColumnRole,
        wide_metric: &'a str,
    ) -> Result<Vec<CellRow<'a>>> {
        let mut cells = Vec::new();
        let mut by_metric: BTreeMap<String, Vec<ScoreColumn>> = BTreeMap::new();
        for sheet in &self.sheets {
            sheet.require(ColumnRole::Case)?;
            sheet.check_settled()?;
            self.check_shape(sheet, wanted)?;
            let numbers = Numbers::of(&sheet.table, sheet.columns(ColumnRole::Score));
            let layout = self.layout(sheet, wanted, wide_metric);
            cells.extend(self.cells_of(sheet, &layout, numbers)?);
            for &(column, metric) in layout.iter().flat_map(|part| &part.scores) {
                by_metric.entry(key(metric)).or_default().push(ScoreColumn {
                    table: &sheet.table,
                    column,
                    numbers,
                });
            }
        }
        try_each(by_metric.values(), |columns| notation::check(columns))?;
        if self.expected.conditions.is_empty() {
            unify(cells.iter_mut().map(|cell| &mut cell.condition).collect());
        }
        self.check_distinct(&cells)?;
        self.check_same_cases()?;
        Ok(cells)
    }

    /// The cells that each row of a table gives: one, or in a wide table one for each condition.
    fn layout<'a>(
        &'a self,
        sheet: &'a Sheet,
        wanted: ColumnRole,
        wide_metric: &'a str,
    ) -> Vec<CellColumns<'a>> {
        let names = &sheet.table.columns;
        if !sheet.is_wide() {
            let scores = sheet
                .columns(ColumnRole::Score)
                .map(|column| (column, self.metric_in(&names[column])))
                .collect();
            let condition = sheet.file_condition.as_deref().unwrap_or_default();
            return vec![CellColumns {
                condition,
                output: sheet.column(ColumnRole::Output),
                scores,
            }];
        }
        if wanted != ColumnRole::Score {
            let of_output = |column: usize| CellColumns {
                condition: &names[column],
                output: Some(column),
                scores: vec![],
            };
            return sheet.columns(wanted).map(of_output).collect();
        }
        let columns = self.wide_columns(sheet);
        let has_several_metrics = columns
            .iter()
            .any(|column| column.metric != columns[0].metric);
        let mut layout: Vec<CellColumns> = Vec::new();
        for WideColumn {
            column,
            condition,
            metric,
        } in columns
        {
            let is_renamed = !wide_metric.is_empty() && !has_several_metrics;
            let metric = if is_renamed {
                wide_metric
            } else {
                metric.unwrap_or(UNNAMED_METRIC)
            };
            match layout.iter_mut().find(|part| part.condition == condition) {
                Some(part) => part.scores.push((column, metric)),
                None => layout.push(CellColumns {
                    condition,
                    output: None,
                    scores: vec![(column, metric)],
                }),
            }
        }
        layout
    }

    fn cells_of<'a>(
        &'a self,
        sheet: &'a Sheet,
        layout: &[CellColumns<'a>],
        numbers: Numbers,
    ) -> Result<Vec<CellRow<'a>>> {
        let table = &sheet.table;
        let case = sheet.require(ColumnRole::Case)?;
        if table.origin.is_none() {
            sheet.refuse_summary_row()?;
        }
        let [condition, replicate, rater, cluster, status, input] = [
            ColumnRole::Condition,
            ColumnRole::Replicate,
            ColumnRole::Rater,
            ColumnRole::Cluster,
            ColumnRole::Status,
            ColumnRole::Input,
        ]
        .map(|role| sheet.column(role));

        let mut cells = Vec::with_capacity(table.rows.len());
        try_each(&table.rows, |row| {
            let text = |column: Option<usize>| column.map(|column| row.cell(column));
            let filled =
                |column: Option<usize>| column.map(|column| table.filled(row, column)).transpose();
            let gap = status_gap(text(status).unwrap_or_default())
                .map_err(|problem| problem.at(&table.place(row)))?;
            let case = table.filled(row, case)?;
            let replicate = filled(replicate)?;
            let rater = filled(rater)?;
            let cluster = filled(cluster)?;
            let named = filled(condition)?;
            for part in layout {
                let mut scores = Vec::with_capacity(part.scores.len());
                for &(column, metric) in &part.scores {
                    scores.push((metric, numbers.read(table, row, column)?));
                }
                cells.push(CellRow {
                    case,
                    condition: as_expected(
                        named.unwrap_or(part.condition),
                        &self.expected.conditions,
                    ),
                    replicate,
                    rater,
                    cluster,
                    input: text(input),
                    output: text(part.output),
                    is_failure: gap == Some(Gap::ProtocolFailure),
                    is_not_applicable: gap == Some(Gap::NotApplicable),
                    scores,
                    table,
                    row,
                });
            }
            Ok(())
        })?;
        Ok(cells)
    }

    pub fn names_planned_conditions(&self, sheet: &Sheet) -> bool {
        sheet.table.columns.iter().any(|column| {
            self.expected
                .conditions
                .iter()
                .any(|known| key(known) == key(column))
        })
    }

    /// The plan's name for the metric in a column, when it has one.
    fn metric_in<'a>(&'a self, column: &'a str) -> &'a str {
        let position = self
            .metric_columns
            .iter()
            .position(|known| known == as_expected(column, &self.metric_columns));
        position.map_or(column, |position| &self.expected.metrics[position])
    }

    /// Files that number their cases from 1 share ids whatever they ask. Logs have been checked as
    /// they were read.
    fn check_same_cases(&self) -> Result<()> {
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
                    let [here, there] = [text, first_text].map(|own| excerpt(own, 50));
                    let first = first_table.place(first_row);
                    let column = &table.columns[input];
                    let problem = bad_input!(
                        "cases-differ",
                        case = case,
                        here = here,
                        first = first,
                        there = there,
                        column = column
                    );
                    return Err(problem.at(&table.place(row)));
                }
            }
        }
        Ok(())
    }

    fn check_shape(&self, sheet: &Sheet, wanted: ColumnRole) -> Result<()> {
        let Table { name, columns, .. } = &sheet.table;
        let planned = &self.expected.conditions;
        if let Some(own) = sheet.file_condition.as_ref().filter(|own| {
            !planned.is_empty() && !planned.iter().any(|known| key(known) == key(own))
        }) {
            let problem = bad_input!(
                "source-unplanned",
                condition = own,
                source = sheet.found_name,
                known = some_of(planned),
                first = planned[0]
            );
            return Err(problem.at(name));
        }
        let is_planned = |column: usize| {
            self.expected
                .conditions
                .iter()
                .any(|known| key(known) == key(&columns[column]))
        };
        let spans_conditions = match self.expected.conditions.is_empty() {
            true => {
                let headers: Vec<&str> = sheet
                    .columns(wanted)
                    .map(|column| columns[column].as_str())
                    .collect();
                headers.len() > 1 && (self.keeps_headers_whole || !wide::are_all_metrics(&headers))
            }
            false => sheet.columns(wanted).any(is_planned),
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

    fn check_distinct(&self, cells: &[CellRow]) -> Result<()> {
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
            match cell
                .cluster
                .map(|cluster| (*clusters.entry(cell.case).or_insert(cluster), cluster))
            {
                Some((first, second)) if first != second => Err(cell.blame(bad_input!(
                    "case-two-clusters",
                    case = cell.case,
                    first = first,
                    second = second
                ))),
                _ => Ok(()),
            }
        })
        .map(drop)
    }
}

/// Gives a name whose accents or Hangul were taken apart the composed spelling, where that occurs
/// too.
pub(super) fn unify<'a>(names: Vec<&mut &'a str>) {
    let known: HashSet<&str> = names
        .iter()
        .filter(|name| !name.is_ascii())
        .map(|name| **name)
        .collect();
    let composed =
        |name: &'a str| Some((name, *known.get(name.nfc().collect::<String>().as_str())?));
    let spellings: HashMap<&str, &str> = known.iter().copied().filter_map(composed).collect();
    for name in names.into_iter().filter(|name| !name.is_ascii()) {
        *name = spellings.get(*name).unwrap_or(name);
    }
}

/// Why a row with this status has no score, if it has none.
fn status_gap(status: &str) -> Result<Option<Gap>> {
    if status.is_empty() || status == "ok" {
        return Ok(None);
    }
    match key(status).as_str() {
        "protocolfailure" => Ok(Some(Gap::ProtocolFailure)),
        "notapplicable" => Ok(Some(Gap::NotApplicable)),
        "" | "ok" | "success" | "done" | "completed" => Ok(None),
        _ => Err(bad_input!("status-unknown", text = excerpt(status, 40))),
    }
}

pub(super) fn names_a_summary(id: &str) -> bool {
    SUMMARIES.contains(&key(id).as_str())
}

pub(super) fn is_known_failure(status: &str) -> bool {
    ["protocolfailure", "notapplicable"].contains(&key(status).as_str())
}

/// The plan's spelling of a name, when it has one.
fn as_expected<'a>(name: &'a str, expected: &'a [String]) -> &'a str {
    let exact = expected.iter().find(|known| *known == name);
    exact
        .or_else(|| expected.iter().find(|known| key(known) == key(name)))
        .map_or(name, String::as_str)
}

impl Upload {
    /// In the order of the files or a wide table's columns; a long table's by their bytes, as its
    /// rows have no order.
    pub fn conditions(&self, cells: &[CellRow]) -> Vec<String> {
        let mut seen = HashSet::new();
        let mut names: Vec<&str> = cells
            .iter()
            .map(|cell| cell.condition)
            .filter(|name| seen.insert(*name))
            .collect();
        if self.is_one_long_table() {
            names.sort_unstable();
        }
        names.into_iter().map(str::to_owned).collect()
    }

    pub fn usual_baseline(conditions: &[String]) -> String {
        let names: Vec<&str> = conditions.iter().map(String::as_str).collect();
        conditions[named_baseline(&names).unwrap_or(0)].clone()
    }

    /// Files that hold one condition each are not one long table, even if a column names it.
    pub fn is_one_long_table(&self) -> bool {
        let is_mixed = |sheet: &Sheet| {
            sheet.column(ColumnRole::Condition).is_some_and(|column| {
                let mut names = sheet.table.cells(column);
                let first = names.next();
                names.any(|name| Some(name) != first)
            })
        };
        self.sheets.iter().any(is_mixed)
    }
}
