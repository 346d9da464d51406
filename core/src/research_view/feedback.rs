//! The figures that show how well a study's governance works.

use std::collections::BTreeMap;

use sealbook_messages::tr;
use sealbook_study::research::{Decision, StudyRecords};
use sealbook_study::run::RunState;
use serde_json::{Value, json};

use super::table;
use crate::checks::Titled;
use crate::wording::Named;
use crate::wording::number::{missing, percent};

pub(super) struct FeedbackFigures {
    handoffs: usize,
    rejected_handoffs: usize,
    reworks: usize,
    findings: usize,
    findings_reused: usize,
    /// How often the PI went past the gate.
    overturned_to_proceed: usize,
    /// How often the PI held back what the gate let through.
    overturned_to_hold: usize,
    seconds_in_state: BTreeMap<RunState, i64>,
}

impl FeedbackFigures {
    pub fn of(records: StudyRecords<'_>) -> Self {
        let research = records.research;
        let mut seconds_in_state: BTreeMap<RunState, i64> = BTreeMap::new();
        for (state, milliseconds) in records.runs.iter().flat_map(|run| records.stays(run)) {
            *seconds_in_state.entry(state).or_default() += milliseconds / 1000;
        }

        // Each is `Less` where the PI was more lenient than the gate.
        let mut strictness = Vec::new();
        for gate in research.gates.iter().filter(|gate| gate.is_overturned) {
            strictness.push(gate.status.cmp(&gate.assessment.status));
        }
        for decided in &research.decisions {
            let Some(gate) = decided.gate else { continue };
            let goes_ahead = matches!(decided.decision, Decision::Adopt | Decision::Publish);
            strictness.push(gate.lets_through().cmp(&goes_ahead));
        }

        Self {
            handoffs: research.handoffs.len(),
            rejected_handoffs: research
                .handoffs
                .iter()
                .filter(|(_, handoff)| !handoff.accepted)
                .count(),
            reworks: records.reworks(),
            findings: records.findings().len(),
            findings_reused: research.reused.len(),
            overturned_to_proceed: strictness.iter().filter(|order| order.is_lt()).count(),
            overturned_to_hold: strictness.iter().filter(|order| order.is_gt()).count(),
            seconds_in_state,
        }
    }

    pub fn table(&self) -> Option<Titled> {
        let rejection = match self.rejection_rate() {
            Some(rate) => format!(
                "{} ({}/{})",
                percent(rate),
                self.rejected_handoffs,
                self.handoffs
            ),
            None => missing(),
        };
        let row = |name: &str, value| [tr!("governance-figure", figure = name, state = ""), value];
        let mut rows = vec![
            row("rejection", rejection),
            row("reworks", self.reworks.to_string()),
            row("findings", self.findings.to_string()),
            row("reused", self.findings_reused.to_string()),
            row("past", self.overturned_to_proceed.to_string()),
            row("back", self.overturned_to_hold.to_string()),
        ];
        for (state, seconds) in &self.seconds_in_state {
            let hours = (seconds / 3600) as u64;
            let minutes = (seconds / 60 % 60) as u64;
            rows.push([
                tr!("governance-figure", figure = "time", state = state.name()),
                tr!("governance-duration", hours = hours, minutes = minutes),
            ]);
        }
        table("feedback", ["figure", "value"], rows)
    }

    pub fn json(&self) -> Value {
        json!({
            "rejection_rate": self.rejection_rate(),
            "reworks": self.reworks,
            "seconds_in_state": self.seconds_in_state,
            "findings": self.findings,
            "findings_reused": self.findings_reused,
            "overturned_to_proceed": self.overturned_to_proceed,
            "overturned_to_hold": self.overturned_to_hold,
        })
    }

    fn rejection_rate(&self) -> Option<f64> {
        (self.handoffs > 0).then(|| self.rejected_handoffs as f64 / self.handoffs as f64)
    }
}
