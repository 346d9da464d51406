//! What a researcher fixes before seeing any result. Recorded in the ledger, with every default
//! filled in.

use sealbook_import::{Direction, Expected, Source};
use sealbook_ledger::{Result, bad_input, choices};
use serde::{Deserialize, Deserializer, Serialize};

use super::analysis::{DEFAULT_ALPHA, DEFAULT_RESAMPLES, DEFAULT_SEED, IntervalKind, RaterRole};
use super::instrument::Instrument;
use super::model::{Caller, Judge, Overrides};
use super::pilot::Pilot;
use super::rating::{Procedure, Question};
pub use super::scorers::Scorer;
use super::scorers::{ScoreRange, UsualDirection};
use super::{PlanPhrase, PlanPhrasebook};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Plan {
    pub title: String,
    pub hypothesis: String,
    /// Marks an example, so that its figures are never taken for findings.
    pub made_up: bool,
    pub baseline: String,
    pub conditions: Vec<Condition>,
    /// What may differ between conditions.
    pub varies: Vec<Aspect>,
    /// Present when Sealbook calls the model itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generation: Option<Caller>,
    pub metrics: Vec<Metric>,
    pub on_failure: OnFailure,
    pub contrasts: Contrasts,
    /// The least improvement of the primary metric that is worth adopting.
    pub minimum_effect: f64,
    pub replicates: u32,
    pub raters_per_item: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub raters: RaterRole,
    pub rating: Procedure,
    /// The cases' column that groups them. By default, the one called `cluster`.
    pub cluster: Option<String>,
    /// A seeded draw of the cases. By default, all of them.
    pub sample: Option<CaseSample>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pilot: Option<Pilot>,
    /// Columns of the cases, within whose values the primary metric is also reported.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub slices: Vec<String>,
    /// Present when the one condition is a judge, to be checked against the labels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instrument: Option<Instrument>,
    #[serde(skip_serializing_if = "is_default")]
    pub interval: IntervalKind,
    pub alpha: f64,
    pub resamples: u32,
    #[serde(alias = "seed", deserialize_with = "one_or_many")]
    pub seeds: Vec<u64>,
    /// Texts that a bundle leaves out unless asked.
    pub private: Vec<TextKind>,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            title: String::new(),
            hypothesis: String::new(),
            made_up: false,
            baseline: String::new(),
            conditions: vec![],
            varies: vec![],
            generation: None,
            metrics: vec![],
            on_failure: OnFailure::Worst,
            contrasts: Contrasts::Baseline,
            minimum_effect: 0.0,
            replicates: 1,
            raters_per_item: 1,
            raters: RaterRole::default(),
            rating: Procedure::default(),
            cluster: None,
            sample: None,
            pilot: None,
            slices: vec![],
            instrument: None,
            interval: IntervalKind::default(),
            alpha: DEFAULT_ALPHA,
            resamples: DEFAULT_RESAMPLES,
            seeds: vec![DEFAULT_SEED],
            private: vec![],
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Condition {
    pub name: String,
    /// A template: `{{input}}` and any other column's name in double braces are filled from each
    /// case. An empty text declares that there is no prompt. In the ledger it is null, as prompts
    /// have their own blob.
    pub prompt: Option<String>,
    pub model: Option<String>,
    /// What raters choose when they guess the condition.
    pub neutral_name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub generation: Option<Overrides>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Metric {
    pub name: String,
    pub scorer: Scorer,
    #[serde(default)]
    pub primary: bool,
    pub direction: Option<Direction>,
    /// Shown after values, such as `USD` or `ms`.
    pub unit: Option<String>,
    /// The lowest and highest possible value of an imported metric.
    pub range: Option<[f64; 2]>,
    /// What `regex` looks for, or `contains` in place of the label.
    pub pattern: Option<String>,
    #[serde(default)]
    pub ignore_case: bool,
    /// The scorer compares bytes, and forgives nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub strict: bool,
    /// `regex` scores 1 only if its first group equals the label.
    #[serde(default)]
    pub against_label: bool,
    /// How far from the label `numeric` still scores 1.
    #[serde(default)]
    pub within: f64,
    pub question: Option<Question>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judge: Option<Judge>,
    pub guardrail: Option<Guardrail>,
}

/// How much worse than the baseline a candidate may be on a metric.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Guardrail {
    pub tolerance: f64,
    /// The tolerance is a share of the baseline's mean, not an amount of the metric.
    #[serde(default)]
    pub relative: bool,
    /// The interval's bad end must be within the tolerance too.
    #[serde(default)]
    pub non_inferiority: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CaseSample {
    pub size: u32,
    pub seed: u32,
}

choices! {
    pub enum Aspect { Prompt, Model, Settings }
    /// What a `protocol_failure` scores.
    pub enum OnFailure { Worst, Null }
    pub enum Contrasts { Baseline, AllPairs }
    /// `cases` covers their labels too.
    pub enum TextKind { Prompts, Cases, Outputs }
}

/// A setting that version 1 lacks is left out at its default, so that a version 1 plan keeps its
/// bytes.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn one_or_many<'de, D: Deserializer<'de>>(reader: D) -> std::result::Result<Vec<u64>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a whole number, or a list of them")]
    enum Seeds {
        One(u64),
        Many(Vec<u64>),
    }
    Ok(match Seeds::deserialize(reader)? {
        Seeds::One(seed) => vec![seed],
        Seeds::Many(seeds) => seeds,
    })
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

impl Plan {
    /// Reads a plan file, and settles it.
    pub fn from_toml(file: &Source, phrasebook: &dyn PlanPhrasebook) -> Result<Self> {
        let plan = file
            .text(None)
            .and_then(|text| Self::parse(&text, phrasebook));
        Ok(plan
            .map_err(|problem| problem.at(&file.name))?
            .settled(phrasebook))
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

    /// With every default written out, so that the frozen plan never depends on a later guess.
    pub fn settled(mut self, phrasebook: &dyn PlanPhrasebook) -> Self {
        if self.baseline.is_empty() {
            self.baseline = self
                .conditions
                .first()
                .map(|first| first.name.clone())
                .unwrap_or_default();
        }
        if self.varies.is_empty() {
            let found: Vec<Aspect> = Aspect::ALL
                .iter()
                .copied()
                .filter(|&aspect| self.differs_in(aspect))
                .collect();
            // Where Sealbook sends the requests, a second difference must be declared, since it is
            // usually a slip.
            self.varies = found
                .into_iter()
                .take(if self.generation.is_some() {
                    1
                } else {
                    usize::MAX
                })
                .collect();
        }
        if let [only] = self.metrics.as_mut_slice() {
            only.primary = true;
        }
        for metric in &mut self.metrics {
            metric.direction = metric.known_direction();
            if metric.scorer.asks_a_question() {
                metric.question = Some(
                    metric
                        .question
                        .take()
                        .unwrap_or_default()
                        .settled(phrasebook),
                );
            }
            if let Some(unit) = metric.scorer.spec().unit {
                metric.unit = Some(unit.to_owned());
            }
        }
        if let Some((pilot, primary)) = self
            .pilot
            .as_mut()
            .zip(self.metrics.iter().find(|metric| metric.primary))
            && pilot.metric.is_empty()
        {
            pilot.metric.clone_from(&primary.name);
        }
        self.settle_neutral_names(phrasebook);
        self
    }

    pub fn differs_in(&self, aspect: Aspect) -> bool {
        if self.generation.is_some() {
            return self
                .request_differences()
                .iter()
                .any(|found| found.aspect == aspect);
        }
        self.conditions.windows(2).any(|pair| match aspect {
            Aspect::Prompt => pair[0].prompt != pair[1].prompt,
            Aspect::Model => pair[0].model != pair[1].model,
            Aspect::Settings => false,
        })
    }

    pub fn uses_labels(&self) -> bool {
        self.metrics.iter().any(Metric::uses_labels)
    }

    pub fn metrics_scored_by(&self, scorer: Scorer) -> impl Iterator<Item = &Metric> + Clone {
        self.metrics
            .iter()
            .filter(move |metric| metric.scorer == scorer)
    }

    pub fn condition_names(&self) -> Vec<String> {
        self.conditions
            .iter()
            .map(|condition| condition.name.clone())
            .collect()
    }

    pub fn expected_columns(&self) -> Expected {
        let metrics = self
            .metrics_scored_by(Scorer::Imported)
            .map(|metric| metric.name.clone())
            .collect();
        Expected {
            conditions: self.condition_names(),
            metrics,
            cluster: self.cluster.clone(),
        }
    }
}

impl Metric {
    /// A frozen plan states every direction.
    pub fn direction(&self) -> Direction {
        self.known_direction().unwrap_or(Direction::Maximize)
    }

    /// `None` for imported scores whose direction is neither stated nor agreed on for their name.
    pub fn known_direction(&self) -> Option<Direction> {
        self.direction
            .or_else(|| match self.scorer.spec().direction {
                UsualDirection::Fixed(direction) => Some(direction),
                UsualDirection::ByName => sealbook_import::agreed_direction(&self.name),
            })
    }

    /// The possible values, where they are known.
    pub fn range(&self) -> Option<[f64; 2]> {
        match self.scorer.spec().range {
            ScoreRange::RightOrWrong => Some([0.0, 1.0]),
            ScoreRange::Stated => self.range,
            ScoreRange::OfQuestion => self.question.as_ref().and_then(Question::range),
        }
    }

    pub fn is_preference(&self) -> bool {
        self.question
            .as_ref()
            .is_some_and(|question| question.section().is_pair)
    }

    pub(crate) fn uses_labels(&self) -> bool {
        (self.scorer.spec().uses_labels)(self)
    }

    /// Whether its question shows the case's label.
    pub(super) fn shows_reference(&self) -> bool {
        self.question
            .as_ref()
            .is_some_and(|question| question.section().with_reference)
    }
}
