//! Mistyped models, unusable replies and dropped connections, none of which may trap a study, a lab
//! or a goal.

mod labs;
mod studies;
mod walk;

use sealbook_core::{Result, Source, verify};
use sealbook_study::run::model::{
    Answered, Correction, Fault, Job, JobOptions, ModelAddress, Response, Work,
};
use sealbook_study::study::{Command, Export, Study};
use serde_json::{Value, json};

use crate::harness::{TestStudy, add_cases, plan, table};
use crate::research::harness::{ENDPOINT, options, response, text_of};

const PROSE: &str = "Let me think about that.";

type Sent = std::result::Result<Response, Fault>;

/// Takes a job to its end. Nothing is sent anywhere, and no time passes but on its clock.
fn drive(mut job: Job, mut server: impl FnMut(Value) -> Sent) -> (Vec<Answered>, Result<()>) {
    let mut replies = Vec::new();
    let mut now_ms = 0;
    while !job.is_over() {
        now_ms += 100_000;
        if let Some(request) = job.next(now_ms) {
            let sent = server(serde_json::from_str(&request.body).unwrap());
            replies.extend(job.settle(request, sent, 50, now_ms));
        }
    }
    (replies, job.finish())
}

fn job(study: &Study, work: Work) -> Job {
    Job::new(study.run(None).unwrap(), JobOptions { work, ..options() }).unwrap()
}

fn failure(status: u16, message: &str) -> Sent {
    Ok(Response {
        status,
        retry_after: None,
        body: json!({"error": {"message": message}}).to_string(),
    })
}

fn empty() -> Sent {
    let body =
        json!({"choices": [{"finish_reason": "length", "message": {"content": ""}}]}).to_string();
    Ok(Response {
        status: 200,
        retry_after: None,
        body,
    })
}

fn renaming(from: &str, to: &str) -> Command {
    let address = |model: &str| ModelAddress {
        endpoint: ENDPOINT.to_owned(),
        model: model.to_owned(),
    };
    Command::CorrectModel(Correction {
        from: address(from),
        to: address(to),
    })
}

/// Six cases under two conditions, which `model-x` answers and this judge rates once.
fn draft(judge: &str) -> TestStudy {
    let settings = format!(
        "generation = {{ endpoint = '{ENDPOINT}', model = 'model-x', max_tokens = 50, retries = 2 }}
        [[metrics]]
        name = 'good'
        scorer = 'judge'
        primary = true
        question.kind = 'yes_no'
        judge = {{ runs = 1, explains = false, call = {{ endpoint = '{ENDPOINT}', \
            model = '{judge}', max_tokens = 50 }} }}"
    );
    TestStudy::new(plan(&settings)).then(
        add_cases(),
        &[table("case,input", 6, |i| format!("id-{i},Question {i}?"))],
    )
}

/// It has the models `model-x` and `judge`.
fn healthy(request: Value) -> Sent {
    match request["model"].as_str().unwrap() {
        "model-x" => Ok(response("An answer")),
        "judge" => {
            let item: Value = serde_json::from_str(text_of(&request)).unwrap();
            Ok(response(
                &json!({"answer": item["options"][0]["label"]}).to_string(),
            ))
        }
        _ => failure(404, "No such model"),
    }
}

fn call(fixture: &mut TestStudy, work: Work, server: impl FnMut(Value) -> Sent) -> Result<()> {
    let (replies, ended) = drive(job(&fixture.study, work), server);
    fixture
        .attempt(None, &Command::AddReplies(replies), &[])
        .unwrap();
    ended
}

#[track_caller]
fn assert_verifies(study: &Study) {
    for with_private in [false, true] {
        let bundle = Source::new("bundle.json", study.export(Export::Bundle { with_private }));
        assert_eq!(verify(&bundle, None).unwrap().first_failure, None);
    }
}
