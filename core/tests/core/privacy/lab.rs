//! A Persona Lab from its chat to its final test.

use std::rc::Rc;

use sealbook_core::lab_view::Action;
use sealbook_core::{lab_view, templates};
use sealbook_study::persona::*;
use sealbook_study::run::model::Caller;
use sealbook_study::study::Study;
use serde_json::json;

use super::markers::Kind::{Any, Never};
use super::markers::{Documents, EVERYTHING, Markers, leaks};
use super::shared::{check_bundle, documents};
use crate::harness::table;
use crate::persona::harness::{ACTIONS, TestLab, edit, protocol, rule, shares};

#[test]
fn nothing_private_is_shared() {
    let course = |markers: &Markers| {
        let study = finished(markers);
        check_bundle(&study, markers);
        [documents(&study), logs(&study, false)].concat()
    };
    assert_eq!(leaks(EVERYTHING, 1, course), [""; 0]);
}

#[test]
fn logs_quote_rules_and_hypotheses_on_request_and_never_the_chat() {
    let markers = Markers::new(EVERYTHING, 1, 1);
    let all: String = logs(&finished(&markers), true)
        .into_iter()
        .map(|(_, text)| text)
        .collect();
    let shown = ["condition", "edit", "exception", "hypothesis", "reaction"];
    assert_eq!(markers.private_in(&all), shown.map(str::to_owned).into());
}

fn logs(study: &Study, with_private: bool) -> Documents {
    lab_view::logs(study, with_private)
        .unwrap()
        .into_iter()
        .map(|(stem, table)| (stem, table.to_csv()))
        .collect()
}

fn finished(markers: &Markers) -> Study {
    let private = |name: &str| markers.plant(Any, name);
    let chat = table("timestamp,speaker,text", 21, |scene| {
        let day = format!("2026-01-{:02}", scene + 1);
        let question = format!(
            "{day} 10:00:00,{},{}",
            private("partner"),
            private(&format!("question {scene}"))
        );
        let reply = format!(
            "does:{} {}",
            ACTIONS[(scene + 1) % 4],
            private(&format!("message {scene}"))
        );
        format!("{question}\n{day} 10:01:00,{},{reply}", private("person"))
    });
    let first = settings(markers, "first task");
    let import = ChatImport {
        person: private("person"),
        protocol: first,
        ..templates::chat_import()
    };
    let mut lab = TestLab::import_with(markers.random, chat, import);
    let prediction = private("prediction");
    lab.tamper = Rc::new(move |reply| {
        if reply.get("plan").is_some() {
            reply["plan"]["style"] = json!(prediction);
        }
    });

    let wording = |reaction: String| Wording {
        condition: private("condition"),
        exceptions: private("exception"),
        ..rule(&markers.plant(Never, "rule id"), &reaction, "s1-m2")
    };
    let candidate = RuleEdit {
        hypothesis: private("hypothesis"),
        cause: private("cause"),
        rules: vec![wording(format!("It fixes {}", private("edit")))],
        ..edit("C1", Operation::Refine, &[], &[])
    };
    // The task changes between two runs of the same cases, so a bundle must tell that no output can
    // be reused.
    let lab = lab
        .then(LabStep::Allocate(shares(2, 6, 10, 3)))
        .then(LabStep::Seed(vec![wording(format!(
            "He is seeded {}",
            private("reaction")
        ))]))
        .run(RunPurpose::FirstLook)
        .then(LabStep::Settings(settings(markers, "second task").into()))
        .then(LabStep::Freeze {
            attested_by: private("attester"),
        })
        .run(RunPurpose::Development)
        .then(LabStep::Panel {
            focus: None,
            diagnosis: private("diagnosis"),
        })
        .then(LabStep::Candidates(vec![candidate]))
        .run(RunPurpose::Screen);
    let is_open = lab.next() == Action::Do(LabStep::Start(RunPurpose::Compare));
    let lab = if is_open {
        lab.run(RunPurpose::Compare)
    } else {
        lab
    }
    .run(RunPurpose::Block);
    let purge = Purge {
        procedure: private("procedure"),
        owner: private("owner"),
        ..lab_view::lab_view(&lab.study).unwrap().purge
    };
    lab.then(LabStep::Purge(purge))
        .run(RunPurpose::Final)
        .then(LabStep::Deploy)
        .study
}

fn settings(markers: &Markers, task: &str) -> Protocol {
    let usual = protocol();
    let extra = |name| Some(json!({"user": markers.plant(Any, name)}).to_string());
    Protocol {
        title: markers.plant(Never, "title"),
        task: format!("Predict {{person}}. {}", markers.plant(Any, task)),
        model: Caller {
            extra: extra("extra"),
            ..usual.model.clone()
        },
        labeller: Some(Caller {
            extra: extra("labeller extra"),
            ..usual.model.clone()
        }),
        checks: 2,
        block_cases: 2,
        panel: PanelPolicy { cases_per_role: 1 },
        ..usual
    }
}
