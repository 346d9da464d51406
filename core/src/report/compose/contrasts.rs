//! Contrasts and guardrails in a report's sentences.

use sealbook_messages::{code, tr};
use sealbook_study::run::analysis::{
    CandidateVerdict, Contrast, ContrastStatus, Flag, GuardrailCheck, GuardrailOutcome, Reason,
};

use super::sentences;
use crate::report::document::Block;
use crate::view::ResultsView;
use crate::wording::number::{missing, p_relation, span};

/// One candidate's paragraph: its estimate, guardrails and verdict.
pub(super) fn candidate(report: &ResultsView, name: &str) -> Option<Block> {
    let contrast = report.results.contrast(&report.results.primary, name)?;
    let finding = report.finding_without_data_notes(name)?;
    let judged = judged(report, name);

    let mut lines = vec![estimate(report, contrast)];
    if contrast.n > 0 {
        lines.push(tr!(
            "results-text-cases",
            candidate = name,
            better = contrast.fixed,
            worse = contrast.broken,
            n = contrast.n
        ));
    }
    if let Some(judged) = judged {
        lines.extend(
            judged
                .guardrails
                .iter()
                .map(|check| guardrail(report, check)),
        );
    }
    if let Some((_, verdict)) = finding.label {
        // Under version 2 a study has one verdict, which is its leader's.
        let is_outranked = report.results.best.is_some() && name != report.leader();
        let role = if is_outranked { "other" } else { "verdict" };
        lines.push(tr!("results-text-verdict", verdict = verdict, role = role));
    }

    // Any other reason has been given above.
    let needs_reason = judged.is_some_and(|judged| {
        matches!(
            judged.reason,
            Reason::BelowMinimum | Reason::NullsCouldReverse | Reason::DefaultDecided
        )
    });
    if needs_reason {
        lines.push(finding.sentence);
    } else {
        lines.extend(report.qualifications(contrast));
    }
    lines.extend(finding.notes);

    let lead = tr!(
        "results-text-lead",
        candidate = name,
        baseline = contrast.baseline
    );
    Some(Block::led(&lead, &sentences(lines)))
}

/// One contrast in one sentence.
pub(super) fn estimate(report: &ResultsView, contrast: &Contrast) -> String {
    let Contrast {
        metric,
        baseline,
        candidate,
        ..
    } = contrast;
    let scale = report.scale(&contrast.metric);
    let (Some(before), Some(after), Some(difference)) = (
        contrast.baseline_mean,
        contrast.candidate_mean,
        contrast.mean_diff,
    ) else {
        return tr!(
            "results-text-unpaired",
            candidate = candidate,
            baseline = baseline,
            metric = metric
        );
    };
    tr!(
        "results-text-estimate",
        kind = if scale.is_preference {
            "preference"
        } else {
            "means"
        },
        metric = metric,
        candidate = candidate,
        baseline = baseline,
        before = scale.value(before),
        after = scale.value(after),
        difference = if scale.is_preference {
            scale.signed(difference)
        } else {
            scale.difference(difference)
        },
        level = report.level(),
        interval = span(contrast.ci_lo, contrast.ci_hi, |end| scale.signed(end)),
        p = p_relation(contrast.p_adjusted),
        beside = match report.current_contrast(contrast) {
            Some(current) => tr!(
                "results-text-beside",
                difference = scale.with_interval(current),
                significant = if current.significant { "yes" } else { "no" }
            ),
            None => String::new(),
        },
        outcome = match contrast.status {
            ContrastStatus::Ok
                if contrast.significant && contrast.flags.contains(&Flag::NullsCouldReverse) =>
                "nulls",
            ContrastStatus::Ok if contrast.significant => "significant",
            ContrastStatus::Ok => "unshown",
            _ => "untested",
        }
    )
}

/// The guardrail that stands most in a candidate's way.
pub(super) fn obstacle(report: &ResultsView, name: &str) -> Option<String> {
    let checks = &judged(report, name)?.guardrails;
    let with = |outcome| checks.iter().find(|check| check.outcome == outcome);
    Some(guardrail(
        report,
        with(GuardrailOutcome::Breached).or(with(GuardrailOutcome::NotShown))?,
    ))
}

fn judged<'a>(report: &'a ResultsView, name: &str) -> Option<&'a CandidateVerdict> {
    report
        .results
        .gate
        .as_ref()?
        .candidates
        .iter()
        .find(|judged| judged.name == name)
}

fn guardrail(report: &ResultsView, check: &GuardrailCheck) -> String {
    let amount = |value: Option<f64>| {
        value.map_or_else(missing, |value| report.scale(&check.metric).amount(value))
    };
    tr!(
        "results-text-guardrail",
        metric = check.metric,
        tolerance = amount(check.tolerance),
        loss = amount(check.worse_by),
        outcome = code(&check.outcome)
    )
}
