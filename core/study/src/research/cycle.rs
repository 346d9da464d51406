//! One cycle: its hypotheses, the one that it tests, and the runs that test it.

use std::collections::BTreeSet;
use std::sync::Arc;

use sealbook_import::{CaseTable, Source, plain_words};
use sealbook_ledger::{Problem, Result, bad_input, choices, refused, strict};
use serde_json::json;

use super::goal::Frozen;
use super::{AskTask, ResearchTransition, StudyRecords, blanks, is_blank};
use crate::run::plan::{Aspect, Condition, Contrasts, Plan};
use crate::run::{CaseFile, Run, RunState};

const MOST_HYPOTHESES: usize = 20;

strict! {
    /// Diverging and converging, together.
    #[derive(Default)]
    #[serde(default)]
    pub struct Proposal {
        pub diagnosis: String,
        pub hypotheses: Vec<Hypothesis>,
        /// Counted from 1. Without one, the cycle changes nothing.
        pub chosen: Option<u32>,
        pub why: String,
        pub merits: Vec<Merit>,
        pub plan: CyclePlan,
    }

    #[derive(Default)]
    #[serde(default)]
    pub struct Hypothesis {
        pub claim: String,
        /// In the place of the baseline's.
        pub prompt: String,
        /// It doubts the diagnosis that the others share.
        pub counter_angle: bool,
    }

    /// What is blank is taken from the goal, and the outcome from the hypothesis, when it is
    /// recorded.
    #[derive(Default)]
    #[serde(default)]
    pub struct CyclePlan {
        pub outcome: String,
        pub verification: String,
        pub constraints: String,
        pub boundaries: String,
        pub iteration_policy: String,
        pub blocked_condition: String,
        /// The budget of its run on the tuning cases. By default, what that run needs.
        pub calls: Option<u32>,
    }
}

choices! {
    /// Why a hypothesis is worth testing.
    pub enum Merit { Direct, Refutable, Cheap, New }
}

#[derive(Debug, Clone)]
pub struct Cycle {
    pub seq: usize,
    pub source: CycleSource,
    pub confirmation: Option<u32>,
    /// What it last waited for a person to do.
    pub blocked: Option<String>,
}

#[derive(Debug, Clone)]
pub enum CycleSource {
    Plain {
        proposal: Arc<Proposal>,
        model: Option<String>,
        run: Option<u32>,
    },
    /// A lab's iteration, and the runs that had started.
    Lab { iteration: u32, after_run: u32 },
}

/// Two conditions of a run.
#[derive(Clone)]
pub struct Comparison<'a> {
    pub run: &'a Run,
    pub baseline: String,
    pub candidate: String,
}

impl Proposal {
    pub fn from_toml(file: &Source) -> Result<Self> {
        let unreadable = |error: toml::de::Error| {
            bad_input!("cycle-unreadable", cause = error.to_string().trim_end())
        };
        let read = file
            .text(None)
            .and_then(|text| toml::from_str::<Self>(&text).map_err(unreadable));
        read.and_then(|own| own.check(true).map(|()| own))
            .map_err(|problem| problem.at(&file.name))
    }

    pub(super) fn choice(&self) -> Option<&Hypothesis> {
        self.hypotheses.get((self.chosen? as usize).wrapping_sub(1))
    }

    fn check(&self, has_texts: bool) -> Result<()> {
        let count = self.hypotheses.len();
        let prompts: BTreeSet<String> = self
            .hypotheses
            .iter()
            .map(|own| plain_words(&own.prompt))
            .collect();
        let has_gap = self
            .hypotheses
            .iter()
            .any(|own| is_blank(&own.claim) || is_blank(&own.prompt));
        let blank = blanks([("diagnosis", &self.diagnosis), ("why", &self.why)]);
        let found = [
            blank.map(|fields| bad_input!("cycle-fields-blank", fields = fields)),
            (!(2..=MOST_HYPOTHESES).contains(&count) || has_gap)
                .then(|| bad_input!("cycle-hypotheses", limit = MOST_HYPOTHESES)),
            (has_texts && !has_gap && prompts.len() < count)
                .then(|| bad_input!("cycle-not-distinct")),
            (!self.hypotheses.iter().any(|own| own.counter_angle))
                .then(|| bad_input!("cycle-no-counter-angle")),
            (self.chosen.is_some() && self.choice().is_none())
                .then(|| bad_input!("cycle-choice", count = count)),
        ];
        Problem::unless_empty(found.into_iter().flatten().collect())
    }
}

impl Frozen {
    /// The baseline against a hypothesis, given as its claim and prompt, on one part. It has no id
    /// yet.
    pub fn experiment(
        &self,
        cycle: usize,
        part: usize,
        (claim, prompt): (&str, Option<String>),
    ) -> Result<Run> {
        let template = self.template.as_ref().expect("a plain goal");
        let part = &self.parts[part];
        let (own, others): (Vec<_>, Vec<_>) = template
            .plan
            .conditions
            .iter()
            .partition(|condition| condition.name == template.plan.baseline);
        let baseline = (*own
            .first()
            .ok_or_else(|| bad_input!("plan-too-few-conditions"))?)
        .clone();
        let lacks_texts = prompt.is_none();
        let neutral_name = others.first().and_then(|own| own.neutral_name.clone());
        let candidate = Condition {
            name: format!("cycle-{cycle}"),
            prompt,
            neutral_name,
            ..baseline.clone()
        };
        let plan = Plan {
            hypothesis: claim.to_owned(),
            conditions: vec![baseline, candidate],
            varies: vec![Aspect::Prompt],
            contrasts: Contrasts::Baseline,
            sample: None,
            ..template.plan.clone()
        };
        let subset = |(file, index): (&CaseFile, usize)| {
            let table = file.table.as_ref().map(|table| {
                let rows = table
                    .rows
                    .iter()
                    .filter(|row| part.roster.contains_key(&row.case))
                    .cloned()
                    .collect();
                CaseTable {
                    input: table.input.clone(),
                    cluster: table.cluster.clone(),
                    rows,
                }
            });
            // The first file stands for the part's labels, and for its cases where their texts are
            // withheld.
            let (labels, all) = if index == 0 {
                (part.labels, part.roster.len())
            } else {
                (None, 0)
            };
            let count = table.as_ref().map_or(all, |table| table.rows.len());
            CaseFile {
                blob: file.blob,
                labels,
                count,
                table: table.map(Into::into),
            }
        };
        let case_files = template.case_files.iter().zip(0..).map(subset).collect();
        let run = Run {
            case_files,
            roster: part.roster.clone(),
            hides_ids: template.hides_ids,
            pseudonyms: template.pseudonyms.clone(),
            plan_texts: template.plan_texts,
            lacks_texts: lacks_texts || template.lacks_texts,
            ..Run::new(0, plan, template.plan_blobs, self.versions)
        };
        run.check_freezable().map(|()| run)
    }
}

impl<'a> StudyRecords<'a> {
    pub fn cycle(self, number: u32) -> Result<&'a Cycle> {
        let all = &self.research.cycles;
        let index = (number as usize).wrapping_sub(1);
        all.get(index)
            .ok_or_else(|| bad_input!("cycle-unknown", number = number, count = all.len()))
    }

    /// Counted from 1.
    pub fn cycles(self) -> impl DoubleEndedIterator<Item = (u32, &'a Cycle)> + Clone {
        self.research
            .cycles
            .iter()
            .enumerate()
            .map(|(index, cycle)| (index as u32 + 1, cycle))
    }

    /// A panel for which no candidate was found passes to the next cycle.
    pub fn iteration_of(self, cycle: &Cycle) -> Option<u32> {
        let number = |own: &Cycle| {
            if let CycleSource::Lab { iteration, .. } = own.source {
                Some(iteration)
            } else {
                None
            }
        };
        let is_last = |own: &u32| {
            !self
                .research
                .cycles
                .iter()
                .any(|later| later.seq > cycle.seq && number(later) == Some(*own))
        };
        number(cycle).filter(is_last)
    }

    pub fn tuning(self, cycle: &Cycle) -> Option<Comparison<'a>> {
        match &cycle.source {
            CycleSource::Plain { run, .. } => self.test_in((*run)?, [0, 1]),
            CycleSource::Lab { .. } => {
                let (run, [baseline, candidate]) = self
                    .lab_with_runs()?
                    .panel_test(self.iteration_of(cycle)?)?;
                Some(Comparison {
                    run: self.run(run).ok()?,
                    baseline,
                    candidate,
                })
            }
        }
    }

    /// A lab's block has its baseline without rules first.
    pub fn confirmation(self, cycle: &Cycle) -> Option<Comparison<'a>> {
        self.test_in(
            cycle.confirmation?,
            if self.lab.is_some() { [1, 2] } else { [0, 1] },
        )
    }

    fn test_in(self, run: u32, conditions: [usize; 2]) -> Option<Comparison<'a>> {
        let run = self.run(run).ok()?;
        let [baseline, candidate] = conditions.map(|index| run.plan.conditions[index].name.clone());
        Some(Comparison {
            run,
            baseline,
            candidate,
        })
    }

    /// The run that the cycle's review is about.
    pub fn last_test(self, cycle: &Cycle) -> Option<Comparison<'a>> {
        let is_evaluated = |test: &Comparison| test.run.state == RunState::Evaluated;
        self.confirmation(cycle)
            .or_else(|| self.tuning(cycle))
            .filter(is_evaluated)
    }

    pub(super) fn spent_slices(self) -> u32 {
        self.research
            .cycles
            .iter()
            .filter(|cycle| cycle.confirmation.is_some())
            .count() as u32
    }

    /// Whether its change has done well enough in tuning to be worth a slice.
    pub fn has_earned_confirmation(self, cycle: &Cycle) -> bool {
        match self.lab_with_runs() {
            Some(notebook) => self
                .iteration_of(cycle)
                .is_some_and(|number| notebook.has_made_current(number)),
            None => self
                .tuning(cycle)
                .and_then(|test| self.marks(&test, false))
                .is_some_and(|marks| marks.pass()),
        }
    }
}

impl ResearchTransition<'_> {
    pub(super) fn start_cycle(&mut self, proposal: &Proposal) -> Result<()> {
        let records = self.before;
        let frozen = self.before.goal()?;
        if frozen.template.is_none() {
            return Err(refused!("cycle-in-lab"));
        }
        records.check_may_start_cycle()?;
        proposal.check(!self.research.lacks_texts)?;
        if proposal
            .clone()
            .texts_mut()
            .iter()
            .any(|text| frozen.quoted_in(text).is_some())
        {
            // It names no case, since a proposer is told why its reply was refused.
            return Err(refused!("cycle-quotes-held-out"));
        }
        let model = self.take_up(AskTask::Propose);
        if let Some(choice) = proposal.choice() {
            if frozen.baseline_prompt() == Some(&choice.prompt) && !self.research.lacks_texts {
                return Err(bad_input!("cycle-no-change"));
            }
            let calls = self.begin(self.research.cycles.len() + 1, 0, choice)?;
            let budget = proposal
                .plan
                .calls
                .ok_or_else(|| refused!("event-inconsistent", key = "calls"))?;
            if calls > budget as usize {
                return Err(refused!(
                    "cycle-over-budget",
                    calls = calls,
                    budget = budget
                ));
            }
        }
        let run = self.derived.scope().run();
        self.add_cycle(CycleSource::Plain {
            proposal: proposal.clone().into(),
            model,
            run,
        });
        Ok(())
    }

    pub(super) fn start_lab_cycle(&mut self) -> Result<()> {
        self.before.check_may_start_cycle()?;
        let iteration = self
            .before
            .lab_with_runs()
            .ok_or_else(|| refused!("lab-none"))?
            .unscreened_panel()?;
        self.derived.record(&json!({"iteration": iteration}));
        self.add_cycle(CycleSource::Lab {
            iteration,
            after_run: self.before.runs.len() as u32,
        });
        Ok(())
    }

    fn add_cycle(&mut self, source: CycleSource) {
        self.research.cycles.push(Cycle {
            seq: self.seq(),
            source,
            confirmation: None,
            blocked: None,
        });
        (self.research.ending, self.research.fresh_start) = (None, self.seq() + 1);
    }

    pub(super) fn confirm(&mut self, number: u32) -> Result<()> {
        let records = self.before;
        let frozen = self.before.goal()?;
        let cycle = self.before.cycle(number)?;
        records.check_may_confirm()?;
        if cycle.confirmation.is_some() || !records.has_earned_confirmation(cycle) {
            return Err(refused!("cycle-unconfirmable", number = number));
        }
        let slice = records.spent_slices() as usize + 1;
        match (&cycle.source, records.lab_with_runs()) {
            (CycleSource::Plain { proposal, .. }, _) => {
                self.begin(
                    number as usize,
                    slice,
                    proposal.choice().expect("it was tuned"),
                )?;
            }
            (_, notebook) => {
                let cases = frozen.parts[slice].roster.keys().cloned().collect();
                let advance = notebook.expect("a lab's cycle").confirm(cases)?;
                self.lab = Some(advance.lab);
                self.derived = advance.derived;
            }
        }
        let cycle = &mut self.research.cycles[number as usize - 1];
        cycle.confirmation = self.derived.scope().run();
        cycle.blocked = None;
        self.research.ending = None;
        Ok(())
    }

    /// Returns the most calls that the run can take.
    fn begin(&mut self, cycle: usize, part: usize, hypothesis: &Hypothesis) -> Result<usize> {
        let prompt = (!self.research.lacks_texts).then(|| hypothesis.prompt.clone());
        let run = self
            .before
            .goal()?
            .experiment(cycle, part, (&hypothesis.claim, prompt))?;
        let run = Run {
            id: self.before.runs.len() as u32 + 1,
            ..run
        };
        self.before.check_replacements(&run)?;
        let calls = run.most_calls();
        self.derived.record(&json!({"part": part, "calls": calls}));
        self.derived.move_run(run, RunState::Frozen);
        Ok(calls)
    }

    pub(super) fn block(&mut self, number: u32, reason: &str) -> Result<()> {
        self.before.check_goal_open()?;
        self.before.cycle(number)?;
        if is_blank(reason) {
            return Err(refused!("reason-blank"));
        }
        self.research.cycles[number as usize - 1].blocked = Some(reason.to_owned());
        Ok(())
    }
}

#[derive(serde::Serialize)]
pub struct Considered {
    pub claim: String,
    pub change: String,
    pub is_chosen: bool,
    pub is_counter_angle: bool,
}

impl StudyRecords<'_> {
    pub fn hypotheses(self, cycle: &Cycle) -> Vec<Considered> {
        if let CycleSource::Plain { proposal, .. } = &cycle.source {
            let told = |(own, number): (&crate::research::Hypothesis, u32)| Considered {
                claim: own.claim.clone(),
                change: own.prompt.clone(),
                is_chosen: proposal.chosen == Some(number),
                is_counter_angle: own.counter_angle,
            };
            return proposal.hypotheses.iter().zip(1..).map(told).collect();
        }
        let all = self
            .lab_with_runs()
            .zip(self.iteration_of(cycle))
            .map(|(notebook, number)| notebook.hypotheses(number));
        all.into_iter()
            .flatten()
            .map(|(claim, change, is_chosen)| Considered {
                claim,
                change,
                is_chosen,
                is_counter_angle: false,
            })
            .collect()
    }
}
