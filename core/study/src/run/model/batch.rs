//! OpenAI's Batch files: a frozen run's requests out, and their replies back.

use std::collections::BTreeMap;

use sealbook_import::replies::ReplyEnding;
use sealbook_import::{Source, each_record, without_code_fence};
use sealbook_ledger::json::Foreign;
use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Hash, Result, bad_input};
use sealbook_messages::excerpt;
use serde_json::{Value, json};

use super::api::ModelApi;
use super::{Answered, CallSubject, Work};
use crate::run::{Run, RunState};

/// What the service takes in one file.
const MOST_REQUESTS: usize = 50_000;
const MOST_BYTES: usize = 200_000_000;
const ID_START: &str = "sealbook-";

/// What one Batch file held.
#[derive(Debug, Clone, PartialEq)]
pub struct BatchReading {
    pub file: String,
    pub rows: usize,
    /// The service's reason for each row that has no reply.
    pub failures: Vec<String>,
}

/// Whether a file holds replies to requests that Sealbook wrote.
pub(crate) fn is_batch_output(file: &Source) -> bool {
    let mut is_own = false;
    // The error ends the reading after one record.
    _ = each_line(file, |line| {
        is_own = line["custom_id"]
            .as_str()
            .is_some_and(|id| id.starts_with(ID_START));
        Err(bad_input!("batch-is-requests"))
    });
    is_own
}

fn each_line(file: &Source, mut take: impl FnMut(Value) -> Result<()>) -> Result<()> {
    let text = file.text(None).map_err(|problem| problem.at(&file.name))?;
    each_record(without_code_fence(&text), &file.name, |Foreign(line), _| {
        take(line)
    })
}

impl Run {
    /// The requests for every missing output, as names and texts of files. A file may name only one
    /// model.
    pub fn batch_requests(&self) -> Result<Vec<(String, String)>> {
        let mut by_model: BTreeMap<_, Vec<(usize, String)>> = BTreeMap::new();
        for subject in self.open_subjects(Work::Generate)? {
            let caller = self.caller_of(&subject);
            let request = json!({
                "custom_id": self.batch_id(&subject),
                "method": "POST",
                "url": format!("/v1{}", caller.api().path()),
                "body": self.request(&subject),
            });
            let line = format!("{request}\n");
            let files = by_model.entry((caller.endpoint, caller.model)).or_default();
            match files.last_mut().filter(|(count, text)| {
                *count < MOST_REQUESTS && text.len() + line.len() <= MOST_BYTES
            }) {
                Some((count, text)) => (*count, _) = (*count + 1, text.push_str(&line)),
                None => files.push((1, line)),
            }
        }
        let texts = by_model.into_values().flatten().map(|(_, text)| text);
        Ok(texts
            .zip(1..)
            .map(|(text, number)| (format!("batch-run-{}-{number}.jsonl", self.id), text))
            .collect())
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
            let mut read = Vec::new();
            each_line(file, |line| {
                read_line(self, &line, &subjects).map(|found| read.push(found))
            })?;
            readings.push(BatchReading {
                file: file.name.clone(),
                rows: read.len(),
                failures: read
                    .iter()
                    .filter_map(|line| line.as_ref().err())
                    .cloned()
                    .collect(),
            });
            replies.extend(read.into_iter().flatten());
        }
        Ok((replies, readings))
    }

    /// It depends on the freeze's receipt, so no reply under it can be older than the plan, or
    /// another run's.
    fn batch_id(&self, subject: &CallSubject) -> String {
        let receipt = self
            .milestone(RunState::Frozen)
            .map(|frozen| frozen.receipt);
        format!(
            "{ID_START}{}",
            &Hash::of_json(&(receipt, subject)).to_string()[..32]
        )
    }
}

/// The inner error is the service's reason for giving no reply.
fn read_line(
    run: &Run,
    line: &Value,
    subjects: &BTreeMap<String, CallSubject>,
) -> Result<std::result::Result<Answered, String>> {
    let id = line["custom_id"].as_str().unwrap_or_default();
    let response = &line["response"];
    let subject = subjects
        .get(id)
        .ok_or_else(|| bad_input!("batch-other-run", id = excerpt(id, 60)))?
        .clone();
    if line.get("url").is_some() {
        return Err(bad_input!("batch-is-requests"));
    }
    let reply = response["body"].to_string();
    if reply.len() > sealbook_ledger::limits::TEXT_BYTES {
        return Err(bad_input!(
            "text-too-long",
            limit = sealbook_ledger::limits::TEXT_BYTES >> 20
        ));
    }
    let api = run.caller_of(&subject).api();
    if let Some(cause) = failure_of_line(api, &line["error"], response) {
        return Ok(Err(cause));
    }
    if run.versions.rules >= RulesVersion::V2 {
        match api.read_reply(&response["body"]).map(|reply| reply.ending) {
            Some(ReplyEnding::ProviderFault(cause)) => return Ok(Err(excerpt(&cause, 200))),
            Some(_) => {}
            None => return Ok(Err(cause_of(api, response))),
        }
    }
    Ok(Ok(Answered::untimed(subject, reply)))
}

/// What the service says of a request that it did not answer.
fn failure_of_line(api: &dyn ModelApi, error: &Value, response: &Value) -> Option<String> {
    if response["status_code"] == 200 && error.is_null() {
        return None;
    }
    Some(
        error["message"]
            .as_str()
            .map_or_else(|| cause_of(api, response), |said| excerpt(said, 200)),
    )
}

fn cause_of(api: &dyn ModelApi, response: &Value) -> String {
    match api.read_error(&response["body"]) {
        Some(error) => excerpt(&error.message, 200),
        None => format!("HTTP {}", response["status_code"]),
    }
}
