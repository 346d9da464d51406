//! lighteval's `details_<task>_<time>` files, with a row for each document.

use sealbook_ledger::{Result, bad_input};
use serde::Deserialize;
use serde_json::Value;

use super::log::{Entry, Log, listed_options};
use super::rows::{read_rows, unpacked};
use super::{FileContent, Tool, ToolFormat, cell, content_hash, filled, hashed_id, lm_eval};
use crate::names::metric_names::is_listed;
use crate::table::path_of;

/// Its own names for kinds of accuracy.
const ACCURACIES: &str = "qem pem pqem extractive_match loglikelihood_acc acc_norm_nospace maj \
    pass math_pass gpqa_pass codegen_pass avg truthfulqa_mc1 truthfulqa_mc2 \
    prompt_level_strict_acc prompt_level_loose_acc";

const TOOL: Tool = Tool {
    is_higher_better: |metric| {
        is_listed(
            ACCURACIES,
            metric.split(['@', ':']).next().unwrap_or(metric),
        )
    },
    ..Tool::new("lighteval")
};

pub(super) const DETAILS: ToolFormat = ToolFormat {
    tool: TOOL,
    recognises: |first| {
        first.row_has("doc model_response metric")
            || first.row_has("example full_prompt predictions metrics")
    },
    read: |text, file, _| Ok(vec![FileContent::Log(read(text, &file.name)?)]),
};

pub(super) const TOTALS: ToolFormat = ToolFormat {
    tool: TOOL,
    recognises: |first| first.has(&["config_general", "results"]),
    read: |_, file, _| {
        let problem = bad_input!(
            "export-has-only-totals",
            name = TOOL.name(),
            wanted = "details_….parquet (--save-details)"
        );
        Err(problem.at(&file.name))
    },
};

/// Older versions have no `doc` and no `model_response`, and keep their parts in the row itself.
#[derive(Default, Deserialize)]
#[serde(default)]
struct LightevalRow {
    doc: Value,
    model_response: LightevalResponse,
    #[serde(alias = "metrics")]
    metric: Value,
    example: Value,
    full_prompt: Value,
    choices: Value,
    gold: Value,
    gold_index: Value,
    predictions: Value,
}

#[derive(Default, Deserialize)]
#[serde(untagged)]
enum LightevalResponse {
    /// Its lists of tokens and logits are most of a file, and are not kept.
    Fields {
        text: Value,
    },
    Packed(Value),
    #[default]
    Absent,
}

fn read(text: &str, file: &str) -> Result<Log> {
    let mut log = Log::new(TOOL);
    describe_by_name(&mut log, file);
    for (number, row) in read_rows::<LightevalRow>(text, file)? {
        let entry = row
            .entry(number)
            .ok_or_else(|| bad_input!("row-without-input", row = number).at(file))?;
        let scores = match unpacked(&row.metric) {
            Value::Object(scores) => scores,
            Value::Null => serde_json::Map::new(),
            _ => return Err(bad_input!("scores-unreadable", row = number).at(file)),
        };
        log.add(entry, scores).map_err(|problem| problem.at(file))?;
    }
    log.number_repeats();
    Ok(log)
}

/// The path is `details/<model>/<time>/details_<task>_<time>`.
fn describe_by_name(log: &mut Log, file: &str) {
    let path = path_of(file);
    let stem = path.last().and_then(|stem| stem.strip_prefix("details_"));
    let parts = stem.and_then(|stem| stem.rsplit_once('_'));
    let Some((task, time)) = parts.filter(|(_, time)| lm_eval::is_time(time)) else {
        return;
    };
    if let [.., model, folder, _] = path.as_slice()
        && folder == time
    {
        log.describe("model", model);
    }
    log.describe("task", task);
    log.describe("time", time);
    log.task = Some(task.to_owned());
}

impl LightevalRow {
    fn entry(&self, number: usize) -> Option<Entry> {
        let doc = unpacked(&self.doc);
        let input = [&doc["query"], &self.example, &self.full_prompt]
            .into_iter()
            .find_map(filled)?;
        let choices = doc.get("choices").cloned();
        let choices = choices.unwrap_or_else(|| unpacked(&self.choices));
        let gold_index = doc.get("gold_index").cloned();
        let gold_index = gold_index.unwrap_or_else(|| unpacked(&self.gold_index));
        let gold_index = gold_index.get(0).unwrap_or(&gold_index).as_u64();
        let gold = gold_index.and_then(|index| choices.get(usize::try_from(index).ok()?));
        // A task that asks for text keeps its right answers among the choices.
        let output = self.output();
        let options = listed_options(&choices, false).filter(|_| output.is_none());
        let identity = format!("{input}\n{}", cell(&choices));
        Some(Entry {
            number,
            case: filled(&doc["id"]).unwrap_or_else(|| hashed_id(&identity)),
            content: Some(content_hash(&input)),
            input: Some(input),
            label: gold.or(unpacked(&self.gold).get(0)).and_then(filled),
            options,
            output,
            ..Entry::default()
        })
    }

    /// A task that scores likelihoods has no text.
    fn output(&self) -> Option<String> {
        let texts = match &self.model_response {
            LightevalResponse::Fields { text } => unpacked(text),
            LightevalResponse::Packed(response) => unpacked(response)["text"].clone(),
            LightevalResponse::Absent => unpacked(&self.predictions),
        };
        let first = texts[0].get(0).unwrap_or(&texts[0]);
        first.as_str().map(str::to_owned)
    }
}
