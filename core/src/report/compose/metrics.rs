//! The method's paragraph on the metrics: what is measured, and who or what scores it.

use sealbook_ledger::versions::RulesVersion;
use sealbook_messages::{code, excerpt, tr};
use sealbook_study::persona::trial::Trial;
use sealbook_study::run::plan::{Metric, Scorer};

use super::listed;
use super::method::Method;
use crate::wording::number::percent;
use crate::wording::parts;

impl Method<'_> {
    pub(super) fn metrics(&self) -> Vec<String> {
        if let Some(trial) = self.run.trial() {
            return self.lab_metrics(trial);
        }
        let mut metrics: Vec<&Metric> = self.run.plan.metrics.iter().collect();
        metrics.sort_by_key(|metric| !metric.primary);

        let mut lines = vec![tr!("method-primary", metric = with_direction(metrics[0]))];
        let others = &metrics[1..];
        if !others.is_empty() {
            let names = listed(others.iter().copied().map(with_direction));
            lines.push(tr!(
                "method-secondary",
                count = others.len(),
                metrics = names
            ));
        }
        for alike in metrics.chunk_by(|a, b| self.scoring(a) == self.scoring(b)) {
            let (scorer, subject) = self.scoring(alike[0]);
            let names = listed(alike.iter().map(|metric| &metric.name));
            lines.push(tr!(
                "method-scoring",
                metrics = names,
                scorer = scorer,
                subject = subject
            ));
        }
        lines.extend(parts::method(self.run));
        lines.extend(self.lenient_matching());
        if self.is_rated() {
            lines.extend(self.rating());
        }
        lines
    }

    pub(super) fn is_rated(&self) -> bool {
        self.run
            .plan
            .metrics_scored_by(Scorer::Rating)
            .next()
            .is_some()
    }

    fn lab_metrics(&self, trial: &Trial) -> Vec<String> {
        let mut lines = Vec::new();
        if self.is_rated() {
            lines.push(tr!("method-lab-metrics"));
            lines.push(match &trial.labeller {
                Some(labeller) => tr!("method-lab-model", model = labeller.model),
                None => tr!("method-lab-raters", count = self.run.plan.raters_per_item),
            });
        }
        lines.push(tr!("method-lab-lengths"));
        lines
    }

    fn lenient_matching(&self) -> Option<String> {
        let mut lenient = Vec::new();
        for metric in &self.run.plan.metrics {
            if matches!(metric.scorer, Scorer::ExactMatch | Scorer::Contains) && !metric.strict {
                lenient.push(&metric.name);
            }
        }
        if lenient.is_empty() || self.run.versions.rules == RulesVersion::V1 {
            return None;
        }
        Some(tr!("method-lenient", metrics = listed(lenient)))
    }

    /// How raters' answers are gathered.
    fn rating(&self) -> Vec<String> {
        let plan = &self.run.plan;
        let rule = if plan.rating.adjudicate {
            "adjudicated"
        } else {
            "pooled"
        };
        let mut lines = vec![tr!(
            "method-raters",
            count = plan.raters_per_item,
            rule = rule
        )];
        if plan.rating.overlap < 1.0 {
            lines.push(tr!("method-overlap", share = percent(plan.rating.overlap)));
        }
        if !self.run.models_metrics().is_empty() {
            lines.push(tr!("method-models-apart"));
        }
        lines
    }

    /// Who scores a metric, and the question or pattern that they go by.
    fn scoring(&self, metric: &Metric) -> (String, String) {
        let has_models = self.record.is_some_and(|record| record.raters(true) > 0);
        let has_people = self.record.is_some_and(|record| record.raters(false) > 0);
        let pools_both = self.run.versions.rules == RulesVersion::V1;
        let scorer = match metric.scorer {
            Scorer::Rating if has_models && !has_people => code(&Scorer::Judge),
            Scorer::Rating if has_models && pools_both => "mixed".to_owned(),
            other => code(&other),
        };
        let subject = match (&metric.question, &metric.pattern) {
            (Some(question), _) => tr!("method-quoted", text = question.text),
            (_, Some(pattern)) => tr!("method-quoted", text = excerpt(pattern, 200)),
            _ => parts::calls_sought(metric).unwrap_or_else(|| tr!("method-label")),
        };
        (scorer, subject)
    }
}

fn with_direction(metric: &Metric) -> String {
    tr!(
        "method-metric",
        metric = metric.name,
        direction = code(&metric.direction())
    )
}
