//! A rater's answers, as they are sent back.

use std::collections::BTreeMap;

use sealbook_import::{Source, without_code_fence};
use sealbook_ledger::{Hash, Problem, Result, bad_input, canonical, json, limits, refused};
use sealbook_messages::{excerpt, some_of};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{BlindOption, BlindQuestion, pasted};

const FORMAT: &str = "sealbook-return";
const VERSION: u64 = 1;
/// Consent and flags travel as answers with no value, so that they merge as answers do. Consent has
/// no item.
pub(crate) const CONSENT: &str = "consent";
/// The `question` of an answer that flags an item.
pub const FLAG: &str = "flag";

/// Ordered so that, of one item's answers to one question, the greatest is the one that counts.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Answer {
    /// The item's id.
    pub item: String,
    /// The question's id.
    pub question: String,
    /// The rater's clock, in milliseconds since 1970.
    pub at_ms: u64,
    /// An option's label. Null is "can't judge", where there are options.
    pub value: Option<String>,
    /// The rater took the earlier answer back.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withdrawn: bool,
    /// Free text, a flag's note, or why the rater could not judge. The ledger keeps it in a private
    /// blob.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// The file of answers that a rater sends back.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Return {
    format: String,
    version: u64,
    /// The hash of the canonical packet.
    pub packet: Hash,
    /// The latest for each question, withdrawals included.
    pub answers: Vec<Answer>,
}

impl Return {
    pub(super) fn new(packet: Hash, answers: Vec<Answer>) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            packet,
            answers,
        }
    }

    /// A return may have been copied into a chat, and saved from there by any editor.
    pub fn read(file: &Source) -> Result<Self> {
        limits::check_file_size(&file.name, file.bytes.len() as u64)?;
        let text = file.text(None).map_err(Problem::without_remedy);
        text.and_then(|text| Self::parse(&text))
            .map_err(|problem| problem.at(&file.name))
    }

    /// The text may have a message around it, and its lines may have been wrapped.
    pub fn parse(text: &str) -> Result<Self> {
        let document = match json::parse(without_code_fence(text).as_bytes()) {
            Err(problem) if problem.code == "json-invalid" => found_in_message(text)?,
            parsed => parsed?,
        };
        json::expect_format(&document, &[FORMAT], VERSION)?;
        json::typed(document)
    }

    /// Editors and chats may take accents and Hangul apart, or put them together. The options' own
    /// spelling counts.
    ///
    /// The rater's page does without this, since Unicode's tables would be a tenth of every packet.
    pub(crate) fn respelled(self, questions: &[BlindQuestion]) -> Self {
        self.with_labels(questions, |text| without_spaces(text).nfc().collect())
    }

    /// A wrapped line may have lost the space inside an answer.
    pub(super) fn respaced(self, questions: &[BlindQuestion]) -> Self {
        self.with_labels(questions, without_spaces)
    }

    /// An answer that is no option's label becomes the only label with the same `plain` form, if
    /// there is one.
    fn with_labels(mut self, questions: &[BlindQuestion], plain: fn(&str) -> String) -> Self {
        for answer in &mut self.answers {
            let Some(value) = &mut answer.value else {
                continue;
            };
            let Some(asked) = questions.iter().find(|asked| asked.id == answer.question) else {
                continue;
            };
            if asked.options.iter().any(|option| option.label == *value) {
                continue;
            }
            let alike: Vec<_> = asked
                .options
                .iter()
                .filter(|option| plain(&option.label) == plain(value))
                .collect();
            if let [option] = alike[..] {
                value.clone_from(&option.label);
            }
        }
        self
    }

    /// As canonical JSON.
    pub fn to_json(&self) -> String {
        canonical(self)
    }
}

fn found_in_message(message: &str) -> Result<serde_json::Value> {
    let mut objects = pasted::objects_in(message);
    objects.retain(|object| object.contains(FORMAT));
    objects.dedup();
    match objects.as_slice() {
        [object] => json::parse(object.as_bytes()).map_err(|_| bad_input!("return-unreadable")),
        [] => Err(bad_input!("return-unreadable")),
        _ => Err(bad_input!("return-several", count = objects.len())),
    }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

impl Answer {
    /// Refuses an answer to a question that its item does not have, or one that is no option.
    ///
    /// `asked` has the ids of the item's questions, or is `None` for an unknown item.
    pub fn check(&self, questions: &[BlindQuestion], asked: Option<&[String]>) -> Result<()> {
        let Some(options) = self.offered_options(questions, asked) else {
            return Err(refused!(
                "return-unknown-item",
                item = excerpt(&self.item, 40),
                question = excerpt(&self.question, 40)
            ));
        };
        if let Some(value) = &self.value
            && options.iter().all(|option| option.label != *value)
        {
            return Err(refused!(
                "return-off-scale",
                item = excerpt(&self.item, 40),
                value = excerpt(value, 40),
                options = some_of(options.iter().map(|option| &option.label))
            ));
        }
        Ok(())
    }

    /// `None` if nothing was asked that this could answer.
    fn offered_options<'a>(
        &self,
        questions: &'a [BlindQuestion],
        asked: Option<&[String]>,
    ) -> Option<&'a [BlindOption]> {
        if self.question == CONSENT {
            return self.item.is_empty().then_some(&[]);
        }
        let asked = asked?;
        if self.question == FLAG {
            return Some(&[]);
        }
        if !asked.contains(&self.question) {
            return None;
        }
        let question = questions
            .iter()
            .find(|question| question.id == self.question)?;
        Some(&question.options)
    }
}

/// The answers that count, by item and question. The order in which they arrived does not matter.
pub fn latest<'a>(
    answers: impl IntoIterator<Item = &'a Answer>,
) -> BTreeMap<(&'a str, &'a str), &'a Answer> {
    let mut sorted: Vec<&Answer> = answers.into_iter().collect();
    sorted.sort();
    let mut latest = BTreeMap::new();
    for answer in sorted {
        let place = (answer.item.as_str(), answer.question.as_str());
        if answer.withdrawn {
            latest.remove(&place);
        } else {
            latest.insert(place, answer);
        }
    }
    latest
}

/// The median time between answers, which breaks do not disturb. `None` until there are a few.
pub fn median_gap_ms<'a>(answers: impl Iterator<Item = &'a Answer>) -> Option<u64> {
    let given = answers
        .filter(|answer| !answer.withdrawn && ![CONSENT, FLAG].contains(&answer.question.as_str()));
    let mut times: Vec<u64> = given.map(|answer| answer.at_ms).collect();
    times.sort_unstable();
    let mut gaps: Vec<u64> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort_unstable();
    (gaps.len() >= 3).then(|| gaps[gaps.len() / 2])
}
