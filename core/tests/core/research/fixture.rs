//! A goal with every kind of step in each released format, which every later Sealbook must open,
//! verify and carry on.

use sealbook_core::report::Manuscript;
use sealbook_core::{Source, VerificationStatus, research_view, verify};
use sealbook_study::research::*;
use sealbook_study::study::{Command, Study};

use super::harness::*;
use super::record_report_checks;
use super::reviews::{invite, returned};
use super::steps::*;
use crate::harness::{BUNDLE, TestStudy};

#[test]
fn the_backup_and_the_bundle_verify_export_the_same_bytes_and_the_goal_goes_on() {
    for files in crate::versions::fixtures("research", newest) {
        check(files);
    }
}

fn check([backup, bundle]: [Source; 2]) {
    let statuses = [&backup, &bundle].map(|file| verify(file, None).unwrap().status);
    assert_eq!(
        statuses,
        [VerificationStatus::Ok, VerificationStatus::Partial]
    );
    let mut research = TestResearch::of(TestStudy::import(
        std::str::from_utf8(&backup.bytes).unwrap(),
    ));
    assert!(
        research.backup().as_bytes() == backup.bytes
            && research.study.export(BUNDLE).as_bytes() == bundle.bytes
    );

    let packet = research_view::review_packet(
        &research.study,
        research_view::research_view(&research.study, 0).invitations[0].0,
    )
    .unwrap();
    research
        .perform(
            None,
            Command::AddReview,
            &[returned(&packet, 6, "Sound [event:2]")],
        )
        .unwrap();
    assert_eq!(research.run_loop()["ending"], "converged");
}

/// It stops with a review packet out.
fn newest() -> Study {
    let judged = super::feedback::judged(TestStudy::default(), 0, "judge-1");
    let steps = [
        ResearchStep::Replace {
            run: 1,
            judge: "good".into(),
            scorer: "correct".into(),
        },
        ResearchStep::Handoff(handoff().into()),
        frame(Mode::Publish, Risk::L2),
        gate(1),
        overrule(
            1,
            OverrideChange::Gate {
                run: 1,
                status: GateStatus::Flag,
            },
        ),
        decide(1, Decision::Publish),
        finding("Terse is better", 1),
        overrule(
            1,
            OverrideChange::Policy(Policy {
                case_uses: 1,
                ..Policy::default()
            }),
        ),
        overrule(
            2,
            OverrideChange::Frame {
                mode: Mode::Explore,
                risk: Risk::L1,
            },
        ),
    ];
    let mut research = steps
        .into_iter()
        .fold(TestResearch::of(judged).with_people(), TestResearch::then);
    record_report_checks(&mut research, &Manuscript::default());
    let elsewhere = Memory {
        seq: 0,
        ..research_view::findings(&research.study).remove(0)
    };
    let one_slice = goal(&GOAL.replace("confirmations = 2", "confirmations = 1"));
    let mut research = research
        .then(ResearchStep::Reuse(elsewhere.into()))
        .with_draft(&format!("private = ['prompts']\n{PLAN}"), 20)
        .then(freezing(one_slice));
    research.proposer = std::rc::Rc::new(|told| {
        if told["unusable_replies"].is_null() {
            serde_json::json!({})
        } else {
            proposing(&["Hurry", "Think"])(told)
        }
    });
    while research.study.runs().len() < 5 || research.study.runs()[4].results().is_none() {
        let due = research.advance().unwrap();
        research.answer(due, usize::MAX);
    }
    let mut research = research.then(invite(5, "Made-up Reviewer"));
    assert_eq!(research.run_loop()["ending"], "blocked");
    let research = research.then(ResearchStep::Resolve {
        alert: "overuse-4".into(),
        by: PI.into(),
        note: "Tuning reuses them".into(),
    });
    research.study.clone()
}
