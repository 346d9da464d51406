//! Marking a run against each demand of the rubric.

use sealbook_ledger::Lookup;
use sealbook_ledger::versions::Versions;
use sealbook_stats::ROUNDING;
use sealbook_stats::calibration::{Forecast, expected_error};
use serde::Serialize;

use super::{Criterion, Demand};
use crate::persona::trial::Trial;
use crate::research::StudyRecords;
use crate::research::cycle::{Comparison, Cycle};
use crate::run::analysis::{Evidence, GuardrailOutcome, Results};
use crate::run::{Cell, Run, ScoreTable};

/// A run's marks, in the order of the rubric.
#[derive(Debug, Clone, Serialize)]
pub struct RubricMarks(pub Vec<RubricMark>);

/// Whether a run meets one demand, with the figure that decides it.
#[derive(Debug, Clone, Serialize)]
pub struct RubricMark {
    pub metric: Option<String>,
    pub demand: Demand,
    /// For `beats_baseline`, an alpha and a p.
    pub threshold: Option<f64>,
    pub value: Option<f64>,
    /// `None` where the texts that it rests on are withheld.
    pub holds: Option<bool>,
}

impl RubricMarks {
    /// The demands that are known not to be met.
    pub fn missed(&self) -> impl Iterator<Item = &RubricMark> {
        self.0.iter().filter(|mark| mark.holds == Some(false))
    }

    /// Whether every mark could be given.
    pub fn are_known(&self) -> bool {
        self.0.iter().all(|mark| mark.holds.is_some())
    }

    /// Whether all are met, as far as they are known.
    pub fn pass(&self) -> bool {
        self.missed().next().is_none()
    }
}

impl RubricMark {
    fn of_whole_run(demand: Demand, holds: bool) -> Self {
        Self {
            metric: None,
            demand,
            threshold: None,
            value: None,
            holds: Some(holds),
        }
    }
}

impl StudyRecords<'_> {
    /// Marks a test against the goal's rubric. `None` until the run is evaluated.
    pub fn marks(self, test: &Comparison, is_confirmation: bool) -> Option<RubricMarks> {
        let frozen = self.goal().ok()?;
        let results = test.run.results()?;
        let alpha = if is_confirmation {
            frozen.confirmation_alpha()
        } else {
            frozen.alpha
        };

        let mut marks = Vec::new();
        for criterion in &frozen.goal.verification {
            for (demand, threshold) in criterion.demands(alpha) {
                marks.push(self.mark(test, criterion, demand, threshold));
            }
        }
        if let Some(holds) = guardrails_hold(results) {
            marks.push(RubricMark::of_whole_run(Demand::Guardrails, holds));
        }
        if is_confirmation {
            let is_fresh = !matches!(
                results.evidence,
                Evidence::TrainingFit | Evidence::Exploratory
            );
            marks.push(RubricMark::of_whole_run(Demand::Fresh, is_fresh));
        }
        Some(RubricMarks(marks))
    }

    pub(crate) fn tuning_marks(self, cycle: &Cycle) -> Option<RubricMarks> {
        self.marks(&self.tuning(cycle)?, false)
    }

    pub(crate) fn confirmation_marks(self, cycle: &Cycle) -> Option<RubricMarks> {
        self.marks(&self.confirmation(cycle)?, true)
    }

    /// A run that was evaluated under an earlier method, with the results that today's gives it.
    pub fn by_current_method(self, run: &Run) -> Option<Run> {
        let results = run
            .results_by_current_method(self.runs, Lookup(&[self.blobs]))
            .ok()??;
        let mut run = run.under(Versions::CURRENT);
        run.evaluation.as_mut()?.results = results;
        Some(run)
    }

    pub(crate) fn score_table(self, run: &Run) -> Option<ScoreTable> {
        Lookup(&[self.blobs])
            .plain(run.evaluation.as_ref()?.scores)
            .ok()
    }

    fn mark(
        self,
        test: &Comparison,
        criterion: &Criterion,
        demand: Demand,
        threshold: f64,
    ) -> RubricMark {
        let metric = &criterion.metric;
        let value = match demand {
            Demand::BeatsBaseline => test.contrast(metric).and_then(|contrast| contrast.p_value),
            Demand::EceAtMost => self.calibration_error(test, criterion),
            _ => test.cautious_mean(metric, demand),
        };
        let noise = ROUNDING * threshold.abs().max(1.0);
        let holds = match demand {
            Demand::BeatsBaseline => Some(test.beats_baseline(metric, threshold)),
            // A lab's confidences stand in its predictions' texts.
            Demand::EceAtMost if test.run.trial().is_some() && test.run.lacks_texts => None,
            Demand::AtLeast => Some(value.is_some_and(|value| value >= threshold - noise)),
            _ => Some(value.is_some_and(|value| value <= threshold + noise)),
        };
        RubricMark {
            metric: Some(metric.clone()),
            demand,
            threshold: Some(threshold),
            value,
            holds,
        }
    }

    fn calibration_error(self, test: &Comparison, criterion: &Criterion) -> Option<f64> {
        let forecasts = match test.run.trial() {
            Some(trial) => predicted_forecasts(test, trial),
            None => self.scored_forecasts(test, criterion).unwrap_or_default(),
        };
        Some(test.cautious_error(expected_error(&forecasts)?, criterion))
    }

    /// The candidate's forecasts, where one metric holds its score and another its confidence.
    fn scored_forecasts(self, test: &Comparison, criterion: &Criterion) -> Option<Vec<Forecast>> {
        let table = self.score_table(test.run)?;
        let column = |name: &String| table.metrics.iter().position(|metric| metric == name);
        let score_column = column(&criterion.metric)?;
        let confidence_column = column(criterion.confidence.as_ref()?)?;

        let mut forecasts = Vec::new();
        for row in &table.rows {
            let value = |column: usize| row.scores.get(column)?.value();
            if row.condition == test.candidate
                && let Some(score) = value(score_column)
                && let Some(confidence) = value(confidence_column)
            {
                forecasts.push(Forecast {
                    confidence,
                    is_right: score >= 1.0,
                    squared_error: None,
                });
            }
        }
        Some(forecasts)
    }
}

/// The forecasts that a lab's candidate states in its predictions.
fn predicted_forecasts(test: &Comparison, trial: &Trial) -> Vec<Forecast> {
    let mut forecasts = Vec::new();
    for case in test.run.roster.keys() {
        if let Some(prediction) = test.run.prediction(&Cell::first(case, &test.candidate))
            && let Some(actual) = trial.labels.get(&Cell::actual(case))
        {
            forecasts.extend(prediction.forecast(actual));
        }
    }
    forecasts
}

/// `None` where the run has no guardrail.
fn guardrails_hold(results: &Results) -> Option<bool> {
    let candidates = &results.gate.as_ref()?.candidates;
    let checks: Vec<_> = candidates
        .iter()
        .flat_map(|judged| &judged.guardrails)
        .collect();
    if checks.is_empty() {
        return None;
    }
    Some(
        checks
            .iter()
            .all(|check| check.outcome == GuardrailOutcome::Held),
    )
}
