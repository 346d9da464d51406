//! The regression gate of `compare --gate`.

use std::collections::BTreeSet;

use sealbook_ledger::{Problem, Result, bad_input, try_each};
use sealbook_messages::{some_of, tr};
use sealbook_stats::power::{Noise, PowerDesign};
use sealbook_study::run::analysis::{Contrast, Results};
use sealbook_study::wording::number::missing;
use sealbook_study::wording::tone::{CheckLine, Tone};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::amount::Amount;
use super::{Explanation, tone};
use crate::view::Analysis;

const POWER: f64 = 0.8;

/// How much worse a candidate may be, as typed: `1pp`, `0.01`, or `10%` of the baseline's mean.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tolerances {
    /// `None` is 0.
    pub primary: Option<String>,
    /// By metric.
    pub guardrails: Vec<(String, String)>,
}

impl Tolerances {
    pub(super) fn check(&self, analysis: &Analysis) -> Result<Explanation> {
        let primary = Limit::new(
            analysis.design.primary,
            self.primary.as_deref().unwrap_or("0"),
        )?;
        let guardrails = try_each(&self.guardrails, |(metric, text)| {
            Limit::new(analysis.metric(metric)?, text)
        })?;
        let guarded: Vec<&str> = guardrails
            .iter()
            .map(|limit| analysis.design.metrics[limit.metric].name.as_str())
            .collect();
        Problem::unless_empty(analysis.report.open_questions(&guarded))?;

        let judge = |candidate| {
            RegressionGate {
                analysis,
                candidate,
            }
            .judge(primary, &guardrails)
        };
        let candidates = try_each(analysis.design.candidates(), judge)?;
        let checks: Vec<CheckLine> = candidates
            .iter()
            .flat_map(|judged| judged.checks.clone())
            .collect();
        let reasons = || candidates.iter().flat_map(|judged| &judged.reasons);
        let passed = reasons().next().is_none();
        let outcome = if reasons().any(|reason| {
            matches!(
                reason,
                RegressionReason::PrimaryWorse | RegressionReason::GuardrailBreached
            )
        }) {
            "failed"
        } else if !passed {
            "undecided"
        } else if checks.iter().any(|check| check.tone == Tone::Unsure) {
            "unsure"
        } else {
            "passed"
        };
        Ok(Explanation {
            label: Some((tone(passed), tr!("regression-label", outcome = outcome))),
            sentence: tr!(
                "regression-sentence",
                outcome = outcome,
                baseline = analysis.report.results.baseline
            ),
            checks,
            notes: candidates
                .iter()
                .filter_map(|judged| judged.note.clone())
                .collect(),
            json: json!({"passed": passed, "candidates": candidates}),
            ..Explanation::default()
        })
    }
}

/// How much worse one metric may be.
#[derive(Clone, Copy)]
struct Limit {
    metric: usize,
    amount: Amount,
}

impl Limit {
    fn new(metric: usize, text: &str) -> Result<Self> {
        let amount = Amount::parse(text)?;
        if amount.sign == Some(-1.0) {
            return Err(bad_input!("plan-negative", setting = "tolerance"));
        }
        Ok(Self { metric, amount })
    }
}

/// Why a candidate does not pass.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum RegressionReason {
    PrimaryWorse,
    GuardrailBreached,
    CasesMissing,
    TooFewClusters,
}

/// One candidate, as `--json` has it.
#[derive(Serialize)]
struct CandidateOutcome {
    name: String,
    passed: bool,
    reasons: Vec<RegressionReason>,
    missing_cases: usize,
    detectable_drop: Option<f64>,
    #[serde(skip)]
    checks: Vec<CheckLine>,
    /// For a candidate that passes, the drop that could have been seen.
    #[serde(skip)]
    note: Option<String>,
}

struct RegressionGate<'a> {
    analysis: &'a Analysis,
    candidate: usize,
}

impl RegressionGate<'_> {
    fn judge(&self, primary: Limit, guardrails: &[Limit]) -> Result<CandidateOutcome> {
        let found = self.contrast(primary.metric);
        if found.n == 0 {
            let Contrast {
                baseline,
                candidate,
                metric,
                ..
            } = found;
            return Err(bad_input!(
                "metric-unpaired",
                baseline = baseline,
                candidate = candidate,
                metric = metric
            ));
        }
        let of_primary = self.within(primary, found.significant)?;
        let of_guardrails = try_each(guardrails, |&guardrail| self.within(guardrail, true))?;
        let lacking = self.lacking([primary].iter().chain(guardrails));
        let too_few = self.too_few_clusters(primary.metric);
        let reasons = [
            (of_primary.tone == Tone::Bad).then_some(RegressionReason::PrimaryWorse),
            of_guardrails
                .iter()
                .any(|check| check.tone == Tone::Bad)
                .then_some(RegressionReason::GuardrailBreached),
            (!lacking.is_empty()).then_some(RegressionReason::CasesMissing),
            too_few
                .is_some()
                .then_some(RegressionReason::TooFewClusters),
        ];
        let reasons: Vec<RegressionReason> = reasons.into_iter().flatten().collect();
        let of_cases = CheckLine {
            tone: tone(lacking.is_empty()),
            title: tr!(
                "regression-cases",
                candidate = self.name(),
                count = lacking.len()
            ),
            detail: if lacking.is_empty() {
                tr!("regression-pairs", n = found.n)
            } else {
                some_of(&lacking)
            },
        };
        let drop = self.detectable(primary.metric, self.allowed(primary)?);
        let metric = &found.metric;
        let note = match drop.map(|drop| self.analysis.report.scale(metric).amount(drop)) {
            Some(amount) => tr!(
                "regression-detectable",
                candidate = self.name(),
                metric = metric,
                amount = amount
            ),
            None => tr!("regression-blind", candidate = self.name(), metric = metric),
        };
        Ok(CandidateOutcome {
            name: self.name().clone(),
            passed: reasons.is_empty(),
            note: reasons.is_empty().then_some(note),
            reasons,
            missing_cases: lacking.len(),
            detectable_drop: drop,
            checks: [of_primary]
                .into_iter()
                .chain(of_guardrails)
                .chain([of_cases])
                .chain(too_few)
                .collect(),
        })
    }

    fn name(&self) -> &String {
        &self.analysis.design.conditions[self.candidate]
    }

    fn results(&self) -> &Results {
        self.analysis.report.current_results()
    }

    fn contrast(&self, metric: usize) -> &Contrast {
        let found = self
            .results()
            .contrast(&self.analysis.design.metrics[metric].name, self.name());
        found.expect("every candidate is contrasted with the baseline")
    }

    /// The tolerance in the metric's units.
    fn allowed(&self, Limit { metric, amount }: Limit) -> Result<f64> {
        Ok(amount.size * amount.unit_in(&self.results().metrics[metric], self.contrast(metric))?)
    }

    /// A loss past the tolerance fails only if it `counts`.
    fn within(&self, limit: Limit, counts: bool) -> Result<CheckLine> {
        let found = self.contrast(limit.metric);
        let direction = self.results().metrics[limit.metric].direction;
        let allowed = self.allowed(limit)?;
        let noise = self.analysis.grid.noise(limit.metric);
        let (tone, outcome) = match found
            .mean_diff
            .map(|difference| -direction.gain(difference) > allowed + noise)
        {
            Some(false) => (Tone::Good, "held"),
            Some(true) if !counts => (Tone::Unsure, "unsure"),
            Some(true) => (Tone::Bad, "failed"),
            None => (Tone::Bad, "unpaired"),
        };
        let scale = self.analysis.report.scale(&found.metric);
        let measured = found
            .mean_diff
            .map_or_else(missing, |_| scale.with_interval(found));
        Ok(CheckLine {
            tone,
            title: tr!(
                "regression-check",
                candidate = self.name(),
                metric = found.metric,
                outcome = outcome
            ),
            detail: tr!(
                "regression-detail",
                measured = measured,
                tolerance = scale.amount(allowed)
            ),
        })
    }

    /// The cases on which the candidate lacks a score, or a replicate, that the baseline has.
    fn lacking<'a>(&self, limits: impl Iterator<Item = &'a Limit>) -> BTreeSet<&String> {
        let Analysis { grid, design, .. } = self.analysis;
        let mut cases = BTreeSet::new();
        for &Limit { metric, .. } in limits {
            let baseline = grid.series(metric, design.baseline);
            let candidate = grid.series(metric, self.candidate);
            for (case, before, after) in
                grid.side_by_side(metric, (design.baseline, self.candidate))
            {
                let has_fewer = candidate.scored_repeats[case] < baseline.scored_repeats[case];
                // One output may well have had fewer raters than another, so there only a blank row
                // is a lack.
                let lacks_repeats =
                    has_fewer && (grid.raters.is_empty() || candidate.holes.contains_key(&case));
                if before.value().is_some() && (after.value().is_none() || lacks_repeats) {
                    cases.insert(&grid.cases[case]);
                }
            }
        }
        cases
    }

    /// Alpha at Holm's strictest step.
    fn strictest_alpha(&self, found: &Contrast) -> f64 {
        found.alpha
            / self
                .results()
                .contrasts
                .iter()
                .filter(|other| other.metric == found.metric)
                .count() as f64
    }

    /// A failed check, if not even a loss on every cluster would be significant.
    fn too_few_clusters(&self, metric: usize) -> Option<CheckLine> {
        let found = self.contrast(metric);
        let alpha = self.strictest_alpha(found);
        let needed = (1..).find(|&clusters| libm::scalbn(2.0, -clusters) <= alpha)? as usize;
        (found.clusters < needed && !found.significant).then(|| CheckLine {
            tone: Tone::Bad,
            title: tr!("regression-too-few", candidate = self.name()),
            detail: tr!(
                "regression-too-few-detail",
                clusters = found.clusters,
                n = found.n,
                needed = needed
            ),
        })
    }

    /// The drop that would fail the gate four times in five, were the differences as noisy as
    /// these.
    fn detectable(&self, metric: usize, allowed: f64) -> Option<f64> {
        let found = self.contrast(metric);
        let error = (found.ci_hi? - found.ci_lo?) / (2.0 * sealbook_stats::critical_z(found.alpha));
        let is_binary =
            self.results().metrics[metric].binary && (found.clusters == found.n || error == 0.0);
        let noise = match is_binary {
            true => Noise::Discordance((found.fixed + found.broken) as f64 / found.n as f64),
            false => Noise::Spread(
                Some(error * libm::sqrt(found.clusters as f64)).filter(|spread| *spread > 0.0)?,
            ),
        };
        // The interval's width already allows for the scale.
        let trial = PowerDesign {
            noise,
            span: None,
            cluster_size: 1,
            correlation: 0.0,
            alpha: self.strictest_alpha(found),
        };
        Some(
            trial
                .detectable(found.clusters, POWER)?
                .max(allowed + error * sealbook_stats::critical_z(2.0 * (1.0 - POWER))),
        )
    }
}
