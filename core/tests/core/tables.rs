//! The three table shapes in the three formats, and what a broken file is told.

use sealbook_core::{CompareOptions, Direction, Source};
use sealbook_study::run::RunState;
use sealbook_study::study::Command;
use serde_json::{Map, Value};

use crate::harness::*;

/// A plain CSV text as CSV, JSON and JSON Lines.
fn formats(stem: &str, csv: &str) -> [Source; 3] {
    let mut lines = csv.lines().map(|line| line.split(','));
    let header = lines.next().unwrap();
    let value = |cell: &str| cell.parse::<f64>().map_or(Value::from(cell), Value::from);
    let records: Vec<Value> = lines
        .map(|cells| {
            header
                .clone()
                .map(str::to_owned)
                .zip(cells.map(value))
                .collect::<Map<_, _>>()
                .into()
        })
        .collect();
    [
        Source::new(format!("{stem}.csv"), csv),
        Source::new(
            format!("{stem}.json"),
            serde_json::to_string_pretty(&records).unwrap(),
        ),
        Source::new(
            format!("{stem}.jsonl"),
            records
                .iter()
                .map(|record| format!("{record}\n"))
                .collect::<String>(),
        ),
    ]
}

/// Three cases under two conditions, in all nine ways.
fn shapes(column: &str, plain: [&str; 3], terse: [&str; 3]) -> Vec<Vec<Source>> {
    let text = |header: &str, row: &dyn Fn(usize) -> String| {
        String::from_utf8(table(header, 3, row).bytes).unwrap()
    };
    let long = text(&format!("case,condition,{column}"), &|i| {
        format!("q{i},terse,{}\nq{i},plain,{}", terse[i], plain[i])
    });
    let wide = text("case,plain,terse", &|i| {
        format!("q{i},{},{}", plain[i], terse[i])
    });
    let rows_of = |name, cells: [&str; 3]| {
        formats(
            name,
            &text(&format!("case,{column}"), &|i| format!("q{i},{}", cells[i])),
        )
    };
    let single = formats("long", &long)
        .into_iter()
        .chain(formats("wide", &wide))
        .map(|file| vec![file]);
    single
        .chain(
            rows_of("plain", plain)
                .into_iter()
                .zip(rows_of("terse", terse))
                .map(|(a, b)| vec![a, b]),
        )
        .collect()
}

#[test]
fn every_shape_and_format_of_scores_gives_one_comparison() {
    let ways = shapes("score", ["0.25", "0.5", "0"], ["1", "0.25", "1"]);
    let expected = compare(&ways[0]).unwrap();
    assert_eq!(expected.baseline.as_str(), "plain");
    assert_eq!(expected.contrasts[0].mean_diff, Some(0.5));
    for files in ways {
        let mut found = compare(&files).unwrap();
        // The shapes differ only in what they leave open, and a wide table's direction keeps it off
        // the frontier.
        found.assumed.clone_from(&expected.assumed);
        if files[0].name.starts_with("wide") {
            found.pareto.clone_from(&expected.pareto);
        }
        assert_eq!(found, expected, "{}", files[0].name);
    }
}

#[test]
fn every_shape_and_format_brings_outputs_and_scores_to_a_run() {
    let metrics = "metrics = [{ name = 'size', scorer = 'length', primary = true },
        { name = 'judge', scorer = 'imported', direction = 'maximize' }]";
    let cases = formats("cases", "case,input\nq0,A?\nq1,B?\nq2,C?");
    let outputs = shapes("output", ["NA", "None", "null"], ["a", "b", "c"]);
    for (way, scores) in shapes("judge", ["0", "0", "0.75"], ["1", "NA", "0"])
        .into_iter()
        .enumerate()
    {
        let frozen = TestStudy::new(plan(metrics))
            .then(add_cases(), &cases[way % 3..][..1])
            .then(Command::Freeze, &[]);
        let sealed = frozen
            .then(add_outputs(AFTER), &outputs[way])
            .then(Command::Seal, &[]);
        let results = sealed
            .then(add_scores(AFTER), &scores)
            .then(EVALUATE, &[])
            .results();
        let means: Vec<f64> = results
            .conditions
            .iter()
            .map(|condition| condition.mean.unwrap())
            .collect();
        assert_eq!(means, [10.0 / 3.0, 1.0, 0.25, 0.5], "{}", scores[0].name);
    }
}

#[test]
fn usual_names_settle_roles_directions_the_primary_and_the_baseline() {
    let text = "Question ID,Arm,latency_ms,year,Accuracy\n007,control,5,2020,1\n007,a,6,2020,0\n\
        7,control,7,2021,1\n7,a,9,2021,1\n";
    let results = compare(&[file(text)]).unwrap();
    assert_eq!(results.primary.as_str(), "Accuracy");
    assert_eq!(results.baseline.as_str(), "control");
    assert_eq!(results.contrasts[0].n, 2);
    assert_eq!(results.metrics[0].direction, Direction::Minimize);
    assert_eq!(results.metrics[2].direction, Direction::Maximize);
}

#[test]
fn a_wide_column_may_be_called_treatment() {
    let tables = [
        "case,control,treatment\na,0,1\nb,1,1\nc,0,0\nd,0,1\n",
        "case,old,variant\na,0,1\nb,1,1\nc,0,0\nd,0,1\n",
        "case,seed,baseline,method\na,1,0,1\na,2,1,1\nb,1,0,0\nb,2,0,1\n",
    ];
    for text in tables {
        assert_eq!(
            compare(&[file(text)]).unwrap().contrasts[0].mean_diff,
            Some(0.5),
            "{text}"
        );
    }
    let long = compare(&[file("case,treatment,score\na,0,1\na,1,3\nb,0,2\nb,1,4\n")]).unwrap();
    assert_eq!(long.baseline.as_str(), "0");
    assert_eq!(long.contrasts[0].mean_diff, Some(2.0));
}

#[test]
fn a_broken_file_is_told_why_and_leaves_the_study_unchanged() {
    let steps = [
        (
            RunState::Draft,
            add_cases(),
            "case,input",
            "new,Why?",
            "duplicate-case",
        ),
        (
            RunState::Frozen,
            add_outputs(AFTER),
            "case,condition,output",
            "id-0,plain,x",
            "duplicate-row",
        ),
        (
            RunState::Sealed,
            reveal(),
            "case,label",
            "id-0,gold-0",
            "duplicate-case",
        ),
        (
            RunState::Revealed,
            add_scores(AFTER),
            "case,condition,judge",
            "id-0,plain,1",
            "duplicate-row",
        ),
    ];
    for (state, command, header, row, duplicate) in steps {
        let mut fixture = TestStudy::at(state, "");
        let mut check = |text: String, code, says| {
            assert_says(
                &fixture.refuses(command.clone(), &[file(&text)], code),
                says,
            )
        };
        check(String::new(), "file-empty", "table.csv: the file is empty");
        check(format!("{header}\n"), "no-rows", "a header but no rows");
        check(
            format!("{}\n{row}\n", header.replace("case", "thing")),
            "column-missing",
            "no “case” column",
        );
        check(
            format!("{header}\n{row}\n\n{row}\n"),
            duplicate,
            "row 4: duplicate row",
        );
        check(format!("{header}\n\"{row}\n"), "quote-unclosed", "row 2");
        fixture.then(command, &[file(&format!("{header}\n{row}\n"))]);
    }
}

#[test]
fn outputs_must_fit_the_frozen_run() {
    let mut fixture = TestStudy::at(RunState::Frozen, "")
        .then(add_outputs(AFTER), &[file("case,plain\nid-0,x\n")]);
    let rows = [
        ("id-9,plain,x", "unknown-case"),
        ("id-1,long,x", "unknown-condition"),
        ("id-0,plain,y", "outputs-exist"),
    ];
    for (row, code) in rows {
        fixture.refuses(
            add_outputs(AFTER),
            &[file(&format!(
                "case,condition,output\nid-2,plain,x\n{row}\n"
            ))],
            code,
        );
    }
    let message = fixture.refuses(
        add_outputs(AFTER),
        &[file("case,condition,words\nid-2,plain,x\n")],
        "column-missing",
    );
    assert_says(
        &message,
        "no “output” column; the columns are case, condition, words",
    );
}

#[test]
fn abridging_texts_leaves_long_ids_and_inputs_whole() {
    let long = "x".repeat(200);
    let row = |case, input| {
        format!(r#"{{"case":"{long}{case}","input":"{long}{input}","output":"{long}","score":1}}"#)
    };
    let log = |name, second| Source::new(name, row(1, "a") + &row(2, second));
    let mut options = CompareOptions::default();
    options.choices.abridges_texts = true;
    let files = [log("a.jsonl", "b"), log("b.jsonl", "b")];
    assert_eq!(
        sealbook_core::compare(&files, &options).unwrap().contrasts[0].n,
        2
    );
    assert_eq!(
        sealbook_core::compare(&[log("a.jsonl", "b"), log("b.jsonl", "c")], &options)
            .unwrap_err()
            .code,
        "cases-differ"
    );
}
