//! A goal over a plain prompt, with scripts for its models. `benches/simulation` uses it too.

use std::rc::Rc;

use rayon::prelude::*;
use sealbook_core::research_view::ResearchTopic;
use sealbook_core::wording::Catalogue;
use sealbook_core::{Result, Source, research_view};
use sealbook_ledger::Hash;
use sealbook_study::research::{Goal, ResearchStep};
use sealbook_study::run::model::{JobOptions, Response, Work};
use sealbook_study::run::plan::Plan;
use sealbook_study::study::{Command, Due, Export, Host, Study};
use serde_json::{Value, json};

/// The address that plans name for their models. Nothing is sent to it.
pub const ENDPOINT: &str = "http://127.0.0.1:1/v1";

/// The usual goal: beat the baseline on `correct`, within three cycles and two confirmations.
pub const GOAL: &str = "outcome = 'More right answers'
constraints = 'The same model'
boundaries = 'Only the prompt'
iteration_policy = 'One idea in a cycle'
blocked_condition = 'The server is down'
verification = [{ metric = 'correct', beats_baseline = true }]
proposer = { endpoint = 'http://127.0.0.1:1/v1', model = 'proposer' }
reviewers = [{ endpoint = 'http://127.0.0.1:1/v1', model = 'reviewer' }]
caps = { cycles = 3, confirmations = 2 }
";

/// The draft that the usual goal starts from, with one condition and one metric.
pub const PLAN: &str = "title = 'Made up'
made_up = true
resamples = 400
conditions = [{ name = 'plain', prompt = 'Answer: {{input}}' }]
metrics = [{ name = 'correct', scorer = 'exact_match', primary = true }]
generation = { endpoint = 'http://127.0.0.1:1/v1', model = 'subject' }
";

/// Whether a prompt gets a case right.
pub type Subject = Rc<dyn Fn(&str, usize) -> bool>;

/// A study under a goal, in which scripts answer for the subject, the proposer and the reviewers.
#[derive(Clone)]
pub struct TestResearch {
    pub study: Study,
    pub now_ms: i64,
    pub random: [u8; 32],
    pub subject: Subject,
    /// From what a proposer is told, to its reply.
    pub proposer: Rc<dyn Fn(&Value) -> Value>,
    /// From a reviewer's name, to its overall score.
    pub overall: Rc<dyn Fn(&str) -> u32>,
    pub sent: Vec<Value>,
}

/// Reads a goal from TOML.
pub fn goal(text: &str) -> Goal {
    Goal::from_toml(&Source::new("goal.toml", text)).unwrap()
}

/// The step that freezes a goal over the latest draft.
pub fn freezing(goal: Goal) -> ResearchStep {
    ResearchStep::Goal {
        goal: goal.into(),
        draft: None,
        parts: vec![],
    }
}

/// A proposer's reply that puts these words before the input.
pub fn proposal(words: &str) -> Value {
    let idea = |words: &str| {
        json!({
            "claim": format!("“{words}” helps"),
            "prompt": format!("{words}: {{{{input}}}}"),
        })
    };
    json!({
        "diagnosis": "It is vague", "hypotheses": [idea(words)], "counter_angle": idea("Say less"),
        "chosen": 1, "why": "It is direct", "merits": ["direct"],
    })
}

/// Proposes these words in turn, and the last ever after.
pub fn proposing(all: &'static [&str]) -> Rc<dyn Fn(&Value) -> Value> {
    Rc::new(|told| {
        let cycles = told["earlier_cycles"].as_array().unwrap().len();
        proposal(all[cycles.min(all.len() - 1)])
    })
}

/// Options for generating one call at a time, with no budget.
pub fn options() -> JobOptions {
    let addresses = [(ENDPOINT.to_owned(), ENDPOINT.to_owned())].into();
    JobOptions {
        work: Work::Generate,
        addresses,
        keys: [].into(),
        http_hosts: Vec::new(),
        concurrency: 1,
        budget: None,
        limit: None,
    }
}

/// The text of a request's last message.
pub fn text_of(request: &Value) -> &str {
    request["messages"].as_array().unwrap().last().unwrap()["content"]
        .as_str()
        .unwrap()
}

/// A review that cites the first thing that its request allows.
pub fn review(request: &Value, overall: u32) -> Value {
    let comment =
        &request["response_format"]["json_schema"]["schema"]["properties"]["comments"]["items"];
    json!({
        "comments": [
            {"cites": comment["properties"]["cites"]["enum"][0], "text": "A scripted remark"},
        ],
        "soundness": 3,
        "presentation": 3,
        "significance": 2,
        "originality": 2,
        "overall": overall,
        "confidence": 4,
    })
}

/// A server's successful response with this content, which costs 40 tokens.
pub fn response(content: &str) -> Response {
    let choices = json!([{"finish_reason": "stop", "message": {"content": content}}]);
    let body = json!({"choices": choices, "usage": {"prompt_tokens": 30, "completion_tokens": 10}})
        .to_string();
    Response {
        status: 200,
        retry_after: None,
        body,
    }
}

impl TestResearch {
    /// A draft. Every prompt is right on one case in four, and one that says `Think` on all.
    pub fn draft(plan: &str, cases: usize) -> Self {
        let empty = Self {
            study: Study::default(),
            now_ms: 1_800_000_000_000,
            random: [5; 32],
            subject: Rc::new(|prompt, case| prompt.contains("Think") || case.is_multiple_of(4)),
            proposer: proposing(&["Hurry", "Think"]),
            overall: Rc::new(|_| 5),
            sent: vec![],
        };
        empty.with_draft(plan, cases)
    }

    /// Adds a draft of this plan with so many made-up cases.
    pub fn with_draft(mut self, plan: &str, cases: usize) -> Self {
        let rows: String = (0..cases)
            .map(|i| format!("id-{i},Made-up question #{i}?,gold-{i}\n"))
            .collect();
        let plan = Plan::from_toml(&Source::new("plan.toml", plan), &Catalogue).unwrap();
        let add = Command::AddCases {
            choices: Default::default(),
            replace: false,
            from_outputs: false,
        };
        self.perform(None, Command::Create { plan }, &[]).unwrap();
        let cases = Source::new("cases.csv", format!("case,input,label\n{rows}"));
        self.perform(None, add, &[cases]).unwrap();
        self
    }

    /// 40 tuning cases, and two slices of 20.
    pub fn new(goal: Goal) -> Self {
        let mut research = Self::draft(PLAN, 80);
        research
            .perform(None, Command::Research(freezing(goal)), &[])
            .unwrap();
        research
    }

    /// Acts on the study with the test's clock and seed.
    pub fn with_host<T>(&mut self, act: impl FnOnce(&mut Study, &mut Host) -> T) -> T {
        let host = &mut Host {
            now_ms: self.now_ms,
            random: self.random,
            progress: &mut |_| {},
            phrasebook: &Catalogue,
        };
        let done = act(&mut self.study, host);
        self.random = host.random;
        done
    }

    /// Performs a command, and then every step that follows from it unattended.
    pub fn perform(&mut self, run: Option<u32>, command: Command, files: &[Source]) -> Result<()> {
        self.with_host(|study, host| {
            study
                .perform(run, &command, files, host)
                .and_then(|_| study.carry_on(host))
                .map(drop)
        })
    }

    /// Makes at most so many of the calls, and stores their replies.
    pub fn answer(&mut self, Due { scope, mut job, .. }: Due, most: usize) {
        let mut replies = Vec::new();
        while replies.len() < most
            && let Some(request) = job.next(0)
        {
            let content = self.reply(serde_json::from_str(&request.body).unwrap());
            replies.extend(job.settle(request, Ok(response(&content)), 50, 0));
        }
        self.with_host(|study, host| study.add_replies(scope, replies, host))
            .unwrap();
    }

    /// Records a request, and answers it with the script of the model that it names.
    pub fn reply(&mut self, request: Value) -> String {
        let text = text_of(&request);
        let model = request["model"].as_str().unwrap();
        let reply = match model {
            "subject" => {
                let (prompt, case) = text.rsplit_once("Made-up question #").unwrap();
                let case = case.trim_end_matches('?').parse().unwrap();
                if (self.subject)(prompt, case) {
                    format!("gold-{case}")
                } else {
                    "a guess".to_owned()
                }
            }
            "proposer" => {
                let (_, told) = text.split_once("\n\n").unwrap();
                let told = serde_json::from_str(told).unwrap();
                (self.proposer)(&told).to_string()
            }
            _ => review(&request, (self.overall)(model)).to_string(),
        };
        self.sent.push(request);
        reply
    }

    /// Takes the loop as far as the next model calls, if any are due.
    pub fn advance(&mut self) -> Option<Due> {
        self.with_host(|study, host| study.advance(&options(), host))
            .unwrap()
            .1
    }

    /// Loops until the goal ends, and returns how it stands.
    pub fn run_loop(&mut self) -> Value {
        while let Some(due) = self.advance() {
            self.answer(due, usize::MAX);
        }
        self.topic(ResearchTopic::Outcome)
    }

    /// The JSON of one topic of the research view.
    pub fn topic(&self, topic: ResearchTopic) -> Value {
        research_view::topic(&self.study, topic, self.now_ms)
            .unwrap()
            .json
    }
}

/// Of so many seeded goals, how many converge, and how many slices they spend.
///
/// A prompt is right on a new case at random, `gain` more often than the baseline's half. Each is
/// right on every tuning case, as if it had been fitted to them, so that nothing but the
/// confirmations stands in its way.
pub fn converging(goals: u64, gain: f64) -> [u64; 2] {
    let one = |seed: u64| {
        let mut research = TestResearch::new(goal(GOAL));
        let backup = research.study.export(Export::Backup);
        let tuning = parts(&backup).swap_remove(0);
        research.proposer = proposing(&["First", "Second", "Third"]);
        research.subject = Rc::new(move |prompt, case| {
            let hash = Hash::of(format!("{seed} {prompt} {case}")).to_string();
            let luck = f64::from(u16::from_str_radix(&hash[..4], 16).unwrap()) / 65536.0;
            if prompt.starts_with("Answer") {
                luck < 0.5
            } else {
                tuning.contains(&case) || luck < 0.5 + gain
            }
        });
        let outcome = research.run_loop();
        [
            u64::from(outcome["ending"] == "converged"),
            outcome["spent"]["confirmations"].as_u64().unwrap(),
        ]
    };
    (0..goals)
        .into_par_iter()
        .map(one)
        .reduce(|| [0, 0], |[a, b], [c, d]| [a + c, b + d])
}

/// The numbers of the tuning cases and then of each slice, from an export.
pub fn parts(export: &str) -> Vec<Vec<usize>> {
    let export: Value = serde_json::from_str(export).unwrap();
    let event = export["events"]
        .as_array()
        .unwrap()
        .iter()
        .find(|event| event["body"]["step"] == "goal")
        .unwrap();
    let record = export["blobs"][event["body"]["record"].as_str().unwrap()]
        .as_str()
        .unwrap();
    let numbers = |part: &Value| {
        part["roster"]
            .as_object()
            .unwrap()
            .keys()
            .map(|id| id[3..].parse().unwrap())
            .collect()
    };
    serde_json::from_str::<Value>(record).unwrap()["step"]["goal"]["parts"]
        .as_array()
        .unwrap()
        .iter()
        .map(numbers)
        .collect()
}
