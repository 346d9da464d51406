//! From a plan as its author wrote it to one with every default written out.

use sealbook_import::Source;
use sealbook_ledger::{Result, bad_input};
use serde::Deserialize;

use super::code::USUAL_TIMEOUT_SECONDS;
use super::plan::{Aspect, Metric, Plan};
use super::{PlanPhrase, PlanPhrasebook};

impl Plan {
    /// Reads a plan file, and settles it.
    pub fn from_toml(file: &Source, phrasebook: &dyn PlanPhrasebook) -> Result<Self> {
        let plan = file
            .text(None)
            .and_then(|text| Self::parse(&text, phrasebook))
            .map_err(|problem| problem.at(&file.name))?;
        Ok(plan.settled(phrasebook))
    }

    /// With every default written out, so that the frozen plan never depends on a later guess.
    pub fn settled(mut self, phrasebook: &dyn PlanPhrasebook) -> Self {
        if self.baseline.is_empty()
            && let Some(first) = self.conditions.first()
        {
            self.baseline.clone_from(&first.name);
        }
        for condition in &mut self.conditions {
            if condition.is_system() {
                condition.prompt.get_or_insert_default();
                condition
                    .timeout_seconds
                    .get_or_insert(USUAL_TIMEOUT_SECONDS);
            }
        }
        self.settle_apis();
        if self.varies.is_empty() {
            self.varies = self.aspects_taken_to_vary();
        }

        if let [only] = self.metrics.as_mut_slice() {
            only.primary = true;
        }
        for metric in &mut self.metrics {
            metric.settle(phrasebook);
        }
        if let Some(pilot) = &mut self.pilot
            && pilot.metric.is_empty()
            && let Some(primary) = self.metrics.iter().find(|metric| metric.primary)
        {
            pilot.metric.clone_from(&primary.name);
        }

        self.settle_neutral_names(phrasebook);
        self
    }

    fn parse(text: &str, phrasebook: &dyn PlanPhrasebook) -> Result<Self> {
        let unreadable = |error: toml::de::Error| {
            bad_input!("plan-unreadable", cause = error.to_string().trim_end())
        };
        let mut plan: Self = toml::from_str(text).map_err(unreadable)?;

        // A judge's prompt that is written as empty stays so. Only a missing one has a default.
        let written: WrittenPlan = toml::from_str(text).map_err(unreadable)?;
        for (metric, written) in plan.metrics.iter_mut().zip(written.metrics) {
            if let Some(judge) = &mut metric.judge
                && written.judge.is_some_and(|judge| judge.prompt.is_none())
            {
                judge.prompt = phrasebook.plan_phrase(PlanPhrase::JudgePrompt);
            }
        }
        Ok(plan)
    }

    fn aspects_taken_to_vary(&self) -> Vec<Aspect> {
        let mut aspects = Aspect::ALL.to_vec();
        aspects.retain(|&aspect| self.differs_in(aspect));
        // Where Sealbook sends the requests, a second difference must be declared, since it is
        // usually a slip.
        if self.generation.is_some() {
            aspects.truncate(1);
        }
        aspects
    }
}

impl Metric {
    fn settle(&mut self, phrasebook: &dyn PlanPhrasebook) {
        self.direction = self.known_direction();
        if self.scorer.asks_a_question() {
            let question = self.question.take().unwrap_or_default();
            self.question = Some(question.settled(phrasebook));
        }
        if self.is_code() {
            self.timeout_seconds.get_or_insert(USUAL_TIMEOUT_SECONDS);
        }
        if let Some(unit) = self.scorer.outline().unit {
            self.unit = Some(unit.to_owned());
        }
    }
}

/// The part of a plan file that shows which judges were given a prompt.
#[derive(Deserialize)]
struct WrittenPlan {
    #[serde(default)]
    metrics: Vec<WrittenMetric>,
}

#[derive(Deserialize)]
struct WrittenMetric {
    judge: Option<WrittenJudge>,
}

#[derive(Deserialize)]
struct WrittenJudge {
    prompt: Option<String>,
}
