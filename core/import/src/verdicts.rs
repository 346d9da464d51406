//! A judge's verdicts beside the truth: long (item, run, truth, verdict), or wide with a column for
//! each run.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use sealbook_ledger::{Result, bad_input, try_each};
use sealbook_messages::{excerpt, some_of, tr};

use super::cells::names_a_summary;
use super::roles::folded;
use super::{ColumnRole, Sheet, Table, Upload, key, number};

/// What judges' logs write for a run that gave no verdict, besides the usual marks of a missing
/// value.
const UNREADABLE: [&str; 8] = [
    "unresolved",
    "unreadable",
    "unparseable",
    "unparsed",
    "parseerror",
    "error",
    "invalid",
    "protocolfailure",
];

/// One spelling of a label: `Yes`, `TRUE` and `1.0` are alike.
pub(super) fn spelling(text: &str) -> String {
    number::parse(text, '.').map_or_else(|| folded(text.trim()), |value| value.to_string())
}

/// Whether a column with no usual name holds a run's verdicts.
pub(super) fn is_a_run(table: &Table, named: &[Option<ColumnRole>], column: usize) -> bool {
    let name = key(&table.columns[column]);
    let with = |role| named.iter().position(|own| *own == Some(role));
    let is_numbered = name.ends_with(|last: char| last.is_ascii_digit())
        && ["run", "judge", "verdict", "trial"]
            .iter()
            .any(|start| name.starts_with(start));
    let shares_labels = |truth| {
        let labels: BTreeSet<String> = table.cells(truth).map(spelling).collect();
        let cells = || {
            table
                .cells(column)
                .filter(|cell| !number::is_absent_word(cell))
        };
        2 * cells()
            .filter(|cell| labels.contains(&spelling(cell)))
            .count()
            > cells().count()
    };
    match with(ColumnRole::Verdict) {
        Some(_) => is_numbered && with(ColumnRole::Replicate).is_none(),
        None => is_numbered || with(ColumnRole::Truth).is_some_and(shares_labels),
    }
}

impl Sheet {
    /// A row's data set: its column's, or among several files, the file's name.
    pub(super) fn set_of<'a>(
        &'a self,
        row: &'a super::table::Row,
        files: usize,
    ) -> Result<Option<&'a str>> {
        let own = self
            .column(ColumnRole::Set)
            .map(|column| self.table.filled(row, column))
            .transpose()?;
        Ok(own.or((files > 1).then_some(self.found_name.as_str())))
    }

    pub(super) fn refuse_summary_row(&self) -> Result<()> {
        let last = self
            .table
            .rows
            .last()
            .zip(self.column(ColumnRole::Case))
            .filter(|(row, id)| names_a_summary(row.cell(*id)));
        last.map_or(Ok(()), |(row, id)| {
            Err(bad_input!("summary-row", case = row.cell(id).trim()).at(&self.table.place(row)))
        })
    }
}

impl Upload {
    /// Each item, and notes on how the values were read.
    pub fn judged(&self, positive: &[String]) -> Result<(Vec<JudgedItem>, Vec<String>)> {
        let wanted: Vec<String> = positive.iter().map(|value| spelling(value)).collect();
        let mut items: BTreeMap<_, (String, Vec<String>)> = BTreeMap::new();
        let mut first_rows = HashMap::new();
        let mut repeats = Vec::new();
        for sheet @ Sheet { table, .. } in &self.sheets {
            let item = sheet.require(ColumnRole::Case)?;
            let truth = sheet.require(ColumnRole::Truth)?;
            sheet
                .require(ColumnRole::Verdict)
                .and_then(|_| sheet.refuse_summary_row())?;
            try_each(&table.rows, |row| {
                let run = sheet
                    .column(ColumnRole::Replicate)
                    .map(|column| table.filled(row, column))
                    .transpose()?;
                let set = sheet.set_of(row, self.sheets.len())?;
                let id = table.filled(row, item)?;
                if number::is_absent_word(row.cell(truth)) {
                    return Err(bad_input!("cell-blank", column = table.columns[truth])
                        .at(&table.place(row)));
                }
                let label = spelling(row.cell(truth));
                let (known, runs) = items
                    .entry((set, id))
                    .or_insert_with(|| (label.clone(), vec![]));
                if *known != label {
                    return Err(bad_input!(
                        "truth-differs",
                        item = excerpt(id, 40),
                        first = *known,
                        second = label
                    )
                    .at(&table.place(row)));
                }
                let first = *first_rows.entry((set, id, run)).or_insert((table, row));
                repeats.extend((!std::ptr::eq(first.1, row)).then_some((
                    id,
                    run,
                    first,
                    (table, row),
                )));
                runs.extend(
                    sheet
                        .columns(ColumnRole::Verdict)
                        .map(|column| spelling(row.cell(column))),
                );
                Ok(())
            })?;
        }
        if let Some(&(id, run, first, again)) = repeats.first() {
            let ids: BTreeSet<&str> = repeats.iter().map(|(id, ..)| *id).collect();
            let run = run.unwrap_or("1");
            let first = first.0.place(first.1);
            let count = repeats.len();
            let problem = bad_input!(
                "verdict-twice",
                item = id,
                run = run,
                first = first,
                count = count,
                items = some_of(ids)
            );
            return Err(problem.at(&again.0.place(again.1)));
        }

        let labels: BTreeSet<&String> = items.values().map(|(label, _)| label).collect();
        let values: BTreeSet<&String> = items
            .values()
            .flat_map(|(_, runs)| runs)
            .chain(labels.iter().copied())
            .collect();
        if let Some((typed, _)) = positive
            .iter()
            .zip(&wanted)
            .find(|(_, value)| !values.contains(value))
        {
            return Err(bad_input!(
                "positive-unknown",
                value = typed,
                known = some_of(&values)
            ));
        }
        let read = |value: &String| {
            let is_lost =
                number::is_absent_word(value) || UNREADABLE.contains(&key(value).as_str());
            (wanted.contains(value) || labels.contains(value) || !is_lost)
                .then(|| wanted.contains(value))
        };
        let listed = |kind| {
            some_of(
                values
                    .iter()
                    .filter(|value| read(value) == kind)
                    .map(|value| format!("“{value}”")),
            )
        };
        let [fewest, most] = [usize::min, usize::max].map(|pick| {
            items
                .values()
                .map(|(_, runs)| runs.len())
                .reduce(pick)
                .unwrap_or(0)
        });
        let notes = [
            Some(tr!(
                "note-verdicts",
                positive = listed(Some(true)),
                others = listed(Some(false))
            )),
            Some(listed(None))
                .filter(|list| !list.is_empty())
                .map(|list| tr!("note-unreadable-verdicts", values = list)),
            (fewest < most).then(|| tr!("note-uneven-runs", fewest = fewest, most = most)),
        ];
        let judged = items.iter().map(|((set, id), (label, runs))| JudgedItem {
            set: set.map(str::to_owned),
            id: (*id).to_owned(),
            is_positive: wanted.contains(label),
            runs: runs.iter().map(read).collect(),
        });
        Ok((judged.collect(), notes.into_iter().flatten().collect()))
    }
}

pub struct JudgedItem {
    pub set: Option<String>,
    pub id: String,
    pub is_positive: bool,
    /// Whether each run found it positive. `None` could not be read.
    pub runs: Vec<Option<bool>>,
}

impl JudgedItem {
    pub fn positive_runs(&self) -> usize {
        self.runs.iter().filter(|run| **run == Some(true)).count()
    }

    pub fn is_unstable(&self) -> bool {
        (1..self.runs.len()).contains(&self.positive_runs())
    }
}
