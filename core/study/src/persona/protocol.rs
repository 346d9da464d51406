//! What a lab fixes before its first scored run: the task, the model, the rating, and the numbers
//! of each policy.

use std::collections::BTreeSet;

use sealbook_import::Source;
use sealbook_import::chat::policy_id;
use sealbook_ledger::{Problem, Result, bad_input, choices, refused, strict};

use super::PanelRole;
use crate::persona::trial::{Confidence, LabelField};
use crate::run::model::Caller;
use crate::run::rating::{AnswerOption, Question, QuestionKind, REFERENCE, Weights};

const MOST_CASES: u32 = 10_000;

strict! {
    /// A lab's settings, which a freeze fixes.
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

    /// The size of a panel.
    #[serde(default)]
    pub struct PanelPolicy {
        pub cases_per_role: u32,
    }

    /// What a candidate falls for at screening, beyond an invalid output and a new hard error.
    #[derive(Default)]
    #[serde(default)]
    pub struct ScreenPolicy {
        /// Breakages for which a candidate falls at once.
        pub core: Vec<Breakage>,
        /// A candidate also falls once it could not reach the parent's band with every other case
        /// right.
        pub bound: bool,
    }

    /// A field that a candidate must not break on a case of this role.
    pub struct Breakage {
        pub role: PanelRole,
        pub field: LabelField,
    }

    /// How one candidate of a panel is chosen.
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

    /// A prediction that counts as a hard error. `field` is `action` or `move`.
    pub struct Opposite {
        pub field: LabelField,
        pub actual: String,
        pub inferred: String,
    }
}

choices! {
    /// One of the scores by which candidates are ranked.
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
        protocol.check().map_err(|problem| problem.at(&file.name))?;
        Ok(protocol)
    }

    /// Writes every setting, as a protocol file.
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
    pub fn endpoints(&self) -> BTreeSet<String> {
        self.callers()
            .map(|caller| caller.endpoint.clone())
            .filter(|endpoint| !endpoint.is_empty())
            .collect()
    }

    /// The ids under which the record names the policies of the panel, screening and selection.
    pub fn policy_ids(&self) -> [String; 3] {
        [
            policy_id("PANEL-01", &self.panel),
            policy_id("SCREEN-02", &self.screen),
            policy_id("SELECT-01", &self.selection),
        ]
    }

    /// The number of cases on a full panel.
    pub fn panel_size(&self) -> usize {
        PanelRole::ALL.len() * self.panel.cases_per_role as usize
    }

    /// The predicting model, and the labeller if there is one.
    pub fn callers(&self) -> impl Iterator<Item = &Caller> {
        [&self.model].into_iter().chain(&self.labeller)
    }

    /// Writes down the API that each model's address stands for.
    pub(crate) fn settle_apis(&mut self) {
        for caller in [&mut self.model].into_iter().chain(&mut self.labeller) {
            caller.settle_api();
        }
    }

    /// Refuses with every setting that is out of range. A model may still be unnamed:
    /// [`Self::check_models`] waits for the first call.
    pub fn check(&self) -> Result<()> {
        self.callers().try_for_each(Caller::check_recordable)?;

        let selection = &self.selection;
        let has_schema = self.callers().any(|caller| caller.schema.is_some());
        let raters = if self.labeller.is_some() {
            1..=1
        } else {
            1..=5
        };
        let cases = 1..=MOST_CASES;
        let mut bands = selection.length_band.iter().chain(&selection.count_band);
        let settings = [
            ("task", !self.task.trim().is_empty()),
            ("schema", !has_schema),
            ("raters_per_item", raters.contains(&self.raters_per_item)),
            ("overlap", self.overlap > 0.0 && self.overlap <= 1.0),
            ("guide", self.has_whole_guide()),
            ("cases_per_role", cases.contains(&self.panel.cases_per_role)),
            ("block_cases", cases.contains(&self.block_cases)),
            (
                "opposites",
                selection.opposites.iter().all(Opposite::is_sound),
            ),
            (
                "axes_off",
                !selection.axes_off.contains(&SelectionAxis::Primary),
            ),
            ("band", bands.all(|band| (0.0..=1e6).contains(band))),
        ];

        let mut problems = Vec::new();
        for (setting, is_sound) in settings {
            if !is_sound {
                problems.push(bad_input!("lab-setting", setting = setting));
            }
        }
        Problem::unless_empty(problems)
    }

    fn has_whole_guide(&self) -> bool {
        let mut by_field = self.guide.iter().zip(LabelField::ALL);
        self.guide.len() == LabelField::ALL.len()
            && by_field.all(|(guidance, field)| guidance.covers(*field))
    }

    /// Refuses unless each model has a name, an address and sound settings.
    pub fn check_models(&self) -> Result<()> {
        let is_unnamed =
            |caller: &Caller| caller.endpoint.is_empty() || caller.model.trim().is_empty();
        if self.callers().any(is_unnamed) {
            return Err(refused!("lab-no-model"));
        }
        self.callers().try_for_each(Caller::check)
    }

    /// Whether a request for one case and snapshot is the same under both.
    pub(crate) fn asks_like(&self, other: &Self) -> bool {
        (&self.task, &self.model, self.confidence) == (&other.task, &other.model, other.confidence)
    }

    /// Whether a label given under one stands under the other.
    pub(crate) fn labels_like(&self, other: &Self) -> bool {
        (&self.guide, &self.labeller) == (&other.guide, &other.labeller)
    }

    /// The raters' question for each [`LabelField`].
    pub fn questions(&self) -> Vec<Question> {
        let by_field = self.guide.iter().zip(LabelField::ALL);
        by_field
            .map(|(guidance, field)| guidance.to_question(*field))
            .collect()
    }
}

impl Guidance {
    fn covers(&self, field: LabelField) -> bool {
        self.meanings.len() == field.values().len() && !self.question.trim().is_empty()
    }

    fn to_question(&self, field: LabelField) -> Question {
        let mut question = Question {
            kind: QuestionKind::Category,
            text: self.question.clone(),
            instructions: self.instructions.clone(),
            options: self.options(field),
            ..Question::default()
        };
        // An adequacy is a scale, and is judged beside the real reply.
        if field.is_adequacy() {
            question.kind = QuestionKind::Scale;
            question.show.push(REFERENCE.to_owned());
            question.weights = Weights::Linear;
        }
        question
    }

    fn options(&self, field: LabelField) -> Vec<AnswerOption> {
        let mut options = Vec::new();
        for (position, (label, meaning)) in field.values().iter().zip(&self.meanings).enumerate() {
            let value = if field.is_adequacy() {
                position as f64 / 2.0
            } else {
                f64::from(position == 0)
            };
            options.push(AnswerOption {
                label: (*label).to_owned(),
                value: Some(value),
                description: meaning.clone(),
            });
        }
        options
    }
}

impl Opposite {
    fn is_sound(&self) -> bool {
        matches!(self.field, LabelField::Action | LabelField::Move)
            && self.actual != self.inferred
            && self.field.position(&self.actual).is_some()
            && self.field.position(&self.inferred).is_some()
    }
}
