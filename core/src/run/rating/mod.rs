//! Blind rating: questions, the packets that go out, and the answers that come back.

mod answers;
mod assignment;
mod issued;
mod packet;
mod question;

pub(crate) use answers::latest;
pub use answers::{Answer, AnswerSheet, Return};
pub(crate) use assignment::assign;
pub(crate) use issued::{Issued, KeyEntry, Ratings};
pub use packet::{BlindItem, BlindOption, BlindQuestion, Packet, Passage, PassageKind};
pub use question::{AnswerOption, Question, QuestionKind, REFERENCE};
