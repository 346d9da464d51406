//! One condition's scores on one metric, case by case.

use std::collections::BTreeMap;

use sealbook_import::Gap;

use super::{RatedScore, Score};

#[derive(Debug, Clone)]
pub struct Series {
    /// By case, with its repeats averaged.
    pub scores: Vec<Score>,
    pub by_replicate: BTreeMap<Option<String>, Vec<f64>>,
    pub failures: usize,
    pub nulls: BTreeMap<Gap, usize>,
    /// By case, for those with a repeat that should have a score and has none.
    pub holes: BTreeMap<usize, Holes>,
    pub ratings: Vec<Rating>,
    /// By case, the repeats that have a score.
    pub scored_repeats: Vec<u32>,
}

/// Shares of a case's repeats.
#[derive(Debug, Clone, Copy, Default)]
pub struct Holes {
    pub failed: f64,
    pub blank: f64,
}

/// One rater's part in a case's score.
#[derive(Debug, Clone, Copy)]
pub struct Rating {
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
            match worst
                .filter(|_| is_failure)
                .map_or(repeat.score, Score::Value)
            {
                Score::Value(value) => {
                    values.push(value);
                    self.by_replicate
                        .entry(repeat.replicate.clone())
                        .or_default()
                        .push(value);
                    if let Some(rater) = repeat.rater.filter(|_| !is_failure) {
                        self.ratings.push(Rating {
                            case,
                            rater,
                            share: 1.0,
                            given: value,
                            counted: value,
                        });
                    }
                }
                Score::Null(gap) => {
                    *self.nulls.entry(gap).or_default() += 1;
                    match gap {
                        Gap::ProtocolFailure => holes.failed += 1.0,
                        Gap::NotApplicable => {}
                        _ => holes.blank += 1.0,
                    }
                }
            }
        }
        for rating in &mut self.ratings[first_rating..] {
            rating.share /= values.len() as f64;
        }
        if holes.failed + holes.blank > 0.0 {
            let expected = values.len() as f64 + holes.failed + holes.blank;
            self.holes.insert(
                case,
                Holes {
                    failed: holes.failed / expected,
                    blank: holes.blank / expected,
                },
            );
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
        let position = |case: usize| cases.binary_search(&case).ok();
        Self {
            scores: cases.iter().map(|&case| self.scores[case]).collect(),
            by_replicate: self
                .by_replicate
                .keys()
                .map(|name| (name.clone(), vec![]))
                .collect(),
            failures: 0,
            nulls: BTreeMap::new(),
            holes: self
                .holes
                .iter()
                .filter_map(|(case, holes)| Some((position(*case)?, *holes)))
                .collect(),
            ratings: self
                .ratings
                .iter()
                .filter_map(|rating| {
                    Some(Rating {
                        case: position(rating.case)?,
                        ..*rating
                    })
                })
                .collect(),
            scored_repeats: cases
                .iter()
                .map(|&case| self.scored_repeats[case])
                .collect(),
        }
    }
}
