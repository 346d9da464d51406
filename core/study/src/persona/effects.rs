//! What an edit did to one case, field by field.

use sealbook_ledger::choices;

use super::{Opposite, SelectionAxis, SelectionPolicy};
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
    pub own: Labels,
    pub actual: Labels,
    /// The length error and the message-count error.
    pub lengths: [Option<f64>; 2],
}

choices! {
    pub enum Effect { NewlyFixed, NewlyBroken, UnchangedCorrect, UnchangedWrong, PartialGain, PartialLoss, Unchanged, NotComparable }
    pub enum Severity { HardNewlyBroken, ExistingHard, SoftNewlyBroken }
}

impl Observed {
    pub fn score(&self, field: LabelField) -> Option<f64> {
        self.own.score(&self.actual, field).value()
    }

    pub fn is_right(&self) -> Option<bool> {
        self.score(LabelField::Action).map(|score| score == 1.0)
    }

    /// Larger is better. Primary counts cases and adequacy half-points, so their sums are exact.
    pub fn gain(&self, axis: SelectionAxis) -> Option<f64> {
        match axis {
            SelectionAxis::Primary => self.score(LabelField::Action),
            SelectionAxis::Relational => self.own.get(LabelField::Relational).map(f64::from),
            SelectionAxis::Context => self.own.get(LabelField::Context).map(f64::from),
            SelectionAxis::Style => self.own.get(LabelField::Style).map(f64::from),
            SelectionAxis::LengthError => self.lengths[0].map(|error| 0.0 - error),
            SelectionAxis::CountError => self.lengths[1].map(|error| 0.0 - error),
        }
    }

    pub fn effect(&self, parent: &Self, field: LabelField) -> Effect {
        let halves = |own: &Self| own.score(field).map(|score| (2.0 * score) as u8);
        match (halves(parent), halves(self)) {
            (None, _) | (_, None) => Effect::NotComparable,
            (before, after) if before == after && field.is_adequacy() => Effect::Unchanged,
            (Some(2), Some(2)) => Effect::UnchangedCorrect,
            (_, Some(2)) => Effect::NewlyFixed,
            (Some(2), _) => Effect::NewlyBroken,
            (Some(0), Some(1)) => Effect::PartialGain,
            (Some(1), Some(0)) => Effect::PartialLoss,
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
        let listed = policy.opposites.iter().map(
            |Opposite {
                 field,
                 actual,
                 inferred,
             }| (*field, actual.as_str(), inferred.as_str()),
        );
        let found = self
            .actual
            .value(field)
            .zip(self.own.value(field))
            .map(|(actual, inferred)| (field, actual, inferred));
        match USUAL_OPPOSITES
            .into_iter()
            .chain(listed)
            .any(|opposite| Some(opposite) == found)
        {
            true if parent.own.get(field) == self.own.get(field) => Some(Severity::ExistingHard),
            true => Some(Severity::HardNewlyBroken),
            false => (self.effect(parent, field) == Effect::NewlyBroken)
                .then_some(Severity::SoftNewlyBroken),
        }
    }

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

    let of = |field: LabelField, own: &str, actual: &str| {
        let labels = |value: &str| {
            let mut labels = Labels::none(Gap::CannotJudge);
            if let Some(position) = field.position(value) {
                labels.0[field as usize] = Label::Chosen(position);
            }
            labels
        };
        Observed {
            case: String::new(),
            own: labels(own),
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
        let [parent, child] = [before, after].map(|own| of(LabelField::Action, own, "refuse"));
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
