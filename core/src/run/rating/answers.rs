//! A rater's answers, while they are given and as they are sent back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{BlindQuestion, Packet};
use crate::catalogue::{excerpt, some_of};
use crate::import::{Source, without_code_fence};
use crate::ledger::{Hash, canonical};
use crate::{Problem, Result, json, refused};

const FORMAT: &str = "sealbook-return";
const VERSION: u64 = 1;

/// Ordered so that, of one item's answers to one question, the greatest is the one that counts.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Answer {
    pub item: String,
    pub question: String,
    /// The rater's clock, in milliseconds since 1970.
    pub at_ms: u64,
    /// An option's label, or null for "can't judge".
    pub value: Option<String>,
    /// Why the rater could not judge. The ledger keeps it in a private blob.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Return {
    format: String,
    version: u64,
    /// The hash of the canonical packet.
    pub packet: Hash,
    pub answers: Vec<Answer>,
}

impl Return {
    /// A return may have been copied into a chat, and saved from there by any editor.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let file = Source::new("", bytes);
        let text = file.text(None).map_err(|problem| Problem { hint: None, command: None, ..problem })?;
        let document = json::parse(without_code_fence(&text).as_bytes())?;
        json::expect_format(&document, &[FORMAT], VERSION)?;
        json::typed(document)
    }

    pub fn to_json(&self) -> String {
        canonical(self)
    }
}

impl Answer {
    pub(crate) fn check(&self, questions: &[BlindQuestion], is_known_item: bool) -> Result<()> {
        let item = excerpt(&self.item, 40);
        let Some(question) = questions.iter().find(|question| question.id == self.question).filter(|_| is_known_item)
        else {
            return Err(refused!("return-unknown-item", item = item, question = excerpt(&self.question, 40)));
        };
        let labels = || question.options.iter().map(|option| &option.label);
        match &self.value {
            Some(value) if !labels().any(|label| label == value) => {
                Err(refused!("return-off-scale", item = item, value = excerpt(value, 40), options = some_of(labels())))
            }
            _ => Ok(()),
        }
    }
}

/// The answers that count, by item and question. The order in which they arrived does not matter.
pub(crate) fn latest<'a>(answers: impl IntoIterator<Item = &'a Answer>) -> BTreeMap<(&'a str, &'a str), &'a Answer> {
    let mut sorted: Vec<&Answer> = answers.into_iter().collect();
    sorted.sort();
    sorted.into_iter().map(|answer| ((answer.item.as_str(), answer.question.as_str()), answer)).collect()
}

/// A packet being filled in.
#[derive(Debug, Clone)]
pub struct AnswerSheet {
    pub packet: Packet,
    pub hash: Hash,
    answers: BTreeMap<(String, String), Answer>,
}

impl AnswerSheet {
    pub fn new(packet: Packet) -> Self {
        Self { hash: packet.hash(), packet, answers: BTreeMap::new() }
    }

    /// `item` and `question` are positions in the packet.
    pub fn get(&self, item: usize, question: usize) -> Option<&Answer> {
        self.answers.get(&self.ids(item, question))
    }

    /// `choice` is an option's position, or the reason why the rater cannot judge.
    pub fn answer(
        &mut self,
        item: usize,
        question: usize,
        choice: std::result::Result<usize, String>,
        now_ms: u64,
    ) -> Answer {
        // A change of mind must win even when the clock has stepped back.
        let at_ms = self.get(item, question).map_or(now_ms, |earlier| now_ms.max(earlier.at_ms + 1));
        let value = choice.as_ref().ok().map(|&option| self.packet.questions[question].options[option].label.clone());
        let (item, question) = self.ids(item, question);
        let answer = Answer { item: item.clone(), question: question.clone(), at_ms, value, reason: choice.err() };
        self.answers.insert((item, question), answer.clone());
        answer
    }

    /// Takes in answers given earlier or elsewhere, all of them or none.
    pub fn merge(&mut self, answers: Vec<Answer>) -> Result<()> {
        let items: std::collections::BTreeSet<&String> = self.packet.items.iter().map(|item| &item.id).collect();
        answers.iter().try_for_each(|answer| answer.check(&self.packet.questions, items.contains(&answer.item)))?;
        let merged = latest(self.answers.values().chain(&answers)).into_values();
        self.answers = merged.map(|answer| ((answer.item.clone(), answer.question.clone()), answer.clone())).collect();
        Ok(())
    }

    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.answers.values()
    }

    pub fn to_return(&self) -> Return {
        Return {
            format: FORMAT.to_owned(),
            version: VERSION,
            packet: self.hash,
            answers: self.answers().cloned().collect(),
        }
    }

    pub fn open_question(&self, item: usize) -> Option<usize> {
        (0..self.packet.questions.len()).find(|&question| self.get(item, question).is_none())
    }

    /// The first unfinished item from `start` on, wrapping round to those skipped.
    pub fn open_item(&self, start: usize) -> Option<usize> {
        (start..self.packet.items.len()).chain(0..start).find(|&item| self.open_question(item).is_some())
    }

    pub fn finished_items(&self) -> usize {
        (0..self.packet.items.len()).filter(|&item| self.open_question(item).is_none()).count()
    }

    /// From the median time between answers, which breaks do not disturb. `None` until there are a few.
    pub fn minutes_left(&self) -> Option<u64> {
        let mut times: Vec<u64> = self.answers().map(|answer| answer.at_ms).collect();
        times.sort_unstable();
        let mut gaps: Vec<u64> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        gaps.sort_unstable();
        let open = self.packet.items.len() * self.packet.questions.len() - times.len();
        (gaps.len() >= 3 && open > 0).then(|| gaps[gaps.len() / 2].saturating_mul(open as u64).div_ceil(60_000).max(1))
    }

    fn ids(&self, item: usize, question: usize) -> (String, String) {
        (self.packet.items[item].id.clone(), self.packet.questions[question].id.clone())
    }
}
