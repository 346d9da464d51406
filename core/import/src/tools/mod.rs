//! Other tools' results. Each is recognised by its content, and becomes tables whose columns have
//! known roles.

mod batch;
mod inspect;
mod label_studio;
mod lm_eval;
mod log;
mod pairing;
mod promptfoo;

use std::collections::BTreeMap;

use sealbook_ledger::{Problem, Result, bad_input};
use sealbook_messages::{code, tr};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::log::Log;
pub(super) use self::pairing::into_tables;
use super::archive::Archive;
use super::documents::documents;
use super::table::{check_row_count, place};
use super::{ColumnRole, ImportPurpose, Source, Table};
use crate::Direction;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Tool {
    Inspect,
    LmEval,
    Promptfoo,
    Batch,
    LabelStudio,
}

impl Tool {
    pub fn name(self) -> String {
        tr!("tool", tool = code(&self))
    }

    /// promptfoo has one overall score, and Inspect AI reports its first scorer as the result.
    pub fn puts_main_score_first(self) -> bool {
        matches!(self, Self::Promptfoo | Self::Inspect)
    }

    pub fn direction_of(self, metric: &str) -> Option<Direction> {
        const INSPECT_SCORERS: &str =
            "includes pattern answer choice math model_graded_qa model_graded_fact";
        let is_higher_better = match self {
            // Its metrics score assertions, so a 1 under `toxicity` means that the check was
            // passed.
            Self::Promptfoo => !log::is_spent(metric),
            Self::Inspect => super::metric_names::is_listed(INSPECT_SCORERS, metric),
            Self::LmEval | Self::Batch | Self::LabelStudio => false,
        };
        is_higher_better.then_some(Direction::Maximize)
    }
}

/// What a tool's format says of a table.
#[derive(Debug)]
pub(super) struct Origin {
    pub tool: Tool,
    /// By column.
    pub roles: Vec<ColumnRole>,
    /// The condition that the whole table is.
    pub name: Option<String>,
    /// Its model, prompt and the like.
    pub traits: Vec<String>,
}

pub(super) enum FileContent {
    Table(Table),
    Log(Log),
    /// lm-evaluation-harness keeps these apart from its samples.
    Totals(lm_eval::Totals),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ToolFormat {
    Inspect,
    LmEvalSamples,
    LmEvalTotals,
    Promptfoo,
    PromptfooRows,
    BatchOutput,
    BatchRequests,
    LabelStudio,
}

/// By the keys of the first object.
pub(super) fn recognise(text: &str) -> Option<ToolFormat> {
    let text = text.trim_start();
    let inside = text.strip_prefix('[').unwrap_or(text).trim_start();
    let first = documents(inside)
        .next()
        .filter(|_| inside.starts_with('{'))?;
    let keys: BTreeMap<String, IgnoredAny> = first.read().ok()?;
    let has = |names: &[&str]| names.iter().all(|name| keys.contains_key(*name));
    let is_object = |key: &str| {
        first
            .read::<Value>()
            .is_ok_and(|record| record[key].is_object())
    };
    Some(match () {
        () if has(&["eval", "plan"]) || has(&["eval", "version", "status"]) => ToolFormat::Inspect,
        () if has(&["doc_id", "resps", "filtered_resps"]) => ToolFormat::LmEvalSamples,
        () if has(&["results", "configs", "versions"]) => ToolFormat::LmEvalTotals,
        () if has(&["results", "evalId"]) || has(&["results", "config", "shareableUrl"]) => {
            ToolFormat::Promptfoo
        }
        () if has(&["results", "stats", "version"]) => ToolFormat::Promptfoo,
        () if has(&["promptIdx", "testCase"]) => ToolFormat::PromptfooRows,
        () if has(&["custom_id"]) && (is_object("response") || is_object("error")) => {
            ToolFormat::BatchOutput
        }
        () if has(&["custom_id", "url", "body"]) => ToolFormat::BatchRequests,
        () if has(&["annotations", "data"]) && is_object("data") => ToolFormat::LabelStudio,
        () => return None,
    })
}

/// Whether a file holds ratings that were not made from a run's packets.
pub fn is_outside_ratings(file: &Source) -> bool {
    file.text(None)
        .is_ok_and(|text| recognise(&text) == Some(ToolFormat::LabelStudio))
}

pub(super) fn read_text(
    format: ToolFormat,
    text: &str,
    file: &Source,
    purpose: ImportPurpose,
) -> Result<Vec<FileContent>> {
    let name = &file.name;
    let blame = |problem: Problem| problem.at(&file.name);
    let logs = match format {
        ToolFormat::Inspect => vec![inspect::read_json(text).map_err(blame)?],
        ToolFormat::LmEvalSamples => vec![lm_eval::read(text, name)?],
        ToolFormat::LmEvalTotals => {
            return Ok(vec![FileContent::Totals(whole(text).map_err(blame)?)]);
        }
        ToolFormat::Promptfoo => promptfoo::read(text).map_err(blame)?,
        ToolFormat::PromptfooRows => promptfoo::read_rows(text, name)?,
        ToolFormat::BatchOutput => vec![batch::read_output(text, name)?],
        ToolFormat::BatchRequests if purpose == ImportPurpose::Cases => {
            vec![batch::read_requests(text, name)?]
        }
        ToolFormat::BatchRequests => return Err(blame(bad_input!("batch-requests-given"))),
        ToolFormat::LabelStudio => {
            return Ok(vec![FileContent::Table(label_studio::read(
                text, file, purpose,
            )?)]);
        }
    };
    Ok(logs.into_iter().map(FileContent::Log).collect())
}

pub(super) fn read_archive(archive: Archive) -> Result<FileContent> {
    inspect::read_archive(archive).map(FileContent::Log)
}

/// A file that is one JSON value.
fn whole<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut all = documents(text);
    let read = all.next().ok_or_else(|| bad_input!("file-empty"))?.read()?;
    all.next().map_or(Ok(read), |next| {
        Err(bad_input!("log-has-more", line = next.line))
    })
}

/// Each record of JSON Lines or of one list, with its line or position.
pub fn each_record<T: DeserializeOwned>(
    text: &str,
    file: &str,
    mut take: impl FnMut(T, usize) -> Result<()>,
) -> Result<()> {
    let mut count = 0;
    let mut take = |record, number| {
        count += 1;
        check_row_count(count, file)?;
        take(record, number).map_err(|problem| problem.at(&place(file, number)))
    };
    if text.trim_start().starts_with('[') {
        let records: Vec<T> = whole(text).map_err(|problem| problem.at(file))?;
        return records
            .into_iter()
            .zip(1..)
            .try_for_each(|(record, number)| take(record, number));
    }
    documents(text)
        .try_for_each(|line| take(line.read().map_err(|problem| problem.at(file))?, line.line))
}

/// A value as a table's cell. `1.0` and `1` are one id.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

/// The text of a chat message's content, which is a string or a list of parts. Reasoning and images
/// are not text.
fn content_text(content: &Value) -> Option<String> {
    let Value::Array(parts) = content else {
        return content.as_str().map(str::to_owned);
    };
    let texts: Vec<&str> = parts
        .iter()
        .filter_map(|part| part["text"].as_str().or(part.as_str()))
        .collect();
    (!texts.is_empty()).then(|| texts.join("\n"))
}

/// What the user says in a prompt, which is a string or a list of messages.
fn user_text(prompt: &Value) -> Option<String> {
    let Value::Array(messages) = prompt else {
        return content_text(prompt);
    };
    let said = messages.iter().filter(|message| message["role"] == "user");
    let texts: Vec<String> = said
        .filter_map(|message| content_text(&message["content"]))
        .collect();
    (!texts.is_empty()).then(|| texts.join("\n\n"))
}

/// For a field that a tool leaves out or sets to null.
fn or_default<'de, D: serde::Deserializer<'de>, T: Deserialize<'de> + Default>(
    reader: D,
) -> std::result::Result<T, D::Error> {
    Option::deserialize(reader).map(Option::unwrap_or_default)
}
