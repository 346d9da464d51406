//! Which versions an event is recorded under.

use sealbook_ledger::versions::Versions;
use sealbook_ledger::{Result, refused};

use super::Study;
use super::body::Body;
use crate::run::{RunState, Scope};

impl Study {
    /// Those of a frozen run. A draft has none yet.
    pub(super) fn versions_of_run(&self, id: u32) -> Option<Versions> {
        let run = self.run_numbered(id)?;
        (run.state > RunState::Draft).then_some(run.versions)
    }

    /// Those of a lab that has been frozen. Before that, a run that is under way holds it to its
    /// own.
    pub(super) fn versions_of_lab(&self) -> Option<Versions> {
        let lab = self.lab_with_runs().ok()?;
        lab.lab
            .frozen_versions()
            .or_else(|| lab.open_run().map(|run| run.versions))
    }

    pub(super) fn versions_of_research(&self) -> Option<Versions> {
        self.research
            .goal_versions()
            .or_else(|| self.versions_of_lab())
    }

    /// The versions of whatever frozen thing an event belongs to, if it belongs to one.
    pub(super) fn frozen_versions(&self, scope: Scope, body: &Body) -> Option<Versions> {
        match body {
            Body::PersonaStep { .. } => self.versions_of_lab(),
            Body::ResearchStep { .. } => self.versions_of_research(),
            _ => self.versions_of_run(scope.run()?),
        }
    }

    /// What is frozen keeps its versions, and nothing else goes back to older ones than the study
    /// has used.
    pub(super) fn check_versions(
        &self,
        scope: Scope,
        body: &Body,
        versions: Versions,
    ) -> Result<()> {
        let is_allowed = match self.frozen_versions(scope, body) {
            Some(frozen) => versions == frozen,
            None => self.newest_versions.is_none_or(|newest| versions >= newest),
        };
        if is_allowed {
            Ok(())
        } else {
            Err(refused!("event-inconsistent", key = "rules"))
        }
    }
}
