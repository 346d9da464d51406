//! `cost`: what the call cost at the plan's price.

use super::spec::{ScoreRange, ScoreSource, ScorerSpec, UsualDirection};
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Call(|run, call| run.cost_of(call)),
    settings: &[],
    direction: UsualDirection::LESS_IS_BETTER,
    range: ScoreRange::OfQuestion,
    unit: None,
    uses_labels: Metric::shows_reference,
};
