//! The four invariants: a command that each refuses, and a forged bundle that each catches.

use sealbook_core::report::{Manuscript, ReportFormat, ReportPart};
use sealbook_core::{report, research_view};
use sealbook_study::research::*;
use serde_json::{Value, json};

use super::harness::TestResearch;
use super::steps::*;
use crate::forgery::rebuilt;
use crate::harness::{BUNDLE, assert_says};

fn broken(audit: &Value) -> Vec<&str> {
    ["I1", "I2", "I3", "I4"]
        .into_iter()
        .filter(|name| audit["invariants"][name]["holds"] == false)
        .collect()
}

fn without(research: &TestResearch, seq: usize) -> Value {
    let mut forged = research.bundle();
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
fn a_handoff_is_accepted_only_with_its_fields() {
    let research = TestResearch::governed();
    let step = |record: Handoff| ResearchStep::Handoff(record.into());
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
    for (field, record) in lacking {
        assert!(
            research
                .refuses(step(record.clone()), "handoff-incomplete")
                .ends_with(field)
        );
        research.refuses(
            step(Handoff {
                accepted: false,
                ..record.clone()
            }),
            "reason-blank",
        );
        research.clone().then(step(Handoff {
            accepted: false,
            reasons: "It lacks a field".into(),
            ..record
        }));
    }
    let audit = research.clone().then(step(handoff())).catches(
        "\"open_issues\":[]",
        "\"open_issues\":null",
        "complete handoffs",
    );
    assert_eq!(broken(&audit), ["I1"]);

    let handoff_at = |seq| {
        step(Handoff {
            event: Some(seq),
            by: PI.into(),
            accepted: true,
            ..Handoff::default()
        })
    };
    research.refuses(handoff_at(0), "handoff-event");
    let handovers = research_view::research_view(&research.study, 0).handovers;
    assert_eq!(handovers.len(), 3);
    handovers
        .into_iter()
        .fold(research, |research, (seq, _)| {
            research.then(handoff_at(seq))
        })
        .verifies();
}

#[test]
fn publishing_needs_a_gate_that_says_pass_or_flag_and_exports_never_do() {
    let publish = || decide(1, Decision::Publish);
    let research = TestResearch::governed().then(gate(1));
    research.refuses(publish(), "publish-mode");
    let research = research.then(frame(Mode::Publish, Risk::L3));
    research.refuses(publish(), "publish-gate-due");
    let research = research.then(gate(1));
    assert_says(&research.refuses(publish(), "publish-gate"), "“Rework”");
    assert_says(&research.study.export(BUNDLE), "research_step");
    let audit = research.clone().then(decide(1, Decision::Revise)).catches(
        "revise",
        "publish",
        "gate before publishing",
    );
    assert_eq!(broken(&audit), ["I2"]);
    research.catches("\"status\":\"rework\"", "\"status\":\"pass\"", "status");

    let seq = research.study.events().len();
    let research = research
        .then(overrule(
            1,
            OverrideChange::Gate {
                run: 1,
                status: GateStatus::Flag,
            },
        ))
        .then(publish());
    research.verifies();
    assert_eq!(
        broken(&caught(
            without(&research, seq),
            seq,
            "gate before publishing"
        )),
        ["I2"]
    );
    research.refuses(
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
fn a_finding_is_curated_sourced_gated_and_adopted() {
    let research = TestResearch::governed();
    let good = || finding("Terse is better", 1);
    research.refuses(good(), "gate-none");
    let research = research.then(gate(1));
    research.refuses(good(), "memory-undecided");
    research
        .clone()
        .then(decide(1, Decision::Revise))
        .refuses(good(), "memory-undecided");
    let seq = research.study.events().len();
    let research = research.then(decide(1, Decision::Adopt));
    let ResearchStep::Finding {
        statement,
        curator,
        sources,
    } = good()
    else {
        unreachable!()
    };
    research.refuses(
        ResearchStep::Finding {
            statement: statement.clone(),
            curator: String::new(),
            sources,
        },
        "memory-incomplete",
    );
    research.refuses(
        ResearchStep::Finding {
            statement,
            curator,
            sources: vec![Citation::Event(1)],
        },
        "memory-incomplete",
    );
    research
        .clone()
        .then(frame(Mode::Produce, Risk::L3))
        .refuses(good(), "memory-gate-lapsed");
    research.refuses(finding("Of no run", 2), "citation-unknown");

    let research = research.then(good());
    assert_eq!(
        research_view::findings(&research.study)
            .iter()
            .map(|decided| (decided.gate, decided.decision))
            .collect::<Vec<_>>(),
        [(GateStatus::Pass, Decision::Adopt)]
    );
    assert_eq!(
        broken(&caught(without(&research, seq), seq, "sourced findings")),
        ["I3"]
    );
    assert_eq!(
        research_view::findings(&research.then(decide(1, Decision::Stop)).study),
        []
    );
}

#[test]
fn an_override_names_who_why_and_the_version_and_shows_in_every_report() {
    let research = TestResearch::governed().then(frame(Mode::Produce, Risk::L2));
    research.refuses(frame(Mode::Produce, Risk::L1), "governance-lowering");
    research.refuses(frame(Mode::Explore, Risk::L2), "governance-lowering");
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
    for (faulty, code) in faults {
        research.refuses(ResearchStep::Override(faulty.into()), code);
    }

    let runs = format!("{:?}", research.study.runs());
    let research = research.then(lower());
    assert!(research.risk() == Risk::L0 && format!("{:?}", research.study.runs()) == runs);
    let seq = research.study.events().len() - 1;
    let mut unexplained = research.bundle();
    crate::forgery::edit_blob(&mut unexplained, seq, "record", "…", "");
    crate::forgery::edit_blob(&mut unexplained, seq, "texts", "A deadline", "");
    assert_eq!(
        broken(&caught(rebuilt(unexplained), seq, "explained overrides")),
        ["I4"]
    );
    let mut by_model = research.bundle();
    by_model["events"][seq]["actor"] = json!("model");
    caught(rebuilt(by_model), seq, "must be a person's");
    for (&format, part) in ReportFormat::ALL.iter().flat_map(|format| {
        [ReportPart::Report, ReportPart::Results, ReportPart::Methods].map(|part| (format, part))
    }) {
        let written = report::paper(
            &research.study,
            &research.study.runs()[0],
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
