//! What the regression gate found, in words.

use sealbook_messages::{code, some_of, tr};
use serde_json::{Value, json};

use super::{CandidateOutcome, LimitCheck, LimitOutcome, RegressionOutcome};
use crate::explanation::{Explanation, tone};
use crate::results::ResultsView;
use crate::wording::number::missing;
use crate::wording::tone::{CheckLine, Tone};

pub(super) fn explain(candidates: &[CandidateOutcome], report: &ResultsView) -> Explanation {
    let outcome = RegressionOutcome::of(candidates);
    let mut checks = Vec::new();
    let mut notes = Vec::new();
    for candidate in candidates {
        checks.extend(check_lines(candidate, report));
        if candidate.reasons().is_empty() {
            notes.push(detectable_note(candidate, report));
        }
    }

    let candidates: Vec<Value> = candidates.iter().map(candidate_json).collect();
    Explanation {
        label: Some((
            tone(outcome.passes()),
            tr!("regression-label", outcome = code(&outcome)),
        )),
        sentence: tr!(
            "regression-sentence",
            outcome = code(&outcome),
            baseline = report.results.baseline
        ),
        checks,
        notes,
        json: json!({"passed": outcome.passes(), "candidates": candidates}),
        ..Explanation::default()
    }
}

fn check_lines(candidate: &CandidateOutcome, report: &ResultsView) -> Vec<CheckLine> {
    let name = candidate.name;
    let primary = candidate.primary.contrast;
    let mut lines = vec![limit_line(name, &candidate.primary, report)];
    for guardrail in &candidate.guardrails {
        lines.push(limit_line(name, guardrail, report));
    }

    let missing = &candidate.missing_cases;
    lines.push(CheckLine {
        tone: tone(missing.is_empty()),
        title: tr!("regression-cases", candidate = name, count = missing.len()),
        detail: if missing.is_empty() {
            tr!("regression-pairs", n = primary.n)
        } else {
            some_of(missing)
        },
    });
    if let Some(needed) = candidate.clusters_needed {
        lines.push(CheckLine {
            tone: Tone::Bad,
            title: tr!("regression-too-few", candidate = name),
            detail: tr!(
                "regression-too-few-detail",
                clusters = primary.clusters,
                n = primary.n,
                needed = needed
            ),
        });
    }
    lines
}

fn limit_line(candidate: &str, check: &LimitCheck, report: &ResultsView) -> CheckLine {
    let contrast = check.contrast;
    let scale = report.scale(&contrast.metric);
    let measured = match contrast.mean_diff {
        Some(_) => scale.with_interval(contrast),
        None => missing(),
    };
    CheckLine {
        tone: match check.outcome {
            LimitOutcome::Held => Tone::Good,
            LimitOutcome::Unsure => Tone::Unsure,
            LimitOutcome::Failed | LimitOutcome::Unpaired => Tone::Bad,
        },
        title: tr!(
            "regression-check",
            candidate = candidate,
            metric = contrast.metric,
            outcome = code(&check.outcome)
        ),
        detail: tr!(
            "regression-detail",
            measured = measured,
            tolerance = scale.amount(check.allowed)
        ),
    }
}

/// For a candidate that passes, the drop that could have been seen.
fn detectable_note(candidate: &CandidateOutcome, report: &ResultsView) -> String {
    let metric = &candidate.primary.contrast.metric;
    match candidate.detectable_drop {
        Some(drop) => tr!(
            "regression-detectable",
            candidate = candidate.name,
            metric = metric,
            amount = report.scale(metric).amount(drop)
        ),
        None => tr!(
            "regression-blind",
            candidate = candidate.name,
            metric = metric
        ),
    }
}

fn candidate_json(candidate: &CandidateOutcome) -> Value {
    let reasons = candidate.reasons();
    json!({
        "name": candidate.name,
        "passed": reasons.is_empty(),
        "reasons": reasons,
        "missing_cases": candidate.missing_cases.len(),
        "detectable_drop": candidate.detectable_drop,
    })
}
