//! How often each rule finds a difference where the true mean difference is 0. `docs/statistics.md` has the table.

use rand_pcg::{Pcg64, rand_core::Rng};
use sealbook_core::CompareOptions;

use crate::harness::table;

/// Turns two uniform numbers into one difference, with mean 0.
type Distribution = fn(f64, f64) -> f64;

const DISTRIBUTIONS: [(&str, Distribution); 4] = [
    ("normal", normal),
    ("exponential", |u, _| -libm::log(u) - 1.0),
    ("log-normal", |u, v| libm::exp(normal(u, v)) - libm::exp(0.5)),
    ("rare large loss", |u, _| if u < 0.1 { -9.0 } else { 1.0 }),
];

fn normal(u: f64, v: f64) -> f64 {
    libm::sqrt(-2.0 * libm::log(u)) * libm::cos(std::f64::consts::TAU * v)
}

/// The percentages of studies in which the interval excludes 0, p ≤ 0.05, and both hold.
fn rates(distribution: Distribution, cases: usize, studies: usize) -> [f64; 3] {
    let mut random = Pcg64::new(20260921, cases as u128);
    let mut uniform = || ((random.next_u64() >> 12) as f64 + 0.5) / (1u64 << 52) as f64;
    let (mut options, mut counts) = (CompareOptions::default(), [0u32; 3]);
    options.resamples = 2000;
    for study in 0..studies {
        let differences: Vec<f64> = (0..cases).map(|_| distribution(uniform(), uniform())).collect();
        let scores = table("case,A,B", cases, |i| format!("c{i},0,{}", differences[i]));
        options.seeds = vec![study as u64];
        let found = sealbook_core::compare(&[scores], &options).unwrap().contrasts.remove(0);
        let excludes_zero = found.ci_lo.unwrap() > 0.0 || found.ci_hi.unwrap() < 0.0;
        let alarms = [excludes_zero, found.p_value.unwrap() <= 0.05, found.significant];
        counts.iter_mut().zip(alarms).for_each(|(count, alarm)| *count += u32::from(alarm));
    }
    counts.map(|count| 100.0 * f64::from(count) / studies as f64)
}

#[test]
fn the_test_holds_back_an_eager_interval() {
    let [interval, _, both] = rates(normal, 6, 400);
    assert!(interval > 10.0 && both <= 5.0, "{interval}% and {both}%");
}

#[test]
#[ignore = "a measurement for the manual, which takes minutes"]
fn measure() {
    println!("| Differences | Cases | Interval alone | Test alone | Significant |");
    for (name, distribution) in DISTRIBUTIONS {
        for cases in [6, 18, 50, 200] {
            let [interval, test, both] = rates(distribution, cases, 4000);
            println!("| {name} | {cases} | {interval:.1}% | {test:.1}% | {both:.1}% |");
            assert!(both <= interval.min(test));
        }
    }
}
