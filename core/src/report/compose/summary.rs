//! The abstract, where the author has written none, and what a report must say first of an earlier
//! method's verdict.

use sealbook_ledger::Result;
use sealbook_messages::{code, tr};
use sealbook_study::run::analysis::Verdict;

use super::method::Method;
use super::{contrasts, lab, sentences};
use crate::report::document::Block;
use crate::report::record::Record;
use crate::view::ResultsView;

/// Between the opening and the closing sentence. A venue usually allows six in all.
const MOST_FINDINGS: usize = 4;

pub(super) fn write(record: &Record) -> Result<Vec<Block>> {
    let report = record.report();
    let mut lines = vec![Method::of(record).comparison()];
    match record.purpose {
        Some(purpose) => lines.extend(lab::summary(record, purpose)?),
        None => lines.extend(findings(report)),
    }
    let class = report.evidence().0;
    let of_judge = report
        .instrument
        .as_ref()
        .and_then(|explanation| explanation.label.clone());
    let verdict = report
        .finding(&report.leader())
        .and_then(|finding| finding.label)
        .or(of_judge);
    lines.push(match (verdict, revised_verdict(report)) {
        (Some((_, verdict)), Some(revised)) => {
            tr!(
                "paper-summary-revised",
                verdict = verdict,
                revised = revised,
                class = class
            )
        }
        (Some((_, verdict)), None) => {
            tr!("paper-summary-verdict", verdict = verdict, class = class)
        }
        (None, _) => tr!("paper-summary-class", class = class),
    });
    Ok(vec![Block::text(sentences(lines))])
}

/// The verdict by today's method, where that is not the one recorded.
pub(super) fn revised_verdict(report: &ResultsView) -> Option<String> {
    let recorded = report.results.gate.as_ref()?;
    let current = report.by_current_method.as_ref()?.gate.as_ref()?;
    let adopts_another =
        current.verdict == Verdict::Adopt && current.candidate != recorded.candidate;
    (current.verdict != recorded.verdict || adopts_another).then(|| {
        tr!(
            "verdict",
            verdict = code(&current.verdict),
            candidate = current.candidate
        )
    })
}

fn findings(report: &ResultsView) -> Vec<String> {
    let primary = &report.results.primary;
    let leader = report.leader();
    let mut lines = Vec::new();
    lines.extend(
        report
            .instrument
            .as_ref()
            .map(|explanation| explanation.sentence.clone()),
    );
    if let Some(contrast) = report.results.contrast(primary, &leader) {
        lines.push(contrasts::estimate(report, contrast));
        lines.extend(report.qualifications(contrast));
    }
    lines.extend(contrasts::obstacle(report, &leader));
    if lines.len() < MOST_FINDINGS {
        let metric = tr!(
            "method-metric",
            metric = primary,
            direction = code(&report.direction(primary))
        );
        lines.insert(0, tr!("method-primary", metric = metric));
    }
    lines
}
