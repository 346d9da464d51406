//! Starting points for a plan, and help with filling one in.

use super::analysis::Direction;
use super::plan::{Condition, Guardrail, Metric, Plan, Scorer};
use crate::{stats, tr};

/// Two prompts, scored against each case's label.
pub fn ab_test() -> Plan {
    let condition = |name: &str| Condition { name: name.to_owned(), ..Condition::default() };
    Plan {
        title: tr!("template-ab-title"),
        baseline: "A".to_owned(),
        conditions: vec![condition("A"), condition("B")],
        metrics: vec![Metric { name: "correct".to_owned(), ..Metric::default() }],
        ..Plan::default()
    }
    .settled()
}

/// Outputs that exist already, judged by people. Their prompts are declared empty.
pub(crate) fn rate_existing(conditions: &[String], baseline: String, costs: &[String]) -> Plan {
    let condition =
        |name: &String| Condition { name: name.clone(), prompt: Some(String::new()), ..Condition::default() };
    let quality = Metric { name: "quality".to_owned(), scorer: Scorer::Rating, primary: true, ..Metric::default() };
    let length = Metric { name: "length".to_owned(), scorer: Scorer::Length, ..Metric::default() };
    let has_length = costs.iter().any(|name| crate::import::key(name) == length.name);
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

/// A recorded cost is a guardrail from the start, so that the researcher states the trade they accept.
pub(crate) fn cost(name: &str) -> Metric {
    Metric {
        name: name.to_owned(),
        scorer: Scorer::Imported,
        direction: Some(Direction::Minimize),
        guardrail: Some(Guardrail { tolerance: 0.1, relative: true, non_inferiority: false }),
        ..Metric::default()
    }
}

/// What the researcher expects of two equally good conditions, case by case.
#[derive(Debug, Clone, Copy)]
pub enum Noise {
    /// The share of cases on which a 0/1 score differs.
    Discordance(f64),
    /// The standard deviation of the differences, in the tolerance's units.
    Spread(f64),
}

/// How often noise alone would breach a guardrail. `None` when the assumptions make no sense.
pub fn false_alarm_chance(cases: usize, tolerance: f64, noise: Noise) -> Option<f64> {
    match noise {
        _ if cases == 0 || tolerance < 0.0 => None,
        Noise::Discordance(share) => {
            (0.0..=1.0).contains(&share).then(|| stats::binary_breach_chance(cases, share, tolerance))
        }
        Noise::Spread(spread) => (spread > 0.0).then(|| stats::normal_breach_chance(cases, spread, tolerance)),
    }
}
