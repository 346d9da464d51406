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

    pub fn position(self, value: &str) -> Option<u8> {
        self.values()
            .iter()
            .position(|known| *known == value)
            .map(|position| position as u8)
    }

    pub fn is_adequacy(self) -> bool {
        self >= Self::Relational
    }
}

impl LabelStage {
    pub fn fields(self) -> &'static [LabelField] {
        match self {
            Self::Situation => &[],
            Self::Message => &LabelField::ALL[..4],
            Self::Adequacy => &LabelField::ALL[4..],
        }
    }
}

impl Labels {
    pub fn none(why: Gap) -> Self {
        Self([Label::Null(why); 7])
    }

    pub fn get(&self, field: LabelField) -> Option<u8> {
        match self.0[field as usize] {
            Label::Chosen(position) if usize::from(position) < field.values().len() => {
                Some(position)
            }
            _ => None,
        }
    }

    pub fn value(&self, field: LabelField) -> Option<&'static str> {
        self.get(field)
            .map(|position| field.values()[usize::from(position)])
    }

    pub fn gap(&self, field: LabelField) -> Option<Gap> {
        if let Label::Null(why) = self.0[field as usize] {
            Some(why)
        } else {
            None
        }
    }

    pub fn clear_action(&self) -> Option<&'static str> {
        self.value(LabelField::Action)
            .filter(|action| *action != AMBIGUOUS)
    }

    /// A prediction's score. A category needs a clear actual value to match.
    pub fn score(&self, actual: &Self, field: LabelField) -> Score {
        let null = |labels: &Self| Score::Null(labels.gap(field).unwrap_or(Gap::Unscored));
        match (self.get(field), actual.value(field)) {
            (None, _) => null(self),
            (Some(half_points), _) if field.is_adequacy() => {
                Score::Value(f64::from(half_points) / 2.0)
            }
            (_, None) => null(actual),
            (_, Some(AMBIGUOUS)) => Score::Null(Gap::Ambiguous),
            (_, value) => Score::Value(f64::from(value == self.value(field))),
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
        ["refuse", "accept", AMBIGUOUS].map(|own| score("refuse", own)),
        [1.0, 0.0, 0.0].map(Score::Value)
    );
    assert_eq!(score(AMBIGUOUS, AMBIGUOUS), Score::Null(Gap::Ambiguous));
    assert_eq!(
        [score("", "accept"), score("accept", "")],
        [Score::Null(Gap::CannotJudge); 2]
    );
}
