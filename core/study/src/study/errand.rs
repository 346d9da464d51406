//! Choosing the loop's next errand, from what each of a goal's cycles needs.

use super::{Command, Phrasebook, Study};
use crate::research::budget::Cap;
use crate::research::cycle::{Cycle, CycleSource};
use crate::research::{Errand, GoalEnding, Holdup, LoopStep, Need, ResearchStep, StudyRecords};
use crate::run::model::Work;
use crate::run::{Run, RunState, Scope};

impl Study {
    /// What one cycle needs in order to go on.
    pub fn need(&self, records: StudyRecords, number: u32, cycle: &Cycle) -> Need {
        let of_runs = self.need_of_runs(records, cycle);
        if !matches!(of_runs, Need::Nothing) {
            return of_runs;
        }
        let may_confirm = cycle.confirmation.is_none()
            && records.check_may_confirm().is_ok()
            && records.converged_cycle().is_none();
        if may_confirm && records.has_earned_confirmation(cycle) {
            return Need::Step(LoopStep::Research(ResearchStep::Confirm { cycle: number }));
        }
        match records.last_test(cycle) {
            Some(test) => records.review_need(cycle, test.run.id),
            None => Need::Nothing,
        }
    }

    /// What the loop does next: an open question first, then the earliest cycle that can go on, and
    /// otherwise the goal's end or a new cycle.
    pub(super) fn errand(&self, now_ms: i64, phrasebook: &dyn Phrasebook) -> Errand {
        let records = self.records(now_ms);
        let (Ok(frozen), Ok(())) = (records.goal(), records.check_goal_open()) else {
            return Errand::Over;
        };
        let errand_for = |need: Need| self.errand_for(need, records, phrasebook);

        let may_call = records.hard_stop().is_none();
        if may_call {
            if let Some(question) = records.unanswered() {
                return records.batch(Scope::Study, &question, Work::Generate);
            }
            // Every further cycle would be spent on the same broken server.
            let goal_runs = &self.runs[frozen.after_run..];
            if let Some(unusable) = goal_runs.iter().find_map(Run::why_not_unattended) {
                return errand_for(Need::Person(Holdup::BrokenServer(unusable)));
            }
        }

        let mut waiting = Vec::new();
        for (number, cycle) in records.cycles() {
            match self.need(records, number, cycle) {
                Need::Nothing => {}
                Need::Person(holdup) => {
                    let reason = phrasebook.holdup(&holdup);
                    if cycle.blocked.as_ref() != Some(&reason) {
                        let block = ResearchStep::Block {
                            cycle: number,
                            reason,
                        };
                        return Errand::Do(LoopStep::Research(block));
                    }
                    waiting.push((number, holdup));
                }
                need if may_call || need.is_free() => return errand_for(need),
                Need::Step(_) | Need::Calls(..) => {}
            }
        }

        if records.converged_cycle().is_some() {
            return Errand::end(GoalEnding::Converged, String::new());
        }
        let is_capped = records.reached(Cap::ALL).is_some();
        if !waiting.is_empty() && (is_capped || self.awaits_review(records) || self.is_lab()) {
            return errand_for(Need::Person(Holdup::Cycles(waiting)));
        }
        if is_capped {
            return Errand::end(GoalEnding::BudgetExhausted, String::new());
        }
        if records.lacks_headroom() {
            return Errand::end(GoalEnding::NoHeadroom, String::new());
        }
        errand_for(records.new_cycle_need(frozen))
    }

    fn errand_for(&self, need: Need, records: StudyRecords, phrasebook: &dyn Phrasebook) -> Errand {
        match need {
            Need::Step(step) => Errand::Do(step),
            Need::Calls(run, work) => {
                records.batch(Scope::Run(run), &self.runs[run as usize - 1], work)
            }
            Need::Person(holdup) => records.give_up(phrasebook.holdup(&holdup)),
            Need::Nothing => Errand::Over,
        }
    }

    /// Whether a confirmed cycle waits for a person.
    fn awaits_review(&self, records: StudyRecords) -> bool {
        records.cycles().any(|(number, cycle)| {
            records.is_confirmed(cycle)
                && matches!(self.need(records, number, cycle), Need::Person(_))
        })
    }

    fn need_of_runs(&self, records: StudyRecords, cycle: &Cycle) -> Need {
        if let CycleSource::Lab { after_run, .. } = &cycle.source
            && let Some(lab) = records.lab_with_runs()
        {
            let iteration = records.iteration_of(cycle);
            if !iteration.is_some_and(|number| lab.is_working_on(number, cycle.confirmation)) {
                return Need::Nothing;
            }
            return lab.chore(Some((*after_run, cycle.confirmation))).into();
        }
        let confirmation = records.confirmation(cycle);
        match confirmation.or_else(|| records.tuning(cycle)) {
            Some(test) => self.need_of_run(test.run),
            None => Need::Nothing,
        }
    }

    fn need_of_run(&self, run: &Run) -> Need {
        if run.abandoned.is_some() {
            return Need::Nothing;
        }
        let step = match run.state {
            RunState::Draft | RunState::Evaluated => return Need::Nothing,
            RunState::Frozen => LoopStep::Seal(run.id),
            RunState::Sealed => LoopStep::Reveal(run.id),
            RunState::Revealed => LoopStep::Evaluate(run.id),
        };
        if let Some(work) = run.open_work() {
            return Need::Calls(run.id, work);
        }
        if let Some(unusable) = run.why_not_unattended() {
            return Need::Person(Holdup::BrokenServer(unusable));
        }
        match self.blockers(run).into_iter().next() {
            Some(blocker) => Need::Person(Holdup::RunWaits {
                run: run.id,
                blocker,
            }),
            None => Need::Step(step),
        }
    }
}

impl LoopStep {
    /// The run that it is for, if it names one, and the command that does it.
    pub(in crate::study) fn into_command(self) -> (Option<u32>, Command) {
        match self {
            Self::Research(step) => (None, Command::Research(step)),
            Self::Lab(step) => (None, Command::Persona(step)),
            Self::Seal(run) => (Some(run), Command::Seal),
            Self::Reveal(run) => (Some(run), Command::reveal_committed()),
            Self::Evaluate(run) => {
                let evaluate = Command::Evaluate {
                    missing_reason: None,
                };
                (Some(run), evaluate)
            }
        }
    }
}
