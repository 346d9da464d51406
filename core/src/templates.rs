//! Starting points for a plan or a lab in the user's language, and help with filling one in.

use sealbook_import::Direction;
use sealbook_messages::{code, tr};
use sealbook_stats::power::Noise;
use sealbook_study::persona::trial::LabelField;
use sealbook_study::persona::{ChatImport, Guidance, Protocol};
use sealbook_study::run::instrument::Instrument;
use sealbook_study::run::model::Judge;
use sealbook_study::run::plan::{Condition, Guardrail, Metric, Plan, Scorer};

use crate::wording::Catalogue;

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
    .settled(&Catalogue)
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
    .settled(&Catalogue)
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
    .settled(&Catalogue)
}

/// A judge with the usual prompt.
pub fn judge() -> Judge {
    Judge {
        prompt: tr!("judge-prompt"),
        ..Judge::default()
    }
}

/// A lab's usual settings, with its task and its raters' guide.
pub fn protocol() -> Protocol {
    Protocol {
        task: tr!("lab-task"),
        guide: LabelField::ALL.iter().copied().map(guidance).collect(),
        ..Protocol::default()
    }
}

/// The import of a chat under the usual protocol.
pub fn chat_import() -> ChatImport {
    ChatImport {
        protocol: protocol(),
        ..ChatImport::default()
    }
}

fn guidance(field: LabelField) -> Guidance {
    let name = code(&field);
    let mut meanings = Vec::new();
    for (position, value) in field.values().iter().enumerate() {
        meanings.push(if field.is_adequacy() {
            tr!("lab-adequacy-meaning", halves = position)
        } else {
            tr!("lab-meaning", value = format!("{name}_{value}"))
        });
    }
    Guidance {
        question: tr!("lab-question", field = name),
        instructions: tr!("lab-instructions", field = name),
        meanings,
    }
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
