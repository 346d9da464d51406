//! Blind rating: questions, the packets that go out, and the answers that come back.

mod agreement;
mod answers;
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
mod unblinding;

pub use agreement::{Agreement, AgreementFigure, Coefficient, PairAgreement};
pub use answers::{Answer, Return};
pub(crate) use answers::{CONSENT, FLAG, latest, median_gap_ms};
pub(crate) use issued::{Issued, KeyEntry, RatingUnit, Shows};
pub use names::{rater_names, typed_names};
pub use packet::{
    BlindItem, BlindOption, BlindQuestion, Packet, Passage, PassageKind, PracticeItem, RaterPage,
};
pub use procedure::{KnownItem, Procedure};
pub use question::{AnswerOption, FreeText, Question, QuestionKind, REFERENCE, Weights};
pub(crate) use question::{GUESS, PacketQuestion};
pub(crate) use ratings::{Ratings, UnblindedPacket, Votes};
pub use sheet::AnswerSheet;
pub(crate) use unblinding::unblinding_warnings;
