//! Packets out and returns back.

use std::collections::BTreeSet;

use sealbook_import::Gap;
use sealbook_study::run::RunState;
use sealbook_study::study::{Command, Export, Raters};

use crate::harness::*;

/// Twelve cases, each output naming its condition so that the test can see who got what.
fn issued(settings: &str, kind: &str, raters: &[&str]) -> TestStudy {
    let plan = plan(&format!(
        "{settings}\nmetrics = [{{ name = 'good', scorer = 'rating', question.kind = '{kind}' }}]"
    ));
    let cases = table("case,input", 12, |i| format!("c{i},Question {i}"));
    let outputs = table("case,plain,terse", 12, |i| {
        format!("c{i},plain {i},terse {i}")
    });
    TestStudy::new(plan)
        .revealed(cases, outputs, BEFORE)
        .then(issue(raters), &[])
}

#[test]
fn raters_get_equal_shares_with_their_own_ids_and_a_case_kept_apart() {
    let fixture = issued("raters_per_item = 2", "yes_no", &["a", "b", "c"]);
    let mut ids = BTreeSet::new();
    let mut outputs = Vec::new();
    for rater in ["a", "b", "c"] {
        let items = fixture.packet(rater).items;
        assert_eq!(items.len(), 16);
        assert_eq!(
            items
                .iter()
                .filter(|item| item.shown[1].text.starts_with("plain"))
                .count(),
            8
        );
        assert!(
            items
                .windows(2)
                .all(|pair| pair[0].shown[0] != pair[1].shown[0])
        );
        outputs.extend(items.iter().map(|item| item.shown[1].text.clone()));
        ids.extend(items.into_iter().map(|item| item.id));
    }
    assert_eq!(ids.len(), 48);
    assert!(
        outputs
            .iter()
            .all(|text| outputs.iter().filter(|other| *other == text).count() == 2)
    );
}

#[test]
fn one_person_has_one_packet() {
    let fixture = issued("", "yes_no", &["first rater"]);
    let mut again = fixture.clone().then(issue(&[" first rater"]), &[]);
    assert_eq!(again.study.events(), fixture.study.events());
    again.refuses(issue(&["First Rater"]), &[], "rater-two-spellings");
    again.refuses(issue(&["b", "B"]), &[], "rater-names");
    let as_model = Raters {
        names: vec!["first rater".into()],
        are_models: true,
        ..Default::default()
    };
    again.refuses(Command::IssuePackets(as_model), &[], "rater-is-person");
}

#[test]
fn one_bad_return_keeps_all_of_them_out() {
    let mut fixture = issued("", "yes_no", &["a"]);
    let good = filled_in(fixture.packet("a"));
    let text = String::from_utf8(good.bytes.clone()).unwrap();
    let foreign = TestStudy::at(RunState::Revealed, "")
        .then(issue(&["a"]), &[])
        .packet("a");
    let bad = [
        (filled_in(foreign), "return-other-packet"),
        (
            file(&text.replace("\"No\"", "\"Maybe\"")),
            "return-off-scale",
        ),
        (
            file(&text.replace(&fixture.packet("a").items[0].id, "0000")),
            "return-unknown-item",
        ),
        (file(&text[..text.len() / 2]), "json-cut-off"),
        (file(&fixture.packet("a").to_json()), "wrong-format"),
    ];
    for (sent, code) in bad {
        fixture.refuses(Command::AddRatings, &[good.clone(), sent], code);
    }
}

#[test]
fn scales_are_averaged_and_categories_need_a_majority() {
    let results = |kind, options: [usize; 3]| {
        let fixture = issued("raters_per_item = 3", kind, &["a", "b", "c"]);
        let sent = ["a", "b", "c"]
            .into_iter()
            .zip(options)
            .map(|(rater, option)| answered(fixture.packet(rater), 1, |_| Ok(option)));
        let sent: Vec<_> = sent.collect();
        fixture
            .then(Command::AddRatings, &sent)
            .then(EVALUATE, &[])
            .results()
            .conditions
            .remove(0)
    };
    assert_close(results("scale", [0, 0, 1]).mean, 2.5 / 3.0);
    assert_close(results("category", [0, 0, 1]).mean, 1.0);
    assert_eq!(results("category", [0, 1, 2]).nulls[&Gap::RatersTied], 12);
}

#[test]
fn cannot_judge_is_a_null_and_its_reason_is_private() {
    let fixture = issued("", "yes_no", &["a"]);
    let sent = answered(fixture.packet("a"), 1, |text| {
        if text == "terse 3" {
            Err("garbled".to_owned())
        } else {
            Ok(0)
        }
    });
    let fixture = fixture
        .then(Command::AddRatings, &[sent])
        .then(EVALUATE, &[]);
    let terse = &fixture.results().conditions[1];
    assert_eq!(terse.n, 11);
    assert_eq!(terse.mean, Some(1.0));
    assert_eq!(terse.nulls[&Gap::CannotJudge], 1);
    assert_eq!(
        [BUNDLE, Export::Backup].map(|export| fixture.study.export(export).contains("garbled")),
        [false, true]
    );
}
