//! A judge's verdicts beside the truth: long (item, run, truth, verdict), or wide with a column for
//! each run.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use sealbook_ledger::{Result, bad_input, try_each};
use sealbook_messages::{excerpt, some_of, tr};

use crate::names::roles::{ColumnRole, folded, key};
use crate::table::{Row, Table, number};
use crate::upload::{Sheet, Upload};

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
    let with = |role| named.iter().position(|known| *known == Some(role));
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

impl Upload {
    /// Reads each item's truth and verdicts, with notes on how the values were read. The values in
    /// `positive` count as a yes.
    pub fn judged(&self, positive: &[String]) -> Result<(Vec<JudgedItem>, Vec<String>)> {
        let wanted: Vec<String> = positive.iter().map(|value| spelling(value)).collect();
        let items = self.verdicts_by_item()?;

        let labels: BTreeSet<&String> = items.values().map(|item| &item.truth).collect();
        let values: BTreeSet<&String> = items
            .values()
            .flat_map(|item| &item.runs)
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
        let run_counts = items.values().map(|item| item.runs.len());
        let fewest = run_counts.clone().min().unwrap_or(0);
        let most = run_counts.max().unwrap_or(0);
        let mut notes = vec![tr!(
            "note-verdicts",
            positive = listed(Some(true)),
            others = listed(Some(false))
        )];
        let unreadable = listed(None);
        if !unreadable.is_empty() {
            notes.push(tr!("note-unreadable-verdicts", values = unreadable));
        }
        if fewest < most {
            notes.push(tr!("note-uneven-runs", fewest = fewest, most = most));
        }

        let judged = items.iter().map(|((set, id), item)| JudgedItem {
            set: set.map(str::to_owned),
            id: (*id).to_owned(),
            is_positive: wanted.contains(&item.truth),
            runs: item.runs.iter().map(read).collect(),
        });
        Ok((judged.collect(), notes))
    }

    /// Gathers each item's rows, which must agree on its truth and give each run once.
    fn verdicts_by_item(&self) -> Result<VerdictsByItem<'_>> {
        let mut items: VerdictsByItem = BTreeMap::new();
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
                let ItemVerdicts { truth: known, runs } =
                    items.entry((set, id)).or_insert_with(|| ItemVerdicts {
                        truth: label.clone(),
                        runs: vec![],
                    });
                if *known != label {
                    return Err(bad_input!(
                        "truth-differs",
                        item = excerpt(id, 40),
                        first = *known,
                        second = label
                    )
                    .at(&table.place(row)));
                }
                let (first_table, first_row) =
                    *first_rows.entry((set, id, run)).or_insert((table, row));
                if !std::ptr::eq(first_row, row) {
                    repeats.push(RepeatedVerdict {
                        id,
                        run,
                        first: (first_table, first_row),
                        again: (table, row),
                    });
                }
                for column in sheet.columns(ColumnRole::Verdict) {
                    runs.push(spelling(row.cell(column)));
                }
                Ok(())
            })?;
        }
        refuse_repeats(&repeats)?;
        Ok(items)
    }
}

/// By data set and id.
type VerdictsByItem<'a> = BTreeMap<(Option<&'a str>, &'a str), ItemVerdicts>;

/// An item's truth and each run's verdict, as [`spelling`] gives them.
struct ItemVerdicts {
    truth: String,
    runs: Vec<String>,
}

/// A run of an item that two rows give.
struct RepeatedVerdict<'a> {
    id: &'a str,
    run: Option<&'a str>,
    first: (&'a Table, &'a Row),
    again: (&'a Table, &'a Row),
}

fn refuse_repeats(repeats: &[RepeatedVerdict]) -> Result<()> {
    let Some(repeat) = repeats.first() else {
        return Ok(());
    };
    let place = |(table, row): (&Table, &Row)| table.place(row);
    let ids: BTreeSet<&str> = repeats.iter().map(|repeat| repeat.id).collect();
    let problem = bad_input!(
        "verdict-twice",
        item = repeat.id,
        run = repeat.run.unwrap_or("1"),
        first = place(repeat.first),
        count = repeats.len(),
        items = some_of(ids)
    );
    Err(problem.at(&place(repeat.again)))
}

/// An item whose truth is known, and what each run of a judge said of it.
pub struct JudgedItem {
    /// The data set that it belongs to, where there are several.
    pub set: Option<String>,
    /// Its id within the set.
    pub id: String,
    /// Whether it truly is positive.
    pub is_positive: bool,
    /// Whether each run found it positive. `None` could not be read.
    pub runs: Vec<Option<bool>>,
}

impl JudgedItem {
    /// How many runs found it positive.
    pub fn positive_runs(&self) -> usize {
        self.runs.iter().filter(|run| **run == Some(true)).count()
    }

    /// Whether some runs found it positive, and some did not.
    pub fn is_unstable(&self) -> bool {
        (1..self.runs.len()).contains(&self.positive_runs())
    }
}
