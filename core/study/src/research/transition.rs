//! What each step does to goals, reviews and governance.

use sealbook_ledger::Result;

use super::{Research, ResearchStep, StudyRecords};
use crate::persona::Lab;
use crate::run::Derived;

/// One step as it is taken: the study that it finds, and what it makes of it.
pub struct ResearchTransition<'a> {
    pub(super) before: StudyRecords<'a>,
    pub research: Research,
    /// The lab, where the step changes it.
    pub lab: Option<Lab>,
    pub derived: Derived,
}

impl<'a> ResearchTransition<'a> {
    /// Takes a step, or refuses it.
    pub fn take(before: StudyRecords<'a>, step: &ResearchStep) -> Result<Self> {
        let mut transition = Self {
            before,
            research: before.research.clone(),
            lab: None,
            derived: Derived::default(),
        };
        transition.research.steps += 1;
        match step {
            ResearchStep::Goal { goal, draft, parts } => {
                transition.freeze_goal(goal, *draft, parts)
            }
            ResearchStep::Cycle(proposal) => transition.start_cycle(proposal),
            ResearchStep::Iterate => transition.start_lab_cycle(),
            ResearchStep::Confirm { cycle } => transition.confirm(*cycle),
            ResearchStep::Block { cycle, reason } => transition.block(*cycle, reason),
            ResearchStep::End { ending, reason } => transition.end(*ending, reason),
            ResearchStep::Ask(ask) => transition.ask(ask),
            ResearchStep::Reply(reply) => transition.hear(reply),
            ResearchStep::Discard { reason } => transition.discard(reason),
            ResearchStep::Invite {
                run,
                reviewer,
                packet,
            } => transition.invite(*run, reviewer, packet),
            ResearchStep::Review(review) => transition.add_review(review),
            ResearchStep::Appoint {
                pi,
                purpose,
                non_goals,
            } => transition.appoint(pi, purpose, non_goals),
            ResearchStep::Frame { mode, risk } => transition.frame(*mode, *risk),
            ResearchStep::Assign { name, duty } => transition.assign(name, *duty),
            ResearchStep::Handoff(handoff) => transition.hand_off(handoff),
            ResearchStep::Gate { run, owner } => transition.pass_gate(*run, owner),
            ResearchStep::Checked {
                run,
                failed,
                incomplete,
            } => transition.note_report_checks(*run, failed, incomplete),
            ResearchStep::Override(exception) => transition.overrule(exception),
            ResearchStep::Decide {
                run,
                decision,
                by,
                why,
            } => transition.decide(*run, *decision, by, why),
            ResearchStep::Finding {
                statement,
                curator,
                sources,
            } => transition.add_finding(statement, curator, sources),
            ResearchStep::Reuse(finding) => transition.reuse(finding),
            ResearchStep::Replace { run, judge, scorer } => {
                transition.check_replacement(*run, judge, scorer)
            }
            ResearchStep::Resolve { alert, by, note } => transition.resolve(alert, by, note),
        }?;
        Ok(transition)
    }

    /// The position of the step's own event.
    pub(super) fn seq(&self) -> usize {
        self.before.events.len()
    }
}
