//! Made-up chats of 50,000 and 500,000 messages, from their bytes to cases: the time, and the
//! memory with the file's own.

use std::fmt::Write;
use std::time::Instant;

use peak_alloc::PeakAlloc;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;
use sealbook_core::Source;
use sealbook_import::chat::{Chat, ChatOptions, ContextPolicy, clock, fitting};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const RUNS: usize = 3;
const SPEAKERS: [&str; 4] = ["Ana", "Ben", "하늘", "바다"];

/// A message's line, from its time, speaker and text.
type LineWriter = fn(&str, &str, &str) -> String;

fn main() {
    let start = Instant::now();
    fitting(&[], 1).expect("the tokenizer is embedded");
    println!(
        "loading the tokenizer, once: {:.2} s",
        start.elapsed().as_secs_f64()
    );

    let layouts: [(&str, &str, LineWriter); 2] = [
        (
            "table.csv",
            "timestamp,speaker,text\n",
            |time, speaker, text| format!("{time},{speaker},\"{text}\""),
        ),
        ("whatsapp.txt", "", |time, speaker, text| {
            format!("[{time}] {speaker}: {text}")
        }),
    ];
    for (name, header, layout) in layouts {
        for messages in [50_000, 500_000] {
            measure(
                &[Source::new(name, chat(messages, header, layout))],
                messages,
            );
        }
    }
}

/// Scenes average 500 messages, so most contexts are cut to the budget.
fn chat(messages: usize, header: &str, layout: LineWriter) -> String {
    let mut random = Pcg64::new(1, 1);
    let mut below = |bound: u64| random.next_u64() % bound;
    let mut chat = header.to_owned();
    let mut second = 1_600_000_000;
    for _ in 0..messages {
        second += if below(500) == 0 {
            7200
        } else {
            below(90) as i64
        };
        let mut text = String::new();
        for _ in 0..=below(20) {
            // Each doubling of the rank is equally likely, as in Zipf's law, up to a million words.
            let bound = 2 << below(20);
            write!(
                text,
                "{}{}",
                word(below(bound)),
                if below(60) == 0 { '\n' } else { ' ' }
            )
            .expect("it is a string");
        }
        chat += &layout(
            &clock(second * 1000),
            SPEAKERS[below(4) as usize],
            text.trim_end(),
        );
        chat.push('\n');
    }
    chat.shrink_to_fit();
    chat
}

fn word(rank: u64) -> String {
    const SYLLABLES: [[&str; 16]; 2] = [
        [
            "the", "an", "re", "in", "to", "ly", "con", "er", "st", "ing", "al", "or", "ma", "ed",
            "so", "un",
        ],
        [
            "가", "나", "다", "라", "서", "울", "이", "는", "고", "해", "요", "지", "만", "오",
            "늘", "어",
        ],
    ];
    let digits = std::iter::successors(Some(rank / 2), |rest| {
        Some(rest / 16).filter(|&rest| rest > 0)
    });
    digits
        .map(|rest| SYLLABLES[rank as usize % 2][rest as usize % 16])
        .collect()
}

fn measure(files: &[Source], messages: usize) {
    ALLOCATOR.reset_peak_usage();
    let mut cases = 0;
    let mut seconds = [(); RUNS].map(|()| {
        let start = Instant::now();
        let chat = Chat::read(files, &ChatOptions::default()).expect("the chat is valid");
        assert_eq!(chat.message_count(), messages);
        let scenes = chat
            .into_scenes(SPEAKERS[0], &ContextPolicy::default(), &mut |_| {})
            .expect("she speaks");
        cases = scenes.iter().map(|scene| scene.cases.len()).sum();
        start.elapsed().as_secs_f64()
    });
    seconds.sort_by(f64::total_cmp);
    println!(
        "{}: {:.0} MB, {messages} messages, {cases} cases, {:.2} s (median of {RUNS}), \
            {:.0} MB of memory",
        files[0].name,
        files[0].bytes.len() as f64 / 1e6,
        seconds[RUNS / 2],
        ALLOCATOR.peak_usage() as f64 / 1e6
    );
}
