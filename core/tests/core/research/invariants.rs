//! I1 to I4: a command that each refuses, and a forged bundle that each catches.

use sealbook_core::report::{Manuscript, ReportFormat, ReportPart};
use sealbook_study::research::*;
use serde_json::{Value, json};

use super::rig::Rig;
use super::steps::*;
use crate::forgery::rebuilt;
use crate::harness::{BUNDLE, assert_says};

fn broken(audit: &Value) -> Vec<&str> {
    ["I1", "I2", "I3", "I4"]
        .into_iter()
        .filter(|name| audit["invariants"][name]["holds"] == false)
        .collect()
}

fn without(rig: &Rig, seq: usize) -> Value {
    let mut forged = rig.bundle();
    let removed = forged["events"].as_array_mut().unwrap().remove(seq);
    let named = forged["events"].to_string();
    let hashes = removed["body"]
        .as_object()
        .unwrap()
        .values()
        .filter_map(Value::as_str);
    for hash in hashes.filter(|hash| !named.contains(hash)) {
        forged["blobs"].as_object_mut().unwrap().remove(hash);
    }
    rebuilt(forged)
}

#[test]
fn i1_a_handoff_is_accepted_only_with_its_fields() {
    let rig = Rig::governed();
    let step = |own: Handoff| ResearchStep::Handoff(own.into());
    let lacking = [
        (
            "from",
            Handoff {
                from: " ".into(),
                ..handoff()
            },
        ),
        (
            "provenance",
            Handoff {
                provenance: String::new(),
                ..handoff()
            },
        ),
        (
            "status",
            Handoff {
                status: String::new(),
                ..handoff()
            },
        ),
        (
            "version",
            Handoff {
                version: String::new(),
                ..handoff()
            },
        ),
        (
            "open_issues",
            Handoff {
                open_issues: None,
                ..handoff()
            },
        ),
    ];
    for (field, own) in lacking {
        assert!(
            rig.refuses(step(own.clone()), "handoff-incomplete")
                .ends_with(field)
        );
        rig.refuses(
            step(Handoff {
                accepted: false,
                ..own.clone()
            }),
            "reason-blank",
        );
        rig.clone().then(step(Handoff {
            accepted: false,
            reasons: "It lacks a field".into(),
            ..own
        }));
    }
    let audit = rig.clone().then(step(handoff())).catches(
        "\"open_issues\":[]",
        "\"open_issues\":null",
        "I1",
    );
    assert_eq!(broken(&audit), ["I1"]);

    let own_file = |seq| {
        step(Handoff {
            event: Some(seq),
            by: PI.into(),
            accepted: true,
            ..Handoff::default()
        })
    };
    rig.refuses(own_file(0), "handoff-event");
    let handovers = sealbook_core::research_view::research_view(&rig.book, 0).handovers;
    assert_eq!(handovers.len(), 3);
    handovers
        .into_iter()
        .fold(rig, |rig, (seq, _)| rig.then(own_file(seq)))
        .verifies();
}

#[test]
fn i2_publishing_needs_a_gate_that_says_pass_or_flag_and_exports_never_do() {
    let publish = || decide(1, Decision::Publish);
    let rig = Rig::governed().then(gate(1));
    rig.refuses(publish(), "publish-mode");
    let rig = rig.then(frame(Mode::Publish, Risk::L3));
    rig.refuses(publish(), "publish-gate-due");
    let rig = rig.then(gate(1));
    assert_says(&rig.refuses(publish(), "publish-gate"), "“Rework”");
    assert_says(&rig.book.export(BUNDLE), "research_step");
    let audit = rig
        .clone()
        .then(decide(1, Decision::Revise))
        .catches("revise", "publish", "I2");
    assert_eq!(broken(&audit), ["I2"]);
    rig.catches("\"status\":\"rework\"", "\"status\":\"pass\"", "status");

    let seq = rig.book.events().len();
    let rig = rig
        .then(overrule(
            1,
            OverrideChange::Gate {
                run: 1,
                status: GateStatus::Flag,
            },
        ))
        .then(publish());
    rig.verifies();
    assert_eq!(broken(&caught(without(&rig, seq), seq, "I2")), ["I2"]);
    rig.refuses(
        ResearchStep::Decide {
            run: 1,
            decision: Decision::Stop,
            by: "Another".into(),
            why: "So".into(),
        },
        "governance-not-pi",
    );
}

#[test]
fn i3_a_finding_is_curated_sourced_gated_and_adopted() {
    let rig = Rig::governed();
    let good = || finding("Terse is better", 1);
    rig.refuses(good(), "gate-none");
    let rig = rig.then(gate(1));
    rig.refuses(good(), "memory-undecided");
    rig.clone()
        .then(decide(1, Decision::Revise))
        .refuses(good(), "memory-undecided");
    let seq = rig.book.events().len();
    let rig = rig.then(decide(1, Decision::Adopt));
    let ResearchStep::Finding {
        statement,
        curator,
        sources,
    } = good()
    else {
        unreachable!()
    };
    rig.refuses(
        ResearchStep::Finding {
            statement: statement.clone(),
            curator: String::new(),
            sources,
        },
        "memory-incomplete",
    );
    rig.refuses(
        ResearchStep::Finding {
            statement,
            curator,
            sources: vec![Citation::Event(1)],
        },
        "memory-incomplete",
    );
    rig.clone()
        .then(frame(Mode::Produce, Risk::L3))
        .refuses(good(), "memory-gate-lapsed");
    rig.refuses(finding("Of no run", 2), "citation-unknown");

    let rig = rig.then(good());
    assert_eq!(
        sealbook_core::research_view::findings(&rig.book)
            .iter()
            .map(|own| (own.gate, own.decision))
            .collect::<Vec<_>>(),
        [(GateStatus::Pass, Decision::Adopt)]
    );
    assert_eq!(broken(&caught(without(&rig, seq), seq, "I3")), ["I3"]);
    assert_eq!(
        sealbook_core::research_view::findings(&rig.then(decide(1, Decision::Stop)).book),
        []
    );
}

#[test]
fn i4_an_override_names_who_why_and_the_version_and_shows_in_every_report() {
    let rig = Rig::governed().then(frame(Mode::Produce, Risk::L2));
    rig.refuses(frame(Mode::Produce, Risk::L1), "governance-lowering");
    rig.refuses(frame(Mode::Explore, Risk::L2), "governance-lowering");
    let lower = || {
        overrule(
            1,
            OverrideChange::Frame {
                mode: Mode::Explore,
                risk: Risk::L0,
            },
        )
    };
    let ResearchStep::Override(good) = lower() else {
        unreachable!()
    };
    let faults = [
        (
            Override {
                by: String::new(),
                ..*good.clone()
            },
            "override-incomplete",
        ),
        (
            Override {
                why: " ".into(),
                ..*good.clone()
            },
            "override-incomplete",
        ),
        (
            Override {
                policy_version: None,
                ..*good.clone()
            },
            "override-incomplete",
        ),
        (
            Override {
                policy_version: Some(2),
                ..*good.clone()
            },
            "override-version",
        ),
        (
            Override {
                by: "Made-up Author".into(),
                ..*good
            },
            "governance-not-pi",
        ),
    ];
    for (own, code) in faults {
        rig.refuses(ResearchStep::Override(own.into()), code);
    }

    let runs = format!("{:?}", rig.book.runs());
    let rig = rig.then(lower());
    assert!(rig.risk() == Risk::L0 && format!("{:?}", rig.book.runs()) == runs);
    let seq = rig.book.events().len() - 1;
    let mut unexplained = rig.bundle();
    crate::forgery::edit_blob(&mut unexplained, seq, "record", "…", "");
    crate::forgery::edit_blob(&mut unexplained, seq, "texts", "A deadline", "");
    assert_eq!(broken(&caught(rebuilt(unexplained), seq, "I4")), ["I4"]);
    let mut by_model = rig.bundle();
    by_model["events"][seq]["actor"] = json!("model");
    caught(rebuilt(by_model), seq, "must be a person's");
    for (&format, part) in ReportFormat::ALL.iter().flat_map(|format| {
        [ReportPart::Report, ReportPart::Results, ReportPart::Methods].map(|part| (format, part))
    }) {
        let written = sealbook_core::report::paper(
            &rig.book,
            &rig.book.runs()[0],
            part,
            &Manuscript::default(),
            (format, "report"),
            &mut |_| {},
        );
        let text = written.unwrap().files.swap_remove(0).1.replace('\n', " ");
        assert_says(&text, "under policy version 1");
        assert_says(&text, "A deadline");
    }
}
