//! A goal whose loop runs until it converges, and a person's review of its last run.

use std::rc::Rc;

use sealbook_core::research_view;
use sealbook_study::research::{Duty, Goal, ResearchStep};
use sealbook_study::study::{Command, Study};
use serde_json::{Value, json};

use super::markers::Kind::{Any, Never, Personal};
use super::markers::{CASES, EVERYTHING, Markers, PROMPTS, leaks};
use super::shared::{check_bundle, documents};
use crate::harness::{add_cases, table};
use crate::research::reviews::{invite, returned};
use crate::research::rig::{ENDPOINT, PLAN, Rig, freezing};
use crate::research::steps::assign;

#[test]
fn nothing_private_is_shared() {
    let course = |markers: &Markers| {
        let book = finished(markers);
        check_bundle(&book, markers);
        let mut documents = documents(&book);
        documents.push((
            "goal's report".to_owned(),
            format!(
                "{:?}",
                research_view::goal_sections(&book, false, 0).unwrap()
            ),
        ));
        documents
    };
    assert_eq!(leaks(EVERYTHING, 1, course), [""; 0]);
}

#[test]
fn a_review_packet_shows_the_prompts_and_the_reasoning_and_no_case() {
    let markers = Markers::new(EVERYTHING, 1, 1);
    let book = finished(&markers);
    let invitation = book
        .events()
        .iter()
        .position(|event| event.body["step"] == "invite")
        .unwrap();
    let packet = research_view::review_packet(&book, invitation).unwrap();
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
    let mut rig = Rig::draft(PLAN, 1);
    rig.book = Study::default();
    rig.random = markers.random;
    let plan = sealbook_study::run::plan::Plan::from_toml(&crate::harness::file(&plan)).unwrap();
    rig.perform(None, Command::Create { plan }, &[]).unwrap();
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
    rig.perform(None, add_cases(), &[cases]).unwrap();

    let proposal = proposal(markers);
    rig.proposer = Rc::new(move |_| proposal.clone());
    let mut rig = rig.then(freezing(goal(markers)));
    assert_eq!(rig.run_loop()["ending"], "converged");

    let last = rig.book.runs().len() as u32;
    let pi = markers.plant(Personal, "pi");
    let mut rig = rig
        .then(ResearchStep::Appoint {
            pi,
            purpose: "To test".to_owned(),
            non_goals: String::new(),
        })
        .then(assign(&markers.plant(Personal, "author"), Duty::Author))
        .then(invite(last, &markers.plant(Personal, "reviewer")));
    let packet = research_view::review_packet(
        &rig.book,
        research_view::research_view(&rig.book, 0).invitations[0].0,
    )
    .unwrap();
    let comment = format!("{} [event:2]", markers.plant(Any, "comment"));
    rig.perform(None, Command::AddReview, &[returned(&packet, 6, &comment)])
        .unwrap();
    rig.book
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
        "hypotheses": [{"claim": quoting("claim"), "prompt": format!("Think {}: {{{{input}}}}", quoting("proposed prompt"))}],
        "counter_angle": {"claim": quoting("counter claim"), "prompt": format!("{}: {{{{input}}}}", quoting("counter prompt"))},
        "chosen": 1,
        "why": quoting("why chosen"),
        "merits": ["direct"],
    })
}
