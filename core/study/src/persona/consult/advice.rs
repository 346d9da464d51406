//! Reading the model's reply. Its rules and edits pass the same checks as a person's.

use sealbook_import::without_code_fence;
use sealbook_ledger::Result;
use serde::Deserialize;

use crate::notice::Notice;
use crate::persona::{Lab, LabStep, LabWithRuns, Operation, RuleEdit, Wording};
use crate::run::Run;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Advice {
    rules: Vec<Wording>,
    candidates: Vec<ProposedEdit>,
}

#[derive(Deserialize)]
struct ProposedEdit {
    operation: Operation,
    target: Option<String>,
    hypothesis: String,
    cause: String,
    rule: Wording,
}

impl LabWithRuns<'_> {
    /// The step that takes up the model's reply, if any of it passes the editor's checks, and what
    /// was left out.
    pub(crate) fn advice(self, run: &Run) -> (Option<LabStep>, Vec<Notice>) {
        let lab = self.lab;
        let advice = Advice::read(run).unwrap_or_default();
        let mut notes = Vec::new();
        let mut new_ids = Vec::new();

        let mut rules = Vec::new();
        for mut rule in advice.rules {
            rule.id = lab.take_free_id(&mut new_ids);
            match lab.check_wording(&rule) {
                Ok(()) => rules.push(rule),
                Err(problem) => notes.push(Notice::AdviceLeftOut(problem)),
            }
        }

        let mut edits = Vec::new();
        for proposal in advice.candidates {
            let edit = proposal.into_edit(lab, lab.take_free_id(&mut new_ids));
            match self.with_edit(&edits, &edit) {
                Ok(more_edits) => edits = more_edits,
                Err(problem) => notes.push(Notice::AdviceLeftOut(problem)),
            }
        }

        let step = if !rules.is_empty() {
            Some(LabStep::Seed(rules))
        } else if !edits.is_empty() {
            Some(LabStep::Candidates(edits))
        } else {
            None
        };
        (step, notes)
    }

    /// Adds an edit in the first slot that takes it. If none does, the problem is the last slot's.
    fn with_edit(self, edits: &[RuleEdit], edit: &RuleEdit) -> Result<Vec<RuleEdit>> {
        let mut last_problem = None;
        for slot in edit.operation.slots() {
            let mut more_edits = edits.to_vec();
            more_edits.push(RuleEdit {
                slot: (*slot).to_owned(),
                ..edit.clone()
            });
            match self.foresee(&LabStep::Candidates(more_edits.clone())) {
                Ok(_) => return Ok(more_edits),
                Err(problem) => last_problem = Some(problem),
            }
        }
        Err(last_problem.expect("every operation has a slot"))
    }
}

impl Advice {
    fn read(run: &Run) -> Option<Self> {
        let (_, output) = run
            .outputs
            .iter()
            .find(|(cell, _)| run.has_usable_output(cell))?;
        serde_json::from_str(without_code_fence(output.text.as_deref()?)).ok()
    }
}

impl Lab {
    /// The first of `r1`, `r2` and so on that is neither used nor `taken`, which it joins.
    fn take_free_id(&self, taken: &mut Vec<String>) -> String {
        let id = (1_usize..)
            .map(|number| format!("r{number}"))
            .find(|id| !self.used_ids.contains(id) && !taken.contains(id))
            .expect("there is always another");
        taken.push(id.clone());
        id
    }
}

impl ProposedEdit {
    /// It has no slot yet. Without a known target, its rule counts as a new one.
    fn into_edit(self, lab: &Lab, new_id: String) -> RuleEdit {
        let mut edit = RuleEdit {
            operation: self.operation,
            hypothesis: self.hypothesis,
            cause: self.cause,
            ..RuleEdit::default()
        };
        let target = self.target.and_then(|id| lab.current.rule(&id));
        match (self.operation, target) {
            (Operation::Drop, Some(old)) => edit.remove.push(old.wording.id.clone()),
            (Operation::Refine | Operation::Relax, Some(old)) => {
                edit.rules.push(revised(&old.wording, self.rule))
            }
            _ => edit.rules.push(Wording {
                id: new_id,
                ..self.rule
            }),
        }
        edit
    }
}

/// The old rule with each text that the changes give, and with their evidence too.
fn revised(old: &Wording, changes: Wording) -> Wording {
    let mut revised = old.clone();
    for (text, new) in revised.texts_mut().into_iter().zip(changes.texts()) {
        if !new.trim().is_empty() {
            text.clone_from(new);
        }
    }
    for case in changes.evidence {
        if !old.evidence.contains(&case) {
            revised.evidence.push(case);
        }
    }
    revised
}
