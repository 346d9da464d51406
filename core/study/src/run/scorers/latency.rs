//! `latency`: how long the call's last attempt took.

use super::spec::{ScoreRange, ScoreSource, ScorerSpec, UsualDirection};
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Call(|_, call| call.latency_ms.map(f64::from)),
    settings: &[],
    direction: UsualDirection::LESS_IS_BETTER,
    range: ScoreRange::OfQuestion,
    unit: Some("ms"),
    uses_labels: Metric::shows_reference,
};
