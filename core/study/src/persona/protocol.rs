//! What a lab fixes before its first scored run: T, the model, the rating, and the numbers of each
//! policy.

use sealbook_import::Source;
use sealbook_import::chat::policy_id;
use sealbook_ledger::{Problem, Result, bad_input, choices, strict};

use super::PanelRole;
use crate::persona::trial::{Confidence, LabelField};
use crate::run::model::Caller;
use crate::run::rating::{AnswerOption, Question, QuestionKind, REFERENCE, Weights};

const MOST_CASES: u32 = 10_000;

strict! {
    #[serde(default)]
    pub struct Protocol {
        pub title: String,
        pub made_up: bool,
        /// T. `{person}` stands for the speaker's name.
        pub task: String,
        /// Sealbook sets its `schema`.
        pub model: Caller,
        pub confidence: Confidence,
        /// The solo preset: this model labels, and a person checks `checks` of its labels in the
        /// first run.
        pub labeller: Option<Caller>,
        pub checks: u32,
        pub raters_per_item: u32,
        /// The share of cases that get `raters_per_item` raters.
        pub overlap: f64,
        /// One for each [`LabelField`], in its order.
        pub guide: Vec<Guidance>,
        /// The budget: no run starts that would take the lab past so many calls.
        pub most_calls: u32,
        /// A snapshot leaves out evidence that the lab did not have before the case's cutoff.
        pub prequential: bool,
        pub panel: PanelPolicy,
        pub screen: ScreenPolicy,
        pub selection: SelectionPolicy,
        pub block_cases: u32,
        /// The iterations after which a track starts.
        pub tracks_at: Vec<u32>,
    }

    /// How raters are asked about one field.
    pub struct Guidance {
        pub question: String,
        /// With the boundary examples.
        pub instructions: String,
        /// One for each of [`LabelField::values`].
        pub meanings: Vec<String>,
    }

    #[serde(default)]
    pub struct PanelPolicy {
        pub cases_per_role: u32,
    }

    #[derive(Default)]
    #[serde(default)]
    pub struct ScreenPolicy {
        /// Breakages for which a candidate falls at once.
        pub core: Vec<Breakage>,
        /// A candidate also falls once it could not reach the parent's band with every other case
        /// right.
        pub bound: bool,
    }

    pub struct Breakage {
        pub role: PanelRole,
        pub field: LabelField,
    }

    #[serde(default)]
    pub struct SelectionPolicy {
        /// Hard errors beyond the usual three.
        pub opposites: Vec<Opposite>,
        pub axes_off: Vec<SelectionAxis>,
        /// In cases.
        pub primary_band: u32,
        /// In half-points, summed over the panel.
        pub adequacy_band: u32,
        /// Of the means. Without a band, the axis does not rank.
        pub length_band: Option<f64>,
        pub count_band: Option<f64>,
    }

    /// `field` is `action` or `move`.
    pub struct Opposite {
        pub field: LabelField,
        pub actual: String,
        pub inferred: String,
    }
}

choices! {
    pub enum SelectionAxis { Primary, Relational, Context, Style, LengthError, CountError }
}

/// It has no task and no guide, since the usual ones are in the user's language.
impl Default for Protocol {
    fn default() -> Self {
        Self {
            title: String::new(),
            made_up: false,
            task: String::new(),
            model: Caller {
                temperature: Some(0.0),
                seed: Some(1),
                ..Caller::default()
            },
            confidence: Confidence::Top1Only,
            labeller: None,
            checks: 20,
            raters_per_item: 1,
            overlap: 1.0,
            guide: vec![],
            most_calls: 10_000,
            prequential: false,
            panel: PanelPolicy::default(),
            screen: ScreenPolicy::default(),
            selection: SelectionPolicy::default(),
            block_cases: 6,
            tracks_at: vec![5, 10, 15],
        }
    }
}

impl Default for PanelPolicy {
    fn default() -> Self {
        Self { cases_per_role: 6 }
    }
}

impl Default for SelectionPolicy {
    fn default() -> Self {
        Self {
            opposites: vec![],
            axes_off: vec![],
            primary_band: 1,
            adequacy_band: 1,
            length_band: None,
            count_band: None,
        }
    }
}

impl Protocol {
    /// Reads a protocol file. A task or guide that it leaves out is that of `usual`.
    pub fn from_toml(file: &Source, usual: Self) -> Result<Self> {
        let mut protocol: Self = super::read_toml(file)?;
        let written: toml::Table = super::read_toml(file)?;
        if !written.contains_key("task") {
            protocol.task = usual.task;
        }
        if !written.contains_key("guide") {
            protocol.guide = usual.guide;
        }
        protocol
            .check()
            .map(|()| protocol)
            .map_err(|problem| problem.at(&file.name))
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("plain data")
    }

    /// The solo preset, with the predicting model as the labeller.
    pub fn solo(self) -> Self {
        Self {
            labeller: Some(self.model.clone()),
            raters_per_item: 1,
            ..self
        }
    }

    /// Every address that the lab would have Sealbook contact.
    pub fn endpoints(&self) -> std::collections::BTreeSet<String> {
        self.callers()
            .map(|caller| caller.endpoint.clone())
            .filter(|endpoint| !endpoint.is_empty())
            .collect()
    }

    pub fn policy_ids(&self) -> [String; 3] {
        [
            policy_id("PANEL-01", &self.panel),
            policy_id("SCREEN-02", &self.screen),
            policy_id("SELECT-01", &self.selection),
        ]
    }

    pub fn panel_size(&self) -> usize {
        PanelRole::ALL.len() * self.panel.cases_per_role as usize
    }

    pub fn callers(&self) -> impl Iterator<Item = &Caller> {
        [&self.model].into_iter().chain(&self.labeller)
    }

    /// A model may still be unnamed: [`Self::check_models`] waits for the first call.
    pub fn check(&self) -> Result<()> {
        self.callers().try_for_each(Caller::check_recordable)?;
        let SelectionPolicy {
            opposites,
            axes_off,
            length_band,
            count_band,
            ..
        } = &self.selection;
        let is_known = |Opposite {
                            field,
                            actual,
                            inferred,
                        }: &Opposite| {
            [LabelField::Action, LabelField::Move].contains(field)
                && actual != inferred
                && [actual, inferred]
                    .iter()
                    .all(|value| field.position(value).is_some())
        };
        let covers = |(field, own): (&LabelField, &Guidance)| {
            own.meanings.len() == field.values().len() && !own.question.trim().is_empty()
        };
        let settings = [
            ("task", !self.task.trim().is_empty()),
            (
                "schema",
                self.callers().all(|caller| caller.schema.is_none()),
            ),
            (
                "raters_per_item",
                (1..=if self.labeller.is_some() { 1 } else { 5 }).contains(&self.raters_per_item),
            ),
            ("overlap", self.overlap > 0.0 && self.overlap <= 1.0),
            (
                "guide",
                self.guide.len() == LabelField::ALL.len()
                    && LabelField::ALL.iter().zip(&self.guide).all(covers),
            ),
            (
                "cases_per_role",
                (1..=MOST_CASES).contains(&self.panel.cases_per_role),
            ),
            ("block_cases", (1..=MOST_CASES).contains(&self.block_cases)),
            ("opposites", opposites.iter().all(is_known)),
            ("axes_off", !axes_off.contains(&SelectionAxis::Primary)),
            (
                "band",
                [length_band, count_band]
                    .into_iter()
                    .flatten()
                    .all(|band| (0.0..=1e6).contains(band)),
            ),
        ];
        let wrong = settings.into_iter().filter(|(_, holds)| !holds);
        Problem::unless_empty(
            wrong
                .map(|(setting, _)| bad_input!("lab-setting", setting = setting))
                .collect(),
        )
    }

    pub fn check_models(&self) -> Result<()> {
        match self
            .callers()
            .any(|caller| caller.endpoint.is_empty() || caller.model.trim().is_empty())
        {
            true => Err(sealbook_ledger::refused!("lab-no-model")),
            false => self.callers().try_for_each(Caller::check),
        }
    }

    /// Whether a request for one case and snapshot is the same under both.
    pub(crate) fn asks_like(&self, other: &Self) -> bool {
        (&self.task, &self.model, self.confidence) == (&other.task, &other.model, other.confidence)
    }

    /// Whether a label given under one stands under the other.
    pub(crate) fn labels_like(&self, other: &Self) -> bool {
        (&self.guide, &self.labeller) == (&other.guide, &other.labeller)
    }

    pub fn questions(&self) -> Vec<Question> {
        let question = |(field, own): (&LabelField, &Guidance)| {
            let is_adequacy = field.is_adequacy();
            let option = |(position, (value, meaning)): (usize, (&&str, &String))| AnswerOption {
                label: (*value).to_owned(),
                value: Some(if is_adequacy {
                    position as f64 / 2.0
                } else {
                    f64::from(position == 0)
                }),
                description: meaning.clone(),
            };
            Question {
                kind: if is_adequacy {
                    QuestionKind::Scale
                } else {
                    QuestionKind::Category
                },
                text: own.question.clone(),
                instructions: own.instructions.clone(),
                show: ["input"]
                    .into_iter()
                    .chain(is_adequacy.then_some(REFERENCE))
                    .map(str::to_owned)
                    .collect(),
                options: field
                    .values()
                    .iter()
                    .zip(&own.meanings)
                    .enumerate()
                    .map(option)
                    .collect(),
                weights: if is_adequacy {
                    Weights::Linear
                } else {
                    Weights::None
                },
                free_text: None,
            }
        };
        LabelField::ALL
            .iter()
            .zip(&self.guide)
            .map(question)
            .collect()
    }
}
