//! The method, from the frozen plan. A preregistration and a report word it alike.

use std::collections::BTreeSet;

use sealbook_ledger::versions::{MethodVersion, RulesVersion};
use sealbook_messages::{code, excerpt, some_of, tr};
use sealbook_study::persona::RunPurpose;
use sealbook_study::run::plan::{Metric, Plan, Scorer};
use sealbook_study::run::{Run, RunState};

use super::{listed, sentences};
use crate::report::record::Record;
use crate::wording;
use crate::wording::Named;
use crate::wording::calls::settings as call_settings;
use crate::wording::number::{percent, short_time};
use crate::wording::plan::{guardrail_text, instrument_text, pilot_text};

pub(super) struct Method<'a> {
    pub run: &'a Run,
    /// `None` for a preregistration.
    pub record: Option<&'a Record<'a>>,
    pub purpose: Option<RunPurpose>,
}

/// A paragraph's sentences in order, with `None` for each that does not apply.
pub(super) type Lines = Vec<Option<String>>;

impl<'a> Method<'a> {
    pub fn of(record: &'a Record) -> Self {
        Self {
            run: &record.run,
            record: Some(record),
            purpose: record.purpose,
        }
    }

    /// Each with the words that lead it.
    pub fn paragraphs(&self) -> Vec<(String, String)> {
        let all = [
            ("design", self.design()),
            ("outputs", self.outputs()),
            ("metrics", self.metrics()),
            ("analysis", self.analysis()),
            ("decision", self.decision()),
        ];
        let paragraph = |(lead, lines): (&str, Lines)| {
            (
                tr!("method-lead", lead = lead),
                sentences(lines.into_iter().flatten()),
            )
        };
        all.into_iter()
            .map(paragraph)
            .filter(|(_, text)| !text.is_empty())
            .collect()
    }

    pub fn comparison(&self) -> String {
        let Plan {
            conditions,
            baseline,
            instrument,
            ..
        } = &self.run.plan;
        let count = self.record.map_or(self.run.roster.len(), Record::cases);
        let candidates = listed(
            conditions
                .iter()
                .map(|condition| &condition.name)
                .filter(|name| *name != baseline),
        );
        if instrument.is_some() {
            tr!("method-judge", name = baseline, count = count)
        } else if conditions.len() == 1 {
            tr!("method-single", name = baseline, count = count)
        } else {
            tr!(
                "method-comparison",
                candidates = candidates,
                baseline = baseline,
                count = count
            )
        }
    }

    fn design(&self) -> Lines {
        let run = self.run;
        let plan = &self.run.plan;
        let pool: usize = run.case_files.iter().map(|file| file.count).sum();
        let varies: Vec<String> = plan
            .varies
            .iter()
            .map(|aspect| tr!("aspect", aspect = code(aspect)).to_lowercase())
            .collect();
        vec![
            self.purpose
                .map(|purpose| tr!("method-lab", purpose = purpose.name())),
            Some(self.comparison()),
            (plan.conditions.len() > 1).then(|| tr!("method-paired")),
            (!varies.is_empty() && self.purpose.is_none())
                .then(|| tr!("method-varies", aspects = listed(&varies))),
            plan.sample.map(|draw| {
                tr!(
                    "method-sample",
                    size = run.roster.len(),
                    pool = pool,
                    seed = draw.seed
                )
            }),
            plan.pilot
                .as_ref()
                .map(|pilot| tr!("method-pilot", rule = pilot_text(pilot))),
            self.clusters()
                .map(|count| tr!("method-clusters", count = count)),
            (plan.replicates > 1).then(|| match plan.instrument {
                Some(_) => tr!("method-judge-runs", count = plan.replicates),
                None => tr!("method-replicates", count = plan.replicates),
            }),
            (!plan.hypothesis.trim().is_empty())
                .then(|| tr!("method-hypothesis", text = plan.hypothesis.trim())),
        ]
    }

    /// `None` where each case is its own.
    pub(super) fn clusters(&self) -> Option<usize> {
        let cases = self
            .run
            .roster
            .iter()
            .filter(|(case, _)| self.record.is_none() || self.run.is_in_play(case));
        let clusters: Vec<&String> = cases
            .map(|(case, cluster)| cluster.as_ref().unwrap_or(case))
            .collect();
        Some(BTreeSet::from_iter(&clusters).len()).filter(|count| *count < clusters.len())
    }

    fn outputs(&self) -> Lines {
        let run = self.run;
        let mut lines = vec![self.models()];
        for (name, text) in call_settings(&run.plan) {
            lines.push(Some(format!("{name}: {text}.")));
        }
        // The settings are the frozen ones, so they may name a model that was never used.
        lines.extend(
            wording::sentences(run.distinct_corrections())
                .into_iter()
                .map(Some),
        );

        let Some(record) = self.record else {
            return lines;
        };
        if let Some(frozen) = run.milestone(RunState::Frozen) {
            lines.push(Some(tr!("method-order", at = short_time(&frozen.at))));
        }
        // A lab's outputs that look imported are reused from its earlier runs, so the researcher
        // has stated nothing.
        let of_imports = [
            tr!("statement-outputs-after"),
            tr!("statement-outputs-before"),
        ];
        for statement in &record.report().statements {
            if run.trial().is_none() || !of_imports.contains(statement) {
                lines.push(Some(statement.clone()));
            }
        }
        lines
    }

    /// `None` where Sealbook makes the calls, since their settings then name the models.
    fn models(&self) -> Option<String> {
        let plan = &self.run.plan;
        if plan.generation.is_some() {
            return None;
        }
        let models: BTreeSet<Option<&String>> = plan
            .conditions
            .iter()
            .map(|condition| condition.model.as_ref())
            .collect();
        let named = plan.conditions.iter().filter_map(|condition| {
            let model = condition.model.as_ref()?;
            Some(format!("{model} ({})", condition.name))
        });
        Some(match Vec::from_iter(models)[..] {
            [None] => tr!("method-no-model"),
            [Some(only)] => tr!("method-models", models = only),
            _ => tr!("method-models", models = some_of(named)),
        })
    }

    fn metrics(&self) -> Lines {
        let plan = &self.run.plan;
        if let Some(trial) = self.run.trial() {
            let is_rated = plan.metrics_scored_by(Scorer::Rating).next().is_some();
            let labels = match &trial.labeller {
                Some(labeller) => tr!("method-lab-model", model = labeller.model),
                None => tr!("method-lab-raters", count = plan.raters_per_item),
            };
            return vec![
                is_rated.then(|| tr!("method-lab-metrics")),
                is_rated.then_some(labels),
                Some(tr!("method-lab-lengths")),
            ];
        }
        let mut metrics: Vec<&Metric> = plan.metrics.iter().collect();
        metrics.sort_by_key(|metric| !metric.primary);
        let named = |metric: &&Metric| {
            tr!(
                "method-metric",
                metric = metric.name,
                direction = code(&metric.direction())
            )
        };
        let (primary, others) = metrics.split_at(1);
        let roles = [
            Some(tr!("method-primary", metric = named(&primary[0]))),
            (!others.is_empty()).then(|| {
                tr!(
                    "method-secondary",
                    count = others.len(),
                    metrics = listed(others.iter().map(named))
                )
            }),
        ];
        let alike = metrics
            .chunk_by(|first, second| self.scoring(first) == self.scoring(second))
            .map(|group| {
                let (scorer, subject) = self.scoring(group[0]);
                let names = listed(group.iter().map(|metric| &metric.name));
                Some(tr!(
                    "method-scoring",
                    metrics = names,
                    scorer = scorer,
                    subject = subject
                ))
            });
        let is_lenient = |metric: &Metric| {
            matches!(metric.scorer, Scorer::ExactMatch | Scorer::Contains) && !metric.strict
        };
        let lenient: Vec<&String> = plan
            .metrics
            .iter()
            .filter(|metric| is_lenient(metric))
            .map(|metric| &metric.name)
            .collect();
        let matching = (self.run.versions.rules != RulesVersion::V1 && !lenient.is_empty())
            .then(|| tr!("method-lenient", metrics = listed(lenient)));
        roles
            .into_iter()
            .chain(alike)
            .chain([matching])
            .chain(self.rating())
            .collect()
    }

    /// How raters' answers are gathered. Empty where no metric is rated.
    fn rating(&self) -> Lines {
        let plan = &self.run.plan;
        if plan.metrics_scored_by(Scorer::Rating).next().is_none() {
            return vec![];
        }
        let rule = if plan.rating.adjudicate {
            "adjudicated"
        } else {
            "pooled"
        };
        vec![
            Some(tr!(
                "method-raters",
                count = plan.raters_per_item,
                rule = rule
            )),
            (plan.rating.overlap < 1.0)
                .then(|| tr!("method-overlap", share = percent(plan.rating.overlap))),
            (!self.run.models_metrics().is_empty()).then(|| tr!("method-models-apart")),
        ]
    }

    /// Who scores a metric, and the question or pattern that they go by.
    fn scoring(&self, metric: &Metric) -> (String, String) {
        let has_raters = |are_models| {
            self.record
                .is_some_and(|record| record.raters(are_models) > 0)
        };
        let scorer = match metric.scorer {
            Scorer::Rating if has_raters(true) && !has_raters(false) => code(&Scorer::Judge),
            Scorer::Rating if has_raters(true) && self.run.versions.rules == RulesVersion::V1 => {
                "mixed".to_owned()
            }
            other => code(&other),
        };
        let subject = match (&metric.question, &metric.pattern) {
            (Some(question), _) => tr!("method-quoted", text = question.text),
            (_, Some(pattern)) => tr!("method-quoted", text = excerpt(pattern, 200)),
            _ => tr!("method-label"),
        };
        (scorer, subject)
    }

    /// A lab decides by its selection and its tracks, and never by one run's gate.
    fn decision(&self) -> Lines {
        let plan = &self.run.plan;
        if let Some(instrument) = &plan.instrument {
            return vec![Some(instrument_text(instrument) + ".")];
        }
        if self.purpose.is_some() || plan.conditions.len() < 2 {
            return vec![];
        }
        let scale = |metric: &Metric| Some(self.record?.report().scale(&metric.name));
        let guardrails: Vec<String> = plan
            .metrics
            .iter()
            .filter_map(|metric| Some(guardrail_text(metric, metric.guardrail?, scale(metric))))
            .collect();
        let minimum = plan
            .metrics
            .iter()
            .find(|metric| metric.primary && plan.minimum_effect > 0.0)
            .map(|primary| {
                let amount = scale(primary).map_or(plan.minimum_effect.to_string(), |scale| {
                    scale.amount(plan.minimum_effect)
                });
                tr!("method-minimum", amount = amount)
            });
        vec![
            Some(tr!("method-gate", guardrails = guardrails.len())),
            minimum,
            (self.run.versions.method != MethodVersion::V1).then(|| tr!("method-nulls")),
            (!guardrails.is_empty()).then(|| {
                tr!(
                    "method-guardrails",
                    count = guardrails.len(),
                    rules = guardrails.join("; ")
                )
            }),
            self.choice_among_candidates(),
        ]
    }
}
