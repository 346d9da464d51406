//! One step, taken. Recording a step and replaying it both come through
//! [`ResearchTransition::take`].

use sealbook_ledger::Result;
use serde::Serialize;
use serde_json::Value;

use super::{Research, ResearchStep, StudyRecords};
use crate::persona::Lab;
use crate::run::Run;

pub struct ResearchTransition<'a> {
    pub(super) before: StudyRecords<'a>,
    pub research: Research,
    /// The lab, where the step changes it.
    pub lab: Option<Lab>,
    /// The run that the step starts, frozen.
    pub run: Option<Run>,
    /// What was derived. It does not depend on any private text.
    pub outcome: Value,
}

impl<'a> ResearchTransition<'a> {
    pub fn take(before: StudyRecords<'a>, step: &ResearchStep) -> Result<Self> {
        let mut turn = Self {
            before,
            research: before.research.clone(),
            lab: None,
            run: None,
            outcome: Value::Null,
        };
        turn.research.steps += 1;
        match step {
            ResearchStep::Goal { goal, draft, parts } => turn.freeze_goal(goal, *draft, parts),
            ResearchStep::Cycle(proposal) => turn.start_cycle(proposal),
            ResearchStep::Iterate => turn.start_lab_cycle(),
            ResearchStep::Confirm { cycle } => turn.confirm(*cycle),
            ResearchStep::Block { cycle, reason } => turn.block(*cycle, reason),
            ResearchStep::End { ending, reason } => turn.end(*ending, reason),
            ResearchStep::Ask(ask) => turn.ask(ask),
            ResearchStep::Reply(reply) => turn.hear(reply),
            ResearchStep::Discard { reason } => turn.discard(reason),
            ResearchStep::Invite {
                run,
                reviewer,
                packet,
            } => turn.invite(*run, reviewer, packet),
            ResearchStep::Review(review) => turn.add_review(review),
            ResearchStep::Appoint {
                pi,
                purpose,
                non_goals,
            } => turn.appoint(pi, purpose, non_goals),
            ResearchStep::Frame { mode, risk } => turn.frame(*mode, *risk),
            ResearchStep::Assign { name, duty } => turn.assign(name, *duty),
            ResearchStep::Handoff(handoff) => turn.hand_off(handoff),
            ResearchStep::Gate { run, owner } => turn.pass_gate(*run, owner),
            ResearchStep::Checked {
                run,
                failed,
                incomplete,
            } => turn.note_report_checks(*run, failed, incomplete),
            ResearchStep::Override(own) => turn.overrule(own),
            ResearchStep::Decide {
                run,
                decision,
                by,
                why,
            } => turn.decide(*run, *decision, by, why),
            ResearchStep::Finding {
                statement,
                curator,
                sources,
            } => turn.add_finding(statement, curator, sources),
            ResearchStep::Reuse(finding) => turn.reuse(finding),
            ResearchStep::Replace { run, judge, scorer } => {
                turn.check_replacement(*run, judge, scorer)
            }
            ResearchStep::Resolve { alert, by, note } => turn.resolve(alert, by, note),
        }?;
        Ok(turn)
    }

    /// The position of the step's own event.
    pub(super) fn seq(&self) -> usize {
        self.before.events.len()
    }

    pub(super) fn record(&mut self, outcome: &impl Serialize) {
        self.outcome = serde_json::to_value(outcome).expect("plain data");
    }
}
