//! Other tools' results as a study's cases, outputs, scores and ratings.

use sealbook_core::view::{ImportProposal, Preview};
use sealbook_core::{Evidence, Source};
use sealbook_import::Choices;
use sealbook_study::run::RunState;
use sealbook_study::study::{Command, Host, Study, existing};
use serde_json::{Value, json};

use crate::harness::*;
use crate::other_tools::{fixture, label_studio, renamed, samples};

fn stating(conditions: &[(&str, &str)]) -> Choices {
    let conditions = conditions
        .iter()
        .map(|&(source, name)| (source.to_owned(), name.to_owned()))
        .collect();
    Choices {
        conditions,
        ..Choices::default()
    }
}

fn outputs_with(choices: Choices) -> Command {
    Command::AddOutputs {
        choices,
        made: AFTER,
        replace: false,
    }
}

fn frozen(settings: &str, cases: &[Source]) -> TestStudy {
    TestStudy::new(plan(settings))
        .then(add_cases(), cases)
        .then(Command::Freeze, &[])
}

#[test]
fn inspect_logs_are_cases_then_outputs_then_scores() {
    let logs = [fixture("inspect/a.eval"), fixture("inspect/b.eval")];
    let settings =
        "replicates = 3\nmetrics = [{ name = 'right', scorer = 'imported', direction = 'maximize', primary = true },
        { name = 'tokens', scorer = 'imported' }, { name = 'exact', scorer = 'exact_match' }]";
    let mut study = frozen(settings, &logs);
    let message = study.refuses(add_outputs(AFTER), &logs, "source-unplanned");
    assert_says(
        &message,
        "this is “Answer at once.”, and the plan's conditions are plain, terse",
    );
    study.refuses(
        outputs_with(stating(&[("c.eval", "plain")])),
        &logs,
        "source-unknown",
    );
    study.refuses(outputs_with(stating(&[("", "")])), &logs, "all-left-out");

    let choices = stating(&[("a.eval", "terse"), ("Work step by step.", "plain")]);
    let preview = Preview::of_command(&study.book, 1, &outputs_with(choices.clone()), &logs);
    let shown = |column| {
        let sheet = &preview.sheets[0];
        sheet.sample[0][sheet
            .columns
            .iter()
            .position(|(name, _)| name == column)
            .unwrap()]
        .is_some()
    };
    assert_eq!(
        ["output", "target", "match"].map(shown),
        [true, false, false]
    );

    let mut study = study
        .then(outputs_with(choices.clone()), &logs)
        .then(Command::Seal, &[])
        .then(reveal(), &[]);
    let scores = |metric: &str| {
        let metric_columns = [(metric.to_owned(), "match".to_owned())].into();
        Command::AddScores {
            choices: Choices {
                metric_columns,
                ..choices.clone()
            },
            made: AFTER,
        }
    };
    study.refuses(scores("exact"), &logs, "metric-not-imported");
    let study = study.then(scores("right"), &logs).then(EVALUATE, &[]);
    for (metric, condition, expected) in [
        ("right", "plain", 0.875),
        ("right", "terse", 0.5),
        ("exact", "terse", 0.5),
        ("exact", "plain", 0.0),
    ] {
        assert_close(mean(&study.results(), metric, condition), expected);
    }
    let bundle = Source::new("bundle.json", study.book.export(BUNDLE));
    assert_eq!(
        sealbook_core::verify(&bundle, None).unwrap().first_failure,
        None
    );
}

#[test]
fn a_log_of_other_cases_is_refused_by_a_run() {
    let mut study = frozen(
        "metrics = [{ name = 'length', scorer = 'length' }]",
        &[fixture("inspect/a.eval")],
    );
    let message = study.refuses(
        outputs_with(stating(&[("", "plain")])),
        &[fixture("inspect/other-cases.eval")],
        "case-not-the-runs",
    );
    assert_says(
        &message,
        "“What is 11 + 3?” here, but “What is 1 + 3?” in the run",
    );
}

#[test]
fn a_log_is_the_condition_that_its_prompt_or_folder_is_called() {
    let both = [fixture("promptfoo/two-prompts.json")];
    let study = frozen("metrics = [{ name = 'pass', scorer = 'imported' }]", &both);
    let half = study
        .clone()
        .then(outputs_with(stating(&[("terse", "")])), &both);
    assert_eq!(
        (half.view().outputs.done, half.view().outputs.total),
        (4, 8)
    );
    let results = study
        .then(add_outputs(AFTER), &both)
        .then(Command::Seal, &[])
        .then(EVALUATE, &[])
        .results();
    assert_eq!(
        [
            mean(&results, "pass", "plain"),
            mean(&results, "pass", "terse")
        ],
        [Some(0.0), Some(0.5)]
    );

    let logs = ["plain", "terse"].map(|prompt| {
        renamed(
            &format!("{prompt}/{}", samples(prompt).name),
            samples(prompt),
        )
    });
    let study = frozen(
        "metrics = [{ name = 'exact', scorer = 'exact_match' }]",
        &logs[..1],
    );
    let sealed = study
        .then(add_outputs(AFTER), &logs)
        .then(Command::Seal, &[]);
    assert_close(
        mean(
            &sealed.then(reveal(), &[]).then(EVALUATE, &[]).results(),
            "exact",
            "terse",
        ),
        4.0 / 6.0,
    );
}

#[test]
fn a_logs_outputs_can_be_rated() {
    let logs = [fixture("inspect/a.eval"), fixture("inspect/b.eval")];
    let choices = stating(&[("a.eval", "quick")]);
    let ImportProposal::Plan { plan, .. } = Preview::of_existing(&logs, &choices)
        .reading
        .unwrap()
        .proposal
    else {
        panic!()
    };
    let host = &mut Host {
        now_ms: 0,
        random: [0; 32],
        progress: &mut |_| {},
    };
    let book: Study =
        existing::start(&logs, &choices, *plan, vec!["Mina".to_owned()], host).unwrap();
    let view = sealbook_core::view::run_view(&book, book.run(None).unwrap());
    assert_eq!((view.outputs.done, view.packets[0].items.total), (48, 48));
}

/// Made up, after the Batch API's documentation.
#[test]
fn batch_output_is_read_in_any_order_with_its_failures() {
    let lines = |name, lines: Vec<Value>| {
        Source::new(
            name,
            lines
                .iter()
                .map(|line| format!("{line}\n"))
                .collect::<String>(),
        )
    };
    let line = |case: usize, status: u32, body: Value| json!({"id": "r", "custom_id": format!("id-{case}"), "response": {"status_code": status, "body": body}, "error": null});
    let chat = |case, content: Value, finish| {
        line(
            case,
            200,
            json!({"model": "m", "choices": [{"message": {"content": content}, "finish_reason": finish}], "usage": {"total_tokens": 9}}),
        )
    };
    let gold = |case: usize| json!(format!("gold-{case}"));
    let plain = lines(
        "batch_1_output.jsonl",
        vec![
            chat(3, gold(3), "length"),
            chat(1, gold(1), "stop"),
            line(4, 429, json!({"error": {"message": "Slow down"}})),
            chat(0, gold(0), "stop"),
            chat(2, Value::Null, "stop"),
        ],
    );
    let errors = lines(
        "batch_1_error.jsonl",
        vec![
            json!({"id": "r", "custom_id": "id-5", "response": null, "error": {"code": "batch_expired"}}),
        ],
    );
    let response = |case| {
        let output = json!([{"type": "reasoning", "content": [{"text": "Hm."}]}, {"type": "message", "content": [{"text": gold(case)}]}]);
        line(
            case,
            200,
            json!({"object": "response", "status": "completed", "output": output, "usage": {"total_tokens": 5}}),
        )
    };
    let terse = lines("terse.jsonl", (0..CASES).rev().map(response).collect());
    assert_eq!(
        compare(&[plain.clone(), terse.clone()]).unwrap_err().code,
        "log-unscored"
    );

    let metrics = "metrics = [{ name = 'exact', scorer = 'exact_match', primary = true }, { name = 'tokens', scorer = 'imported' }]";
    let study =
        frozen(metrics, &[cases()]).then(outputs_with(stating(&[("", "plain")])), &[plain, errors]);
    // The service's two faults are missing outputs, and no failures of the prompt.
    let results = study
        .then(add_outputs(AFTER), &[terse])
        .then(
            Command::MarkMissing {
                status: sealbook_study::run::OutputStatus::NotApplicable,
            },
            &[],
        )
        .then(Command::Seal, &[])
        .then(reveal(), &[])
        .then(EVALUATE, &[])
        .results();
    assert_eq!(results.conditions[0].failures, 2);
    assert_close(mean(&results, "exact", "plain"), 2.0 / 4.0);
    assert_eq!(
        [
            mean(&results, "exact", "terse"),
            mean(&results, "tokens", "terse")
        ],
        [Some(1.0), Some(5.0)]
    );

    let requests = [lines(
        "in.jsonl",
        vec![json!({"custom_id": "q", "url": "/v1/responses", "body": {"input": "Why?"}})],
    )];
    assert_eq!(
        TestStudy::new(plan(metrics))
            .then(add_cases(), &requests)
            .view()
            .cases,
        1
    );
    assert_eq!(compare(&requests).unwrap_err().code, "batch-requests-given");
}

#[test]
fn outside_ratings_are_scores_made_elsewhere_and_never_blind_ratings() {
    let of_case = |case| {
        let data = |condition| json!({"case": format!("id-{case}"), "condition": condition});
        [
            (data("plain"), &[(1, "cold"), (2, "cold")][..]),
            (data("terse"), &[(4, "warm")][..]),
        ]
    };
    let export = [label_studio(
        &(0..CASES).flat_map(of_case).collect::<Vec<_>>(),
    )];
    let sealed = |metric| {
        let study = frozen(
            &format!(
                "metrics = [{{ name = 'stars', scorer = '{metric}', direction = 'maximize' }}]"
            ),
            &[cases()],
        );
        study
            .then(add_outputs(AFTER), &[outputs(5)])
            .then(Command::Seal, &[])
    };
    assert_eq!(sealed("rating").run().state, RunState::Revealed);
    sealed("rating").refuses(Command::AddRatings, &export, "outside-ratings-unplanned");

    let study = sealed("imported")
        .then(Command::AddRatings, &export)
        .then(EVALUATE, &[]);
    let report = sealbook_core::view::analysis(&study.book, study.run())
        .unwrap()
        .report;
    assert_eq!(
        (
            mean(&report.results, "stars", "plain"),
            report.results.evidence
        ),
        (Some(1.5), Evidence::Exploratory)
    );
    assert_says(&report.statements.join(" "), "not known to be blind");
}
