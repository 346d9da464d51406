//! A run that its gate holds back is adopted only through an override.

use sealbook_core::research_view;
use sealbook_core::research_view::BackupState;
use sealbook_study::research::*;

use super::gate::rated;
use super::harness::TestResearch;
use super::steps::*;
use crate::harness::assert_says;

fn adopt() -> ResearchStep {
    decide(1, Decision::Adopt)
}

fn set_gate(status: GateStatus) -> ResearchStep {
    overrule(1, OverrideChange::Gate { run: 1, status })
}

#[test]
fn a_block_or_a_rework_needs_an_override() {
    for (disagreements, risk, status) in [(3, Risk::L2, "Block"), (0, Risk::L3, "Rework")] {
        let research = rated("", disagreements).then(frame(Mode::Produce, risk));
        research.refuses(adopt(), "adopt-gate-due");
        let research = research.then(gate(1));
        assert_says(&research.refuses(adopt(), "adopt-gate"), status);
        research.clone().then(decide(1, Decision::Revise)).catches(
            "revise",
            "adopt",
            "needs an override",
        );

        let research = research
            .then(set_gate(GateStatus::Flag))
            .then(adopt())
            .then(finding("Terse is better", 1));
        assert_eq!(
            research_view::findings(&research.study)[0].gate,
            GateStatus::Flag
        );
        research.verifies();
    }
}

#[test]
fn adopting_before_the_gate_blocks_does_not_let_a_finding_in() {
    let research = rated("", 3)
        .then(adopt())
        .then(frame(Mode::Produce, Risk::L2))
        .then(gate(1));
    research.refuses(finding("Terse is better", 1), "adopt-gate");
}

#[test]
fn a_block_that_has_lapsed_is_recorded_again_first() {
    let blocked = rated("", 3)
        .then(frame(Mode::Produce, Risk::L2))
        .then(gate(1));
    let lowered = blocked.then(overrule(
        1,
        OverrideChange::Frame {
            mode: Mode::Produce,
            risk: Risk::L1,
        },
    ));
    lowered.refuses(adopt(), "adopt-gate-due");
    lowered.then(gate(1)).then(adopt()).verifies();
}

#[test]
fn a_finding_is_out_of_the_library_while_a_later_gate_blocks_its_run() {
    let research = TestResearch::governed()
        .then(gate(1))
        .then(adopt())
        .then(finding("Terse is better", 1));
    let blocked = research.then(set_gate(GateStatus::Block));
    assert_eq!(research_view::findings(&blocked.study), []);
    assert_eq!(
        research_view::findings(&blocked.then(set_gate(GateStatus::Flag)).study).len(),
        1
    );
}

#[test]
fn a_goal_of_version_1_keeps_its_rule_and_the_audit_says_so() {
    let backup = std::fs::read_to_string(crate::harness::repository(
        "tests/fixtures/v1/research-backup.json",
    ))
    .unwrap();
    let research = TestResearch::of(crate::harness::TestStudy::import(&backup));
    let view = research_view::research_view(&research.study, 0);
    let block = overrule(
        view.policy_version,
        OverrideChange::Gate {
            run: 1,
            status: GateStatus::Block,
        },
    );
    let research = research
        .then(block)
        .then(adopt())
        .then(finding("Past its gate", 1));
    let audit = research_view::audit(&research.study, BackupState::Elsewhere, 0, &mut |_| {})
        .unwrap()
        .explanation;
    assert_says(&audit.notes.concat(), "although its gate said “Block”");
    assert_eq!(audit.json["verification"]["status"], "ok");
}
