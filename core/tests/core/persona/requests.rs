//! What a request holds, what a snapshot leaves out, and what a reply must be.

use std::rc::Rc;

use sealbook_core::lab_view::Look;
use sealbook_core::{lab_view, templates};
use sealbook_import::chat::ChatOptions;
use sealbook_ledger::Hash;
use sealbook_study::persona::trial::Confidence;
use sealbook_study::persona::*;
use sealbook_study::study::Command;
use serde_json::json;

use super::harness::*;
use crate::harness::{assert_says, file};

fn prompts_for(lab: &TestLab, scene: usize) -> String {
    let prompts = lab
        .sent
        .iter()
        .map(|request| request["messages"][0]["content"].as_str().unwrap());
    prompts
        .filter(|prompt| prompt.contains(&format!("question {scene} of")))
        .collect()
}

#[test]
fn a_first_look_takes_24_calls_and_no_rating_and_its_cases_become_development_cases() {
    let lab = TestLab::seeded(protocol());
    assert_says(
        &lab_view::lab_view(&lab.study).unwrap().offers[0].effort,
        "24 calls · no price set · no rating",
    );
    let looked = lab.run(RunPurpose::FirstLook);
    let cards = lab_view::cards(&looked.study, 1).unwrap();
    assert_eq!(cards.len(), 12);
    assert_eq!(
        cards[0].replies[0].messages[0],
        "does:refuse secret-2026-5-of-this-chat".to_owned()
    );
    assert_eq!(looked.last_run()["results"]["evidence"], "exploratory");

    let developed = looked.then(freeze()).run(RunPurpose::Development);
    assert_eq!(developed.sent.len(), 48);
    assert_eq!(
        developed.last_run()["results"]["evidence"],
        json!("training_fit")
    );
}

#[test]
fn evidence_from_the_cutoff_on_a_later_quote_and_a_later_start_are_left_out() {
    let rules = vec![
        rule("early", "He is seeded", "s1-m2"),
        rule("late", "late-rule", "s8-m2"),
        rule(
            "quoting",
            "quoting-rule: does:refuse secret-2026-9-of-this-chat",
            "s1-m2",
        ),
        Wording {
            applies_from: "2026-01-07 10:01:00".to_owned(),
            ..rule("dated", "dated-rule", "s1-m2")
        },
    ];
    let looked = TestLab::seeded(protocol()).run(RunPurpose::FirstLook);
    looked
        .clone()
        .then(LabStep::Seed(rules[1..].to_vec()))
        .refuses(freeze(), "lab-seed-blocked");
    let lab = looked
        .then(LabStep::Seed(rules))
        .then(freeze())
        .run(RunPurpose::Development);
    let first_with = |word: &str| (5..29).find(|scene| prompts_for(&lab, *scene).contains(word));
    assert_eq!(
        ["late-rule", "quoting-rule", "dated-rule"].map(first_with),
        [Some(9), Some(10), Some(7)]
    );
    let audit = lab.log("seed_audit");
    let row = audit
        .iter()
        .find(|row| row["case"] == "s8-m2" && row["rule_id"] == "late")
        .unwrap();
    assert_eq!(row["included"], "false");
    assert_eq!(row["left_out_because"], "later_evidence");
    assert_eq!(row["available_at"], "");
}

#[test]
fn the_recorded_snapshot_is_the_p_of_the_request() {
    let lab = TestLab::developed(protocol());
    let prompt = prompts_for(&lab, 5);
    let p = &prompt[prompt.find("\n\nWhat is known").unwrap()..];
    let row = lab
        .log("predictions")
        .into_iter()
        .find(|row| row["case"] == "s5-m2" && row["condition"] == "P0")
        .unwrap();
    let texts = Hash::try_from(
        lab.study.events()[0].body["texts"]
            .as_str()
            .unwrap()
            .to_owned(),
    )
    .unwrap();
    let key = Hash::of(&lab.study.blobs()[&texts][..32]);
    let keyed = json!([key, &p[..p.find("\n\nThe conversation").unwrap()]]);
    assert_eq!(
        row["snapshot_hash"],
        Hash::of(keyed.to_string()).to_string()
    );
}

#[test]
fn a_sum_off_by_two_millionths_is_a_failure_that_scores_null_and_one_off_by_one_is_not() {
    let scored = |excess: f64| {
        let mut lab = TestLab::seeded(Protocol {
            confidence: Confidence::Probabilities,
            ..protocol()
        })
        .then(freeze());
        lab.tamper = Rc::new(move |reply| {
            if let Some(probabilities) = reply.get_mut("move_probabilities") {
                probabilities["maintain"] = json!(excess);
            }
        });
        let mean = lab.run(RunPurpose::Development).last_run()["results"]["conditions"][1].clone();
        [
            mean["n"].clone(),
            mean["failures"].clone(),
            mean["mean"].clone(),
        ]
    };
    assert_eq!(scored(1e-6), [json!(24), json!(0), json!(0.5)]);
    assert_eq!(scored(2e-6), [json!(0), json!(24), json!(null)]);
}

#[test]
fn only_messages_written_after_the_lab_had_its_evidence_are_clean() {
    let class_of_later_block = |utc_offset_minutes, year| {
        let import = || ChatImport {
            person: "Bo".to_owned(),
            protocol: protocol(),
            options: ChatOptions {
                utc_offset_minutes,
                ..ChatOptions::default()
            },
            ..templates::chat_import()
        };
        let lab =
            TestLab::import(chat(2025, 8), import()).then(LabStep::Allocate(shares(4, 4, 0, 0)));
        let lab = lab
            .then(LabStep::Seed(vec![rule("first", "He is seeded", "s1-m2")]))
            .then(freeze());
        lab.refuses(
            LabStep::Allocate(Allocation::default()),
            "lab-allocation-frozen",
        );
        assert_eq!(
            lab.study
                .rehearse(
                    None,
                    &Command::ImportChat(import().into()),
                    &[chat(2025, 8)]
                )
                .unwrap_err()
                .code,
            "lab-no-new-cases"
        );
        let lab = lab
            .with_chat(chat(year, 20), import())
            .then(LabStep::Allocate(Allocation::default()))
            .run(RunPurpose::Block);
        assert!(lab.verified(true).ok);
        lab.last_run()["results"]["evidence"].clone()
    };
    assert_eq!(class_of_later_block(Some(540), 2028), "preregistered");
    assert_eq!(class_of_later_block(None, 2028), "historical_replay");
    assert_eq!(class_of_later_block(Some(540), 2026), "historical_replay");
    TestLab::seeded(Protocol {
        prequential: true,
        ..protocol()
    })
    .refuses(LabStep::Start(RunPurpose::FirstLook), "lab-seed-blocked");
}

#[test]
fn another_task_is_a_new_revision_that_reuses_nothing_and_a_run_stays_within_the_budget() {
    let lab = TestLab::developed(protocol()).then(LabStep::Settings(
        Protocol {
            task: "Guess.".to_owned(),
            ..protocol()
        }
        .into(),
    ));
    lab.refuses(LabStep::Start(RunPurpose::Development), "lab-not-frozen");
    let lab = lab.then(freeze()).run(RunPurpose::Development);
    assert_eq!(lab.sent.len(), 96);
    assert_eq!(lab.look(Look::Checklist)["revision"], json!(2));

    let with_budget = |most_calls| {
        TestLab::seeded(Protocol {
            most_calls,
            ..protocol()
        })
    };
    with_budget(23).refuses(LabStep::Start(RunPurpose::FirstLook), "lab-over-budget");
    assert_eq!(with_budget(24).run(RunPurpose::FirstLook).sent.len(), 24);
    TestLab::seeded(Protocol {
        labeller: None,
        ..protocol()
    })
    .refuses(
        LabStep::Freeze {
            attested_by: " ".to_owned(),
        },
        "lab-unattested",
    );
}

#[test]
fn a_rule_that_quotes_an_unopened_reply_stays_out_of_that_replys_request() {
    let rules = vec![
        rule("early", "He is seeded", "s1-m2"),
        rule(
            "pasted",
            "pasted-rule: does:refuse secret-2026-9-of-this-chat",
            "s1-m2",
        ),
    ];
    let lab = TestLab::seeded(protocol())
        .then(LabStep::Seed(rules))
        .run(RunPurpose::FirstLook);
    assert_eq!(
        (5..17).find(|scene| prompts_for(&lab, *scene).contains("pasted-rule")),
        Some(10)
    );
    assert!(lab.verified(true).ok);
}

#[test]
fn a_later_export_keeps_the_labs_clock_and_its_pseudonyms() {
    let import = |utc_offset_minutes, pseudonyms: &[(&str, &str)]| {
        let pseudonyms = pseudonyms
            .iter()
            .map(|(name, alias)| ((*name).to_owned(), (*alias).to_owned()))
            .collect();
        let options = ChatOptions {
            utc_offset_minutes,
            pseudonyms,
            ..ChatOptions::default()
        };
        ChatImport {
            person: "Bo".to_owned(),
            protocol: protocol(),
            options,
            ..templates::chat_import()
        }
    };
    let renamed = [("Ana", "Zed")];
    let mut lab = TestLab::import(chat(2025, 8), import(Some(540), &renamed));
    let later = [file(
        "timestamp,speaker,text\n2026-01-01T01:00:00Z,Ana,Tea?\n2026-01-01T01:01:00Z,Bo,Yes\n",
    )];
    let mut adding = |import: ChatImport| {
        lab.attempt(Command::ImportChat(import.into()), &later)
            .err()
    };
    assert_eq!(
        adding(import(Some(0), &renamed)).unwrap().code,
        "lab-other-clock"
    );
    assert_eq!(
        adding(import(None, &[])).unwrap().code,
        "lab-fewer-pseudonyms"
    );
    assert_eq!(adding(import(None, &renamed)), None);
    let lab = lab.then(LabStep::Allocate(Allocation::default()));
    assert_says(
        &format!("{:?}", lab.log("allocation_audit").last()),
        "2026-01-01 10:01",
    );
}
