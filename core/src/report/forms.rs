//! How one change in a form carries over to the rest of its value.

use crate::CompareOptions;
use crate::checks::PowerQuestion;
use crate::import::{Choices, ColumnRole};
use crate::run::analysis::Direction;
use crate::run::model::{Caller, Judge};
use crate::run::plan::{Contrasts, Metric, Plan, Scorer};
use crate::run::rating::{PacketQuestion, Question, QuestionKind, Weights};
use crate::run::templates;

impl Choices {
    /// A role that only one column can have passes to this one.
    pub fn assign(&mut self, column: &str, role: ColumnRole) {
        if role.is_single() {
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
            interval: self.interval,
            raters: self.raters,
            ..Self::default()
        };
    }
}

impl Metric {
    /// With the settings that it had `earlier` under that scorer, or else the usual ones.
    pub fn with_scorer(&self, scorer: Scorer, earlier: Option<&Self>) -> Self {
        let question = scorer
            .asks_a_question()
            .then(|| Question::default().settled());
        let judge = (scorer == Scorer::Judge).then(Judge::default);
        let settings = earlier.cloned().unwrap_or(Self {
            scorer,
            question,
            judge,
            ..Self::default()
        });
        // The direction stays, but for a score that becomes a cost: more of that is seldom what was meant.
        let is_cost = |scorer: Scorer| scorer == Scorer::Length || scorer.measures_calls();
        let becomes_cost = is_cost(scorer) && !is_cost(self.scorer);
        let direction = self
            .direction
            .filter(|direction| !becomes_cost || *direction == Direction::Minimize);
        Self {
            name: self.name.clone(),
            primary: self.primary,
            guardrail: self.guardrail,
            direction,
            ..settings
        }
    }
}

impl Question {
    /// With the new kind's usual options, and its usual text unless one was written.
    pub fn with_kind(&self, kind: QuestionKind) -> Self {
        let text = if self.text == self.kind.usual_text() {
            String::new()
        } else {
            self.text.clone()
        };
        Self {
            kind,
            text,
            options: vec![],
            weights: Weights::None,
            ..self.clone()
        }
        .settled()
    }
}

impl Plan {
    /// Practice items, checks and the pilot follow their metric to its new name.
    pub fn set_metrics(&mut self, metrics: Vec<Metric>) {
        for item in self
            .rating
            .practice
            .iter_mut()
            .chain(&mut self.rating.checks)
        {
            let position = self
                .metrics
                .iter()
                .position(|metric| metric.name == item.metric && metric.question.is_some());
            if let Some(position) = position.filter(|_| metrics.len() == self.metrics.len()) {
                item.metric.clone_from(&metrics[position].name);
            }
        }
        let followed = self
            .pilot_metric()
            .map(|(index, _)| index)
            .filter(|_| metrics.len() == self.metrics.len());
        self.pilot
            .iter_mut()
            .zip(followed)
            .for_each(|(pilot, index)| pilot.metric.clone_from(&metrics[index].name));
        self.metrics = metrics;
    }

    /// Without it, the conditions' own call settings go too.
    pub fn set_generation(&mut self, generation: Option<Caller>) {
        self.conditions
            .iter_mut()
            .filter(|_| generation.is_none())
            .for_each(|own| own.generation = None);
        self.generation = generation;
    }

    /// What the plan says so far of a question about power. The rest of `asked` stays.
    pub fn power_question(&self, asked: PowerQuestion) -> PowerQuestion {
        let candidates = self.conditions.len().max(2) as u32 - 1;
        let contrasts = if self.contrasts == Contrasts::AllPairs {
            candidates * (candidates + 1) / 2
        } else {
            candidates
        };
        let primary = self.metrics.iter().find(|metric| metric.primary);
        let direction = primary.map_or(asked.direction, Metric::direction);
        let range = asked
            .range
            .or_else(|| primary?.range().filter(|_| asked.spread.is_some()));
        PowerQuestion {
            alpha: self.alpha,
            contrasts,
            direction,
            range,
            ..asked
        }
    }

    /// A cost as a guardrail: measured where Sealbook makes the calls, and otherwise imported.
    pub fn usual_cost(&self) -> Metric {
        match &self.generation {
            Some(Caller { price: Some(_), .. }) => Metric {
                scorer: Scorer::Cost,
                ..templates::cost("cost")
            },
            Some(_) => Metric {
                scorer: Scorer::Tokens,
                ..templates::cost("tokens")
            },
            None => templates::cost("cost"),
        }
    }

    /// What was typed, with the conditions, replicates and costs of the plan that the files now propose.
    pub fn refitted(mut self, proposed: &Self) -> Self {
        if self.condition_names() != proposed.condition_names() {
            (self.conditions, self.baseline) =
                (proposed.conditions.clone(), proposed.baseline.clone());
        }
        let is_new = |cost: &&Metric| !self.metrics.iter().any(|metric| metric.name == cost.name);
        let costs: Vec<Metric> = proposed
            .metrics_scored_by(Scorer::Imported)
            .filter(is_new)
            .cloned()
            .collect();
        self.metrics.extend(costs);
        Self {
            replicates: proposed.replicates,
            ..self
        }
    }

    /// Every rated metric as a choice between two outputs.
    pub fn into_pairwise(mut self) -> Self {
        let questions = self
            .metrics
            .iter_mut()
            .filter_map(|metric| metric.question.as_mut());
        questions.for_each(|question| *question = question.with_kind(QuestionKind::Preference));
        self
    }

    /// What a practice item or attention check for each rated metric must have.
    pub fn known_item_shapes(&self) -> Vec<KnownShape> {
        let shape = |PacketQuestion { name, question, .. }: PacketQuestion| KnownShape {
            metric: name.to_owned(),
            shown: self
                .shown_in(question.section())
                .into_iter()
                .map(str::to_owned)
                .collect(),
            outputs: question.section().outputs(),
            answers: question
                .options
                .iter()
                .map(|option| option.label.clone())
                .collect(),
        };
        self.asked().into_iter().map(shape).collect()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct KnownShape {
    pub metric: String,
    pub shown: Vec<String>,
    pub outputs: usize,
    pub answers: Vec<String>,
}
