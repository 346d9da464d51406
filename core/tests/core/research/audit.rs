//! The patrol's alerts, and F4.

use sealbook_core::research_view::BackupState;
use sealbook_study::research::*;
use sealbook_study::run::RunState;
use sealbook_study::study::Command;

use super::feedback::judged;
use super::rig::Rig;
use super::steps::*;
use crate::harness::*;

const DAY_MS: i64 = 86_400_000;

fn open(rig: &Rig, backed_up: Option<usize>) -> Vec<String> {
    let explanation = sealbook_core::research_view::audit(
        &rig.book,
        BackupState::Here(backed_up),
        rig.now_ms,
        &mut |_| {},
    )
    .unwrap()
    .explanation;
    let alerts: Vec<String> = explanation.json["alerts"]
        .as_array()
        .unwrap()
        .iter()
        .map(|own| own["id"].as_str().unwrap().to_owned())
        .collect();
    assert_eq!(explanation.holds(), alerts.is_empty());
    alerts
}

fn alerts(rig: &Rig) -> Vec<String> {
    open(rig, Some(usize::MAX))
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
    let mut rig = Rig::of(TestStudy::at(RunState::Frozen, ""));
    rig.now_ms += 30 * DAY_MS;
    assert_eq!(alerts(&rig), [""; 0]);
    rig.refuses(resolve("stale-1-frozen"), "alert-unknown");
    rig.now_ms += 1;
    let abandon = |mut rig: Rig| {
        rig.perform(
            None,
            Command::Abandon {
                reason: "Too late".into(),
            },
            &[],
        )
        .unwrap();
        rig
    };
    let resolved = rig.clone().then(resolve("stale-1-frozen"));
    let passing = abandon(rig.clone());
    for own in [&rig, &resolved, &passing].iter() {
        assert_eq!(alerts(own), ["stale-1-frozen"]);
    }
    for own in [abandon(resolved), passing.then(resolve("stale-1-frozen"))].iter() {
        assert_eq!(alerts(own), [""; 0]);
    }
}

#[test]
fn a_backup_is_missed_until_one_holds_the_last_change_of_state() {
    let rig = Rig::governed();
    let evaluated = crate::verify::position(&rig.bundle(), "run_evaluated");
    assert_eq!(
        [None, Some(evaluated), Some(evaluated + 1)].map(|events| open(&rig, events).concat()),
        ["backup", "backup", ""]
    );
    assert_eq!(
        open(&Rig::of(TestStudy::at(RunState::Draft, "")), None),
        [""; 0]
    );
}

#[test]
fn cases_are_worn_after_five_runs() {
    let again = |study: TestStudy, _| study.then(Command::Clone, &[]).then(Command::Freeze, &[]);
    let fifth = (0..4).fold(TestStudy::at(RunState::Evaluated, ""), again);
    assert_eq!(alerts(&Rig::of(fifth.clone())), [""; 0]);
    assert_eq!(alerts(&Rig::of(again(fifth, 4))), ["overuse-6"]);
}

#[test]
fn a_judge_that_answers_under_a_new_name_has_drifted() {
    let first = judged(TestStudy::default(), 0, "judge-2026");
    assert_eq!(
        alerts(&Rig::of(judged(first.clone(), 0, "judge-2026"))),
        [""; 0]
    );
    assert_eq!(
        alerts(&Rig::of(judged(first, 0, "judge-2027"))),
        ["drift-2"]
    );
}

#[test]
fn an_author_who_rates_is_noticed() {
    assert_eq!(alerts(&Rig::governed()), [""; 0]);
    assert_eq!(
        alerts(&Rig::governed().then(assign("First Rater", Duty::Author))),
        ["conflict-1"]
    );
}
