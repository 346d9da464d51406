//! All conditions on one metric, in order, with the pairs that the data tells apart.

use sealbook_ledger::limits;
use sealbook_stats::Progress;

use super::nulls::{Counting, Favour, difference_counting};
use super::{Design, Estimate, Grid, Results, contrasts, correct_family, means, preferences};

/// The order of the conditions on one metric.
#[derive(Debug)]
pub struct Ranking {
    /// By condition; larger is better. `None` for one that cannot be placed.
    pub merits: Vec<Option<f64>>,
    /// `beats[a][b]`: `a` is significantly better than `b`, with every pair of conditions as one
    /// family.
    pub beats: Vec<Vec<bool>>,
}

impl Ranking {
    /// On the primary metric. Where the results contrast every pair already, they decide who beats
    /// whom.
    pub fn of_primary(design: &Design, grid: &Grid, results: &Results) -> Self {
        let metric = design.primary;
        let measure = &design.metrics[metric];
        let family = results
            .contrasts
            .iter()
            .filter(|contrast| contrast.metric == measure.name);
        let recorded = design.all_pairs.then(|| winners(design, metric, family));
        if measure.is_preference {
            let ranking = preferences::fit(design, grid, metric).ranking;
            return Self {
                beats: recorded.unwrap_or(ranking.beats),
                ..ranking
            };
        }

        let mut merits: Vec<Option<f64>> = (0..design.conditions.len())
            .map(|condition| cautious_gain(design, grid, condition))
            .collect();
        merits[design.baseline] = Some(0.0);
        Self {
            merits,
            beats: recorded.unwrap_or_else(|| by_contrasts_of_metric(design, grid, metric)),
        }
    }

    /// Of one metric that is no preference, by each condition's mean on the `shared` cases, which
    /// is given too.
    ///
    /// Pairs are tested on the `whole` grid, where it shows if the cases that one of them lacks
    /// could turn them round.
    pub fn by_means(
        design: &Design,
        shared: &Grid,
        whole: &Grid,
        progress: Progress,
    ) -> (Self, Vec<Option<Estimate>>) {
        let means = means(design, shared);
        let merits = means
            .iter()
            .map(|mean| Some(design.metrics[0].direction.gain(mean.as_ref()?.mean)))
            .collect();
        let beats = by_contrasts(design, whole, progress);
        (Self { merits, beats }, means)
    }
}

/// A condition's gain over the baseline on the primary metric. Lacking scores must not help a
/// candidate to be named, so they count against it.
fn cautious_gain(design: &Design, grid: &Grid, condition: usize) -> Option<f64> {
    let metric = design.primary;
    let pair = (design.baseline, condition);
    let difference = difference_counting(
        Favour::Baseline,
        Counting::OneSided,
        design,
        grid,
        metric,
        pair,
    )?;
    Some(design.metrics[metric].direction.gain(difference))
}

/// A sampled p is at least 1 / (B + 1), which among many pairs could never pass Holm's first step.
pub(super) fn flips_for(design: &Design, pairs: usize) -> u32 {
    ((4.0 * pairs as f64 / design.alpha) as u32).clamp(design.resamples, limits::RESAMPLES)
}

/// Who beats whom on one of a grid's metrics.
pub(super) fn by_contrasts_of_metric(
    design: &Design,
    grid: &Grid,
    metric: usize,
) -> Vec<Vec<bool>> {
    let part = grid.part(metric, |_| true);
    by_contrasts(&design.of_metric(metric), &part, &mut |_| {})
}

/// Who beats whom in a grid with one metric.
fn by_contrasts(design: &Design, grid: &Grid, progress: Progress) -> Vec<Vec<bool>> {
    let design = Design {
        all_pairs: true,
        ..design.clone()
    };
    let flips = flips_for(&design, design.pairs().len());
    let mut family = contrasts(&design, grid, flips, progress);
    correct_family(&mut family, |contrast| (contrast.p_value, grid.noise(0)));
    winners(&design, 0, family.iter())
}

/// `family` goes with the design's pairs.
fn winners<'a>(
    design: &Design,
    metric: usize,
    family: impl Iterator<Item = &'a super::Contrast>,
) -> Vec<Vec<bool>> {
    let mut beats = vec![vec![false; design.conditions.len()]; design.conditions.len()];
    for ((baseline, candidate), contrast) in design.pairs().into_iter().zip(family) {
        let Some(difference) = contrast.mean_diff.filter(|_| contrast.is_established()) else {
            continue;
        };
        if design.metrics[metric].direction.gain(difference) > 0.0 {
            beats[candidate][baseline] = true;
        } else {
            beats[baseline][candidate] = true;
        }
    }
    beats
}
