//! Each rater's part in a mean or a difference.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_stats::{Influence, RaterAllowance};

use super::contrast::Inference;
use super::series::Series;
use super::{Design, Grid, RaterDifference, RaterRole, RaterSummary};

/// By rater, how far their ratings pull a contrast's difference from where the others' would leave
/// it.
pub fn rater_pulls(grid: &Grid, metric: usize, pair: (usize, usize)) -> BTreeMap<&str, f64> {
    let mut pulls = BTreeMap::new();
    for influence in RatedMean::of_contrast(grid, metric, pair)
        .map(|rated| rated.influences())
        .unwrap_or_default()
    {
        if let Some(rater) = influence.rater {
            *pulls.entry(grid.raters[rater].as_str()).or_default() += influence.amount;
        }
    }
    pulls
}

/// A mean over some cases, of series that are each multiplied by a factor and added.
pub(super) struct RatedMean<'a> {
    grid: &'a Grid,
    terms: Vec<(&'a Series, f64)>,
    /// In order. Every term has a score for each.
    cases: Vec<usize>,
}

impl<'a> RatedMean<'a> {
    /// `None` where no rater is known.
    pub fn of_contrast(grid: &'a Grid, metric: usize, pair: (usize, usize)) -> Option<Self> {
        let terms = match grid.wins(metric, pair) {
            // The difference is 2 · win − 1.
            Some(wins) => vec![(wins, 2.0)],
            None => vec![
                (grid.series(metric, pair.0), -1.0),
                (grid.series(metric, pair.1), 1.0),
            ],
        };
        Self::new(
            grid,
            terms,
            grid.paired(metric, pair).map(|(case, ..)| case),
        )
    }

    pub fn new(
        grid: &'a Grid,
        terms: Vec<(&'a Series, f64)>,
        cases: impl Iterator<Item = usize>,
    ) -> Option<Self> {
        let is_rated = terms.iter().any(|(series, _)| !series.ratings.is_empty());
        is_rated.then(|| Self {
            grid,
            terms,
            cases: cases.collect(),
        })
    }

    /// `None` for a panel, whose own judgement is what is asked for, and with too few raters.
    pub fn allowance(&self, design: &Design) -> Option<RaterAllowance> {
        if design.raters == RaterRole::Panel {
            return None;
        }
        RaterAllowance::new(&self.influences())
    }

    pub fn influences(&self) -> Vec<Influence> {
        let mut influences = Vec::new();
        for &(series, factor) in &self.terms {
            let scores: Vec<f64> = self
                .cases
                .iter()
                .filter_map(|&case| series.scores[case].value())
                .collect();
            let Some(mean) = sealbook_stats::mean(&scores) else {
                continue;
            };
            let weight = factor / scores.len() as f64;
            let mut unrated: Vec<f64> =
                scores.iter().map(|score| weight * (score - mean)).collect();
            for rating in &series.ratings {
                let Ok(position) = self.cases.binary_search(&rating.case) else {
                    continue;
                };
                let amount = weight * rating.share * (rating.counted - mean);
                unrated[position] -= amount;
                influences.push(Influence {
                    cluster: self.grid.clusters[rating.case],
                    rater: Some(rating.rater),
                    amount,
                });
            }
            for (&case, amount) in self.cases.iter().zip(unrated) {
                influences.push(Influence {
                    cluster: self.grid.clusters[case],
                    rater: None,
                    amount,
                });
            }
        }
        influences
    }

    /// Of a contrast.
    pub fn summary(&self, inference: &Inference) -> Option<RaterSummary> {
        let stretch = inference.stretch;
        let ratings = self.terms.iter().flat_map(|(series, _)| &series.ratings);
        let counted = ratings.filter(|rating| self.cases.binary_search(&rating.case).is_ok());
        let raters: BTreeSet<usize> = counted.map(|rating| rating.rater).collect();
        let differences = if stretch.is_some() {
            Vec::new()
        } else {
            self.differences(&raters)
        };
        (!raters.is_empty()).then_some(RaterSummary {
            count: raters.len(),
            stretch,
            p_value: inference.p_of_few_raters,
            differences,
        })
    }

    /// Each rater's own mean difference, over the cases of which they rated both sides.
    fn differences(&self, raters: &BTreeSet<usize>) -> Vec<RaterDifference> {
        let mut given: BTreeMap<(usize, usize), [Vec<f64>; 2]> = BTreeMap::new();
        for (side, (series, _)) in self.terms.iter().enumerate() {
            for rating in series
                .ratings
                .iter()
                .filter(|rating| self.cases.binary_search(&rating.case).is_ok())
            {
                given.entry((rating.rater, rating.case)).or_default()[side].push(rating.given);
            }
        }
        let of_case = |[first, second]: &[Vec<f64>; 2]| match self.terms.len() {
            1 => Some(2.0 * sealbook_stats::mean(first)? - 1.0),
            _ => Some(sealbook_stats::mean(second)? - sealbook_stats::mean(first)?),
        };
        let of_rater = |&rater: &usize| {
            let cases = given.range((rater, 0)..(rater + 1, 0));
            let differences: Vec<f64> = cases.filter_map(|(_, sides)| of_case(sides)).collect();
            RaterDifference {
                rater: self.grid.raters[rater].clone(),
                mean_diff: sealbook_stats::mean(&differences),
            }
        };
        raters.iter().map(of_rater).collect()
    }
}
