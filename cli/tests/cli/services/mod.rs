//! `study generate` and `study judge` against servers that do what real services do.

mod defaults;
mod faults;
mod reach;
mod reasoning;
mod scorers;
mod settings;

use serde_json::{Value, json};

use crate::generate::{case, log, outputs, prompt, results};
use crate::harness::*;
use crate::server::*;

const CALLS: usize = 40;

const PLAN: &str = r#"title = "Colours"
made_up = true
conditions = [
    { name = "plain", prompt = "Answer: {{input}}" },
    { name = "terse", prompt = "Answer in one word: {{input}}" },
]
metrics = [
    { name = "has", scorer = "contains", primary = true },
    { name = "exact", scorer = "exact_match" },
    { name = "cost", scorer = "cost" },
    { name = "tokens", scorer = "tokens" },
]

[generation]
model = "m"
price = { input = 1000, output = 1000 }
backoff_seconds = 0.001
"#;

/// Twenty cases whose label is `blue`. `padding` gives each the words that follow its question.
fn frozen_with(endpoint: &str, settings: &str, padding: impl Fn(usize) -> usize) -> Lab {
    let lab = Lab::new();
    let row = |case| {
        format!(
            "c{case},What colour is thing {case}?{},blue\n",
            " Well".repeat(padding(case))
        )
    };
    lab.write(
        "cases.csv",
        format!(
            "case,input,label\n{}",
            (1..=20).map(row).collect::<String>()
        ),
    );
    lab.write(
        "plan.toml",
        format!("{PLAN}endpoint = '{endpoint}'\n{settings}\n"),
    );
    lab.study_steps(&[
        "init s --plan plan.toml",
        "add cases s cases.csv",
        "freeze s --untried",
    ]);
    lab
}

fn frozen(server: &Server, settings: &str) -> Lab {
    frozen_with(&server.endpoint, settings, |_| 0)
}

/// Four outputs, which wait for a judge's three runs each.
fn judgeable(server: &Server) -> Lab {
    let lab = Lab::new();
    let plan = format!(
        "title = 'Judged'
        conditions = [{{ name = 'plain', prompt = 'One.' }}, {{ name = 'terse', prompt = 'Two.' }}]
        [[metrics]]
        name = 'good'
        scorer = 'judge'
        question.kind = 'yes_no'
        judge.call = {{ endpoint = '{}', model = 'm' }}",
        server.endpoint
    );
    lab.write("plan.toml", plan);
    lab.write("cases.csv", "case,input\n1,x\n2,y\n");
    lab.write(
        "outputs.csv",
        "case,plain,terse\n1,p,q\n2,r,<think>Private musing</think>s\n",
    );
    lab.study_steps(&[
        "init s --plan plan.toml",
        "add cases s cases.csv",
        "freeze s",
        "add outputs s outputs.csv",
        "seal s",
    ]);
    lab
}

fn reply(content: &str, finish_reason: &str) -> Value {
    json!({
        "model": "m",
        "choices": [
            {"finish_reason": finish_reason, "message": {"role": "assistant", "content": content}},
        ],
        "usage": {"prompt_tokens": 20, "completion_tokens": 5, "total_tokens": 25},
    })
}

fn blue() -> Answer {
    ok(reply("blue", "stop"))
}

fn fails(status: u16, body: Value) -> Answer {
    Answer::Http(status, String::new(), body.to_string())
}

fn is_terse(seen: &Seen) -> bool {
    prompt(&seen.body).contains("one word")
}

fn means(results: &Value, metric: &str) -> [f64; 2] {
    ["plain", "terse"].map(|condition| mean(results, metric, condition))
}

fn generated(lab: &Lab) -> Value {
    lab.ok("study generate s");
    results(lab)
}

/// The verdict in words, of a run that is evaluated.
fn verdict(lab: &Lab) -> String {
    lab.ok("study evaluate s").stdout
}

fn judged(lab: &Lab) -> Value {
    lab.ok("study judge s");
    let results = lab.json(0, "study evaluate s");
    lab.export("s");
    assert_eq!(lab.json(0, "verify export.json")["status"], "ok");
    results
}
