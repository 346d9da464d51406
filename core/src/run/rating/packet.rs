//! What a rater receives. Blind means absent: these types have no field for a condition, a case id or a score.

use serde::{Deserialize, Serialize};

use super::{KeyEntry, QuestionKind, REFERENCE};
use crate::ledger::{Hash, canonical};
use crate::run::Run;
use crate::run::plan::{Metric, Plan, Scorer};
use crate::{Result, bad_input, json};

const FORMAT: &str = "sealbook-packet";
const VERSION: u64 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Packet {
    format: String,
    version: u64,
    /// A pseudonym.
    pub rater: String,
    pub questions: Vec<BlindQuestion>,
    pub items: Vec<BlindItem>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BlindQuestion {
    pub id: String,
    pub kind: QuestionKind,
    pub text: String,
    pub instructions: String,
    pub options: Vec<BlindOption>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BlindOption {
    pub label: String,
    pub description: String,
}

/// What a rater may know about one output.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BlindItem {
    pub id: String,
    pub shown: Vec<Passage>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Passage {
    pub kind: PassageKind,
    /// The column's name, for a `context` passage.
    pub title: Option<String>,
    pub text: String,
}

choices! {
    pub enum PassageKind { Input, Context, Reference, Output }
}

impl Packet {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let document = json::parse(bytes)?;
        json::expect_format(&document, &[FORMAT], VERSION)?;
        let packet: Self = json::typed(document)?;
        if packet.items.is_empty() || packet.questions.is_empty() {
            return Err(bad_input!("packet-empty"));
        }
        Ok(packet)
    }

    pub fn to_json(&self) -> String {
        canonical(self)
    }

    pub fn hash(&self) -> Hash {
        Hash::of_json(self)
    }

    /// A packet is never stored: its key and the run's texts give the same bytes again.
    pub(crate) fn build(run: &Run, rater: &str, key: &[KeyEntry]) -> Self {
        let mut names: Vec<&str> = Vec::new();
        for name in run.plan.metrics.iter().flat_map(|metric| &metric.question).flat_map(|question| &question.show) {
            if !names.contains(&name.as_str()) {
                names.push(name);
            }
        }
        let item = |KeyEntry { item, cell }: &KeyEntry| {
            let passage = |kind, title: Option<&str>, text: Option<&str>| {
                Some(Passage { kind, title: title.map(str::to_owned), text: text?.to_owned() })
            };
            let field = |name| run.case(&cell.case).and_then(|(table, row)| table.field(row, name));
            let context = names.iter().map(|&name| match name {
                REFERENCE => passage(PassageKind::Reference, None, run.labels.get(&cell.case).map(String::as_str)),
                "input" => passage(PassageKind::Input, None, field(name)),
                _ => passage(PassageKind::Context, Some(name), field(name)),
            });
            let output =
                passage(PassageKind::Output, None, run.outputs.get(cell).and_then(|output| output.text.as_deref()));
            BlindItem { id: item.clone(), shown: context.chain([output]).flatten().collect() }
        };
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            rater: rater.to_owned(),
            questions: run.plan.blind_questions().into_iter().map(|(_, question)| question).collect(),
            items: key.iter().map(item).collect(),
        }
    }
}

impl Plan {
    /// The rated metrics, each with its question as raters see it.
    pub(crate) fn blind_questions(&self) -> Vec<(&Metric, BlindQuestion)> {
        let rated =
            self.metrics_scored_by(Scorer::Rating).filter_map(|metric| Some((metric, metric.question.as_ref()?)));
        let blind = rated.zip(1..).map(|((metric, question), number)| {
            let options = question.options.iter();
            let question = BlindQuestion {
                id: format!("q{number}"),
                kind: question.kind,
                text: question.text.clone(),
                instructions: question.instructions.clone(),
                options: options
                    .map(|option| BlindOption { label: option.label.clone(), description: option.description.clone() })
                    .collect(),
            };
            (metric, question)
        });
        blind.collect()
    }
}
