//! One candidate's result in a sentence, with the checks behind it.

use sealbook_import::Gap;
use sealbook_messages::{code, tr};
use sealbook_study::run::analysis::*;
use sealbook_study::wording::number::{missing, p_relation};
use sealbook_study::wording::tone::{CheckLine, Tone};

use super::ResultsView;

#[derive(Debug, Clone, PartialEq)]
pub struct Headline {
    /// The gate's verdict. A quick compare has none.
    pub label: Option<(Tone, String)>,
    pub sentence: String,
    pub checks: Vec<CheckLine>,
    pub notes: Vec<String>,
}

impl ResultsView {
    /// The evidence class, and what it means.
    pub fn evidence(&self) -> (String, String) {
        let class = code(&self.results.evidence);
        let meaning = match self.results.earlier_attempts {
            Some(_) => tr!("evidence-meaning", class = class),
            None => tr!("evidence-no-plan"),
        };
        (tr!("evidence", class = class), meaning)
    }

    /// The candidate that the headline is about: the gate's, the best of several, or the only one.
    pub fn leader(&self) -> String {
        let Results {
            gate,
            best,
            primary,
            ..
        } = &self.results;
        let named = gate
            .as_ref()
            .map(|gate| &gate.candidate)
            .or(best.as_ref().map(|best| &best.name));
        let gain = |name: &String| {
            self.results
                .contrast(primary, name)
                .and_then(|c| self.gain(c))
                .unwrap_or(f64::MIN)
        };
        let highest = || {
            self.candidates().into_iter().reduce(|best, next| {
                if gain(&next) > gain(&best) {
                    next
                } else {
                    best
                }
            })
        };
        named.cloned().or_else(highest).unwrap_or_default()
    }

    /// `None` for a name that is no candidate.
    pub fn finding(&self, candidate: &str) -> Option<Headline> {
        let contrast = self.results.contrast(&self.results.primary, candidate)?;
        let judged = self
            .results
            .gate
            .iter()
            .flat_map(|gate| &gate.candidates)
            .find(|judged| judged.name == candidate);
        let label = judged.map(|judged| {
            let tone = match judged.verdict {
                Verdict::Adopt => Tone::Good,
                Verdict::Reject => Tone::Bad,
                _ => Tone::Unsure,
            };
            (
                tone,
                tr!(
                    "verdict",
                    verdict = code(&judged.verdict),
                    candidate = candidate
                ),
            )
        });
        let guardrails = judged
            .iter()
            .flat_map(|judged| &judged.guardrails)
            .map(|check| self.guardrail_check(check, candidate));
        let finding = Headline {
            label,
            sentence: self.sentence(contrast, judged),
            checks: [self.primary_check(contrast), self.chance_check(contrast)]
                .into_iter()
                .chain(guardrails)
                .collect(),
            notes: self.notes(contrast, judged),
        };
        Some(self.with_method(finding, contrast))
    }

    fn gain(&self, contrast: &Contrast) -> Option<f64> {
        contrast
            .mean_diff
            .map(|difference| self.direction(&contrast.metric).gain(difference))
    }

    /// `better` or `worse` where that is established. Otherwise `higher`, `lower`, `level`, or
    /// `unknown` with no pairs.
    pub(super) fn side(&self, contrast: &Contrast) -> &'static str {
        let scale = self.scale(&contrast.metric);
        let Some((difference, gain)) = contrast.mean_diff.zip(self.gain(contrast)) else {
            return "unknown";
        };
        if scale.amount(difference) == scale.amount(0.0) {
            "level"
        } else if contrast.is_established() && self.knows_direction(&contrast.metric) {
            if gain > 0.0 { "better" } else { "worse" }
        } else if difference > 0.0 {
            "higher"
        } else {
            "lower"
        }
    }

    /// What a contrast shows, in a word or two.
    pub(super) fn outcome(&self, contrast: &Contrast) -> String {
        let side = if contrast.n == 0 || contrast.is_established() {
            self.side(contrast)
        } else if contrast.significant {
            "in_doubt"
        } else {
            "unclear"
        };
        tr!("outcome", side = side)
    }

    /// Good or bad only for a difference that is established, on a metric whose direction is known.
    pub(crate) fn tone(&self, contrast: &Contrast) -> Tone {
        match self.side(contrast) {
            "better" => Tone::Good,
            "worse" => Tone::Bad,
            _ if contrast.is_established() => Tone::Plain,
            _ => Tone::Unsure,
        }
    }

    fn sentence(&self, contrast: &Contrast, judged: Option<&CandidateVerdict>) -> String {
        let Contrast {
            metric,
            baseline,
            candidate,
            n,
            clusters,
            ..
        } = contrast;
        let scale = self.scale(metric);
        let reason = judged.map(|judged| judged.reason);
        let nulls_could_reverse = contrast.flags.contains(&Flag::NullsCouldReverse);
        let side = self.side(contrast);
        let amount = contrast
            .mean_diff
            .map(|difference| scale.amount(difference))
            .unwrap_or_default();
        let primary = match contrast.mean_diff.filter(|_| scale.is_preference) {
            Some(difference) => tr!(
                "finding-preference",
                candidate = candidate,
                baseline = baseline,
                metric = metric,
                rate = scale.signed(difference)
            ),
            None => tr!(
                "finding-primary",
                side = side,
                candidate = candidate,
                baseline = baseline,
                metric = metric,
                amount = amount
            ),
        };
        let guardrail = |outcome| {
            judged?
                .guardrails
                .iter()
                .find(|check| check.outcome == outcome)
        };
        let amount_of = |check: &GuardrailCheck, value: Option<f64>| {
            self.scale(&check.metric).amount(value.unwrap_or_default())
        };
        if let Some(breach) = guardrail(GuardrailOutcome::Breached) {
            let amount = amount_of(breach, breach.worse_by);
            let tolerance = amount_of(breach, breach.tolerance);
            return match breach.metric == *metric {
                true => tr!(
                    "finding-own-breach",
                    primary = primary,
                    tolerance = tolerance
                ),
                false => tr!(
                    "finding-breach",
                    primary = primary,
                    side = side,
                    metric = breach.metric,
                    amount = amount,
                    tolerance = tolerance
                ),
            };
        }
        let cases = if n == clusters {
            tr!("count-cases", n = n)
        } else {
            tr!("count-cases-in", n = n, clusters = clusters)
        };
        match reason {
            _ if *n == 0 => tr!("finding-plain", primary = primary),
            _ if contrast.status != ContrastStatus::Ok => {
                tr!("finding-no-interval", primary = primary)
            }
            _ if !contrast.significant => tr!(
                "finding-chance",
                primary = primary,
                side = side,
                cases = cases
            ),
            _ if nulls_could_reverse => tr!("finding-nulls", primary = primary),
            Some(Reason::BelowMinimum) => {
                tr!(
                    "finding-below-minimum",
                    primary = primary,
                    minimum = scale.amount(self.minimum_effect)
                )
            }
            Some(Reason::NullsCouldReverse) => tr!("finding-nulls", primary = primary),
            Some(Reason::GuardrailNotShown) => {
                let metric = guardrail(GuardrailOutcome::NotShown)
                    .map(|check| check.metric.clone())
                    .unwrap_or_default();
                tr!("finding-not-shown", primary = primary, metric = metric)
            }
            Some(Reason::PrimaryBetter) if guardrail(GuardrailOutcome::Held).is_some() => {
                tr!("finding-within-guardrails", primary = primary)
            }
            _ if !contrast.is_established() => tr!("finding-plain", primary = primary),
            _ => tr!("finding-significant", primary = primary),
        }
    }

    fn means(&self, contrast: &Contrast) -> String {
        let scale = self.scale(&contrast.metric);
        let means = contrast.baseline_mean.zip(contrast.candidate_mean);
        if scale.is_preference {
            return scale.with_interval(contrast);
        }
        means.map_or_else(missing, |(before, after)| {
            tr!(
                "check-from-to",
                before = scale.value(before),
                after = scale.value(after)
            )
        })
    }

    fn primary_check(&self, contrast: &Contrast) -> CheckLine {
        CheckLine {
            tone: self.tone(contrast),
            title: tr!(
                "check-primary",
                metric = contrast.metric,
                outcome = self.outcome(contrast)
            ),
            detail: tr!("check-means", means = self.means(contrast), n = contrast.n),
        }
    }

    fn chance_check(&self, contrast: &Contrast) -> CheckLine {
        let family = self
            .results
            .contrasts
            .iter()
            .filter(|other| other.metric == contrast.metric)
            .count();
        let detail = tr!(
            "check-p",
            p = p_relation(contrast.p_adjusted),
            family = family
        );
        // A tick beside a loss, or beside a change that is neither good nor bad, would read as
        // approval.
        let tone = if self.tone(contrast) == Tone::Good {
            Tone::Good
        } else {
            Tone::Plain
        };
        match contrast.significant {
            true => CheckLine {
                tone,
                title: tr!("check-significant"),
                detail,
            },
            false => CheckLine {
                tone: Tone::Unsure,
                title: tr!("check-not-significant"),
                detail,
            },
        }
    }

    fn guardrail_check(&self, check: &GuardrailCheck, candidate: &str) -> CheckLine {
        let scale = self.scale(&check.metric);
        let contrast = self.results.contrast(&check.metric, candidate);
        let means = contrast.map_or_else(missing, |contrast| self.means(contrast));
        let tolerance = check
            .tolerance
            .map_or_else(missing, |tolerance| scale.amount(tolerance));
        let detail = match check.bound {
            _ if check.nulls_could_decide => {
                tr!("check-nulls", means = means, tolerance = tolerance)
            }
            Some(bound) => {
                tr!(
                    "check-bound",
                    means = means,
                    tolerance = tolerance,
                    bound = scale.amount(bound.max(0.0))
                )
            }
            None => tr!("check-tolerance", means = means, tolerance = tolerance),
        };
        let tone = match check.outcome {
            GuardrailOutcome::Held => Tone::Good,
            GuardrailOutcome::Breached => Tone::Bad,
            _ => Tone::Unsure,
        };
        CheckLine {
            tone,
            title: tr!(
                "check-guardrail",
                metric = check.metric,
                outcome = code(&check.outcome)
            ),
            detail,
        }
    }

    fn notes(&self, contrast: &Contrast, judged: Option<&CandidateVerdict>) -> Vec<String> {
        let Contrast {
            baseline,
            candidate,
            metric,
            ..
        } = contrast;
        let Results {
            interval,
            earlier_attempts,
            ..
        } = &self.results;
        // A quick compare has no gate to say so.
        let summary = &self.results.metrics[self.primary()];
        let best = summary
            .range
            .map(|range| summary.direction.worst_and_best(range).1);
        let is_at_best = judged.is_none()
            && self.knows_direction(metric)
            && best.is_some()
            && best == contrast.baseline_mean;
        let of_gate = judged
            .iter()
            .flat_map(|judged| &judged.notes)
            .chain(is_at_best.then_some(&Note::NoHeadroom))
            .map(|note| {
                tr!(
                    "gate-note",
                    note = code(note),
                    baseline = baseline,
                    metric = metric
                )
            });
        let attempts = earlier_attempts
            .filter(|&count| count > 0)
            .map(|count| tr!("earlier-attempts", count = count));
        let mut notes: Vec<String> = attempts.into_iter().chain(of_gate).collect();
        if !self.knows_baseline() {
            notes.push(tr!("baseline-assumed", baseline = baseline));
        }
        notes.extend(self.over_all_metrics(candidate));
        // The sentence has the other flags, and only the percentile interval suffers from few or
        // equal differences.
        let needs_note = |flag: &&Flag| match flag {
            Flag::Degenerate | Flag::FewClusters => *interval != Some(IntervalKind::Bayesian),
            Flag::FewReplicates => true,
            _ => false,
        };
        notes.extend(
            contrast
                .flags
                .iter()
                .filter(needs_note)
                .map(|flag| tr!("flag-meaning", flag = code(flag))),
        );
        notes.extend(self.exclusion_note(contrast));
        notes
    }

    /// One sentence for each contrast that left cases or replicates out.
    pub fn exclusions(&self) -> Vec<String> {
        self.results
            .contrasts
            .iter()
            .filter_map(|contrast| self.exclusion_note(contrast))
            .collect()
    }

    pub(crate) fn exclusion_note(&self, contrast: &Contrast) -> Option<String> {
        let Contrast {
            metric,
            candidate,
            excluded,
            ..
        } = contrast;
        let reason = |Exclusion {
                          condition,
                          reason,
                          cases,
                          ..
                      }: &Exclusion| {
            tr!(
                "exclusion",
                count = cases,
                condition = condition,
                reason = gap_name(*reason)
            )
        };
        let reasons = contrast
            .exclusions
            .iter()
            .map(reason)
            .collect::<Vec<_>>()
            .join("; ");
        let write = |difference: Option<f64>| {
            difference.map_or_else(missing, |value| self.scale(metric).difference(value))
        };
        let best = write(contrast.diff_if_for);
        let worst = write(contrast.diff_if_against);
        let ends = match self.knows_direction(metric) {
            true => tr!("exclusions-directed", best = best, worst = worst),
            false => tr!("exclusions-undirected", highest = best, lowest = worst),
        };
        if *excluded > 0 {
            let count = excluded;
            return Some(tr!(
                "exclusions",
                metric = metric,
                candidate = candidate,
                count = count,
                reasons = reasons,
                ends = ends
            ));
        }
        contrast.diff_if_for.map(|_| {
            tr!(
                "exclusions-replicates",
                metric = metric,
                candidate = candidate,
                ends = ends
            )
        })
    }
}

pub(super) fn gap_name(gap: Gap) -> String {
    tr!("gap", gap = code(&gap))
}
