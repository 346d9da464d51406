//! A packet depends on the secret and on what it shows, and on nothing else about a condition.

use proptest::prelude::*;
use sealbook_core::view;
use sealbook_study::run::rating::Packet;

use crate::harness::*;
use crate::raters::*;

fn all_packets(names: &[&str], prompt: &str, secret: [u8; 32]) -> Vec<String> {
    let mut plan = plan_of(names, EVERYTHING);
    for condition in &mut plan.conditions {
        condition.prompt = Some(format!("{prompt} {}", condition.name));
    }
    let mut fixture = with_outputs(plan, 4, |condition, case, replicate| {
        usual_output(condition, case, replicate).filter(|_| (condition, case) != (1, 3))
    });
    fixture.random = secret;
    let fixture = fully_rated(fixture);
    ["a", "b", "c"]
        .iter()
        .flat_map(|rater| fixture.packets(rater))
        .map(|packet| packet.to_json())
        .collect()
}

#[test]
fn renaming_conditions_and_changing_prompts_changes_no_byte() {
    let names = Just(vec![
        "Zulu",
        "alpha",
        "bravo",
        "한국어",
        "9 lives",
        "éclair",
    ])
    .prop_shuffle();
    let outcome = runner(16).run(
        &(names, "[a-z ]{0,20}", any::<[u8; 32]>()),
        |(names, prompt, secret)| {
            prop_assert!(
                all_packets(&names[..3], &prompt, secret) == all_packets(&NAMES, "Answer.", secret)
            );
            Ok(())
        },
    );
    outcome.unwrap();

    let one = all_packets(&NAMES, "", [1; 32]);
    let other = all_packets(&NAMES, "", [2; 32]);
    assert!(one.len() == 6 && one.iter().zip(&other).all(|(one, other)| one != other));
    for kind in [
        "\"first\"",
        "\"output\"",
        "Say yes",
        "Which made this?",
        "\"reference\"",
    ] {
        assert_says(&one.concat(), kind);
    }
}

/// Over many secrets, the largest gap from one half in how often condition 0 comes first at a
/// position or rank of id.
fn largest_bias(settings: &str, research: impl Fn(&mut Packet)) -> f64 {
    const SECRETS: u8 = 200;
    let fixture = to_rate(settings, 2, 5);
    let mut counts = std::collections::BTreeMap::new();
    for secret in 0..SECRETS {
        let mut packet = TestStudy {
            random: [secret; 32],
            ..fixture.clone()
        }
        .then(issue(&["a"]), &[])
        .packet("a");
        research(&mut packet);
        let mut by_id = packet.items.clone();
        by_id.sort_by_key(|item| item.id.clone());
        for (place, item) in packet.items.iter().chain(&by_id).enumerate() {
            *counts.entry(place).or_insert(0.0) +=
                f64::from(shown(item)[0][0] == 0) / f64::from(SECRETS);
        }
    }
    counts
        .values()
        .map(|share| (share - 0.5).abs())
        .fold(0.0, f64::max)
}

#[test]
fn id_position_and_side_do_not_predict_the_condition() {
    // Four standard errors of 200 coin tosses.
    const LIMIT: f64 = 0.14;
    let guessed = format!("{YES_NO}\nrating.guess = 'Which?'");
    for settings in [&guessed, PREFERENCE] {
        let bias = largest_bias(settings, |_| {});
        assert!(bias < LIMIT, "{bias}");
    }
    assert!(largest_bias(YES_NO, |packet| packet.items.sort_by_key(shown)) > LIMIT);
    assert!(
        largest_bias(YES_NO, |packet| {
            for item in &mut packet.items {
                item.id = format!("{:?}", shown(item));
            }
        }) > LIMIT
    );
}

#[test]
fn the_panel_names_no_condition_until_the_evaluation() {
    let fixture = fully_rated(to_rate(EVERYTHING, 3, 4));
    let said = |fixture: &TestStudy| {
        format!(
            "{:?}{:?}{:?}",
            fixture.panel(),
            fixture.view().rating,
            fixture.view().blockers
        )
    };
    assert!(!NAMES.iter().any(|name| said(&fixture).contains(name)));
    assert_eq!(
        view::without_each_rater(&fixture.study, fixture.run(), &mut |_| {})
            .unwrap_err()
            .code,
        "not-evaluated"
    );
    assert_says(&said(&fixture.evaluated()), "c1 (terse)");
}
