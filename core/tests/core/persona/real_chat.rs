//! A public IRC log through all ten steps. A script predicts and a script rates, so its scores say
//! nothing of anybody.

use std::cell::RefCell;
use std::rc::Rc;

use sealbook_core::lab_view::Look;
use sealbook_core::{lab_view, templates};
use sealbook_study::persona::trial::LabelField;
use sealbook_study::persona::*;
use sealbook_study::run::model::Work;
use serde_json::{Value, json};

use super::harness::*;
use crate::harness::{assert_says, public};

#[test]
#[ignore = "needs the public data"]
fn the_rust_channel_goes_through_all_ten_steps_with_a_scripted_model_and_scripted_raters() {
    let chat = public("data/chat/rust.csv");
    let import = ChatImport {
        person: "talchas".to_owned(),
        protocol: Protocol {
            labeller: None,
            ..protocol()
        },
        ..templates::chat_import()
    };
    let mut lab = TestLab::import(chat, import);
    // Each rule that says `learns` puts one more case in five right.
    lab.script = Rc::new(|asked| {
        if asked.case % 5 < 1 + asked.prompt.matches("learns").count() {
            asked.actual
        } else {
            "other"
        }
        .to_owned()
    });
    let steps = RefCell::new(vec![]);
    let note = |lab: TestLab| {
        steps
            .borrow_mut()
            .push(lab_view::lab_view(&lab.study).unwrap().step);
        lab
    };

    let lab = note(note(lab).then(LabStep::Allocate(Allocation {
        development_cases: 40,
        ..shares(2, 5, 3, 2)
    })));
    let evidence = first_opened_case(&lab);
    let mut lab = note(
        lab.then(LabStep::Seed(vec![rule("first", "It learns", &evidence)]))
            .then(freeze()),
    )
    .run(RunPurpose::Development);
    for (iteration, id) in [(1, "second"), (2, "third")] {
        while lab_view::look(&lab.study, Look::Errors).unwrap().notes[0]
            != "A panel would now have 6 Focus, 6 Anchor and 6 Probe cases, of 6 each."
        {
            lab = lab.run(RunPurpose::Development);
        }
        let edits = [
            ("C2", id.to_owned(), "It learns"),
            ("C4", format!("idle-{id}"), "Nothing"),
        ];
        let edits = edits.map(|(slot, id, reaction)| RuleEdit {
            rules: vec![rule(&id, reaction, &evidence)],
            ..add(slot, "", "")
        });
        lab = note(note(note(lab).then(panel())).then(LabStep::Candidates(edits.into())))
            .run(RunPurpose::Screen)
            .run(RunPurpose::Compare);
        assert_eq!(lab.look(Look::Selection(iteration))["selected"], "C2");
        assert_eq!(
            lab_view::effect_grid(&lab.study, iteration, LabelField::Action)
                .unwrap()
                .rows
                .len(),
            18
        );
        lab = lab.run(RunPurpose::Stability);
    }
    let mut lab = note(
        lab.then(LabStep::Track)
            .then(LabStep::Start(RunPurpose::Block)),
    );
    lab.answer(Work::Generate);
    let lab = note(note(note(lab).then(LabStep::Reveal)).finish());
    assert_eq!(lab.last_run()["results"]["evidence"], "historical_replay");
    let purge = Purge {
        owner: "A script".to_owned(),
        ..lab_view::lab_view(&lab.study).unwrap().purge
    };
    let lab = lab.then(LabStep::Purge(purge)).run(RunPurpose::Final);
    assert!(
        (1..=10).all(|step| steps.borrow().contains(&step)),
        "{steps:?}"
    );

    check_final_test(&lab);
    check_logs(&lab);
    let verification = lab.verified(true);
    assert!(verification.ok);
    assert_eq!(verification.results_recomputed, lab.study.runs().len());
}

/// Checks that no log is empty, and that exactly the blank cells have a reason.
fn check_logs(lab: &TestLab) {
    let logs = lab_view::logs(&lab.study, true).unwrap();
    assert_eq!(logs.len(), 10);
    for (stem, table) in logs {
        assert!(
            !table.rows.is_empty() || stem == "research_archive",
            "{stem}"
        );
        for row in &table.rows {
            let reasons: Value = serde_json::from_str(row.last().unwrap()).unwrap();
            assert!(
                table
                    .columns
                    .iter()
                    .zip(row)
                    .all(|(column, cell)| cell.is_empty() == reasons.get(column).is_some()),
                "{stem}: {row:?}"
            );
        }
    }
}

/// Checks that the final test is called a replay, and says why.
fn check_final_test(lab: &TestLab) {
    let explanation = lab_view::look(&lab.study, Look::Final).unwrap();
    assert_eq!(
        explanation.json["results"]["evidence"],
        json!("historical_replay")
    );
    for reason in [
        "Replayed on past data",
        "are not clean: the chat's time zone is unknown",
        "real reply in another item's context",
    ] {
        assert_says(&explanation.notes.join("\n"), reason);
    }
}

fn first_opened_case(lab: &TestLab) -> String {
    let first = lab_view::scene_page(&lab.study, 1)
        .unwrap()
        .scenes
        .into_iter()
        .find(|scene| scene.is_opened)
        .unwrap()
        .number;
    lab_view::scene(&lab.study, first)
        .unwrap()
        .into_iter()
        .find_map(|message| message.case)
        .unwrap()
}
