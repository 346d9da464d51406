//! A goal whose loop runs until it converges, and a person's review of its last run.

use std::rc::Rc;

use sealbook_core::research_view;
use sealbook_core::wording::Catalogue;
use sealbook_study::research::{Duty, Goal, ResearchStep};
use sealbook_study::run::plan::Plan;
use sealbook_study::study::{Command, Study};
use serde_json::{Value, json};

use super::markers::Kind::{Any, Never, Personal};
use super::markers::{CASES, EVERYTHING, Markers, PROMPTS, leaks};
use super::shared::{check_bundle, documents};
use crate::harness::{add_cases, table};
use crate::research::harness::{ENDPOINT, PLAN, TestResearch, freezing};
use crate::research::reviews::{invite, returned};
use crate::research::steps::assign;

#[test]
fn nothing_private_is_shared() {
    let course = |markers: &Markers| {
        let study = finished(markers);
        check_bundle(&study, markers);
        let mut documents = documents(&study);
        documents.push((
            "goal's report".to_owned(),
            format!(
                "{:?}",
                research_view::goal_sections(&study, false, 0).unwrap()
            ),
        ));
        documents
    };
    assert_eq!(leaks(EVERYTHING, 1, course), [""; 0]);
}

#[test]
fn a_review_packet_shows_the_prompts_and_the_reasoning_and_no_case() {
    let markers = Markers::new(EVERYTHING, 1, 1);
    let study = finished(&markers);
    let invitation = study
        .events()
        .iter()
        .position(|event| event.body["step"] == "invite")
        .unwrap();
    let packet = research_view::review_packet(&study, invitation).unwrap();
    let shown = [
        "claim",
        "diagnosis",
        "prompt",
        "proposed prompt",
        "why chosen",
    ];
    assert_eq!(
        markers.private_in(&packet.to_json()),
        shown.map(str::to_owned).into()
    );
}

fn finished(markers: &Markers) -> Study {
    let prompt = format!("Answer {}:", markers.plant(PROMPTS, "prompt"));
    let plan = format!(
        "private = {:?}\ncluster = 'patient'\n{}",
        markers.private,
        PLAN.replace("Answer:", &prompt)
    );
    let mut research = TestResearch::draft(PLAN, 1);
    research.study = Study::default();
    research.random = markers.random;
    let plan = Plan::from_toml(&crate::harness::file(&plan), &Catalogue).unwrap();
    research
        .perform(None, Command::Create { plan }, &[])
        .unwrap();
    let cases = table("case,input,patient,label", 40, |case| {
        let plant = |name: &str, number: usize| markers.plant(CASES, &format!("{name} {number}"));
        let input = format!("{} Made-up question #{case}?", plant("input", case));
        [
            plant("id", case),
            input,
            plant("patient", case / 2),
            format!("gold-{case}"),
        ]
        .join(",")
    });
    research.perform(None, add_cases(), &[cases]).unwrap();

    let proposal = proposal(markers);
    research.proposer = Rc::new(move |_| proposal.clone());
    let mut research = research.then(freezing(goal(markers)));
    assert_eq!(research.run_loop()["ending"], "converged");

    let last = research.study.runs().len() as u32;
    let pi = markers.plant(Personal, "pi");
    let mut research = research
        .then(ResearchStep::Appoint {
            pi,
            purpose: "To test".to_owned(),
            non_goals: String::new(),
        })
        .then(assign(&markers.plant(Personal, "author"), Duty::Author))
        .then(invite(last, &markers.plant(Personal, "reviewer")));
    let packet = research_view::review_packet(
        &research.study,
        research_view::research_view(&research.study, 0).invitations[0].0,
    )
    .unwrap();
    let comment = format!("{} [event:2]", markers.plant(Any, "comment"));
    research
        .perform(None, Command::AddReview, &[returned(&packet, 6, &comment)])
        .unwrap();
    research.study
}

fn goal(markers: &Markers) -> Goal {
    let public = |name| markers.plant(Never, name);
    let caller = |model: &str| {
        let extra =
            json!({"user": markers.plant(Any, &format!("extra of the {model}"))}).to_string();
        json!({"endpoint": ENDPOINT, "model": model, "extra": extra})
    };
    let goal = json!({
        "outcome": public("outcome"),
        "constraints": public("constraints"),
        "boundaries": public("boundaries"),
        "iteration_policy": public("iteration policy"),
        "blocked_condition": public("blocked condition"),
        "notes": markers.plant(Any, "notes"),
        "verification": [{"metric": "correct", "beats_baseline": true}],
        "proposer": caller("proposer"),
        "reviewers": [caller("reviewer")],
        "caps": {"cycles": 1, "confirmations": 1},
    });
    serde_json::from_value(goal).unwrap()
}

fn proposal(markers: &Markers) -> Value {
    let quoting = |name| markers.plant(Any, name);
    json!({
        "diagnosis": quoting("diagnosis"),
        "hypotheses": [
            {
                "claim": quoting("claim"),
                "prompt": format!("Think {}: {{{{input}}}}", quoting("proposed prompt")),
            },
        ],
        "counter_angle": {
            "claim": quoting("counter claim"),
            "prompt": format!("{}: {{{{input}}}}", quoting("counter prompt")),
        },
        "chosen": 1,
        "why": quoting("why chosen"),
        "merits": ["direct"],
    })
}
