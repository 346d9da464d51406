//! From scores to results. Quick compare and a study's evaluation both come through [`analyse`].

mod contrast;
mod gate;
mod grid;
mod means;
mod pareto;
mod results;

use serde::{Deserialize, Serialize};

pub(crate) use gate::decide_gate;
pub(crate) use grid::{Duel, Grid};
pub use grid::{Gap, Score, ScoreRow};
pub(crate) use pareto::pareto;
pub use results::*;

use crate::stats::{self, ClusterSums, Progress, Resampling};
use crate::{Problem, bad_input, limits};

/// Which way a metric is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Direction {
    #[serde(alias = "maximise", alias = "max", alias = "higher")]
    Maximize,
    #[serde(alias = "minimise", alias = "min", alias = "lower")]
    Minimize,
}

impl Direction {
    /// Costs and errors are better when lower.
    pub(crate) fn usual_for(metric: &str) -> Self {
        let is_error =
            crate::import::words(metric).iter().any(|word| ["error", "errors", "loss"].contains(&word.as_str()));
        if is_error || crate::import::is_cost_like(metric) { Self::Minimize } else { Self::Maximize }
    }

    /// A value or difference, signed so that larger is better.
    pub(crate) fn gain(self, value: f64) -> f64 {
        if self == Self::Maximize { value } else { 0.0 - value }
    }

    /// The worst and the best end of a range.
    pub(crate) fn worst_and_best(self, [low, high]: [f64; 2]) -> (f64, f64) {
        if self == Self::Maximize { (low, high) } else { (high, low) }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Measure {
    pub name: String,
    pub direction: Direction,
    pub range: Option<[f64; 2]>,
    pub is_preference: bool,
}

/// What to compute. Metrics and conditions are referred to by their positions here.
#[derive(Debug, Clone)]
pub(crate) struct Design {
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

pub(crate) const DEFAULT_ALPHA: f64 = 0.05;
pub(crate) const DEFAULT_RESAMPLES: u32 = 10_000;
pub(crate) const DEFAULT_SEED: u64 = 20260921;

impl Design {
    fn resampling(&self) -> Resampling<'_> {
        Resampling { alpha: self.alpha, resamples: self.resamples, seeds: &self.seeds }
    }

    pub fn candidates(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.conditions.len()).filter(|&condition| condition != self.baseline)
    }

    /// Each `(baseline, candidate)` to contrast.
    pub fn pairs(&self) -> Vec<(usize, usize)> {
        let among = self.candidates().flat_map(|a| self.candidates().filter(move |&b| a < b).map(move |b| (a, b)));
        self.candidates().map(|candidate| (self.baseline, candidate)).chain(among.filter(|_| self.all_pairs)).collect()
    }
}

pub(crate) fn settings_problems(conditions: usize, alpha: f64, resamples: u32, seeds: &[u64]) -> Vec<Problem> {
    let seeds_fit =
        (1..=limits::SEEDS).contains(&seeds.len()) && seeds.iter().all(|&seed| seed <= limits::SAFE_INTEGER);
    let problems = [
        (conditions > limits::CONDITIONS)
            .then(|| bad_input!("too-many-conditions", count = conditions, limit = limits::CONDITIONS)),
        (!(1e-9..=0.5).contains(&alpha)).then(|| bad_input!("alpha-out-of-range")),
        (!(1..=limits::RESAMPLES).contains(&resamples))
            .then(|| bad_input!("resamples-out-of-range", limit = limits::RESAMPLES)),
        (!seeds_fit).then(|| bad_input!("seeds-out-of-range", limit = limits::SEEDS)),
    ];
    problems.into_iter().flatten().collect()
}

/// Everything but the gate and the evidence class, which belong to a plan.
pub(crate) fn analyse(design: &Design, grid: &Grid, progress: Progress) -> Results {
    let metrics = 0..design.metrics.len();
    let pairs = design.pairs();
    let pairings: Vec<_> = metrics
        .clone()
        .flat_map(|metric| pairs.iter().map(move |&pair| contrast::Pairing::new(grid, metric, pair)))
        .collect();
    let samples: Vec<_> = metrics
        .clone()
        .flat_map(|metric| {
            (0..design.conditions.len()).map(move |condition| means::Sample::new(grid, metric, condition, None))
        })
        .collect();

    // One call, so that everything with the same number of clusters shares its draws.
    let sums: Vec<&ClusterSums> = pairings
        .iter()
        .map(|pairing| &pairing.differences)
        .chain(samples.iter().map(means::Sample::to_resample))
        .collect();
    let intervals = stats::intervals(&sums, design.resampling(), &mut |done| progress(0.5 * done));
    let (of_pairings, of_samples) = intervals.split_at(pairings.len());

    let mut contrasts = Vec::new();
    for (pairing, intervals) in pairings.iter().zip(of_pairings) {
        contrasts.push(pairing.contrast(design, grid, intervals));
        progress(0.5 + 0.15 * contrasts.len() as f64 / pairings.len() as f64);
    }
    for (family, metric) in contrasts.chunks_mut(pairs.len()).zip(metrics.clone()) {
        contrast::correct_family(family, grid.noise(metric));
    }

    Results {
        evidence: Evidence::Exploratory,
        primary: design.metrics[design.primary].name.clone(),
        baseline: design.conditions[design.baseline].clone(),
        metrics: grid.metrics.clone(),
        conditions: samples.iter().zip(of_samples).map(|(sample, found)| sample.summary(design, grid, found)).collect(),
        contrasts,
        pareto: pareto(design, grid, &metrics.collect::<Vec<_>>(), &mut |done| progress(0.65 + 0.35 * done)),
        gate: None,
        earlier_attempts: None,
    }
}
