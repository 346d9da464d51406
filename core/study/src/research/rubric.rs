//! The rubric, and a run's marks against it. It is arithmetic on recorded results.

use sealbook_ledger::versions::{MethodVersion, Versions};
use sealbook_ledger::{Lookup, Result, bad_input, choices, strict};
use sealbook_messages::some_of;
use sealbook_stats::ROUNDING;
use sealbook_stats::calibration::{Forecast, expected_error};
use serde::Serialize;

use super::StudyRecords;
use super::cycle::Comparison;
use super::goal::Frozen;
use crate::run::analysis::{Contrast, Evidence, Flag, GuardrailOutcome, Results, Verdict};
use crate::run::{Cell, Run, ScoreTable};

strict! {
    /// What the candidate must reach on one metric.
    #[derive(Default)]
    #[serde(default)]
    pub struct Criterion {
        pub metric: String,
        pub at_least: Option<f64>,
        pub at_most: Option<f64>,
        pub beats_baseline: bool,
        /// The expected calibration error. A lab's predictions state their confidence.
        pub ece_at_most: Option<f64>,
        /// Elsewhere, the metric that holds each output's confidence.
        pub confidence: Option<String>,
    }
}

choices! {
    /// The last two are asked of every run, whatever the rubric.
    pub enum Demand { AtLeast, AtMost, BeatsBaseline, EceAtMost, Guardrails, Fresh }
}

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

#[derive(Debug, Clone, Serialize)]
pub struct RubricMarks(pub Vec<RubricMark>);

impl RubricMarks {
    pub fn missed(&self) -> impl Iterator<Item = &RubricMark> {
        self.0.iter().filter(|mark| mark.holds == Some(false))
    }

    pub fn are_known(&self) -> bool {
        self.0.iter().all(|mark| mark.holds.is_some())
    }

    /// As far as they are known.
    pub fn pass(&self) -> bool {
        self.missed().next().is_none()
    }
}

impl Criterion {
    pub(super) fn check(&self) -> Result<()> {
        let thresholds = || {
            [self.at_least, self.at_most, self.ece_at_most]
                .into_iter()
                .flatten()
        };
        let is_usable =
            thresholds().all(|value| value.abs() <= sealbook_ledger::limits::SCORE_MAGNITUDE);
        match is_usable && (self.beats_baseline || thresholds().next().is_some()) {
            true => Ok(()),
            false => Err(bad_input!("rubric-criterion-empty", metric = self.metric)),
        }
    }

    pub(super) fn check_against(&self, frozen: &Frozen) -> Result<()> {
        let find = |name: &String| {
            let known = || some_of(frozen.metrics.iter().map(|metric| &metric.name));
            let found = frozen.metrics.iter().find(|metric| metric.name == *name);
            found.ok_or_else(|| bad_input!("metric-not-compared", metric = name, known = known()))
        };
        let metric = find(&self.metric)?;
        let confidence = self.confidence.as_ref().map(find).transpose()?;
        let can_calibrate = match (&frozen.template, confidence) {
            (None, None) => metric.primary,
            (Some(_), Some(confidence)) => [metric, confidence]
                .iter()
                .all(|own| own.range() == Some([0.0, 1.0])),
            _ => false,
        };
        match self.ece_at_most.is_some() || confidence.is_some() {
            true if !can_calibrate || self.ece_at_most.is_none() => {
                Err(bad_input!("rubric-calibration", metric = self.metric))
            }
            _ => Ok(()),
        }
    }

    /// Each demand, with its threshold.
    pub fn demands(&self, alpha: f64) -> impl Iterator<Item = (Demand, f64)> + use<> {
        let all = [
            (Demand::AtLeast, self.at_least),
            (Demand::AtMost, self.at_most),
            (Demand::BeatsBaseline, self.beats_baseline.then_some(alpha)),
            (Demand::EceAtMost, self.ece_at_most),
        ];
        all.into_iter()
            .filter_map(|(demand, threshold)| Some((demand, threshold?)))
    }
}

impl<'a> Comparison<'a> {
    pub fn contrast(&self, metric: &str) -> Option<&'a Contrast> {
        let is_own = |own: &&Contrast| {
            own.metric == metric && own.baseline == self.baseline && own.candidate == self.candidate
        };
        self.run.results()?.contrasts.iter().find(is_own)
    }

    /// The difference, signed so that larger is better.
    pub fn gain(&self, metric: &str) -> Option<f64> {
        let direction = self
            .run
            .results()?
            .metrics
            .iter()
            .find(|own| own.name == metric)?
            .direction;
        Some(direction.gain(self.contrast(metric)?.mean_diff?))
    }

    pub fn mean(&self, metric: &str, condition: &str) -> Option<f64> {
        self.run
            .results()?
            .conditions
            .iter()
            .find(|own| own.metric == metric && own.name == condition)?
            .mean
    }

    /// The share of a condition's scores that it should have and lacks. Method version 1 passes
    /// over them.
    pub fn lacking_share(&self, metric: &str, condition: &str) -> f64 {
        let means = self
            .run
            .results()
            .filter(|_| self.run.versions.method != MethodVersion::V1);
        let mean = means.and_then(|results| {
            results
                .conditions
                .iter()
                .find(|mean| mean.metric == metric && mean.name == condition)
        });
        let mut cells = self.run.roster.len() * self.run.plan.replicates as usize;
        let mut lacking = 0;
        for (gap, count) in mean.into_iter().flat_map(|mean| &mean.nulls) {
            if gap.lies_in_the_case() {
                cells = cells.saturating_sub(*count);
            } else {
                lacking += count;
            }
        }
        lacking as f64 / cells.max(lacking).max(1) as f64
    }

    /// The candidate's mean, with each score that it lacks counted against the demand.
    fn cautious_mean(&self, results: &Results, metric: &str, demand: Demand) -> Option<f64> {
        let mean = self.mean(metric, &self.candidate)?;
        let [low, high] = results
            .metrics
            .iter()
            .find(|summary| summary.name == metric)?
            .bounds()?;
        let against = if demand == Demand::AtLeast { low } else { high };
        Some(mean + (against - mean) * self.lacking_share(metric, &self.candidate))
    }

    /// A calibration error, with each forecast that lacks its score or its confidence counted as
    /// wholly wrong.
    fn cautious_error(&self, error: f64, criterion: &Criterion) -> f64 {
        let metrics = [&criterion.metric].into_iter().chain(&criterion.confidence);
        let lacking: f64 = metrics
            .map(|metric| self.lacking_share(metric, &self.candidate))
            .sum();
        error + (1.0 - error) * lacking.min(1.0)
    }

    /// On the primary metric, the plan's minimum effect applies as well.
    fn beats_baseline(&self, results: &Results, metric: &str, alpha: f64) -> bool {
        let is_allowed = results.gate.as_ref().is_none_or(|gate| {
            let is_cut_short = gate
                .candidates
                .iter()
                .any(|judged| judged.decisive_default.is_some());
            !is_cut_short && (metric != results.primary || gate.verdict == Verdict::Adopt)
        });
        let is_shown = |contrast: &Contrast| {
            let is_in_doubt = contrast
                .flags
                .iter()
                .any(|flag| matches!(flag, Flag::NullsCouldReverse | Flag::RatersDisagree));
            !is_in_doubt
                && contrast.excludes_zero(ROUNDING)
                && contrast.p_value.is_some_and(|p| p <= alpha)
        };
        is_allowed
            && self.gain(metric).is_some_and(|gain| gain > 0.0)
            && self.contrast(metric).is_some_and(is_shown)
    }
}

impl StudyRecords<'_> {
    /// `None` until the run is evaluated.
    pub fn marks(self, test: &Comparison, is_confirmation: bool) -> Option<RubricMarks> {
        let frozen = self.goal().ok()?;
        let results = test.run.results()?;
        let alpha = if is_confirmation {
            frozen.confirmation_alpha()
        } else {
            frozen.alpha
        };
        let mark = |criterion: &Criterion, (demand, threshold): (Demand, f64)| {
            let metric = &criterion.metric;
            let value = match demand {
                Demand::BeatsBaseline => {
                    test.contrast(metric).and_then(|contrast| contrast.p_value)
                }
                Demand::EceAtMost => expected_error(&self.forecasts(test, criterion))
                    .map(|error| test.cautious_error(error, criterion)),
                _ => test.cautious_mean(results, metric, demand),
            };
            let noise = ROUNDING * threshold.abs().max(1.0);
            let holds = match demand {
                Demand::BeatsBaseline => Some(test.beats_baseline(results, metric, threshold)),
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
        };
        let own = frozen
            .goal
            .verification
            .iter()
            .flat_map(|own| own.demands(alpha).map(move |demand| mark(own, demand)));
        let guardrails: Vec<_> = results
            .gate
            .iter()
            .flat_map(|gate| &gate.candidates)
            .flat_map(|own| &own.guardrails)
            .collect();
        let is_fresh = ![Evidence::TrainingFit, Evidence::Exploratory].contains(&results.evidence);
        let usual = [
            (!guardrails.is_empty()).then(|| {
                (
                    Demand::Guardrails,
                    guardrails
                        .iter()
                        .all(|own| own.outcome == GuardrailOutcome::Held),
                )
            }),
            is_confirmation.then_some((Demand::Fresh, is_fresh)),
        ];
        let plain = |(demand, holds)| RubricMark {
            metric: None,
            demand,
            threshold: None,
            value: None,
            holds: Some(holds),
        };
        Some(RubricMarks(
            own.chain(usual.into_iter().flatten().map(plain)).collect(),
        ))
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

    pub(super) fn score_table(self, run: &Run) -> Option<ScoreTable> {
        Lookup(&[self.blobs])
            .plain(run.evaluation.as_ref()?.scores)
            .ok()
    }

    fn forecasts(
        self,
        Comparison { run, candidate, .. }: &Comparison,
        criterion: &Criterion,
    ) -> Vec<Forecast> {
        if let Some(trial) = run.trial() {
            let forecast = |case: &String| {
                run.prediction(&Cell::first(case, candidate))?
                    .forecast(trial.labels.get(&Cell::actual(case))?)
            };
            return run.roster.keys().filter_map(forecast).collect();
        }
        let Some(table) = self.score_table(run) else {
            return vec![];
        };
        let columns = [Some(&criterion.metric), criterion.confidence.as_ref()]
            .map(|name| table.metrics.iter().position(|own| Some(own) == name));
        let forecast = |row: &crate::run::analysis::ScoreRow| {
            let [score, confidence] = columns.map(|column| row.scores.get(column?)?.value());
            Some(Forecast {
                confidence: confidence?,
                is_right: score? >= 1.0,
                squared_error: None,
            })
        };
        table
            .rows
            .iter()
            .filter(|row| row.condition == *candidate)
            .filter_map(forecast)
            .collect()
    }
}
