//! The usual ways to have people rate outputs that exist already.

use sealbook_ledger::choices;
use sealbook_media::Media;
use sealbook_messages::tr;
use sealbook_study::run::plan::{Metric, Plan, Scorer};
use sealbook_study::run::rating::{AnswerOption, Question, QuestionKind, Weights};

use crate::wording::Catalogue;

choices! {
    /// A study in which people rate.
    pub enum RatingTemplate {
        /// Whether each answer is good.
        Quality,
        /// Which of two answers is better.
        Pairwise,
        /// A mean opinion score for each clip.
        ListeningMos,
        /// Which of two clips sounds better.
        ListeningAb,
        /// How good each image is.
        ImageQuality,
        /// Which of two images is better.
        ImagePreference,
    }
}

impl RatingTemplate {
    /// The one that rates each of these outputs by itself. It is for clips or for images if every
    /// output that is not blank is one.
    pub fn fitting<'a>(outputs: impl Iterator<Item = &'a str>) -> Self {
        let mut kinds =
            outputs
                .filter(|text| !text.trim().is_empty())
                .map(|text| match Media::parse(text) {
                    Some(media) if media.format.is_audio() => Self::ListeningMos,
                    Some(_) => Self::ImageQuality,
                    None => Self::Quality,
                });
        match kinds.next() {
            Some(first) if kinds.all(|kind| kind == first) => first,
            _ => Self::Quality,
        }
    }

    /// Whether its raters choose between two outputs.
    pub fn is_pairwise(self) -> bool {
        self == self.pairwise()
    }

    /// The one that shows the same kind of output in pairs.
    pub fn pairwise(self) -> Self {
        match self {
            Self::Quality | Self::Pairwise => Self::Pairwise,
            Self::ListeningMos | Self::ListeningAb => Self::ListeningAb,
            Self::ImageQuality | Self::ImagePreference => Self::ImagePreference,
        }
    }

    /// Whether its outputs are texts or conversations.
    pub fn is_for_text(self) -> bool {
        self.pairwise() == Self::Pairwise
    }

    /// The one that a proposed plan was made from.
    pub fn of(plan: &Plan) -> Self {
        let name = plan.metrics.first().map(|metric| metric.name.as_str());
        let mut all = Self::ALL.iter().copied();
        all.find(|template| Some(template.metric_name()) == name)
            .unwrap_or(Self::Quality)
    }

    /// The title of its study.
    pub fn title(self) -> String {
        match self {
            Self::Quality | Self::Pairwise => tr!("template-existing-title"),
            Self::ListeningMos | Self::ListeningAb => tr!("template-listening-title"),
            Self::ImageQuality | Self::ImagePreference => tr!("template-images-title"),
        }
    }

    /// Its primary metric.
    pub fn metric(self) -> Metric {
        Metric {
            name: self.metric_name().to_owned(),
            scorer: Scorer::Rating,
            primary: true,
            question: Some(self.question().settled(&Catalogue)),
            ..Metric::default()
        }
    }

    fn metric_name(self) -> &'static str {
        match self {
            Self::Quality | Self::Pairwise => "quality",
            Self::ListeningMos => "mos",
            Self::ListeningAb => "naturalness",
            Self::ImageQuality => "image_quality",
            Self::ImagePreference => "preference",
        }
    }

    fn question(self) -> Question {
        let mut question = Question::default();
        if self.is_pairwise() {
            question.kind = QuestionKind::Preference;
        }
        if self.is_for_text() {
            return question;
        }

        let template = sealbook_messages::code(&self);
        question.text = tr!("template-media-question", template = template);
        if !self.is_pairwise() {
            question.kind = QuestionKind::Scale;
            question.options = (1..=5).rev().map(opinion).collect();
            question.weights = Weights::Quadratic;
        }
        if self.pairwise() == Self::ListeningAb {
            question.instructions = tr!("template-listening-instructions");
            // Whoever reads the words first hears them more clearly than they were spoken.
            question.show.clear();
        }
        question
    }
}

/// One step of the usual scale of opinion, from bad to excellent.
fn opinion(score: u32) -> AnswerOption {
    AnswerOption {
        label: tr!("template-opinion", score = score),
        value: Some(f64::from(score)),
        description: String::new(),
    }
}
