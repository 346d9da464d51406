//! The prediction-powered mean, power-tuned (PPI++): a judge's scores on every case, corrected by people's on some.

use super::{ClusterSums, Interval, critical_z, mean, sample_sd};

pub(crate) struct Observation {
    pub cluster: usize,
    pub judged: f64,
    pub rated: Option<f64>,
}

pub(crate) struct Corrected {
    pub estimate: f64,
    pub interval: Interval,
    /// From 0, where the judge is no help, to 1.
    pub weight: f64,
}

/// Each cluster's observations are together. `None` with fewer than two rated, or none unrated.
pub(crate) fn corrected_mean(all: &[Observation], alpha: f64) -> Option<Corrected> {
    let (rated, judged): (Vec<f64>, Vec<f64>) = all.iter().filter_map(|own| Some((own.rated?, own.judged))).unzip();
    let unrated: Vec<f64> = all.iter().filter(|own| own.rated.is_none()).map(|own| own.judged).collect();
    let (n, others) = (rated.len() as f64, unrated.len() as f64);
    let (rated_mean, judged_mean, unrated_mean) = (mean(&rated).filter(|_| n > 1.0)?, mean(&judged)?, mean(&unrated)?);
    let covariance = rated.iter().zip(&judged).map(|(y, f)| (y - rated_mean) * (f - judged_mean)).sum::<f64>() / n;
    let spread = sample_sd(&[judged, unrated].concat())?;
    let weight = if spread > 0.0 { (covariance / ((1.0 + n / others) * spread * spread)).clamp(0.0, 1.0) } else { 0.0 };

    let influence = |own: &Observation| match own.rated {
        Some(rated) => (rated - rated_mean - weight * (own.judged - judged_mean)) / n,
        None => weight * (own.judged - unrated_mean) / others,
    };
    let by_cluster = ClusterSums::new(all.iter().map(|own| (own.cluster, influence(own))), 1.0);
    let margin = critical_z(alpha) * libm::sqrt(by_cluster.sums.iter().map(|sum| sum * sum).sum());
    let estimate = rated_mean + weight * (unrated_mean - judged_mean);
    Some(Corrected { estimate, interval: Interval { lo: estimate - margin, hi: estimate + margin }, weight })
}
