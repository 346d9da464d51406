//! The models that a study names: which to try before a freeze, and which can still be corrected
//! after it.

use std::collections::BTreeSet;

use sealbook_ledger::versions::{RulesVersion, Versions};

use super::{Command, Study};
use crate::run::RunState;
use crate::run::model::{Caller, ModelAddress};
use crate::{persona, research};

impl Study {
    /// Those that the command would fix, and that have not yet given this study a usable reply.
    pub fn models_to_try(&self, run: Option<u32>, command: &Command) -> Vec<Caller> {
        let mut callers = self.callers_fixed_by(run, command);
        let mut known = self.proven_models();
        callers.retain(|caller| caller.check().is_ok() && known.insert(caller.address()));
        callers
    }

    /// Every address that the study has to call once the command is done, whether it needs a try or
    /// not.
    pub fn endpoints_beside(&self, run: Option<u32>, command: &Command) -> BTreeSet<String> {
        let callers = match command {
            Command::CorrectModel(correction) => self
                .callers_ahead()
                .into_iter()
                .map(|caller| caller.corrected([correction]))
                .collect(),
            _ => self.callers_fixed_by(run, command),
        };
        callers.into_iter().map(|caller| caller.endpoint).collect()
    }

    fn callers_fixed_by(&self, run: Option<u32>, command: &Command) -> Vec<Caller> {
        match command {
            Command::Freeze => self.draft_callers(run),
            Command::ImportChat(import) if !self.is_lab() => {
                import.protocol.callers().map(as_recorded).collect()
            }
            Command::Persona(persona::LabStep::Freeze { .. }) => self.lab_callers(),
            Command::Research(research::ResearchStep::Goal { goal, draft, .. }) => {
                let mut callers = self.draft_callers(*draft);
                callers.extend(self.lab_callers());
                callers.extend(goal.callers().map(as_recorded));
                callers
            }
            Command::CorrectModel(correction) => {
                let mistyped = self
                    .callers_ahead()
                    .into_iter()
                    .filter(|caller| caller.address() == correction.from);
                mistyped
                    .map(|caller| caller.corrected([correction]))
                    .collect()
            }
            _ => vec![],
        }
    }

    /// Those that are still to be called, and have never given this study a usable reply.
    pub fn correctable_models(&self) -> Vec<ModelAddress> {
        let named = self
            .callers_ahead()
            .into_iter()
            .filter(|caller| caller.check().is_ok());
        let named: BTreeSet<ModelAddress> = named.map(|caller| caller.address()).collect();
        if named.is_empty() {
            return vec![];
        }
        named.difference(&self.proven_models()).cloned().collect()
    }

    /// Every address that a lab's next run would call.
    pub fn lab_endpoints(&self) -> BTreeSet<String> {
        self.lab_callers()
            .into_iter()
            .map(|caller| caller.endpoint)
            .filter(|endpoint| !endpoint.is_empty())
            .collect()
    }

    /// That of the predicting model, once it is named. A first look calls no labeller.
    pub fn first_look_endpoints(&self) -> Vec<String> {
        let predictor = self.lab_callers().into_iter().take(1);
        predictor
            .map(|caller| caller.endpoint)
            .filter(|endpoint| !endpoint.is_empty())
            .collect()
    }

    /// A lab or a goal makes each run from what it froze, so every correction holds for the new run
    /// too.
    pub(super) fn hand_down_corrections(&mut self) {
        let Some(run) = self.runs.last_mut() else {
            return;
        };
        for correction in &self.corrections {
            run.correct(self.events.len(), correction);
        }
    }

    fn draft_callers(&self, run: Option<u32>) -> Vec<Caller> {
        match self.run(run) {
            Ok(run) if run.state == RunState::Draft => run.plan.callers(),
            _ => vec![],
        }
    }

    fn lab_callers(&self) -> Vec<Caller> {
        let planned = self.lab.iter().flat_map(|lab| lab.protocol.callers());
        planned
            .map(|caller| caller.clone().corrected(&self.corrections))
            .collect()
    }

    fn callers_ahead(&self) -> Vec<Caller> {
        let may_recover =
            |versions: Option<Versions>| versions.unwrap_or_default().rules >= RulesVersion::V2;
        let mut callers: Vec<Caller> = self
            .runs
            .iter()
            .flat_map(|run| run.callers_ahead())
            .collect();
        if may_recover(self.versions_of_lab()) {
            callers.extend(self.lab_callers());
        }
        if may_recover(self.versions_of_research()) {
            callers.extend(self.records(0).goal_callers());
        }
        callers
    }

    fn proven_models(&self) -> BTreeSet<ModelAddress> {
        self.runs
            .iter()
            .flat_map(|run| run.proven_models())
            .chain(self.research.proven_models())
            .collect()
    }
}

/// A model that a command names, with the API that recording the command will give it.
fn as_recorded(named: &Caller) -> Caller {
    let mut caller = named.clone();
    caller.settle_api();
    caller
}
