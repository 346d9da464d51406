//! Tables of ratings: long (item, rater, value), wide (a column for each rater), or a file for each
//! rater.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Result, bad_input, limits, try_each};
use sealbook_messages::{excerpt, some_of, tr};

use crate::names::roles::{ColumnRole, folded, key, names_a_case};
use crate::table::Row;
use crate::table::number::{self, Numbers};
use crate::upload::cells::{names_a_summary, unify};
use crate::upload::{Sheet, Upload};

/// Who gave which item which level. Raters and levels go by their positions here.
#[derive(Debug)]
pub struct Codings {
    /// The raters' names, sorted.
    pub raters: Vec<String>,
    /// The levels as they are shown.
    pub scale: Vec<String>,
    /// Whether the order of the levels means anything.
    pub is_ordered: bool,
    /// Each item's id, and the level that each of its raters gave.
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
    fn word(text: &str) -> Self {
        Self::Word(folded(text.trim()))
    }

    fn number(&self) -> Option<f64> {
        match self {
            Self::Number(value) => Some(*value),
            Self::Word(_) => None,
        }
    }
}

impl Upload {
    /// Reads the tables as ratings. With an empty `scale`, the values that occur are the scale. The
    /// notes say what was assumed.
    pub fn codings(&self, scale: &[String]) -> Result<(Codings, Vec<String>)> {
        let by_sheet = try_each(&self.sheets, |sheet| entries(sheet, self.sheets.len() == 1))?;
        let mut entries: Vec<Coding> = by_sheet.into_iter().flatten().collect();
        unify(entries.iter_mut().map(|entry| &mut entry.rater).collect());
        let mut raters: Vec<&str> = entries.iter().map(|entry| entry.rater).collect();
        raters.sort_unstable();
        raters.dedup();
        check_raters(&raters).map_err(|problem| problem.at(&self.sheets[0].table.name))?;

        let mut levels = LevelList::new(scale, &entries)?;
        let marks: BTreeMap<&String, Numbers> = self
            .sheets
            .iter()
            .map(|sheet| {
                let numbers = Numbers::of(&sheet.table, sheet.columns(ColumnRole::Rating));
                (&sheet.table.name, numbers)
            })
            .collect();
        let mut items: BTreeMap<&str, BTreeMap<usize, GivenLevel>> = BTreeMap::new();
        let mut blanks = 0usize;
        try_each(&entries, |entry| {
            let table = &entry.sheet.table;
            let Some(position) = levels.position_of(entry, marks[&table.name])? else {
                blanks += 1;
                return Ok(());
            };
            let rater = raters
                .binary_search(&entry.rater)
                .expect("every rater is listed");
            let given = GivenLevel {
                position,
                row: entry.row.number,
            };
            let earlier = items.entry(&entry.item).or_default().insert(rater, given);
            if levels.known.len() > limits::LEVELS {
                return Err(
                    bad_input!("too-many-levels", limit = limits::LEVELS).at(&entry.place())
                );
            }
            if let Some(earlier) = earlier {
                let problem = bad_input!(
                    "rating-twice",
                    item = excerpt(&entry.item, 40),
                    rater = entry.rater,
                    first = earlier.row
                );
                return Err(problem.at(&entry.place()));
            }
            Ok(())
        })?;

        let is_filled_in = levels
            .fill_in()
            .map_err(|problem| problem.at(&self.sheets[0].table.name))?;
        let order = levels.order();
        let rank = |given: GivenLevel| {
            order
                .iter()
                .position(|&position| position == given.position)
                .unwrap_or_default()
        };
        let mut ranked = Vec::new();
        for (item, ratings) in items {
            let ratings = ratings
                .into_iter()
                .map(|(rater, given)| (rater, rank(given)));
            ranked.push((item.to_owned(), ratings.collect()));
        }
        let codings = Codings {
            raters: raters.into_iter().map(str::to_owned).collect(),
            scale: order
                .iter()
                .map(|&position| levels.known[position].label.clone())
                .collect(),
            is_ordered: levels.is_numeric || !scale.is_empty(),
            items: ranked,
        };

        let mut notes = Vec::new();
        if blanks > 0 {
            notes.push(tr!("note-blank-ratings", count = blanks));
        }
        let shown = some_of(&codings.scale);
        if is_filled_in {
            notes.push(tr!(
                "note-scale-filled-in",
                scale = shown,
                count = order.len()
            ));
        } else if scale.is_empty() {
            let kind = if levels.is_numeric {
                "numbers"
            } else {
                "words"
            };
            notes.push(tr!("note-scale-assumed", scale = shown, kind = kind));
        }
        notes.extend(codings.sparse_raters());
        Ok((codings, notes))
    }
}

/// One rater's level for an item, and the row that gives it.
struct GivenLevel {
    position: usize,
    row: usize,
}

/// A level, and how it is shown.
struct LabelledLevel {
    level: Level,
    label: String,
}

/// The levels of a scale: those that the user stated, or else those met so far.
struct LevelList<'a> {
    stated: &'a [String],
    is_numeric: bool,
    known: Vec<LabelledLevel>,
}

impl<'a> LevelList<'a> {
    fn new(stated: &'a [String], entries: &[Coding]) -> Result<Self> {
        let is_numeric = if stated.is_empty() {
            number::are_levels(entries.iter().map(Coding::text))
        } else {
            stated
                .iter()
                .all(|label| number::parse(label, '.').is_some())
        };
        let mut levels = Self {
            stated,
            is_numeric,
            known: Vec::new(),
        };
        for label in stated {
            let level = match number::parse(label, '.') {
                Some(value) if is_numeric => Level::Number(value),
                _ => Level::word(label),
            };
            let label = label.trim().to_owned();
            if label.is_empty() || levels.find(&level).is_some() {
                return Err(bad_input!("scale-repeats"));
            }
            levels.known.push(LabelledLevel { level, label });
        }
        Ok(levels)
    }

    fn find(&self, level: &Level) -> Option<usize> {
        self.known.iter().position(|known| known.level == *level)
    }

    /// The position of an entry's level, which is added unless a scale was stated. `None` is a
    /// blank.
    fn position_of(&mut self, entry: &Coding, numbers: Numbers) -> Result<Option<usize>> {
        let text = entry.text();
        let level = if self.is_numeric {
            let Some(value) = numbers.read(&entry.sheet.table, entry.row, entry.column)? else {
                return Ok(None);
            };
            Level::Number(value)
        } else {
            Level::word(text)
        };
        if let Some(position) = self.find(&level) {
            return Ok(Some(position));
        }
        if !self.is_numeric && number::is_absent_word(text) {
            return Ok(None);
        }
        if !self.stated.is_empty() {
            let problem = bad_input!(
                "value-off-scale",
                value = excerpt(text, 40),
                scale = some_of(self.stated)
            );
            return Err(problem.at(&entry.place()));
        }

        let label = match level {
            Level::Number(value) => value.to_string(),
            Level::Word(_) => text.trim().to_owned(),
        };
        self.known.push(LabelledLevel { level, label });
        Ok(Some(self.known.len() - 1))
    }

    /// Adds the steps of an unstated numeric scale that nobody gave, and says whether there were
    /// any.
    fn fill_in(&mut self) -> Result<bool> {
        if !self.stated.is_empty() || !self.is_numeric {
            return Ok(false);
        }
        let values = self.known.iter().filter_map(|known| known.level.number());
        let between = levels_between(values.collect())?;
        for &value in &between {
            self.known.push(LabelledLevel {
                level: Level::Number(value),
                label: value.to_string(),
            });
        }
        Ok(!between.is_empty())
    }

    /// The levels' positions, in the stated order or else ascending.
    fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.known.len()).collect();
        if self.stated.is_empty() {
            let level = |position: usize| &self.known[position].level;
            order.sort_by(|&a, &b| level(a).partial_cmp(level(b)).expect("values are finite"));
        }
        order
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
    fn place(&self) -> String {
        self.sheet.table.place(self.row)
    }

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
