//! Goals and their cycles, reviews, and governance. A study that takes no [`ResearchStep`] here has none of them.
//!
//! The steps fold to a [`Research`]. Its runs are ordinary runs. What a step derives, such as a gate's status, is
//! recorded, and derived again by `verify`.

mod ask;
mod budget;
mod citation;
mod cycle;
mod filling;
mod gate;
mod goal;
mod governance;
mod handoff;
mod memory;
mod patrol;
mod private_texts;
mod prompts;
mod replacement;
mod review;
mod review_brief;
mod rubric;
mod split;
mod step;
mod turn;
mod unattended;
mod view;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use ask::{Ask, AskReply, AskTask};
pub use budget::GoalEnding;
pub use citation::Citation;
pub use cycle::{CyclePlan, Hypothesis, Merit, Proposal};
pub use gate::GateStatus;
pub use goal::{Caps, CaseSplit, Goal};
pub use governance::{Decision, Duty, Mode, Override, OverrideChange, Policy, Risk};
pub use handoff::Handoff;
pub use memory::{Memory, search};
pub use patrol::Alert;
pub(crate) use prompts::CONDUCT;
pub use review::{Review, SCALES};
pub use rubric::Criterion;
pub use step::ResearchStep;
pub(crate) use turn::ResearchTransition;
pub(crate) use unattended::Errand;
pub use view::*;

use crate::catalogue::named;
use crate::ledger::{Blobs, Event};
use crate::persona::{Lab, LabWithRuns};
use crate::run::Run;
use crate::versions::Versions;
use crate::{Result, bad_input, tr};

#[derive(Debug, Clone, Default)]
pub(crate) struct Research {
    /// Whether it was read from a bundle that left out hypotheses, comments or replies.
    pub lacks_texts: bool,
    /// The name of `person-1` and so on. `None` when withheld.
    pub people: Vec<Option<String>>,
    pub steps: usize,

    goal: Option<Arc<goal::Frozen>>,
    cycles: Vec<cycle::Cycle>,
    ending: Option<(GoalEnding, String)>,
    /// The event after the last cycle's start or the last ending, from which a proposer gets new tries.
    fresh_start: usize,
    asks: Vec<ask::RecordedAsk>,
    invitations: Vec<Arc<review::Invitation>>,
    reviews: Vec<(usize, Arc<Review>)>,

    pi: Option<String>,
    purpose: String,
    non_goals: String,
    mode: Mode,
    risk: Risk,
    /// Each change of the risk that F3 made, with its event.
    escalations: Vec<(usize, governance::Escalation)>,
    /// From version 2 on, each with its event. Version 1 is the default.
    policies: Vec<(usize, Policy)>,
    duties: BTreeSet<(String, Duty)>,
    handoffs: Vec<(usize, Handoff)>,
    gates: Vec<gate::GateRecord>,
    overrides: Vec<(usize, Override)>,
    decisions: Vec<governance::RecordedDecision>,
    /// By run, what its report checks last found.
    report_checks: BTreeMap<u32, gate::GateFinding>,
    findings: Vec<Memory>,
    reused: Vec<Memory>,
    replacements: Vec<replacement::Replacement>,
    resolved: BTreeSet<String>,
}

/// A study as a step finds it. `blobs` never includes the vault.
#[derive(Clone, Copy)]
pub(crate) struct StudyRecords<'a> {
    pub research: &'a Research,
    pub runs: &'a [Run],
    pub lab: Option<&'a Lab>,
    pub events: &'a [Event],
    pub blobs: &'a Blobs,
    pub corrections: &'a [crate::run::model::Correction],
    pub now_ms: i64,
    /// Those of the step.
    pub versions: Versions,
}

impl<'a> StudyRecords<'a> {
    fn run(self, id: u32) -> Result<&'a Run> {
        let known = || crate::catalogue::some_of(self.runs.iter().map(|run| run.id.to_string()));
        self.runs
            .get((id as usize).wrapping_sub(1))
            .ok_or_else(|| bad_input!("unknown-run", run = id, known = known()))
    }

    fn lab_with_runs(self) -> Option<LabWithRuns<'a>> {
        Some(LabWithRuns {
            lab: self.lab?,
            runs: self.runs,
        })
    }
}

impl Research {
    /// The draft as it stood when a plain goal was frozen over it.
    pub fn template(&self) -> Option<&Run> {
        self.goal.as_ref()?.template.as_ref()
    }

    pub fn goal_versions(&self) -> Option<Versions> {
        self.goal.as_ref().map(|goal| goal.versions)
    }

    /// A pseudonym's name, or the pseudonym where that is withheld.
    fn name_of(&self, pseudonym: &str) -> String {
        let known = step::position(pseudonym).and_then(|index| self.people.get(index)?.clone());
        known.unwrap_or_else(|| pseudonym.to_owned())
    }
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

/// The names of the fields that are blank, as a list.
fn blanks<const N: usize>(fields: [(&str, &str); N]) -> Option<String> {
    let blank: Vec<&str> = fields
        .into_iter()
        .filter(|(_, text)| is_blank(text))
        .map(|(name, _)| name)
        .collect();
    (!blank.is_empty()).then(|| blank.join(", "))
}

named! {
    Mode => |mode| tr!("governance-mode", mode = mode),
    Risk => |risk| risk.to_uppercase(),
    Duty => |duty| tr!("governance-duty", duty = duty),
    GateStatus => |status| tr!("gate-status", status = status),
    Decision => |decision| tr!("decision-name", decision = decision),
    GoalEnding => |ending| tr!("goal-ending", ending = ending),
    Merit => |merit| tr!("cycle-merit", merit = merit),
}
