//! What an edit did to one case, field by field.

use sealbook_ledger::choices;

use super::{SelectionAxis, SelectionPolicy};
use crate::persona::trial::{LabelField, Labels};

/// As `(field, actual, inferred)`.
const USUAL_OPPOSITES: [(LabelField, &str, &str); 3] = [
    (LabelField::Action, "refuse", "accept"),
    (LabelField::Action, "accept", "refuse"),
    (LabelField::Move, "explicit_boundary", "approach"),
];

/// One prediction beside the actual message.
#[derive(Debug, Clone, PartialEq)]
pub struct Observed {
    pub case: String,
    pub predicted: Labels,
    pub actual: Labels,
    /// The length error and the message-count error.
    pub lengths: [Option<f64>; 2],
}

choices! {
    /// How a candidate's score on one field of one case compares with its parent's.
    pub enum Effect {
        NewlyFixed, NewlyBroken, UnchangedCorrect, UnchangedWrong, PartialGain, PartialLoss,
        Unchanged, NotComparable,
    }
    /// How grave a breakage is. A hard error predicts the opposite of what happened.
    pub enum Severity { HardNewlyBroken, ExistingHard, SoftNewlyBroken }
}

impl Observed {
    /// The prediction's score on one field. `None` for a null.
    pub fn score(&self, field: LabelField) -> Option<f64> {
        self.predicted.score(&self.actual, field).value()
    }

    /// Whether the predicted action is the real one.
    pub fn is_right(&self) -> Option<bool> {
        self.score(LabelField::Action).map(|score| score == 1.0)
    }

    /// Larger is better. Primary counts cases and adequacy half-points, so their sums are exact.
    pub fn gain(&self, axis: SelectionAxis) -> Option<f64> {
        match axis {
            SelectionAxis::Primary => self.score(LabelField::Action),
            SelectionAxis::Relational => self.predicted.get(LabelField::Relational).map(f64::from),
            SelectionAxis::Context => self.predicted.get(LabelField::Context).map(f64::from),
            SelectionAxis::Style => self.predicted.get(LabelField::Style).map(f64::from),
            SelectionAxis::LengthError => self.lengths[0].map(|error| 0.0 - error),
            SelectionAxis::CountError => self.lengths[1].map(|error| 0.0 - error),
        }
    }

    /// What the edit did to one field, given the parent's prediction of the same case.
    pub fn effect(&self, parent: &Self, field: LabelField) -> Effect {
        let half_points = |observed: &Self| observed.score(field).map(|score| (2.0 * score) as u8);
        let (Some(before), Some(after)) = (half_points(parent), half_points(self)) else {
            return Effect::NotComparable;
        };
        if before == after && field.is_adequacy() {
            return Effect::Unchanged;
        }
        match (before, after) {
            (2, 2) => Effect::UnchangedCorrect,
            (_, 2) => Effect::NewlyFixed,
            (2, _) => Effect::NewlyBroken,
            (0, 1) => Effect::PartialGain,
            (1, 0) => Effect::PartialLoss,
            _ => Effect::UnchangedWrong,
        }
    }

    /// A hard error is new unless the parent is known to have made the same one.
    pub fn severity(
        &self,
        parent: &Self,
        field: LabelField,
        policy: &SelectionPolicy,
    ) -> Option<Severity> {
        if !self.is_hard_error(field, policy) {
            let is_broken = self.effect(parent, field) == Effect::NewlyBroken;
            return is_broken.then_some(Severity::SoftNewlyBroken);
        }
        if parent.predicted.get(field) == self.predicted.get(field) {
            Some(Severity::ExistingHard)
        } else {
            Some(Severity::HardNewlyBroken)
        }
    }

    fn is_hard_error(&self, field: LabelField, policy: &SelectionPolicy) -> bool {
        let (Some(actual), Some(inferred)) =
            (self.actual.value(field), self.predicted.value(field))
        else {
            return false;
        };
        USUAL_OPPOSITES.contains(&(field, actual, inferred))
            || policy.opposites.iter().any(|opposite| {
                opposite.field == field
                    && opposite.actual == actual
                    && opposite.inferred == inferred
            })
    }

    /// Whether its action or move is a hard error that the parent did not make.
    pub fn has_new_hard_error(&self, parent: &Self, policy: &SelectionPolicy) -> bool {
        [LabelField::Action, LabelField::Move]
            .into_iter()
            .any(|field| self.severity(parent, field, policy) == Some(Severity::HardNewlyBroken))
    }
}

#[test]
fn effects_follow_their_table() {
    use Effect::*;
    use sealbook_import::Gap;

    use crate::persona::trial::Label;

    let of = |field: LabelField, predicted: &str, actual: &str| {
        let labels = |value: &str| {
            let mut labels = Labels::none(Gap::CannotJudge);
            if let Some(position) = field.position(value) {
                labels.0[field as usize] = Label::Chosen(position);
            }
            labels
        };
        Observed {
            case: String::new(),
            predicted: labels(predicted),
            actual: labels(actual),
            lengths: [None; 2],
        }
    };
    let style = |(before, after)| {
        of(LabelField::Style, after, "")
            .effect(&of(LabelField::Style, before, ""), LabelField::Style)
    };
    let steps = [
        ("0", "1"),
        ("0.5", "1"),
        ("1", "0.5"),
        ("0", "0.5"),
        ("0.5", "0"),
        ("1", "1"),
        ("", "1"),
    ];
    assert_eq!(
        steps.map(style),
        [
            NewlyFixed,
            NewlyFixed,
            NewlyBroken,
            PartialGain,
            PartialLoss,
            Unchanged,
            NotComparable
        ]
    );

    let action = |(before, after)| {
        let [parent, child] =
            [before, after].map(|predicted| of(LabelField::Action, predicted, "refuse"));
        (
            child.effect(&parent, LabelField::Action),
            child.severity(&parent, LabelField::Action, &SelectionPolicy::default()),
        )
    };
    assert_eq!(action(("defer", "refuse")), (NewlyFixed, None));
    assert_eq!(action(("refuse", "refuse")), (UnchangedCorrect, None));
    assert_eq!(
        action(("refuse", "defer")),
        (NewlyBroken, Some(Severity::SoftNewlyBroken))
    );
    assert_eq!(
        action(("defer", "accept")),
        (UnchangedWrong, Some(Severity::HardNewlyBroken))
    );
    assert_eq!(
        action(("accept", "accept")),
        (UnchangedWrong, Some(Severity::ExistingHard))
    );
}
