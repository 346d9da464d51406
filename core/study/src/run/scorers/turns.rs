//! `turns`: how many turns the assistant takes in an output.

use sealbook_import::content::TurnRole;

use super::reading::ScoredOutput;
use super::spec::{OrGap, ScoreRange, ScoreSource, ScorerSpec, UsualDirection};
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Turns {
        check: |_| Ok(()),
        score,
    },
    settings: &[],
    direction: UsualDirection::LESS_IS_BETTER,
    range: ScoreRange::OfQuestion,
    unit: None,
    uses_labels: Metric::shows_reference,
};

fn score(_metric: &Metric, output: &ScoredOutput) -> OrGap<f64> {
    let roles = output.turns.iter().map(|turn| turn.role);
    Ok(roles.filter(|&role| role == TurnRole::Assistant).count() as f64)
}
