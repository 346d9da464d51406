//! Blind rating: questions, the packets that go out, and the answers that come back.

mod agreement;
mod answers;
mod asked;
mod assignment;
mod dealing;
mod issued;
mod keys;
mod names;
mod packet;
mod packing;
mod pairs;
mod pasted;
mod procedure;
mod question;
mod ratings;
mod scale;
mod sheet;
mod tasks;
mod unblinding;

pub use agreement::{Agreement, AgreementFigure, Coefficient, PairAgreement};
pub(crate) use answers::CONSENT;
pub use answers::{Answer, FLAG, Return, latest, median_gap_ms};
pub use asked::PacketQuestion;
pub(crate) use dealing::Dealt;
pub(crate) use issued::KeyEntry;
pub use issued::{Issued, RatingUnit, Shows};
pub use names::{rater_names, typed_names};
pub use packet::{
    BlindItem, BlindOption, BlindQuestion, Packet, Passage, PassageKind, PracticeItem, RaterPage,
};
pub use procedure::{KnownItem, Procedure};
pub use question::{AnswerOption, FreeText, GUESS, Question, QuestionKind, REFERENCE, Weights};
pub(crate) use question::{QuestionSection, TIE, turned_round};
pub(crate) use ratings::UnblindedPacket;
pub use ratings::{Ratings, Votes};
pub use sheet::AnswerSheet;
pub use unblinding::{TellingLength, UnblindingRisks, unblinding_risks};
