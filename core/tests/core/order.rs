//! The order of rows and of returns changes nothing.

use proptest::prelude::*;
use sealbook_core::Source;
use sealbook_ledger::canonical;
use sealbook_study::run::RunState;
use sealbook_study::study::Command;

use crate::harness::*;

fn rows_of(source: &Source) -> (String, Vec<String>) {
    let text = String::from_utf8(source.bytes.clone()).unwrap();
    let (header, rows) = text.split_once('\n').unwrap();
    (header.to_owned(), rows.lines().map(str::to_owned).collect())
}

fn shuffled(source: Source) -> impl Strategy<Value = Source> {
    let (header, rows) = rows_of(&source);
    Just(rows)
        .prop_shuffle()
        .prop_map(move |rows| table(&header, rows.len(), |i| rows[i].clone()))
}

#[test]
fn row_order_changes_no_bit_of_a_comparison() {
    let scores =
        prop::collection::vec((prop::option::weighted(0.9, -9.0..9.0f64), 0..2u8), 24..160);
    let tables = scores.prop_flat_map(|scores| {
        let source = table(
            "case,condition,replicate,cluster,score,right",
            scores.len(),
            |i| {
                let score = scores[i]
                    .0
                    .map(|score| score.to_string())
                    .unwrap_or_default();
                format!(
                    "c{},{},{},g{},{score},{}",
                    i / 6,
                    ["A", "B", "C"][i % 3],
                    i % 2,
                    i / 6 % 23,
                    scores[i].1
                )
            },
        );
        (Just(source.clone()), shuffled(source))
    });
    let same = |(first, second)| {
        prop_assert_eq!(
            canonical(&compare(&[first]).unwrap()),
            canonical(&compare(&[second]).unwrap())
        );
        Ok(())
    };
    runner(60).run(&tables, same).unwrap();
}

#[test]
fn the_order_of_json_records_with_different_keys_changes_nothing() {
    let records = vec![
        r#"{"case":"q1","condition":"A","f1":0.5}"#,
        r#"{"case":"q1","condition":"B","accuracy":1,"f1":0.25}"#,
        r#"{"case":"q2","condition":"A","accuracy":0,"f1":0.75}"#,
        r#"{"case":"q2","condition":"B","accuracy":1}"#,
    ];
    let check = |records: Vec<&str>| {
        let results = compare(&[Source::new("rows.jsonl", records.join("\n"))]).unwrap();
        prop_assert_eq!(&results.primary, "accuracy");
        prop_assert_eq!(mean(&results, "accuracy", "A"), Some(0.0));
        prop_assert_eq!(mean(&results, "f1", "A"), Some(0.625));
        Ok(())
    };
    runner(20)
        .run(&Just(records).prop_shuffle(), check)
        .unwrap();
}

#[test]
fn row_order_changes_no_result_of_a_study_or_its_sample() {
    let results = |(cases, outputs, scores)| {
        let fixture = TestStudy::new(plan(&format!(
            "{METRICS}\nsample = {{ size = 4, seed = 3 }}"
        )));
        fixture
            .revealed(cases, outputs, AFTER)
            .rated()
            .then(add_scores(AFTER), &[scores])
            .then(EVALUATE, &[])
            .results()
    };
    let expected = results((cases(), outputs(4), scores()));
    assert_eq!(expected.contrasts[0].n, 4);
    let same = |files| {
        prop_assert_eq!(&results(files), &expected);
        Ok(())
    };
    runner(20)
        .run(
            &(shuffled(cases()), shuffled(outputs(4)), shuffled(scores())),
            same,
        )
        .unwrap();
}

#[test]
fn returns_give_one_result_in_any_order_and_however_often() {
    let fixture =
        TestStudy::at(RunState::Revealed, "raters_per_item = 2").then(issue(&["one", "two"]), &[]);
    let fixture = fixture.then(add_scores(AFTER), &[scores()]);
    let all = |rater, at_ms, option| answered(fixture.packet(rater), at_ms, move |_| Ok(option));
    // The last two tie on the clock, and the later label in byte order, Yes, counts.
    let returns = [
        all("one", 0, 0),
        filled_in(fixture.packet("one")),
        all("two", 5, 1),
        all("two", 5, 0),
    ];
    let batches = prop::collection::vec(0..4usize, 0..5).prop_flat_map(|again| {
        (
            Just([vec![0, 1, 2, 3], again].concat()).prop_shuffle(),
            1..4usize,
        )
    });
    let same = |(order, size): (Vec<usize>, usize)| {
        let files: Vec<Source> = order.iter().map(|&index| returns[index].clone()).collect();
        let rated = files.chunks(size).fold(fixture.clone(), |fixture, files| {
            fixture.then(Command::AddRatings, files)
        });
        let events = rated.study.events().len();
        let again = rated.then(Command::AddRatings, &files);
        prop_assert_eq!(again.study.events().len(), events);
        let results = again.then(EVALUATE, &[]).results();
        assert_close(mean(&results, "good", "plain"), (2.0 / 6.0 + 1.0) / 2.0);
        assert_close(mean(&results, "good", "terse"), (5.0 / 6.0 + 1.0) / 2.0);
        Ok(())
    };
    runner(40).run(&batches, same).unwrap();
}
