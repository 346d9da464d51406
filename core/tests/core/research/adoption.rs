//! A run that its gate holds back is adopted only through an override.

use sealbook_core::research_view::BackupState;
use sealbook_study::research::*;

use super::gate::rated;
use super::rig::Rig;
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
        let rig = rated("", disagreements).then(frame(Mode::Produce, risk));
        rig.refuses(adopt(), "adopt-gate-due");
        let rig = rig.then(gate(1));
        assert_says(&rig.refuses(adopt(), "adopt-gate"), status);
        rig.clone().then(decide(1, Decision::Revise)).catches(
            "revise",
            "adopt",
            "needs an override",
        );

        let rig = rig
            .then(set_gate(GateStatus::Flag))
            .then(adopt())
            .then(finding("Terse is better", 1));
        assert_eq!(
            sealbook_core::research_view::findings(&rig.book)[0].gate,
            GateStatus::Flag
        );
        rig.verifies();
    }
}

#[test]
fn adopting_before_the_gate_blocks_does_not_let_a_finding_in() {
    let rig = rated("", 3)
        .then(adopt())
        .then(frame(Mode::Produce, Risk::L2))
        .then(gate(1));
    rig.refuses(finding("Terse is better", 1), "adopt-gate");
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
    let rig = Rig::governed()
        .then(gate(1))
        .then(adopt())
        .then(finding("Terse is better", 1));
    let blocked = rig.then(set_gate(GateStatus::Block));
    assert_eq!(sealbook_core::research_view::findings(&blocked.book), []);
    assert_eq!(
        sealbook_core::research_view::findings(&blocked.then(set_gate(GateStatus::Flag)).book)
            .len(),
        1
    );
}

#[test]
fn a_goal_of_version_1_keeps_its_rule_and_the_audit_says_so() {
    let backup = std::fs::read_to_string(crate::harness::repository(
        "tests/fixtures/v1/research-backup.json",
    ))
    .unwrap();
    let rig = Rig::of(crate::harness::TestStudy::import(&backup));
    let view = sealbook_core::research_view::research_view(&rig.book, 0);
    let block = overrule(
        view.policy_version,
        OverrideChange::Gate {
            run: 1,
            status: GateStatus::Block,
        },
    );
    let rig = rig
        .then(block)
        .then(adopt())
        .then(finding("Past its gate", 1));
    let audit =
        sealbook_core::research_view::audit(&rig.book, BackupState::Elsewhere, 0, &mut |_| {})
            .unwrap()
            .explanation;
    assert_says(&audit.notes.concat(), "although its gate said “Block”");
    assert_eq!(audit.json["verification"]["status"], "ok");
}
