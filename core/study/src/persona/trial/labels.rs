//! What is said of one message.

use sealbook_import::Gap;
use sealbook_ledger::choices;

use crate::run::analysis::Score;
use crate::run::labels::{Label, LabelStage, Labels};

const AMBIGUOUS: &str = "ambiguous";

/// The kinds of situation. They are told from a case's input alone.
pub const TAGS: [&str; 9] = [
    "information_question",
    "joke",
    "scheduling",
    "emotion_expression",
    "boundary_setting",
    "conflict",
    "affection",
    "other",
    "unknown",
];

choices! {
    /// Four categories, then three kinds of adequacy.
    pub enum LabelField { Action, Function, Mode, Move, Relational, Context, Style }
}

impl LabelField {
    /// In tie-break order. An adequacy's position is its value in half-points.
    pub fn values(self) -> &'static [&'static str] {
        match self {
            Self::Action => &[
                "question",
                "answer",
                "accept",
                "refuse",
                "defer",
                "propose",
                "acknowledge",
                "other",
                AMBIGUOUS,
            ],
            Self::Function => &[
                "explain",
                "clarify",
                "reassure",
                "challenge",
                "elaborate",
                "none",
                "other",
            ],
            Self::Mode => &["neutral", "joking", "emotion_expression", "other"],
            Self::Move => &[
                "approach",
                "maintain",
                "mild_withdrawal",
                "explicit_boundary",
                AMBIGUOUS,
            ],
            _ => &["0", "0.5", "1"],
        }
    }

    /// A value's place among [`Self::values`].
    pub fn position(self, value: &str) -> Option<u8> {
        self.values()
            .iter()
            .position(|known| *known == value)
            .map(|position| position as u8)
    }

    /// Whether it is rated on a scale beside the real reply, and is no category.
    pub fn is_adequacy(self) -> bool {
        self >= Self::Relational
    }
}

impl LabelStage {
    /// The fields that are labelled at this stage.
    pub fn fields(self) -> &'static [LabelField] {
        match self {
            Self::Situation => &[],
            Self::Message => &LabelField::ALL[..4],
            Self::Adequacy => &LabelField::ALL[4..],
        }
    }
}

impl Labels {
    /// Labels that are all null, for one reason.
    pub fn none(why: Gap) -> Self {
        Self([Label::Null(why); 7])
    }

    /// The position of a field's label. `None` for a null.
    pub fn get(&self, field: LabelField) -> Option<u8> {
        match self.0[field as usize] {
            Label::Chosen(position) if usize::from(position) < field.values().len() => {
                Some(position)
            }
            _ => None,
        }
    }

    /// A field's label. `None` for a null.
    pub fn value(&self, field: LabelField) -> Option<&'static str> {
        self.get(field)
            .map(|position| field.values()[usize::from(position)])
    }

    /// Why a field's label is null, if it is.
    pub fn gap(&self, field: LabelField) -> Option<Gap> {
        match self.0[field as usize] {
            Label::Null(why) => Some(why),
            Label::Chosen(_) => None,
        }
    }

    pub(super) fn set(&mut self, field: LabelField, label: Label) {
        self.0[field as usize] = label;
    }

    /// The action, unless it is null or ambiguous.
    pub fn clear_action(&self) -> Option<&'static str> {
        self.value(LabelField::Action)
            .filter(|action| *action != AMBIGUOUS)
    }

    /// A prediction's score. A category needs a clear actual value to match.
    pub fn score(&self, actual: &Self, field: LabelField) -> Score {
        let null = |labels: &Self| Score::Null(labels.gap(field).unwrap_or(Gap::Unscored));
        let Some(position) = self.get(field) else {
            return null(self);
        };
        if field.is_adequacy() {
            return Score::Value(f64::from(position) / 2.0);
        }
        match actual.value(field) {
            None => null(actual),
            Some(AMBIGUOUS) => Score::Null(Gap::Ambiguous),
            value => Score::Value(f64::from(value == self.value(field))),
        }
    }
}

#[test]
fn the_primary_score_follows_its_table() {
    let of = |action: &str| {
        let mut labels = Labels::none(Gap::CannotJudge);
        if let Some(position) = LabelField::Action.position(action) {
            labels.0[0] = Label::Chosen(position);
        }
        labels
    };
    let score = |actual, inferred| of(inferred).score(&of(actual), LabelField::Action);
    assert_eq!(
        ["refuse", "accept", AMBIGUOUS].map(|inferred| score("refuse", inferred)),
        [1.0, 0.0, 0.0].map(Score::Value)
    );
    assert_eq!(score(AMBIGUOUS, AMBIGUOUS), Score::Null(Gap::Ambiguous));
    assert_eq!(
        [score("", "accept"), score("accept", "")],
        [Score::Null(Gap::CannotJudge); 2]
    );
}
