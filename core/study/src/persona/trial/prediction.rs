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

/// A model's reply, as far as it is scored.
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

/// The predicted messages, and the length that the model says they have.
#[derive(Debug, Deserialize)]
pub struct PredictionReply {
    pub expected_characters: f64,
    pub expected_messages: f64,
    pub answer_predicted: Vec<String>,
}

impl Confidence {
    /// The JSON Schema that a prediction must fit.
    pub fn schema(self) -> Value {
        let notes = [
            "reply_target",
            "active_topic",
            "expected_move",
            "explicit_constraints",
            "context_hypothesis",
        ];
        let context = object_of(notes.map(|name| (name, json!({"type": "string"}))));

        let mut fields = vec![("context", context)];
        for (name, field) in DECLARED {
            fields.push((name, json!({"type": "string", "enum": field.values()})));
        }
        fields.extend(self.confidence_fields());
        fields.push(("plan", plan_schema()));
        object_of(fields)
    }

    fn confidence_fields(self) -> [(&'static str, Value); 2] {
        match self {
            Self::Probabilities => [
                ("action_probabilities", spread_schema(LabelField::Action)),
                ("move_probabilities", spread_schema(LabelField::Move)),
            ],
            Self::Top1Only => [
                ("action_confidence", share_schema()),
                ("move_confidence", share_schema()),
            ],
        }
    }
}

fn share_schema() -> Value {
    json!({"type": "number", "minimum": 0, "maximum": 1})
}

/// A probability for each of a field's values.
fn spread_schema(field: LabelField) -> Value {
    object_of(field.values().iter().map(|value| (*value, share_schema())))
}

fn plan_schema() -> Value {
    let text = json!({"type": "string"});
    let points = json!({"type": "array", "items": text, "minItems": 1, "maxItems": 3});
    let characters = json!({"type": "integer", "minimum": 0, "maximum": 100_000});
    let messages = json!({"type": "integer", "minimum": 1, "maximum": 100});
    let answer = json!({"type": "array", "items": text, "minItems": 1});
    object_of([
        ("content_points", points),
        ("style", text),
        ("expected_characters", characters),
        ("expected_messages", messages),
        ("answer_predicted", answer),
    ])
}

fn sums_to_one(spread: &Option<BTreeMap<String, f64>>) -> bool {
    let sum: f64 = spread.iter().flat_map(BTreeMap::values).sum();
    (sum - 1.0).abs() <= SUM_TOLERANCE + ROUNDING
}

impl Prediction {
    /// Reads a text that fits the schema. `None` unless its probabilities sum to 1 and it has a
    /// first message.
    pub fn read(text: &str, confidence: Confidence) -> Option<Self> {
        let json = sealbook_import::without_code_fence(text);
        let prediction: Self = serde_json::from_str(json).ok()?;
        let is_sound = confidence == Confidence::Top1Only
            || (sums_to_one(&prediction.action_probabilities)
                && sums_to_one(&prediction.move_probabilities));
        let has_message = !prediction.plan.answer_predicted.first()?.trim().is_empty();
        (is_sound && has_message).then_some(prediction)
    }

    /// The labels that the model gave its own prediction.
    pub fn declared(&self) -> Labels {
        let mut labels = Labels::none(Gap::NotApplicable);
        let values = [
            &self.primary_action,
            &self.secondary_function,
            &self.affective_mode,
            &self.relational_move,
        ];
        for ((_, field), value) in DECLARED.into_iter().zip(values) {
            let label = field
                .position(value)
                .map_or(Label::Null(Gap::Unreadable), Label::Chosen);
            labels.set(field, label);
        }
        labels
    }

    /// Its confidence in the action, against the real one. `None` unless that is clear.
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
