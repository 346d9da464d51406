//! `code`: the researcher's own function or command, run after the reveal.

use super::spec::{MetricSetting, ScoreRange, ScoreSource, ScorerSpec, UsualDirection};

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Code,
    settings: &[MetricSetting::Range],
    direction: UsualDirection::ByName,
    range: ScoreRange::Stated,
    unit: None,
    // It gets the label wherever the cases have any.
    uses_labels: |_| true,
};
