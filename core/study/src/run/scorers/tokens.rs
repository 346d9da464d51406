//! `tokens`: the tokens of the prompt and the reply together, as the server counted them.

use super::spec::{ScoreRange, ScoreSource, ScorerSpec, UsualDirection};
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Call(|_, call| {
        let tokens = call.reading.input_tokens? + call.reading.output_tokens?;
        Some(tokens as f64)
    }),
    settings: &[],
    direction: UsualDirection::LESS_IS_BETTER,
    range: ScoreRange::OfQuestion,
    unit: None,
    uses_labels: Metric::shows_reference,
};
