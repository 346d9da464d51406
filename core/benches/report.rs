//! A report on a made-up study of 10,000 cases and three conditions, with outputs of 1 KB.

use std::time::Instant;

use sealbook_core::report::{CheckInputs, Manuscript, ReportFormat, ReportPart};
use sealbook_core::wording::Catalogue;
use sealbook_core::{Source, report};
use sealbook_study::run::Made;
use sealbook_study::run::plan::Plan;
use sealbook_study::study::{Command, Export, Host, Study};

const CASES: usize = 10_000;
const RUNS: usize = 3;
const PLAN: &str = "title = 'Made up'
made_up = true
slices = ['kind']
conditions = [{ name = 'c0', prompt = 'A' }, { name = 'c1', prompt = 'B' }, \
    { name = 'c2', prompt = 'C' }]
metrics = [
    { name = 'correct', scorer = 'contains', primary = true },
    { name = 'cost', scorer = 'imported' },
    { name = 'length', scorer = 'length' },
]";

fn main() {
    let study = study();
    let manuscript = Manuscript::default();
    let write = |study: &Study, format| {
        let run = study.run(None).expect("it has a run");
        report::paper(
            study,
            run,
            ReportPart::Report,
            &manuscript,
            (format, "report"),
            &mut |_| {},
        )
        .expect("it is evaluated")
    };
    for &format in ReportFormat::ALL {
        measure(&format!("the report as {format:?}"), || {
            write(&study, format)
        });
    }
    let bundle = Source::new(
        "bundle.json",
        study.export(Export::Bundle {
            with_private: false,
        }),
    );
    measure(
        &format!(
            "verifying its bundle of {} MB, then the report",
            bundle.bytes.len() / 1_000_000
        ),
        || {
            write(
                &Study::import(&bundle, &mut |_| {}).expect("it verifies"),
                ReportFormat::Html,
            )
        },
    );
    let run = study.run(None).expect("it has a run");
    let names = vec!["Ann Lee".to_owned(), "김민수".to_owned()];
    let inputs = CheckInputs {
        names,
        ..CheckInputs::default()
    };
    measure("the four checks, on the report and the bundle", || {
        report::run_checks(&study, run, &manuscript, &inputs, None, &mut |_| {})
            .expect("it is evaluated")
    });
}

fn study() -> Study {
    let table = |header: &str, count, row: fn(usize) -> String| {
        vec![Source::new(
            "made-up.csv",
            (0..count).fold(format!("{header}\n"), |text, i| text + &row(i) + "\n"),
        )]
    };
    let cases = table("case,input,label,kind", CASES, |i| {
        format!("q{i},Question {i},gold,k{}", i % 4)
    });
    let outputs = table("case,condition,output,cost", 3 * CASES, |row| {
        let i = row / 3;
        let condition = row % 3;
        let answer = if i * (7 + 4 * condition) % 100 < 60 + 3 * condition {
            "gold"
        } else {
            "lead"
        };
        format!(
            "q{i},c{condition},{answer} {row} {},{condition}.{}",
            "word ".repeat(180 + row % 41),
            row * 37 % 1000
        )
    });
    let choices = Default::default;
    let steps = [
        (
            Command::Create {
                plan: Plan::from_toml(&Source::new("plan.toml", PLAN), &Catalogue)
                    .expect("it is valid"),
            },
            vec![],
        ),
        (
            Command::AddCases {
                choices: choices(),
                replace: false,
                from_outputs: false,
            },
            cases,
        ),
        (Command::Freeze, vec![]),
        (
            Command::AddOutputs {
                choices: choices(),
                made: Some(Made::AfterFreeze),
                replace: false,
            },
            outputs,
        ),
        (Command::Seal, vec![]),
        (
            Command::Reveal {
                choices: choices(),
                missing_reason: None,
            },
            vec![],
        ),
        (
            Command::Evaluate {
                missing_reason: None,
            },
            vec![],
        ),
    ];
    let mut study = Study::default();
    let host = &mut Host {
        now_ms: 0,
        random: [1; 32],
        progress: &mut |_| {},
        phrasebook: &Catalogue,
    };
    for (command, files) in steps {
        study
            .perform(None, &command, &files, host)
            .expect("each step is allowed");
    }
    study
}

fn measure<T>(name: &str, work: impl Fn() -> T) {
    let mut seconds = [(); RUNS].map(|()| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().as_secs_f64()
    });
    seconds.sort_by(f64::total_cmp);
    println!("{name}: {:.2} s (median of {RUNS})", seconds[RUNS / 2]);
}
