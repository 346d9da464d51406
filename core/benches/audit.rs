//! `audit` of an evaluated study with two conditions and outputs of 1 KB, from its backup's bytes
//! to the results.

use divan::Bencher;
use sealbook_core::research_view::BackupState;
use sealbook_core::wording::Catalogue;
use sealbook_core::{Source, research_view};
use sealbook_study::run::plan::Plan;
use sealbook_study::study::{Command, Export, Host, Study, read_bundle};

const PLAN: &str = "title = 'Made up'
conditions = [{ name = 'old', prompt = 'Answer.' }, { name = 'new', prompt = 'Answer well.' }]
metrics = [{ name = 'correct', scorer = 'contains', primary = true }, \
    { name = 'length', scorer = 'length' }]";

fn main() {
    divan::main();
}

fn backup(count: usize) -> Source {
    let table = |header: &str, row: &dyn Fn(usize) -> String| {
        vec![Source::new(
            "made-up.csv",
            (0..count).fold(format!("{header}\n"), |text, i| text + &row(i) + "\n"),
        )]
    };
    let output = |i: usize, every: usize| {
        format!(
            "{} {}",
            if i.is_multiple_of(every) {
                "miss"
            } else {
                "gold"
            },
            "word ".repeat(190 + i * every % 20)
        )
    };
    let plan =
        Plan::from_toml(&Source::new("plan.toml", PLAN), &Catalogue).expect("the plan is valid");
    let steps = [
        (Command::Create { plan }, vec![]),
        (
            Command::AddCases {
                choices: Default::default(),
                replace: false,
                from_outputs: false,
            },
            table("case,input,label", &|i| format!("c{i},Question {i}?,gold")),
        ),
        (Command::Freeze, vec![]),
        (
            Command::AddOutputs {
                choices: Default::default(),
                made: None,
                replace: false,
            },
            table("case,old,new", &|i| {
                format!("c{i},{},{}", output(i, 3), output(i, 4))
            }),
        ),
        (Command::Seal, vec![]),
        (
            Command::Reveal {
                choices: Default::default(),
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
            .expect("the step is allowed");
    }
    Source::new("backup.json", study.export(Export::Backup))
}

#[divan::bench(args = [1_000, 10_000], sample_count = 3, sample_size = 1)]
fn cases(bencher: Bencher, count: usize) {
    let file = backup(count);
    bencher.bench(|| {
        let audit = read_bundle(&file).and_then(|bundle| {
            research_view::audit_bundle(bundle, BackupState::Elsewhere, 0, &mut |_| {})
        });
        assert!(audit.expect("it is a backup").explanation.holds());
    });
}
