//! Starting a run: its snapshots, its evidence class, and the budget that it must keep to.

mod design;
mod plan;
mod reuse;

use std::collections::BTreeMap;
use std::sync::Arc;

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Result, refused};
use sealbook_messages::code;
use serde_json::{Value, json};

pub use self::design::FINAL_RULES;
pub(super) use self::design::RunDesign;
use super::round::{Arm, BASELINE, Round};
use super::rule::render;
use super::snapshot::Omission;
use super::{LabTransition, LabWithRuns, RunPurpose};
use crate::persona::trial::{LabelStage, Trial};
use crate::run::analysis::Evidence;
use crate::run::model::Work;
use crate::run::plan::Plan;
use crate::run::{CaseFile, Cell, Run, RunState};

impl LabTransition<'_> {
    pub(super) fn start(&mut self, purpose: RunPurpose) -> Result<()> {
        self.before.check_startable(purpose)?;
        let design = self.before.design(purpose)?;
        if purpose == RunPurpose::Final {
            self.close_track(true);
        }
        self.launch(purpose, design)
    }

    /// Starts a frozen run, with whatever outputs and labels earlier runs can lend it.
    pub(super) fn launch(&mut self, purpose: RunPurpose, mut design: RunDesign) -> Result<()> {
        let before = self.before;
        let lab = before.lab;
        if design.cases.is_empty() {
            return Err(refused!("lab-no-cases", purpose = code(&purpose)));
        }
        design.cases.sort();
        for arm in &mut design.arms {
            self.take_snapshots(arm, &design.cases)?;
        }

        let mut round = before.next_round(purpose, design);
        let roster = round
            .cases
            .iter()
            .map(|case| (case.clone(), Some(lab.cluster_of(case))))
            .collect();
        let mut run = self.new_run(round.plan(), roster);
        run.case_files[0].table = round.table(lab, |scene| lab.opened_scene(scene));
        let mut trial = before.trial_for(&round);
        before.fill_known_cells(&mut round, &mut run, &mut trial);
        self.derived.record(&round.summary(trial.evidence));
        run.protocol = Arc::new(trial.clone());

        let has_items = [LabelStage::Message, LabelStage::Adequacy]
            .iter()
            .any(|stage| !run.cells_for_people(&trial, *stage).is_empty());
        if purpose == RunPurpose::Rerate && !has_items && lab.versions.rules >= RulesVersion::V2 {
            return Err(refused!("rerate-nothing"));
        }
        self.lab.rounds.push(round.into());
        self.begin_run(run)
    }

    /// Gives a condition its rules for each case, and notes the hash of each P.
    fn take_snapshots(&mut self, arm: &mut Arm, cases: &[String]) -> Result<()> {
        let lab = self.before.lab;
        let Some(version) = &arm.version else {
            return Ok(());
        };
        let mut hashes = BTreeMap::new();
        for case in cases {
            lab.check_snapshot(version, case)?;
            arm.snapshots
                .insert(case.clone(), lab.snapshot(version, case));
            hashes.insert(case.clone(), lab.fingerprint(&render(&arm.rules(case))));
        }
        self.snapshots.insert(arm.name.clone(), hashes);
        Ok(())
    }

    /// A lab's runs store no plan and no cases, so the protocol's id stands for both.
    pub(super) fn new_run(&self, plan: Plan, roster: BTreeMap<String, Option<String>>) -> Run {
        let id = self.before.runs.len() as u32 + 1;
        let protocol = self.lab.protocol_id(&self.lab.protocol);
        Run {
            case_files: vec![CaseFile {
                blob: protocol,
                labels: None,
                count: roster.len(),
                table: None,
            }],
            roster,
            lacks_texts: self.lab.lacks_texts,
            ..Run::new(id, plan, [protocol; 2], self.lab.versions)
        }
    }

    /// Freezes the run, unless its calls would take the lab past its budget.
    pub(super) fn begin_run(&mut self, run: Run) -> Result<()> {
        let made = self.before.runs.iter().flat_map(Run::paid_calls).count();
        let planned: usize = Work::ALL.iter().map(|work| run.open_count(*work)).sum();
        let most = self.lab.protocol.most_calls;
        if made + planned > most as usize {
            return Err(refused!(
                "lab-over-budget",
                planned = planned,
                made = made,
                most = most
            ));
        }
        self.derived.move_run(run, RunState::Frozen);
        Ok(())
    }
}

impl LabWithRuns<'_> {
    pub(super) fn check_startable(self, purpose: RunPurpose) -> Result<()> {
        let lab = self.lab;
        if lab.current.rules.is_empty() {
            return Err(refused!("lab-no-rules"));
        }
        if purpose != RunPurpose::FirstLook && !lab.is_frozen {
            return Err(refused!("lab-not-frozen"));
        }
        let is_of_iteration = matches!(
            purpose,
            RunPurpose::Screen | RunPurpose::Compare | RunPurpose::Rerate
        );
        if !is_of_iteration && lab.has_open_candidates() {
            return Err(refused!("lab-iteration-open"));
        }
        lab.protocol.check_models()
    }

    fn next_round(self, purpose: RunPurpose, RunDesign { cases, arms }: RunDesign) -> Round {
        let lab = self.lab;
        let mut seen = 0;
        let mut clean = 0;
        for case in &cases {
            let mut rules = arms.iter().flat_map(|arm| arm.rules(case));
            if lab.is_revealed(case) {
                seen += 1;
            } else if rules.all(|rule| lab.is_clean(&rule, case)) {
                clean += 1;
            }
        }
        Round {
            run: self.runs.len() as u32 + 1,
            purpose,
            iteration: lab.begun_iterations(),
            protocol: lab.protocol.clone(),
            cases,
            arms,
            reused: BTreeMap::new(),
            seen,
            clean,
        }
    }

    fn trial_for(self, round: &Round) -> Trial {
        let protocol = &round.protocol;
        let labeller = match round.purpose {
            RunPurpose::FirstLook | RunPurpose::Rerate => None,
            _ => protocol.labeller.clone(),
        };
        // A person checks the labeller once, in the first development run.
        let is_checked = round.purpose == RunPurpose::Development
            && self
                .labelled_rounds()
                .all(|earlier| self.trial(earlier).checks == 0);
        let untagged = round.cases.iter().filter(|case| self.tag(case).is_none());
        let known = round
            .cases
            .iter()
            .filter_map(|case| Some((Cell::actual(case), self.actual(case)?)));
        Trial {
            confidence: protocol.confidence,
            evidence: round.evidence(),
            is_final: round.purpose == RunPurpose::Final,
            labeller,
            checks: if is_checked {
                protocol.checks as usize
            } else {
                0
            },
            untagged: untagged.cloned().collect(),
            known: known.collect(),
            actual: BTreeMap::new(),
            labels: BTreeMap::new(),
            scores: vec![],
        }
    }
}

impl Round {
    fn evidence(&self) -> Evidence {
        if self.purpose == RunPurpose::FirstLook {
            Evidence::Exploratory
        } else if self.seen > 0 {
            Evidence::TrainingFit
        } else if self.clean == self.cases.len() {
            Evidence::Preregistered
        } else {
            Evidence::HistoricalReplay
        }
    }

    /// What the ledger records of the start.
    fn summary(&self, evidence: Evidence) -> Value {
        let mut conditions = Vec::new();
        let mut left_out = BTreeMap::new();
        for arm in &self.arms {
            conditions.push((&arm.name, arm.version_name()));
            if arm.name != BASELINE {
                left_out.insert(&arm.name, arm.omissions());
            }
        }
        json!({
            "cases": self.cases,
            "conditions": conditions,
            "left_out": left_out,
            "reused": Vec::from_iter(&self.reused),
            "evidence": evidence,
        })
    }
}

impl Arm {
    /// Each as its case, its rule and the reason.
    fn omissions(&self) -> Vec<(&String, &String, Omission)> {
        let mut omissions = Vec::new();
        for (case, snapshot) in &self.snapshots {
            for (rule, omission) in snapshot {
                if let Some(omission) = *omission {
                    omissions.push((case, &rule.wording.id, omission));
                }
            }
        }
        omissions
    }
}
