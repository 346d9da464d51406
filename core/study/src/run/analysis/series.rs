//! One condition's scores on one metric, case by case.

use std::collections::BTreeMap;

use sealbook_import::Gap;

use super::{RatedScore, Score};

/// One condition's scores on one metric.
#[derive(Debug, Clone)]
pub struct Series {
    /// By case, with its repeats averaged.
    pub scores: Vec<Score>,
    /// Each replicate's values.
    pub by_replicate: BTreeMap<Option<String>, Vec<f64>>,
    /// The repeats that are failures, whether or not they are scored.
    pub failures: usize,
    /// The repeats with no score, by reason.
    pub nulls: BTreeMap<Gap, usize>,
    /// By case, for those with a repeat that should have a score and has none.
    pub holes: BTreeMap<usize, Holes>,
    /// Who gave the scores, where that is known.
    pub ratings: Vec<Rating>,
    /// By case, the repeats that have a score.
    pub scored_repeats: Vec<u32>,
}

/// Shares of a case's repeats.
#[derive(Debug, Clone, Copy, Default)]
pub struct Holes {
    /// Those that are failures with no score.
    pub failed: f64,
    /// Those that lack a score for another reason.
    pub blank: f64,
}

/// One rater's part in a case's score.
#[derive(Debug, Clone, Copy)]
pub struct Rating {
    /// A position in [`super::Grid::cases`].
    pub case: usize,
    /// A position in [`super::Grid::raters`].
    pub rater: usize,
    /// Its weight in the case's score.
    pub share: f64,
    /// What the rater said.
    pub given: f64,
    /// The same, moved so that an output's ratings average to the score that a majority or an
    /// adjudicator gave it.
    pub counted: f64,
}

/// One replicate of a case, or one rater's row for it.
pub(super) struct Repeat<'a> {
    pub score: Score,
    pub replicate: &'a Option<String>,
    pub rater: Option<usize>,
}

impl Series {
    pub(super) fn new(cases: usize) -> Self {
        Self {
            scores: vec![Score::Null(Gap::Missing); cases],
            by_replicate: BTreeMap::new(),
            failures: 0,
            nulls: BTreeMap::new(),
            holes: BTreeMap::new(),
            ratings: Vec::new(),
            scored_repeats: vec![0; cases],
        }
    }

    /// `worst` is what a failure scores. Without one it stays null.
    pub(super) fn add(&mut self, case: usize, repeats: &[Repeat], worst: Option<f64>) {
        let mut values = Vec::with_capacity(repeats.len());
        let mut holes = Holes::default();
        let first_rating = self.ratings.len();
        for repeat in repeats {
            let is_failure = repeat.score == Score::Null(Gap::ProtocolFailure);
            self.failures += usize::from(is_failure);
            let value = match (repeat.score, worst) {
                (Score::Value(value), _) => value,
                (Score::Null(_), Some(worst)) if is_failure => worst,
                (Score::Null(gap), _) => {
                    *self.nulls.entry(gap).or_default() += 1;
                    holes.count(gap);
                    continue;
                }
            };

            values.push(value);
            let replicate = repeat.replicate.clone();
            self.by_replicate.entry(replicate).or_default().push(value);
            if let Some(rater) = repeat.rater
                && !is_failure
            {
                self.ratings.push(Rating {
                    case,
                    rater,
                    share: 1.0,
                    given: value,
                    counted: value,
                });
            }
        }

        for rating in &mut self.ratings[first_rating..] {
            rating.share /= values.len() as f64;
        }
        if holes.failed + holes.blank > 0.0 {
            self.holes.insert(case, holes.into_shares(values.len()));
        }
        self.scored_repeats[case] = values.len() as u32;
        self.scores[case] = sealbook_stats::mean(&values).map_or(repeats[0].score, Score::Value);
    }

    /// The ratings behind a score that has been added. `raters` are sorted, and hold all of them.
    pub(super) fn add_ratings(&mut self, case: usize, rated: &RatedScore, raters: &[String]) {
        let count = rated.ratings.len() as f64;
        let shift = rated.score - rated.ratings.values().sum::<f64>() / count;
        let share = 1.0 / (count * f64::from(self.scored_repeats[case].max(1)));
        for (name, &given) in &rated.ratings {
            let rater = raters.binary_search(name).expect("a listed rater");
            self.ratings.push(Rating {
                case,
                rater,
                share,
                given,
                counted: given + shift,
            });
        }
    }

    /// Only these cases, which are in order, numbered afresh.
    pub(super) fn part(&self, cases: &[usize]) -> Self {
        let mut part = Self::new(cases.len());
        for (position, &case) in cases.iter().enumerate() {
            part.scores[position] = self.scores[case];
            part.scored_repeats[position] = self.scored_repeats[case];
            if let Some(&holes) = self.holes.get(&case) {
                part.holes.insert(position, holes);
            }
        }
        for replicate in self.by_replicate.keys() {
            part.by_replicate.insert(replicate.clone(), vec![]);
        }
        for rating in &self.ratings {
            if let Ok(case) = cases.binary_search(&rating.case) {
                part.ratings.push(Rating { case, ..*rating });
            }
        }
        part
    }
}

impl Holes {
    fn count(&mut self, gap: Gap) {
        match gap {
            Gap::ProtocolFailure => self.failed += 1.0,
            Gap::NotApplicable => {}
            _ => self.blank += 1.0,
        }
    }

    /// From counts, beside `scored` repeats that have a score.
    fn into_shares(self, scored: usize) -> Self {
        let expected = scored as f64 + self.failed + self.blank;
        Self {
            failed: self.failed / expected,
            blank: self.blank / expected,
        }
    }
}
