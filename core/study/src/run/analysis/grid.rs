//! Every score of a comparison, by metric, condition and case.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use sealbook_import::Gap;
use sealbook_ledger::versions::MethodVersion;
use sealbook_stats::{ClusterSums, ROUNDING};

use super::series::{Repeat, Series};
use super::{Design, Duel, Measure, MetricSummary, RatedScore, Score, ScoreRow, v1};

/// One score for each metric, condition and case: failures scored, replicates averaged, row order
/// forgotten.
#[derive(Debug)]
pub struct Grid {
    /// Ordered by the bytes of their cluster's id, then of their own.
    pub cases: Vec<String>,
    /// By case, the number of its cluster.
    pub clusters: Vec<usize>,
    /// In the design's order.
    pub metrics: Vec<MetricSummary>,
    /// Sorted.
    pub raters: Vec<String>,
    /// By metric, then condition.
    series: Vec<Vec<Series>>,
    /// For a preference: by metric and pair, the candidate's win on each case.
    wins: BTreeMap<(usize, (usize, usize)), Series>,
    /// Whether any row names a replicate.
    pub has_replicates: bool,
}

/// One condition's rows for one case.
struct CaseRows<'a> {
    case: usize,
    condition: usize,
    rows: &'a [&'a ScoreRow],
}

impl Grid {
    /// Sorts and averages the rows. Every row's condition is one of the design's, and no cell has
    /// two rows from one rater.
    pub fn new(design: &Design, rows: &[ScoreRow], duels: &[Duel]) -> Self {
        let mut rows: Vec<&ScoreRow> = rows.iter().collect();
        rows.sort_by_key(|row| {
            (
                cluster_of(row),
                &row.case,
                &row.condition,
                &row.replicate,
                &row.rater,
            )
        });
        let by_case: Vec<&[&ScoreRow]> = rows.chunk_by(|a, b| a.case == b.case).collect();
        let raters: BTreeSet<&String> = rows.iter().filter_map(|row| row.rater.as_ref()).collect();
        let mut grid = Self {
            cases: by_case.iter().map(|rows| rows[0].case.clone()).collect(),
            clusters: cluster_numbers(&by_case),
            metrics: Vec::new(),
            raters: raters.into_iter().cloned().collect(),
            series: Vec::new(),
            wins: BTreeMap::new(),
            has_replicates: rows.iter().any(|row| row.replicate.is_some()),
        };

        let case_rows = split_by_condition(design, &by_case);
        for metric in 0..design.metrics.len() {
            grid.add_metric(design, &case_rows, metric);
        }
        grid.add_duels(design, duels);
        grid
    }

    fn add_metric(&mut self, design: &Design, case_rows: &[CaseRows], metric: usize) {
        let measure = &design.metrics[metric];
        let rows = case_rows.iter().flat_map(|group| group.rows);
        let values: Vec<f64> = rows.filter_map(|row| row.scores[metric].value()).collect();
        let seen = lowest_and_highest(&values);
        let range = match design.method {
            MethodVersion::V1 => v1::range(measure, &values),
            MethodVersion::V2 => scale(measure, seen),
        };
        let failure_range = match design.method {
            _ if !design.failure_is_worst => None,
            MethodVersion::V1 => range.or(seen),
            MethodVersion::V2 => range,
        };
        let worst = failure_range.map(|ends| measure.direction.worst_and_best(ends).0);

        let mut series = vec![Series::new(self.cases.len()); design.conditions.len()];
        let mut repeats = Vec::new();
        for group in case_rows {
            repeats.clear();
            repeats.extend(group.rows.iter().map(|row| self.repeat(row, metric)));
            series[group.condition].add(group.case, &repeats, worst);
        }

        let scores = series.iter().flat_map(|series| &series.scores);
        let mut averages = scores.filter_map(|score| score.value());
        self.metrics.push(MetricSummary {
            name: measure.name.clone(),
            direction: measure.direction,
            binary: range == Some([0.0, 1.0]) && averages.all(is_zero_or_one),
            preference: measure.is_preference,
            range,
            seen,
        });
        self.series.push(series);
    }

    fn repeat<'a>(&self, row: &'a ScoreRow, metric: usize) -> Repeat<'a> {
        let rater = row.rater.as_ref();
        Repeat {
            score: row.scores[metric],
            replicate: &row.replicate,
            rater: rater.and_then(|name| self.raters.binary_search(name).ok()),
        }
    }

    /// Replicates are averaged, as other scores are.
    fn add_duels(&mut self, design: &Design, duels: &[Duel]) {
        let mut by_case: BTreeMap<[&String; 4], Vec<Repeat>> = BTreeMap::new();
        for duel in duels {
            let repeat = Repeat {
                score: duel.win,
                replicate: &None,
                rater: None,
            };
            by_case
                .entry([&duel.metric, &duel.baseline, &duel.candidate, &duel.case])
                .or_default()
                .push(repeat);
        }

        for (metric, measure) in design.metrics.iter().enumerate() {
            if !measure.is_preference {
                continue;
            }
            for pair in design.pairs() {
                let baseline = &design.conditions[pair.0];
                let candidate = &design.conditions[pair.1];
                let mut wins = Series::new(self.cases.len());
                for (case, id) in self.cases.iter().enumerate() {
                    if let Some(repeats) = by_case.get(&[&measure.name, baseline, candidate, id]) {
                        wins.add(case, repeats, None);
                    }
                }
                self.wins.insert((metric, pair), wins);
            }
        }
    }

    /// Says who gave a study's scores. Ratings of anything that the grid lacks are passed over.
    pub fn with_ratings(mut self, design: &Design, rated: &[RatedScore]) -> Self {
        let raters: BTreeSet<&String> = rated
            .iter()
            .flat_map(|rated| rated.ratings.keys())
            .collect();
        self.raters = raters.into_iter().cloned().collect();
        let cases = positions(&self.cases);
        let conditions = positions(&design.conditions);
        for rated in rated {
            let metric = design
                .metrics
                .iter()
                .position(|measure| measure.name == rated.metric);
            let Some((metric, &case)) = metric.zip(cases.get(rated.case.as_str())) else {
                continue;
            };
            let sides: Vec<usize> = rated
                .conditions
                .iter()
                .filter_map(|name| conditions.get(name.as_str()).copied())
                .collect();
            if let [baseline, candidate] = sides[..]
                && let Some(wins) = self.wins.get_mut(&(metric, (baseline, candidate)))
            {
                wins.add_ratings(case, rated, &self.raters);
            }
            // A condition's own score on a preference is its win against the baseline.
            let scored = match sides[..] {
                [only] => only,
                [baseline, candidate] if baseline == design.baseline => candidate,
                _ => continue,
            };
            self.series[metric][scored].add_ratings(case, rated, &self.raters);
        }
        self
    }

    /// One metric on some of the cases. Its range, and so its noise, stay those of the whole.
    pub fn part(&self, metric: usize, keeps: impl Fn(usize) -> bool) -> Self {
        let cases: Vec<usize> = (0..self.cases.len()).filter(|&case| keeps(case)).collect();
        Self {
            cases: cases.iter().map(|&case| self.cases[case].clone()).collect(),
            clusters: cases.iter().map(|&case| self.clusters[case]).collect(),
            metrics: vec![self.metrics[metric].clone()],
            raters: self.raters.clone(),
            series: vec![
                self.series[metric]
                    .iter()
                    .map(|series| series.part(&cases))
                    .collect(),
            ],
            wins: self
                .judged_pairs(metric)
                .map(|(pair, wins)| ((0, pair), wins.part(&cases)))
                .collect(),
            has_replicates: self.has_replicates,
        }
    }

    /// One condition's scores on one metric.
    pub fn series(&self, metric: usize, condition: usize) -> &Series {
        &self.series[metric][condition]
    }

    /// The candidate's wins, where the metric is a preference and this pair was judged.
    pub fn wins(&self, metric: usize, pair: (usize, usize)) -> Option<&Series> {
        self.wins.get(&(metric, pair))
    }

    /// Each `(baseline, candidate)` of a preference, with the candidate's wins.
    pub fn judged_pairs(&self, metric: usize) -> impl Iterator<Item = ((usize, usize), &Series)> {
        self.wins
            .iter()
            .filter(move |((judged_metric, _), _)| *judged_metric == metric)
            .map(|((_, pair), wins)| (*pair, wins))
    }

    /// Each case's scores under a baseline and a candidate, leaving out cases that neither has a
    /// row for.
    pub fn side_by_side(
        &self,
        metric: usize,
        (baseline, candidate): (usize, usize),
    ) -> impl Iterator<Item = (usize, Score, Score)> + Clone {
        let wins = self.wins(metric, (baseline, candidate));
        let before = &self.series(metric, baseline).scores;
        let after = &self.series(metric, candidate).scores;
        let scores = move |case: usize| match wins.map(|wins| wins.scores[case]) {
            Some(Score::Value(win)) => (case, Score::Value(1.0 - win), Score::Value(win)),
            Some(null) => (case, null, null),
            None => (case, before[case], after[case]),
        };
        let absent = Score::Null(Gap::Missing);
        (0..self.cases.len())
            .map(scores)
            .filter(move |&(_, a, b)| (a, b) != (absent, absent))
    }

    /// The cases that both have a score for.
    pub fn paired(
        &self,
        metric: usize,
        pair: (usize, usize),
    ) -> impl Iterator<Item = (usize, f64, f64)> {
        self.side_by_side(metric, pair)
            .filter_map(|(case, a, b)| Some((case, a.value()?, b.value()?)))
    }

    /// Sums `(case, value)` pairs, given in case order, by cluster.
    pub fn by_cluster(
        &self,
        metric: usize,
        values: impl Iterator<Item = (usize, f64)>,
    ) -> ClusterSums {
        ClusterSums::new(
            values.map(|(case, value)| (self.clusters[case], value)),
            self.magnitude(metric),
        )
    }

    /// The values that a difference can take, where the metric has a scale.
    pub fn difference_scale(&self, metric: usize) -> Option<[f64; 2]> {
        self.metrics[metric]
            .range
            .map(|[low, high]| [low - high, high - low])
    }

    fn magnitude(&self, metric: usize) -> f64 {
        self.metrics[metric]
            .seen
            .map_or(1.0, |[low, high]| low.abs().max(high.abs()))
    }

    /// Smaller gaps than this between a metric's values are rounding, not differences.
    pub fn noise(&self, metric: usize) -> f64 {
        ROUNDING * self.magnitude(metric)
    }
}

fn cluster_of(row: &ScoreRow) -> &str {
    row.cluster.as_deref().unwrap_or(&row.case)
}

/// For each case, the position of its cluster. A cluster's cases stand together.
fn cluster_numbers(by_case: &[&[&ScoreRow]]) -> Vec<usize> {
    let by_cluster = by_case.chunk_by(|a, b| cluster_of(a[0]) == cluster_of(b[0]));
    let mut numbers = Vec::new();
    for (cluster, cases) in by_cluster.enumerate() {
        numbers.extend(std::iter::repeat_n(cluster, cases.len()));
    }
    numbers
}

fn split_by_condition<'a>(design: &Design, by_case: &[&'a [&'a ScoreRow]]) -> Vec<CaseRows<'a>> {
    let conditions = positions(&design.conditions);
    let mut groups = Vec::new();
    for (case, rows_of_case) in by_case.iter().enumerate() {
        for rows in rows_of_case.chunk_by(|a, b| a.condition == b.condition) {
            let condition = conditions[rows[0].condition.as_str()];
            groups.push(CaseRows {
                case,
                condition,
                rows,
            });
        }
    }
    groups
}

fn lowest_and_highest(values: &[f64]) -> Option<[f64; 2]> {
    let lowest = values.iter().copied().reduce(f64::min)?;
    let highest = values.iter().copied().reduce(f64::max)?;
    Some([lowest, highest])
}

/// The stated range. Otherwise 0 to 1 if every score lies there, unless that is only because a cost
/// is small.
fn scale(measure: &Measure, seen: Option<[f64; 2]>) -> Option<[f64; 2]> {
    let is_share = !measure.is_cost && seen.is_some_and(|[low, high]| low >= 0.0 && high <= 1.0);
    measure.range.or(is_share.then_some([0.0, 1.0]))
}

pub(super) fn is_zero_or_one(value: f64) -> bool {
    value == 0.0 || value == 1.0
}

fn positions(names: &[String]) -> HashMap<&str, usize> {
    names.iter().map(String::as_str).zip(0..).collect()
}
