//! Stated probabilities beside what came true.

use std::collections::{BTreeMap, HashMap};

use sealbook_ledger::{Result, bad_input, try_each};
use sealbook_messages::{excerpt, some_of, tr};
use sealbook_stats::calibration::Forecast;

use crate::names::roles::ColumnRole;
use crate::table::number::{Numbers, is_absent_word, is_numeric};
use crate::table::{Row, Table};
use crate::upload::verdicts::spelling;
use crate::upload::{Sheet, Upload};

/// Rounded probabilities do not add up exactly. They are used as they are.
const SUM_WITHIN: f64 = 0.020_001;

/// The class that a column such as `p_cat` or `P(cat)` is about.
fn class_in(name: &str) -> Option<&str> {
    let (start, class) = name.split_once(['_', '.', ' ', '(', '-', ':'])?;
    let says_so = ["p", "prob", "probs", "probability", "probabilities"]
        .contains(&start.to_lowercase().as_str());
    says_so.then(|| class.trim_end_matches(')'))
}

/// Whether a column with no usual name holds a class's probabilities.
pub(super) fn is_a_class(table: &Table, named: &[Option<ColumnRole>], column: usize) -> bool {
    let name = &table.columns[column];
    let truth = named
        .iter()
        .position(|role| *role == Some(ColumnRole::Truth));
    let is_label = |truth| {
        table
            .cells(truth)
            .any(|label| spelling(label) == spelling(name))
    };
    is_numeric(table.cells(column)) && (class_in(name).is_some() || truth.is_some_and(is_label))
}

pub(crate) type Sets = BTreeMap<Option<String>, Vec<Forecast>>;

impl Upload {
    /// Reads the forecasts of each data set, with a note on the rows that have a blank.
    pub fn forecasts(&self) -> Result<(Sets, Option<String>)> {
        let mut sets = Sets::new();
        let mut seen = HashMap::new();
        let mut blank = 0usize;
        for sheet @ Sheet { table, .. } in &self.sheets {
            let reader = ForecastReader::new(sheet)?;
            try_each(&table.rows, |row| {
                let set = sheet.set_of(row, self.sheets.len())?;
                let id = sheet
                    .column(ColumnRole::Case)
                    .map(|column| table.filled(row, column))
                    .transpose()?;
                if let Some((id, first)) =
                    id.and_then(|id| Some((id, seen.insert((set, id), row.number)?)))
                {
                    return Err(bad_input!(
                        "forecast-twice",
                        case = excerpt(id, 40),
                        first = first
                    )
                    .at(&table.place(row)));
                }
                match reader.read(row)? {
                    Some(forecast) => sets
                        .entry(set.map(str::to_owned))
                        .or_default()
                        .push(forecast),
                    None => blank += 1,
                }
                Ok(())
            })?;
        }
        if sets.is_empty() {
            return Err(bad_input!("no-rows").at(&self.sheets[0].table.name));
        }
        Ok((
            sets,
            (blank > 0).then(|| tr!("note-blank-forecasts", count = blank)),
        ))
    }
}

struct ForecastReader<'a> {
    sheet: &'a Sheet,
    numbers: Numbers,
    classes: Vec<(usize, String)>,
}

impl<'a> ForecastReader<'a> {
    fn new(sheet: &'a Sheet) -> Result<Self> {
        let table = &sheet.table;
        let has = |role| sheet.column(role).is_some();
        let by_confidence = has(ColumnRole::Confidence)
            && (has(ColumnRole::Correct) || (has(ColumnRole::Truth) && has(ColumnRole::Verdict)));
        let by_class = has(ColumnRole::Probability) && has(ColumnRole::Truth);
        if !by_confidence && !by_class {
            return Err(
                bad_input!("forecast-shape", columns = some_of(&table.columns)).at(&table.name),
            );
        }
        sheet.refuse_summary_row()?;
        let class = |column: usize| {
            (
                column,
                spelling(class_in(&table.columns[column]).unwrap_or(&table.columns[column])),
            )
        };
        let mut classes: Vec<_> = sheet.columns(ColumnRole::Probability).map(class).collect();
        // By name, so that a tie does not go by the order of the columns.
        classes.sort_by(|a, b| a.1.cmp(&b.1));
        if !by_class || (by_confidence && classes.len() == 1) {
            classes.clear();
        }
        let numbers = Numbers::of(
            table,
            sheet
                .columns(ColumnRole::Probability)
                .chain(sheet.column(ColumnRole::Confidence)),
        );
        Ok(Self {
            sheet,
            numbers,
            classes,
        })
    }

    /// `None` for a row with a blank.
    fn read(&self, row: &Row) -> Result<Option<Forecast>> {
        let table = &self.sheet.table;
        let column = |role| self.sheet.column(role);
        let columns = self
            .classes
            .iter()
            .map(|(column, _)| *column)
            .chain(column(ColumnRole::Confidence).filter(|_| self.classes.is_empty()));
        let share = |column: usize| match self.numbers.read(table, row, column)? {
            Some(value) if !(0.0..=1.0).contains(&value) => Err(bad_input!(
                "not-a-probability",
                text = excerpt(row.cell(column), 40),
                column = table.columns[column]
            )
            .at(&table.place(row))),
            value => Ok(value),
        };
        let Some(shares) = columns.map(share).collect::<Result<Option<Vec<f64>>>>()? else {
            return Ok(None);
        };
        let label = |role| {
            column(role)
                .map(|column| row.cell(column))
                .filter(|text| !is_absent_word(text))
                .map(spelling)
        };
        let among = |label: String, known: &[&str]| {
            let problem = || {
                bad_input!(
                    "class-unknown",
                    value = excerpt(&label, 40),
                    known = some_of(known)
                )
                .at(&table.place(row))
            };
            known
                .iter()
                .position(|class| *class == label)
                .ok_or_else(problem)
        };
        let truth = |known: &[&str]| {
            label(ColumnRole::Truth)
                .map(|label| among(label, known))
                .transpose()
        };
        let top = |is_right| Forecast {
            confidence: shares[0],
            is_right,
            squared_error: None,
        };
        Ok(match self.classes.len() {
            0 if column(ColumnRole::Correct).is_some() => label(ColumnRole::Correct)
                .map(|label| among(label, &["0", "1"]))
                .transpose()?
                .map(|value| top(value == 1)),
            0 => label(ColumnRole::Truth)
                .zip(label(ColumnRole::Verdict))
                .map(|(truth, said)| top(truth == said)),
            1 => truth(&["0", "1"])?
                .map(|truth| Forecast::of_classes(&[1.0 - shares[0], shares[0]], truth)),
            _ if (shares.iter().sum::<f64>() - 1.0).abs() > SUM_WITHIN => {
                let sum = format!("{:.3}", shares.iter().sum::<f64>());
                return Err(bad_input!("probabilities-sum", sum = sum).at(&table.place(row)));
            }
            _ => {
                let names: Vec<&str> = self.classes.iter().map(|(_, name)| name.as_str()).collect();
                truth(&names)?.map(|truth| Forecast::of_classes(&shares, truth))
            }
        })
    }
}
