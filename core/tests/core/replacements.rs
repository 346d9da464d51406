//! Anybody can be replaced, nobody adjudicates their own dispute, and no open packet is passed over
//! in silence.

use std::collections::BTreeSet;

use sealbook_core::wording::sentences;
use sealbook_study::run::rating::AnswerSheet;
use sealbook_study::study::{Command, Raters};
use serde_json::Value;

use crate::forgery::rebuilt;
use crate::harness::*;
use crate::raters::*;
use crate::verify::{check_fails, position};
use crate::versions::left_by_version_1;

/// `a` passes all twelve outputs, and `b` none.
fn disputed(settings: &str) -> TestStudy {
    let fixture = to_rate(
        &format!("raters_per_item = 2\nrating.adjudicate = true\n{settings}\n{YES_NO}"),
        2,
        6,
    );
    fixture
        .then(issue(&["a", "b"]), &[])
        .rate("a", |_| Ok(0))
        .rate("b", |_| Ok(1))
}

fn dealt_to(fixture: &TestStudy, rater: &str) -> BTreeSet<[usize; 3]> {
    fixture.packet(rater).items.iter().flat_map(shown).collect()
}

fn with_reason() -> Command {
    Command::Evaluate {
        missing_reason: Some("b fell ill".to_owned()),
    }
}

#[test]
fn an_adjudicators_open_disputes_move_to_whoever_replaces_them() {
    let fixture = disputed("").then(adjudicate(&["leaves"]), &[]);
    let mut partial = AnswerSheet::new(fixture.packet("leaves"));
    partial.answer(0, 0, Ok(1), 1);
    let open: BTreeSet<_> = partial.packet.items[1..].iter().flat_map(shown).collect();
    let fixture = fixture.then(Command::AddRatings, &[sent(&partial)]);

    let said_again = Raters {
        adjudicate: true,
        replacing: Some("leaves".to_owned()),
        ..named(&["joins"])
    };
    for command in [
        replace("leaves", &["joins"]),
        Command::IssuePackets(said_again),
    ] {
        let fixture = fixture.clone().then(command, &[]);
        assert_eq!(dealt_to(&fixture, "joins"), open);
        let results = fixture.rate("joins", |_| Ok(0)).evaluated().results();
        assert_close(
            Some(
                results
                    .conditions
                    .iter()
                    .filter_map(|condition| condition.mean)
                    .sum(),
            ),
            11.0 / 6.0,
        );
    }
}

#[test]
fn the_researchers_own_adjudication_can_be_handed_on_and_taken_back() {
    let myself = Command::IssuePackets(Raters {
        has_vault: true,
        adjudicate: true,
        ..named(&["me"])
    });
    let fixture = disputed("")
        .then(myself, &[])
        .then(replace("me", &["other"]), &[]);
    let fixture = fixture.then(replace("other", &["me"]), &[]);
    assert_eq!(dealt_to(&fixture, "me").len(), 12);
    assert_close(
        mean(
            &fixture.rate("me", |_| Ok(1)).evaluated().results(),
            "good",
            "terse",
        ),
        0.0,
    );
}

#[test]
fn a_party_is_refused_as_adjudicator_and_as_an_adjudicators_replacement() {
    let mut fixture = disputed("");
    assert_says(
        &fixture.refuses(adjudicate(&["a"]), &[], "adjudicator-is-party"),
        "a rated the disputed items",
    );
    fixture.refuses(adjudicate(&["judge", "b"]), &[], "adjudicator-is-party");
    fixture.then(adjudicate(&["judge"]), &[]).refuses(
        replace("judge", &["b"]),
        &[],
        "adjudicator-is-party",
    );
}

#[test]
fn a_rater_adjudicates_only_the_disputes_of_others() {
    let fixture = to_rate(
        &format!("raters_per_item = 2\nrating.adjudicate = true\n{YES_NO}"),
        2,
        6,
    );
    let fixture = fixture.then(issue(&["a", "b", "c"]), &[]);
    let mut fixture = fixture
        .rate("a", |_| Ok(0))
        .rate("b", |_| Ok(1))
        .rate("c", |_| Ok(1));
    let rated = dealt_to(&fixture, "c");
    let of_others: BTreeSet<_> = dealt_to(&fixture, "a")
        .difference(&rated)
        .copied()
        .collect();
    let notes = fixture
        .attempt(None, &adjudicate(&["c"]), &[])
        .unwrap()
        .notes;
    assert_says(
        &sentences(&notes).concat(),
        "c rated, and so cannot adjudicate: 4",
    );
    assert_eq!(dealt_to(&fixture, "c"), of_others);
    assert_eq!(fixture.view().rating.unwrap().unassigned_disputes, 4);
}

#[test]
fn an_adjudicator_is_not_dealt_the_same_items_to_rate() {
    let fixture = to_rate(
        &format!("raters_per_item = 3\nrating.adjudicate = true\n{YES_NO}"),
        2,
        3,
    );
    let fixture = fixture
        .then(issue(&["a", "b"]), &[])
        .rate("a", |_| Ok(0))
        .rate("b", |_| Ok(1));
    let mut fixture = fixture.then(adjudicate(&["judge"]), &[]);
    fixture.refuses(issue(&["judge"]), &[], "too-many-raters");
    assert_eq!(dealt_to(&fixture.then(issue(&["c"]), &[]), "c").len(), 6);
}

#[test]
fn a_ledger_in_which_a_party_adjudicated_does_not_verify() {
    // With the texts withheld no packet is built again, so only this rule stands in the way.
    let fixture = disputed("private = ['outputs']")
        .then(adjudicate(&["judge"]), &[])
        .rate("judge", |_| Ok(0));
    let mut bundle: Value =
        serde_json::from_str(&fixture.then(EVALUATE, &[]).study.export(BUNDLE)).unwrap();
    bundle["events"] =
        serde_json::from_str(&bundle["events"].to_string().replace("rater-3", "rater-1")).unwrap();
    let bundle = rebuilt(bundle);
    check_fails(
        &bundle,
        position(&bundle, "run_evaluated"),
        "both to rate and to adjudicate",
    );
}

#[test]
fn a_dropout_who_left_only_guesses_is_replaced_with_no_new_packet() {
    let fixture =
        to_rate(&format!("rating.guess = 'Which?'\n{YES_NO}"), 2, 3).then(issue(&["a"]), &[]);
    let mut partial = AnswerSheet::new(fixture.packet("a"));
    for item in 0..6 {
        partial.answer(item, 0, Ok(0), 1);
    }
    let mut fixture = fixture.then(Command::AddRatings, &[sent(&partial)]);
    fixture.refuses(EVALUATE, &[], "packets-open");
    let fixture = fixture.then(replace("a", &["b"]), &[]).evaluated();
    assert_eq!(fixture.view().packets.len(), 1);
}

#[test]
fn evaluating_with_a_packet_open_needs_a_reason_though_every_item_has_a_score() {
    let fixture =
        to_rate(&format!("raters_per_item = 2\n{YES_NO}"), 2, 4).then(issue(&["a", "b"]), &[]);
    let mut fixture = fixture.rate("a", |_| Ok(0));
    fixture.refuses(EVALUATE, &[], "packets-open");
    assert_eq!(fixture.view().blockers[0].code, "packets-open");
    let excused = fixture.clone().then(with_reason(), &[]);
    assert_says(&excused.deviations(), "b fell ill");

    let mut bundle: Value = serde_json::from_str(&excused.study.export(BUNDLE)).unwrap();
    let seq = position(&bundle, "run_evaluated");
    bundle["events"][seq]["body"]["unscored_reason"] = Value::Null;
    check_fails(&rebuilt(bundle), seq, "still open");
    assert!(
        !fixture
            .rate("b", |_| Ok(0))
            .then(with_reason(), &[])
            .deviations()
            .contains("b fell ill")
    );
}

#[test]
fn a_run_of_version_1_is_not_held_up_by_an_open_packet() {
    let fixture = left_by_version_1("half-rated");
    let view = fixture.view();
    assert!(view.packets.iter().any(|packet| packet.is_open));
    assert!(
        view.blockers
            .iter()
            .all(|problem| problem.code != "packets-open")
    );
    for issued in view.packets {
        assert_eq!(
            fixture
                .study
                .packet(fixture.run(), issued.packet)
                .unwrap()
                .hash(),
            issued.packet
        );
    }
}
