//! A lab in each released format, which every later Sealbook must open, verify and carry on.

use sealbook_core::{Source, VerificationStatus, lab_view, templates, verify};
use sealbook_study::persona::trial::Confidence;
use sealbook_study::persona::*;
use sealbook_study::run::model::Work;
use sealbook_study::study::{Export, Study};
use serde_json::json;

use super::harness::*;
use crate::harness::BUNDLE;

#[test]
fn the_backup_and_the_bundle_verify_export_the_same_bytes_and_the_lab_goes_on() {
    for files in crate::versions::fixtures("persona", newest) {
        check(files);
    }
}

fn check([backup, bundle]: [Source; 2]) {
    assert_eq!(
        verify(&backup, None).unwrap().status,
        VerificationStatus::Ok
    );
    assert_eq!(
        verify(&bundle, None).unwrap().status,
        VerificationStatus::Partial
    );

    let study = Study::import(&backup, &mut |_| {}).unwrap();
    assert!(study.export(Export::Backup).as_bytes() == backup.bytes);
    assert!(study.export(BUNDLE).as_bytes() == bundle.bytes);
    let mut lab = TestLab::seeded(protocol());
    lab.study = study;
    assert!(lab.finish().verified(true).ok);
}

/// A lab whose starting rules a model drafted, after a first look and a change of settings.
fn drafted_lab() -> TestLab {
    let small = Protocol {
        checks: 3,
        block_cases: 2,
        panel: PanelPolicy { cases_per_role: 1 },
        tracks_at: vec![1],
        ..protocol()
    };
    let import = ChatImport {
        person: "Bo".to_owned(),
        protocol: protocol(),
        ..templates::chat_import()
    };
    let allocation = Allocation {
        roles: [(17, SceneRole::Unused)].into(),
        cluster_hours: Some(2),
        ..shares(2, 6, 10, 3)
    };
    let mut lab = TestLab::import(chat(2026, 21), import)
        .then(LabStep::Allocate(allocation))
        .then(LabStep::Consult);
    let drafted = json!({
        "component": "e",
        "condition": "Always",
        "reaction": "He is seeded",
        "evidence": ["s1-m2"],
        "exceptions": "",
        "counterpart": "",
        "stage": "",
        "cue": "",
        "thread": "",
    });
    lab.tamper = std::rc::Rc::new(move |reply| {
        if *reply == json!({}) {
            *reply = json!({"rules": [drafted]});
        }
    });
    lab.finish()
        .run(RunPurpose::FirstLook)
        .then(LabStep::Settings(
            Protocol {
                confidence: Confidence::Probabilities,
                ..small
            }
            .into(),
        ))
}

/// Nearly every kind of step and of run, stopped with a block sealed.
fn newest() -> Study {
    let lab = drafted_lab();
    let refine = |slot, words| edit(slot, Operation::Refine, &[("r1", words)], &[]);
    let idle = vec![
        refine("C1", "He is seeded, once"),
        refine("C2", "He is seeded, twice"),
        refine("C4", "He is seeded, thrice"),
    ];
    let lab = lab
        .then(freeze())
        .run(RunPurpose::Development)
        .then(panel())
        .then(LabStep::Consult)
        .finish()
        .iterate(idle);
    let steps = [
        LabStep::Diagnose {
            finding: DiagnosedCause::LackOfContext,
            reasoning: "They refer back".to_owned(),
        },
        LabStep::Tag {
            case: "s3-m2".to_owned(),
            tag: "joke".to_owned(),
        },
        LabStep::Mark {
            case: "s3-m2".to_owned(),
            lack: Lack::SceneBoundary,
        },
        LabStep::Context {
            max_tokens: 1,
            kept: [].into(),
        },
        LabStep::Grade {
            rule: "r1".to_owned(),
            status: RuleStatus::Contradicted,
        },
        LabStep::Rewrite(vec![rule("anew", "It fixes", "s1-m2")]),
        LabStep::Promote,
        LabStep::Track,
        LabStep::Start(RunPurpose::Block),
        LabStep::Purge(Purge {
            owner: "A made-up owner".to_owned(),
            ..lab_view::lab_view(&lab.study).unwrap().purge
        }),
        LabStep::Start(RunPurpose::Final),
        LabStep::Deploy,
    ];
    let mut lab = steps
        .into_iter()
        .fold(lab, |lab, step| lab.then(step).finish())
        .then(LabStep::Start(RunPurpose::Block));
    lab.answer(Work::Generate);
    lab.study.clone()
}
