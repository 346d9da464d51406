//! What the rule editor insists on, and which edits are the operation that they declare.

use std::rc::Rc;

use sealbook_core::lab_view::Look;
use sealbook_core::{lab_view, view};
use sealbook_study::persona::Operation::*;
use sealbook_study::persona::*;
use sealbook_study::run::model::Work;
use sealbook_study::study::Command;
use serde_json::json;

use super::harness::*;
use crate::harness::assert_says;

#[test]
fn each_component_has_its_demand_and_evidence_must_be_revealed() {
    let lab = TestLab::seeded(protocol());
    let plain = || rule("r", "He waits", "s1-m2");
    let text = || "something".to_owned();
    let demands = [
        Wording {
            component: Component::A,
            evidence: vec!["s1-m2".into(), "s2-m2".into()],
            ..plain()
        },
        Wording {
            component: Component::B,
            counterpart: text(),
            stage: text(),
            exceptions: text(),
            ..plain()
        },
        Wording {
            component: Component::C,
            cue: text(),
            ..plain()
        },
        Wording {
            component: Component::D,
            thread: text(),
            ..plain()
        },
    ];
    for complete in demands {
        lab.refuses(
            LabStep::Seed(vec![Wording {
                component: complete.component,
                ..plain()
            }]),
            "lab-rule-component",
        );
        assert_eq!(
            lab_view::lab_view(
                &lab.clone()
                    .then(LabStep::Seed(vec![complete.clone()]))
                    .study
            )
            .unwrap()
            .rules[0]
                .wording,
            complete
        );
    }
    lab.refuses(
        LabStep::Seed(vec![rule("r", "He waits", "s5-m2")]),
        "lab-rule-evidence",
    );
    lab.refuses(
        LabStep::Seed(vec![rule("r", " ", "s1-m2")]),
        "lab-rule-bare",
    );
    lab.refuses(LabStep::Seed(vec![plain(), plain()]), "lab-rule-id-used");
    lab.refuses(LabStep::Seed(vec![]), "lab-no-rules");
    lab.then(freeze())
        .refuses(LabStep::Seed(vec![plain()]), "lab-seed-frozen");
}

#[test]
fn an_edit_that_is_not_its_declared_operation_is_refused() {
    let lab = TestLab::developed(protocol()).then(panel());
    let reworded = |slot, operation, reaction| {
        let mut rule_edit = edit(slot, operation, &[("first", reaction)], &[]);
        rule_edit.rules[0].condition = "Mostly".to_owned();
        rule_edit
    };
    let wrong = [
        edit("C2", Refine, &[("new", "x")], &[]),
        edit("C2", Refine, &[("first", "He is seeded")], &[]),
        edit("C2", Refine, &[("first", "x"), ("second", "y")], &[]),
        reworded("C1", Refine, "x"),
        reworded("C3", Relax, "x"),
        edit("C2", Add, &[("first", "x")], &[]),
        edit("C2", Add, &[("new", "x")], &["first"]),
        edit("C3", Drop, &[], &["first", "second"]),
        edit("C4", Split, &[("new", "x")], &["first"]),
        edit("C4", Merge, &[("new", "x")], &["first", "first"]),
    ];
    for rule_edit in wrong {
        lab.refuses(
            LabStep::Candidates(vec![rule_edit]),
            "lab-edit-not-operation",
        );
    }
    let right = [
        edit("C1", Refine, &[("first", "x")], &[]),
        reworded("C2", Refine, "x"),
        reworded("C3", Relax, "He is seeded"),
        edit("C3", Drop, &[], &["first"]),
        edit("C4", Split, &[("a", "x"), ("b", "y")], &["first"]),
        edit("C4", Merge, &[("a", "x")], &["first", "second"]),
    ];
    for rule_edit in right {
        assert_eq!(
            lab_view::lab_view(
                &lab.clone()
                    .then(LabStep::Candidates(vec![rule_edit.clone()]))
                    .study
            )
            .unwrap()
            .candidates,
            [rule_edit]
        );
    }
    lab.refuses(
        LabStep::Candidates(vec![add("C1", "new", "x")]),
        "lab-edit-slot",
    );
    lab.refuses(
        LabStep::Candidates(vec![add("C4", "a", "x"), add("C4", "b", "x")]),
        "lab-edit-slot",
    );
    lab.refuses(
        LabStep::Candidates(vec![RuleEdit {
            hypothesis: String::new(),
            ..add("C2", "a", "x")
        }]),
        "lab-edit-hypothesis",
    );
    let same_cause = RuleEdit {
        cause: "Cause of C1 ".to_owned(),
        ..add("C2", "a", "x")
    };
    lab.refuses(
        LabStep::Candidates(vec![edit("C1", Refine, &[("first", "x")], &[]), same_cause]),
        "lab-edit-cause",
    );
}

#[test]
fn a_retired_or_rejected_id_is_never_used_again_and_lineage_names_predecessors() {
    let merge = edit("C4", Merge, &[("both", "It fixes")], &["first", "second"]);
    let lab = TestLab::developed(protocol()).iterate(vec![add("C2", "idle", "Nothing"), merge]);
    let view = lab_view::lab_view(&lab.study).unwrap();
    assert_eq!(view.version.as_str(), "I1-C4");
    assert_eq!(view.rules[0].lineage.len(), 3);
    let rules = &lab.look(Look::Rules)["rules"];
    assert_eq!(rules[0]["predecessors"], json!(["first", "second"]));
    assert_eq!(rules[1]["status"], json!("retired"));
    let lab = lab.then(panel());
    for id in ["first", "idle"] {
        lab.refuses(
            LabStep::Candidates(vec![add("C2", id, "x")]),
            "lab-rule-id-used",
        )
    }
}

#[test]
fn a_models_draft_and_proposals_pass_the_same_checks_and_see_only_opened_scenes() {
    let drafted = |component: &str, reaction: &str, case: &str| {
        json!({
            "component": component,
            "condition": "Always",
            "reaction": reaction,
            "evidence": [case],
            "exceptions": "",
            "counterpart": "",
            "stage": "",
            "cue": "",
            "thread": "",
        })
    };
    let mut lab = TestLab::seeded(protocol()).then(LabStep::Consult);
    let request = view::calls(lab.study.run(None).unwrap(), Work::Generate)
        .unwrap()
        .samples
        .remove(0)
        .value;
    assert!(request.contains("secret-2026-4-") && !request.contains("secret-2026-5-"));
    assert_eq!(
        lab.clone().answer(Work::Generate).len(),
        1,
        "an empty reply is told, and ends the run"
    );

    lab.tamper = Rc::new(move |reply| {
        *reply = json!({
            "rules": [drafted("a", "One case", "s1-m2"), drafted("e", "He is seeded", "s2-m2")],
        })
    });
    assert_says(
        &lab.answer(Work::Generate)[0],
        "must cite more than one case",
    );
    assert_eq!(
        lab_view::lab_view(&lab.study)
            .unwrap()
            .rules
            .iter()
            .map(|rule| &rule.wording.id)
            .collect::<Vec<_>>(),
        ["r2"]
    );

    lab.tamper = Rc::new(|_| {});
    let mut lab = lab
        .then(freeze())
        .run(RunPurpose::Development)
        .then(panel())
        .then(LabStep::Consult);
    let focus = lab.look(Look::Panel(1))["cases"][0]["case"]
        .as_str()
        .unwrap()
        .to_owned();
    let proposal = move |operation: &str, target: Option<&str>| {
        json!({
            "hypothesis": "h",
            "cause": operation,
            "operation": operation,
            "target": target,
            "rule": drafted("e", "It fixes", &focus),
        })
    };
    lab.tamper = Rc::new(move |reply| {
        *reply = json!({
            "candidates": [
                proposal("refine", Some("r2")),
                proposal("add", None),
                proposal("relax", Some("r2")),
            ],
        })
    });
    assert_says(&lab.answer(Work::Generate)[0], "keeps its reaction");
    let slots: Vec<_> = lab_view::lab_view(&lab.study)
        .unwrap()
        .candidates
        .into_iter()
        .map(|proposed| (proposed.slot, proposed.operation))
        .collect();
    assert_eq!(slots, [("C1".to_owned(), Refine), ("C2".to_owned(), Add)]);
    assert!(lab.verified(true).ok);
    assert_eq!(
        lab.attempt(Command::Clone, &[]).unwrap_err().code,
        "lab-not-here"
    );
}
