//! A binary of its own, because the allocator counts every thread's memory.

use peak_alloc::PeakAlloc;
use sealbook_core::{CompareOptions, Source, compare};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const LIMIT: usize = 50_000_000;

fn peak_bytes(job: impl FnOnce()) -> usize {
    ALLOCATOR.reset_peak_usage();
    let before = ALLOCATOR.current_usage();
    job();
    ALLOCATOR.peak_usage() - before
}

#[test]
fn ten_thousand_pairs_resampled_ten_thousand_times_take_under_50_mb() {
    assert!(
        peak_bytes(|| drop(std::hint::black_box(vec![1u8; LIMIT]))) >= LIMIT,
        "the allocator does not count"
    );

    let row = |i: u32| {
        format!(
            "c{i},A,{},{}\nc{i},B,{},{}\n",
            i % 2,
            i % 997,
            i % 3 % 2,
            f64::from(i % 991) / 0.7
        )
    };
    let files = [Source::new(
        "made-up.csv",
        "case,condition,right,cost\n".to_owned() + &(0..10_000).map(row).collect::<String>(),
    )];
    let peak = peak_bytes(|| {
        let contrasts = compare(&files, &CompareOptions::default())
            .unwrap()
            .contrasts;
        assert!(
            contrasts
                .iter()
                .all(|found| (found.n, found.num_resamples) == (10_000, 10_000)
                    && found.ci_lo < found.ci_hi)
        );
    });
    println!(
        "{:.1} MB at the peak, beyond the file's bytes",
        peak as f64 / 1e6
    );
    assert!(peak < LIMIT);
}
