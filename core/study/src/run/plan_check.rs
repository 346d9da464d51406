//! What makes a plan valid.

use std::collections::BTreeSet;

use sealbook_import::{Direction, key};
use sealbook_ledger::{Problem, Result, bad_input, limits};
use sealbook_messages::{code, some_of};

use super::analysis::settings_problems;
use super::plan::{Aspect, Metric, Plan, Scorer};
use super::scorers::{MetricSetting, TextScorer};
use crate::fragments;

impl Plan {
    /// Everything wrong with the plan itself. A draft may have these; a frozen run may not.
    pub fn problems(&self) -> Vec<Problem> {
        let conditions = self.condition_names();
        let primaries = self.metrics.iter().filter(|metric| metric.primary).count();
        let checks = [
            self.title
                .trim()
                .is_empty()
                .then(|| bad_input!("plan-no-title")),
            (conditions.len() < 2 && self.instrument.is_none())
                .then(|| bad_input!("plan-too-few-conditions")),
            name_problem(conditions.iter().map(String::as_str), "condition"),
            (!conditions.is_empty() && !conditions.contains(&self.baseline)).then(|| {
                bad_input!(
                    "unknown-condition",
                    condition = self.baseline,
                    known = some_of(&conditions)
                )
            }),
            self.metrics
                .is_empty()
                .then(|| bad_input!("plan-no-metric")),
            name_problem(
                self.metrics.iter().map(|metric| metric.name.as_str()),
                "metric",
            ),
            (!self.metrics.is_empty() && primaries != 1)
                .then(|| bad_input!("plan-one-primary", count = primaries)),
            (self.minimum_effect < 0.0)
                .then(|| bad_input!("plan-negative", setting = "minimum_effect")),
            (self.replicates == 0).then(|| bad_input!("plan-zero", setting = "replicates")),
            (self.raters_per_item == 0)
                .then(|| bad_input!("plan-zero", setting = "raters_per_item")),
            self.sample
                .is_some_and(|sample| sample.size == 0)
                .then(|| bad_input!("plan-zero", setting = "sample.size")),
            self.check_recordable().err(),
        ];
        let has_prompts = self
            .conditions
            .iter()
            .all(|condition| condition.prompt.is_some());
        let unplanned = Aspect::ALL
            .iter()
            .filter(|_| self.generation.is_none())
            .filter(|&&aspect| {
                (has_prompts || aspect != Aspect::Prompt)
                    && self.differs_in(aspect)
                    && !self.varies.contains(&aspect)
            })
            .map(|aspect| bad_input!("plan-unplanned-difference", aspect = code(aspect)));
        (checks.into_iter().flatten())
            .chain(unplanned)
            .chain(self.metrics.iter().flat_map(metric_problems))
            .chain(self.procedure_problems())
            .chain(self.pilot_problems())
            .chain(self.instrument_problems())
            .chain(
                self.check_callers_recordable()
                    .map(|()| self.model_problems())
                    .unwrap_or_default(),
            )
            .chain(settings_problems(
                conditions.len(),
                self.alpha,
                self.resamples,
                &self.seeds,
            ))
            .collect()
    }

    /// Even a draft must fit canonical JSON and the limits.
    pub(crate) fn check_recordable(&self) -> Result<()> {
        let of_metric = |metric: &Metric| {
            let options = metric
                .question
                .iter()
                .flat_map(|question| &question.options)
                .filter_map(|option| option.value);
            let tolerance = metric.guardrail.map(|guardrail| guardrail.tolerance);
            options
                .chain(metric.range.into_iter().flatten())
                .chain(tolerance)
                .chain([metric.within])
                .collect::<Vec<_>>()
        };
        let thresholds = self
            .instrument
            .iter()
            .flat_map(|instrument| instrument.thresholds())
            .flatten();
        let others = thresholds.chain(self.pilot.as_ref().map(|pilot| pilot.value));
        let mut numbers = self
            .metrics
            .iter()
            .flat_map(of_metric)
            .chain([self.alpha, self.minimum_effect, self.rating.overlap])
            .chain(others);
        if !numbers.all(|number| number.abs() <= limits::SCORE_MAGNITUDE)
            || self.seeds.iter().any(|&seed| seed > limits::SAFE_INTEGER)
        {
            return Err(bad_input!("plan-number-out-of-range"));
        }
        if self
            .conditions
            .iter()
            .flat_map(|condition| &condition.prompt)
            .any(|prompt| prompt.len() > limits::TEXT_BYTES)
        {
            return Err(bad_input!(
                "text-too-long",
                limit = limits::TEXT_BYTES >> 20
            ));
        }
        self.check_callers_recordable()
    }
}

/// Names are matched to columns without regard to case or spacing, so they must differ by more.
fn name_problem<'a>(mut names: impl Iterator<Item = &'a str>, what: &str) -> Option<Problem> {
    let mut seen = BTreeSet::new();
    names.find_map(|name| match name.trim() {
        "" => Some(bad_input!("plan-blank-name", what = what)),
        _ => (!seen.insert(key(name)))
            .then(|| bad_input!("plan-name-twice", what = what, name = name)),
    })
}

fn metric_problems(metric: &Metric) -> Vec<Problem> {
    let misplaced = MetricSetting::ALL
        .iter()
        .filter(|setting| setting.is_set_in(metric) && !metric.scorer.takes(**setting))
        .map(|setting| {
            bad_input!(
                "plan-setting-unused",
                setting = code(setting),
                scorer = code(&metric.scorer)
            )
        });
    let checks = [
        TextScorer::new(metric, sealbook_ledger::versions::Versions::CURRENT.rules).err(),
        (metric.within < 0.0).then(|| bad_input!("plan-negative", setting = "within")),
        metric
            .guardrail
            .is_some_and(|guardrail| guardrail.tolerance < 0.0)
            .then(|| bad_input!("plan-negative", setting = "tolerance")),
        metric
            .range
            .is_some_and(|[low, high]| low >= high)
            .then(|| bad_input!("plan-empty-range")),
        metric
            .direction
            .is_none()
            .then(|| bad_input!("plan-no-direction")),
        (metric.scorer == Scorer::Judge && metric.judge.is_none())
            .then(|| bad_input!("plan-setting-missing", setting = "judge")),
        (metric.judge.is_some()
            && metric
                .question
                .as_ref()
                .is_some_and(|question| question.free_text.is_some()))
        .then(|| {
            bad_input!(
                "plan-setting-unused",
                setting = "free_text",
                scorer = "judge"
            )
        }),
        (metric.scorer.asks_a_question() && metric.question.is_none())
            .then(|| bad_input!("plan-setting-missing", setting = "question")),
        (metric.is_preference() && metric.direction() != Direction::Maximize)
            .then(|| bad_input!("preference-direction")),
        metric
            .question
            .as_ref()
            .and_then(|question| question.check().err()),
    ];
    let place = fragments::metric(&metric.name);
    misplaced
        .chain(checks.into_iter().flatten())
        .map(|problem| problem.at(&place))
        .collect()
}
