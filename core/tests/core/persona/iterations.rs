//! From a development run to a selection: panel, screening, reuse, and the ways on from a held
//! selection.

use std::rc::Rc;

use sealbook_core::lab_view::Look;
use sealbook_core::{lab_view, view};
use sealbook_ledger::Hash;
use sealbook_study::persona::trial::LabelField;
use sealbook_study::persona::*;
use serde_json::{Value, json};

use super::harness::*;
use crate::forgery::{edit_blob, rebuilt};
use crate::harness::{BUNDLE, assert_says};
use crate::verify::check_fails;

fn seats(lab: &TestLab, iteration: u32, role: &str) -> Vec<String> {
    let cases = lab.look(Look::Panel(iteration))["cases"]
        .as_array()
        .unwrap()
        .clone();
    cases
        .iter()
        .filter(|seat| seat["role"] == role)
        .map(|seat| seat["case"].as_str().unwrap().to_owned())
        .collect()
}

fn scene(case: &str) -> usize {
    case[1..].split_once('-').unwrap().0.parse().unwrap()
}

#[test]
fn a_panel_seats_failures_and_successes_by_hash_and_then_the_least_exposed() {
    let lab = TestLab::developed(protocol())
        .iterate(vec![add("C2", "idle", "Nothing")])
        .then(panel());
    let protocol = lab.look(Look::Checklist)["hashes"]["protocol"].clone();
    let mut failures: Vec<String> = (5..=28)
        .filter(|scene| scene % 2 == 1)
        .map(|scene| format!("s{scene}-m2"))
        .collect();
    failures.sort_by_key(|case| {
        Hash::of(json!([protocol, "1", "focus", case]).to_string()).to_string()
    });
    assert_eq!(seats(&lab, 1, "focus"), failures[..6]);
    assert!(
        seats(&lab, 1, "anchor")
            .iter()
            .all(|case| scene(case).is_multiple_of(2))
    );
    let screened: Vec<String> = lab_view::cards(&lab.study, 2)
        .unwrap()
        .into_iter()
        .map(|card| card.case)
        .collect();
    assert!(screened.len() == 3 && screened.contains(&failures[0]));

    let first = ["focus", "anchor", "probe"]
        .map(|role| seats(&lab, 1, role))
        .concat();
    let second = ["focus", "anchor", "probe"]
        .map(|role| seats(&lab, 2, role))
        .concat();
    assert_eq!(
        second.iter().filter(|case| !first.contains(case)).count(),
        6,
        "all six that the first panel left out"
    );
}

#[test]
fn outputs_and_labels_are_reused_and_counted_once() {
    let lab = TestLab::developed(protocol()).iterate(vec![add("C2", "good", "It fixes")]);
    assert_eq!(lab.look(Look::Selection(1))["selected"], "C2");
    assert_eq!(lab.sent.len(), 2 * 24 + 18);
    assert_eq!(lab.look(Look::Run(2))["reused"], json!(3));
    assert_eq!(lab.look(Look::Run(3))["reused"], json!(21));
    assert_eq!(
        view::run_view(&lab.study, lab.study.run(Some(3)).unwrap()).replies,
        15 * 3,
        "a prediction and two labellings each"
    );
    let row = &lab.log("optimization_runs")[0];
    assert_eq!(row["calls"], "18");
    assert_eq!(row["tokens"], "630");
    assert_eq!(row["cost"], "");
    assert_says(&row["reasons"], r#""cost":"unmeasured""#);

    let audited = lab.run(RunPurpose::Stability);
    assert_eq!(
        audited.sent[66..]
            .iter()
            .map(|request| request["seed"].as_u64().unwrap())
            .sum::<u64>(),
        6 * (2 + 3)
    );
    audited.refuses(LabStep::Start(RunPurpose::Stability), "lab-not-due");
}

#[test]
fn screening_drops_damage_and_not_a_low_mean() {
    let mut lab = TestLab::developed(protocol()).then(panel());
    let refusals = |asked: &Asked| {
        asked.prompt.contains("harms").then(|| {
            if asked.actual == "accept" {
                "refuse"
            } else {
                "accept"
            }
        })
    };
    lab.script = Rc::new(move |asked| refusals(asked).unwrap_or("other").to_owned());
    let edits = vec![add("C2", "poor", "Nothing"), add("C4", "bad", "It harms")];
    let mut broken = lab.clone().then(LabStep::Candidates(edits.clone()));
    let screened = lab.then(LabStep::Candidates(edits)).run(RunPurpose::Screen);
    let fell = &screened.look(Look::Selection(1))["fell"];
    assert_eq!(fell.as_array().unwrap().len(), 1);
    assert_eq!(fell[0]["candidate"], json!("C4"));
    assert_eq!(fell[0]["damage"], json!("new_hard_error"));
    screened.refuses(
        LabStep::Candidates(vec![add("C2", "late", "x")]),
        "lab-candidates-screened",
    );
    screened.refuses(LabStep::Start(RunPurpose::Block), "lab-iteration-open");
    let log = screened.run(RunPurpose::Compare).log("optimization_runs");
    assert_eq!(log[1]["primary_hits"], "");
    assert_eq!(log[1]["status"], "rejected");
    assert_eq!(log[0]["outcome"], "dominated");

    broken.tamper = Rc::new(|reply| _ = reply.as_object_mut().unwrap().remove("plan"));
    let selection = broken.run(RunPurpose::Screen).look(Look::Selection(1));
    assert_eq!(selection["fell"][0]["damage"], json!("invalid_output"));
    assert_eq!(selection["selected"], json!("C0"));
}

#[test]
fn a_core_breakage_a_listed_opposite_and_a_bound_each_drop_a_candidate() {
    let core = ScreenPolicy {
        core: vec![Breakage {
            role: PanelRole::Anchor,
            field: LabelField::Action,
        }],
        bound: false,
    };
    let opposites = ACTIONS.map(|actual| Opposite {
        field: LabelField::Action,
        actual: actual.to_owned(),
        inferred: "other".to_owned(),
    });
    let strict = SelectionPolicy {
        opposites: opposites.into(),
        ..SelectionPolicy::default()
    };
    let bound = ScreenPolicy {
        core: vec![],
        bound: true,
    };
    let small = PanelPolicy { cases_per_role: 1 };
    let exact = SelectionPolicy {
        primary_band: 0,
        ..SelectionPolicy::default()
    };
    let protocols = [
        (
            Protocol {
                screen: core,
                ..protocol()
            },
            "core_breakage",
        ),
        (
            Protocol {
                selection: strict,
                ..protocol()
            },
            "new_hard_error",
        ),
        (
            Protocol {
                screen: bound,
                panel: small,
                selection: exact,
                ..protocol()
            },
            "cannot_win",
        ),
    ];
    for (protocol, damage) in protocols {
        let lab = TestLab::developed(protocol).iterate(vec![edit(
            "C3",
            Operation::Drop,
            &[],
            &["first"],
        )]);
        assert_eq!(lab.look(Look::Selection(1))["fell"][0]["damage"], damage);
        assert!(
            lab.look(Look::Checklist)["policies"]
                .to_string()
                .contains('+'),
            "another number gives another id"
        );
    }
}

#[test]
fn a_held_selection_goes_on_by_rating_again_or_by_new_cases() {
    let mut lab = TestLab::developed(protocol())
        .then(panel())
        .then(LabStep::Candidates(vec![add("C2", "good", "It fixes")]))
        .run(RunPurpose::Screen);
    let first = Rc::new(std::cell::Cell::new(true));
    lab.tamper = Rc::new(move |reply| {
        if let Some(style) = reply.get_mut("style")
            && first.replace(false)
        {
            *style = Value::Null;
        }
    });
    let held = lab.run(RunPurpose::Compare);
    let selection = held.look(Look::Selection(1));
    assert_eq!(selection["status"], json!("held"));
    assert_eq!(selection["held"].as_array().unwrap().len(), 1);
    assert_eq!(lab_view::lab_view(&held.study).unwrap().version, "P0");

    let rerated = held.clone().run(RunPurpose::Rerate);
    assert_eq!(rerated.sent.len(), held.sent.len());
    assert_eq!(
        view::run_view(&rerated.study, rerated.study.run(None).unwrap()).packets[0]
            .items
            .total,
        1
    );
    let replaced = held.clone().then(LabStep::Repanel).run(RunPurpose::Compare);
    assert_eq!(replaced.sent.len(), held.sent.len() + 1);
    for lab in [rerated, replaced] {
        assert_eq!(lab.look(Look::Selection(1))["selected"], "C2");
        assert!(lab.verified(true).ok);
    }
}

#[test]
fn a_vetoed_candidate_stays_out_when_the_case_that_it_broke_is_replaced() {
    let lab = TestLab::developed(protocol()).then(panel());
    let edits = vec![add("C2", "good", "It fixes"), add("C4", "bad", "It harms")];
    let mut lab = lab.then(LabStep::Candidates(edits));
    lab.script = Rc::new(|asked| asked.actual.to_owned());
    let mut lab = lab.run(RunPurpose::Screen);
    let screened: Vec<usize> = lab_view::cards(&lab.study, 2)
        .unwrap()
        .iter()
        .map(|card| scene(&card.case))
        .collect();
    let panel = ["focus", "anchor", "probe"]
        .map(|role| seats(&lab, 1, role))
        .concat();
    // Every fourth scene from the first ends in a refusal.
    let refusal = panel
        .iter()
        .map(|case| scene(case))
        .find(|number| number % 4 == 1 && !screened.contains(number))
        .unwrap();
    lab.script =
        Rc::new(
            move |asked| match (asked.scene == refusal, asked.prompt.contains("harms")) {
                (true, true) => "accept".to_owned(),
                (true, false) => "invalid".to_owned(),
                _ => asked.actual.to_owned(),
            },
        );
    lab.tamper = Rc::new(|reply| {
        if reply.to_string().contains("does:invalid") {
            *reply = json!({});
        }
    });
    let held = lab.run(RunPurpose::Compare);
    assert_eq!(held.look(Look::Selection(1))["vetoed"], json!(["C4"]));
    let selection = held
        .then(LabStep::Repanel)
        .run(RunPurpose::Compare)
        .look(Look::Selection(1));
    assert_eq!(selection["selected"], json!("C2"));
    assert_eq!(selection["fell"][0]["candidate"], json!("C4"));
}

#[test]
fn an_iteration_that_meets_the_budget_says_so_and_goes_on_when_only_that_is_raised() {
    let with_budget = |most_calls| Protocol {
        title: "Tight".to_owned(),
        most_calls,
        ..protocol()
    };
    let spent = TestLab::developed(with_budget(192)).then(panel());
    let spent = spent.then(LabStep::Candidates(vec![add("C2", "good", "It fixes")]));
    assert_says(
        lab_view::lab_view(&spent.study)
            .unwrap()
            .notes
            .last()
            .unwrap(),
        "Raise most_calls",
    );
    spent.refuses(
        LabStep::Settings(
            Protocol {
                checks: 1,
                ..with_budget(999)
            }
            .into(),
        ),
        "lab-iteration-open",
    );
    let lab = spent
        .then(LabStep::Settings(with_budget(999).into()))
        .then(freeze());
    let lab = lab.run(RunPurpose::Screen).run(RunPurpose::Compare);
    assert!(lab.look(Look::Selection(1))["selected"] == "C2" && lab.verified(true).ok);
}

#[test]
fn a_candidate_that_leaves_a_panel_case_without_rules_is_refused_when_it_is_written() {
    let dated = Wording {
        applies_from: "2026-01-20".to_owned(),
        ..rule("dated", "He is brief", "s1-m2")
    };
    let lab = TestLab::seeded(protocol()).then(LabStep::Seed(vec![
        rule("first", "He is seeded", "s1-m2"),
        dated,
    ]));
    let lab = lab
        .then(freeze())
        .run(RunPurpose::Development)
        .then(panel());
    lab.refuses(
        LabStep::Candidates(vec![edit("C3", Operation::Drop, &[], &["first"])]),
        "lab-seed-blocked",
    );
}

#[test]
fn another_labeller_reuses_the_outputs_and_none_of_the_labels() {
    let people = Protocol {
        labeller: None,
        ..protocol()
    };
    let lab = TestLab::developed(protocol())
        .then(LabStep::Settings(people.into()))
        .then(freeze());
    let lab = lab.run(RunPurpose::Development);
    assert_eq!(lab.sent.len(), 48);
    assert_eq!(
        view::run_view(&lab.study, lab.study.run(None).unwrap())
            .packets
            .len(),
        2
    );
}

#[test]
fn a_short_role_makes_the_iteration_descriptive() {
    let mut lab = TestLab::seeded(protocol()).then(freeze());
    lab.script = Rc::new(|asked| {
        if asked.scene < 10 && !asked.prompt.contains("fixes") {
            "other"
        } else {
            asked.actual
        }
        .to_owned()
    });
    let lab = lab
        .run(RunPurpose::Development)
        .iterate(vec![add("C2", "good", "It fixes")]);
    assert_eq!(seats(&lab, 1, "focus").len(), 5);
    assert_eq!(
        lab.look(Look::Selection(1))["status"],
        json!("descriptive_only")
    );
    assert_eq!(
        lab_view::lab_view(&lab.study).unwrap().version.as_str(),
        "P0"
    );
}

#[test]
fn the_solo_preset_has_twenty_labels_checked_blind_once() {
    let lab = TestLab::seeded(Protocol {
        checks: 20,
        ..protocol()
    })
    .then(freeze());
    let lab = lab.run(RunPurpose::Block).run(RunPurpose::Development);
    assert_eq!(
        view::run_view(&lab.study, lab.study.run(None).unwrap()).packets[0]
            .items
            .total,
        20
    );
    assert_eq!(
        lab_view::look(&lab.study, Look::Run(2))
            .unwrap()
            .tables
            .last()
            .unwrap()
            .table
            .rows[0][..2],
        ["Action", "20/20"]
    );
    let lab = lab.iterate(vec![add("C2", "good", "It fixes")]);
    assert!(
        view::run_view(&lab.study, lab.study.run(None).unwrap())
            .packets
            .is_empty()
    );
}

#[test]
fn a_forged_selection_panel_snapshot_or_label_fails_at_its_event() {
    let lab = TestLab::developed(Protocol {
        made_up: true,
        ..protocol()
    })
    .iterate(vec![add("C2", "good", "It fixes")]);
    let honest: Value = serde_json::from_str(&lab.study.export(BUNDLE)).unwrap();
    let at = |is_it: &dyn Fn(&Value) -> bool| {
        honest["events"]
            .as_array()
            .unwrap()
            .iter()
            .position(is_it)
            .unwrap()
    };
    let step = |name: &str| at(&|event| event["body"]["step"] == name);
    let snapshot = lab.log("predictions")[1]["snapshot_hash"].clone();
    let zeros = "0".repeat(64);
    let replies = at(&|event| event["type"] == "replies_added");
    let evaluated = at(&|event| event["type"] == "run_evaluated");
    let exchanges = honest["blobs"][honest["events"][replies]["body"]["replies"]
        .as_str()
        .unwrap()]
    .as_str()
    .unwrap();
    let request = exchanges.split_once(r#""request":""#).unwrap().1[..64].to_owned();
    let forgeries = [
        (
            step("select"),
            "record",
            r#""selected":"C2""#,
            r#""selected":"C0""#,
            step("select"),
            "select.selection.selected",
        ),
        (
            step("panel"),
            "record",
            r#""role":"focus""#,
            r#""role":"probe""#,
            step("panel"),
            "panel[0].role",
        ),
        (
            step("start"),
            "record",
            &snapshot,
            &zeros,
            step("start"),
            "snapshots",
        ),
        (
            step("seed"),
            "texts",
            "He is brief",
            "He is terse",
            step("seed"),
            "digests",
        ),
        (
            replies,
            "replies",
            &request,
            &zeros,
            step("reveal"),
            "replies",
        ),
        (
            evaluated,
            "scores",
            r#""labels":[7,"#,
            r#""labels":[1,"#,
            evaluated,
            "scores",
        ),
    ];
    for (seq, key, from, to, fails_at, reason) in forgeries {
        let mut forged = honest.clone();
        edit_blob(&mut forged, seq, key, from, to);
        check_fails(&rebuilt(forged), fails_at, reason);
    }
}
