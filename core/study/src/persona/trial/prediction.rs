//! What a model must reply. `verify` reads each reply again, so this is part of the rules' version.

use std::collections::BTreeMap;

use sealbook_import::Gap;
use sealbook_ledger::choices;
use sealbook_stats::ROUNDING;
use sealbook_stats::calibration::Forecast;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Label, LabelField, Labels};
use crate::run::model::object_of;

const SUM_TOLERANCE: f64 = 1e-6;
const DECLARED: [(&str, LabelField); 4] = [
    ("primary_action", LabelField::Action),
    ("secondary_function", LabelField::Function),
    ("affective_mode", LabelField::Mode),
    ("relational_move", LabelField::Move),
];

choices! {
    /// A probability for every action and move, or only for the declared ones.
    pub enum Confidence { Probabilities, Top1Only }
}

#[derive(Debug, Deserialize)]
pub struct Prediction {
    primary_action: String,
    secondary_function: String,
    affective_mode: String,
    relational_move: String,
    action_probabilities: Option<BTreeMap<String, f64>>,
    move_probabilities: Option<BTreeMap<String, f64>>,
    action_confidence: Option<f64>,
    pub plan: PredictionReply,
}

#[derive(Debug, Deserialize)]
pub struct PredictionReply {
    pub expected_characters: f64,
    pub expected_messages: f64,
    pub answer_predicted: Vec<String>,
}

impl Confidence {
    pub fn schema(self) -> Value {
        let text = json!({"type": "string"});
        let share = json!({"type": "number", "minimum": 0, "maximum": 1});
        let notes = [
            "reply_target",
            "active_topic",
            "expected_move",
            "explicit_constraints",
            "context_hypothesis",
        ];
        let spread = |field: LabelField| {
            object_of(field.values().iter().map(|value| (*value, share.clone())))
        };
        let confidence = match self {
            Self::Probabilities => [
                ("action_probabilities", spread(LabelField::Action)),
                ("move_probabilities", spread(LabelField::Move)),
            ],
            Self::Top1Only => [
                ("action_confidence", share.clone()),
                ("move_confidence", share.clone()),
            ],
        };
        let plan = object_of([
            (
                "content_points",
                json!({"type": "array", "items": text, "minItems": 1, "maxItems": 3}),
            ),
            ("style", text.clone()),
            (
                "expected_characters",
                json!({"type": "integer", "minimum": 0, "maximum": 100_000}),
            ),
            (
                "expected_messages",
                json!({"type": "integer", "minimum": 1, "maximum": 100}),
            ),
            (
                "answer_predicted",
                json!({"type": "array", "items": text, "minItems": 1}),
            ),
        ]);
        let declared =
            DECLARED.map(|(name, field)| (name, json!({"type": "string", "enum": field.values()})));
        let context = [("context", object_of(notes.map(|name| (name, text.clone()))))];
        object_of(
            context
                .into_iter()
                .chain(declared)
                .chain(confidence)
                .chain([("plan", plan)]),
        )
    }
}

impl Prediction {
    /// Of a text that fits the schema. `None` unless its probabilities sum to 1 and it has a first
    /// message.
    pub fn read(text: &str, confidence: Confidence) -> Option<Self> {
        let found: Self = serde_json::from_str(sealbook_import::without_code_fence(text)).ok()?;
        let sums_to_one = |spread: &Option<BTreeMap<String, f64>>| {
            (spread.iter().flat_map(BTreeMap::values).sum::<f64>() - 1.0).abs()
                <= SUM_TOLERANCE + ROUNDING
        };
        let is_sound = confidence == Confidence::Top1Only
            || (sums_to_one(&found.action_probabilities) && sums_to_one(&found.move_probabilities));
        (is_sound && !found.plan.answer_predicted.first()?.trim().is_empty()).then_some(found)
    }

    pub fn declared(&self) -> Labels {
        let mut labels = Labels::none(Gap::NotApplicable);
        let values = [
            &self.primary_action,
            &self.secondary_function,
            &self.affective_mode,
            &self.relational_move,
        ];
        for ((_, field), value) in DECLARED.into_iter().zip(values) {
            labels.0[field as usize] = field
                .position(value)
                .map_or(Label::Null(Gap::Unreadable), Label::Chosen);
        }
        labels
    }

    pub fn forecast(&self, actual: &Labels) -> Option<Forecast> {
        let action = actual.clear_action()?;
        let Some(spread) = &self.action_probabilities else {
            let is_right = self.primary_action == action;
            return Some(Forecast {
                confidence: self.action_confidence?,
                is_right,
                squared_error: None,
            });
        };
        let shares: Option<Vec<f64>> = LabelField::Action
            .values()
            .iter()
            .map(|value| spread.get(*value).copied())
            .collect();
        Some(Forecast::of_classes(
            &shares?,
            actual.get(LabelField::Action)?.into(),
        ))
    }
}
