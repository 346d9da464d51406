//! A million made-up votes, from the file's bytes to the results: the time, and the memory with the
//! file's own.

use std::time::Instant;

use peak_alloc::PeakAlloc;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use sealbook_core::votes::{QuickOutcome, compare_either};
use sealbook_core::{CompareOptions, Source};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const VOTES: u64 = 1_000_000;
const RATERS: u64 = 50_000;

fn main() {
    for (systems, prompts) in [(2, VOTES), (100, VOTES), (200, 500)] {
        let files = [arena(systems, prompts)];
        ALLOCATOR.reset_peak_usage();
        let start = Instant::now();
        let options = CompareOptions::default();
        let outcome = compare_either(files, &options, &mut |_| {});
        assert!(matches!(outcome, Ok(QuickOutcome::Votes(_))));
        println!(
            "{systems} systems on {prompts} prompts: {:.1} s, {:.0} MB",
            start.elapsed().as_secs_f64(),
            ALLOCATOR.peak_usage_as_mb()
        );
    }
}

/// A system with a higher number wins more often.
fn arena(systems: u64, prompts: u64) -> Source {
    let mut random = Pcg64::seed_from_u64(1);
    let mut below = |bound: u64| random.next_u64() % bound;
    let mut text = "question_id,model_a,model_b,winner,judge,tstamp\n".to_owned();
    for vote in 0..VOTES {
        let first = below(systems);
        let second = (first + 1 + below(systems - 1)) % systems;
        let winner = match below(4) {
            0 => "tie",
            _ if below(first + second + 2) <= first => "model_a",
            _ => "model_b",
        };
        let prompt = vote % prompts;
        let rater = below(RATERS);
        text +=
            &format!("{prompt:032x},model-{first}b,model-{second}b,{winner},user-{rater},{vote}\n");
    }
    text.shrink_to_fit();
    Source::new("votes.csv", text)
}
