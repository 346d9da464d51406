//! Which part of an output a text scorer reads.

use std::borrow::Cow;

use sealbook_import::Gap;
use sealbook_import::content::{Conversation, Part, Turn, final_answer, transcript};
use sealbook_ledger::choices;
use sealbook_media::Media;

use super::spec::OrGap;
use crate::run::plan::Metric;

choices! {
    /// A part of an output. None holds the turns that repeat the case's input.
    #[derive(Default)]
    pub enum OutputPart {
        /// What the last turn says after its last use of a tool, or all of a plain text.
        #[default]
        Answer,
        /// The model's reasoning.
        Reasoning,
        /// The calls of tools, and their results.
        Tools,
        /// What the tools gave.
        ToolResults,
        /// Every turn, with all of these.
        Transcript,
    }
}

/// An output and its case's label, as scorers get them.
pub(crate) struct ScoredOutput<'a> {
    /// Without those that repeat the input.
    pub turns: &'a [Turn],
    /// `None` for a plain text.
    pub conversation: Option<&'a Conversation>,
    /// All of a plain text, without its reasoning.
    pub text: &'a str,
    pub label: Option<&'a str>,
    /// The conversation that the label stands for, if any.
    pub label_conversation: Option<&'a Conversation>,
}

impl ScoredOutput<'_> {
    /// The words that the metric reads. An output without an answer has failed to give one.
    pub(super) fn text_for(&self, metric: &Metric) -> OrGap<Cow<'_, str>> {
        let text = match (&metric.field, metric.part) {
            (Some(name), _) => self.field(name).ok_or(Gap::Blank)?,
            (None, OutputPart::Answer) => return self.answer(),
            (None, OutputPart::Transcript) => transcript(self.turns),
            (None, part) => self.lines_of(part),
        };
        // A model that shows no reasoning may well have hidden it.
        if metric.part == OutputPart::Reasoning && text.trim().is_empty() {
            return Err(Gap::Unmeasured);
        }
        Ok(without_media(Cow::Owned(text)))
    }

    /// A label that only calls tools gives nothing to hold a text against.
    pub(super) fn label_text(&self) -> Option<&str> {
        let has_answer = |conversation: &Conversation| conversation.answer().is_some();
        self.label
            .filter(|_| self.label_conversation.is_none_or(has_answer))
    }

    fn answer(&self) -> OrGap<Cow<'_, str>> {
        let answer = match self.conversation {
            Some(_) => Cow::Owned(final_answer(self.turns).ok_or(Gap::ProtocolFailure)?),
            None => Cow::Borrowed(self.text),
        };
        Ok(without_media(answer))
    }

    /// The fields of a plain text are the keys of the JSON object that it is.
    fn field(&self, name: &str) -> Option<String> {
        let named = self.conversation.and_then(|whole| whole.field_text(name));
        named.or_else(|| {
            let of_answer = Conversation {
                turns: Vec::new(),
                fields: serde_json::from_str(self.text).ok()?,
            };
            of_answer.field_text(name)
        })
    }

    fn lines_of(&self, wanted: OutputPart) -> String {
        let mut lines = Vec::new();
        for part in self.turns.iter().flat_map(|turn| &turn.parts) {
            match (part, wanted) {
                (Part::Reasoning { text }, OutputPart::Reasoning) => lines.push(text.clone()),
                (Part::ToolCall(call), OutputPart::Tools) => {
                    lines.push(format!("{} {}", call.name, call.arguments));
                }
                (Part::ToolResult(result), OutputPart::Tools | OutputPart::ToolResults) => {
                    lines.push(result.text());
                }
                _ => {}
            }
        }
        lines.join("\n")
    }
}

/// A reference is no word of the output: its digits must not be read as a number, or counted.
fn without_media(text: Cow<'_, str>) -> Cow<'_, str> {
    let mut words = String::new();
    let mut start = 0;
    for (range, _) in Media::find_in(&text) {
        words.push_str(&text[start..range.start]);
        start = range.end;
    }
    if start == 0 {
        return text;
    }
    words.push_str(&text[start..]);
    Cow::Owned(words.trim().to_owned())
}
