//! What method version 1 does differently. Released bundles are recomputed by it, so none of it may
//! change.
//!
//! Its interval is always that of [`super::percentile`]. A failure on a metric with no range takes
//! the worst score seen, a null is bounded by the scores seen, and raters and null replicates are
//! not allowed for.

use super::grid::is_zero_or_one;
use super::{CandidateVerdict, Measure, Results};

/// As planned, or 0 to 1 when every score is 0 or 1.
pub(super) fn range(measure: &Measure, values: &[f64]) -> Option<[f64; 2]> {
    let is_binary = !values.is_empty() && values.iter().copied().all(is_zero_or_one);
    measure.range.or(is_binary.then_some([0.0, 1.0]))
}

/// By verdict, then by primary difference, then the first in the plan. Candidates are not compared
/// with each other.
pub(super) fn leader<'a>(
    candidates: &'a [CandidateVerdict],
    results: &Results,
) -> &'a CandidateVerdict {
    let primary = results
        .metrics
        .iter()
        .find(|metric| metric.name == results.primary)
        .expect("a listed metric");
    let rank = |candidate: &CandidateVerdict| {
        let difference = results
            .contrast(&primary.name, &candidate.name)
            .and_then(|contrast| contrast.mean_diff);
        let gain = difference.map_or(f64::MIN, |difference| primary.direction.gain(difference));
        (candidate.verdict, gain)
    };
    let leader = candidates
        .iter()
        .reduce(|best, next| if rank(next) > rank(best) { next } else { best });
    leader.expect("a valid plan has a candidate")
}
