//! What a proposer knows. It is shown tuning cases only, and nothing of the caps or of what is
//! spent.

use sealbook_import::content::transcript;
use sealbook_messages::excerpt;
use serde_json::{Map, Value, json};

use crate::research::cycle::{Comparison, Cycle, CycleSource};
use crate::research::goal::Frozen;
use crate::research::{ResearchPhrasebook, StudyRecords};
use crate::run::analysis::ScoreRow;
use crate::run::{Cell, Run};

const CASES_SHOWN: usize = 8;
const CASE_CHARS: usize = 400;
const CYCLES_SHOWN: usize = 8;

impl StudyRecords<'_> {
    pub(super) fn briefing(self, frozen: &Frozen, phrasebook: &dyn ResearchPhrasebook) -> Value {
        let cycles = &self.research.cycles;
        let recent = &cycles[cycles.len().saturating_sub(CYCLES_SHOWN)..];
        let mut material = self.lessons();
        material["rubric"] = phrasebook.demands(&frozen.goal, frozen.alpha).into();
        material["baseline_prompt"] = json!(frozen.baseline_prompt());
        material["earlier_cycles"] = recent.iter().map(|cycle| self.history(cycle)).collect();
        material["tuning_cases"] = self.tuning_cases(frozen).into();
        material
    }

    /// The goal's texts, the findings and the last reviews. A lab's proposer gets these too.
    pub(crate) fn lessons(self) -> Value {
        let standing = self.findings();
        let findings: Vec<&String> = standing
            .iter()
            .chain(&self.research.reused)
            .map(|finding| &finding.statement)
            .filter(|statement| self.is_safe_to_show(statement))
            .collect();
        let (_, policy) = self.policy();
        let non_goals = self
            .is_safe_to_show(&policy.non_goals)
            .then_some(&policy.non_goals);
        let goal = self.goal().ok().map(|frozen| &frozen.goal);
        json!({
            "outcome": goal.map(|goal| &goal.outcome),
            "constraints": goal.map(|goal| &goal.constraints),
            "boundaries": goal.map(|goal| &goal.boundaries),
            "iteration_policy": goal.map(|goal| &goal.iteration_policy),
            "blocked_condition": goal.map(|goal| &goal.blocked_condition),
            "non_goals": non_goals,
            "literature": goal.map(|goal| &goal.notes),
            "findings": findings,
            "last_reviews": self.last_reviews(),
        })
    }

    /// Whether a text quotes no held-out case.
    fn is_safe_to_show(self, text: &str) -> bool {
        self.goal()
            .is_ok_and(|frozen| frozen.quoted_in(text).is_none())
    }

    /// A person who reviews a confirmation may have read its cases, and a chair reads that person's
    /// comments.
    fn last_reviews(self) -> Option<Vec<Value>> {
        let (cycle, test) = self
            .cycles()
            .rev()
            .find_map(|(_, cycle)| Some((cycle, self.last_test(cycle)?)))?;
        Some(self.reviews_told(test.run.id, |review| {
            let is_blind = (review.is_model && !review.is_chair) || cycle.confirmation.is_none();
            let mut comments = review.comments.iter();
            is_blind && comments.all(|comment| self.is_safe_to_show(&comment.text))
        }))
    }

    fn history(self, cycle: &Cycle) -> Value {
        let CycleSource::Plain { proposal, .. } = &cycle.source else {
            return Value::Null;
        };
        let choice = proposal.choice();
        let not_tested: Vec<&String> = proposal
            .hypotheses
            .iter()
            .filter(|hypothesis| Some(*hypothesis) != choice)
            .map(|hypothesis| &hypothesis.claim)
            .collect();
        // Not its threshold, which would tell the number of slices.
        let has_held_up = self.confirmation_marks(cycle).map(|marks| marks.pass());
        json!({
            "diagnosis": proposal.diagnosis,
            "tested": choice.map(|choice| json!({"claim": choice.claim, "prompt": choice.prompt})),
            "not_tested": not_tested,
            "on_tuning_cases": self.tuning_marks(cycle),
            "held_up_on_new_cases": has_held_up,
        })
    }

    /// Where the last candidate did worst. Before any result there are only inputs, since labels
    /// are still sealed.
    fn tuning_cases(self, frozen: &Frozen) -> Vec<Value> {
        for (_, cycle) in self.cycles().rev() {
            if let Some(test) = self.tuning(cycle)
                && let Some(worst) = self.worst_cases(frozen, &test)
            {
                return worst;
            }
        }
        let cases = frozen.parts[0].roster.keys().take(CASES_SHOWN);
        cases
            .map(|case| json!({"case": short_fields(frozen, case)}))
            .collect()
    }

    /// `None` until the run is evaluated. A case without a score comes first.
    fn worst_cases(self, frozen: &Frozen, test: &Comparison) -> Option<Vec<Value>> {
        let run = test.run;
        let mut rows = self.score_table(run)?.rows;
        let primary = run.plan.metrics.iter().position(|metric| metric.primary)?;
        let direction = run.plan.metrics[primary].direction();
        let gain = |row: &ScoreRow| match row.scores[primary].value() {
            Some(score) => direction.gain(score),
            None => f64::MIN,
        };
        rows.retain(|row| row.condition == test.candidate);
        rows.sort_by(|a, b| gain(a).total_cmp(&gain(b)));
        rows.dedup_by(|a, b| a.case == b.case);

        let short = |text: &String| excerpt(text, CASE_CHARS);
        let mut shown = Vec::new();
        for row in rows.iter().take(CASES_SHOWN) {
            let output = shown_text(run, &Cell::first(&row.case, &test.candidate));
            shown.push(json!({
                "case": short_fields(frozen, &row.case),
                "label": run.labels.get(&row.case).map(short),
                "output": output.as_ref().map(short),
                "score": row.scores[primary].value(),
            }));
        }
        Some(shown)
    }
}

/// An output's answer. One that has none is shown by what it did, such as calling a tool.
fn shown_text(run: &Run, cell: &Cell) -> Option<String> {
    let output = run.outputs.get(cell)?;
    let answer = output.text.clone()?;
    if output.conversation.is_some() && answer.is_empty() {
        return Some(transcript(&run.own_turns(cell)?));
    }
    Some(answer)
}

fn short_fields(frozen: &Frozen, case: &str) -> Option<Map<String, Value>> {
    let (_, row) = frozen.template.as_ref()?.case(case)?;
    let mut fields = Map::new();
    for (name, text) in &row.fields {
        fields.insert(name.clone(), excerpt(text, CASE_CHARS).into());
    }
    Some(fields)
}
