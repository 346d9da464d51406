//! What a lab's predictions took in calls, tokens, time and money.

use sealbook_messages::tr;
use sealbook_study::persona::LabWithRuns;
use sealbook_study::persona::round::Round;
use sealbook_study::run::model::CallSubject;

use crate::wording::number::fixed;

/// A sum is `None` unless every call reported its part.
pub(crate) struct Usage {
    pub(super) calls: usize,
    pub(super) reused: usize,
    pub(super) tokens: Option<u64>,
    pub(super) milliseconds: Option<u64>,
    pub(super) cost: Option<f64>,
}

impl Usage {
    pub fn sentence(&self) -> String {
        let tokens = self.tokens.map(|tokens| tokens.to_string());
        let seconds = self
            .milliseconds
            .map(|milliseconds| fixed(milliseconds as f64 / 1000.0, 1));
        let unmeasured = || tr!("gap", gap = "unmeasured");
        tr!(
            "lab-usage",
            calls = self.calls,
            reused = self.reused,
            tokens = tokens.unwrap_or_else(unmeasured),
            seconds = seconds.unwrap_or_else(unmeasured)
        )
    }
}

/// What all the conditions of one run took.
pub(crate) fn usage(lab_runs: LabWithRuns<'_>, round: &Round) -> Usage {
    usage_of(lab_runs, &[round], |_| true)
}

/// What some conditions of these runs took. An output that is reused is counted where it was made,
/// and only there.
pub(super) fn usage_of(
    lab_runs: LabWithRuns<'_>,
    rounds: &[&Round],
    is_counted: impl Fn(&str) -> bool,
) -> Usage {
    let mut calls = Vec::new();
    let mut costs = Vec::new();
    let mut reused = 0;
    for round in rounds {
        let run = lab_runs.run(round.run);
        for call in run.calls.values() {
            if let CallSubject::Output(cell) = &call.subject
                && is_counted(&cell.condition)
            {
                calls.push(call);
                costs.push(run.cost_of(call));
            }
        }
        let cells = round.reused.keys();
        reused += cells.filter(|cell| is_counted(&cell.condition)).count();
    }

    let tokens = calls
        .iter()
        .map(|call| Some(call.reading.input_tokens? + call.reading.output_tokens?));
    let milliseconds = calls.iter().map(|call| call.latency_ms.map(u64::from));
    Usage {
        calls: calls.len(),
        reused,
        tokens: tokens.sum(),
        milliseconds: milliseconds.sum(),
        cost: costs.into_iter().sum(),
    }
}
