//! The audit says who gated, decided and overrode what, and why.

use sealbook_core::checks::Explanation;
use sealbook_core::research_view;
use sealbook_core::research_view::{BackupState, ResearchTopic};
use sealbook_study::research::*;
use sealbook_study::study::read_bundle;
use serde_json::json;

use super::gate::rated;
use super::harness::TestResearch;
use super::steps::*;
use crate::harness::*;

const SUCCESSOR: &str = "Made-up Successor";

fn ruled() -> TestResearch {
    let steps = [
        decide(1, Decision::Revise),
        gate(1),
        frame(Mode::Produce, Risk::L3),
        gate(1),
        overrule(
            1,
            OverrideChange::Gate {
                run: 1,
                status: GateStatus::Flag,
            },
        ),
        decide(1, Decision::Adopt),
        overrule(1, OverrideChange::Pi(SUCCESSOR.into())),
    ];
    steps.into_iter().fold(rated("", 0), TestResearch::then)
}

fn audit(research: &TestResearch) -> Explanation {
    research_view::audit(&research.study, BackupState::Elsewhere, 0, &mut |_| {})
        .unwrap()
        .explanation
}

#[test]
fn the_json_lists_each_once_and_in_order() {
    let research = ruled();
    let json = audit(&research).json;
    let rulings = json["rulings"].as_array().unwrap();
    let brief: Vec<_> = rulings
        .iter()
        .map(|ruling| json!([ruling["kind"], ruling["run"], ruling["by"]]))
        .collect();
    let expected = json!([
        ["decision", 1, PI],
        ["gate", 1, null],
        ["gate", 1, null],
        ["override", 1, PI],
        ["decision", 1, PI],
        ["override", null, PI]
    ]);
    assert_eq!(json!(brief), expected);
    assert_eq!(rulings[2]["status"], "rework");
    assert_eq!(rulings[2]["owner"], "Made-up Owner");
    assert_eq!(rulings[3]["why"], "A deadline");
    assert_eq!(rulings[4]["why"], "It is sound");
    assert_eq!(rulings[4]["gate"], "flag");
    assert_eq!(rulings[5]["change"], json!({"pi": SUCCESSOR}));
    assert_eq!(rulings[5]["event"], research.study.events().len() - 1);
}

#[test]
fn the_table_gives_the_run_who_and_why() {
    let explanation = audit(&ruled());
    let rows = &explanation
        .tables
        .iter()
        .find(|titled| titled.stem == "rulings")
        .unwrap()
        .table
        .rows;
    assert_eq!(
        rows[0][2..],
        [
            "1",
            "Decision: Revise. No gate was recorded.",
            PI,
            "It is sound"
        ]
    );
    assert_says(&rows[1][5], "Every requirement was met");
    assert_says(&rows[2][3], "owned by Made-up Owner");
    assert_says(&rows[2][5], "Independent review: there is none");
    assert_eq!(
        rows[3][2..],
        [
            "1",
            "Override. The gate of run 1 was set to “Flag”.",
            PI,
            "A deadline"
        ]
    );
}

#[test]
fn people_go_by_name_in_the_study_and_by_pseudonym_in_its_bundle() {
    let research = ruled();
    let governance = research_view::topic(&research.study, ResearchTopic::Governance, 0).unwrap();
    assert_eq!(governance.json["pi_name"], SUCCESSOR);
    for shown in [
        format!("{:?}", governance.notes),
        format!("{:?}", audit(&research).tables),
    ] {
        assert_says(
            &shown,
            "Made-up Successor became the principal investigator",
        );
        assert!(!shown.contains("person-"), "{shown}");
    }
    let bundle = read_bundle(&file(&research.study.export(BUNDLE))).unwrap();
    let explanation = research_view::audit_bundle(bundle, BackupState::Elsewhere, 0, &mut |_| {})
        .unwrap()
        .explanation;
    assert_eq!(explanation.json["rulings"][0]["by"], "person-1");
    assert!(!format!("{explanation:?}").contains(SUCCESSOR));
}
