//! A study that is generated, piloted, judged, rated and governed.

use std::collections::BTreeSet;

use sealbook_core::{Source, view};
use sealbook_study::research::{
    Decision, Duty, Handoff, Override, OverrideChange, Policy, ResearchStep,
};
use sealbook_study::run::model::{Job, JobOptions, Work};
use sealbook_study::run::plan::Plan;
use sealbook_study::run::rating::AnswerSheet;
use sealbook_study::study::{Command, Export};
use serde_json::{Value, json};

use super::markers::Kind::{Any, Never, Personal};
use super::markers::{CASES, EVERYTHING, Markers, OUTPUTS, PROMPTS, leaks};
use super::shared::{check_bundle, documents};
use crate::harness::{AFTER, TestStudy, add_cases, add_scores, issue, table};
use crate::research::harness::{ENDPOINT, options, response, text_of};

const COUNT: usize = 10;

#[test]
fn nothing_private_is_shared_whichever_texts_are_marked() {
    let markings: [&[&str]; 5] = [EVERYTHING, &["prompts"], &["cases"], &["outputs"], &[]];
    for (private, seed) in markings.into_iter().zip(1..) {
        let course = |markers: &Markers| {
            let fixture = finished(markers);
            check_bundle(&fixture.study, markers);
            documents(&fixture.study)
        };
        assert_eq!(
            leaks(private, seed, course),
            [""; 0],
            "with {private:?} marked"
        );
    }
}

#[test]
fn the_search_finds_what_a_bundle_with_private_texts_holds() {
    let course = |markers: &Markers| {
        vec![(
            "bundle".to_owned(),
            finished(markers)
                .study
                .export(Export::Bundle { with_private: true }),
        )]
    };
    let found = leaks(EVERYTHING, 1, course);
    for leak in [
        "id",
        "patient",
        "judge prompt",
        "check output",
        "why abandoned",
        "rater",
        "an unsalted hash",
    ] {
        assert!(
            found.contains(&format!("bundle has {leak}")),
            "{leak} is not in {found:?}"
        );
    }
}

#[test]
fn a_packet_shows_what_is_rated_and_nothing_else() {
    let markers = Markers::new(EVERYTHING, 1, 1);
    let fixture = finished(&markers);
    let run = fixture.study.run(Some(1)).unwrap();
    let packet = fixture
        .study
        .packet(run, view::run_view(&fixture.study, run).packets[0].packet)
        .unwrap();
    let shown = [
        "input",
        "output",
        "practice input",
        "practice output",
        "practice feedback",
        "check input",
        "check output",
    ];
    assert_eq!(
        markers.private_in(&packet.to_json()),
        BTreeSet::from(shown.map(str::to_owned))
    );
}

fn finished(markers: &Markers) -> TestStudy {
    let plan = plan(markers);
    // The texts are marked only after the cases have been added.
    let unmarked = Plan {
        private: vec![],
        ..plan.clone()
    };
    let mut fixture = TestStudy {
        random: markers.random,
        ..TestStudy::default()
    }
    .then(Command::Create { plan: unmarked }, &[])
    .then(add_cases(), &[cases(markers)])
    .then(Command::ChangePlan { plan }, &[])
    .then(Command::Freeze, &[]);
    fixture = called(fixture, Work::Generate, markers).then(Command::ReadPilot, &[]);
    let missing_reason = Some(markers.plant(CASES, "why unlabelled"));
    fixture = called(fixture, Work::Generate, markers)
        .then(Command::Seal, &[])
        .then(
            Command::Reveal {
                choices: Default::default(),
                missing_reason,
            },
            &[],
        );
    fixture = rated(called(fixture, Work::Judge, markers), markers);

    let scores = table("case,condition,score,note", COUNT - 2, |case| {
        let id = markers.plant(CASES, &format!("id {case}"));
        format!("{id},plain,0.5,{}", markers.plant(OUTPUTS, "output"))
    });
    let missing_reason = Some(markers.plant(Any, "why unscored"));
    fixture = fixture
        .then(add_scores(AFTER), &[scores])
        .then(Command::Evaluate { missing_reason }, &[]);
    for step in governance(markers) {
        fixture = fixture.then(Command::Research(step), &[]);
    }
    let reason = markers.plant(Any, "why abandoned");
    fixture
        .then(Command::Clone, &[])
        .then(Command::Freeze, &[])
        .then(Command::Abandon { reason }, &[])
}

fn plan(markers: &Markers) -> Plan {
    let public = |name| markers.plant(Never, name);
    let quoting = |name| markers.plant(Any, name);
    let extra = |name| json!({"user": quoting(name)}).to_string();
    let schema = json!({"type": "object", "description": quoting("schema"), "required": ["text"]});
    let plan = json!({
        "title": public("title"),
        "hypothesis": public("hypothesis"),
        "private": markers.private,
        "resamples": 400,
        "cluster": "patient",
        "slices": ["site"],
        "varies": ["prompt", "settings"],
        "conditions": [
            {"name": "plain", "prompt": markers.plant(PROMPTS, "baseline prompt")},
            {
                "name": public("condition"),
                "prompt": markers.plant(PROMPTS, "candidate prompt"),
                "generation": {"extra": extra("condition extra")},
            },
        ],
        "generation": {
            "endpoint": ENDPOINT,
            "model": public("model"),
            "schema": schema.to_string(),
            "extra": extra("extra"),
        },
        "pilot": {
            "size": 2,
            "target": 100,
            "metric": "long",
            "event": "at_least",
            "exclude": {"column": "ward", "values": [quoting("excluded value"), "closed"]},
        },
        "metrics": [
            {"name": "correct", "scorer": "contains", "primary": true},
            {"name": public("metric"), "scorer": "contains", "pattern": public("pattern")},
            {"name": "long", "scorer": "length", "unit": public("unit")},
            {"name": "score", "scorer": "imported", "direction": "maximize"},
            {
                "name": "judged",
                "scorer": "judge",
                "judge": {
                    "prompt": quoting("judge prompt"),
                    "runs": 1,
                    "call": {
                        "endpoint": ENDPOINT,
                        "model": "judge",
                        "extra": extra("judge extra"),
                    },
                },
            },
            {
                "name": "good",
                "scorer": "rating",
                "question": {
                    "text": public("question"),
                    "instructions": public("instructions"),
                    "free_text": {"text": public("free question")},
                },
            },
        ],
        "rating": {
            "allowed_failures": 1,
            "practice": [
                {
                    "metric": "good",
                    "answer": "Yes",
                    "feedback": quoting("practice feedback"),
                    "shown": {"input": quoting("practice input")},
                    "outputs": [quoting("practice output")],
                },
            ],
            "checks": [
                {
                    "metric": "good",
                    "answer": "Yes",
                    "shown": {"input": quoting("check input")},
                    "outputs": [quoting("check output")],
                },
            ],
        },
    });
    serde_json::from_value(plan).unwrap()
}

/// The first has no label, and the last is excluded after the pilot.
fn cases(markers: &Markers) -> Source {
    table("case,input,patient,site,ward,label", COUNT, |case| {
        let plant = |name: &str, number: usize| markers.plant(CASES, &format!("{name} {number}"));
        let label = if case == 0 {
            String::new()
        } else {
            plant("label", case)
        };
        let ward = if case + 1 == COUNT {
            "closed".to_owned()
        } else {
            plant("field", case)
        };
        [
            plant("id", case),
            plant("input", case),
            plant("patient", case / 2),
            plant("site", case % 2),
            ward,
            label,
        ]
        .join(",")
    })
}

/// One output breaks the schema.
fn called(fixture: TestStudy, work: Work, markers: &Markers) -> TestStudy {
    let mut job = Job::new(fixture.run(), JobOptions { work, ..options() }).unwrap();
    let mut replies = Vec::new();
    while let Some(request) = job.next(0) {
        let sent: Value = serde_json::from_str(&request.body).unwrap();
        let is_broken = text_of(&sent).contains("input3qz") && request.body.contains("candidate");
        let content = match work {
            Work::Generate if is_broken => {
                json!({"other": markers.plant(OUTPUTS, "failed output")})
            }
            Work::Generate => json!({"text": markers.plant(OUTPUTS, "output")}),
            Work::Judge => json!({"analysis": markers.plant(OUTPUTS, "analysis"), "answer": "Yes"}),
        };
        replies.extend(job.settle(request, Ok(response(&content.to_string())), 50, 0));
    }
    fixture.then(Command::AddReplies(replies), &[])
}

fn rated(fixture: TestStudy, markers: &Markers) -> TestStudy {
    let rater = markers.plant(Personal, "rater");
    let fixture = fixture.then(issue(&[&rater]), &[]);
    let packet = fixture.packet(&rater);
    let mut sheet = AnswerSheet::new(packet.clone());
    for item in 0..packet.items.len() {
        sheet.answer(item, 0, Ok(0), 1000);
        sheet.answer(item, 1, Err(markers.plant(Personal, "remark")), 1000);
    }
    sheet.flag(0, Some(markers.plant(Personal, "flag")), 1000);
    fixture.then(
        Command::AddRatings,
        &[Source::new("return.json", sheet.to_return().to_json())],
    )
}

fn governance(markers: &Markers) -> Vec<ResearchStep> {
    let public = |name| markers.plant(Never, name);
    let quoting = |name| markers.plant(Any, name);
    let person = |name| markers.plant(Personal, name);
    let handoff = Handoff {
        run: 1,
        event: None,
        from: person("sender"),
        what: public("what was handed over"),
        provenance: quoting("provenance"),
        status: quoting("status"),
        version: quoting("version"),
        open_issues: Some(vec![quoting("open issue")]),
        by: person("receiver"),
        accepted: false,
        reasons: quoting("why sent back"),
    };
    let change = OverrideChange::Policy(Policy {
        non_goals: public("new non-goals"),
        ..Policy::default()
    });
    let overruling = Override {
        by: person("pi"),
        why: quoting("why overridden"),
        policy_version: Some(1),
        change,
    };
    vec![
        ResearchStep::Appoint {
            pi: person("pi"),
            purpose: public("purpose"),
            non_goals: public("non-goals"),
        },
        ResearchStep::Assign {
            name: person("author"),
            duty: Duty::Author,
        },
        ResearchStep::Handoff(handoff.into()),
        ResearchStep::Gate {
            run: 1,
            owner: person("owner"),
        },
        ResearchStep::Override(overruling.into()),
        ResearchStep::Decide {
            run: 1,
            decision: Decision::Revise,
            by: person("pi"),
            why: quoting("why decided"),
        },
    ]
}
