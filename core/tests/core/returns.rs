//! What a rater does on their sheet, and how returns merge in the ledger.

use sealbook_core::Source;
use sealbook_study::run::rating::{AnswerSheet, Return};
use sealbook_study::study::{Command, Export};

use crate::harness::*;
use crate::raters::*;

const WITH_TEXT: &str =
    "metrics = [{ name = 'good', scorer = 'rating', question.free_text.text = 'Why?' }]";

fn started(settings: &str) -> (TestStudy, AnswerSheet) {
    let fixture = to_rate(settings, 2, 3).then(issue(&["a"]), &[]);
    let sheet = AnswerSheet::new(fixture.packet("a"));
    (fixture, sheet)
}

fn add(fixture: &TestStudy, returns: &[&AnswerSheet]) -> TestStudy {
    returns.iter().fold(fixture.clone(), |fixture, sheet| {
        fixture.then(Command::AddRatings, &[sent(sheet)])
    })
}

fn yeses(fixture: TestStudy) -> f64 {
    fixture
        .evaluated()
        .results()
        .conditions
        .iter()
        .map(|condition| condition.mean.unwrap() * condition.n as f64)
        .sum()
}

#[test]
fn a_laptop_and_a_phone_merge_alike_in_either_order() {
    let (fixture, mut laptop) = started(YES_NO);
    let mut phone = laptop.clone();
    for item in 0..4 {
        laptop.answer(item, 0, Ok(0), 1000 * item as u64);
    }
    // The phone's answer to item 2 is the earlier one, and to item 3 the later.
    for (item, at) in [(2, 500), (3, 9000), (4, 9100), (5, 9200)] {
        phone.answer(item, 0, Ok(1), at);
    }

    let together = fixture
        .clone()
        .then(Command::AddRatings, &[sent(&phone), sent(&laptop)]);
    for merged in [
        add(&fixture, &[&laptop, &phone]),
        add(&fixture, &[&phone, &laptop, &phone]),
        together,
    ] {
        assert_close(Some(yeses(merged)), 3.0);
    }
    let from_laptop = laptop.to_return();
    let from_phone = phone.to_return();
    laptop.take_in(from_phone).unwrap();
    phone.take_in(from_laptop).unwrap();
    assert_eq!(laptop.to_return(), phone.to_return());
    assert_eq!(laptop.finished_items(), 6);
}

#[test]
fn two_texts_given_at_one_instant_merge_alike_in_either_order() {
    let (fixture, mut laptop) = started(WITH_TEXT);
    let mut phone = laptop.clone();
    laptop.answer(0, 1, Err("from the laptop".to_owned()), 5);
    phone.answer(0, 1, Err("from the phone".to_owned()), 5);
    let one = add(&fixture, &[&laptop, &phone]);
    let other = add(&fixture, &[&phone, &laptop]);
    assert_eq!(one.panel().remarks, other.panel().remarks);
    assert_eq!(
        add(&one, &[&laptop, &phone]).study.events(),
        one.study.events()
    );
}

#[test]
fn a_change_of_mind_counts_once_even_if_the_clock_steps_back() {
    let (fixture, blank) = started(YES_NO);
    let first = sheet(blank.packet, |_| Ok(1));
    let mut second = first.clone();
    second.answer(0, 0, Ok(0), 0);
    assert_eq!(second.unsent_items(&first.answers().cloned().collect()), 1);
    assert_close(Some(yeses(add(&fixture, &[&first]))), 0.0);
    assert_close(Some(yeses(add(&fixture, &[&second, &first]))), 1.0);
}

#[test]
fn an_undo_takes_back_an_answer_that_was_sent() {
    let (fixture, mut blank) = started(YES_NO);
    assert!(blank.undo(1).is_none());
    let full = sheet(blank.packet, |_| Ok(0));
    let mut undone = full.clone();
    assert_eq!(undone.undo(0).unwrap().0, (5, 0));
    assert_eq!(undone.undo(0).unwrap().0, (4, 0));
    assert_eq!(undone.next_open(5), Some((5, 0)));
    assert_eq!(undone.minutes_left(), Some(1));
    assert_eq!(full.minutes_left(), None);
    for order in [[&full, &undone], [&undone, &full]] {
        assert_says(
            &add(&fixture, &order).refuses(EVALUATE, &[], "ratings-missing"),
            "2 of 6",
        );
    }
}

#[test]
fn flags_and_free_texts_reach_the_researcher_and_no_bundle() {
    let (fixture, blank) = started(WITH_TEXT);
    let mut filled = sheet(blank.packet, |_| Ok(0));
    filled.answer(0, 1, Err("private opinion".to_owned()), 0);
    filled.flag(1, Some("private note".to_owned()), 0);
    filled.flag(2, Some(String::new()), 0);
    let fixture = add(&fixture, &[&filled]);
    assert_eq!(fixture.panel().remarks.rows.len(), 3);

    filled.flag(2, None, 0);
    assert!(filled.is_flagged(1));
    assert!(!filled.is_flagged(2));
    let fixture = add(&fixture, &[&filled]).evaluated();
    let mut remarks: Vec<String> = fixture
        .panel()
        .remarks
        .rows
        .into_iter()
        .map(|row| row[3].clone())
        .collect();
    remarks.sort();
    assert_eq!(remarks, ["private note", "private opinion"]);
    let has_them = |export| {
        ["private note", "private opinion"].map(|text| fixture.study.export(export).contains(text))
    };
    assert_eq!(
        [BUNDLE, Export::Bundle { with_private: true }].map(has_them),
        [[false; 2], [true; 2]]
    );
}

#[test]
fn answers_need_the_consent_that_the_plan_asks_for() {
    let (mut fixture, mut sheet) = started(&format!("{YES_NO}\nrating.consent = 'May we?'"));
    assert!(sheet.needs_consent() && !started(YES_NO).1.needs_consent());
    sheet.answer(0, 0, Ok(0), 1);
    fixture.refuses(Command::AddRatings, &[sent(&sheet)], "return-no-consent");
    sheet.consent(2);
    assert_eq!(add(&fixture, &[&sheet]).view().packets[0].items.done, 1);
}

#[test]
fn a_sheet_takes_in_only_its_own_returns_and_all_of_one_or_none() {
    let (_, mut blank) = started(YES_NO);
    let foreign = started(WITH_TEXT).1.to_return();
    assert_eq!(
        blank.take_in(foreign).unwrap_err().code,
        "return-not-this-packet"
    );
    let mut text = sheet(blank.packet.clone(), |_| Ok(0)).to_return().to_json();
    text.insert_str(text.rfind("Yes").unwrap(), "Oh ");
    let off_scale = Return::read(&Source::new("return.json", text)).unwrap();
    assert_eq!(
        blank.take_in(off_scale).unwrap_err().code.as_str(),
        "return-off-scale"
    );
    assert_eq!(blank.finished_items(), 0);
}

#[test]
fn pace_is_the_median_gap_between_answers() {
    let (fixture, blank) = started(YES_NO);
    let mut filled = sheet(blank.packet, |_| Ok(0));
    filled.answer(5, 0, Ok(1), 3_600_000);
    assert_eq!(add(&fixture, &[&filled]).panel().raters.rows[0][2], "2.0");
    assert_eq!(fixture.panel().raters.rows[0][2], "NA");
}

#[test]
fn an_answer_with_its_hangul_taken_apart_is_the_same_answer() {
    let options = "[{ label = '예', value = 1 }, { label = '아니요', value = 0 }]";
    let (fixture, blank) = started(&format!(
        "metrics = [{{ name = 'good', scorer = 'rating', question.options = {options} }}]"
    ));
    let filled = sheet(blank.packet.clone(), |_| Ok(0)).to_return();
    let resaved = file(&filled.to_json().replace('예', "\u{110b}\u{1168}"));
    assert_ne!(Return::read(&resaved).unwrap(), filled);
    assert_close(
        Some(yeses(fixture.then(Command::AddRatings, &[resaved]))),
        6.0,
    );
}
