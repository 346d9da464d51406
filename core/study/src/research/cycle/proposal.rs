//! What starts a cycle of a plain goal: a diagnosis, hypotheses, and the choice of one.

use std::collections::BTreeSet;

use sealbook_import::{Source, plain_words};
use sealbook_ledger::{Problem, Result, bad_input, choices, strict};

use crate::research::{blanks, is_blank, read_toml};

const MOST_HYPOTHESES: usize = 20;

strict! {
    /// A cycle's hypotheses, and the choice among them.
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

    /// A claim about what would help, with the prompt that tests it.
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

impl Proposal {
    /// Reads and checks a cycle's file.
    pub fn from_toml(file: &Source) -> Result<Self> {
        let proposal: Self =
            read_toml(file, |cause| bad_input!("cycle-unreadable", cause = cause))?;
        proposal
            .check(true)
            .map_err(|problem| problem.at(&file.name))?;
        Ok(proposal)
    }

    pub(crate) fn choice(&self) -> Option<&Hypothesis> {
        self.hypotheses.get((self.chosen? as usize).wrapping_sub(1))
    }

    /// Without `has_texts`, the prompts are withheld and cannot be told apart.
    pub(super) fn check(&self, has_texts: bool) -> Result<()> {
        let hypotheses = &self.hypotheses;
        let count = hypotheses.len();
        let has_gap = hypotheses
            .iter()
            .any(|hypothesis| is_blank(&hypothesis.claim) || is_blank(&hypothesis.prompt));
        let prompts: BTreeSet<String> = hypotheses
            .iter()
            .map(|hypothesis| plain_words(&hypothesis.prompt))
            .collect();

        let mut problems = Vec::new();
        if let Some(fields) = blanks([("diagnosis", &self.diagnosis), ("why", &self.why)]) {
            problems.push(bad_input!("cycle-fields-blank", fields = fields));
        }
        if !(2..=MOST_HYPOTHESES).contains(&count) || has_gap {
            problems.push(bad_input!("cycle-hypotheses", limit = MOST_HYPOTHESES));
        }
        if has_texts && !has_gap && prompts.len() < count {
            problems.push(bad_input!("cycle-not-distinct"));
        }
        if !hypotheses.iter().any(|hypothesis| hypothesis.counter_angle) {
            problems.push(bad_input!("cycle-no-counter-angle"));
        }
        if self.chosen.is_some() && self.choice().is_none() {
            problems.push(bad_input!("cycle-choice", count = count));
        }
        Problem::unless_empty(problems)
    }
}
