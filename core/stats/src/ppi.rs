//! The prediction-powered mean, power-tuned (PPI++): a judge's scores on every case, corrected by
//! people's on some.

use crate::bayesian::Posterior;
use crate::clusters::ClusterSums;
use crate::interval::Interval;
use crate::moments::{mean, sample_sd};
use crate::normal::critical_z;

/// With this many rated clusters, the normal interval stands alone.
const ENOUGH_RATED: usize = 200;

/// One case, which the judge has scored and people may have.
pub struct Observation {
    /// The cluster that the case belongs to.
    pub cluster: usize,
    /// The judge's score.
    pub judged: f64,
    /// People's score, if they rated the case.
    pub rated: Option<f64>,
}

/// An estimate of the mean that people would have given all the cases.
pub struct CorrectedEstimate {
    /// The corrected mean.
    pub estimate: f64,
    /// Its confidence interval.
    pub interval: Interval,
    /// How much the judge counts: from 0, where it is no help, to 1.
    pub weight: f64,
}

/// Estimates people's mean score from their ratings of some cases and a judge's scores of all. Each
/// cluster's observations must stand together.
///
/// # Procedure
///
/// The estimate is people's mean, plus the weight times the gap between the judge's means on
/// unrated and rated cases. The weight is tuned to minimise the variance. The interval is normal,
/// with the errors summed by cluster.
///
/// # Edge cases
///
/// `None` with fewer than two rated cases, or none unrated. A judge who never varies gets weight 0.
///
/// # References
///
/// This is the power-tuned prediction-powered mean, PPI++.
pub fn corrected_mean(all: &[Observation], alpha: f64) -> Option<CorrectedEstimate> {
    let (rated, judged): (Vec<f64>, Vec<f64>) = all
        .iter()
        .filter_map(|case| Some((case.rated?, case.judged)))
        .unzip();
    let unrated: Vec<f64> = all
        .iter()
        .filter(|case| case.rated.is_none())
        .map(|case| case.judged)
        .collect();
    let n = rated.len() as f64;
    let others = unrated.len() as f64;
    let rated_mean = mean(&rated).filter(|_| n > 1.0)?;
    let judged_mean = mean(&judged)?;
    let unrated_mean = mean(&unrated)?;
    let covariance = rated
        .iter()
        .zip(&judged)
        .map(|(y, f)| (y - rated_mean) * (f - judged_mean))
        .sum::<f64>()
        / n;
    let spread = sample_sd(&[judged, unrated].concat())?;
    let weight = if spread > 0.0 {
        (covariance / ((1.0 + n / others) * spread * spread)).clamp(0.0, 1.0)
    } else {
        0.0
    };

    let influence = |case: &Observation| match case.rated {
        Some(rated) => (rated - rated_mean - weight * (case.judged - judged_mean)) / n,
        None => weight * (case.judged - unrated_mean) / others,
    };
    let by_cluster = ClusterSums::new(all.iter().map(|case| (case.cluster, influence(case))), 1.0);
    let margin = critical_z(alpha) * libm::sqrt(by_cluster.sums.iter().map(|sum| sum * sum).sum());
    let estimate = rated_mean + weight * (unrated_mean - judged_mean);
    Some(CorrectedEstimate {
        estimate,
        interval: Interval {
            lo: estimate - margin,
            hi: estimate + margin,
        },
        weight,
    })
}

impl CorrectedEstimate {
    /// Widens the interval where few clusters were rated, so that each side is at least as wide as
    /// the Bayesian bootstrap makes it.
    ///
    /// # Procedure
    ///
    /// The people's part and the judge's get an interval each, whose sides add as independent
    /// errors do.
    ///
    /// # Edge cases
    ///
    /// From 200 rated clusters on, nothing changes. `None` with fewer than two.
    pub fn allowing_for_few(
        self,
        all: &[Observation],
        rated_scale: Option<[f64; 2]>,
        judged_scale: Option<[f64; 2]>,
        alpha: f64,
    ) -> Option<Self> {
        let Self {
            estimate,
            interval,
            weight,
        } = self;
        let corrections = all
            .iter()
            .filter_map(|case| Some((case.cluster, case.rated? - weight * case.judged)));
        let corrections = ClusterSums::new(corrections, 1.0);
        if corrections.len() >= ENOUGH_RATED {
            return Some(self);
        }
        let unrated = all
            .iter()
            .filter(|case| case.rated.is_none())
            .map(|case| (case.cluster, case.judged));
        let correction_scale = rated_scale
            .zip(judged_scale)
            .map(|([low, high], [least, most])| [low - weight * most, high - weight * least]);
        let sides = |posterior: Posterior| {
            let ends = posterior.interval(alpha);
            Margins {
                below: posterior.mean() - ends.lo,
                above: ends.hi - posterior.mean(),
            }
        };
        let of_people = sides(Posterior::new(&corrections, correction_scale)?);
        // A single unrated cluster has no interval, and the normal one still holds its part.
        let of_judge = Posterior::new(&ClusterSums::new(unrated, 1.0), judged_scale)
            .map_or(Margins::default(), sides);
        let below = libm::hypot(of_people.below, weight * of_judge.below);
        let above = libm::hypot(of_people.above, weight * of_judge.above);
        let interval = Interval {
            lo: interval.lo.min(estimate - below),
            hi: interval.hi.max(estimate + above),
        };
        Some(Self {
            estimate,
            interval,
            weight,
        })
    }
}

/// How far an interval reaches on each side of its estimate.
#[derive(Default)]
struct Margins {
    below: f64,
    above: f64,
}
