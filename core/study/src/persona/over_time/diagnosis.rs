//! The diagnose gate, which stops edits that do not help, and the runs that a diagnosis leads to.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sealbook_import::chat;
use sealbook_ledger::{Result, bad_input, refused};

use crate::persona::index::case_in;
use crate::persona::round::Arm;
use crate::persona::rule::Version;
use crate::persona::start::RunDesign;
use crate::persona::{DiagnosedCause, Digest, LabTransition, LabWithRuns, RunPurpose, Wording};

/// So many similar edits that only match their parent raise the gate.
const IDLE_EDITS: usize = 3;

/// The researcher's account of why edits have stopped helping.
#[derive(Debug, Clone)]
pub struct Diagnosis {
    pub finding: DiagnosedCause,
    pub reasoning: String,
    /// The iterations that were over, and the runs that had started.
    pub iterations: usize,
    pub runs: usize,
    pub answers_gate: bool,
}

impl LabWithRuns<'_> {
    /// While the gate is up, the rule or component that the idle edits worked on.
    pub fn gate(self) -> Option<String> {
        let last_diagnosis = self.lab.diagnoses.last();
        let since = last_diagnosis.map_or(0, |diagnosis| diagnosis.iterations);
        let mut idle_edits: BTreeMap<String, usize> = BTreeMap::new();
        for iteration in &self.lab.iterations[since..] {
            for candidate in &iteration.candidates {
                if iteration.is_over() && self.lead(iteration, &candidate.edit.slot) == Some(0.0) {
                    *idle_edits.entry(candidate.edit.subject()).or_default() += 1;
                }
            }
        }
        let (subject, _) = idle_edits
            .into_iter()
            .find(|(_, count)| *count >= IDLE_EDITS)?;
        Some(subject)
    }

    /// Refuses while the gate is up, or the context run that a diagnosis asked for is due.
    pub fn check_gate(self) -> Result<()> {
        match self.gate() {
            Some(subject) => Err(refused!("lab-gate", subject = subject)),
            None if self.is_context_run_due() => Err(refused!("lab-context-due")),
            None => Ok(()),
        }
    }

    /// Whether the last diagnosis is a lack of context, and no other budget has been tried since.
    pub fn is_context_run_due(self) -> bool {
        self.diagnosis_without_run(RunPurpose::Context)
            .is_some_and(|diagnosis| diagnosis.finding == DiagnosedCause::LackOfContext)
    }

    /// Whether the one rewrite is still open that a diagnosis at the gate allows.
    pub fn may_rewrite(self) -> bool {
        let diagnosis = self.diagnosis_without_run(RunPurpose::Rewrite);
        diagnosis.is_some_and(|diagnosis| diagnosis.answers_gate) && self.check_gate().is_ok()
    }

    /// How many messages each case of a context run keeps under another budget.
    pub(crate) fn kept_under(self, max_tokens: u32) -> Result<BTreeMap<String, u32>> {
        let policy = chat::ContextPolicy {
            max_tokens,
            ..self.lab.policy.clone()
        };
        policy.check()?;

        let mut kept = BTreeMap::new();
        for case in self.context_cases() {
            let Some(scene) = self.lab.opened_scene(self.lab.scene_of(&case)) else {
                return Err(refused!("lab-lacks-texts"));
            };
            let earlier = &scene.messages[..case_in(&scene, &case).message as usize];
            let (messages, _) = chat::fitting(earlier, max_tokens)?;
            kept.insert(case, messages);
        }
        Ok(kept)
    }

    /// The cases marked as lacking context, or else the last panel.
    fn context_cases(self) -> BTreeSet<String> {
        let lab = self.lab;
        let mut cases = BTreeSet::new();
        for marked in lab.lacks.keys() {
            let mut ready = lab.ready_cases(lab.scene_of(marked));
            cases.extend(ready.find(|case| case == marked));
        }
        if cases.is_empty()
            && let Some(iteration) = lab.iterations.last()
        {
            cases.extend(iteration.cases());
        }
        cases
    }
}

impl<'a> LabWithRuns<'a> {
    /// The last diagnosis, unless a run of this purpose has followed it.
    fn diagnosis_without_run(self, purpose: RunPurpose) -> Option<&'a Diagnosis> {
        let diagnosis = self.lab.diagnoses.last()?;
        let has_followed = self
            .rounds_for(purpose)
            .any(|round| round.run as usize > diagnosis.runs);
        (!has_followed).then_some(diagnosis)
    }
}

impl LabTransition<'_> {
    pub(crate) fn diagnose(&mut self, finding: DiagnosedCause, reasoning: &str) -> Result<()> {
        let before = self.before;
        before.check_startable(RunPurpose::Development)?;
        if reasoning.trim().is_empty() {
            return Err(bad_input!("lab-diagnosis-blank"));
        }
        let iterations = before.lab.iterations.iter();
        self.lab.diagnoses.push(Diagnosis {
            finding,
            reasoning: reasoning.to_owned(),
            iterations: iterations.filter(|iteration| iteration.is_over()).count(),
            runs: before.runs.len(),
            answers_gate: before.gate().is_some(),
        });
        Ok(())
    }

    /// The rules stay as they are, since one run varies the rules or the context and never both.
    pub(crate) fn start_context_run(&mut self, kept: &BTreeMap<String, u32>) -> Result<()> {
        self.before.check_startable(RunPurpose::Context)?;
        let lab = self.before.lab;
        let cases = self.before.context_cases();
        let fits = |(case, kept): (&String, &u32)| {
            lab.spot(case)
                .is_some_and(|(_, spot)| *kept <= spot.message())
        };
        if !kept.keys().eq(&cases) || !kept.iter().all(fits) {
            return Err(refused!("event-inconsistent", key = "kept"));
        }

        let other = Arm {
            kept: kept.clone(),
            ..Arm::of("other", &lab.current)
        };
        let design = RunDesign {
            cases: cases.into_iter().collect(),
            arms: vec![Arm::of("usual", &lab.current), other],
        };
        self.launch(RunPurpose::Context, design)
    }

    pub(crate) fn start_rewrite(&mut self, rules: &[Wording], digests: &[Digest]) -> Result<()> {
        self.before.check_startable(RunPurpose::Rewrite)?;
        if !self.before.may_rewrite() {
            return Err(refused!("lab-rewrite-early"));
        }

        let lab = self.before.lab;
        let name = format!("W{}", self.before.runs.len() + 1);
        let version = Arc::new(Version {
            parent: Some(lab.current.clone()),
            ..lab.fresh_version(&name, rules, digests)?
        });
        self.lab
            .used_ids
            .extend(rules.iter().map(|rule| rule.id.clone()));

        let design = RunDesign {
            cases: self.before.block_cases()?,
            arms: vec![
                Arm::baseline(),
                Arm::of("current", &lab.current),
                Arm::of("rewrite", &version),
            ],
        };
        self.launch(RunPurpose::Rewrite, design)
    }

    /// Adopts the latest rewrite that was tested against the current rules.
    pub(crate) fn promote(&mut self) -> Result<()> {
        self.before.check_startable(RunPurpose::Rewrite)?;
        let rewrite = self
            .before
            .rounds_for(RunPurpose::Rewrite)
            .rfind(|round| round.earlier_arm().version_name() == self.lab.current.name)
            .and_then(|round| round.tested_arm().version.clone());
        self.lab.current = rewrite.ok_or_else(|| refused!("lab-results-missing"))?;
        Ok(())
    }
}
