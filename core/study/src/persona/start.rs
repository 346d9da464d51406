//! Starting a run: its cases, its conditions, their snapshots, and what it takes over from earlier
//! runs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Result, refused};
use sealbook_messages::code;
use serde_json::json;

use super::round::{Arm, BASELINE, Round};
use super::rule::render;
use super::{LabTransition, LabWithRuns, Protocol, RunPurpose, SceneRole};
use crate::fragments;
use crate::persona::trial::{LabelStage, Trial, metrics};
use crate::run::analysis::Evidence;
use crate::run::model::{Caller, Work};
use crate::run::plan::{Aspect, Condition, Contrasts, OnFailure, Plan, TextKind};
use crate::run::rating::Procedure;
use crate::run::{CaseFile, Cell, Made, Output, OutputStatus, Run, RunState};

/// The name of the current rules in the final test.
pub const FINAL_RULES: &str = "P*";
const FIRST_LOOK_CASES: usize = 12;
/// The first replicate is the panel run's.
const STABILITY_REPLICATES: u32 = 3;

impl<'a> LabWithRuns<'a> {
    fn design(self, purpose: RunPurpose) -> Result<(Vec<String>, Vec<Arm>)> {
        let lab = self.lab;
        let allocation = lab.allocation()?;
        let current = Arm::of(&lab.current.name, &lab.current);
        Ok(match purpose {
            RunPurpose::FirstLook if !lab.freezes.is_empty() => {
                return Err(refused!("lab-look-late"));
            }
            RunPurpose::FirstLook => (
                lab.draw(
                    lab.scenes_of(SceneRole::Development),
                    FIRST_LOOK_CASES,
                    &BTreeSet::new(),
                ),
                vec![Arm::baseline(), current],
            ),
            RunPurpose::Development => {
                let archive = self.tuning_archive();
                let count = allocation.development_cases as usize;
                let is_unscored = |case: &&&String| self.latest(&lab.current.name, case).is_none();
                let mut cases: Vec<String> = archive
                    .iter()
                    .filter(is_unscored)
                    .take(count)
                    .map(|case| (*case).clone())
                    .collect();
                cases.extend(lab.draw(
                    lab.scenes_of(SceneRole::Development),
                    count - cases.len(),
                    &archive.into_iter().collect(),
                ));
                (cases, vec![Arm::baseline(), current])
            }
            RunPurpose::Screen
            | RunPurpose::Compare
            | RunPurpose::Rerate
            | RunPurpose::Stability => self.iteration_design(purpose)?,
            RunPurpose::Block => (self.block_cases()?, self.block_arms()),
            RunPurpose::Final => {
                self.check_final_unopened()?;
                lab.purged
                    .as_ref()
                    .ok_or_else(|| refused!("lab-purge-blocked"))?;
                let all: Vec<String> = lab
                    .scenes_of(SceneRole::Final)
                    .flat_map(|scene| lab.ready_cases(scene))
                    .collect();
                let marked = all
                    .iter()
                    .filter(|case| lab.purge_mark(case).is_some())
                    .collect();
                let arms = vec![
                    Arm::baseline(),
                    Arm::of(&lab.seed.name, &lab.seed),
                    Arm::of(FINAL_RULES, &lab.current),
                ];
                (
                    lab.draw(
                        lab.scenes_of(SceneRole::Final),
                        allocation.final_cases as usize,
                        &marked,
                    ),
                    arms,
                )
            }
            RunPurpose::Context | RunPurpose::Rewrite => {
                return Err(refused!("event-inconsistent", key = "start"));
            }
        })
    }

    /// An earlier output of the same request, with its run and cell.
    fn earlier_output(self, arm: &Arm, cell: &Cell) -> Option<(&'a Round, Cell)> {
        // A first look may be older than the lab's freeze, and its replies read under other rules.
        let is_read_alike =
            |round: &Round| self.run(round.run).versions.rules == self.lab.versions.rules;
        let rounds = self
            .rounds()
            .rev()
            .filter(|round| round.protocol.asks_like(&self.lab.protocol) && is_read_alike(round));
        rounds
            .flat_map(|round| round.arms.iter().map(move |theirs| (round, theirs)))
            .find_map(|(round, theirs)| {
                let same = Cell {
                    condition: theirs.name.clone(),
                    ..cell.clone()
                };
                let output = self.run(round.run).outputs.get(&same)?;
                // A first look has no scores, so nothing is drawn again by forgetting its failures.
                let is_forgotten = output.status == OutputStatus::ProtocolFailure
                    && round.purpose == RunPurpose::FirstLook
                    && self.run(round.run).may_recover();
                (output.status != OutputStatus::NotApplicable
                    && !is_forgotten
                    && arm.asks_like(theirs, &cell.case))
                .then_some((round, same))
            })
    }

    fn trial_for(self, round: &Round) -> Trial {
        let protocol = &round.protocol;
        let purpose = round.purpose;
        let is_first = purpose == RunPurpose::Development
            && !self.labelled_rounds().any(|own| self.trial(own).checks > 0);
        let actual = round
            .cases
            .iter()
            .filter_map(|case| Some((Cell::actual(case), self.actual(case)?)));
        Trial {
            confidence: protocol.confidence,
            evidence: match () {
                () if purpose == RunPurpose::FirstLook => Evidence::Exploratory,
                () if round.seen > 0 => Evidence::TrainingFit,
                () if round.clean == round.cases.len() => Evidence::Preregistered,
                () => Evidence::HistoricalReplay,
            },
            is_final: purpose == RunPurpose::Final,
            labeller: protocol
                .labeller
                .clone()
                .filter(|_| ![RunPurpose::FirstLook, RunPurpose::Rerate].contains(&purpose)),
            checks: if is_first {
                protocol.checks as usize
            } else {
                0
            },
            untagged: round
                .cases
                .iter()
                .filter(|case| self.tag(case).is_none())
                .cloned()
                .collect(),
            known: actual.collect(),
            actual: BTreeMap::new(),
            labels: BTreeMap::new(),
            scores: vec![],
        }
    }
}

impl Protocol {
    /// What every run of a lab shares.
    pub(super) fn plan(&self, name: &str, conditions: Vec<Condition>, model: Caller) -> Plan {
        Plan {
            title: format!("{} · {name}", self.title),
            made_up: self.made_up,
            baseline: conditions[0].name.clone(),
            conditions,
            varies: vec![Aspect::Prompt],
            generation: Some(model),
            metrics: metrics(&[]),
            on_failure: OnFailure::Null,
            private: if self.made_up {
                vec![]
            } else {
                TextKind::ALL.to_vec()
            },
            ..Plan::default()
        }
    }
}

impl Round {
    fn plan(&self) -> Plan {
        let protocol = &self.protocol;
        let condition = |arm: &Arm| Condition {
            name: arm.name.clone(),
            prompt: Some(arm.template()),
            ..Condition::default()
        };
        let model = Caller {
            schema: Some(protocol.confidence.schema().to_string()),
            ..protocol.model.clone()
        };
        Plan {
            metrics: metrics(&if self.purpose == RunPurpose::FirstLook {
                vec![]
            } else {
                protocol.questions()
            }),
            contrasts: if self.purpose.is_prospective() {
                Contrasts::AllPairs
            } else {
                Contrasts::Baseline
            },
            replicates: if self.purpose == RunPurpose::Stability {
                STABILITY_REPLICATES
            } else {
                1
            },
            raters_per_item: protocol.raters_per_item,
            rating: Procedure {
                overlap: protocol.overlap,
                adjudicate: protocol.raters_per_item == 2,
                ..Procedure::default()
            },
            ..protocol.plan(
                &fragments::lab_run_name(&code(&self.purpose)),
                self.arms.iter().map(condition).collect(),
                model,
            )
        }
    }
}

impl LabTransition<'_> {
    pub(super) fn start(&mut self, purpose: RunPurpose) -> Result<()> {
        self.before.check_startable(purpose)?;
        let (cases, arms) = self.before.design(purpose)?;
        if purpose == RunPurpose::Final {
            self.close_track(true);
        }
        self.launch(purpose, cases, arms)
    }

    pub(super) fn launch(
        &mut self,
        purpose: RunPurpose,
        mut cases: Vec<String>,
        mut arms: Vec<Arm>,
    ) -> Result<()> {
        let notebook = self.before;
        let lab = self.before.lab;
        if cases.is_empty() {
            return Err(refused!("lab-no-cases", purpose = code(&purpose)));
        }
        cases.sort();
        for arm in &mut arms {
            let Some(version) = &arm.version else {
                continue;
            };
            arm.snapshots = cases
                .iter()
                .map(|case| (case.clone(), lab.snapshot(version, case)))
                .collect();
            cases
                .iter()
                .try_for_each(|case| lab.check_snapshot(version, case))?;
            let hashes = cases
                .iter()
                .map(|case| (case.clone(), lab.fingerprint(&render(&arm.rules(case)))));
            self.snapshots.insert(arm.name.clone(), hashes.collect());
        }
        let is_clean = |case: &&String| {
            arms.iter()
                .flat_map(|arm| arm.rules(case))
                .all(|rule| lab.is_clean(&rule, case))
        };
        let mut round = Round {
            run: notebook.runs.len() as u32 + 1,
            purpose,
            iteration: lab.begun_iterations(),
            protocol: lab.protocol.clone(),
            seen: cases
                .iter()
                .filter(|case| lab.revealed_spot(case).is_some())
                .count(),
            clean: cases
                .iter()
                .filter(|case| lab.revealed_spot(case).is_none())
                .filter(is_clean)
                .count(),
            reused: BTreeMap::new(),
            cases,
            arms,
        };
        let mut run = self.new_run(
            round.plan(),
            round
                .cases
                .iter()
                .map(|case| (case.clone(), Some(format!("s{}", lab.place(case).0))))
                .collect(),
        );
        run.case_files[0].table = round.table(lab, |scene| lab.opened_scene(scene));
        let mut trial = notebook.trial_for(&round);
        for cell in run.cells().collect::<Vec<_>>() {
            let arm = round
                .arms
                .iter()
                .find(|arm| arm.name == cell.condition)
                .expect("a condition is an arm");
            if arm.is_void {
                run.outputs.insert(
                    cell,
                    Output {
                        status: OutputStatus::NotApplicable,
                        text: None,
                        made: Some(Made::AfterFreeze),
                    },
                );
            } else if let Some((source, same)) = notebook.earlier_output(arm, &cell) {
                let labels = notebook
                    .trial(source)
                    .labels
                    .get(&same)
                    .filter(|_| source.protocol.labels_like(&lab.protocol));
                trial
                    .known
                    .extend(labels.map(|labels| (cell.clone(), *labels)));
                run.lacks_texts |= notebook.run(source.run).lacks_texts;
                run.outputs.insert(
                    cell.clone(),
                    notebook.run(source.run).outputs[&same].clone(),
                );
                round.reused.insert(
                    cell,
                    source.reused.get(&same).copied().unwrap_or(source.run),
                );
            }
        }
        self.derived.record(&json!({
            "cases": round.cases,
            "conditions": round.arms.iter().map(|arm| (&arm.name, arm.version_name())).collect::<Vec<_>>(),
            "left_out": round.arms.iter().filter(|arm| arm.name != BASELINE).map(|arm| (&arm.name, arm.omissions())).collect::<BTreeMap<_, _>>(),
            "reused": round.reused.iter().collect::<Vec<_>>(),
            "evidence": trial.evidence,
        }));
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

    pub(super) fn new_run(&self, plan: Plan, roster: BTreeMap<String, Option<String>>) -> Run {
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
            ..Run::new(
                self.before.runs.len() as u32 + 1,
                plan,
                [protocol; 2],
                self.lab.versions,
            )
        }
    }

    pub(super) fn begin_run(&mut self, run: Run) -> Result<()> {
        let made: usize = self
            .before
            .runs
            .iter()
            .map(|run| run.paid_calls().count())
            .sum();
        let planned = Work::ALL
            .iter()
            .map(|work| run.open_count(*work))
            .sum::<usize>();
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

impl Arm {
    /// Each as its case, its rule and the reason.
    fn omissions(&self) -> Vec<(&String, &String, super::snapshot::Omission)> {
        let all = self
            .snapshots
            .iter()
            .flat_map(|(case, rules)| rules.iter().map(move |own| (case, own)));
        all.filter_map(|(case, (rule, omission))| Some((case, &rule.wording.id, (*omission)?)))
            .collect()
    }
}

impl LabWithRuns<'_> {
    pub(super) fn check_startable(self, purpose: RunPurpose) -> Result<()> {
        let lab = self.lab;
        let is_of_iteration =
            [RunPurpose::Screen, RunPurpose::Compare, RunPurpose::Rerate].contains(&purpose);
        match () {
            () if lab.current.rules.is_empty() => Err(refused!("lab-no-rules")),
            () if purpose != RunPurpose::FirstLook && !lab.is_frozen => {
                Err(refused!("lab-not-frozen"))
            }
            () if !is_of_iteration && lab.has_open_candidates() => {
                Err(refused!("lab-iteration-open"))
            }
            () => lab.protocol.check_models(),
        }
    }
}
