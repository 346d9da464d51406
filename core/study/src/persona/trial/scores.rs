//! A prediction's scores, from its labels and its length.

use std::collections::BTreeMap;

use sealbook_import::{Direction, Gap};
use sealbook_messages::code;

use super::{LabelField, Labels, Prediction, Trial};
use crate::run::analysis::{Score, ScoreRow};
use crate::run::plan::{Metric, Scorer};
use crate::run::rating::Question;
use crate::run::{Cell, OutputStatus, Run};

/// The errors of the generated burst's length. They follow the seven labelled fields among a run's
/// metrics.
pub const LENGTH_METRICS: [&str; 2] = ["length_error", "count_error"];

/// A lab's metrics. `guide` has a question for each [`LabelField`], or none for a run that is not
/// rated.
pub fn metrics(guide: &[Question]) -> Vec<Metric> {
    let rated = LabelField::ALL
        .iter()
        .zip(guide)
        .map(|(field, question)| Metric {
            name: code(field),
            scorer: Scorer::Rating,
            direction: Some(Direction::Maximize),
            question: Some(question.clone()),
            ..Metric::default()
        });
    let lengths = LENGTH_METRICS.map(|name| Metric {
        name: name.to_owned(),
        scorer: Scorer::Length,
        direction: Some(Direction::Minimize),
        ..Metric::default()
    });
    let mut metrics: Vec<Metric> = rated.chain(lengths).collect();
    metrics[0].primary = true;
    metrics
}

/// How far a prediction's length is off. Character errors are shares of the actual length, and
/// count errors are in messages.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Errors {
    pub burst: f64,
    pub first: f64,
    pub count: f64,
    pub declared_burst: f64,
    pub declared_first: f64,
    pub declared_count: f64,
}

impl Errors {
    fn new(prediction: &Prediction, actual: &[String]) -> Self {
        let plan = &prediction.plan;
        let predicted = &plan.answer_predicted;
        let actual_burst = burst_length(actual);
        let actual_first = first_length(actual);
        Self {
            burst: relative_error(burst_length(predicted), actual_burst),
            first: relative_error(first_length(predicted), actual_first),
            count: predicted.len().abs_diff(actual.len()) as f64,
            declared_burst: relative_error(plan.expected_characters, actual_burst),
            declared_first: relative_error(plan.expected_characters, actual_first),
            declared_count: (plan.expected_messages - actual.len() as f64).abs(),
        }
    }
}

fn burst_length(messages: &[String]) -> f64 {
    messages.iter().flat_map(|text| text.chars()).count() as f64
}

fn first_length(messages: &[String]) -> f64 {
    messages.first().map_or(0, |text| text.chars().count()) as f64
}

fn relative_error(predicted: f64, actual: f64) -> f64 {
    (predicted - actual).abs() / actual.max(1.0)
}

impl Run {
    /// The length errors of a cell's prediction, from the reveal on.
    pub fn errors(&self, cell: &Cell) -> Option<Errors> {
        let prediction = self.prediction(cell)?;
        let actual = self.trial()?.actual.get(&cell.case)?;
        Some(Errors::new(&prediction, actual))
    }

    /// One row for each cell, in the run's order.
    pub(crate) fn trial_scores(&self, labels: &BTreeMap<Cell, Labels>) -> Vec<ScoreRow> {
        let fields = &LabelField::ALL[..self.plan.metrics.len() - LENGTH_METRICS.len()];
        let mut rows = Vec::new();
        for cell in self.cells() {
            let predicted = labels[&cell];
            let actual = labels[&Cell::actual(&cell.case)];
            let mut scores: Vec<Score> = fields
                .iter()
                .map(|&field| predicted.score(&actual, field))
                .collect();
            scores.extend(self.length_scores(&cell));
            rows.push(ScoreRow {
                rater: None,
                scores,
                replicate: (self.plan.replicates > 1).then(|| cell.replicate.to_string()),
                cluster: self.roster[&cell.case].clone(),
                case: cell.case,
                condition: cell.condition,
            });
        }
        rows
    }

    fn length_scores(&self, cell: &Cell) -> [Score; 2] {
        match (self.errors(cell), self.outputs[cell].status) {
            (Some(errors), _) => [errors.burst, errors.count].map(Score::Value),
            (None, OutputStatus::ProtocolFailure) => [Score::Null(Gap::ProtocolFailure); 2],
            (None, _) => [Score::Null(Gap::NotApplicable); 2],
        }
    }
}

impl Trial {
    /// As recorded, in the order of [`LENGTH_METRICS`].
    pub fn length_errors(&self, cell: &Cell) -> [Option<f64>; 2] {
        let mut rows = self
            .scores
            .iter()
            .filter(|row| row.case == cell.case && row.condition == cell.condition);
        let last = rows
            .nth(cell.replicate as usize - 1)
            .and_then(|row| row.scores.last_chunk());
        last.map_or([None; 2], |scores| scores.map(Score::value))
    }
}

#[test]
fn characters_are_code_points_with_newlines_and_without_separators() {
    let text = r#"{"primary_action": "", "secondary_function": "", "affective_mode": "", "relational_move": "",
        "plan": {"expected_characters": 2, "expected_messages": 1, "answer_predicted": ["응\n응", "👍", "ok"]}}"#;
    let prediction = Prediction::read(text, super::Confidence::Top1Only).unwrap();
    let errors = Errors::new(&prediction, &["좋아".to_owned(), "go".to_owned()]);
    let expected = Errors {
        burst: 0.5,
        first: 0.5,
        count: 1.0,
        declared_burst: 0.5,
        declared_first: 0.0,
        declared_count: 1.0,
    };
    assert_eq!(errors, expected);
    assert_eq!(Errors::new(&prediction, &[String::new()]).burst, 6.0);
}
