//! Goals and their cycles, reviews, and governance. A study that takes no [`ResearchStep`] here has
//! none of them.
//!
//! The steps fold to a [`Research`]. Its runs are ordinary runs. What a step derives, such as a
//! gate's status, is recorded, and derived again by `verify`.

mod ask;
pub mod budget;
mod citation;
pub mod cycle;
mod filling;
pub mod gate;
mod goal;
mod governance;
pub mod handoff;
mod memory;
mod patrol;
mod phrases;
mod private_texts;
mod prompts;
mod replacement;
mod review;
pub mod rubric;
mod split;
mod step;
mod transition;
mod unattended;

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
pub use patrol::{AlertCause, RaisedAlert};
pub use phrases::{ResearchPhrasebook, TitledText};
pub use review::{Review, SCALES};
pub use rubric::Criterion;
use sealbook_ledger::versions::Versions;
use sealbook_ledger::{Blobs, Event, Result, bad_input};
pub use step::ResearchStep;
pub use transition::ResearchTransition;
pub(crate) use unattended::Errand;
pub use unattended::{Holdup, LoopStep, Need};

use crate::persona::{Lab, LabWithRuns};
use crate::run::Run;

#[derive(Debug, Clone, Default)]
pub struct Research {
    /// Whether it was read from a bundle that left out hypotheses, comments or replies.
    pub lacks_texts: bool,
    /// The name of `person-1` and so on. `None` when withheld.
    pub people: Vec<Option<String>>,
    pub steps: usize,

    pub goal: Option<Arc<goal::Frozen>>,
    pub cycles: Vec<cycle::Cycle>,
    pub ending: Option<(GoalEnding, String)>,
    /// The event after the last cycle's start or the last ending, from which a proposer gets new
    /// tries.
    pub fresh_start: usize,
    asks: Vec<ask::RecordedAsk>,
    pub invitations: Vec<Arc<review::Invitation>>,
    pub reviews: Vec<(usize, Arc<Review>)>,

    pub pi: Option<String>,
    pub purpose: String,
    non_goals: String,
    pub mode: Mode,
    pub risk: Risk,
    /// Each change of the risk that F3 made, with its event.
    pub escalations: Vec<(usize, governance::Escalation)>,
    /// From version 2 on, each with its event. Version 1 is the default.
    policies: Vec<(usize, Policy)>,
    pub duties: BTreeSet<(String, Duty)>,
    pub handoffs: Vec<(usize, Handoff)>,
    pub gates: Vec<gate::GateRecord>,
    pub overrides: Vec<(usize, Override)>,
    pub decisions: Vec<governance::RecordedDecision>,
    /// By run, what its report checks last found.
    report_checks: BTreeMap<u32, gate::GateFinding>,
    pub findings: Vec<Memory>,
    pub reused: Vec<Memory>,
    pub replacements: Vec<replacement::Replacement>,
    resolved: BTreeSet<String>,
}

/// A study as a step finds it. `blobs` never includes the vault.
#[derive(Clone, Copy)]
pub struct StudyRecords<'a> {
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
    pub fn run(self, id: u32) -> Result<&'a Run> {
        let known = || sealbook_messages::some_of(self.runs.iter().map(|run| run.id.to_string()));
        self.runs
            .get((id as usize).wrapping_sub(1))
            .ok_or_else(|| bad_input!("unknown-run", run = id, known = known()))
    }

    pub fn lab_with_runs(self) -> Option<LabWithRuns<'a>> {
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
    pub fn name_of(&self, pseudonym: &str) -> String {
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
