//! lm-evaluation-harness: `samples_<task>_<time>.jsonl`, with a row for each document and filter.

use std::collections::HashMap;

use sealbook_ledger::{Hash, Result, bad_input, canonical};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::log::{Entry, Log};
use super::{FileContent, Tool, ToolFormat, cell, each_record, user_text, whole};
use crate::names::roles::{ColumnRole, key};
use crate::table::{Source, path_of};

pub(super) const TOOL: Tool = Tool::new("lm_eval");

pub(super) const SAMPLES: ToolFormat = ToolFormat {
    tool: TOOL,
    recognises: |first| first.has(&["doc_id", "resps", "filtered_resps"]),
    read: |text, file, _| Ok(vec![FileContent::Log(read(text, &file.name)?)]),
};

pub(super) const TOTALS: ToolFormat = ToolFormat {
    tool: TOOL,
    recognises: |first| first.has(&["results", "configs", "versions"]),
    read: |text, file, _| {
        let totals = whole(text).map_err(|problem| problem.at(&file.name))?;
        Ok(vec![FileContent::Totals(totals)])
    },
};

#[derive(Deserialize)]
struct LmEvalSample {
    doc_id: Value,
    #[serde(default)]
    doc: Value,
    #[serde(default)]
    target: Value,
    #[serde(default)]
    arguments: Value,
    resps: Value,
    #[serde(rename = "filtered_resps")]
    _filtered: serde::de::IgnoredAny,
    filter: Option<String>,
    metrics: Option<Vec<String>>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

/// `results_<time>.json`, the only file that names the model.
#[derive(Deserialize)]
pub(crate) struct Totals {
    model_name: Option<String>,
    results: Value,
}

pub fn read(text: &str, file: &str) -> Result<Log> {
    let stem = path_of(file).pop().unwrap_or_default();
    let task = time_in(&stem).and_then(|time| {
        stem.strip_prefix("samples_")?
            .strip_suffix(time)?
            .strip_suffix('_')
    });
    let mut log = Log {
        task: task.map(str::to_owned),
        ..Log::new(TOOL)
    };
    log.describe("task", task.unwrap_or_default());
    let mut entries = HashMap::new();
    each_record(text, file, |sample: LmEvalSample, number| {
        let index = *entries.entry(cell(&sample.doc_id)).or_insert_with(|| {
            log.entries.push(sample.entry(number));
            log.entries.len() - 1
        });
        // Older versions do not list the metrics.
        let unlisted = || {
            sample
                .rest
                .keys()
                .filter(|name| !name.ends_with("_hash"))
                .cloned()
                .collect()
        };
        for metric in sample.metrics.clone().unwrap_or_else(unlisted) {
            let name = metric_name(&metric, sample.filter.as_deref().unwrap_or("none"));
            if log.score(
                index,
                &name,
                sample.rest.get(&metric).map(cell).unwrap_or_default(),
            ) {
                let Entry { case, number, .. } = &log.entries[index];
                return Err(bad_input!(
                    "sample-twice",
                    case = case,
                    metric = name,
                    first = number
                ));
            }
        }
        Ok(())
    })?;
    Ok(log)
}

/// As the harness's own totals have it, but for the filter that does nothing.
fn metric_name(metric: &str, filter: &str) -> String {
    // What a sample calls its perplexity is the log-likelihood that goes into it.
    let metric = if metric == "perplexity" {
        "log_likelihood"
    } else {
        metric
    };
    if filter == "none" {
        metric.to_owned()
    } else {
        format!("{metric},{filter}")
    }
}

/// The time at the end of a file's stem, which the files of one run share.
pub fn time_in(stem: &str) -> Option<&str> {
    let (start, time) = stem.rsplit_once('_')?;
    (is_time(time) && (start == "results" || start.starts_with("samples_"))).then_some(time)
}

/// Whether a part of a file's name is like `2026-01-02T03-04-05.000006`.
pub(super) fn is_time(text: &str) -> bool {
    let is_part = |byte: u8| byte.is_ascii_digit() || b"-T.".contains(&byte);
    text.len() >= 19 && text.bytes().all(is_part)
}

impl LmEvalSample {
    fn entry(&self, number: usize) -> Entry {
        let field = |wanted: &str| {
            self.doc
                .as_object()?
                .iter()
                .find(|(name, _)| key(name) == wanted)?
                .1
                .as_str()
        };
        let question = ColumnRole::Input
            .synonyms()
            .chain(["problem"])
            .find_map(field);
        let responses = self
            .resps
            .as_array()
            .filter(|requests| requests.len() == 1)
            .map(|only| &only[0]);
        Entry {
            number,
            case: cell(&self.doc_id),
            content: Some(Hash::of(canonical(&self.doc))),
            input: question.map(str::to_owned).or_else(|| self.prompt()),
            label: Some(cell(&self.target)).filter(|label| !label.is_empty()),
            options: self.options(),
            // A task that scores likelihoods has pairs here, and no text.
            output: responses
                .and_then(|repeats| repeats[0].as_str())
                .map(str::to_owned),
            ..Entry::default()
        }
    }

    /// Data sets keep them under several names. A target is a position in them, or a letter.
    fn options(&self) -> Option<String> {
        let doc = &self.doc;
        let are_lettered = cell(&self.target).parse::<usize>().is_err();
        let lists = [
            &doc["choices"],
            &doc["choices"]["text"],
            &doc["options"],
            &doc["endings"],
        ];
        lists
            .into_iter()
            .find_map(|list| super::log::listed_options(list, are_lettered))
    }

    /// A chat is a list that holds its messages as JSON text.
    fn prompt(&self) -> Option<String> {
        let first = self
            .arguments
            .get("gen_args_0")
            .map_or(&self.arguments[0][0], |named| &named["arg_0"]);
        let chat = first[0]
            .as_str()
            .and_then(|text| serde_json::from_str(text).ok());
        user_text(chat.as_ref().unwrap_or(first))
    }
}

impl Totals {
    /// Gives the samples of the same run their model and their totals.
    pub(super) fn explain(&self, file: &Source, logs: &mut [(&Source, Log)]) -> Result<()> {
        let run = |file: &Source| {
            let mut path = path_of(&file.name);
            // The totals are not called `results` where `--output_path` named a file.
            let time = path.pop()?.rsplit_once('_')?.1.to_owned();
            is_time(&time).then_some((path, time))
        };
        let mut of_this_run = logs
            .iter_mut()
            .filter(|(samples, _)| run(file).is_some() && run(samples) == run(file))
            .peekable();
        of_this_run
            .peek()
            .ok_or_else(|| bad_input!("totals-only"))?;
        for (_, log) in of_this_run {
            let named = log.traits.len();
            log.describe("model", self.model_name.as_deref().unwrap_or_default());
            log.traits.rotate_left(named);
            let totals = self.results[log.task.as_deref().unwrap_or_default()]
                .as_object()
                .into_iter()
                .flatten();
            let mean = |(name, total): (&String, &Value)| {
                let (metric, filter) = name
                    .split_once(',')
                    .filter(|(metric, _)| *metric != "perplexity")?;
                Some((metric_name(metric, filter), total.as_f64()?))
            };
            log.reported = totals.filter_map(mean).collect();
        }
        Ok(())
    }
}
