//! A lab on a chat, with a script for a model that is right as often as its rules let it be.

mod script;
mod steps;

use std::collections::BTreeMap;
use std::rc::Rc;

use sealbook_core::lab_view::{Action, Look};
use sealbook_core::wording::{Catalogue, sentences};
use sealbook_core::{Result, Source, Verification, lab_view, templates, verify, view};
use sealbook_import::chat::{Chat, render};
use sealbook_study::persona::*;
use sealbook_study::run::RunState;
use sealbook_study::run::model::{Job, JobOptions, Response, Work};
use sealbook_study::run::rating::AnswerSheet;
use sealbook_study::study::{Command, Export, Host, Outcome, Study};
use serde_json::{Value, json};

pub use self::script::*;
pub use self::steps::*;
use crate::harness::{EVALUATE, issue};

const ENDPOINT: &str = "http://127.0.0.1:1/v1";
/// 2027-01-15, after every chat here but for later exports.
pub const NOW_MS: i64 = 1_800_000_000_000;

/// A study with a lab, in which scripts answer for the model, the labeller and the raters.
#[derive(Clone)]
pub struct TestLab {
    pub study: Study,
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

impl TestLab {
    /// Starts a lab on a chat, with the usual seed.
    pub fn import(chat: Source, import: ChatImport) -> Self {
        Self::import_with([3; 32], chat, import)
    }

    /// Starts a lab on a chat, with the given seed.
    pub fn import_with(random: [u8; 32], chat: Source, import: ChatImport) -> Self {
        let script = Rc::new(usual_script);
        let tamper = Rc::new(|_: &mut Value| {});
        let empty = Self {
            study: Study::default(),
            now_ms: NOW_MS,
            random,
            script,
            tamper,
            cases: [].into(),
            sent: vec![],
        };
        empty.with_chat(chat, import)
    }

    /// Imports a chat, and teaches the script its cases.
    pub fn with_chat(mut self, chat: Source, import: ChatImport) -> Self {
        let read = Chat::read(std::slice::from_ref(&chat), &import.options).unwrap();
        let scenes = read
            .into_scenes(&import.person, &import.policy, &mut |_| {})
            .unwrap();
        for (index, scene) in scenes.iter().enumerate() {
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
        let lab = Self::import(
            chat(2026, 101),
            ChatImport {
                person: "Bo".to_owned(),
                protocol,
                ..templates::chat_import()
            },
        );
        let rules = vec![
            rule("first", "He is seeded", "s1-m2"),
            rule("second", "He is brief", "s2-m2"),
        ];
        lab.then(LabStep::Allocate(shares(4, 24, 61, 12)))
            .then(LabStep::Seed(rules))
    }

    /// The seeded lab, frozen and taken through its development run.
    pub fn developed(protocol: Protocol) -> Self {
        Self::seeded(protocol)
            .then(freeze())
            .run(RunPurpose::Development)
    }

    /// Takes one iteration with these candidates, from the panel to the selection.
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

    /// Performs a command, and then every step that follows from it unattended.
    pub fn attempt(&mut self, command: Command, files: &[Source]) -> Result<Outcome> {
        let host = &mut Host {
            now_ms: self.now_ms,
            random: self.random,
            progress: &mut |_| {},
            phrasebook: &Catalogue,
        };
        let mut outcome = self.study.perform(None, &command, files, host)?;
        outcome.notes.extend(self.study.carry_on(host)?.notes);
        self.random = host.random;
        Ok(outcome)
    }

    /// Takes a step that must succeed.
    #[track_caller]
    pub fn then(mut self, step: LabStep) -> Self {
        self.attempt(Command::Persona(step), &[]).unwrap();
        self
    }

    /// Checks that a step would be refused with this code.
    #[track_caller]
    pub fn refuses(&self, step: LabStep, code: &str) {
        let problem = self
            .study
            .rehearse(None, &Command::Persona(step), &[])
            .unwrap_err();
        assert_eq!(problem.code, code, "{problem}");
    }

    /// The action that the guide offers first.
    pub fn next(&self) -> Action {
        lab_view::lab_view(&self.study)
            .unwrap()
            .offers
            .remove(0)
            .action
    }

    /// Starts a run for this purpose, and follows the guide through it.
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
        let is_frozen = self.study.run(None).unwrap().state == RunState::Frozen;
        self.attempt(if is_frozen { Command::Seal } else { EVALUATE }, &[])
            .unwrap();
    }

    /// Makes the calls of the latest run, and returns the notes. Nothing is sent anywhere.
    pub fn answer(&mut self, work: Work) -> Vec<String> {
        let addresses = [(ENDPOINT.to_owned(), ENDPOINT.to_owned())].into();
        let options = JobOptions {
            work,
            addresses,
            keys: [].into(),
            http_hosts: Vec::new(),
            concurrency: 1,
            budget: None,
            limit: None,
        };
        let mut job = Job::new(self.study.run(None).unwrap(), options).unwrap();
        let mut replies = Vec::new();
        while let Some(request) = job.next(0) {
            let mut content = self.reply(serde_json::from_str(&request.body).unwrap());
            (self.tamper)(&mut content);
            let choices =
                json!([{"finish_reason": "stop", "message": {"content": content.to_string()}}]);
            let body =
                json!({"choices": choices, "usage": {"prompt_tokens": 31, "completion_tokens": 4}})
                    .to_string();
            let response = Response {
                status: 200,
                retry_after: None,
                body,
            };
            replies.extend(job.settle(request, Ok(response), 50, 0));
        }
        let outcome = self.attempt(Command::AddReplies(replies), &[]).unwrap();
        sentences(&outcome.notes)
    }

    /// Answers a request as the model or the labeller, according to the schema that it asks for.
    pub fn reply(&mut self, request: Value) -> Value {
        let properties = &request["response_format"]["json_schema"]["schema"]["properties"];
        let asks = |key: &str| properties.get(key).is_some();
        let text = request["messages"].as_array().unwrap().last().unwrap()["content"]
            .as_str()
            .unwrap();
        if asks("tag") {
            return json!({"tag": "scheduling"});
        }
        if asks("relational") {
            return json!({"relational": "1", "context": "1", "style": "0.5"});
        }
        if asks("action") {
            let action = action_of(
                serde_json::from_str::<Value>(text).unwrap()["message"]
                    .as_str()
                    .unwrap(),
            );
            return json!({
                "action": action,
                "function": "none",
                "mode": "neutral",
                "move": "maintain",
            });
        }
        if !asks("plan") {
            return json!({});
        }

        let (rules, context) = text.split_once("The conversation so far:\n").unwrap();
        let (scene, case, actual) = self.cases.get(context).copied().unwrap_or((0, 0, "other"));
        let asked = Asked {
            prompt: rules,
            scene,
            case,
            actual,
        };
        let message = format!("does:{:9}", (self.script)(&asked));
        let mut reply = json!({
            "context": {
                "reply_target": "",
                "active_topic": "",
                "expected_move": "",
                "explicit_constraints": "",
                "context_hypothesis": "",
            },
            "primary_action": "answer",
            "secondary_function": "none",
            "affective_mode": "neutral",
            "relational_move": "maintain",
            "plan": {
                "content_points": [""],
                "style": "",
                "expected_characters": 9,
                "expected_messages": 1,
                "answer_predicted": [message],
            },
        });
        for (key, spread) in [
            ("action_confidence", "action_probabilities"),
            ("move_confidence", "move_probabilities"),
        ] {
            let Some(values) = properties[spread]["required"].as_array() else {
                reply[key] = json!(0.5);
                continue;
            };
            // All of the probability goes to the first value.
            reply[spread] = values
                .iter()
                .enumerate()
                .map(|(i, value)| (value.as_str().unwrap(), f64::from(i == 0)))
                .collect();
        }
        self.sent.push(request);
        reply
    }

    /// One scripted rater answers the next packet as the labeller would.
    pub fn rate(&mut self) {
        self.attempt(issue(&["A script"]), &[]).unwrap();
        let run = self.study.run(None).unwrap();
        let latest = view::run_view(&self.study, run).packets.pop().unwrap();
        let packet = self.study.packet(run, latest.packet).unwrap();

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
                        .position(|option| option["label"] == *value)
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

    /// The JSON of one look at the lab.
    pub fn look(&self, look: Look) -> Value {
        lab_view::look(&self.study, look).unwrap().json
    }

    /// The JSON of the look at the latest run.
    pub fn last_run(&self) -> Value {
        self.look(Look::Run(self.study.runs().len() as u32))
    }

    /// The rows of one of the lab's logs, each keyed by column.
    pub fn log(&self, stem: &str) -> Vec<BTreeMap<String, String>> {
        let (_, table) = lab_view::logs(&self.study, true)
            .unwrap()
            .into_iter()
            .find(|(name, _)| name == stem)
            .unwrap();
        table
            .rows
            .into_iter()
            .map(|row| table.columns.iter().cloned().zip(row).collect())
            .collect()
    }

    /// Verifies the study's bundle, which must pass.
    pub fn verified(&self, with_private: bool) -> Verification {
        let verification = verify(
            &Source::new(
                "bundle.json",
                self.study.export(Export::Bundle { with_private }),
            ),
            None,
        )
        .unwrap();
        assert_eq!(verification.first_failure, None);
        verification
    }
}
