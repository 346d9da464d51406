//! The patrol's alerts, which stay open until they are resolved and pass.

use sealbook_core::research_view;
use sealbook_core::research_view::BackupState;
use sealbook_study::research::*;
use sealbook_study::run::RunState;
use sealbook_study::study::Command;

use super::feedback::judged;
use super::harness::TestResearch;
use super::steps::*;
use crate::harness::*;

const DAY_MS: i64 = 86_400_000;

fn open(research: &TestResearch, backed_up: Option<usize>) -> Vec<String> {
    let explanation = research_view::audit(
        &research.study,
        BackupState::Here(backed_up),
        research.now_ms,
        &mut |_| {},
    )
    .unwrap()
    .explanation;
    let alerts: Vec<String> = explanation.json["alerts"]
        .as_array()
        .unwrap()
        .iter()
        .map(|alert| alert["id"].as_str().unwrap().to_owned())
        .collect();
    assert_eq!(explanation.holds(), alerts.is_empty());
    alerts
}

fn alerts(research: &TestResearch) -> Vec<String> {
    open(research, Some(usize::MAX))
}

fn resolve(alert: &str) -> ResearchStep {
    ResearchStep::Resolve {
        alert: alert.into(),
        by: PI.into(),
        note: "Looked into".into(),
    }
}

#[test]
fn an_alert_closes_only_when_a_person_resolves_it_and_its_check_passes() {
    let mut research = TestResearch::of(TestStudy::at(RunState::Frozen, ""));
    research.now_ms += 30 * DAY_MS;
    assert_eq!(alerts(&research), [""; 0]);
    research.refuses(resolve("stale-1-frozen"), "alert-unknown");
    research.now_ms += 1;
    let abandon = |mut research: TestResearch| {
        research
            .perform(
                None,
                Command::Abandon {
                    reason: "Too late".into(),
                },
                &[],
            )
            .unwrap();
        research
    };
    let resolved = research.clone().then(resolve("stale-1-frozen"));
    let passing = abandon(research.clone());
    for variant in [&research, &resolved, &passing].iter() {
        assert_eq!(alerts(variant), ["stale-1-frozen"]);
    }
    for variant in [abandon(resolved), passing.then(resolve("stale-1-frozen"))].iter() {
        assert_eq!(alerts(variant), [""; 0]);
    }
}

#[test]
fn a_backup_is_missed_until_one_holds_the_last_change_of_state() {
    let research = TestResearch::governed();
    let evaluated = crate::verify::position(&research.bundle(), "run_evaluated");
    assert_eq!(
        [None, Some(evaluated), Some(evaluated + 1)].map(|events| open(&research, events).concat()),
        ["backup", "backup", ""]
    );
    assert_eq!(
        open(&TestResearch::of(TestStudy::at(RunState::Draft, "")), None),
        [""; 0]
    );
}

#[test]
fn cases_are_worn_after_five_runs() {
    let again =
        |fixture: TestStudy, _| fixture.then(Command::Clone, &[]).then(Command::Freeze, &[]);
    let fifth = (0..4).fold(TestStudy::at(RunState::Evaluated, ""), again);
    assert_eq!(alerts(&TestResearch::of(fifth.clone())), [""; 0]);
    assert_eq!(alerts(&TestResearch::of(again(fifth, 4))), ["overuse-6"]);
}

#[test]
fn a_judge_that_answers_under_a_new_name_has_drifted() {
    let first = judged(TestStudy::default(), 0, "judge-2026");
    assert_eq!(
        alerts(&TestResearch::of(judged(first.clone(), 0, "judge-2026"))),
        [""; 0]
    );
    assert_eq!(
        alerts(&TestResearch::of(judged(first, 0, "judge-2027"))),
        ["drift-2"]
    );
}

#[test]
fn an_author_who_rates_is_noticed() {
    assert_eq!(alerts(&TestResearch::governed()), [""; 0]);
    assert_eq!(
        alerts(&TestResearch::governed().then(assign("First Rater", Duty::Author))),
        ["conflict-1"]
    );
}
