//! From choices between two outputs to win rates.

use sealbook_core::{Results, view};
use sealbook_import::Gap;
use sealbook_study::run::analysis::{Note, Verdict};

use crate::harness::*;
use crate::raters::*;

/// Picks the output that `merit` ranks higher, on whichever side it is.
fn by(merit: impl Fn([usize; 3]) -> usize) -> impl Fn(&[[usize; 3]]) -> RaterChoice {
    move |pair| Ok([1, 2, 0][(merit(pair[0]).cmp(&merit(pair[1])) as i8 + 1) as usize])
}

fn rated(fixture: TestStudy, choose: impl Fn(&[[usize; 3]]) -> RaterChoice) -> TestStudy {
    fixture
        .then(issue(&["a"]), &[])
        .rate("a", choose)
        .evaluated()
}

fn win_rates(results: &Results) -> Vec<(&str, &str, f64)> {
    let rate = |difference: Option<f64>| ((1.0 + difference.unwrap()) / 2.0 * 1e9).round() / 1e9;
    results
        .contrasts
        .iter()
        .map(|contrast| {
            (
                contrast.baseline.as_str(),
                contrast.candidate.as_str(),
                rate(contrast.mean_diff),
            )
        })
        .collect()
}

#[test]
fn a_rater_who_always_picks_the_left_gives_one_half() {
    let fixture = rated(
        to_rate(&format!("contrasts = 'all_pairs'\n{PREFERENCE}"), 3, 12),
        |_| Ok(0),
    );
    assert_eq!(
        win_rates(&fixture.results()),
        [
            ("plain", "terse", 0.5),
            ("plain", "witty", 0.5),
            ("terse", "witty", 0.5)
        ]
    );
    assert_says(&fixture.panel().findings[0], "100% (36 of 36");
    assert_says(&fixture.panel().findings[0], "a bias of position");
}

#[test]
fn a_known_preference_gives_its_win_rate_with_an_interval() {
    // Of 20 cases the candidate wins 15, ties 2 and loses 3.
    let merit = |[condition, case, _]: [usize; 3]| {
        if condition == 0 {
            1
        } else {
            usize::from(case >= 3) + usize::from(case >= 5)
        }
    };
    let fixture = rated(to_rate(PREFERENCE, 2, 20), by(merit));
    let results = fixture.results();
    let report = view::analysis(&fixture.study, fixture.run())
        .unwrap()
        .report;
    let contrast = &results.contrasts[0];
    assert_eq!(win_rates(&results), vec![("plain", "terse", 0.8)]);
    assert_eq!(contrast.fixed, 15);
    assert_eq!(contrast.broken, 3);
    assert_close(mean(&results, "better", "terse"), 0.8);
    assert!(contrast.ci_lo.unwrap() > 0.0 && results.gate.unwrap().verdict == Verdict::Adopt);
    assert_says(&report.finding("terse").unwrap().sentence, "win rate of 80");
    assert!(!fixture.panel().findings[0].contains("bias"));
}

#[test]
fn three_conditions_meet_the_baseline_or_each_other() {
    let merit = |[condition, case, _]: [usize; 3]| {
        [
            2,
            if case < 2 { 4 } else { 0 },
            if case < 7 { 3 } else { 1 },
        ][condition]
    };
    let results = |settings| {
        rated(
            to_rate(&format!("{settings}\n{PREFERENCE}"), 3, 10),
            by(merit),
        )
        .results()
    };
    let all = [
        ("plain", "terse", 0.2),
        ("plain", "witty", 0.7),
        ("terse", "witty", 0.8),
    ];
    assert_eq!(win_rates(&results("")), all[..2]);
    assert_eq!(win_rates(&results("contrasts = 'all_pairs'")), all);
    assert_eq!(
        win_rates(&results("baseline = 'witty'")),
        [("witty", "plain", 0.3), ("witty", "terse", 0.2)]
    );
}

#[test]
fn raters_who_saw_opposite_sides_agree() {
    let fixture =
        to_rate(&format!("raters_per_item = 2\n{PREFERENCE}"), 2, 12).then(issue(&["a", "b"]), &[]);
    let sides = |rater| {
        fixture
            .packet(rater)
            .items
            .iter()
            .map(shown)
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_ne!(sides("a"), sides("b"));
    let fixture = fixture
        .rate("a", by(|[condition, ..]| 1 - condition))
        .rate("b", by(|[condition, ..]| 1 - condition));
    assert_eq!(
        fixture.panel().questions[0].report.agreement.to_json()["raw_agreement"],
        1.0
    );
    let results = fixture.evaluated().results();
    assert_eq!(win_rates(&results), [("plain", "terse", 0.0)]);
    assert!(!results.gate.unwrap().notes.contains(&Note::NoHeadroom));
}

#[test]
fn replicates_are_averaged_and_are_no_further_cases() {
    let merit = |[condition, _, replicate]: [usize; 3]| {
        if condition == 0 {
            1
        } else {
            2 * usize::from(replicate > 0)
        }
    };
    let results = rated(
        to_rate(&format!("replicates = 4\n{PREFERENCE}"), 2, 5),
        by(merit),
    )
    .results();
    assert_eq!(win_rates(&results), vec![("plain", "terse", 0.75)]);
    assert_eq!(results.contrasts[0].n, 5);
}

#[test]
fn a_failure_loses_unless_the_plan_says_null_and_is_counted_for_its_own_condition() {
    // The baseline fails cases 0 and 1, and the candidate 1 to 3. The candidate wins the other six.
    let output = |condition: usize, case, replicate| {
        usual_output(condition, case, replicate)
            .filter(|_| ![0..2, 1..4][condition].contains(&case))
    };
    let results = |rule| {
        let fixture = with_outputs(
            plan_of(&NAMES[..2], &format!("on_failure = '{rule}'\n{PREFERENCE}")),
            10,
            output,
        );
        rated(fixture, by(|[condition, ..]| condition)).results()
    };
    let worst = results("worst");
    let null = results("null");
    assert_eq!(win_rates(&worst)[0].2, 0.75);
    assert_eq!(worst.contrasts[0].n, 10);
    assert_eq!(win_rates(&null)[0].2, 1.0);
    assert_eq!(null.contrasts[0].n, 6);
    assert_close(null.gate.as_ref().unwrap().candidates[0].cautious_diff, 0.2);
    for results in [worst, null] {
        assert_eq!(results.conditions[0].failures, 2);
        assert_eq!(results.conditions[1].failures, 3);
    }
}

#[test]
fn cannot_judge_is_no_tie() {
    let choose = |pair: &[[usize; 3]]| {
        if pair[0][1] < 2 {
            Err(String::new())
        } else {
            by(|[condition, ..]| condition)(pair)
        }
    };
    let results = rated(to_rate(PREFERENCE, 2, 6), choose).results();
    assert_eq!(win_rates(&results)[0].2, 1.0);
    assert_eq!(results.conditions[1].nulls[&Gap::CannotJudge], 2);
}

#[test]
fn a_candidate_is_not_adopted_on_the_few_pairs_that_could_be_judged() {
    let verdict = |judged: usize| {
        let choose = |pair: &[[usize; 3]]| {
            if pair[0][1] < judged {
                by(|output| output[0])(pair)
            } else {
                Err("garbled".into())
            }
        };
        rated(to_rate(PREFERENCE, 2, 20), choose)
            .results()
            .gate
            .unwrap()
            .verdict
    };
    assert_eq!(verdict(9), Verdict::Inconclusive);
    assert_eq!(verdict(15), Verdict::Adopt);
}

#[test]
fn too_many_pairs_are_refused_at_the_freeze() {
    let names: Vec<String> = (0..200).map(|i| format!("v{i}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let blockers = |metrics| {
        let fixture = TestStudy::new(plan_of(
            &names,
            &format!("contrasts = 'all_pairs'\nreplicates = 20\n{metrics}"),
        ));
        fixture
            .then(add_cases(), &[cases()])
            .view()
            .blockers
            .into_iter()
            .map(|problem| problem.code)
            .collect::<Vec<_>>()
    };
    assert_eq!(blockers(PREFERENCE), vec!["too-many-pairs".to_owned()]);
    assert_eq!(blockers(YES_NO), [""; 0]);
}
