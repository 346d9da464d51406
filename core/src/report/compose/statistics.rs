//! The analysis in words, by the method that the run was frozen under.

use sealbook_ledger::versions::{MethodVersion, Versions};
use sealbook_messages::{code, some_of, tr};
use sealbook_study::persona::RunPurpose;
use sealbook_study::run::analysis::RaterRole;
use sealbook_study::run::plan::{Metric, OnFailure, Scorer};

use super::listed;
use super::method::{Lines, Method};
use crate::wording::number::percent;

impl Method<'_> {
    pub(super) fn analysis(&self) -> Lines {
        let plan = &self.run.plan;
        let level = percent(1.0 - plan.alpha);
        if plan.instrument.is_some() {
            return vec![Some(tr!("method-judge-analysis", level = level))];
        }
        let design = self.run.design();
        let is_bayesian = !design.is_percentile();
        let is_current = design.method == Versions::CURRENT.method;
        let unit = if self.clusters().is_some() {
            "clusters"
        } else {
            "cases"
        };
        let interval = if is_bayesian {
            tr!("method-interval-bayesian", level = level, unit = unit)
        } else {
            let seeds = some_of(plan.seeds.iter().map(u64::to_string));
            tr!(
                "method-interval",
                level = level,
                unit = unit,
                resamples = plan.resamples,
                seeds = seeds
            )
        };
        let pairs = design.pairs().len();
        let rule = match plan.on_failure {
            OnFailure::Worst if design.method != MethodVersion::V1 => "worst_on_a_scale".to_owned(),
            rule => code(&rule),
        };
        vec![
            Some(tr!("method-version", version = design.method.number())),
            Some(interval),
            (self.purpose.is_some() && is_bayesian).then(|| tr!("method-lab-percentile")),
            (!is_current && self.record.is_some()).then(|| tr!("method-beside-current")),
            self.allowance_for_raters(is_bayesian),
            Some(tr!("method-test", unit = unit)),
            is_bayesian.then(|| tr!("method-test-interval")),
            plan.metrics
                .iter()
                .any(Metric::is_preference)
                .then(|| tr!("method-preference")),
            (pairs > 1).then(|| match self.purpose {
                Some(RunPurpose::Final) => tr!("method-holm-final"),
                _ => tr!("method-holm", count = pairs),
            }),
            Some(tr!("method-significant", alpha = plan.alpha.to_string())),
            Some(tr!("method-means")),
            Some(tr!("method-failures", rule = rule)),
            (!plan.slices.is_empty()).then(|| tr!("method-slices", columns = listed(&plan.slices))),
        ]
    }

    /// A report says what was done. A preregistration cannot know how many raters there will be,
    /// and gives the rule.
    fn allowance_for_raters(&self, is_bayesian: bool) -> Option<String> {
        let plan = &self.run.plan;
        if self.purpose.is_some() || plan.metrics_scored_by(Scorer::Rating).next().is_none() {
            return None;
        }
        let kind = match self.record {
            _ if self.run.versions.method == MethodVersion::V1 => "none",
            _ if !is_bayesian || plan.raters == RaterRole::Panel => "panel",
            None => "planned",
            Some(record) => {
                let summaries = record
                    .report()
                    .results
                    .contrasts
                    .iter()
                    .filter_map(|contrast| contrast.raters.as_ref());
                let stretched: Vec<bool> =
                    summaries.map(|raters| raters.stretch.is_some()).collect();
                match (stretched.contains(&true), stretched.contains(&false)) {
                    (true, false) => "sample",
                    (true, true) => "planned",
                    (false, _) => "panel",
                }
            }
        };
        Some(tr!("method-rater-allowance", kind = kind))
    }

    /// How several candidates come to one verdict.
    pub(super) fn choice_among_candidates(&self) -> Option<String> {
        let plan = &self.run.plan;
        if self.run.versions.method == MethodVersion::V1 || plan.conditions.len() <= 2 {
            return None;
        }
        let is_preference = plan
            .metrics
            .iter()
            .any(|metric| metric.primary && metric.is_preference());
        Some(tr!(
            "method-one-verdict",
            ranking = if is_preference {
                "strength"
            } else {
                "difference"
            }
        ))
    }
}
