//! Tables of ratings: who gave which item which level, for each question.

mod anchors;
mod entries;
mod levels;
mod questions;

use std::collections::BTreeMap;

use entries::{Coding, RatingSheet};
use levels::LevelList;
use sealbook_ledger::{Problem, Result, bad_input, limits, try_each};
use sealbook_messages::shell::flag;
use sealbook_messages::{excerpt, some_of, tr};

use crate::names::roles::{ColumnRole, folded};
use crate::table::number::Numbers;
use crate::upload::Upload;
use crate::upload::cells::unify;
use crate::upload::surveys::{self, RatingLayout};

/// The most raters in a survey or a batch. Past [`limits::RATERS`], no pair of them is measured.
const MOST_OF_A_CROWD: usize = 100_000;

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

/// The ratings that answer one question.
#[derive(Debug)]
pub struct QuestionCodings {
    /// `None` for a table's only question, and for all of its items together.
    pub question: Option<String>,
    /// The ratings.
    pub codings: Codings,
    /// What was assumed.
    pub notes: Vec<String>,
}

impl Upload {
    /// Reads the tables as ratings, and gives those of the first question. With an empty `scale`,
    /// the values that occur are the scale. The notes say what was assumed.
    pub fn codings(&self, scale: &[String]) -> Result<(Codings, Vec<String>)> {
        let first = self.codings_by_question(scale, &[])?.swap_remove(0);
        Ok((first.codings, first.notes))
    }

    /// Reads the tables as ratings of one question or more. Unless `wanted` is empty, only the
    /// questions or the columns with one of these texts in their names are read.
    pub fn codings_by_question(
        &self,
        scale: &[String],
        wanted: &[String],
    ) -> Result<Vec<QuestionCodings>> {
        let is_alone = self.sheets.len() == 1;
        let sheets = try_each(&self.sheets, |sheet| RatingSheet::new(sheet, is_alone))?;
        let by_sheet = try_each(&sheets, RatingSheet::entries)?;
        let mut entries: Vec<Coding> = by_sheet.into_iter().flatten().collect();
        unify(entries.iter_mut().map(|entry| &mut entry.rater).collect());

        let has_rater_rows = sheets[0].layout == RatingLayout::RaterRows;
        let first = &self.sheets[0].table;
        let reader = CodingReader {
            scale,
            file: &first.name,
            has_rater_rows,
            is_crowd: has_rater_rows || first.form.is_some() || surveys::is_batch(first),
        };
        let groups = questions::split(entries, wanted, has_rater_rows && is_alone)
            .map_err(|problem| problem.at(&first.name))?;
        let mut found = Vec::new();
        for (question, entries) in groups {
            let (codings, notes) = reader.read(&entries)?;
            found.push(QuestionCodings {
                question,
                codings,
                notes,
            });
        }
        Ok(found)
    }
}

/// What holds for every question of the tables.
struct CodingReader<'a> {
    scale: &'a [String],
    file: &'a str,
    has_rater_rows: bool,
    /// Raters come and go, and nobody typed their ids.
    is_crowd: bool,
}

/// One rater's level for an item, and the row that gives it.
struct GivenLevel {
    position: usize,
    row: usize,
}

impl CodingReader<'_> {
    fn read(&self, entries: &[Coding]) -> Result<(Codings, Vec<String>)> {
        let mut raters: Vec<&str> = entries.iter().map(|entry| entry.rater).collect();
        raters.sort_unstable();
        raters.dedup();
        self.check_raters(&raters)
            .map_err(|problem| problem.at(self.file))?;

        let mut levels = LevelList::new(self.scale, entries)?;
        let mut marks: BTreeMap<&String, Numbers> = BTreeMap::new();
        let mut items: BTreeMap<&str, BTreeMap<usize, GivenLevel>> = BTreeMap::new();
        let mut blanks = 0usize;
        try_each(entries, |entry| {
            let table = &entry.sheet.table;
            let numbers = *marks
                .entry(&table.name)
                .or_insert_with(|| Numbers::of(table, entry.sheet.columns(ColumnRole::Rating)));
            let Some(position) = levels.position_of(entry, numbers)? else {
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
            match items.entry(&entry.item).or_default().insert(rater, given) {
                Some(earlier) => Err(self.rated_twice(entry, earlier.row).at(&entry.place())),
                None => Ok(()),
            }
        })?;

        let scale = levels
            .into_scale()
            .map_err(|problem| problem.at(self.file))?;
        let mut ranked = Vec::new();
        for (item, ratings) in items {
            let ratings = ratings
                .into_iter()
                .map(|(rater, given)| (rater, scale.steps[given.position]));
            ranked.push((item.to_owned(), ratings.collect()));
        }
        let codings = Codings {
            raters: raters.into_iter().map(str::to_owned).collect(),
            scale: scale.labels,
            is_ordered: scale.is_ordered,
            items: ranked,
        };
        let notes = self.notes(&codings, blanks, scale.note);
        Ok((codings, notes))
    }

    fn notes(&self, codings: &Codings, blanks: usize, of_scale: Option<String>) -> Vec<String> {
        let mut notes = Vec::new();
        if self.has_rater_rows {
            let ratings = codings.items.iter().map(|(_, ratings)| ratings.len());
            notes.push(tr!(
                "ratings-note-rater-rows",
                raters = codings.raters.len(),
                items = codings.items.len(),
                ratings = ratings.sum::<usize>()
            ));
        }
        if blanks > 0 {
            notes.push(tr!("note-blank-ratings", count = blanks));
        }
        notes.extend(of_scale);
        if !self.is_crowd {
            notes.extend(codings.sparse_raters());
        }
        notes
    }

    fn check_raters(&self, raters: &[&str]) -> Result<()> {
        let limit = if self.is_crowd {
            MOST_OF_A_CROWD
        } else {
            limits::RATERS
        };
        if !(2..=limit).contains(&raters.len()) {
            return Err(bad_input!(
                "rater-count",
                count = raters.len(),
                limit = limit,
                raters = some_of(raters)
            ));
        }
        let mut spellings = BTreeMap::new();
        for rater in raters {
            if let Some(name) = spellings.insert(folded(rater), rater) {
                return Err(bad_input!("rater-respelled", name = name));
            }
        }
        Ok(())
    }

    fn rated_twice(&self, entry: &Coding, first: usize) -> Problem {
        let item = excerpt(&entry.item, 40);
        let rater = entry.rater;
        match entry.sheet.column(ColumnRole::Rater) {
            Some(column) if self.has_rater_rows => bad_input!(
                "ratings-responded-twice",
                item = item,
                rater = rater,
                first = first,
                ignore = flag("--ignore", &entry.sheet.table.columns[column])
            ),
            _ => bad_input!("rating-twice", item = item, rater = rater, first = first),
        }
    }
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
