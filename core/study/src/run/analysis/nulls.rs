//! How far the scores that are missing could move a difference.

use sealbook_import::Gap;
use sealbook_ledger::versions::MethodVersion;

use super::series::Series;
use super::{Design, Grid, MetricSummary, Score};

/// Whose favour a null is counted in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Favour {
    Candidate,
    Baseline,
}

/// Which cases' nulls are counted. The other cases with a null are left out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counting {
    All,
    /// Those where one side has a score, so that the null may be the other side's doing.
    OneSided,
    /// Those that could have been scored.
    Scorable,
}

/// What one side's nulls are taken to be.
#[derive(Clone, Copy)]
struct Filling {
    blank: f64,
    failed: f64,
}

/// The mean difference with each null replaced by the metric's best or worst value.
pub(super) fn difference_counting(
    favour: Favour,
    counting: Counting,
    design: &Design,
    grid: &Grid,
    metric: usize,
    pair: (usize, usize),
) -> Option<f64> {
    let [worst, best] = fillings(design, grid, metric)?;
    let [for_baseline, for_candidate] = match favour {
        Favour::Candidate => [worst, best],
        Favour::Baseline => [best, worst],
    };
    let is_preference = grid.metrics[metric].preference;
    let method = design.method;

    let mut differences = Vec::new();
    for (case, before, after) in grid.side_by_side(metric, pair) {
        if !counting.includes(before, after, is_preference) {
            continue;
        }
        if let Some(wins) = grid.wins(metric, pair) {
            let win = for_candidate.score(wins, case, method);
            differences.push(win - (1.0 - win));
        } else {
            let candidate = for_candidate.score(grid.series(metric, pair.1), case, method);
            let baseline = for_baseline.score(grid.series(metric, pair.0), case, method);
            differences.push(candidate - baseline);
        }
    }
    sealbook_stats::mean(&differences)
}

impl Counting {
    /// Whether a case with these scores of the baseline and the candidate is counted.
    fn includes(self, before: Score, after: Score, is_preference: bool) -> bool {
        match self {
            Self::All => true,
            // A preference is null on both sides even when the candidate's output alone is the
            // cause.
            Self::OneSided if is_preference => {
                before != Score::Null(Gap::NotApplicable) || after.value().is_some()
            }
            Self::OneSided => before.value().is_some() || after.value().is_some(),
            Self::Scorable => !(is_unscorable(before) && is_unscorable(after)),
        }
    }
}

impl Filling {
    /// A case's score with its nulls filled in. Version 1 fills only a case with no score at all.
    fn score(self, series: &Series, case: usize, method: MethodVersion) -> f64 {
        let known = series.scores[case].value();
        match series.holes.get(&case) {
            Some(holes) if method != MethodVersion::V1 => {
                let rest = known.map_or(0.0, |value| value * (1.0 - holes.failed - holes.blank));
                rest + holes.failed * self.failed + holes.blank * self.blank
            }
            _ => known.unwrap_or(self.blank),
        }
    }
}

/// Whether some replicate of either side is null, even where others give its case a score.
pub(super) fn has_holes(design: &Design, grid: &Grid, metric: usize, pair: (usize, usize)) -> bool {
    let sides = match grid.wins(metric, pair) {
        Some(wins) => [wins; 2],
        None => [grid.series(metric, pair.0), grid.series(metric, pair.1)],
    };
    design.method != MethodVersion::V1 && sides.iter().any(|series| !series.holes.is_empty())
}

/// For the side that is counted against, and for the side that is favoured.
fn fillings(design: &Design, grid: &Grid, metric: usize) -> Option<[Filling; 2]> {
    let summary = &grid.metrics[metric];
    let bounds = match design.method {
        MethodVersion::V1 => summary.range.or(summary.seen)?,
        MethodVersion::V2 => summary.bounds()?,
    };
    let (worst, best) = summary.direction.worst_and_best(bounds);
    // Where failing must not win, a failure is at best as good as the worst score.
    let best_failure = match summary.seen {
        Some(seen) if design.failure_is_worst => summary.direction.worst_and_best(seen).0,
        _ => best,
    };
    Some([
        Filling {
            blank: worst,
            failed: worst,
        },
        Filling {
            blank: best,
            failed: best_failure,
        },
    ])
}

impl MetricSummary {
    /// What a missing score could have been.
    pub(crate) fn bounds(&self) -> Option<[f64; 2]> {
        self.range.or(self.seen.map(beyond_what_was_seen))
    }
}

/// With no scale, the scores that came in say little of those that did not: anything from 0 to
/// twice the extreme.
fn beyond_what_was_seen([low, high]: [f64; 2]) -> [f64; 2] {
    [(2.0 * low).min(0.0), (2.0 * high).max(0.0)]
}

fn is_unscorable(score: Score) -> bool {
    matches!(score, Score::Null(gap) if gap.lies_in_the_case())
}
