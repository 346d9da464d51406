//! Seeded studies with a known truth. `benches/simulation.rs` prints the manual's tables from the
//! same code.

use std::fmt::Write;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;
use rayon::prelude::*;
use sealbook_core::checks::PowerQuestion;
use sealbook_core::{CompareOptions, Results, Source};
use sealbook_study::run::analysis::{IntervalKind, RaterRole};

/// A seeded source of random draws.
pub struct Dice(Pcg64);

impl Dice {
    pub fn new(seed: u64, stream: usize) -> Self {
        Self(Pcg64::new(
            u128::from(seed) * 0x9e37_79b9_7f4a_7c15,
            stream as u128,
        ))
    }

    /// Draws a number strictly between 0 and 1.
    pub fn uniform(&mut self) -> f64 {
        ((self.0.next_u64() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    /// Draws a whole number below the bound.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.uniform() * bound as f64) as usize
    }

    /// Draws from the standard normal distribution.
    pub fn normal(&mut self) -> f64 {
        libm::sqrt(-2.0 * libm::log(self.uniform()))
            * libm::cos(std::f64::consts::TAU * self.uniform())
    }

    /// One case: its own difficulty, and each condition's noise. The last condition has the gain.
    fn case(&mut self, conditions: usize, gain: f64, score: fn(f64) -> f64) -> Vec<f64> {
        let ease = self.normal();
        (1..=conditions)
            .map(|number| {
                score(ease + self.normal() + if number == conditions { gain } else { 0.0 })
            })
            .collect()
    }
}

/// For each of a cluster's cases, each condition's score.
pub type Cluster = Vec<Vec<f64>>;
/// Draws a cluster. The number is 0 for equal conditions, and otherwise a gain that is about as
/// hard to find at any size.
pub type Draw = Box<dyn Fn(&mut Dice, f64) -> Cluster + Sync>;

/// A kind of scores from which simulated studies draw their clusters.
pub struct Population {
    pub name: &'static str,
    /// As a plan or `--range` would state it.
    pub range: Option<[f64; 2]>,
    /// The true difference of real scores. Made-up ones have their misses counted where they are
    /// equal.
    pub truth: Option<f64>,
    pub draw: Draw,
}

/// In percent.
#[derive(Debug, Clone, Copy)]
pub struct Rates {
    /// Intervals that miss the true difference.
    pub misses: f64,
    /// Studies with some significant difference.
    pub significant: f64,
}

/// The populations that need no public data.
pub fn made_up() -> Vec<Population> {
    let population = |name, range, draw: fn(&mut Dice, f64) -> Cluster| Population {
        name,
        range,
        truth: None,
        draw: Box::new(draw),
    };
    let ordinal: fn(&mut Dice, f64) -> Cluster =
        |dice, gain| vec![dice.case(2, 1.5 * gain, |x| libm::round(3.0 + x).clamp(1.0, 5.0))];
    vec![
        population("0/1", None, |dice, gain| {
            vec![dice.case(2, 2.0 * gain, |x| f64::from(x > -0.5))]
        }),
        population("1 to 5", Some([1.0, 5.0]), ordinal),
        population("1 to 5, range not stated", None, ordinal),
        population("rare collapse", None, |dice, gain| {
            vec![vec![0.9, f64::from(dice.uniform() > 0.1 - 0.25 * gain)]]
        }),
        population("0/1 in clusters of 1 to 60", None, |dice, gain| {
            let size = libm::pow(dice.uniform(), -1.0).min(60.0) as usize;
            let leanings = dice.case(2, 2.0 * gain, |x| x);
            let case = |_| {
                leanings
                    .iter()
                    .map(|leaning| f64::from(leaning + dice.normal() > 0.0))
                    .collect()
            };
            (0..size).map(case).collect()
        }),
        population("10 candidates", None, |dice, gain| {
            vec![dice.case(11, 2.0 * gain, |x| x)]
        }),
        population("log-normal", None, |dice, gain| {
            vec![vec![libm::exp(0.5), libm::exp(dice.normal()) + 2.0 * gain]]
        }),
    ]
}

impl Population {
    /// Draws the clusters of one study, in which the conditions differ or do not.
    pub fn sample(&self, clusters: usize, is_different: bool, seed: u64) -> Vec<Cluster> {
        let mut dice = Dice::new(seed, clusters);
        let gain = if is_different {
            3.0 / libm::sqrt(clusters as f64)
        } else {
            0.0
        };
        (0..clusters)
            .map(|_| (self.draw)(&mut dice, gain))
            .collect()
    }

    /// Of whole comparisons, from a table's bytes. `truth` is the difference that the intervals
    /// should cover.
    pub fn rates(
        &self,
        clusters: usize,
        is_different: bool,
        interval: IntervalKind,
        studies: u64,
    ) -> Rates {
        let truth = self.truth.filter(|_| is_different).unwrap_or(0.0);
        rates(truth, studies, |seed| {
            let mut table = "case,cluster,condition,score\n".to_owned();
            for (cluster, cases) in self.sample(clusters, is_different, seed).iter().enumerate() {
                for (case, scores) in cases.iter().enumerate() {
                    for (condition, score) in scores.iter().enumerate() {
                        writeln!(table, "c{cluster}-{case},g{cluster},v{condition},{score}")
                            .unwrap();
                    }
                }
            }
            let mut options = options(seed, self.range);
            options.interval = interval;
            compare(table, &options)
        })
    }
}

/// Equal systems on 100 cases, each rated from 1 to 5 by three raters. Each rater has a taste for
/// each system.
pub fn rated_rates(
    systems: usize,
    raters: usize,
    taste: f64,
    role: RaterRole,
    studies: u64,
) -> Rates {
    rates(0.0, studies, |seed| {
        let mut dice = Dice::new(seed, raters);
        let tastes: Vec<Vec<f64>> = (0..raters)
            .map(|_| (0..systems).map(|_| taste * dice.normal()).collect())
            .collect();
        let mut table = "case,condition,rater,score\n".to_owned();
        for case in 0..100 {
            let qualities = dice.case(systems, 0.0, |x| 0.5 * x);
            let first = dice.below(raters);
            for rater in (first..first + 3).map(|rater| rater % raters) {
                for (system, quality) in qualities.iter().enumerate() {
                    let score =
                        libm::round(3.0 + quality + tastes[rater][system] + 0.7 * dice.normal())
                            .clamp(1.0, 5.0);
                    writeln!(table, "c{case},v{system},r{rater},{score}").unwrap();
                }
            }
        }
        let mut options = options(seed, Some([1.0, 5.0]));
        options.raters = role;
        compare(table, &options)
    })
}

fn options(seed: u64, range: Option<[f64; 2]>) -> CompareOptions {
    let mut options = CompareOptions::default();
    options.resamples = 1000;
    options.seeds = vec![seed];
    options
        .ranges
        .extend(range.map(|range| ("score".to_owned(), range)));
    options
}

fn compare(table: String, options: &CompareOptions) -> Results {
    sealbook_core::compare(&[Source::new("made-up.csv", table)], options).unwrap()
}

fn rates(truth: f64, studies: u64, study: impl Fn(u64) -> Results + Sync) -> Rates {
    let outcome = |seed: u64| {
        let contrasts = study(seed).contrasts;
        let covering = contrasts.iter().filter(|contrast| {
            (contrast.ci_lo.unwrap() - 1e-9..=contrast.ci_hi.unwrap() + 1e-9).contains(&truth)
        });
        let missed = 1.0 - covering.count() as f64 / contrasts.len() as f64;
        [
            missed,
            f64::from(contrasts.iter().any(|contrast| contrast.significant)),
        ]
    };
    let outcomes: Vec<[f64; 2]> = (0..studies).into_par_iter().map(outcome).collect();
    let percent = |which: usize| {
        100.0 * outcomes.iter().map(|outcome| outcome[which]).sum::<f64>() / studies as f64
    };
    Rates {
        misses: percent(0),
        significant: percent(1),
    }
}

/// The kind of scores that a planned study has.
#[derive(Debug, Clone, Copy)]
pub enum Scores {
    /// With this discordance.
    Binary(f64),
    /// Normal differences with a deviation of 1, and no scale.
    Unbounded,
    /// Normal differences with this deviation, on a scale from 0 to 1.
    Share(f64),
}

/// The scores, the clusters, their size and the difference.
pub type Planned = (Scores, u32, u32, f64);

/// The designs whose predicted power is held against simulation.
pub const PLANNED: [Planned; 14] = [
    (Scores::Binary(0.2), 119, 1, 0.1),
    (Scores::Unbounded, 12, 1, 1.6),
    (Scores::Share(0.05), 200, 1, 0.015),
    (Scores::Binary(0.1), 500, 1, 0.04),
    (Scores::Unbounded, 20, 1, 0.8),
    (Scores::Unbounded, 50, 1, 0.4),
    (Scores::Unbounded, 100, 1, 0.25),
    (Scores::Share(0.1), 30, 1, 0.1),
    (Scores::Share(0.1), 60, 1, 0.055),
    (Scores::Unbounded, 8, 5, 2.0),
    (Scores::Unbounded, 30, 5, 0.35),
    (Scores::Binary(0.4), 12, 8, 0.35),
    (Scores::Binary(0.3), 25, 4, 0.22),
    (Scores::Binary(0.1), 150, 4, 0.045),
];

/// The predicted power and the simulated, in percent. Within a cluster, differences correlate by
/// 0.3.
pub fn power((scores, clusters, cluster_size, difference): Planned, studies: u64) -> [f64; 2] {
    const CORRELATION: f64 = 0.3;
    let mut question = PowerQuestion {
        cases: Some(clusters * cluster_size),
        difference: Some(difference),
        cluster_size,
        correlation: CORRELATION,
        ..Default::default()
    };
    match scores {
        Scores::Binary(share) => question.discordance = Some(share),
        Scores::Unbounded => question.spread = Some(1.0),
        Scores::Share(spread) => {
            question.spread = Some(spread);
            question.range = Some([0.0, 1.0]);
        }
    }
    let draw = move |dice: &mut Dice, _| {
        let common = dice.uniform();
        let shift = libm::sqrt(CORRELATION) * dice.normal();
        let case = |_| {
            let noise = shift + libm::sqrt(1.0 - CORRELATION) * dice.normal();
            match scores {
                Scores::Binary(share) => {
                    let draw = if dice.uniform() < libm::sqrt(CORRELATION) {
                        common
                    } else {
                        dice.uniform()
                    };
                    let is_fixed = draw < (share + difference) / 2.0;
                    vec![f64::from(!is_fixed), f64::from(is_fixed || draw >= share)]
                }
                Scores::Unbounded => vec![10.0, 10.0 + difference + noise],
                Scores::Share(spread) => {
                    vec![0.45, (0.45 + difference + spread * noise).clamp(0.0, 1.0)]
                }
            }
        };
        (0..cluster_size).map(case).collect()
    };
    let population = Population {
        name: "planned",
        range: None,
        truth: Some(difference),
        draw: Box::new(draw),
    };
    let simulated = population
        .rates(clusters as usize, true, IntervalKind::Bayesian, studies)
        .significant;
    [
        100.0 * question.answer().unwrap().json["power"].as_f64().unwrap(),
        simulated,
    ]
}
