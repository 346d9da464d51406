//! A study's values in the user's language: numbers, plans, names and sentences.

pub mod alerts;
pub mod calls;
mod catalogue;
pub mod code;
pub mod event;
pub mod marks;
mod names;
pub mod number;
pub(crate) mod parts;
pub mod plan;
pub mod review_brief;
mod sentences;
pub mod tone;
pub mod unblinding;

pub use catalogue::Catalogue;
pub use names::{Named, tag_name};
pub use sentences::{Sentence, flaws_in_words, provenance, sentences};
