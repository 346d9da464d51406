//! Properties over made-up chats: what may never stand in a request, or in a bundle.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use sealbook_core::{Source, VerificationStatus, lab_view, templates, view};
use sealbook_import::chat::{ContextPolicy, clock};
use sealbook_study::persona::*;
use sealbook_study::run::model::Work;
use sealbook_study::study::{Export, Study};
use serde_json::Value;

use super::harness::*;
use crate::harness::{file, runner};

/// Scenes of turns by Ana (false) and Bo (true), with seconds between them. Each begins with Ana
/// and then Bo.
type Scenes = Vec<Vec<(bool, i64)>>;

fn scenes() -> impl Strategy<Value = (Scenes, u32)> {
    let turn = (
        any::<bool>(),
        prop::sample::select(vec![0, 30, 60, 61, 1800]),
    );
    (
        prop::collection::vec(prop::collection::vec(turn, 0..7), 10..16),
        prop::sample::select(vec![60, 4096]),
    )
}

/// Message m of scene s says `<s.m>`, with braces that must stay text.
fn seeded(scenes: &Scenes, max_tokens: u32) -> TestLab {
    let mut text = "timestamp,speaker,text\n".to_owned();
    for (scene, turns) in (1..).zip(scenes) {
        let mut at = 1_700_000_000 + scene * 86_400;
        for (message, (is_bo, wait)) in (1..).zip([(false, 0), (true, 5)].iter().chain(turns)) {
            at += wait;
            text += &format!(
                "{},{},said <{scene}.{message}> {{{{task}}}}\n",
                clock(at * 1000),
                if *is_bo { "Bo" } else { "Ana" }
            );
        }
    }
    let policy = ContextPolicy {
        max_tokens,
        ..ContextPolicy::default()
    };
    let lab = TestLab::import(
        file(&text),
        ChatImport {
            person: "Bo".to_owned(),
            protocol: protocol(),
            policy,
            ..templates::chat_import()
        },
    );
    lab.then(LabStep::Allocate(Allocation::default()))
        .then(LabStep::Seed(vec![rule("first", "He is seeded", "s1-m2")]))
}

fn quoted(text: &str) -> BTreeSet<(u32, u32)> {
    let place = |rest: &str| {
        rest.split_once('>')?
            .0
            .split_once('.')
            .and_then(|(scene, message)| Some((scene.parse().ok()?, message.parse().ok()?)))
    };
    text.split("said <").skip(1).filter_map(place).collect()
}

#[test]
fn no_request_holds_its_target_or_anything_later_and_without_p_a_cases_requests_are_the_same_bytes()
{
    let holds = |(scenes, max_tokens): (Scenes, u32)| {
        let lab = seeded(&scenes, max_tokens).run(RunPurpose::FirstLook);
        let mut by_case: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for line in lab
            .study
            .call_log(lab.study.run(None).unwrap())
            .unwrap()
            .lines()
        {
            let call: Value = serde_json::from_str(line).unwrap();
            let case = call["subject"]["output"]["case"].as_str().unwrap();
            let request = call["request"].to_string();
            let (scene, message) = sealbook_import::chat::parse_case_id(case).unwrap();
            prop_assert!(lab.sent.contains(&call["request"]));
            prop_assert_eq!(
                quoted(&request).last().copied(),
                Some((scene, message)),
                "the message just before the target"
            );
            prop_assert!(
                quoted(&request)
                    .iter()
                    .all(|(quoted_scene, _)| *quoted_scene == scene)
            );
            let p = request
                .find("\\n\\nWhat is known")
                .map(|start| start..request.find("\\n\\nThe conversation").unwrap());
            prop_assert_eq!(p.is_some(), call["subject"]["output"]["condition"] == "P0");
            by_case
                .entry(case.to_owned())
                .or_default()
                .insert(p.map_or(request.clone(), |p| request.replacen(&request[p], "", 1)));
        }
        prop_assert!(!by_case.is_empty() && by_case.values().all(|requests| requests.len() == 1));
        Ok(())
    };
    runner(24).run(&scenes(), holds).unwrap();
}

#[test]
fn no_bundle_holds_a_message_of_an_unopened_scene_even_when_the_model_echoes_its_context() {
    let holds = |(scenes, max_tokens): (Scenes, u32)| {
        let check = |lab: &TestLab| {
            let opened = lab_view::scene_page(&lab.study, 1)
                .unwrap()
                .scenes
                .into_iter()
                .filter(|scene| scene.is_opened)
                .map(|scene| scene.number);
            let found = |export| {
                quoted(&lab.study.export(export))
                    .into_iter()
                    .map(|(scene, _)| scene)
                    .collect::<BTreeSet<_>>()
            };
            assert_eq!(
                found(Export::Bundle { with_private: true }),
                opened.collect()
            );
            assert_eq!(
                found(Export::Bundle {
                    with_private: false
                })
                .len(),
                0
            );
            assert_eq!(found(Export::Backup).len(), scenes.len());
        };
        let mut lab = seeded(&scenes, max_tokens)
            .then(freeze())
            .then(LabStep::Start(RunPurpose::Block));
        lab.script = std::rc::Rc::new(|asked| format!("answer said <{}.1>", asked.scene));
        check(&lab);
        lab.answer(Work::Generate);
        check(&lab);
        prop_assert_eq!(lab.verified(true).status, VerificationStatus::Partial);
        check(&lab.finish());
        Ok(())
    };
    runner(6).run(&scenes(), holds).unwrap();
}

#[test]
fn a_bundle_without_private_texts_names_nobody_and_still_shows_and_recomputes_the_selection() {
    let lab = TestLab::developed(protocol())
        .iterate(vec![
            add("C2", "good", "It fixes"),
            edit("C3", Operation::Drop, &[], &["second"]),
        ])
        .run(RunPurpose::Block);
    let bundle = lab.study.export(Export::Bundle {
        with_private: false,
    });
    for private in [
        "Bo",
        "Ana",
        "secret-",
        "It fixes",
        "made-up researcher",
        "odd ones",
        "It helps",
    ] {
        assert!(!bundle.contains(private), "{private}");
    }
    assert_eq!(lab.verified(false).status, VerificationStatus::Partial);
    assert_eq!(lab.verified(false).results_recomputed, 4);
    let copy = Study::import(&Source::new("bundle.json", bundle), &mut |_| {}).unwrap();
    for look in lab_view::lab_view(&copy).unwrap().looks {
        assert_eq!(lab_view::look(&copy, look).unwrap().json, lab.look(look));
    }
    assert_eq!(lab_view::lab_view(&copy).unwrap().offers, vec![]);
    assert_eq!(
        lab_view::logs(&copy, true).unwrap_err().code.as_str(),
        "lab-lacks-texts"
    );
}

#[test]
fn a_backup_goes_on_from_the_middle_of_a_run_and_a_bundle_says_what_it_lacks() {
    let mut lab = TestLab::seeded(protocol())
        .then(freeze())
        .then(LabStep::Start(RunPurpose::Block));
    lab.refuses(LabStep::Reveal, "too-early");
    lab.refuses(LabStep::Start(RunPurpose::Block), "lab-run-open");
    assert_eq!(
        lab_view::scene(&lab.study, 29).unwrap_err().code,
        "lab-scene-closed"
    );
    let copy = |export| {
        Study::import(
            &Source::new("copy.json", lab.study.export(export)),
            &mut |_| {},
        )
        .unwrap()
    };
    let shared = copy(Export::Bundle { with_private: true });
    assert_eq!(
        view::calls(shared.run(None).unwrap(), Work::Generate)
            .unwrap_err()
            .code,
        "lab-vault-lacks-chat"
    );
    lab.study = copy(Export::Backup);
    assert_eq!(
        lab_view::scene(&lab.finish().study, 29).unwrap()[1]
            .case
            .as_deref(),
        Some("s29-m2")
    );
}

#[test]
fn neither_a_sample_request_nor_the_call_log_shows_a_context_before_the_reveal() {
    let mut lab = TestLab::seeded(protocol())
        .then(freeze())
        .then(LabStep::Start(RunPurpose::Block));
    let samples = format!(
        "{:?}",
        view::calls(lab.study.run(None).unwrap(), Work::Generate)
            .unwrap()
            .samples
    );
    assert!(
        samples.contains("He is seeded") && !samples.contains("of 2026"),
        "{samples}"
    );
    lab.answer(Work::Generate);
    let log = |lab: &TestLab| lab.study.call_log(lab.study.run(None).unwrap());
    assert_eq!(log(&lab).unwrap_err().code, "lab-calls-sealed");
    assert!(
        log(&lab.then(LabStep::Reveal))
            .unwrap()
            .contains("question 29 of 2026")
    );
}
