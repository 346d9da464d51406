//! Agreement of five made-up raters on a scale of five levels, from the file's bytes to the report
//! with its intervals.

use divan::Bencher;
use rand_pcg::rand_core::Rng;
use sealbook_core::Source;
use sealbook_core::view::{AgreeOptions, AgreementReport};

fn main() {
    divan::main();
}

#[divan::bench(args = [1_000, 10_000, 100_000], sample_count = 3, sample_size = 1)]
fn items(bencher: Bencher, count: usize) {
    let mut random = rand_pcg::Pcg64::new(1, 1);
    let mut text = "item,rater,value\n".to_owned();
    for (item, rater) in (0..count).flat_map(|item| (0..5).map(move |rater| (item, rater))) {
        // Three ratings in ten are at random.
        let level = if random.next_u32() % 10 < 3 {
            random.next_u32() as usize
        } else {
            item
        } % 5;
        text += &format!("i{item},r{rater},{level}\n");
    }
    let files = [Source::new("made-up.csv", text)];
    bencher.bench(|| {
        AgreementReport::of_files(&files, &AgreeOptions::default(), &mut |_| {})
            .expect("the table is valid")
    });
}
