//! The works of `bench/works.json`, for `bench/peers.py` to compare; then whole comparisons from a file's bytes.

use std::path::Path;
use std::time::Instant;

use peak_alloc::PeakAlloc;
use sealbook_core::{CompareOptions, Source, compare, speed};
use serde_json::{Value, json};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The same made-up numbers as in the browser and in Python.
fn difference(index: usize) -> f64 {
    ((index as u64 * 7919 % 1_000_003).pow(2) % 1_000_003) as f64 / 1_000_003.0 - 0.5
}

fn median_seconds<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let timed = |_| {
        let (start, found) = (Instant::now(), work());
        (start.elapsed().as_secs_f64(), found)
    };
    let mut runs: Vec<(f64, T)> = (0..5).map(timed).collect();
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    runs.swap_remove(2)
}

fn main() -> std::io::Result<()> {
    let works: Vec<Value> = serde_json::from_str(include_str!("../../bench/works.json"))?;
    let measure = |work: &Value| {
        let [pairs, contrasts] = ["pairs", "contrasts"].map(|key| work[key].as_u64().expect("a count") as usize);
        let differences: Vec<f64> = (0..pairs * contrasts).map(difference).collect();
        HEAP.reset_peak_usage();
        let (before, (seconds, ends)) =
            (HEAP.current_usage(), median_seconds(|| speed::lower_ends(&differences, pairs)));
        let (bytes, (test_seconds, _)) =
            (HEAP.peak_usage() - before, median_seconds(|| speed::p_values(&differences, pairs)));
        json!({"seconds": seconds, "test_seconds": test_seconds, "bytes": bytes, "lower_end": ends[0]})
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/bench");
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join("native.json"), works.iter().map(measure).collect::<Value>().to_string())?;

    for (conditions, metrics) in [(2, 1), (21, 5)] {
        let cells = |row: usize| {
            (0..metrics).map(|metric| format!(",{:.4}", difference(row * metrics + metric))).collect::<String>()
        };
        let rows: String = (0..10_000 * conditions)
            .map(|row| format!("c{},v{}{}\n", row / conditions, row % conditions, cells(row)))
            .collect();
        let names: String = (0..metrics).map(|metric| format!(",m{metric}")).collect();
        let files = [Source::new("made-up.csv", format!("case,condition{names}\n{rows}"))];
        let (seconds, _) = median_seconds(|| compare(&files, &CompareOptions::default()).expect("the table is valid"));
        println!("a whole comparison of 10,000 cases, {conditions} conditions and {metrics} metrics: {seconds:.2} s");
    }
    Ok(())
}
