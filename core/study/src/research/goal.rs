//! A goal, and the freeze that fixes it with its held-out cases.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_import::{Source, plain_words};
use sealbook_ledger::versions::Versions;
use sealbook_ledger::{Hash, Lookup, Problem, Result, bad_input, refused, strict};

use super::rubric::Criterion;
use super::{ResearchTransition, StudyRecords, blanks};
use crate::run::model::Caller;
use crate::run::plan::Metric;
use crate::run::{Run, RunState};

const MOST_CYCLES: u32 = 1000;
const MOST_REVIEWERS: usize = 9;
/// A shorter input could stand in any text by chance.
const TELLING_CHARS: usize = 12;

strict! {
    #[serde(default)]
    pub struct Goal {
        pub outcome: String,
        /// The rubric.
        pub verification: Vec<Criterion>,
        pub constraints: String,
        pub boundaries: String,
        pub iteration_policy: String,
        pub blocked_condition: String,
        /// What the literature says, for the proposer.
        pub notes: String,
        pub caps: Caps,
        /// The share of the cases, or of a lab's unopened block scenes, that confirmations get.
        pub held_out: f64,
        /// A lab's own model proposes its candidates.
        pub proposer: Option<Caller>,
        pub reviewers: Vec<Caller>,
        /// Sums up two reviews or more.
        pub chair: Option<Caller>,
        /// The most characters in one text of a proposer or reviewer.
        pub text_limit: u32,
    }

    #[derive(Copy)]
    #[serde(default)]
    pub struct Caps {
        pub cycles: u32,
        pub confirmations: u32,
        pub calls: u32,
        pub tokens: u32,
        /// On the clock, from the freeze.
        pub minutes: u32,
    }

    /// The tuning cases, or a held-out slice.
    pub struct CaseSplit {
        /// Each case with its cluster.
        pub roster: BTreeMap<String, Option<String>>,
        /// A secret of its own, so that revealing one part opens no other.
        pub labels: Option<Hash>,
    }
}

impl Default for Goal {
    fn default() -> Self {
        Self {
            outcome: String::new(),
            verification: vec![],
            constraints: String::new(),
            boundaries: String::new(),
            iteration_policy: String::new(),
            blocked_condition: String::new(),
            notes: String::new(),
            caps: Caps::default(),
            held_out: 0.5,
            proposer: None,
            reviewers: vec![],
            chair: None,
            text_limit: 1500,
        }
    }
}

impl Default for Caps {
    fn default() -> Self {
        Self {
            cycles: 5,
            confirmations: 2,
            calls: 5000,
            tokens: 5_000_000,
            minutes: 7 * 24 * 60,
        }
    }
}

#[derive(Debug)]
pub struct Frozen {
    pub goal: Goal,
    pub seq: usize,
    pub at_ms: i64,
    /// The runs that had started.
    pub after_run: usize,
    /// Every run of the goal is frozen under these, so that its cycles can be compared.
    pub versions: Versions,
    /// The draft as it stood. `None` in a lab.
    pub template: Option<Run>,
    /// The tuning cases, and then each slice. A lab's tuning part is empty, since its panels choose
    /// their own.
    pub parts: Vec<CaseSplit>,
    pub metrics: Vec<Metric>,
    pub alpha: f64,
}

impl Goal {
    pub fn from_toml(file: &Source) -> Result<Self> {
        let unreadable = |error: toml::de::Error| {
            bad_input!("goal-unreadable", cause = error.to_string().trim_end())
        };
        let read = file
            .text(None)
            .and_then(|text| toml::from_str::<Self>(&text).map_err(unreadable));
        read.and_then(|goal| goal.check().map(|()| goal))
            .map_err(|problem| problem.at(&file.name))
    }

    pub fn callers(&self) -> impl Iterator<Item = &Caller> {
        self.proposer
            .iter()
            .chain(&self.reviewers)
            .chain(&self.chair)
    }

    pub fn endpoints(&self) -> BTreeSet<String> {
        self.callers()
            .map(|caller| caller.endpoint.clone())
            .collect()
    }

    pub(super) fn check(&self) -> Result<()> {
        let Caps {
            cycles,
            confirmations,
            calls,
            tokens,
            minutes,
        } = self.caps;
        let blank = blanks([
            ("outcome", &self.outcome),
            (
                "verification",
                if self.verification.is_empty() {
                    ""
                } else {
                    "…"
                },
            ),
            ("constraints", &self.constraints),
            ("boundaries", &self.boundaries),
            ("iteration_policy", &self.iteration_policy),
            ("blocked_condition", &self.blocked_condition),
        ]);
        let models: BTreeSet<&str> = self
            .reviewers
            .iter()
            .map(|caller| caller.model.trim())
            .collect();
        let own = [
            blank.map(|fields| bad_input!("goal-fields-blank", fields = fields)),
            ([
                cycles,
                confirmations,
                calls,
                tokens,
                minutes,
                self.text_limit,
            ]
            .contains(&0)
                || cycles.max(confirmations) > MOST_CYCLES)
                .then(|| bad_input!("goal-caps", limit = MOST_CYCLES)),
            (!(self.held_out > 0.0 && self.held_out <= 1.0)).then(|| bad_input!("goal-held-out")),
            (models.len() < self.reviewers.len() || models.len() > MOST_REVIEWERS)
                .then(|| bad_input!("goal-reviewers", limit = MOST_REVIEWERS)),
        ];
        let of_callers = self
            .callers()
            .filter_map(|caller| super::ask::check_model(caller).err());
        let of_rubric = self
            .verification
            .iter()
            .filter_map(|criterion| criterion.check().err());
        Problem::unless_empty(
            own.into_iter()
                .flatten()
                .chain(of_rubric)
                .chain(of_callers)
                .collect(),
        )
    }
}

impl Frozen {
    /// What a confirmation's p must not exceed.
    pub fn confirmation_alpha(&self) -> f64 {
        self.alpha / f64::from(self.goal.caps.confirmations)
    }

    /// The first held-out case whose input stands in the text.
    pub fn quoted_in(&self, text: &str) -> Option<&str> {
        let template = self.template.as_ref()?;
        let text = plain_words(text);
        let quoted = self.parts[1..]
            .iter()
            .flat_map(|part| part.roster.keys())
            .find(|case| {
                let input = template
                    .case(case)
                    .and_then(|(table, row)| table.field(row, "input"))
                    .map(plain_words);
                input.is_some_and(|input| {
                    input.chars().count() >= TELLING_CHARS && text.contains(&input)
                })
            });
        quoted.map(|case| template.own_id(case))
    }

    pub fn baseline_prompt(&self) -> Option<&str> {
        let plan = &self.template.as_ref()?.plan;
        plan.conditions
            .iter()
            .find(|condition| condition.name == plan.baseline)?
            .prompt
            .as_deref()
    }
}

impl<'a> StudyRecords<'a> {
    pub fn goal(self) -> Result<&'a Frozen> {
        self.research
            .goal
            .as_deref()
            .ok_or_else(|| refused!("goal-none"))
    }

    pub(crate) fn goal_endpoints(self) -> Result<BTreeSet<String>> {
        let planned = self
            .corrected_callers(self.goal()?)
            .into_iter()
            .map(|caller| caller.endpoint);
        Ok(planned
            .chain(
                self.unanswered()
                    .into_iter()
                    .flat_map(|run| run.plan.endpoints()),
            )
            .collect())
    }

    /// Every model that an open goal may still call, but for a lab's.
    pub(crate) fn goal_callers(self) -> Vec<Caller> {
        let open = self.goal().ok().filter(|_| self.check_goal_open().is_ok());
        open.map(|frozen| self.corrected_callers(frozen))
            .unwrap_or_default()
    }

    fn corrected_callers(self, frozen: &Frozen) -> Vec<Caller> {
        let of_plan = frozen.template.iter().flat_map(|run| run.plan.callers());
        of_plan
            .chain(frozen.goal.callers().cloned())
            .map(|caller| caller.corrected(self.corrections))
            .collect()
    }

    /// The goal with the models that are called now.
    pub fn corrected_goal(self, frozen: &Frozen) -> Goal {
        let mut goal = frozen.goal.clone();
        for caller in goal
            .proposer
            .iter_mut()
            .chain(&mut goal.reviewers)
            .chain(&mut goal.chair)
        {
            *caller = caller.clone().corrected(self.corrections);
        }
        goal
    }

    /// The draft that a plain goal starts from, by default the latest run, under the step's
    /// versions.
    pub fn template(self, draft: Option<u32>) -> Result<Run> {
        let run = self.run(draft.unwrap_or(self.runs.len() as u32))?;
        if run.state != RunState::Draft || run.abandoned.is_some() {
            return Err(refused!("goal-needs-draft", run = run.id));
        }
        if run.plan.pilot.is_some() || run.plan.instrument.is_some() {
            return Err(refused!("goal-plan-unfit"));
        }
        Ok(run.for_freeze(self.versions, self.runs, Lookup(&[self.blobs])))
    }
}

impl ResearchTransition<'_> {
    pub(super) fn freeze_goal(
        &mut self,
        goal: &Goal,
        draft: Option<u32>,
        parts: &[CaseSplit],
    ) -> Result<()> {
        let records = self.before;
        if records.research.goal.is_some() {
            return Err(refused!("goal-exists"));
        }
        goal.check()?;
        let (template, plan) = match records.lab_with_runs() {
            Some(notebook) => (None, notebook.block_plan()?),
            None => records
                .template(draft)
                .map(|run| (Some(run.clone()), run.plan))?,
        };
        if template.is_none() && goal.proposer.is_some() {
            return Err(bad_input!("goal-lab-proposer"));
        }
        let frozen = Frozen {
            goal: goal.clone(),
            seq: self.seq(),
            at_ms: records.now_ms,
            after_run: records.runs.len(),
            versions: records.versions,
            template,
            parts: parts.to_vec(),
            metrics: plan.metrics,
            alpha: plan.alpha,
        };
        records.check_split(&frozen, draft)?;
        goal.verification
            .iter()
            .try_for_each(|criterion| criterion.check_against(&frozen))?;
        if let Some(prompt) = frozen.template.as_ref().map(|_| frozen.baseline_prompt()) {
            // Any cycle's run would be refused for what this one is.
            frozen.experiment(0, 0, ("?", prompt.map(|prompt| format!("{prompt} ?"))))?;
            let Goal {
                outcome,
                constraints,
                boundaries,
                iteration_policy,
                blocked_condition,
                notes,
                ..
            } = goal;
            let prompt = prompt.unwrap_or_default();
            let shown = [
                outcome,
                constraints,
                boundaries,
                iteration_policy,
                blocked_condition,
                notes,
                prompt,
            ];
            if let Some(case) = frozen.quoted_in(&shown.join("\n")) {
                return Err(refused!("goal-quotes-held-out", case = case));
            }
        }
        let cases = parts.iter().flat_map(|part| part.roster.keys());
        self.lab = records
            .lab_with_runs()
            .map(|notebook| notebook.holding_out(cases));
        self.research.goal = Some(frozen.into());
        Ok(())
    }
}
