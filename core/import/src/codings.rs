//! Tables of ratings: long (item, rater, value), wide (a column for each rater), or a file for each
//! rater.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Result, bad_input, limits, try_each};
use sealbook_messages::{excerpt, some_of, tr};

use super::cells::{names_a_summary, unify};
use super::number::{self, Numbers};
use super::roles::{folded, key, names_a_case};
use super::table::Row;
use super::{ColumnRole, Sheet, Upload};

/// Who gave which item which level. Raters and levels go by their positions here.
#[derive(Debug)]
pub struct Codings {
    pub raters: Vec<String>,
    pub scale: Vec<String>,
    pub is_ordered: bool,
    pub items: Vec<(String, BTreeMap<usize, usize>)>,
}

struct Coding<'a> {
    sheet: &'a Sheet,
    row: &'a Row,
    item: String,
    rater: &'a str,
    column: usize,
}

/// A value however it was spelled: `Yes` and `yes` are one, and so are `0,5` and `.50`.
#[derive(Clone, PartialEq, PartialOrd)]
enum Level {
    Number(f64),
    Word(String),
}

impl Level {
    fn number(&self) -> Option<f64> {
        match self {
            Self::Number(value) => Some(*value),
            Self::Word(_) => None,
        }
    }
}

impl Upload {
    /// With an empty `scale`, the values that occur are the scale. The notes say what was assumed.
    pub fn codings(&self, scale: &[String]) -> Result<(Codings, Vec<String>)> {
        let mut entries: Vec<Coding> =
            try_each(&self.sheets, |sheet| entries(sheet, self.sheets.len() == 1))?
                .into_iter()
                .flatten()
                .collect();
        unify(entries.iter_mut().map(|entry| &mut entry.rater).collect());
        let mut raters: Vec<&str> = entries.iter().map(|entry| entry.rater).collect();
        raters.sort_unstable();
        raters.dedup();
        check_raters(&raters).map_err(|problem| problem.at(&self.sheets[0].table.name))?;

        let is_numeric = match scale {
            [] => number::are_levels(entries.iter().map(Coding::text)),
            _ => scale
                .iter()
                .all(|label| number::parse(label, '.').is_some()),
        };
        let word = |text: &str| Level::Word(folded(text.trim()));
        let level = |label: &String| {
            number::parse(label, '.')
                .filter(|_| is_numeric)
                .map_or_else(|| word(label), Level::Number)
        };
        let mut levels: Vec<(Level, String)> = scale
            .iter()
            .map(|label| (level(label), label.trim().to_owned()))
            .collect();
        if levels.iter().enumerate().any(|(index, (level, label))| {
            label.is_empty() || levels[..index].iter().any(|(other, _)| other == level)
        }) {
            return Err(bad_input!("scale-repeats"));
        }

        let marks: BTreeMap<&String, Numbers> = (self.sheets.iter())
            .map(|sheet| {
                (
                    &sheet.table.name,
                    Numbers::of(&sheet.table, sheet.columns(ColumnRole::Rating)),
                )
            })
            .collect();
        let mut items: BTreeMap<&str, BTreeMap<usize, (usize, usize)>> = BTreeMap::new();
        let blanks = try_each(
            &entries,
            |entry @ Coding {
                 sheet: Sheet { table, .. },
                 row,
                 ..
             }| {
                let is_listed = |level: &Level| levels.iter().position(|(known, _)| known == level);
                let level = match is_numeric {
                    true => marks[&table.name]
                        .read(table, row, entry.column)?
                        .map(Level::Number),
                    false => Some(word(entry.text())).filter(|level| {
                        is_listed(level).is_some() || !number::is_absent_word(entry.text())
                    }),
                };
                let Some(level) = level else { return Ok(1) };
                let position = match is_listed(&level) {
                    Some(position) => position,
                    None if !scale.is_empty() => {
                        return Err(bad_input!(
                            "value-off-scale",
                            value = excerpt(entry.text(), 40),
                            scale = some_of(scale)
                        )
                        .at(&table.place(row)));
                    }
                    None => {
                        let label = if let Level::Number(value) = level {
                            value.to_string()
                        } else {
                            entry.text().trim().to_owned()
                        };
                        levels.push((level, label));
                        levels.len() - 1
                    }
                };
                let rater = raters
                    .binary_search(&entry.rater)
                    .expect("every rater is listed");
                let problem = match items
                    .entry(&entry.item)
                    .or_default()
                    .insert(rater, (position, row.number))
                {
                    _ if levels.len() > limits::LEVELS => {
                        bad_input!("too-many-levels", limit = limits::LEVELS)
                    }
                    Some((_, first)) => {
                        bad_input!(
                            "rating-twice",
                            item = excerpt(&entry.item, 40),
                            rater = entry.rater,
                            first = first
                        )
                    }
                    None => return Ok(0),
                };
                Err(problem.at(&table.place(row)))
            },
        )?;

        let occurring = levels.len();
        if scale.is_empty() && is_numeric {
            let values = levels
                .iter()
                .filter_map(|(level, _)| level.number())
                .collect();
            let between =
                levels_between(values).map_err(|problem| problem.at(&self.sheets[0].table.name))?;
            levels.extend(
                between
                    .into_iter()
                    .map(|value| (Level::Number(value), value.to_string())),
            );
        }
        let is_filled_in = levels.len() > occurring;
        let mut order: Vec<usize> = (0..levels.len()).collect();
        if scale.is_empty() {
            order.sort_by(|&a, &b| {
                levels[a]
                    .0
                    .partial_cmp(&levels[b].0)
                    .expect("values are finite")
            });
        }
        let rank = |(rater, (position, _)): (usize, (usize, usize))| {
            (
                rater,
                order
                    .iter()
                    .position(|&own| own == position)
                    .unwrap_or_default(),
            )
        };
        let codings = Codings {
            raters: raters.into_iter().map(str::to_owned).collect(),
            scale: order
                .iter()
                .map(|&position| levels[position].1.clone())
                .collect(),
            is_ordered: is_numeric || !scale.is_empty(),
            items: items
                .into_iter()
                .map(|(item, ratings)| (item.to_owned(), ratings.into_iter().map(rank).collect()))
                .collect(),
        };
        let blanks: usize = blanks.into_iter().sum();
        let notes = [
            (blanks > 0).then(|| tr!("note-blank-ratings", count = blanks)),
            is_filled_in.then(|| {
                tr!(
                    "note-scale-filled-in",
                    scale = some_of(&codings.scale),
                    count = levels.len()
                )
            }),
            (scale.is_empty() && !is_filled_in).then(|| {
                tr!(
                    "note-scale-assumed",
                    scale = some_of(&codings.scale),
                    kind = if is_numeric { "numbers" } else { "words" }
                )
            }),
        ];
        let notes = notes
            .into_iter()
            .flatten()
            .chain(codings.sparse_raters())
            .collect();
        Ok((codings, notes))
    }
}

/// The levels that nobody gave, in the widest even steps that meet every value. The coefficients
/// count steps, so without them 1 would be as near to 9 as 9 is to 10.
fn levels_between(mut values: Vec<f64>) -> Result<Vec<f64>> {
    values.sort_by(f64::total_cmp);
    let &[low, _, .., high] = values.as_slice() else {
        return Ok(vec![]);
    };
    for steps in values.len() - 1..limits::LEVELS {
        let step = (high - low) / steps as f64;
        let positions: Vec<f64> = values.iter().map(|value| (value - low) / step).collect();
        // Thirds are written as 0.33 and 0.67.
        let slack = if steps == values.len() - 1 {
            0.03
        } else {
            1e-6
        };
        if positions
            .iter()
            .all(|position| (position - libm::round(*position)).abs() < slack)
        {
            let is_given = |index: &usize| {
                positions
                    .iter()
                    .any(|position| libm::round(*position) == *index as f64)
            };
            let value = |index: usize| libm::round((low + step * index as f64) * 1e9) / 1e9;
            return Ok((0..=steps)
                .filter(|index| !is_given(index))
                .map(value)
                .collect());
        }
    }
    Err(bad_input!(
        "scale-uneven",
        limit = limits::LEVELS,
        values = some_of(values.iter().map(f64::to_string))
    ))
}

impl Codings {
    /// A misspelt name in a long table makes a rater of its own, with hardly any ratings.
    fn sparse_raters(&self) -> Option<String> {
        let mut counts = vec![0usize; self.raters.len()];
        for &rater in self.items.iter().flat_map(|(_, ratings)| ratings.keys()) {
            counts[rater] += 1;
        }
        let most = counts.iter().copied().max()?;
        let sparse = self
            .raters
            .iter()
            .zip(counts)
            .filter(|(_, count)| 2 * count < most);
        let sparse: Vec<String> = sparse
            .map(|(rater, count)| format!("{rater} ({count})"))
            .collect();
        (!sparse.is_empty())
            .then(|| tr!("note-sparse-raters", raters = some_of(sparse), most = most))
    }
}

impl Coding<'_> {
    fn text(&self) -> &str {
        self.row.cell(self.column)
    }
}

fn entries(sheet: &Sheet, is_alone: bool) -> Result<Vec<Coding<'_>>> {
    let table = &sheet.table;
    let mut item_columns: Vec<usize> = sheet.columns(ColumnRole::Case).collect();
    // In one order, whatever that of each file's columns.
    item_columns.sort_by_key(|&column| {
        (
            !names_a_case(&table.columns[column]),
            key(&table.columns[column]),
        )
    });
    if !(is_alone && has_only_raters(sheet)) {
        sheet.require(ColumnRole::Case)?;
    }
    let first = sheet.require(ColumnRole::Rating)?;
    let rater = sheet.column(ColumnRole::Rater);
    let columns: Vec<usize> = sheet.columns(ColumnRole::Rating).collect();
    if rater.is_some() && columns != [first] {
        return Err(bad_input!("several-rating-columns").at(&table.name));
    }
    if let Some(last) = table.rows.last()
        && let Some(case) = item_columns
            .iter()
            .map(|&column| last.cell(column))
            .find(|cell| names_a_summary(cell))
    {
        return Err(bad_input!("summary-row", case = case).at(&table.place(last)));
    }
    let rows = try_each(&table.rows, |row| {
        let parts = item_columns
            .iter()
            .map(|&column| table.filled(row, column))
            .collect::<Result<Vec<_>>>()?;
        let item = if parts.is_empty() {
            table.place(row)
        } else {
            parts.join(" · ")
        };
        let named = rater.map(|column| table.filled(row, column)).transpose()?;
        let rater = move |column: usize| {
            named
                .or(sheet.file_condition.as_deref())
                .unwrap_or(&table.columns[column])
        };
        Ok(columns.iter().map(move |&column| Coding {
            sheet,
            row,
            item: item.clone(),
            rater: rater(column),
            column,
        }))
    })?;
    Ok(rows.into_iter().flatten().collect())
}

/// Then each row is an item. But a first column that repeats no value, or shares none, may be ids
/// by another name.
fn has_only_raters(sheet: &Sheet) -> bool {
    if sheet.roles.len() < 2 || sheet.roles.iter().any(|role| *role != ColumnRole::Rating) {
        return false;
    }
    let values = |column: usize| {
        sheet
            .table
            .cells(column)
            .map(|cell| folded(cell.trim()))
            .collect::<BTreeSet<_>>()
    };
    let first = values(0);
    first.len() < sheet.table.rows.len()
        && (1..sheet.roles.len()).any(|column| !values(column).is_disjoint(&first))
}

fn check_raters(raters: &[&str]) -> Result<()> {
    if !(2..=limits::RATERS).contains(&raters.len()) {
        return Err(bad_input!(
            "rater-count",
            count = raters.len(),
            limit = limits::RATERS,
            raters = some_of(raters)
        ));
    }
    let is_respelled = |rater: &&&str| {
        raters
            .iter()
            .any(|other| other != *rater && folded(other) == folded(rater))
    };
    raters.iter().find(is_respelled).map_or(Ok(()), |name| {
        Err(bad_input!("rater-respelled", name = name))
    })
}
