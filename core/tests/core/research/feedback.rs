//! The feedback rules and their figures. Alerts are tested with the audit.

use sealbook_core::research_view;
use sealbook_core::research_view::ResearchTopic;
use sealbook_study::research::*;
use sealbook_study::run::RunState;
use sealbook_study::run::model::{Job, JobOptions, Work};
use sealbook_study::study::Command;
use serde_json::json;

use super::harness::{ENDPOINT, TestResearch, options, response, text_of};
use super::steps::*;
use crate::harness::*;

const BY_CODE: &str = "metrics = [{ name = 'correct', scorer = 'exact_match', primary = true }]";

/// A judge that says yes to `gold`, and to so many guesses, beside a code scorer. Its server
/// answers as `served`.
pub fn judged(fixture: TestStudy, fooled: usize, served: &str) -> TestStudy {
    let metrics = format!(
        "metrics = [{{ name = 'good', scorer = 'judge', primary = true, judge = {{ runs = 1, \
            call = {{ endpoint = '{ENDPOINT}', model = 'judge' }} }} }},
        {{ name = 'correct', scorer = 'exact_match' }}]"
    );
    let fixture = fixture
        .then(
            Command::Create {
                plan: plan(&metrics),
            },
            &[],
        )
        .revealed(cases(), outputs(5), AFTER);
    let mut job = Job::new(
        fixture.run(),
        JobOptions {
            work: Work::Judge,
            ..options()
        },
    )
    .unwrap();
    let mut replies = vec![];
    while let Some(request) = job.next(0) {
        let item = text_of(&serde_json::from_str(&request.body).unwrap()).to_owned();
        let shown = serde_json::from_str::<serde_json::Value>(&item).unwrap()["passages"]
            .as_array()
            .unwrap()
            .last()
            .unwrap()
            .to_string();
        let is_yes = shown.contains("gold")
            || (2..2 + fooled).any(|i| shown.contains(&format!("guess-{i}")));
        let mut reply = response(
            &json!({"analysis": "Scripted.", "answer": if is_yes { "Yes" } else { "No" }})
                .to_string(),
        );
        reply.body = reply
            .body
            .replacen('{', &format!("{{\"model\":\"{served}\","), 1);
        replies.extend(job.settle(request, Ok(reply), 50, 0));
    }
    fixture
        .then(Command::AddReplies(replies), &[])
        .then(EVALUATE, &[])
}

#[test]
fn a_rework_has_an_owner_and_every_second_raises_the_risk() {
    let research =
        TestResearch::of(TestStudy::at(RunState::Sealed, "")).then(frame(Mode::Produce, Risk::L1));
    research.refuses(
        ResearchStep::Gate {
            run: 1,
            owner: " ".into(),
        },
        "gate-needs-owner",
    );
    let research = research.then(gate(1));
    let explanation = research_view::topic(&research.study, ResearchTopic::Gate(1), 0).unwrap();
    assert_says(&explanation.notes[0], "owned by Made-up Owner");
    assert_says(&explanation.checks[3].detail, "evaluate it");
    assert_eq!(research.risk(), Risk::L1);
    let research = research.then(gate(1));
    assert_eq!(research.risk(), Risk::L2);
    assert_eq!(
        research.topic(ResearchTopic::Governance)["feedback"]["reworks"],
        json!(2)
    );
}

#[test]
fn a_handoff_sent_back_or_a_move_to_publish_raises_the_risk() {
    let back = ResearchStep::Handoff(
        Handoff {
            accepted: false,
            reasons: "Rows are missing".into(),
            ..handoff()
        }
        .into(),
    );
    let research = TestResearch::governed()
        .then(frame(Mode::Produce, Risk::L0))
        .then(back);
    assert_eq!(research.risk(), Risk::L1);
    assert_eq!(
        research.gate(1),
        ("rework".into(), vec!["sent_back".into()])
    );
    let research = research.then(ResearchStep::Handoff(handoff().into()));
    assert_eq!(research.gate(1).0, "pass");
    assert_eq!(
        research.topic(ResearchTopic::Governance)["feedback"]["rejection_rate"],
        json!(0.5)
    );
    for (before, after) in [
        (Risk::L0, Risk::L2),
        (Risk::L1, Risk::L2),
        (Risk::L2, Risk::L3),
        (Risk::L3, Risk::L3),
    ] {
        let research = TestResearch::governed()
            .then(frame(Mode::Produce, before))
            .then(frame(Mode::Publish, before));
        assert_eq!(research.risk(), after);
        research.refuses(
            overrule(
                1,
                OverrideChange::Frame {
                    mode: Mode::Publish,
                    risk: Risk::L1,
                },
            ),
            "override-publish-risk",
        );
    }
}

#[test]
fn a_finding_is_found_by_its_words_and_taken_up_once() {
    let steps = [
        gate(1),
        decide(1, Decision::Adopt),
        finding("Terse prompts win", 1),
        finding("짧은 프롬프트가 낫다", 1),
    ];
    let all = research_view::findings(
        &steps
            .into_iter()
            .fold(TestResearch::governed(), TestResearch::then)
            .study,
    );
    let found = |query| {
        search([all.clone(), all.clone()].concat(), query)
            .into_iter()
            .map(|finding| finding.statement)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [found("Are TERSE ones better?"), found("프롬프트")].concat(),
        ["Terse prompts win", "짧은 프롬프트가 낫다"]
    );
    assert_eq!(found("verbose").len(), 0);
    assert_eq!(found("").len(), 2);

    let reuse = || ResearchStep::Reuse(all[0].clone().into());
    let later = TestResearch::draft(super::harness::PLAN, 4).then(reuse());
    later.refuses(reuse(), "memory-known");
    assert_eq!(
        later.topic(ResearchTopic::Governance)["feedback"]["findings_reused"],
        1
    );
}

#[test]
fn code_replaces_a_judge_only_after_passing_a_check_against_it() {
    let replace = |judge: &str, scorer: &str| ResearchStep::Replace {
        run: 1,
        judge: judge.into(),
        scorer: scorer.into(),
    };
    let freeze_by_code = |research: &TestResearch| {
        let mut research = research.clone();
        research
            .perform(
                None,
                Command::Create {
                    plan: plan(BY_CODE),
                },
                &[],
            )
            .unwrap();
        research.perform(None, add_cases(), &[cases()]).unwrap();
        research
            .perform(None, Command::Freeze, &[])
            .err()
            .map(|problem| problem.code)
    };
    for (fooled, refusal) in [(0, None), (2, Some("replacement-unchecked".to_owned()))] {
        let research = TestResearch::of(judged(TestStudy::default(), fooled, "judge-1"));
        assert_eq!(
            freeze_by_code(&research),
            None,
            "somebody who only explores is not stopped"
        );
        let research = research.with_people();
        assert_eq!(freeze_by_code(&research).unwrap(), "replacement-unchecked");
        research.refuses(replace("correct", "good"), "replacement-metrics");
        let research = research.then(replace("good", "correct"));
        assert_eq!(freeze_by_code(&research), refusal);
        assert_eq!(
            research.then(frame(Mode::Produce, Risk::L2)).gate(1),
            ("rework".into(), vec!["judge_unchecked".into()])
        );
    }
}

#[test]
fn a_new_policy_holds_for_later_runs_only() {
    let stricter = Policy {
        review_floor: 6,
        non_goals: "Speed".into(),
        ..Policy::default()
    };
    let research = TestResearch::governed();
    research.refuses(
        overrule(
            1,
            OverrideChange::Policy(Policy {
                review_floor: 7,
                ..Policy::default()
            }),
        ),
        "policy-out-of-range",
    );
    let research = research.then(overrule(1, OverrideChange::Policy(stricter)));
    research.refuses(
        overrule(1, OverrideChange::Pi("Another".into())),
        "override-version",
    );
    let fixture = TestStudy {
        study: research.study,
        random: research.random,
    }
    .then(
        Command::Create {
            plan: plan(BY_CODE),
        },
        &[],
    );
    let research = TestResearch::of(
        fixture
            .revealed(cases(), outputs(5), AFTER)
            .then(EVALUATE, &[]),
    );
    let research = research.then(reviewed(1, "R", 5)).then(reviewed(2, "R", 5));
    assert_eq!(
        [1, 2].map(|run| research.topic(ResearchTopic::Reviews(run))["accepted"] == true),
        [true, false]
    );
    research.verifies();
}

#[test]
fn the_figures_count_time_in_each_state_and_overturns_either_way() {
    let mut research = TestResearch::of(TestStudy::at(RunState::Frozen, ""))
        .with_people()
        .then(frame(Mode::Produce, Risk::L1))
        .then(gate(1));
    research.now_ms += 90_000;
    let steps = [
        overrule(
            1,
            OverrideChange::Gate {
                run: 1,
                status: GateStatus::Pass,
            },
        ),
        decide(1, Decision::Stop),
        overrule(
            1,
            OverrideChange::Gate {
                run: 1,
                status: GateStatus::Block,
            },
        ),
    ];
    let figures = steps
        .into_iter()
        .fold(research, TestResearch::then)
        .topic(ResearchTopic::Governance)["feedback"]
        .clone();
    assert_eq!(figures["overturned_to_proceed"], 1);
    assert_eq!(figures["overturned_to_hold"], 2);
    assert_eq!(
        figures["seconds_in_state"],
        json!({"draft": 0, "frozen": 90})
    );
    assert_eq!(figures["rejection_rate"], json!(null));
}

#[test]
fn only_the_same_work_or_a_later_version_makes_good_what_was_sent_back() {
    let of_event = |seq, accepted| {
        let handoff_record = Handoff {
            event: Some(seq),
            by: PI.into(),
            accepted,
            reasons: "Read".into(),
            ..Handoff::default()
        };
        ResearchStep::Handoff(handoff_record.into())
    };
    let research = TestResearch::governed();
    let first = research.study.events().len();
    let research = research
        .then(reviewed(1, "One", 5))
        .then(reviewed(1, "Two", 5))
        .then(of_event(first, false));
    let research = research.then(reviewed(1, "One", 6));
    let is_out = |seq| {
        !research
            .clone()
            .then(of_event(seq, true))
            .gate(1)
            .1
            .is_empty()
    };
    assert_eq!(
        [first, first + 1, first + 3].map(is_out),
        [false, true, false]
    );

    let back = TestResearch::governed().then(ResearchStep::Handoff(
        Handoff {
            accepted: false,
            reasons: "Gaps".into(),
            ..handoff()
        }
        .into(),
    ));
    assert_eq!(
        back.then(ResearchStep::Handoff(
            Handoff {
                from: "Another".into(),
                ..handoff()
            }
            .into()
        ))
        .gate(1)
        .1,
        ["sent_back"]
    );
}
