//! What the cells of a column show about pairing rows by it.

use std::collections::{HashMap, HashSet};

use crate::names::roles::{ColumnRole, plain_words};
use crate::table::Row;
use crate::upload::Sheet;

/// One column of each table, in the order of the tables.
pub(super) type Across = Vec<usize>;

/// The rows of all the tables of a comparison, each with its condition.
pub(super) struct ConditionRows<'a> {
    rows: Vec<PlacedRow<'a>>,
    /// A wide table's conditions count as one, since its rows are paired already.
    conditions: usize,
}

#[derive(Clone, Copy)]
pub(super) struct PlacedRow<'a> {
    pub sheet: usize,
    pub row: &'a Row,
    condition: usize,
    /// Its replicate and its rater.
    repeat: [&'a str; 2],
}

impl<'a> PlacedRow<'a> {
    pub fn cell(self, column: &Across) -> &'a str {
        self.row.cell(column[self.sheet]).trim()
    }
}

/// How well a column serves as the id.
pub(super) struct KeyFit {
    /// No cell is blank, and no two rows of a condition would be taken for one.
    pub is_unique: bool,
    /// How many different values it has.
    pub cases: usize,
    /// How many of them two conditions have, or the only one.
    pub shared: usize,
    /// Every condition has every value.
    pub is_complete: bool,
    /// The values have two rows or more for a condition, on average.
    pub mostly_repeats: bool,
}

impl<'a> ConditionRows<'a> {
    pub fn of(sheets: &'a [Sheet]) -> Self {
        let mut conditions: HashMap<&str, usize> = HashMap::new();
        let mut rows = Vec::new();
        for (index, sheet) in sheets.iter().enumerate() {
            let condition = sheet.column(ColumnRole::Condition);
            let repeat = [ColumnRole::Replicate, ColumnRole::Rater].map(|role| sheet.column(role));
            for row in &sheet.table.rows {
                let cell = |column: usize| row.cell(column).trim();
                let name = condition.map(cell).or(sheet.file_condition.as_deref());
                let next = conditions.len();
                rows.push(PlacedRow {
                    sheet: index,
                    row,
                    condition: *conditions.entry(name.unwrap_or_default()).or_insert(next),
                    repeat: repeat.map(|column| column.map(cell).unwrap_or_default()),
                });
            }
        }
        Self {
            rows,
            conditions: conditions.len(),
        }
    }

    pub fn are_paired_already(&self) -> bool {
        self.conditions == 1
    }

    pub fn cells(&self, column: &Across) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(move |row| row.cell(column))
    }

    pub fn fit(&self, column: &Across) -> KeyFit {
        self.fit_of(self.cells(column))
    }

    /// The fit of several columns taken together.
    pub fn joint_fit(&self, columns: &[&Across]) -> KeyFit {
        let joined = |placed: &PlacedRow| {
            let sheet_columns: Vec<usize> =
                columns.iter().map(|across| across[placed.sheet]).collect();
            placed.row.joined(&sheet_columns)
        };
        let ids: Vec<String> = self.rows.iter().map(joined).collect();
        self.fit_of(ids.iter().map(String::as_str))
    }

    fn fit_of<'b>(&self, ids: impl Iterator<Item = &'b str>) -> KeyFit {
        let mut repeats = HashSet::new();
        let mut cells = HashSet::new();
        let mut conditions_with: HashMap<&str, usize> = HashMap::new();
        let mut is_unique = true;
        for (row, id) in self.rows.iter().zip(ids) {
            is_unique &= repeats.insert((id, row.condition, row.repeat)) && !id.is_empty();
            if cells.insert((id, row.condition)) && !id.is_empty() {
                *conditions_with.entry(id).or_default() += 1;
            }
        }
        let had_by = |least: usize| conditions_with.values().filter(|&&n| n >= least).count();
        KeyFit {
            is_unique,
            cases: conditions_with.len(),
            shared: had_by(self.conditions.min(2)),
            is_complete: had_by(self.conditions) == conditions_with.len(),
            mostly_repeats: 2 * cells.len() <= self.rows.len(),
        }
    }

    /// The first two rows that `id` would pair although they differ in `other`.
    pub fn contradiction(&self, id: &Across, other: &Across) -> Option<[PlacedRow<'a>; 2]> {
        let mut seen = HashMap::new();
        for &row in self.rows.iter().filter(|row| !row.cell(other).is_empty()) {
            let first: PlacedRow = *seen.entry(row.cell(id)).or_insert(row);
            let here = row.cell(other);
            let there = first.cell(other);
            if here != there && plain_words(here) != plain_words(there) {
                return Some([first, row]);
            }
        }
        None
    }

    /// Whether the conditions have the same texts in a column, or most of the same, at other ids.
    /// A text that a model wrote differs in another way.
    pub fn is_reordered(&self, id: &Across, text: &Across) -> bool {
        let mut sorted = self.by_condition(text);
        for cells in &mut sorted {
            cells.sort_unstable();
        }
        if sorted.iter().all(|cells| *cells == sorted[0]) {
            return self.contradiction(id, text).is_some();
        }
        let fit = self.fit(text);
        fit.is_unique && 2 * self.joint_fit(&[id, text]).shared < fit.shared
    }

    /// Whether every condition has the same cells in the same order.
    pub fn are_in_step(&self, column: &Across) -> bool {
        let all = self.by_condition(column);
        all.iter().all(|cells| *cells == all[0])
    }

    /// The least and the most rows of a condition, if they differ although each condition numbers
    /// its rows without a gap. Then rows were dropped, and nothing shows which.
    pub fn uneven_counts(&self, position: &Across) -> Option<[usize; 2]> {
        let all = self.by_condition(position);
        let least = all.iter().map(Vec::len).min()?;
        let most = all.iter().map(Vec::len).max()?;
        (least < most && all.iter().all(|cells| is_a_count(cells))).then_some([least, most])
    }

    /// Whether a column does no more than number each condition's rows.
    pub fn counts_rows(&self, column: &Across) -> bool {
        self.by_condition(column)
            .iter()
            .all(|cells| is_a_count(cells))
    }

    /// Whether some rows are replicates, or ratings by several raters.
    pub fn have_repeats(&self) -> bool {
        self.rows
            .iter()
            .any(|row| row.repeat != self.rows[0].repeat)
    }

    fn by_condition(&self, column: &Across) -> Vec<Vec<&'a str>> {
        let mut all = vec![Vec::new(); self.conditions];
        for row in &self.rows {
            all[row.condition].push(row.cell(column));
        }
        all
    }
}

/// 0, 1, 2 and so on, or the same from 1.
fn is_a_count(cells: &[&str]) -> bool {
    [0usize, 1].into_iter().any(|start| {
        let mut numbered = cells.iter().zip(start..);
        numbered.all(|(cell, number)| cell.parse() == Ok(number))
    })
}
