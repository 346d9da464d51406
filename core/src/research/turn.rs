//! One step, taken. Recording a step and replaying it both come through [`Turn::take`].

use serde::Serialize;
use serde_json::Value;

use super::{Records, Research, Step};
use crate::Result;
use crate::persona::Lab;
use crate::run::Run;

pub(crate) struct Turn<'a> {
    pub(super) before: Records<'a>,
    pub research: Research,
    /// The lab, where the step changes it.
    pub lab: Option<Lab>,
    /// The run that the step starts, frozen.
    pub run: Option<Run>,
    /// What was derived. It does not depend on any private text.
    pub outcome: Value,
}

impl<'a> Turn<'a> {
    pub fn take(before: Records<'a>, step: &Step) -> Result<Self> {
        let mut turn = Self {
            before,
            research: before.research.clone(),
            lab: None,
            run: None,
            outcome: Value::Null,
        };
        turn.research.steps += 1;
        match step {
            Step::Goal { goal, draft, parts } => turn.freeze_goal(goal, *draft, parts),
            Step::Cycle(proposal) => turn.start_cycle(proposal),
            Step::Iterate => turn.start_lab_cycle(),
            Step::Confirm { cycle } => turn.confirm(*cycle),
            Step::Block { cycle, reason } => turn.block(*cycle, reason),
            Step::End { ending, reason } => turn.end(*ending, reason),
            Step::Ask(ask) => turn.ask(ask),
            Step::Reply(reply) => turn.hear(reply),
            Step::Discard { reason } => turn.discard(reason),
            Step::Invite {
                run,
                reviewer,
                packet,
            } => turn.invite(*run, reviewer, packet),
            Step::Review(review) => turn.add_review(review),
            Step::Appoint {
                pi,
                purpose,
                non_goals,
            } => turn.appoint(pi, purpose, non_goals),
            Step::Frame { mode, risk } => turn.frame(*mode, *risk),
            Step::Assign { name, duty } => turn.assign(name, *duty),
            Step::Handoff(handoff) => turn.hand_off(handoff),
            Step::Gate { run, owner } => turn.pass_gate(*run, owner),
            Step::Checked {
                run,
                failed,
                incomplete,
            } => turn.note_report_checks(*run, failed, incomplete),
            Step::Override(own) => turn.overrule(own),
            Step::Decide {
                run,
                decision,
                by,
                why,
            } => turn.decide(*run, *decision, by, why),
            Step::Finding {
                statement,
                curator,
                sources,
            } => turn.add_finding(statement, curator, sources),
            Step::Reuse(finding) => turn.reuse(finding),
            Step::Replace { run, judge, scorer } => turn.check_replacement(*run, judge, scorer),
            Step::Resolve { alert, by, note } => turn.resolve(alert, by, note),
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
