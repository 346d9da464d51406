//! The prediction-powered mean, power-tuned (PPI++): a judge's scores on every case, corrected by
//! people's on some.

use super::{ClusterSums, Interval, Posterior, critical_z, mean, sample_sd};

/// With this many rated clusters, the normal interval stands alone.
const ENOUGH_RATED: usize = 200;

pub struct Observation {
    pub cluster: usize,
    pub judged: f64,
    pub rated: Option<f64>,
}

pub struct CorrectedEstimate {
    pub estimate: f64,
    pub interval: Interval,
    /// From 0, where the judge is no help, to 1.
    pub weight: f64,
}

/// Each cluster's observations are together. `None` with fewer than two rated, or none unrated.
pub fn corrected_mean(all: &[Observation], alpha: f64) -> Option<CorrectedEstimate> {
    let (rated, judged): (Vec<f64>, Vec<f64>) = all
        .iter()
        .filter_map(|own| Some((own.rated?, own.judged)))
        .unzip();
    let unrated: Vec<f64> = all
        .iter()
        .filter(|own| own.rated.is_none())
        .map(|own| own.judged)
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

    let influence = |own: &Observation| match own.rated {
        Some(rated) => (rated - rated_mean - weight * (own.judged - judged_mean)) / n,
        None => weight * (own.judged - unrated_mean) / others,
    };
    let by_cluster = ClusterSums::new(all.iter().map(|own| (own.cluster, influence(own))), 1.0);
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
    /// With few rated clusters, each side is at least as wide as the Bayesian bootstrap makes it.
    ///
    /// The people's part and the judge's get an interval each, whose sides add as independent
    /// errors do.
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
            [posterior.mean() - ends.lo, ends.hi - posterior.mean()]
        };
        let of_people = sides(Posterior::new(&corrections, correction_scale)?);
        // A single unrated cluster has no interval, and the normal one still holds its part.
        let of_judge =
            Posterior::new(&ClusterSums::new(unrated, 1.0), judged_scale).map_or([0.0; 2], sides);
        let [below, above] =
            [0, 1].map(|side| libm::hypot(of_people[side], weight * of_judge[side]));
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
