//! How one change in a form carries over to the rest of its value.

use crate::import::{Choices, Role};
use crate::run::plan::{Metric, Scorer};
use crate::run::rating::{AnswerSheet, Question, Return};
use crate::{CompareOptions, Result, bad_input};

impl Choices {
    /// A role that only one column can have passes to this one.
    pub fn assign(&mut self, column: &str, role: Role) {
        if !matches!(role, Role::Output | Role::Score | Role::Field | Role::Ignore) {
            self.roles.retain(|_, other| *other != role);
        }
        self.metrics.retain(|metric| metric != column);
        self.roles.insert(column.to_owned(), role);
    }
}

impl CompareOptions {
    /// Other columns can give other conditions and metrics, so the names chosen among the old ones are dropped.
    #[doc(hidden)]
    pub fn choose(&mut self, choices: Choices) {
        *self = Self {
            choices,
            alpha: self.alpha,
            resamples: self.resamples,
            seeds: self.seeds.clone(),
            ..Self::default()
        };
    }
}

impl Metric {
    /// Without the old scorer's settings.
    pub fn with_scorer(&self, scorer: Scorer) -> Self {
        let question = (scorer == Scorer::Rating).then(|| Question::default().settled());
        Self {
            name: self.name.clone(),
            scorer,
            primary: self.primary,
            guardrail: self.guardrail,
            question,
            ..Self::default()
        }
    }
}

impl AnswerSheet {
    /// Resumes from a return that was sent from another device.
    pub fn take_in(&mut self, sent: Return) -> Result<()> {
        if sent.packet == self.hash { self.merge(sent.answers) } else { Err(bad_input!("return-not-this-packet")) }
    }
}
