//! The interval of method version 2: a Bayesian bootstrap over clusters, with half an imagined
//! case.

use crate::clusters::ClusterSums;
use crate::interval::Interval;
use crate::moments::ROUNDING;
use crate::normal::{critical_z, normal_upper_tail};

const IMAGINED_WEIGHT: f64 = 0.5;
/// With this many clusters, the imagined case lies twice as far out as the farthest real one.
const FEW_CLUSTERS: f64 = 18.0;
/// Enough for bisection alone to reach the last bit.
const MOST_STEPS: usize = 200;

/// The distribution of a sample's mean under the Bayesian bootstrap over clusters.
///
/// # Procedure
///
/// Each cluster gets a Gamma(1) weight and an imagined case a Gamma(½) weight, and each end is a
/// quantile of the weighted mean. The imagined case is a bad one for the lower end and a good one
/// for the upper, so a sample that happens to hold no extreme case is not taken as proof that there
/// is none. Barndorff-Nielsen's saddlepoint formula gives the quantile with no draws.
///
/// # Edge cases
///
/// Equal values still give an interval with width, unless they are all 0 and have no scale.
///
/// # References
///
/// With a whole imagined case this is the bound of Learned-Miller and Thomas (arXiv:1905.06208).
#[derive(Debug, Clone)]
pub struct Posterior {
    mean: f64,
    /// The values that the mean can take, where they are known.
    scale: Option<[f64; 2]>,
    lower: Tail,
    /// The sample with its signs turned, so that its lower end is the upper one.
    upper: Tail,
}

/// Equal clusters, counted once.
#[derive(Debug, Clone, Copy)]
struct EqualClusters {
    sum: f64,
    size: f64,
    weight: f64,
}

/// The real clusters and, last, a bad imagined case.
#[derive(Debug, Clone)]
struct Tail {
    groups: Vec<EqualClusters>,
    mean: f64,
}

/// How far into a tail a value lies.
struct Saddlepoint {
    /// The standard normal deviate with the same chance below it.
    deviate: f64,
    /// Nearly the deviate's derivative by the value.
    slope: f64,
    tilt: f64,
}

impl Posterior {
    /// Fits a sample whose mean must lie within `scale`, if that is given. `None` with fewer than
    /// two clusters.
    pub fn new(sample: &ClusterSums, scale: Option<[f64; 2]>) -> Option<Self> {
        (sample.len() > 1).then(|| Self::of_groups(grouped(sample), scale))
    }

    /// Of a sample that holds, `weight` times, a cluster of this size with each of these means.
    pub(super) fn of_repeated(
        means: &[f64],
        size: f64,
        weight: f64,
        scale: Option<[f64; 2]>,
    ) -> Self {
        let groups = means.iter().map(|mean| EqualClusters {
            sum: mean * size,
            size,
            weight,
        });
        Self::of_groups(groups.collect(), scale)
    }

    fn of_groups(groups: Vec<EqualClusters>, scale: Option<[f64; 2]>) -> Self {
        let observations: f64 = groups.iter().map(|group| group.weight * group.size).sum();
        let mean = groups
            .iter()
            .map(|group| group.weight * group.sum)
            .sum::<f64>()
            / observations;
        let [worst, best] = imagined_cases(&groups, mean, observations, scale);
        let turned = groups
            .iter()
            .map(|group| EqualClusters {
                sum: -group.sum,
                ..*group
            })
            .collect();
        Self {
            mean,
            scale,
            lower: Tail::new(groups, mean, worst),
            upper: Tail::new(turned, -mean, -best),
        }
    }

    /// The mean of the sample itself, without the imagined case.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The interval with `alpha / 2` beyond each end, cut off at the ends of the scale.
    pub fn interval(&self, alpha: f64) -> Interval {
        let deviate = -critical_z(alpha);
        Interval {
            lo: self.lower.end(deviate),
            hi: 0.0 - self.upper.end(deviate),
        }
        .within(self.scale)
    }

    /// The smallest alpha at which the interval leaves `value` out.
    pub fn p_value(&self, value: f64) -> f64 {
        let below = self.lower.chance_at_most(value);
        let above = self.upper.chance_at_most(-value);
        (2.0 * below.min(above)).min(1.0)
    }
}

fn grouped(sample: &ClusterSums) -> Vec<EqualClusters> {
    let mut clusters: Vec<(f64, f64)> = sample
        .sums
        .iter()
        .copied()
        .zip(sample.sizes.iter().copied())
        .collect();
    clusters.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    clusters
        .chunk_by(|a, b| a == b)
        .map(|equal| EqualClusters {
            sum: equal[0].0,
            size: equal[0].1,
            weight: equal.len() as f64,
        })
        .collect()
}

/// The bad and the good one. Each is the scale's end, or farther where one large cluster could move
/// the mean more.
fn imagined_cases(
    groups: &[EqualClusters],
    mean: f64,
    observations: f64,
    scale: Option<[f64; 2]>,
) -> [f64; 2] {
    let squares: f64 = groups
        .iter()
        .map(|group| group.weight * group.size * group.size)
        .sum();
    let scarcity = FEW_CLUSTERS / (observations * observations / squares);
    let farthest = groups
        .iter()
        .map(|group| (group.sum - mean * group.size).abs())
        .fold(0.0, f64::max);
    let reach = farthest * (1.0 + scarcity * scarcity);
    let Some([low, high]) = scale else {
        let reach = if reach > ROUNDING * mean.abs() {
            reach
        } else {
            mean.abs()
        };
        return [mean - reach, mean + reach];
    };
    let largest = groups.iter().map(|group| group.size).fold(0.0, f64::max);
    let down = reach.min((mean - low) * largest);
    let up = reach.min((high - mean) * largest);
    [low.min(mean - down), high.max(mean + up)]
}

impl Tail {
    fn new(mut groups: Vec<EqualClusters>, mean: f64, imagined: f64) -> Self {
        groups.push(EqualClusters {
            sum: imagined,
            size: 1.0,
            weight: IMAGINED_WEIGHT,
        });
        Self { groups, mean }
    }

    fn chance_at_most(&self, value: f64) -> f64 {
        normal_upper_tail(-self.saddlepoint(value, 0.0).deviate)
    }

    /// The value with this deviate, by secant steps that bisection keeps within bounds.
    fn end(&self, deviate: f64) -> f64 {
        let means = || self.groups.iter().map(|group| group.sum / group.size);
        let mut low = means().fold(f64::INFINITY, f64::min);
        let mut high = means().fold(f64::NEG_INFINITY, f64::max);
        let precision = 1e-13 * (high - low);
        let mut value = self.normal_approximation(deviate);
        let mut tilt = 0.0;
        let mut previous: Option<(f64, f64)> = None;
        for _ in 0..MOST_STEPS {
            if !(low < value && value < high) {
                value = (low + high) / 2.0;
            }
            if high - low <= precision {
                break;
            }
            let point = self.saddlepoint(value, tilt);
            let excess = point.deviate - deviate;
            if excess.abs() <= 1e-10 {
                break;
            }
            if excess < 0.0 {
                low = value;
            } else {
                high = value;
            }
            let slope = match previous {
                Some((last_value, last_excess)) => (excess - last_excess) / (value - last_value),
                None => point.slope,
            };
            previous = Some((value, excess));
            tilt = point.tilt;
            value -= excess / slope;
        }
        value.clamp(low, high)
    }

    fn normal_approximation(&self, deviate: f64) -> f64 {
        let mut observations = 0.0;
        let mut squares = 0.0;
        for group in &self.groups {
            let residual = group.sum - self.mean * group.size;
            observations += group.weight * group.size;
            squares += group.weight * residual * residual;
        }
        self.mean + deviate * libm::sqrt(squares) / observations
    }

    /// `guess` is the tilt of a nearby value, or 0.
    fn saddlepoint(&self, value: f64, guess: f64) -> Saddlepoint {
        let residuals: Vec<f64> = self
            .groups
            .iter()
            .map(|group| group.sum - value * group.size)
            .collect();
        let least = residuals.iter().copied().fold(f64::INFINITY, f64::min);
        let most = residuals.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        if most <= 0.0 || least >= 0.0 {
            let deviate = if most <= 0.0 {
                f64::INFINITY
            } else {
                f64::NEG_INFINITY
            };
            return Saddlepoint {
                deviate,
                slope: 0.0,
                tilt: 0.0,
            };
        }
        let (tilt, curvature) = self.tilt(&residuals, [1.0 / least, 1.0 / most], guess);
        let mut half_square = 0.0;
        let mut tilted_size = 0.0;
        for (group, residual) in self.groups.iter().zip(&residuals) {
            half_square += group.weight * libm::log1p(-tilt * residual);
            tilted_size += group.weight * group.size / (1.0 - tilt * residual);
        }
        let root = libm::sqrt((2.0 * half_square).max(0.0)).copysign(tilt);
        // At the centre the formula is 0 / 0.
        if root.abs() < 1e-4 {
            return Saddlepoint {
                deviate: 0.0,
                slope: 0.0,
                tilt,
            };
        }
        let standardised = tilt * libm::sqrt(curvature);
        Saddlepoint {
            deviate: root + libm::log(standardised / root) / root,
            slope: tilt * tilted_size / root,
            tilt,
        }
    }

    /// The tilt under which the residuals' mean is 0, by Newton's method, with the curvature there.
    fn tilt(&self, residuals: &[f64], poles: [f64; 2], guess: f64) -> (f64, f64) {
        let mut low = poles[0] * (1.0 - 1e-13);
        let mut high = poles[1] * (1.0 - 1e-13);
        let mut tilt = if low < guess && guess < high {
            guess
        } else {
            0.0
        };
        let mut curvature = 0.0;
        for _ in 0..MOST_STEPS {
            let mut total = 0.0;
            curvature = 0.0;
            for (group, residual) in self.groups.iter().zip(residuals) {
                let tilted = residual / (1.0 - tilt * residual);
                total += group.weight * tilted;
                curvature += group.weight * tilted * tilted;
            }
            if total < 0.0 {
                low = tilt;
            } else {
                high = tilt;
            }
            let newton = tilt - total / curvature;
            let next = if low < newton && newton < high {
                newton
            } else {
                (low + high) / 2.0
            };
            if total * total <= 1e-24 * curvature || next == tilt || newton == tilt {
                break;
            }
            tilt = next;
        }
        (tilt, curvature)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::NumpyRng;

    const UNIT_DIFFERENCES: Option<[f64; 2]> = Some([-1.0, 1.0]);

    fn posterior(values: &[f64], scale: Option<[f64; 2]>) -> Posterior {
        Posterior::new(
            &ClusterSums::new(values.iter().copied().enumerate(), 1.0),
            scale,
        )
        .unwrap()
    }

    #[test]
    fn the_ends_are_the_quantiles_of_drawn_weights() {
        let mut random = NumpyRng::new(3);
        let values: Vec<f64> = (0..40).map(|_| 0.3 * random.uniform() - 0.1).collect();
        let mut draw = || {
            let normal = random.normal();
            let mut weight = normal * normal / 2.0;
            let mut total = -weight;
            for value in &values {
                let drawn = -libm::log(1.0 - random.uniform());
                total += drawn * value;
                weight += drawn;
            }
            total / weight
        };
        let end = posterior(&values, UNIT_DIFFERENCES).interval(0.05).lo;
        let below = (0..20_000).filter(|_| draw() <= end).count();
        assert!((400..=600).contains(&below), "{below} of 20,000");
    }

    #[test]
    fn p_is_the_alpha_at_which_an_end_reaches_the_value() {
        let mut random = NumpyRng::new(4);
        for length in [2, 3, 6, 20, 300] {
            for unit in [1e-9, 1.0, 1e12] {
                let values: Vec<f64> = (0..length)
                    .map(|_| unit * libm::exp(2.0 * random.normal()))
                    .collect();
                let found = posterior(&values, None);
                for alpha in [0.5, 0.05, 1e-3] {
                    let Interval { lo, hi } = found.interval(alpha);
                    assert!(lo < found.mean() && found.mean() < hi);
                    for end in [lo, hi] {
                        assert!(
                            (found.p_value(end) / alpha - 1.0).abs() < 1e-6,
                            "{length} × {unit} at {alpha}"
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn equal_values_have_width_on_a_scale_and_zeros_without_one_have_none() {
        assert!(posterior(&[0.0; 119], UNIT_DIFFERENCES).interval(0.05).hi > 0.02);
        let flat = posterior(&[0.0; 119], None);
        assert_eq!(flat.interval(0.05), Interval { lo: 0.0, hi: 0.0 });
        assert_eq!(flat.p_value(0.0), 1.0);
    }
}
