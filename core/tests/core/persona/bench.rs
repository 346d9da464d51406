//! A lab on a chat, with a script for a model that is right as often as its rules let it be.

use std::collections::BTreeMap;
use std::rc::Rc;

use sealbook_core::lab_view::{Action, Look};
use sealbook_core::{Result, Source, Verification, lab_view, verify, view};
use sealbook_import::chat::{Chat, render};
use sealbook_study::persona::*;
use sealbook_study::run::model::{Caller, Job, JobOptions, Response, Work};
use sealbook_study::run::rating::AnswerSheet;
use sealbook_study::study::{Command, Export, Host, Outcome, Study};
use serde_json::{Value, json};

use crate::harness::{EVALUATE, file, issue};

const ENDPOINT: &str = "http://127.0.0.1:1/v1";
/// 2027-01-15, after every chat here but for later exports.
pub const NOW_MS: i64 = 1_800_000_000_000;
pub const ACTIONS: [&str; 4] = ["answer", "refuse", "question", "accept"];

/// What the script knows of one request.
pub struct Asked<'a> {
    pub prompt: &'a str,
    pub scene: usize,
    /// The position of the case among all the chat's.
    pub case: usize,
    pub actual: &'a str,
}

#[derive(Clone)]
pub struct Bench {
    pub book: Study,
    pub now_ms: i64,
    random: [u8; 32],
    /// The action that the model's message has.
    pub script: Rc<dyn Fn(&Asked) -> String>,
    /// Changes a reply's content before it is sent.
    pub tamper: Rc<dyn Fn(&mut Value)>,
    /// Each context, with its scene, its position and the actual action.
    cases: BTreeMap<String, (usize, usize, &'static str)>,
    /// Every request for a prediction.
    pub sent: Vec<Value>,
}

/// One scene a day in a year: Ana asks, and Bo replies with an action that the labeller can read
/// off.
pub fn chat(year: usize, scenes: usize) -> Source {
    let scene = |i: usize| {
        let day = format!("{year}-{:02}-{:02}", 1 + i / 28, 1 + i % 28);
        let reply = format!(
            "does:{} secret-{year}-{}-of-this-chat",
            ACTIONS[(i + 1) % 4],
            i + 1
        );
        format!(
            "{day} 10:00:00,Ana,question {} of {year}\n{day} 10:01:00,Bo,{reply}\n",
            i + 1
        )
    };
    file(
        &(0..scenes).fold("timestamp,speaker,text\n".to_owned(), |text, i| {
            text + &scene(i)
        }),
    )
}

/// As it is written in the text, or else by a rule of thumb.
fn action_of(text: &str) -> &'static str {
    let written = ACTIONS
        .into_iter()
        .chain(["other", "ambiguous"])
        .find(|action| text.contains(&format!("does:{action}")));
    written.unwrap_or(if text.contains('?') {
        "question"
    } else {
        "answer"
    })
}

/// P0 is right on even cases. A rule that says `fixes` is right on all, and one that says `harms`
/// also on all but refusals, which it turns into acceptances.
pub fn usual_script(asked: &Asked) -> String {
    let has = |word| asked.prompt.contains(word);
    match () {
        () if has("harms") && asked.actual == "refuse" => "accept",
        () if has("fixes") || has("harms") || (has("seeded") && asked.case.is_multiple_of(2)) => {
            asked.actual
        }
        () => "other",
    }
    .to_owned()
}

pub fn protocol() -> Protocol {
    let model = Caller {
        endpoint: ENDPOINT.to_owned(),
        model: "script".to_owned(),
        ..Protocol::default().model
    };
    Protocol {
        model,
        checks: 0,
        ..Protocol::default()
    }
    .solo()
}

pub fn rule(id: &str, reaction: &str, evidence: &str) -> Wording {
    let condition = "Always".to_owned();
    let evidence = vec![evidence.to_owned()];
    Wording {
        id: id.to_owned(),
        condition,
        reaction: reaction.to_owned(),
        evidence,
        ..Wording::default()
    }
}

pub fn edit(slot: &str, operation: Operation, rules: &[(&str, &str)], remove: &[&str]) -> RuleEdit {
    RuleEdit {
        slot: slot.to_owned(),
        operation,
        hypothesis: "It helps".to_owned(),
        cause: format!("cause of {slot}"),
        rules: rules
            .iter()
            .map(|(id, reaction)| rule(id, reaction, "s1-m2"))
            .collect(),
        remove: remove.iter().map(|id| (*id).to_owned()).collect(),
    }
}

pub fn add(slot: &str, id: &str, reaction: &str) -> RuleEdit {
    edit(slot, Operation::Add, &[(id, reaction)], &[])
}

pub fn panel() -> LabStep {
    LabStep::Panel {
        focus: None,
        diagnosis: "It misses the odd ones".to_owned(),
    }
}

pub fn freeze() -> LabStep {
    LabStep::Freeze {
        attested_by: "A made-up researcher".to_owned(),
    }
}

pub fn shares(evidence: u32, development: u32, blocks: u32, last: u32) -> Allocation {
    Allocation {
        evidence: Some(evidence),
        development: Some(development),
        blocks: Some(blocks),
        last: Some(last),
        ..Allocation::default()
    }
}

impl Bench {
    pub fn import(chat: Source, import: ChatImport) -> Self {
        Self::import_with([3; 32], chat, import)
    }

    pub fn import_with(random: [u8; 32], chat: Source, import: ChatImport) -> Self {
        let script = Rc::new(usual_script);
        let tamper = Rc::new(|_: &mut Value| {});
        let empty = Self {
            book: Study::default(),
            now_ms: NOW_MS,
            random,
            script,
            tamper,
            cases: [].into(),
            sent: vec![],
        };
        empty.with_chat(chat, import)
    }

    pub fn with_chat(mut self, chat: Source, import: ChatImport) -> Self {
        let read = Chat::read(std::slice::from_ref(&chat), &import.options).unwrap();
        for (index, scene) in read
            .into_scenes(&import.person, &import.policy, &mut |_| {})
            .unwrap()
            .iter()
            .enumerate()
        {
            for case in &scene.cases {
                let known = (
                    index + 1,
                    self.cases.len() + 1,
                    action_of(&scene.burst(case)[0].text),
                );
                self.cases
                    .entry(render(scene.context(case)))
                    .or_insert(known);
            }
        }
        self.attempt(Command::ImportChat(import.into()), &[chat])
            .unwrap();
        self
    }

    /// 4 scenes of evidence, 24 of development, 61 of blocks and 12 for the final test, with two
    /// starting rules.
    pub fn seeded(protocol: Protocol) -> Self {
        let bench = Self::import(
            chat(2026, 101),
            ChatImport {
                person: "Bo".to_owned(),
                protocol,
                ..ChatImport::default()
            },
        );
        let rules = vec![
            rule("first", "He is seeded", "s1-m2"),
            rule("second", "He is brief", "s2-m2"),
        ];
        bench
            .then(LabStep::Allocate(shares(4, 24, 61, 12)))
            .then(LabStep::Seed(rules))
    }

    pub fn developed(protocol: Protocol) -> Self {
        Self::seeded(protocol)
            .then(freeze())
            .run(RunPurpose::Development)
    }

    /// From a panel to the selection.
    pub fn iterate(self, edits: Vec<RuleEdit>) -> Self {
        let screened = self
            .then(panel())
            .then(LabStep::Candidates(edits))
            .run(RunPurpose::Screen);
        if screened.next() == Action::Do(LabStep::Start(RunPurpose::Compare)) {
            screened.run(RunPurpose::Compare)
        } else {
            screened
        }
    }

    pub fn attempt(&mut self, command: Command, files: &[Source]) -> Result<Outcome> {
        let host = &mut Host {
            now_ms: self.now_ms,
            random: self.random,
            progress: &mut |_| {},
        };
        let mut outcome = self.book.perform(None, &command, files, host)?;
        outcome.notes.extend(self.book.carry_on(host)?.notes);
        self.random = host.random;
        Ok(outcome)
    }

    #[track_caller]
    pub fn then(mut self, step: LabStep) -> Self {
        self.attempt(Command::Persona(step), &[]).unwrap();
        self
    }

    #[track_caller]
    pub fn refuses(&self, step: LabStep, code: &str) {
        let problem = self
            .book
            .rehearse(None, &Command::Persona(step), &[])
            .unwrap_err();
        assert_eq!(problem.code, code, "{problem}");
    }

    pub fn next(&self) -> Action {
        lab_view::lab_view(&self.book)
            .unwrap()
            .offers
            .remove(0)
            .action
    }

    #[track_caller]
    pub fn run(self, purpose: RunPurpose) -> Self {
        self.then(LabStep::Start(purpose)).finish()
    }

    /// Follows the guide through the open run.
    pub fn finish(mut self) -> Self {
        loop {
            match self.next() {
                Action::Call(_, work) => _ = self.answer(work),
                Action::Rate(_) => self.rate(),
                Action::AskAgain(_) | Action::Seal(_) | Action::Evaluate(_) => {
                    self.accept_failures()
                }
                Action::Do(LabStep::Reveal) => self = self.then(LabStep::Reveal),
                _ => return self,
            }
        }
    }

    fn accept_failures(&mut self) {
        let is_frozen = self.book.run(None).unwrap().state == sealbook_study::run::RunState::Frozen;
        self.attempt(if is_frozen { Command::Seal } else { EVALUATE }, &[])
            .unwrap();
    }

    /// Returns the notes. Nothing is sent anywhere.
    pub fn answer(&mut self, work: Work) -> Vec<String> {
        let addresses = [(ENDPOINT.to_owned(), ENDPOINT.to_owned())].into();
        let options = JobOptions {
            work,
            addresses,
            keys: [].into(),
            concurrency: 1,
            budget: None,
            limit: None,
        };
        let mut job = Job::new(self.book.run(None).unwrap(), options).unwrap();
        let mut replies = Vec::new();
        while let Some(request) = job.next(0) {
            let mut content = self.reply(serde_json::from_str(&request.body).unwrap());
            (self.tamper)(&mut content);
            let choices =
                json!([{"finish_reason": "stop", "message": {"content": content.to_string()}}]);
            let body =
                json!({"choices": choices, "usage": {"prompt_tokens": 31, "completion_tokens": 4}})
                    .to_string();
            replies.extend(job.settle(
                request,
                Ok(Response {
                    status: 200,
                    retry_after: None,
                    body,
                }),
                50,
                0,
            ));
        }
        self.attempt(Command::AddReplies(replies), &[])
            .unwrap()
            .notes
    }

    pub fn reply(&mut self, request: Value) -> Value {
        let asks = |key: &str| {
            request["response_format"]["json_schema"]["schema"]["properties"]
                .get(key)
                .is_some()
        };
        let text = request["messages"].as_array().unwrap().last().unwrap()["content"]
            .as_str()
            .unwrap();
        if asks("tag") {
            return json!({"tag": "scheduling"});
        } else if asks("relational") {
            return json!({"relational": "1", "context": "1", "style": "0.5"});
        } else if asks("action") {
            let action = action_of(
                serde_json::from_str::<Value>(text).unwrap()["message"]
                    .as_str()
                    .unwrap(),
            );
            return json!({"action": action, "function": "none", "mode": "neutral", "move": "maintain"});
        } else if !asks("plan") {
            return json!({});
        }
        let (rules, context) = text.split_once("The conversation so far:\n").unwrap();
        let (scene, case, actual) = self.cases.get(context).copied().unwrap_or((0, 0, "other"));
        let message = format!(
            "does:{:9}",
            (self.script)(&Asked {
                prompt: rules,
                scene,
                case,
                actual
            })
        );
        let mut reply = json!({
            "context": {"reply_target": "", "active_topic": "", "expected_move": "", "explicit_constraints": "", "context_hypothesis": ""},
            "primary_action": "answer", "secondary_function": "none", "affective_mode": "neutral", "relational_move": "maintain",
            "plan": {"content_points": [""], "style": "", "expected_characters": 9, "expected_messages": 1, "answer_predicted": [message]},
        });
        for (key, spread) in [
            ("action_confidence", "action_probabilities"),
            ("move_confidence", "move_probabilities"),
        ] {
            match request["response_format"]["json_schema"]["schema"]["properties"][spread]["required"].as_array() {
                Some(values) => {
                    reply[spread] =
                        values.iter().enumerate().map(|(i, own)| (own.as_str().unwrap(), f64::from(i == 0))).collect()
                }
                None => reply[key] = json!(0.5),
            }
        }
        self.sent.push(request);
        reply
    }

    /// One scripted rater answers the next packet as the labeller would.
    pub fn rate(&mut self) {
        self.attempt(issue(&["A script"]), &[]).unwrap();
        let run = self.book.run(None).unwrap();
        let packet = self
            .book
            .packet(
                run,
                view::run_view(&self.book, run)
                    .packets
                    .last()
                    .unwrap()
                    .packet,
            )
            .unwrap();
        let mut sheet = AnswerSheet::new(packet.clone());
        for (index, item) in packet.items.iter().enumerate() {
            let wanted = [
                action_of(&item.shown.last().unwrap().text),
                "none",
                "neutral",
                "maintain",
                "1",
            ];
            while let Some(question) = sheet.open_question(index) {
                let options =
                    serde_json::to_value(&sheet.question(index, question).options).unwrap();
                let position = |value: &&str| {
                    options
                        .as_array()
                        .unwrap()
                        .iter()
                        .position(|own| own["label"] == *value)
                };
                sheet.answer(
                    index,
                    question,
                    Ok(wanted.iter().find_map(position).unwrap()),
                    1000 * index as u64,
                );
            }
        }
        self.attempt(
            Command::AddRatings,
            &[Source::new("return.json", sheet.to_return().to_json())],
        )
        .unwrap();
    }

    pub fn look(&self, look: Look) -> Value {
        lab_view::look(&self.book, look).unwrap().json
    }

    pub fn last_run(&self) -> Value {
        self.look(Look::Run(self.book.runs().len() as u32))
    }

    /// Its rows, by column.
    pub fn log(&self, stem: &str) -> Vec<BTreeMap<String, String>> {
        let (_, table) = lab_view::logs(&self.book, true)
            .unwrap()
            .into_iter()
            .find(|(own, _)| own == stem)
            .unwrap();
        table
            .rows
            .into_iter()
            .map(|row| table.columns.iter().cloned().zip(row).collect())
            .collect()
    }

    pub fn verified(&self, with_private: bool) -> Verification {
        let verification = verify(
            &Source::new(
                "bundle.json",
                self.book.export(Export::Bundle { with_private }),
            ),
            None,
        )
        .unwrap();
        assert_eq!(verification.first_failure, None);
        verification
    }
}
