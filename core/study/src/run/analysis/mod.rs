//! From scores to results. Quick compare and a study's evaluation both come through [`analyse`].

mod assumed;
mod bayesian;
mod best;
mod contrast;
mod decisive;
mod gate;
mod grid;
mod guardrail;
mod means;
mod nulls;
mod pareto;
mod percentile;
pub mod preferences;
mod ranking;
mod raters;
mod results;
mod score;
mod series;
mod v1;

pub use assumed::Assumed;
pub use contrast::correct_family;
pub use decisive::DecisiveDefault;
pub(crate) use gate::Demands;
pub use grid::Grid;
pub use ranking::Ranking;
pub use raters::rater_pulls;
pub use results::*;
pub(crate) use score::Duel;
pub use score::{RatedScore, Score, ScoreRow};
use sealbook_import::Direction;
use sealbook_ledger::versions::MethodVersion;
use sealbook_ledger::{Problem, bad_input, choices, limits};
use sealbook_stats::{Progress, Resampling};
pub use series::Rating;

use self::means::ConditionScores;

choices! {
    /// How an interval is made. Method version 1 has only the percentile bootstrap.
    #[derive(Default)]
    pub enum IntervalKind { #[default] Bayesian, Percentile }
    /// Whether raters stand for other people like them, or are the very people whose judgement is
    /// wanted.
    #[derive(Default)]
    pub enum RaterRole { #[default] Sample, Panel }
    pub enum Consensus { Majority, Unanimous }
}

#[derive(Debug, Clone)]
pub struct Measure {
    pub name: String,
    pub direction: Direction,
    pub range: Option<[f64; 2]>,
    pub is_preference: bool,
    /// A cost, a time or a length, which has no upper limit however small its values are.
    pub is_cost: bool,
}

/// What to compute. Metrics and conditions are referred to by their positions here.
#[derive(Debug, Clone)]
pub struct Design {
    pub method: MethodVersion,
    pub interval: IntervalKind,
    pub raters: RaterRole,
    pub metrics: Vec<Measure>,
    pub primary: usize,
    pub conditions: Vec<String>,
    pub baseline: usize,
    pub all_pairs: bool,
    pub failure_is_worst: bool,
    pub alpha: f64,
    pub resamples: u32,
    pub seeds: Vec<u64>,
}

pub const DEFAULT_ALPHA: f64 = 0.05;
pub const DEFAULT_RESAMPLES: u32 = 10_000;
pub const DEFAULT_SEED: u64 = 20260921;

impl Design {
    fn resampling(&self) -> Resampling<'_> {
        Resampling {
            alpha: self.alpha,
            resamples: self.resamples,
            seeds: &self.seeds,
        }
    }

    pub fn is_percentile(&self) -> bool {
        self.method == MethodVersion::V1 || self.interval == IntervalKind::Percentile
    }

    fn chooses_among_candidates(&self) -> bool {
        self.method != MethodVersion::V1 && self.conditions.len() > 2
    }

    /// Each metric with each of the pairs.
    fn contrasts(&self) -> Vec<(usize, (usize, usize))> {
        let pairs = self.pairs();
        (0..self.metrics.len())
            .flat_map(|metric| pairs.iter().map(move |pair| (metric, *pair)))
            .collect()
    }

    /// For a [`Grid::part`].
    pub fn of_metric(&self, metric: usize) -> Self {
        Self {
            metrics: vec![self.metrics[metric].clone()],
            primary: 0,
            ..self.clone()
        }
    }

    pub fn candidates(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.conditions.len()).filter(|&condition| condition != self.baseline)
    }

    /// Each `(baseline, candidate)` to contrast.
    pub fn pairs(&self) -> Vec<(usize, usize)> {
        let among = self.candidates().flat_map(|a| {
            self.candidates()
                .filter(move |&b| a < b)
                .map(move |b| (a, b))
        });
        self.candidates()
            .map(|candidate| (self.baseline, candidate))
            .chain(among.filter(|_| self.all_pairs))
            .collect()
    }
}

pub fn settings_problems(
    conditions: usize,
    alpha: f64,
    resamples: u32,
    seeds: &[u64],
) -> Vec<Problem> {
    let seeds_fit = (1..=limits::SEEDS).contains(&seeds.len())
        && seeds.iter().all(|&seed| seed <= limits::SAFE_INTEGER);
    let problems = [
        (conditions > limits::CONDITIONS).then(|| {
            bad_input!(
                "too-many-conditions",
                count = conditions,
                limit = limits::CONDITIONS
            )
        }),
        (!(1e-9..=0.5).contains(&alpha)).then(|| bad_input!("alpha-out-of-range")),
        (!(1..=limits::RESAMPLES).contains(&resamples))
            .then(|| bad_input!("resamples-out-of-range", limit = limits::RESAMPLES)),
        (!seeds_fit).then(|| bad_input!("seeds-out-of-range", limit = limits::SEEDS)),
    ];
    problems.into_iter().flatten().collect()
}

/// What an interval's method gives.
struct Figures {
    /// Not yet corrected.
    contrasts: Vec<Contrast>,
    /// By metric, then condition.
    estimates: Vec<Option<Estimate>>,
    pareto: Pareto,
}

/// A comparison with no plan, and so with no gate.
pub fn analyse(design: &Design, grid: &Grid, progress: Progress) -> Results {
    let mut results = summarise(design, grid, progress);
    if design.chooses_among_candidates() {
        results.best = Some(best::choose(
            design,
            &Ranking::of_primary(design, grid, &results),
            &mut [],
        ));
    }
    results
}

/// A comparison with its verdict.
pub(crate) fn analyse_with_gate(
    design: &Design,
    grid: &Grid,
    demands: &Demands,
    progress: Progress,
) -> Results {
    let mut results = summarise(design, grid, progress);
    gate::decide(design, grid, demands, &mut results);
    results
}

/// Means, contrasts and the frontier, with no candidate singled out.
pub(crate) fn summarise(design: &Design, grid: &Grid, progress: Progress) -> Results {
    let samples = ConditionScores::all(design, grid);
    let Figures {
        mut contrasts,
        estimates,
        pareto,
    } = figures(design, grid, &samples, progress);
    for (metric, family) in contrasts
        .chunks_mut(design.pairs().len().max(1))
        .enumerate()
    {
        correct_family(family, |contrast| (contrast.p_value, grid.noise(metric)));
    }
    let is_versioned = design.method != MethodVersion::V1;
    Results {
        method: is_versioned.then(|| design.method.number()),
        interval: is_versioned.then_some(design.interval),
        evidence: Evidence::Exploratory,
        primary: design.metrics[design.primary].name.clone(),
        baseline: design.conditions[design.baseline].clone(),
        metrics: grid.metrics.clone(),
        conditions: samples
            .iter()
            .zip(estimates)
            .map(|(sample, found)| sample.summary(design, grid, found))
            .collect(),
        contrasts,
        pareto,
        best: None,
        gate: None,
        instrument: None,
        earlier_attempts: None,
        assumed: None,
    }
}

fn figures(
    design: &Design,
    grid: &Grid,
    samples: &[ConditionScores],
    progress: Progress,
) -> Figures {
    if design.is_percentile() {
        return percentile::figures(design, grid, samples, progress);
    }
    let contrasts = bayesian::contrasts(design, grid, design.resamples, &mut |done| {
        progress(0.6 * done)
    });
    let estimates = bayesian::estimates(design, grid, samples);
    let known: Vec<_> = samples.iter().zip(estimates.iter().copied()).collect();
    let metrics: Vec<usize> = (0..design.metrics.len()).collect();
    let pareto = bayesian::frontier(design, grid, &metrics, &known, &mut |done| {
        progress(0.7 + 0.3 * done)
    });
    Figures {
        contrasts,
        estimates,
        pareto,
    }
}

/// The contrasts alone, not yet corrected, with this many sign patterns in each sampled test.
pub fn contrasts(design: &Design, grid: &Grid, flips: u32, progress: Progress) -> Vec<Contrast> {
    if design.is_percentile() {
        percentile::contrasts(design, grid, flips, progress)
    } else {
        bayesian::contrasts(design, grid, flips, progress)
    }
}

/// The frontier over some metrics, on the cases that every condition has for all of them.
pub fn pareto(design: &Design, grid: &Grid, metrics: &[usize], progress: Progress) -> Pareto {
    if design.is_percentile() {
        percentile::frontier(design, grid, metrics, progress)
    } else {
        bayesian::frontier(design, grid, metrics, &[], progress)
    }
}

/// The means alone, by metric and then condition.
pub fn means(design: &Design, grid: &Grid) -> Vec<Option<Estimate>> {
    let samples = ConditionScores::all(design, grid);
    if design.is_percentile() {
        percentile::estimates(design, &samples)
    } else {
        bayesian::estimates(design, grid, &samples)
    }
}
