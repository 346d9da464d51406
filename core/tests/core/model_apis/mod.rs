//! What each API is sent, and what is made of its replies. No request here leaves the test.

mod addresses;
mod conversations;
mod media;
mod replies;

use sealbook_core::wording::Catalogue;
use sealbook_core::{Source, VerificationStatus, verify};
use sealbook_study::run::model::{HttpRequest, Job, JobOptions, Response, Work};
use sealbook_study::run::plan::Plan;
use sealbook_study::study::Command;
use serde_json::{Value, json};

use crate::harness::*;

const LOCAL: &str = "http://127.0.0.1:1/v1";
const CHAT: &str = "chat_completions";
const APIS: [&str; 3] = [CHAT, "messages", "responses"];

/// Two conditions, of which the second has a sentence more. `settings` are further lines of the
/// plan.
fn plan_at(endpoint: &str, prompt: &str, settings: &str) -> Plan {
    let text = format!(
        "title = 'Made up'
        conditions = [
            {{ name = 'a', prompt = '{prompt}' }},
            {{ name = 'b', prompt = '{prompt} Please.' }},
        ]
        generation.endpoint = '{endpoint}'
        generation.model = 'm'
        {settings}
        [[metrics]]
        name = 'correct'
        scorer = 'exact_match'
        primary = true"
    );
    let file = Source::new("plan.toml", text.into_bytes());
    Plan::from_toml(&file, &Catalogue).unwrap()
}

/// One case, with these fields beside its id and its label.
fn one_case(mut fields: Value) -> Source {
    fields["case"] = "c1".into();
    fields["label"] = "blue".into();
    Source::new("cases.json", format!("[{fields}]").into_bytes())
}

fn draft(api: &str, prompt: &str, settings: &str, case: Value) -> TestStudy {
    let settings = format!("generation.api = '{api}'\n{settings}");
    TestStudy::new(plan_at(LOCAL, prompt, &settings)).then(add_cases(), &[one_case(case)])
}

fn frozen(api: &str, prompt: &str, settings: &str, case: Value) -> TestStudy {
    draft(api, prompt, settings, case).then(Command::Freeze, &[])
}

fn options(fixture: &TestStudy, work: Work, key: &str) -> JobOptions {
    let endpoints = fixture.run().plan.endpoints();
    JobOptions {
        work,
        addresses: endpoints
            .iter()
            .map(|endpoint| (endpoint.clone(), endpoint.clone()))
            .collect(),
        keys: endpoints
            .into_iter()
            .map(|endpoint| (endpoint, key.to_owned()))
            .collect(),
        http_hosts: Vec::new(),
        concurrency: 100,
        budget: None,
        limit: None,
    }
}

fn job(fixture: &TestStudy, work: Work, key: &str) -> Job {
    let mut job = Job::new(fixture.run(), options(fixture, work, key)).unwrap();
    job.take_media(fixture.study.media().clone());
    job
}

fn requests(job: &mut Job) -> Vec<HttpRequest> {
    std::iter::from_fn(|| job.next(0)).collect()
}

/// The body that the first condition sends.
fn sent(fixture: &TestStudy) -> Value {
    let all = requests(&mut job(fixture, Work::Generate, ""));
    let first = all.iter().find(|request| !request.body.contains("Please."));
    serde_json::from_str(&first.unwrap().body).unwrap()
}

/// Gives every open call this response, and records those that are replies.
fn answer(fixture: TestStudy, work: Work, body: &Value) -> TestStudy {
    let mut job = job(&fixture, work, "");
    let mut replies = Vec::new();
    for request in requests(&mut job) {
        let response = Response {
            status: 200,
            retry_after: None,
            body: body.to_string(),
        };
        replies.extend(job.settle(request, Ok(response), 1, 0));
    }
    fixture.then(Command::AddReplies(replies), &[])
}

fn assert_verifies(fixture: &TestStudy) {
    let bundle = Source::new("bundle.json", fixture.study.export(BUNDLE).into_bytes());
    assert_eq!(
        verify(&bundle, None).unwrap().status,
        VerificationStatus::Ok
    );
}

fn completion(text: &str) -> Value {
    json!({"choices": [{"finish_reason": "stop", "message": {"content": text}}]})
}
