//! What a lab knows of each of its runs: its cases, its conditions, and the requests that they
//! make.

mod lookup;
mod reveal;

use std::collections::BTreeMap;
use std::sync::Arc;

use sealbook_import::chat::{ChatCase, Scene};
use sealbook_import::{CaseRow, CaseTable, chat};
use sealbook_ledger::Hash;

use super::index::case_in;
use super::rule::{Rule, Version, render};
use super::snapshot::Snapshot;
use super::{Component, Lab, Protocol, RunPurpose, Vault};
use crate::run::{Cell, Run, RunState};

/// The name of the condition without rules.
pub const BASELINE: &str = "baseline";

/// The lab's side of one run that predicts.
#[derive(Debug)]
pub struct Round {
    pub run: u32,
    pub purpose: RunPurpose,
    /// The number of iterations that had candidates.
    pub iteration: u32,
    pub protocol: Arc<Protocol>,
    pub cases: Vec<String>,
    pub arms: Vec<Arm>,
    /// Each output that an earlier run made, with that run.
    pub reused: BTreeMap<Cell, u32>,
    /// How many of the cases had been opened before, and how many are clean.
    pub seen: usize,
    pub clean: usize,
}

/// One condition of a round.
#[derive(Debug, Clone, Default)]
pub struct Arm {
    pub name: String,
    /// `None` for the baseline.
    pub version: Option<Arc<Version>>,
    /// There are no previous rules at first.
    pub is_void: bool,
    /// By case, where the context has another budget than the policy's.
    pub kept: BTreeMap<String, u32>,
    /// By case.
    pub snapshots: BTreeMap<String, Snapshot>,
}

impl Arm {
    /// The condition without rules.
    pub fn baseline() -> Self {
        Self {
            name: BASELINE.to_owned(),
            ..Self::default()
        }
    }

    /// A condition with one version of the rules.
    pub fn of(name: &str, version: &Arc<Version>) -> Self {
        Self {
            name: name.to_owned(),
            version: Some(version.clone()),
            ..Self::default()
        }
    }

    /// The name of its rules. That is [`BASELINE`] without any, and empty for a void condition.
    pub fn version_name(&self) -> &str {
        match &self.version {
            Some(version) => &version.name,
            None if self.is_void => "",
            None => BASELINE,
        }
    }

    /// The rules that stand in its request for a case.
    pub fn rules(&self, case: &str) -> Vec<Arc<Rule>> {
        let Some(snapshot) = self.snapshots.get(case) else {
            return vec![];
        };
        let included = snapshot.iter().filter(|(_, omission)| omission.is_none());
        included.map(|(rule, _)| rule.clone()).collect()
    }

    /// Whether the two make the same request of a case, under protocols that ask alike.
    pub fn asks_like(&self, other: &Self, case: &str) -> bool {
        !self.is_void
            && !other.is_void
            && self.kept.get(case) == other.kept.get(case)
            && self.rule_hashes(case) == other.rule_hashes(case)
    }

    /// The prompt: the task, then the rules, then the context. Only the slot for the rules, or in a
    /// context run that for the context, differs between arms.
    pub fn template(&self) -> String {
        let task = slot("task");
        let rules = match self.version {
            Some(_) => slot(&self.rules_field()),
            None => String::new(),
        };
        let context = slot(self.input_field());
        format!("{task}{rules}\n\nThe conversation so far:\n{context}")
    }

    fn rule_hashes(&self, case: &str) -> Vec<(Component, Hash)> {
        self.rules(case)
            .iter()
            .map(|rule| (rule.wording.component, rule.digest.hash))
            .collect()
    }

    fn rules_field(&self) -> String {
        format!("rules.{}", self.name.replace('*', "final"))
    }

    fn input_field(&self) -> &'static str {
        if self.kept.is_empty() {
            "input"
        } else {
            "input.other"
        }
    }
}

/// `{{field}}`, which a request fills from its case.
fn slot(field: &str) -> String {
    ["{{", field, "}}"].concat()
}

impl Round {
    /// The arm that has this version under the policy's own context.
    pub fn arm_of(&self, version: &str) -> Option<&Arm> {
        self.arms
            .iter()
            .rfind(|arm| arm.version_name() == version && arm.kept.is_empty())
    }

    /// The task, with the person's name filled in.
    pub fn task(&self, lab: &Lab) -> String {
        self.protocol.task.replace("{person}", &lab.person)
    }

    /// The run's cases, with what fills each slot of its prompts. `None` unless every scene can be
    /// read.
    pub fn table(
        &self,
        lab: &Lab,
        mut read_scene: impl FnMut(u32) -> Option<Arc<Scene>>,
    ) -> Option<Arc<CaseTable>> {
        let mut rows = Vec::new();
        for case in &self.cases {
            let scene = read_scene(lab.scene_of(case))?;
            if lab.lacks_texts {
                return None;
            }
            rows.push(self.row(lab, &scene, case));
        }
        Some(Arc::new(CaseTable {
            input: None,
            cluster: None,
            rows,
        }))
    }

    fn row(&self, lab: &Lab, scene: &Scene, id: &str) -> CaseRow {
        let case = case_in(scene, id);
        let mut fields = BTreeMap::from([
            ("task".to_owned(), self.task(lab)),
            ("input".to_owned(), chat::render(scene.context(case))),
        ]);
        for arm in &self.arms {
            if arm.version.is_some() {
                fields.insert(arm.rules_field(), render(&arm.rules(id)));
            }
            if let Some(&kept) = arm.kept.get(id) {
                let context = scene.context(&ChatCase { kept, ..*case });
                fields.insert(arm.input_field().to_owned(), chat::render(context));
            }
        }
        CaseRow::of_texts(id.to_owned(), fields)
    }
}

impl Lab {
    /// The round of a run. A consultation has none.
    pub fn round(&self, run: u32) -> Option<&Round> {
        self.rounds
            .iter()
            .find(|round| round.run == run)
            .map(Arc::as_ref)
    }

    /// Gives a run whose scenes are still in the vault its contexts, so that it can make its
    /// requests.
    pub fn furnish(&self, run: &mut Run, vault: &mut Vault) {
        if run.state >= RunState::Revealed || run.abandoned.is_some() {
            return;
        }
        if let Some(round) = self.round(run.id)
            && let Some(file) = run.case_files.first_mut()
            && file.table.is_none()
        {
            file.table = round.table(self, |number| {
                let (scene, _) = vault.scene(self, number).ok()?;
                Some(Arc::new(scene))
            });
        }
    }
}
