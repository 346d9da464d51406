//! A made-up JSON Lines log of 200 MB, from its bytes to checked rows: the time, and the memory
//! with the file's own.

use std::time::Instant;

use peak_alloc::PeakAlloc;
use sealbook_core::view::Preview;
use sealbook_core::{CompareOptions, Source};
use serde_json::{Value, json};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const BYTES: usize = 200_000_000;
const RUNS: usize = 3;

fn main() {
    let harness = |row: usize| {
        let doc = row / 2;
        let filter = ["strict-match", "flexible-extract"][row % 2];
        let question = text(doc, 40);
        let answer = text(doc + 1, 50);
        let reply = text(doc + 2, 120);
        json!({
            "doc_id": doc,
            "doc": {"question": question, "answer": answer},
            "target": answer,
            "arguments": {
                "gen_args_0": {
                    "arg_0": text(0, 400) + &question,
                    "arg_1": {"until": ["Question:"]},
                },
            },
            "resps": [[reply]],
            "filtered_resps": ["7"],
            "filter": filter,
            "metrics": ["exact_match"],
            "exact_match": doc % 2,
        })
    };
    let table = |row: usize| {
        let condition = ["plain", "terse"][row % 2];
        json!({
            "case": row / 2,
            "condition": condition,
            "input": text(row / 2, 60),
            "output": text(row, 260),
            "score": row % 3,
            "cost": "NaN",
        })
    };
    let baseline = Source::new("baseline.csv", "case,exact_match\n0,1\n");
    measure(
        "lm-evaluation-harness samples",
        vec![log(harness), baseline],
        false,
    );
    measure(
        "a table of texts, as `sealbook compare` reads it",
        vec![log(table)],
        true,
    );
    measure(
        "the same with every output kept, as for --csv",
        vec![log(table)],
        false,
    );
}

fn text(seed: usize, words: usize) -> String {
    const WORDS: [&str; 8] = [
        "train",
        "miles",
        "each",
        "\"total\"",
        "hours\n",
        "서울",
        "12",
        "faster",
    ];
    (0..words)
        .map(|word| WORDS[(seed + word * word + word / 3) % 8])
        .collect::<Vec<_>>()
        .join(" ")
}

fn log(row: impl Fn(usize) -> Value) -> Source {
    let mut lines = (0..).map(|index| row(index).to_string().replace("\"NaN\"", "NaN") + "\n");
    let mut bytes = Vec::new();
    while bytes.len() < BYTES {
        bytes.extend(lines.next().expect("there is always another").bytes());
    }
    bytes.shrink_to_fit();
    Source::new("made-up.jsonl", bytes)
}

fn measure(name: &str, files: Vec<Source>, abridges_texts: bool) {
    let mut options = CompareOptions::default();
    options.choices.abridges_texts = abridges_texts;
    ALLOCATOR.reset_peak_usage();
    let mut rows = 0;
    let mut seconds = [(); RUNS].map(|()| {
        let start = Instant::now();
        let preview = Preview::of_compare(&files, &options);
        preview.reading.expect("the log is valid");
        rows = preview.sheets[0].rows;
        start.elapsed().as_secs_f64()
    });
    seconds.sort_by(f64::total_cmp);
    let size = files[0].bytes.len() as f64;
    let peak = ALLOCATOR.peak_usage() as f64;
    println!(
        "{name}: {:.0} MB, {rows} rows, {:.2} s (median of {RUNS}), {:.2} times its size in memory",
        size / 1e6,
        seconds[RUNS / 2],
        peak / size
    );
}
