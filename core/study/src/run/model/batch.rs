//! OpenAI's and Anthropic's Batch files: a frozen run's requests out, and their replies back.

use std::collections::BTreeMap;

use sealbook_import::replies::ReplyEnding;
use sealbook_import::{Source, each_record, without_code_fence};
use sealbook_ledger::json::Foreign;
use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Hash, MediaFiles, Result, bad_input, limits};
use sealbook_messages::excerpt;
use serde_json::{Value, json};

use super::api::ModelApi;
use super::{Answered, ApiKind, CallSubject, ModelAddress, Work};
use crate::run::{Run, RunState};

/// What either service takes in one file.
const MOST_REQUESTS: usize = 50_000;
const MOST_BYTES: usize = 200_000_000;
const ID_START: &str = "sealbook-";

/// What one Batch file held.
#[derive(Debug, Clone, PartialEq)]
pub struct BatchReading {
    /// The file's name.
    pub file: String,
    /// Its rows, with a reply or without.
    pub rows: usize,
    /// The service's reason for each row that has no reply.
    pub failures: Vec<String>,
}

/// Whether a file holds replies to requests that Sealbook wrote.
pub(crate) fn is_batch_output(file: &Source) -> bool {
    let mut is_from_sealbook = false;
    // The error ends the reading after one record.
    _ = each_line(file, |line| {
        is_from_sealbook = line["custom_id"]
            .as_str()
            .is_some_and(|id| id.starts_with(ID_START));
        Err(bad_input!("batch-is-requests"))
    });
    is_from_sealbook
}

fn each_line(file: &Source, mut take: impl FnMut(Value) -> Result<()>) -> Result<()> {
    let text = file.text(None).map_err(|problem| problem.at(&file.name))?;
    each_record(without_code_fence(&text), &file.name, |Foreign(line), _| {
        // Anthropic's file of requests is known by the first that it lists.
        take(line.pointer("/requests/0").cloned().unwrap_or(line))
    })
}

impl Run {
    /// The requests for every missing output, as names and texts of files. A file may name only one
    /// model.
    pub fn batch_requests(&self, media: &MediaFiles) -> Result<Vec<(String, String)>> {
        let mut by_model: BTreeMap<(ModelAddress, ApiKind), Vec<BatchFile>> = BTreeMap::new();
        for subject in self.open_subjects(Work::Generate)? {
            let caller = self.caller_of(&subject);
            let api = caller.api.unwrap_or_default();
            let id = self.batch_id(&subject);
            let body = self.request_to_send(&subject, false, media)?;
            let request = match api {
                ApiKind::Messages => json!({"custom_id": id, "params": body}),
                ApiKind::ChatCompletions | ApiKind::Responses => json!({
                    "custom_id": id,
                    "method": "POST",
                    "url": format!("/v1{}", caller.api().path()),
                    "body": body,
                }),
            };
            let files = by_model.entry((caller.address(), api)).or_default();
            add_line(files, format!("{request}\n"));
        }

        let mut named = Vec::new();
        for ((_, api), files) in by_model {
            for BatchFile { text, .. } in files {
                let stem = format!("batch-run-{}-{}", self.id, named.len() + 1);
                named.push(if api == ApiKind::Messages {
                    // Anthropic takes no file of lines, but one request's body that lists them.
                    let listed = text.trim_end().replace('\n', ",\n");
                    (
                        format!("{stem}.json"),
                        format!("{{\"requests\":[\n{listed}\n]}}\n"),
                    )
                } else {
                    (format!("{stem}.jsonl"), text)
                });
            }
        }
        Ok(named)
    }

    /// The replies in output and error files, and what each file held.
    pub(crate) fn batch_replies(
        &self,
        files: &[Source],
    ) -> Result<(Vec<Answered>, Vec<BatchReading>)> {
        let subjects: BTreeMap<String, CallSubject> = self
            .subjects(Work::Generate)
            .into_iter()
            .map(|subject| (self.batch_id(&subject), subject))
            .collect();
        let mut replies = Vec::new();
        let mut readings = Vec::new();
        for file in files {
            let mut reading = BatchReading {
                file: file.name.clone(),
                rows: 0,
                failures: Vec::new(),
            };
            each_line(file, |line| {
                reading.rows += 1;
                match read_line(self, &in_openai_form(line), &subjects)? {
                    BatchRow::Reply(answered) => replies.push(answered),
                    BatchRow::Unanswered(cause) => reading.failures.push(cause),
                }
                Ok(())
            })?;
            readings.push(reading);
        }
        Ok((replies, readings))
    }

    /// It depends on the freeze's receipt, so no reply under it can be older than the plan, or
    /// another run's.
    fn batch_id(&self, subject: &CallSubject) -> String {
        let receipt = self
            .milestone(RunState::Frozen)
            .map(|frozen| frozen.receipt);
        let digest = Hash::of_json(&(receipt, subject)).to_string();
        format!("{ID_START}{}", &digest[..32])
    }
}

/// A file of requests.
struct BatchFile {
    requests: usize,
    text: String,
}

/// Adds to the last file, or starts another where that one is full.
fn add_line(files: &mut Vec<BatchFile>, line: String) {
    if let Some(last) = files.last_mut()
        && last.requests < MOST_REQUESTS
        && last.text.len() + line.len() <= MOST_BYTES
    {
        last.requests += 1;
        last.text.push_str(&line);
    } else {
        files.push(BatchFile {
            requests: 1,
            text: line,
        });
    }
}

/// One line of an output or error file.
enum BatchRow {
    Reply(Answered),
    /// With the service's reason.
    Unanswered(String),
}

/// Anthropic's lines have one `result` for a reply and for its absence.
fn in_openai_form(line: Value) -> Value {
    let Some(result) = line.get("result") else {
        return line;
    };
    let id = &line["custom_id"];
    if result["type"] == "succeeded" {
        let response = json!({"status_code": 200, "body": result["message"]});
        return json!({"custom_id": id, "response": response});
    }
    let cause = result
        .pointer("/error/error/message")
        .unwrap_or(&result["type"]);
    json!({"custom_id": id, "error": {"message": cause}})
}

fn read_line(
    run: &Run,
    line: &Value,
    subjects: &BTreeMap<String, CallSubject>,
) -> Result<BatchRow> {
    let id = line["custom_id"].as_str().unwrap_or_default();
    let Some(subject) = subjects.get(id) else {
        return Err(bad_input!("batch-other-run", id = excerpt(id, 60)));
    };
    if line.get("url").or(line.get("params")).is_some() {
        return Err(bad_input!("batch-is-requests"));
    }
    let response = &line["response"];
    let reply = response["body"].to_string();
    if reply.len() > limits::TEXT_BYTES {
        return Err(bad_input!(
            "text-too-long",
            limit = limits::TEXT_BYTES >> 20
        ));
    }

    let caller = run.caller_of(subject);
    let api = caller.api();
    if let Some(cause) = failure_of_line(api, &line["error"], response) {
        return Ok(BatchRow::Unanswered(cause));
    }
    if run.versions.rules >= RulesVersion::V2 {
        let Some(read) = api.read_reply(&caller, &response["body"]) else {
            return Ok(BatchRow::Unanswered(cause_of(api, response)));
        };
        if let ReplyEnding::ProviderFault(cause) = read.ending {
            return Ok(BatchRow::Unanswered(excerpt(&cause, 200)));
        }
    }
    Ok(BatchRow::Reply(Answered::untimed(subject.clone(), reply)))
}

/// What the service says of a request that it did not answer.
fn failure_of_line(api: &dyn ModelApi, error: &Value, response: &Value) -> Option<String> {
    if response["status_code"] == 200 && error.is_null() {
        return None;
    }
    match error["message"].as_str() {
        Some(said) => Some(excerpt(said, 200)),
        None => Some(cause_of(api, response)),
    }
}

fn cause_of(api: &dyn ModelApi, response: &Value) -> String {
    match api.read_error(&response["body"]) {
        Some(error) => excerpt(&error.message, 200),
        None => format!("HTTP {}", response["status_code"]),
    }
}
