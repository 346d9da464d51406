//! The scale of one question: its levels, their order and the steps between them.

use sealbook_ledger::{Result, bad_input, limits};
use sealbook_messages::{excerpt, some_of, tr};

use super::anchors;
use super::entries::Coding;
use crate::names::roles::folded;
use crate::table::number::{self, Numbers};

/// A whole scale.
pub(super) struct SettledScale {
    /// The levels as they are shown, in order.
    pub labels: Vec<String>,
    /// Where each position of the [`LevelList`] stands among them.
    pub steps: Vec<usize>,
    pub is_ordered: bool,
    /// What was assumed.
    pub note: Option<String>,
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

/// A level, and how it is shown.
struct LabelledLevel {
    level: Level,
    label: String,
}

/// The levels of a scale: those that the user stated, or else those met so far.
pub(super) struct LevelList<'a> {
    stated: &'a [String],
    is_numeric: bool,
    /// Whether the cells give their numbers with words, as `4 - Good` does.
    has_anchors: bool,
    known: Vec<LabelledLevel>,
}

impl<'a> LevelList<'a> {
    pub fn new(stated: &'a [String], entries: &[Coding]) -> Result<Self> {
        let has_anchors = anchors::are_numbered(entries.iter().map(Coding::text));
        let is_numeric = if stated.is_empty() {
            has_anchors || number::are_levels(entries.iter().map(Coding::text))
        } else {
            stated
                .iter()
                .all(|label| number::parse(label, '.').is_some())
        };
        let mut levels = Self {
            stated,
            is_numeric,
            has_anchors,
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
    pub fn position_of(&mut self, entry: &Coding, numbers: Numbers) -> Result<Option<usize>> {
        let text = entry.text();
        let numbered = self.has_anchors.then(|| anchors::number_of(text)).flatten();
        let level = if let Some(value) = numbered.filter(|_| self.is_numeric) {
            Level::Number(value)
        } else if self.is_numeric {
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
        if self.known.len() > limits::LEVELS {
            return Err(bad_input!("too-many-levels", limit = limits::LEVELS).at(&entry.place()));
        }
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

    /// Completes the scale and puts it in order: as stated, or else ascending.
    pub fn into_scale(mut self) -> Result<SettledScale> {
        let is_filled_in = self.fill_in()?;
        let is_stated = !self.stated.is_empty();
        let words = self.known.iter().map(|known| known.label.as_str());
        let ranks = anchors::usual_ranks(words).filter(|_| !is_stated);
        let mut order: Vec<usize> = (0..self.known.len()).collect();
        if let Some(ranks) = &ranks {
            order.sort_by_key(|&position| ranks[position]);
        } else if !is_stated {
            let level = |position: usize| &self.known[position].level;
            order.sort_by(|&a, &b| level(a).partial_cmp(level(b)).expect("values are finite"));
        }

        let mut steps = vec![0; order.len()];
        let mut labels = Vec::new();
        for (step, &position) in order.iter().enumerate() {
            steps[position] = step;
            labels.push(self.known[position].label.clone());
        }
        let scale = some_of(&labels);
        let note = if is_filled_in {
            let count = labels.len();
            Some(tr!("note-scale-filled-in", scale = scale, count = count))
        } else if ranks.is_some() {
            Some(tr!("ratings-note-usual-order", scale = scale))
        } else if is_stated {
            self.is_uneven()
                .then(|| tr!("ratings-note-uneven-scale", scale = scale))
        } else {
            let kind = if self.is_numeric { "numbers" } else { "words" };
            Some(tr!("note-scale-assumed", scale = scale, kind = kind))
        };
        Ok(SettledScale {
            labels,
            steps,
            is_ordered: self.is_numeric || is_stated || ranks.is_some(),
            note,
        })
    }

    fn is_uneven(&self) -> bool {
        let values = self.known.iter().filter_map(|known| known.level.number());
        !levels_between(values.collect()).is_ok_and(|between| between.is_empty())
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
