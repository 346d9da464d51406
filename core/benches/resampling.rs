//! A whole comparison of 10,000 made-up pairs with 10,000 resamples, from the file's bytes to the results.

use divan::Bencher;
use sealbook_core::{CompareOptions, Source, compare};

fn main() {
    divan::main();
}

#[divan::bench(sample_count = 5, sample_size = 1)]
fn zero_or_one(bencher: Bencher) {
    time(bencher, |draw| f64::from(draw < 0.7));
}

#[divan::bench(sample_count = 5, sample_size = 1)]
fn continuous(bencher: Bencher) {
    time(bencher, |draw| draw);
}

fn time(bencher: Bencher, score: fn(f64) -> f64) {
    use rand_pcg::rand_core::Rng;
    let mut random = rand_pcg::Pcg64::new(1, 1);
    let mut next = || score(f64::from(random.next_u32()) / f64::from(u32::MAX));
    let rows: String = (0..10_000).map(|case| format!("c{case},{},{}\n", next(), next())).collect();
    let files = [Source::new("made-up.csv", format!("case,A,B\n{rows}"))];
    bencher.bench(|| compare(&files, &CompareOptions::default()).expect("the table is valid"));
}
