//! What a lab knows of each of its runs, and how it finds a result among them.

use std::collections::BTreeMap;
use std::sync::Arc;

use sealbook_import::chat::Scene;
use sealbook_import::{CaseRow, CaseTable, chat};
use sealbook_ledger::{Hash, Result, refused};

use super::effects::Observed;
use super::index::case_in;
use super::rule::{Rule, Version, render};
use super::snapshot::Snapshot;
use super::{Lab, LabTransition, LabWithRuns, Protocol, RunPurpose, Vault};
use crate::persona::trial::{Label, LabelStage, Labels, TAGS, Trial, as_burst};
use crate::run::model::CallSubject;
use crate::run::{Cell, Run, RunState};

pub const BASELINE: &str = "baseline";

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

/// One condition.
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
    pub fn baseline() -> Self {
        Self {
            name: BASELINE.to_owned(),
            ..Self::default()
        }
    }

    pub fn of(name: &str, version: &Arc<Version>) -> Self {
        Self {
            name: name.to_owned(),
            version: Some(version.clone()),
            ..Self::default()
        }
    }

    pub fn version_name(&self) -> &str {
        self.version
            .as_ref()
            .map_or(if self.is_void { "" } else { BASELINE }, |version| {
                &version.name
            })
    }

    pub fn rules(&self, case: &str) -> Vec<Arc<Rule>> {
        let all = self.snapshots.get(case).into_iter().flatten();
        all.filter(|(_, omission)| omission.is_none())
            .map(|(rule, _)| rule.clone())
            .collect()
    }

    /// Whether the two make the same request of a case, under protocols that ask alike.
    pub fn asks_like(&self, other: &Self, case: &str) -> bool {
        let lines = |arm: &Self| {
            arm.rules(case)
                .iter()
                .map(|rule| (rule.wording.component, rule.digest.hash))
                .collect::<Vec<_>>()
        };
        !self.is_void
            && !other.is_void
            && self.kept.get(case) == other.kept.get(case)
            && lines(self) == lines(other)
    }

    /// T, then P, then C. Only the slot for P, or in a context run that for C, differs between
    /// arms.
    pub fn template(&self) -> String {
        let slot = |field: String| format!("{{{{{field}}}}}");
        let rules = self
            .version
            .as_ref()
            .map(|_| slot(self.rules_field()))
            .unwrap_or_default();
        format!(
            "{}{rules}\n\nThe conversation so far:\n{}",
            slot("task".to_owned()),
            slot(self.input_field())
        )
    }

    fn rules_field(&self) -> String {
        format!("rules.{}", self.name.replace('*', "final"))
    }

    fn input_field(&self) -> String {
        if self.kept.is_empty() {
            "input"
        } else {
            "input.other"
        }
        .to_owned()
    }
}

impl Round {
    /// The arm that has this version under the policy's own context.
    pub fn arm_of(&self, version: &str) -> Option<&Arm> {
        self.arms
            .iter()
            .rfind(|arm| arm.version_name() == version && arm.kept.is_empty())
    }

    pub fn task(&self, lab: &Lab) -> String {
        self.protocol.task.replace("{person}", &lab.person)
    }

    /// `None` unless every scene can be read.
    pub fn table(
        &self,
        lab: &Lab,
        mut scene: impl FnMut(u32) -> Option<Arc<Scene>>,
    ) -> Option<Arc<CaseTable>> {
        let row = |id: &String| {
            let scene = scene(lab.place(id).0).filter(|_| !lab.lacks_texts)?;
            let case = case_in(&scene, id);
            let mut fields = BTreeMap::from([
                ("task".to_owned(), self.task(lab)),
                ("input".to_owned(), chat::render(scene.context(case))),
            ]);
            for arm in &self.arms {
                fields.extend(
                    arm.version
                        .as_ref()
                        .map(|_| (arm.rules_field(), render(&arm.rules(id)))),
                );
                let other = arm.kept.get(id).map(|kept| {
                    scene.context(&chat::ChatCase {
                        kept: *kept,
                        ..*case
                    })
                });
                fields.extend(other.map(|messages| (arm.input_field(), chat::render(messages))));
            }
            Some(CaseRow {
                case: id.clone(),
                fields,
            })
        };
        Some(
            CaseTable {
                input: None,
                cluster: None,
                rows: self.cases.iter().map(row).collect::<Option<_>>()?,
            }
            .into(),
        )
    }
}

impl Lab {
    pub fn round(&self, run: u32) -> Option<&Round> {
        self.rounds
            .iter()
            .find(|round| round.run == run)
            .map(Arc::as_ref)
    }

    /// Gives a run whose scenes are still in the vault its contexts, so that it can make its
    /// requests.
    pub fn furnish(&self, run: &mut Run, vault: &mut Vault) {
        let is_waiting = run.state < RunState::Revealed && run.abandoned.is_none();
        if let Some((round, file)) = self
            .round(run.id)
            .zip(run.case_files.first_mut())
            .filter(|(_, file)| is_waiting && file.table.is_none())
        {
            file.table = round.table(self, |scene| Some(vault.scene(self, scene).ok()?.0.into()));
        }
    }
}

impl LabTransition<'_> {
    pub(super) fn reveal(&mut self) -> Result<()> {
        let open = self
            .before
            .open_run()
            .and_then(|run| Some((self.before.lab.round(run.id)?, run)));
        let (round, run) = open.ok_or_else(|| refused!("lab-nothing-sealed"))?;
        run.require(RunState::Sealed, "reveal")?;
        self.open_scenes(round.cases.iter().map(|case| self.before.lab.place(case).0))?;
        let lab = &self.lab;
        let mut run = run.clone();
        run.case_files[0].table = round.table(lab, |scene| lab.opened_scene(scene));
        run.lacks_texts |= lab.lacks_texts;
        let burst = |case: &String| {
            let scene = lab.opened_scene(lab.place(case).0)?;
            Some((
                case.clone(),
                scene
                    .burst(case_in(&scene, case))
                    .iter()
                    .map(|message| message.text.clone())
                    .collect(),
            ))
        };
        let actual: BTreeMap<String, Vec<String>> = round.cases.iter().filter_map(burst).collect();
        run.labels = actual
            .iter()
            .map(|(case, messages)| (case.clone(), as_burst(messages)))
            .collect();
        run.protocol = Arc::new(Trial {
            actual,
            ..self.before.trial(round).clone()
        });
        let sent = std::mem::take(&mut run.unchecked_requests);
        if !run.lacks_texts
            && sent
                .into_iter()
                .any(|(cell, hash)| hash != Hash::of_json(&run.request(&CallSubject::Output(cell))))
        {
            return Err(refused!("event-inconsistent", key = "replies"));
        }
        self.derived.move_run(run, RunState::Revealed);
        Ok(())
    }
}

impl<'a> LabWithRuns<'a> {
    pub fn run(self, id: u32) -> &'a Run {
        &self.runs[id as usize - 1]
    }

    pub fn trial(self, round: &Round) -> &'a Trial {
        self.run(round.run).trial().expect("a round's run")
    }

    /// The one run that is under way. A consultation ends when it is sealed.
    pub fn open_run(self) -> Option<&'a Run> {
        let end = |run: &Run| {
            if run.trial().is_some() {
                RunState::Evaluated
            } else {
                RunState::Sealed
            }
        };
        self.runs
            .last()
            .filter(|run| run.abandoned.is_none() && run.state < end(run))
    }

    /// The evaluated ones, in order.
    pub fn rounds(self) -> impl DoubleEndedIterator<Item = &'a Round> + Clone {
        self.lab
            .rounds
            .iter()
            .map(Arc::as_ref)
            .filter(move |round| self.run(round.run).state == RunState::Evaluated)
    }

    pub fn rounds_for(
        self,
        purpose: RunPurpose,
    ) -> impl DoubleEndedIterator<Item = &'a Round> + Clone {
        self.rounds().filter(move |round| round.purpose == purpose)
    }

    /// Those whose labels follow the present guide and labeller.
    pub fn labelled_rounds(self) -> impl DoubleEndedIterator<Item = &'a Round> {
        self.rounds().filter(move |round| {
            round.purpose != RunPurpose::FirstLook && round.protocol.labels_like(&self.lab.protocol)
        })
    }

    /// The final test, once its scenes have been opened.
    pub fn final_round(self) -> Option<&'a Round> {
        let mut rounds = self.lab.rounds.iter().map(Arc::as_ref);
        rounds.find(|round| {
            round.purpose == RunPurpose::Final && self.run(round.run).state >= RunState::Revealed
        })
    }

    pub(super) fn check_final_unopened(self) -> Result<()> {
        self.final_round().map_or(Ok(()), |round| {
            Err(refused!("lab-final-once", run = round.run))
        })
    }

    pub fn observed(self, round: &Round, cell: &Cell) -> Option<Observed> {
        let trial = self.trial(round);
        let own = *trial.labels.get(cell)?;
        let actual = *trial.labels.get(&Cell::actual(&cell.case))?;
        Some(Observed {
            case: cell.case.clone(),
            own,
            actual,
            lengths: trial.length_errors(cell),
        })
    }

    /// The latest result of a version on a case, under the present protocol.
    pub fn latest(self, version: &str, case: &str) -> Option<(&'a Round, Cell, Observed)> {
        self.labelled_rounds()
            .rev()
            .filter(|round| round.protocol.asks_like(&self.lab.protocol))
            .find_map(|round| {
                let cell = Cell::first(case, &round.arm_of(version)?.name);
                Some((round, cell.clone(), self.observed(round, &cell)?))
            })
    }

    pub(super) fn actual(self, case: &str) -> Option<Labels> {
        self.labelled_rounds()
            .rev()
            .find_map(|round| self.trial(round).labels.get(&Cell::actual(case)).copied())
    }

    /// Every revealed case that has been in a run, in the order of first use.
    pub fn archive(self) -> Vec<&'a String> {
        let mut seen = std::collections::BTreeSet::new();
        self.rounds()
            .flat_map(|round| &round.cases)
            .filter(|case| seen.insert(*case))
            .collect()
    }

    /// A person's tag, or else the labeller's.
    pub fn tag(self, case: &str) -> Option<&'a str> {
        let by_model = |round: &Round| match self.run(round.run).model_label(
            &Cell::actual(case),
            LabelStage::Situation,
            0,
        )? {
            Label::Chosen(position) => TAGS.get(usize::from(position)).copied(),
            Label::Null(_) => TAGS.last().copied(),
        };
        self.lab
            .tags
            .get(case)
            .map(String::as_str)
            .or_else(|| self.rounds().find_map(by_model))
    }

    pub fn tag_or_unknown(self, case: &str) -> &'a str {
        self.tag(case).unwrap_or("unknown")
    }
}

impl LabWithRuns<'_> {
    /// Whether the lab waits to be told what to do about the run's unusable replies.
    pub fn is_paused(self, run: &Run) -> bool {
        let Some(round) = self.lab.round(run.id) else {
            return false;
        };
        // A single gap in a panel holds its selection up.
        let needs_all = round.purpose == RunPurpose::Compare && run.open_work().is_none();
        run.has_many_unusable() || (needs_all && !run.unusable_calls().is_empty())
    }
}
