//! Quick compare and agreement on what the real tools wrote: see `tests/fixtures/tools`.

use std::io::{Cursor, Write};

use sealbook_core::view::{AgreeOptions, AgreementReport};
use sealbook_core::{CompareOptions, Result, Results, Source, quick};
use sealbook_import::{Choices, ColumnRole, Gap};
use serde_json::{Value, json};

use crate::harness::*;

const RUN: &str = "2026-12-26T07-37-11.674311";

pub fn fixture(path: &str) -> Source {
    Source::new(
        path,
        std::fs::read(repository("tests/fixtures/tools").join(path)).unwrap(),
    )
}

pub fn samples(prompt: &str) -> Source {
    fixture(&format!("lm-eval/samples_capitals_{prompt}_{RUN}.jsonl"))
}

pub fn renamed(name: &str, file: Source) -> Source {
    Source::new(name, file.bytes)
}

/// With the notes on how the files were read.
pub fn compare_with(files: &[Source], choices: Choices) -> Result<(Results, String)> {
    let mut options = CompareOptions::default();
    options.resamples = 200;
    options.choices = choices;
    let report = quick::run(files, &options, &mut |_| {})?.report;
    Ok((report.results, report.reading.join("\n")))
}

pub fn names(results: &Results) -> Vec<&str> {
    results
        .conditions
        .iter()
        .filter(|own| own.metric == results.primary)
        .map(|own| own.name.as_str())
        .collect()
}

pub fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(vec![]));
    for (name, bytes) in members {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn parsed(file: &Source) -> Value {
    serde_json::from_str(&String::from_utf8_lossy(&file.bytes).replace("NaN", "null")).unwrap()
}

fn agree(files: &[Source], choices: Choices) -> Result<AgreementReport> {
    AgreementReport::of_files(
        files,
        &AgreeOptions {
            choices,
            scale: vec![],
        },
        &mut |_| {},
    )
}

#[test]
fn zstd_logs_with_epochs_have_inspects_means_and_are_named_by_their_prompts() {
    let (results, notes) = compare_with(
        &[fixture("inspect/a.eval"), fixture("inspect/b.eval")],
        Choices::default(),
    )
    .unwrap();
    assert_eq!(names(&results), ["Answer at once.", "Work step by step."]);
    // Inspect printed these accuracies.
    for (own, accuracy) in results
        .conditions
        .iter()
        .filter(|own| own.metric == "match")
        .zip([0.5, 0.875])
    {
        assert_close(own.mean, accuracy);
        assert_eq!((own.n, own.replicates), (8, 3));
    }
    assert_eq!(
        (results.primary.as_str(), results.contrasts[0].n),
        ("match", 8)
    );
    assert!(results.contrasts[0].mean_diff > Some(0.0) && !notes.contains("the tool reports"));
    assert!(
        mean(&results, "tokens", names(&results)[1]) > mean(&results, "tokens", names(&results)[0])
    );
}

#[test]
fn an_error_and_a_nan_are_left_out_as_inspect_leaves_them_out() {
    let log = fixture("inspect/errors.json");
    let (results, notes) = compare_with(
        &[log.clone(), renamed("inspect/copy.json", log.clone())],
        Choices::default(),
    )
    .unwrap();
    let theirs = parsed(&log)["results"]["scores"].take();
    for (index, metric, theirs_called, n) in [
        (0, "match", "accuracy", 3),
        (1, "style.short", "mean", 3),
        (2, "style.parity", "mean", 2),
    ] {
        let own = results
            .conditions
            .iter()
            .find(|own| own.metric == metric && own.name == "errors")
            .unwrap();
        assert_close(
            own.mean,
            theirs[index]["metrics"][theirs_called]["value"]
                .as_f64()
                .unwrap(),
        );
        assert_eq!((own.n, own.nulls[&Gap::Blank]), (n, 4 - n));
    }
    assert_says(&notes, "ended in an error (1)");
}

#[test]
fn logs_that_share_ids_but_not_cases_are_not_paired() {
    let files = [
        fixture("inspect/a.eval"),
        fixture("inspect/other-cases.eval"),
    ];
    let problem = compare(&files).unwrap_err();
    assert_eq!(problem.code, "cases-differ");
    assert_says(
        &problem.message,
        "“What is 11 + 3?” here, but another case (“What is 1 + 3?”)",
    );
    let regardless = Choices {
        roles: [("input".to_owned(), ColumnRole::Ignore)].into(),
        ..Choices::default()
    };
    assert_eq!(
        compare_with(&files, regardless).unwrap().0.contrasts[0].n,
        2
    );

    let table = |name, column, text| {
        Source::new(name, format!("id,{column},score\n1,Why?,1\n2,{text},0\n"))
    };
    assert_eq!(
        compare(&[
            table("a.csv", "input", "How?"),
            table("b.csv", "input", "Who?")
        ])
        .unwrap_err()
        .code,
        "cases-differ"
    );
    assert!(
        compare(&[
            table("a.csv", "input", "How?"),
            table("b.csv", "input", " how? ")
        ])
        .is_ok()
    );
    assert!(
        compare(&[
            table("a.csv", "prompt", "How?"),
            table("b.csv", "prompt", "Who?")
        ])
        .is_ok()
    );
}

#[test]
fn a_requeued_sample_counts_once_and_an_interrupted_log_says_so() {
    let sample = |id: u32, grade| {
        json!({"id": id, "epoch": 1, "input": "attachment://k", "attachments": {"k": "Why?"}, "scores": {"s": {"value": grade}}}).to_string()
    };
    let start = br#"{"eval":{"model":"m"}}"#;
    let first = sample(1, "I");
    let again = sample(1, "C");
    let other = sample(2, "P");
    let members = [
        ("_journal/start.json", &start[..]),
        ("samples/1.json", first.as_bytes()),
        ("samples/2.json", other.as_bytes()),
        ("samples/X.json", again.as_bytes()),
    ];
    // The writer refuses to repeat a name.
    let mut bytes = zipped(&members);
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(b"X.json") {
            bytes[at] = b'1';
        }
    }
    let plain = json!({"eval": {"model": "n"}, "plan": {}, "status": "success", "samples": [{"id": 1, "input": "Why?", "scores": {"s": {"value": 0}}}]});
    let (results, notes) = compare_with(
        &[
            Source::new("x.eval", bytes),
            Source::new("y.json", plain.to_string()),
        ],
        Choices::default(),
    )
    .unwrap();
    assert_eq!(mean(&results, "s", "m"), Some(0.75));
    assert_says(&notes, "x.eval: the evaluation did not finish");
}

#[test]
fn a_damaged_archive_is_refused() {
    let good = fixture("inspect/a.eval");
    let other = fixture("inspect/b.eval");
    let code = |bytes: &[u8]| {
        compare(&[Source::new("x.eval", bytes), other.clone()])
            .unwrap_err()
            .code
    };
    assert_eq!(code(&good.bytes[..good.bytes.len() / 2]), "archive-damaged");
    let sample = good
        .bytes
        .windows(8)
        .position(|name| name == b"samples/")
        .unwrap();
    for offset in (100..1000).step_by(37) {
        let mut flipped = good.bytes.clone();
        flipped[sample + offset] ^= 0x10;
        assert_eq!(code(&flipped), "archive-damaged", "{offset}");
    }
    assert_eq!(code(&zipped(&[("notes.txt", b"hello")])), "archive-unknown");
    assert_eq!(
        compare(&[good.clone(), good]).unwrap_err().code,
        "file-twice"
    );
}

#[test]
fn each_filter_is_a_metric_with_the_harness_mean() {
    let totals = fixture(&format!("lm-eval/results_{RUN}.json"));
    let (results, notes) = compare_with(
        &[samples("plain"), samples("terse"), totals.clone()],
        Choices::default(),
    )
    .unwrap();
    assert_eq!(
        (names(&results), results.metrics.len()),
        (vec!["capitals_plain", "capitals_terse"], 2)
    );
    for own in &results.conditions {
        assert_close(
            own.mean,
            parsed(&totals)["results"][&own.name][&own.metric]
                .as_f64()
                .unwrap(),
        );
    }
    assert_ne!(
        mean(&results, "exact_match,whole", "capitals_plain"),
        mean(&results, "exact_match,last-word", "capitals_plain")
    );
    assert!(!notes.contains("the tool reports"));
    assert_eq!(compare(&[totals]).unwrap_err().code, "totals-only");

    let twice = Source::new("twice.jsonl", samples("plain").bytes.repeat(2));
    assert_says(
        &compare(&[twice, samples("terse")]).unwrap_err().message,
        "twice.jsonl, row 13: document “0”",
    );
}

#[test]
fn several_tasks_of_each_model_are_pooled_and_a_likelihood_task_has_its_mean() {
    let run = "2026-12-26T07-40-50.601869";
    let choice = fixture(&format!("lm-eval/samples_capitals_choice_{run}.jsonl"));
    let totals = fixture(&format!("lm-eval/results_{run}.json"));
    let others = String::from_utf8(choice.bytes.clone())
        .unwrap()
        .replace("capital", "motto");
    let of = |model: &str| {
        let name = |task: &str| format!("out/{model}/samples_{task}_{run}.jsonl");
        [
            renamed(&name("capitals"), choice.clone()),
            Source::new(name("mottos"), others.clone()),
        ]
    };
    let results = compare(&[of("old"), of("new")].concat()).unwrap();
    assert_eq!(
        (names(&results), results.contrasts[0].n),
        (vec!["old", "new"], 12)
    );
    assert_close(
        mean(&results, "acc", "new"),
        parsed(&totals)["results"]["capitals_choice"]["acc,none"]
            .as_f64()
            .unwrap(),
    );
    assert_eq!(compare(&of("old")).unwrap_err().code, "cases-differ");
}

#[test]
fn each_prompt_and_provider_is_a_condition_with_promptfoos_means() {
    for (path, conditions) in [
        ("promptfoo/two-prompts.json", ["plain", "terse"]),
        ("promptfoo/repeats.json", ["small", "large"]),
    ] {
        let file = fixture(path);
        let results = compare(&[fixture(path)]).unwrap();
        assert_eq!(names(&results), conditions);
        for (index, name) in conditions.into_iter().enumerate() {
            let theirs = &parsed(&file)["results"]["prompts"][index]["metrics"];
            let number = |key: &str| theirs[key].as_f64().unwrap();
            let rows = number("testPassCount") + number("testFailCount") + number("testErrorCount");
            assert_close(mean(&results, "score", name), number("score") / rows);
            assert_close(mean(&results, "pass", name), number("testPassCount") / rows);
            for (metric, sum) in theirs["namedScores"].as_object().unwrap() {
                assert_close(mean(&results, metric, name), sum.as_f64().unwrap() / rows);
            }
        }
    }
    let [whole, lines] = ["json", "jsonl"]
        .map(|ending| compare(&[fixture(&format!("promptfoo/two-prompts.{ending}"))]).unwrap());
    assert_eq!(whole, lines);
    assert!(
        whole
            .metrics
            .iter()
            .all(|metric| !["cost", "tokens"].contains(&metric.name.as_str())),
        "0 stood for unknown"
    );
}

#[test]
fn promptfoos_older_rows_without_positions_and_tests_without_variables_are_told_apart() {
    let whole = fixture("promptfoo/two-prompts.json");
    let mut export = parsed(&fixture("promptfoo/two-prompts.json"));
    for row in export["results"]["results"].as_array_mut().unwrap() {
        row.as_object_mut()
            .unwrap()
            .retain(|key, _| !["testIdx", "promptIdx", "vars"].contains(&key.as_str()));
    }
    let older = compare(&[Source::new("r.json", export.to_string())]).unwrap();
    let newer = compare(&[whole]).unwrap();
    assert_eq!(
        (older.contrasts[0].n, older.contrasts[0].p_adjusted),
        (4, newer.contrasts[0].p_adjusted)
    );
    assert_eq!(
        (names(&older), older.contrasts[0].mean_diff),
        (names(&newer), newer.contrasts[0].mean_diff)
    );
}

#[test]
fn a_cached_row_has_no_latency_and_repeats_are_replicates() {
    let results = compare(&[fixture("promptfoo/repeats.json")]).unwrap();
    let large = |metric| {
        results
            .conditions
            .iter()
            .find(|own| own.metric == metric && own.name == "large")
            .unwrap()
    };
    assert_eq!(
        (
            large("latency_ms").n,
            large("latency_ms").nulls[&Gap::Blank]
        ),
        (2, 2)
    );
    assert_eq!((large("cost").n, large("cost").replicates), (3, 2));
    assert_close(mean(&results, "cost", "small"), 0.001);
}

#[test]
fn two_promptfoo_files_of_one_name_pair_by_their_variables() {
    let files = [
        fixture("promptfoo/v1/results.json"),
        fixture("promptfoo/v2/results.json"),
    ];
    let results = compare(&files).unwrap();
    let together = compare(&[fixture("promptfoo/two-prompts.json")]).unwrap();
    assert_eq!(names(&results), ["v1", "v2"]);
    let [apart, together] = [&results.contrasts[0], &together.contrasts[0]];
    assert_eq!((apart.n, apart.excluded), (4, 1));
    assert_eq!(
        (apart.mean_diff, apart.p_adjusted),
        (together.mean_diff, together.p_adjusted)
    );

    let dropped = compare(&files.map(|file| renamed("results.json", file))).unwrap();
    assert_eq!(
        (
            dropped.contrasts[0].mean_diff,
            names(&dropped)[0] != names(&dropped)[1]
        ),
        (apart.mean_diff, true)
    );
    let tables = compare(&[
        Source::new("r.csv", "id,score\n1,0\n"),
        Source::new("r.csv", "id,score\n1,1\n"),
    ])
    .unwrap();
    assert_eq!(names(&tables), ["r (1)", "r (2)"]);
}

/// Its data, and each annotator's stars and choice.
type Task<'a> = (Value, &'a [(u32, &'a str)]);

/// A made-up export.
pub fn label_studio(tasks: &[Task]) -> Source {
    let task = |(index, (data, answers)): (usize, &Task)| {
        let annotation = |(who, (stars, choice)): (usize, &(u32, &str))| {
            json!({"completed_by": who + 1, "was_cancelled": *choice == "skipped", "result": [
                {"from_name": "stars", "type": "rating", "value": {"rating": stars}},
                {"from_name": "tone", "type": "choices", "value": {"choices": [choice]}},
                {"from_name": "why", "type": "textarea", "value": {"text": ["Because."]}},
            ]})
        };
        let annotations: Value = answers.iter().enumerate().map(annotation).collect();
        json!({"id": 100 + index, "data": data, "annotations": annotations, "predictions": [annotation((8, &(1, "cold")))]})
    };
    Source::new(
        "export.json",
        tasks
            .iter()
            .enumerate()
            .map(task)
            .collect::<Value>()
            .to_string(),
    )
}

#[test]
fn a_label_studio_export_agrees_and_compares_as_its_table_does() {
    let data = |case, model| json!({"id": case, "model": model, "text": "Hi"});
    let export = [label_studio(&[
        (data("a", "old"), &[(1, "cold"), (2, "cold")]),
        (
            data("a", "new"),
            &[(4, "warm"), (4, "cold"), (1, "skipped")],
        ),
        (data("b", "old"), &[(2, "warm"), (2, "warm")]),
        (data("b", "new"), &[(5, "warm"), (3, "warm")]),
        (data("c", "new"), &[]),
    ])];
    let of_table = |text| {
        agree(&[file(text)], Choices::default())
            .unwrap()
            .agreement
            .to_json()
    };
    assert_eq!(
        agree(&export, Choices::default())
            .unwrap()
            .agreement
            .to_json(),
        of_table("item,1,2\n100,1,2\n101,4,4\n102,2,2\n103,5,3\n")
    );
    let tone = agree(
        &export,
        Choices {
            roles: [("tone".to_owned(), ColumnRole::Rating)].into(),
            ..Choices::default()
        },
    )
    .unwrap();
    assert_eq!(
        tone.agreement.to_json(),
        of_table("item,1,2\n100,cold,cold\n101,warm,cold\n102,warm,warm\n103,warm,warm\n")
    );
    assert_says(&tone.notes.join("\n"), "do not rate a whole task: textarea");

    let results = compare(&export).unwrap();
    assert_eq!(
        [
            mean(&results, "stars", "old"),
            mean(&results, "stars", "new")
        ],
        [Some(1.75), Some(4.0)]
    );
}

#[test]
fn logs_or_the_scorers_of_one_log_are_raters() {
    let logs = agree(
        &[fixture("inspect/a.eval"), fixture("inspect/b.eval")],
        Choices::default(),
    )
    .unwrap();
    assert_eq!((logs.agreement.n, logs.agreement.pairs.len()), (24, 1));
    let filters = agree(&[samples("plain")], Choices::default()).unwrap();
    assert_eq!(
        (
            sealbook_core::view::pair_name(&filters.agreement.pairs[0]).as_str(),
            filters.disputes.len()
        ),
        ("exact_match,last-word, exact_match,whole", 4)
    );
}
