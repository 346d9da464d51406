//! Freezing a goal, and cycles that a person runs.

use sealbook_core::research_view::ResearchTopic;
use sealbook_core::{Source, research_view};
use sealbook_study::research::*;
use sealbook_study::study::{Command, Due};
use serde_json::json;

use super::harness::*;
use super::steps::*;
use crate::harness::{EVALUATE, add_cases, assert_says, reveal, table};

const CYCLE: &str = "diagnosis = 'It is vague'\nwhy = 'It is direct'\nchosen = 1\nhypotheses = [
    { claim = 'Thinking helps', prompt = 'Think: {{input}}' },
    { claim = 'It is too long', prompt = 'Go: {{input}}', counter_angle = true },\n]\n";

/// The step for the usual cycle, after an edit to its TOML.
pub fn cycle(edit: impl Fn(&str) -> String) -> ResearchStep {
    ResearchStep::Cycle(toml::from_str(&edit(CYCLE)).unwrap())
}

impl TestResearch {
    /// Takes the latest run from frozen to evaluated.
    pub fn by_hand(mut self) -> Self {
        let run = self.study.run(None).unwrap();
        self.answer(Due::new(run, options()).unwrap(), usize::MAX);
        for step in [Command::Seal, reveal(), EVALUATE] {
            self.perform(None, step, &[]).unwrap();
        }
        self
    }

    fn next_key(&self) -> String {
        research_view::research_view(&self.study, self.now_ms)
            .goal
            .unwrap()
            .next_key
    }
}

#[test]
fn a_goal_needs_each_of_its_six_fields_and_usable_caps() {
    let refusal = |text: String| Goal::from_toml(&Source::new("goal.toml", text)).unwrap_err();
    for line in GOAL.lines().take(6) {
        let problem = refusal(GOAL.replace(line, ""));
        assert_eq!(problem.code, "goal-fields-blank");
        assert_says(&problem.message, line.split(' ').next().unwrap());
    }
    let edits = [
        ("cycles = 3", "cycles = 0", "goal-caps"),
        ("caps =", "held_out = 0\ncaps =", "goal-held-out"),
        (", beats_baseline = true", "", "rubric-criterion-empty"),
        ("outcome", "outcom", "goal-unreadable"),
        (
            "http://127.0.0.1:1/v1",
            "http://127.0.0.1:1/v1?key=secret",
            "key-in-plan",
        ),
    ];
    for (from, to, code) in edits.iter() {
        assert_eq!(refusal(GOAL.replacen(from, to, 1)).code, *code);
    }
}

#[test]
fn a_freeze_is_refused_where_no_confirmation_could_pass() {
    // Seven cases that all differ give p = 2/128, and six give 2/64, which is above 0.05 / 2.
    TestResearch::draft(PLAN, 28)
        .then(freezing(goal(GOAL)))
        .refuses(freezing(goal(GOAL)), "goal-exists");
    assert_says(
        &TestResearch::draft(PLAN, 27).refuses(freezing(goal(GOAL)), "goal-slices-small"),
        "6 independent cases",
    );
    let draft = TestResearch::draft(PLAN, 80);
    draft.refuses(
        freezing(Goal {
            held_out: 1.0,
            ..goal(GOAL)
        }),
        "goal-no-tuning",
    );
    draft.refuses(
        freezing(goal(&GOAL.replace("'correct'", "'wrong'"))),
        "metric-not-compared",
    );
    draft.refuses(
        freezing(goal(
            &GOAL.replace("beats_baseline = true", "ece_at_most = 0.1"),
        )),
        "rubric-calibration",
    );
    let notes = format!(
        "made-up  QUESTION #{}?",
        parts(&TestResearch::new(goal(GOAL)).backup())[2][0]
    );
    draft.refuses(
        freezing(Goal {
            notes,
            ..goal(GOAL)
        }),
        "goal-quotes-held-out",
    );
    TestResearch::governed().refuses(freezing(goal(GOAL)), "goal-needs-draft");
}

#[test]
fn cases_of_one_cluster_or_with_one_text_stay_together() {
    let mut research = TestResearch::draft(PLAN, 2);
    let cases = table("case,cluster,input,label", 180, |i| {
        format!(
            "id-{i},g{},Question {},gold",
            i / 3,
            i - usize::from(i % 6 == 3)
        )
    });
    let Command::AddCases { choices, .. } = add_cases() else {
        unreachable!()
    };
    research
        .perform(
            None,
            Command::AddCases {
                choices,
                replace: true,
                from_outputs: false,
            },
            &[cases],
        )
        .unwrap();
    let parts = parts(&research.then(freezing(goal(GOAL))).backup());
    assert_eq!(parts.iter().map(Vec::len).collect::<Vec<_>>(), [96, 42, 42]);
    assert!(
        parts
            .iter()
            .all(|part| part.iter().all(|case| part.contains(&(case / 6 * 6))))
    );
}

#[test]
fn a_cycle_needs_distinct_hypotheses_a_counter_angle_and_a_budget_that_fits() {
    let research = TestResearch::new(goal(GOAL));
    let edits = [
        ("It is vague", " ", "cycle-fields-blank"),
        ("Go: ", "THINK:  ", "cycle-not-distinct"),
        (", counter_angle = true", "", "cycle-no-counter-angle"),
        ("chosen = 1", "chosen = 3", "cycle-choice"),
        ("Think:", "Answer:", "cycle-no-change"),
        ("Thinking helps", "", "cycle-hypotheses"),
        (
            "chosen = 1",
            "chosen = 1\nplan.calls = 79",
            "cycle-over-budget",
        ),
    ];
    for (from, to, code) in edits.iter() {
        research.refuses(cycle(|text| text.replace(from, to)), code);
    }
    let quoting = |part: usize| {
        let quotation = format!(
            "Made-up question #{}? Think",
            parts(&research.backup())[part][0]
        );
        cycle(|text| text.replace("Think", &quotation))
    };
    research.refuses(quoting(2), "cycle-quotes-held-out");
    research.clone().then(quoting(0));
    let started = research.then(cycle(|text| format!("{text}plan.calls = 80")));
    let plan = research_view::topic(&started.study, ResearchTopic::Cycle(1), 0)
        .unwrap()
        .tables
        .pop()
        .unwrap()
        .table
        .rows;
    assert_eq!(plan[0][1], "Thinking helps");
    assert_eq!(plan[2][1], "The same model");
    assert_eq!(plan[6][1], "80");
}

#[test]
fn a_person_is_led_from_a_cycle_to_convergence_and_cannot_skip_a_step() {
    let converged = || ending(GoalEnding::Converged, "");
    let research = TestResearch::new(Goal {
        proposer: None,
        reviewers: vec![],
        ..goal(GOAL)
    })
    .with_people();
    assert_eq!(research.next_key(), "cycle");
    research.refuses(ending(GoalEnding::BudgetExhausted, ""), "goal-no-cap");
    let research = research
        .then(cycle(|text| text.replace("chosen = 1", "chosen = 2")))
        .by_hand()
        .then(cycle(str::to_owned));
    assert_eq!(research.next_key(), "run");
    for cycle in [1, 2] {
        research.refuses(ResearchStep::Confirm { cycle }, "cycle-unconfirmable");
    }
    let research = research.by_hand().then(reviewed(3, "Made-up Reviewer", 6));
    assert_eq!(research.next_key(), "confirm");
    research.refuses(converged(), "goal-not-converged");
    let research = research.then(ResearchStep::Confirm { cycle: 2 }).by_hand();
    assert_eq!(research.next_key(), "review");
    assert_eq!(
        json!(
            research
                .study
                .run(None)
                .unwrap()
                .results()
                .unwrap()
                .evidence
        ),
        json!("preregistered")
    );
    research.refuses(ResearchStep::Confirm { cycle: 2 }, "cycle-unconfirmable");
    research.refuses(converged(), "goal-not-converged");
    let research = research.then(reviewed(4, "Made-up Reviewer", 4));
    research.refuses(
        ending(GoalEnding::NoHeadroom, "Tired"),
        "goal-has-converged",
    );
    let research = research.then(converged());
    let titles: Vec<String> = research_view::goal_sections(&research.study, false, 0)
        .unwrap()
        .into_iter()
        .map(|(title, _)| title)
        .collect();
    assert_eq!(
        titles,
        [
            "The goal as frozen",
            "Cycle 1",
            "Cycle 2",
            "Result of the goal"
        ]
    );
    research.verifies();
}

#[test]
fn thresholds_hold_at_their_edge() {
    // `Go` is right on the tuning cases whose number divides by four.
    let right = parts(&TestResearch::new(goal(GOAL)).backup())[0]
        .iter()
        .filter(|case| case.is_multiple_of(4))
        .count() as f64
        / 40.0;
    let rubric = format!(
        "at_least = {right}, at_most = {right} }}, {{ metric = 'correct', at_least = {}, \
            at_most = {}",
        right + 1e-6,
        right - 1e-6
    );
    let research = TestResearch::new(goal(&GOAL.replace("beats_baseline = true", &rubric)));
    let research = research
        .then(cycle(|text| text.replace("chosen = 1", "chosen = 2")))
        .by_hand();
    let marks = research.topic(ResearchTopic::Cycle(1))["tuning"]["marks"].clone();
    assert_eq!(
        [0, 1, 2, 3].map(|index| marks[index]["holds"] == true),
        [true, true, false, false]
    );
}

#[test]
fn a_forged_ending_or_split_is_caught() {
    let mut research = TestResearch::new(goal(GOAL));
    research.catches("\"held_out\":0.5", "\"held_out\":0.6", "parts");
    research.proposer = proposing(&["Hurry"]);
    research.run_loop();
    research.catches(
        "budget_exhausted",
        "converged",
        "no confirmation has passed",
    );
}

#[test]
fn private_cases_stay_private_and_verify_whatever_becomes_of_the_draft_or_a_cycles_run() {
    let mut research = TestResearch::draft(&format!("private = ['cases', 'prompts']\n{PLAN}"), 80)
        .then(freezing(goal(GOAL)));
    research
        .perform(
            Some(1),
            Command::ChangePlan {
                plan: crate::harness::plan(""),
            },
            &[],
        )
        .unwrap();
    assert!(
        !research
            .study
            .export(crate::harness::BUNDLE)
            .contains("Made-up question")
    );
    let mut research = research.then(cycle(str::to_owned)).by_hand();
    for step in [Command::Clone, Command::Freeze] {
        research.perform(None, step, &[]).unwrap();
    }
    let research = research.by_hand();
    research.verifies();
    let shows = |with_private| {
        format!(
            "{:?}",
            research_view::goal_sections(&research.study, with_private, 0).unwrap()
        )
        .contains("Think")
    };
    assert_eq!([false, true].map(shows), [false, true]);
}
