//! A goal with every kind of step in each released format, which every later Sealbook must open,
//! verify and carry on.

use sealbook_core::report::Manuscript;
use sealbook_core::{Source, VerificationStatus, verify};
use sealbook_study::research::*;
use sealbook_study::study::{Command, Study};

use super::record_report_checks;
use super::reviews::{invite, returned};
use super::rig::*;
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
    let mut rig = Rig::of(TestStudy::import(
        std::str::from_utf8(&backup.bytes).unwrap(),
    ));
    assert!(
        rig.backup().as_bytes() == backup.bytes
            && rig.book.export(BUNDLE).as_bytes() == bundle.bytes
    );

    let packet = sealbook_core::research_view::review_packet(
        &rig.book,
        sealbook_core::research_view::research_view(&rig.book, 0).invitations[0].0,
    )
    .unwrap();
    rig.perform(
        None,
        Command::AddReview,
        &[returned(&packet, 6, "Sound [event:2]")],
    )
    .unwrap();
    assert_eq!(rig.run_loop()["ending"], "converged");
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
    let mut rig = steps
        .into_iter()
        .fold(Rig::of(judged).with_people(), Rig::then);
    record_report_checks(&mut rig, &Manuscript::default());
    let elsewhere = Memory {
        seq: 0,
        ..sealbook_core::research_view::findings(&rig.book).remove(0)
    };
    let own = goal(&GOAL.replace("confirmations = 2", "confirmations = 1"));
    let mut rig = rig
        .then(ResearchStep::Reuse(elsewhere.into()))
        .with_draft(&format!("private = ['prompts']\n{PLAN}"), 20)
        .then(freezing(own));
    rig.proposer = std::rc::Rc::new(|told| match told["unusable_replies"].is_null() {
        true => serde_json::json!({}),
        false => proposing(&["Hurry", "Think"])(told),
    });
    while rig.book.runs().len() < 5 || rig.book.runs()[4].results().is_none() {
        let due = rig.advance().unwrap();
        rig.answer(due, usize::MAX);
    }
    let mut rig = rig.then(invite(5, "Made-up Reviewer"));
    assert_eq!(rig.run_loop()["ending"], "blocked");
    let rig = rig.then(ResearchStep::Resolve {
        alert: "overuse-4".into(),
        by: PI.into(),
        note: "Tuning reuses them".into(),
    });
    rig.book.clone()
}
