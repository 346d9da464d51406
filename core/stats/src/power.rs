//! How often a planned comparison would find a true difference.

use std::ops::RangeInclusive;

use crate::bayesian::Posterior;
use crate::clusters::ClusterSums;
use crate::moments::sample_sd;
use crate::normal::{critical_z, normal_upper_tail};
use crate::random::NumpyRng;
use crate::significance::exact_sign_flip;

/// Below this many clusters the formulas flatter the test, so it is simulated.
const SIMULATED_BELOW: usize = 50;
/// So do they for clustered 0/1 scores on up to this many cases, whose sums often tie.
const TIED_UP_TO: usize = 500;
const SIMULATED_STUDIES: u32 = 2000;

/// How the two conditions differ from case to case.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Noise {
    /// The share of cases on which a 0/1 score differs. It is taken to be at least the difference.
    Discordance(f64),
    /// The standard deviation of the differences.
    Spread(f64),
}

/// A planned paired comparison, in all but its number of clusters.
#[derive(Debug, Clone, Copy)]
pub struct PowerDesign {
    /// How much the differences vary.
    pub noise: Noise,
    /// The cases in each cluster, which is at least 1.
    pub cluster_size: usize,
    /// The correlation between the differences of two cases in a cluster.
    pub correlation: f64,
    /// The level of the two-sided test.
    pub alpha: f64,
    /// The largest possible difference, where a [`Noise::Spread`] is on a scale.
    pub span: Option<f64>,
}

impl PowerDesign {
    /// The factor by which clustering inflates the variance of the mean: 1 + (m − 1)ρ.
    pub fn design_effect(&self) -> f64 {
        1.0 + (self.cluster_size - 1) as f64 * self.correlation
    }

    /// Whether [`Self::power`] comes from a simulation with this many clusters.
    pub fn is_simulated(&self, clusters: usize) -> bool {
        match self.noise {
            Noise::Discordance(_) if self.cluster_size == 1 => false,
            Noise::Discordance(_) => {
                clusters < SIMULATED_BELOW || clusters * self.cluster_size <= TIED_UP_TO
            }
            Noise::Spread(_) => clusters < SIMULATED_BELOW,
        }
    }

    /// The chance of finding a true `difference` with this many clusters.
    ///
    /// # Procedure
    ///
    /// Unclustered 0/1 scores use McNemar's exact test, with a normal approximation where over
    /// 1,000 pairs are expected to differ. Otherwise small samples are simulated 2,000 times from a
    /// fixed seed, and larger ones use the noncentral t with the margin of a [`Posterior`].
    ///
    /// # Edge cases
    ///
    /// A simulated comparison must also pass the sign-flip test, so five clusters have no power at
    /// an alpha of 0.05.
    pub fn power(&self, clusters: usize, difference: f64) -> f64 {
        let effective = (clusters * self.cluster_size) as f64 / self.design_effect();
        match self.noise {
            _ if self.is_simulated(clusters) => self.simulated(clusters, difference),
            Noise::Discordance(share) if self.cluster_size == 1 => {
                mcnemar(clusters, share.max(difference), difference, self.alpha)
            }
            // Sums over clusters take many values, so the test loses McNemar's steps and behaves
            // like a t test.
            _ => {
                let error = self.spread(difference) / libm::sqrt(effective);
                t_beyond(
                    clusters - 1,
                    difference / error,
                    self.margin(clusters, difference, error) / error,
                )
            }
        }
    }

    fn scale(&self) -> Option<[f64; 2]> {
        let span = if matches!(self.noise, Noise::Discordance(_)) {
            Some(1.0)
        } else {
            self.span
        };
        span.map(|span| [-span, span])
    }

    /// How far below the difference the interval ends, for a sample that is as normal as a sample
    /// can be.
    fn margin(&self, clusters: usize, difference: f64, error: f64) -> f64 {
        let half = clusters.min(200) / 2;
        let above = (0..half).map(|rank| critical_z((rank as f64 + 0.5) / half as f64));
        let deviates: Vec<f64> = above.flat_map(|z| [z, -z]).collect();
        let spread = error * libm::sqrt(clusters as f64)
            / sample_sd(&deviates).expect("at least two deviates");
        let means: Vec<f64> = deviates
            .iter()
            .map(|deviate| difference + spread * deviate)
            .collect();
        let weight = clusters as f64 / means.len() as f64;
        let posterior =
            Posterior::of_repeated(&means, self.cluster_size as f64, weight, self.scale());
        difference - posterior.interval(self.alpha).lo
    }

    /// Finds by bisection, to a thousandth of its size, the least difference that is found with
    /// this power. `None` if none is.
    pub fn detectable(&self, clusters: usize, power: f64) -> Option<f64> {
        let mut high = self
            .scale()
            .map_or(64.0 * self.spread(0.0), |[_, span]| span);
        if self.power(clusters, high) < power {
            return None;
        }
        let mut low = 0.0;
        while high - low > 1e-3 * high && high > 1e-300 {
            let middle = (low + high) / 2.0;
            if self.power(clusters, middle) < power {
                low = middle;
            } else {
                high = middle;
            }
        }
        Some(high)
    }

    /// Finds by doubling and bisection how many clusters find a difference with this power. `None`
    /// if more than `most` would be needed.
    pub fn needed(&self, difference: f64, power: f64, most: usize) -> Option<usize> {
        let is_enough = |clusters: usize| self.power(clusters, difference) >= power;
        let mut high = (0..32)
            .map(|step| (2usize << step.min(24)).min(most))
            .find(|&clusters| is_enough(clusters))?;
        let mut low = high / 2;
        while high - low > 1 {
            let middle = (low + high) / 2;
            if is_enough(middle) {
                high = middle;
            } else {
                low = middle;
            }
        }
        Some(high)
    }

    fn spread(&self, difference: f64) -> f64 {
        match self.noise {
            Noise::Discordance(share) => {
                libm::sqrt((share.max(difference) - difference * difference).max(1e-12))
            }
            Noise::Spread(spread) => spread,
        }
    }

    fn simulated(&self, clusters: usize, difference: f64) -> f64 {
        let mut random = NumpyRng::new(1);
        let mut found = 0;
        for _ in 0..SIMULATED_STUDIES {
            let sums = (0..clusters)
                .map(|_| self.cluster_sum(&mut random, difference))
                .collect();
            let sample = ClusterSums {
                sums,
                sizes: vec![self.cluster_size as f64; clusters],
                scale: 0.0,
            };
            found += u32::from(self.finds_difference(&sample));
        }
        f64::from(found) / f64::from(SIMULATED_STUDIES)
    }

    /// Whether both the interval and the sign-flip test leave out 0.
    fn finds_difference(&self, sample: &ClusterSums) -> bool {
        let Some(posterior) = Posterior::new(sample, self.scale()) else {
            return false;
        };
        if posterior.p_value(0.0) > self.alpha {
            return false;
        }

        let sums = sample.nonzero_sums();
        let are_counts = sums.iter().all(|sum| sum.fract() == 0.0);
        // With more normal sums than can be enumerated, the interval is the stricter of the two.
        let flipped = exact_sign_flip(&sums).or_else(|| are_counts.then(|| flip_of_counts(&sums)));
        flipped.is_none_or(|p| p <= self.alpha)
    }

    /// Draws the summed differences of one cluster: case by case for 0/1 scores in clusters of up
    /// to 100, and otherwise from a normal distribution.
    fn cluster_sum(&self, random: &mut NumpyRng, difference: f64) -> f64 {
        let size = self.cluster_size as f64;
        let (Noise::Discordance(share), ..=100) = (self.noise, self.cluster_size) else {
            return size * difference
                + libm::sqrt(size * self.design_effect())
                    * self.spread(difference)
                    * random.normal();
        };
        let share = share.max(difference);
        let common = random.uniform();
        let case = |_| {
            // Two cases that both copy the cluster's draw are alike, which gives the correlation.
            let copies = random.uniform() < libm::sqrt(self.correlation);
            let independent = random.uniform();
            let draw = if copies { common } else { independent };
            if draw < (share + difference) / 2.0 {
                1.0
            } else {
                -f64::from(draw < share)
            }
        };
        (0..self.cluster_size).map(case).sum()
    }
}

/// The sign-flip test on whole numbers: twice the chance that the smaller side's total comes out no
/// larger.
fn flip_of_counts(sums: &[f64]) -> f64 {
    let total_of = |side: f64| sums.iter().map(|sum| (side * sum).max(0.0)).sum::<f64>() as usize;
    let gains = total_of(1.0);
    let losses = total_of(-1.0);
    let mut chances = vec![0.0; gains.min(losses) + 1];
    chances[0] = 1.0;
    for size in sums.iter().map(|sum| sum.abs() as usize) {
        for total in (0..chances.len()).rev() {
            chances[total] =
                (chances[total] + total.checked_sub(size).map_or(0.0, |rest| chances[rest])) / 2.0;
        }
    }
    (2.0 * chances.iter().sum::<f64>()).min(1.0)
}

/// The chance of each count of differing pairs, times that of a split which the exact test rejects.
fn mcnemar(pairs: usize, discordance: f64, difference: f64, alpha: f64) -> f64 {
    const EXACT_UP_TO: f64 = 1000.0;
    let n = pairs as f64;
    let expected = pairs as f64 * discordance;
    if expected > EXACT_UP_TO {
        let critical = critical_z(alpha) * libm::sqrt(expected) + 1.0;
        let spread = libm::sqrt(expected - n * difference * difference);
        return [1.0, -1.0]
            .map(|side| normal_upper_tail((critical - side * n * difference) / spread))
            .iter()
            .sum();
    }
    let rejected = |differing: usize| {
        let mut tail = 0.0;
        let critical = likely_counts(differing, 0.5).find(|&losses| {
            tail += binomial_chance(differing, 0.5, losses);
            2.0 * tail > alpha * (1.0 + 1e-9)
        });
        let critical = critical.unwrap_or(0);
        let lost = (1.0 - difference / discordance) / 2.0;
        let extreme = likely_counts(differing, lost)
            .filter(|&losses| losses.min(differing - losses) < critical);
        extreme
            .map(|losses| binomial_chance(differing, lost, losses))
            .sum::<f64>()
    };
    let counts = likely_counts(pairs, discordance).filter(|differing| *differing > 0);
    counts
        .map(|differing| binomial_chance(pairs, discordance, differing) * rejected(differing))
        .sum::<f64>()
        .min(1.0)
}

/// The counts outside of which a binomial has next to no weight.
fn likely_counts(trials: usize, share: f64) -> RangeInclusive<usize> {
    let mean = trials as f64 * share;
    let reach = 7.0 * libm::sqrt(trials as f64 * share * (1.0 - share)) + 7.0;
    (mean - reach) as usize..=trials.min((mean + reach) as usize)
}

fn binomial_chance(trials: usize, share: f64, count: usize) -> f64 {
    let n = trials as f64;
    let k = count as f64;
    let power = |share: f64, times: f64| {
        if times == 0.0 {
            0.0
        } else {
            times * libm::log(share)
        }
    };
    let ways = libm::lgamma(n + 1.0) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0);
    libm::exp(ways + power(share, k) + power(1.0 - share, n - k))
}

/// The noncentral t's two tails, as a normal's averaged over the spread that a sample can show.
fn t_beyond(freedom: usize, shift: f64, t: f64) -> f64 {
    let freedom = freedom as f64;
    let spreads = (-40..=40).map(|step| 1.0 + f64::from(step) / 5.0 / libm::sqrt(2.0 * freedom));
    let density =
        |s: f64| libm::exp((freedom - 1.0) * libm::log(s) - freedom * (s * s - 1.0) / 2.0);
    let weighted: Vec<(f64, f64)> = spreads
        .filter(|s| *s > 0.0)
        .map(|s| (s, density(s)))
        .collect();
    let tails = |&(s, weight): &(f64, f64)| {
        weight * (normal_upper_tail(t * s - shift) + normal_upper_tail(t * s + shift))
    };
    weighted.iter().map(tails).sum::<f64>() / weighted.iter().map(|(_, weight)| weight).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn design(noise: Noise) -> PowerDesign {
        PowerDesign {
            noise,
            cluster_size: 1,
            correlation: 0.0,
            alpha: 0.05,
            span: None,
        }
    }

    #[test]
    fn the_noncentral_t_matches_statsmodels() {
        let critical = crate::student::critical_t(0.05, 33.0);
        assert!((t_beyond(33, libm::sqrt(34.0) / 2.0, critical) - 0.807777501).abs() < 1e-6);
    }

    #[test]
    fn a_small_steady_gain_needs_more_cases_on_a_scale_than_without_one() {
        let unbounded = design(Noise::Spread(0.05));
        assert!(unbounded.power(200, 0.015) > 0.95);
        assert!(
            (0.5..0.7).contains(
                &PowerDesign {
                    span: Some(1.0),
                    ..unbounded
                }
                .power(200, 0.015)
            )
        );
        assert_eq!(unbounded.needed(0.0001, 0.8, 1000), None);
    }

    /// The figure sums scipy's `binomtest` over every outcome.
    #[test]
    fn mcnemar_matches_an_enumeration_and_its_approximation_continues_it() {
        assert!((mcnemar(119, 0.2, 0.1, 0.05) - 0.6292285334).abs() < 1e-8);
        assert!(
            (mcnemar(10_000, 0.1, 0.008, 0.05) - mcnemar(10_001, 0.1, 0.008, 0.05)).abs() < 2e-3
        );
    }

    #[test]
    fn whole_numbers_give_the_p_of_an_enumeration() {
        for sums in [
            &[3.0, 1.0, -2.0, 4.0, 1.0, -1.0, 2.0][..],
            &[-1.0, -2.0, -3.0],
            &[2.0, -1.0, -1.0],
        ] {
            assert_eq!(Some(flip_of_counts(sums)), exact_sign_flip(sums));
        }
    }

    #[test]
    fn five_clusters_have_no_power_and_six_do() {
        for noise in [Noise::Spread(1.0), Noise::Discordance(0.1)] {
            let design = PowerDesign {
                cluster_size: 10,
                ..design(noise)
            };
            assert_eq!(
                (design.power(5, 1.0), design.detectable(5, 0.8)),
                (0.0, None)
            );
            assert!(design.detectable(6, 0.8).is_some());
        }
    }
}
