//! The regression gate on votes: has a candidate lost to the baseline?

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::{code, excerpt, tr};
use sealbook_stats::ROUNDING;
use serde::Serialize;
use serde_json::json;

use super::chosen::baseline_question;
use super::results::{VoteContrast, VoteResults};
use crate::checks::{Tolerances, plain_number};
use crate::explanation::{Explanation, tone};
use crate::wording::number::percent;
use crate::wording::tone::{CheckLine, Tone};

/// What the gate makes of one candidate, the gravest last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum VoteGateOutcome {
    Held,
    /// It is past the tolerance, and that could be chance.
    Unsure,
    VotesMissing,
    TooFewClusters,
    PrimaryWorse,
}

impl VoteGateOutcome {
    fn passes(self) -> bool {
        self <= Self::Unsure
    }

    /// As the gate on scores calls it.
    fn overall(self) -> &'static str {
        match self {
            Self::Held => "passed",
            Self::Unsure => "unsure",
            Self::VotesMissing | Self::TooFewClusters => "undecided",
            Self::PrimaryWorse => "failed",
        }
    }
}

impl VoteResults {
    /// Holds each candidate's win rate against the baseline to 50% less a tolerance such as `5pp`.
    pub fn gate(&self, tolerances: &Tolerances) -> Result<Explanation> {
        if !tolerances.guardrails.is_empty() {
            return Err(bad_input!("votes-flag-of-scores", flag = "--guardrail"));
        }
        let least = 0.5 - tolerances.primary.as_deref().map_or(Ok(0.0), points)?;
        let Some(baseline) = self.known_baseline() else {
            return Err(baseline_question(&self.systems()));
        };
        let mut gravest = VoteGateOutcome::Held;
        let mut checks = Vec::new();
        let mut candidates = Vec::new();
        for contrast in &self.contrasts {
            let outcome = self.judge(contrast, least);
            gravest = gravest.max(outcome);
            checks.push(check_line(contrast, outcome, least));
            candidates.push(json!({
                "name": contrast.candidate,
                "passed": outcome.passes(),
                "reasons": Vec::from_iter((!outcome.passes()).then_some(outcome)),
            }));
        }
        // Where there are many, those that fail must not be the ones that are cut off.
        checks.sort_by_key(|check| check.tone != Tone::Bad);

        let outcome = gravest.overall();
        Ok(Explanation {
            label: Some((
                tone(gravest.passes()),
                tr!("regression-label", outcome = outcome),
            )),
            sentence: tr!(
                "regression-sentence",
                outcome = outcome,
                baseline = baseline
            ),
            checks,
            json: json!({"passed": gravest.passes(), "candidates": candidates}),
            ..Explanation::default()
        })
    }

    fn judge(&self, contrast: &VoteContrast, least: f64) -> VoteGateOutcome {
        let record = contrast.rate.record;
        let is_past = |votes: usize| record.points() < (least - ROUNDING) * votes as f64;
        let smallest_p = libm::scalbn(2.0, -(contrast.rate.clusters as i32));
        if contrast.significant && is_past(record.votes()) {
            VoteGateOutcome::PrimaryWorse
        } else if smallest_p > self.alpha / self.contrasts.len() as f64 && !contrast.significant {
            VoteGateOutcome::TooFewClusters
        } else if record.excluded > 0 && is_past(record.votes() + record.excluded) {
            VoteGateOutcome::VotesMissing
        } else if is_past(record.votes()) {
            VoteGateOutcome::Unsure
        } else {
            VoteGateOutcome::Held
        }
    }
}

/// A bare `0.1` could be ten points of the win rate, or of the difference, which is five.
fn points(text: &str) -> Result<f64> {
    let size = plain_number(text)?;
    let typed = text.trim().to_lowercase();
    let is_in_points = ["pp", "%p", "points"]
        .iter()
        .any(|unit| typed.ends_with(unit));
    if size == 0.0 || is_in_points && (0.0..0.5).contains(&size) {
        return Ok(size);
    }
    Err(bad_input!("votes-tolerance", text = excerpt(text, 40)))
}

fn check_line(contrast: &VoteContrast, outcome: VoteGateOutcome, least: f64) -> CheckLine {
    let [rate, interval] = contrast.rate.figures();
    CheckLine {
        tone: match outcome {
            VoteGateOutcome::Unsure => Tone::Unsure,
            _ => tone(outcome.passes()),
        },
        title: tr!(
            "votes-gate-check",
            candidate = contrast.candidate,
            outcome = code(&outcome)
        ),
        detail: tr!(
            "votes-gate-detail",
            rate = rate,
            interval = interval,
            least = percent(least),
            clusters = contrast.rate.clusters,
        ),
    }
}
