//! The steps of a cycle: starting it, confirming it, and marking it as blocked.

use sealbook_ledger::{Result, bad_input, refused};
use serde_json::json;

use super::{Cycle, CycleSource, Hypothesis, Proposal};
use crate::research::{AskTask, ResearchTransition, is_blank};
use crate::run::RunState;

/// The part of a goal's cases that it tunes on. The slices follow it.
const TUNING: usize = 0;

impl ResearchTransition<'_> {
    pub(crate) fn start_cycle(&mut self, proposal: &Proposal) -> Result<()> {
        let records = self.before;
        let frozen = records.goal()?;
        if frozen.template.is_none() {
            return Err(refused!("cycle-in-lab"));
        }
        records.check_may_start_cycle()?;
        proposal.check(!self.research.lacks_texts)?;
        for text in proposal.clone().texts_mut() {
            if frozen.quoted_in(text).is_some() {
                // It names no case, since a proposer is told why its reply was refused.
                return Err(refused!("cycle-quotes-held-out"));
            }
        }

        let model = self.take_up(AskTask::Propose);
        if let Some(choice) = proposal.choice() {
            self.start_tuning(choice, proposal.plan.calls)?;
        }
        let run = self.derived.scope().run();
        self.add_cycle(CycleSource::Plain {
            proposal: proposal.clone().into(),
            model,
            run,
        });
        Ok(())
    }

    fn start_tuning(&mut self, hypothesis: &Hypothesis, budget: Option<u32>) -> Result<()> {
        let baseline_prompt = self.before.goal()?.baseline_prompt();
        if baseline_prompt == Some(&hypothesis.prompt) && !self.research.lacks_texts {
            return Err(bad_input!("cycle-no-change"));
        }
        let calls = self.start_experiment(self.research.cycles.len() + 1, TUNING, hypothesis)?;
        let budget = budget.ok_or_else(|| refused!("event-inconsistent", key = "calls"))?;
        if calls > budget as usize {
            return Err(refused!(
                "cycle-over-budget",
                calls = calls,
                budget = budget
            ));
        }
        Ok(())
    }

    pub(crate) fn start_lab_cycle(&mut self) -> Result<()> {
        let records = self.before;
        records.check_may_start_cycle()?;
        let lab = records
            .lab_with_runs()
            .ok_or_else(|| refused!("lab-none"))?;
        let iteration = lab.unscreened_panel()?;
        self.derived.record(&json!({"iteration": iteration}));
        self.add_cycle(CycleSource::Lab {
            iteration,
            after_run: records.runs.len() as u32,
        });
        Ok(())
    }

    fn add_cycle(&mut self, source: CycleSource) {
        let seq = self.seq();
        self.research.cycles.push(Cycle {
            seq,
            source,
            confirmation: None,
            blocked: None,
        });
        self.research.ending = None;
        self.research.fresh_start = seq + 1;
    }

    pub(crate) fn confirm(&mut self, number: u32) -> Result<()> {
        let records = self.before;
        let frozen = records.goal()?;
        let cycle = records.cycle(number)?;
        records.check_may_confirm()?;
        if cycle.confirmation.is_some() || !records.has_earned_confirmation(cycle) {
            return Err(refused!("cycle-unconfirmable", number = number));
        }

        let slice = records.spent_slices() as usize + 1;
        match &cycle.source {
            CycleSource::Plain { proposal, .. } => {
                let hypothesis = proposal.choice().expect("it was tuned");
                self.start_experiment(number as usize, slice, hypothesis)?;
            }
            CycleSource::Lab { .. } => {
                let lab = records.lab_with_runs().expect("a lab's cycle");
                let cases = frozen.parts[slice].roster.keys().cloned().collect();
                let advance = lab.confirm(cases)?;
                self.lab = Some(advance.lab);
                self.derived = advance.derived;
            }
        }

        let cycle = &mut self.research.cycles[number as usize - 1];
        cycle.confirmation = self.derived.scope().run();
        cycle.blocked = None;
        self.research.ending = None;
        Ok(())
    }

    /// Returns the most calls that the run can take.
    fn start_experiment(
        &mut self,
        cycle: usize,
        part: usize,
        hypothesis: &Hypothesis,
    ) -> Result<usize> {
        let records = self.before;
        let frozen = records.goal()?;
        let prompt = (!self.research.lacks_texts).then(|| hypothesis.prompt.clone());
        let mut run = frozen.experiment(cycle, part, (&hypothesis.claim, prompt))?;
        run.id = records.runs.len() as u32 + 1;
        records.check_replacements(&run)?;

        let calls = run.most_calls();
        self.derived.record(&json!({"part": part, "calls": calls}));
        self.derived.move_run(run, RunState::Frozen);
        Ok(calls)
    }

    pub(crate) fn block(&mut self, number: u32, reason: &str) -> Result<()> {
        self.before.check_goal_open()?;
        self.before.cycle(number)?;
        if is_blank(reason) {
            return Err(refused!("reason-blank"));
        }
        self.research.cycles[number as usize - 1].blocked = Some(reason.to_owned());
        Ok(())
    }
}
