//! `imported`: scores that were made elsewhere, and come in a file.

use super::spec::{MetricSetting, ScoreRange, ScoreSource, ScorerSpec, UsualDirection};
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Imported,
    settings: &[MetricSetting::Range],
    direction: UsualDirection::ByName,
    range: ScoreRange::Stated,
    unit: None,
    uses_labels: Metric::shows_reference,
};
