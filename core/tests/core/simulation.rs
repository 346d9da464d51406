//! Seeded studies with a known truth. `benches/simulation.rs` prints the manual's tables from the same code.

use rand_pcg::{Pcg64, rand_core::Rng};
use rayon::prelude::*;
use sealbook_core::checks::PowerQuestion;
use sealbook_core::{CompareOptions, Source};

pub struct Dice(Pcg64);

impl Dice {
    fn uniform(&mut self) -> f64 {
        ((self.0.next_u64() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    fn normal(&mut self) -> f64 {
        libm::sqrt(-2.0 * libm::log(self.uniform())) * libm::cos(std::f64::consts::TAU * self.uniform())
    }

    /// One case: its own difficulty, and each condition's noise.
    fn case(&mut self, conditions: usize, score: fn(f64) -> f64) -> Vec<f64> {
        let ease = self.normal();
        (0..conditions).map(|_| score(ease + self.normal())).collect()
    }
}

/// A cluster: for each of its cases, each condition's score.
pub type Scores = fn(&mut Dice) -> Vec<Vec<f64>>;

pub const EXCHANGEABLE: [(&str, Scores); 5] = [
    ("0/1", |dice| vec![dice.case(2, |x| f64::from(x > -0.5))]),
    ("ordinal, 1 to 5", |dice| vec![dice.case(2, |x| libm::round(3.0 + x).clamp(1.0, 5.0))]),
    ("skewed", |dice| vec![dice.case(2, libm::exp)]),
    ("clustered 0/1", |dice| {
        let (size, leanings) = (1 + (8.0 * dice.uniform()) as usize, dice.case(2, |x| x));
        (0..size).map(|_| leanings.iter().map(|leaning| f64::from(leaning + dice.normal() > 0.0)).collect()).collect()
    }),
    ("10 candidates", |dice| vec![dice.case(11, |x| x)]),
];

/// The means are equal, but the differences are not symmetric.
pub const SKEWED: [(&str, Scores); 3] = [
    ("exponential", |dice| vec![vec![1.0, -libm::log(dice.uniform())]]),
    ("log-normal", |dice| vec![vec![libm::exp(0.5), libm::exp(dice.normal())]]),
    ("rare large loss", |dice| vec![vec![0.0, if dice.uniform() < 0.1 { -9.0 } else { 1.0 }]]),
];

/// The percentages of studies with some significant difference, and of intervals that cover the true one.
pub fn rates(
    cluster: impl Fn(&mut Dice) -> Vec<Vec<f64>> + Sync,
    truth: f64,
    clusters: usize,
    studies: u64,
) -> [f64; 2] {
    let study = |seed: u64| {
        let (mut dice, mut rows, mut width) =
            (Dice(Pcg64::new(u128::from(seed) * 0x9e37_79b9_7f4a_7c15, clusters as u128)), String::new(), 0);
        for (id, (case, scores)) in
            (0..clusters).flat_map(|id| cluster(&mut dice).into_iter().enumerate().map(move |case| (id, case)))
        {
            rows +=
                &format!("c{id}-{case},g{id},{}\n", scores.iter().map(f64::to_string).collect::<Vec<_>>().join(","));
            width = scores.len();
        }
        let (names, mut options) =
            ((0..width).map(|index| format!(",v{index}")).collect::<String>(), CompareOptions::default());
        (options.resamples, options.seeds) = (1000, vec![seed]);
        let found =
            sealbook_core::compare(&[Source::new("made-up.csv", format!("case,cluster{names}\n{rows}"))], &options)
                .unwrap()
                .contrasts;
        let covering =
            found.iter().filter(|own| (own.ci_lo.unwrap() - 1e-9..=own.ci_hi.unwrap() + 1e-9).contains(&truth));
        [f64::from(found.iter().any(|own| own.significant)), covering.count() as f64 / found.len() as f64]
    };
    let all: Vec<[f64; 2]> = (0..studies).into_par_iter().map(study).collect();
    [0, 1].map(|which| 100.0 * all.iter().map(|study| study[which]).sum::<f64>() / studies as f64)
}

/// The discordance, or `None` for normal differences with a deviation of 1; the clusters; their size; the difference.
pub type Planned = (Option<f64>, u32, u32, f64);

pub const PLANNED: [Planned; 10] = [
    (Some(0.2), 119, 1, 0.1),
    (None, 12, 1, 0.8),
    (Some(0.1), 500, 1, 0.04),
    (None, 20, 1, 0.6),
    (None, 100, 1, 0.25),
    (None, 8, 5, 0.7),
    (None, 30, 5, 0.3),
    (Some(0.3), 12, 8, 0.25),
    (Some(0.3), 25, 4, 0.2),
    (Some(0.1), 60, 4, 0.07),
];

/// The predicted power, the simulated, and the coverage. Within a cluster, differences correlate by 0.3.
pub fn power((discordance, clusters, cluster_size, difference): Planned, studies: u64) -> [f64; 3] {
    let (correlation, spread, cases) = (0.3, discordance.is_none().then_some(1.0), Some(clusters * cluster_size));
    let question = PowerQuestion {
        cases,
        difference: Some(difference),
        discordance,
        spread,
        cluster_size,
        correlation,
        ..Default::default()
    };
    let cluster = |dice: &mut Dice| {
        let (common, shift) = (dice.uniform(), libm::sqrt(correlation) * dice.normal());
        let case = |_| match discordance {
            Some(share) => {
                let draw = if dice.uniform() < libm::sqrt(correlation) { common } else { dice.uniform() };
                let is_fixed = draw < (share + difference) / 2.0;
                vec![f64::from(!is_fixed), f64::from(is_fixed || draw >= share)]
            }
            None => vec![0.0, difference + shift + libm::sqrt(1.0 - correlation) * dice.normal()],
        };
        (0..cluster_size).map(case).collect()
    };
    let [found, covered] = rates(cluster, difference, clusters as usize, studies);
    [100.0 * question.answer().unwrap().json["power"].as_f64().unwrap(), found, covered]
}
