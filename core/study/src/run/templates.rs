//! Starting points for a plan, and help with filling one in.

use sealbook_import::Direction;
use sealbook_messages::tr;
use sealbook_stats::power::Noise;

use super::instrument::Instrument;
use super::plan::{Condition, Guardrail, Metric, Plan, Scorer};

/// Two prompts, scored against each case's label.
pub fn ab_test() -> Plan {
    let condition = |name: &str| Condition {
        name: name.to_owned(),
        ..Condition::default()
    };
    Plan {
        title: tr!("template-ab-title"),
        baseline: "A".to_owned(),
        conditions: vec![condition("A"), condition("B")],
        metrics: vec![Metric {
            name: "correct".to_owned(),
            ..Metric::default()
        }],
        ..Plan::default()
    }
    .settled()
}

/// A judge against known labels. It asks whether the evidence supports a claim, and not whether the
/// claim is true.
pub fn instrument_check() -> Plan {
    let positive = ["contradicted", "insufficient"].map(String::from).into();
    let pattern = Some(r"^\W*(supported|contradicted|insufficient)\W*$".to_owned());
    let name = "agrees".to_owned();
    let scorer = Scorer::Regex;
    Plan {
        title: tr!("instrument-title"),
        conditions: vec![Condition {
            name: "judge".to_owned(),
            prompt: Some(tr!("instrument-prompt")),
            ..Condition::default()
        }],
        metrics: vec![Metric {
            name,
            scorer,
            pattern,
            ignore_case: true,
            against_label: true,
            ..Metric::default()
        }],
        replicates: 3,
        instrument: Some(Instrument {
            positive,
            min_recall: Some(0.8),
            ..Instrument::default()
        }),
        ..Plan::default()
    }
    .settled()
}

/// Outputs that exist already, judged by people. Their prompts are declared empty.
pub(crate) fn rate_existing(conditions: &[String], baseline: String, costs: &[String]) -> Plan {
    let condition = |name: &String| Condition {
        name: name.clone(),
        prompt: Some(String::new()),
        ..Condition::default()
    };
    let quality = Metric {
        name: "quality".to_owned(),
        scorer: Scorer::Rating,
        primary: true,
        ..Metric::default()
    };
    let length = Metric {
        name: "length".to_owned(),
        scorer: Scorer::Length,
        ..Metric::default()
    };
    let has_length = costs
        .iter()
        .any(|name| sealbook_import::key(name) == length.name);
    Plan {
        title: tr!("template-existing-title"),
        baseline,
        conditions: conditions.iter().map(condition).collect(),
        metrics: [quality]
            .into_iter()
            .chain(costs.iter().map(|name| cost(name)))
            .chain((!has_length).then_some(length))
            .collect(),
        ..Plan::default()
    }
    .settled()
}

/// A recorded cost is a guardrail from the start, so that the researcher states the trade they
/// accept.
pub fn cost(name: &str) -> Metric {
    Metric {
        name: name.to_owned(),
        scorer: Scorer::Imported,
        direction: Some(Direction::Minimize),
        guardrail: Some(Guardrail {
            tolerance: 0.1,
            relative: true,
            non_inferiority: false,
        }),
        ..Metric::default()
    }
}

/// How often noise alone would breach a guardrail. `None` when the assumptions make no sense.
pub fn false_alarm_chance(cases: usize, tolerance: f64, noise: Noise) -> Option<f64> {
    match noise {
        _ if cases == 0 || tolerance < 0.0 => None,
        Noise::Discordance(share) => (0.0..=1.0)
            .contains(&share)
            .then(|| sealbook_stats::binary_breach_chance(cases, share, tolerance)),
        Noise::Spread(spread) => {
            (spread > 0.0).then(|| sealbook_stats::normal_breach_chance(cases, spread, tolerance))
        }
    }
}
