//! The test that a lab's freeze waits for: this very build takes a small made-up chat through a
//! first look.

use std::collections::BTreeMap;

use sealbook_import::Source;
use sealbook_ledger::{Result, choices, refused};
use sealbook_messages::code;
use serde_json::{Value, json};

use super::phrasebook::Placeholders;
use super::{Command, Host, Study};
use crate::persona::rule::render;
use crate::persona::trial::LabelField;
use crate::persona::{
    Allocation, ChatImport, Guidance, Lab, LabStep, Protocol, RunPurpose, SceneRole, Wording,
};
use crate::run::model::{Answered, CallSubject};
use crate::run::{Cell, OutputStatus, Run};

const PERSON: &str = "Mina";
/// One a day.
const SCENES: u32 = 16;

choices! {
    pub enum SelfCheck {
        /// The conditions' requests differ in nothing but the rules.
        ByteParity,
        /// No request holds a message from after its case's cutoff.
        FutureLeaks,
        /// A reply that breaks the schema is a failure, and no other is.
        Schema,
        /// Replies that are added twice count once.
        DoubleCounting,
        /// A run cannot be revealed before it is sealed.
        OrderOfStates,
    }
}

/// The text that each cell's request sends.
type SentTexts = BTreeMap<Cell, String>;

/// Refuses at the first check that fails.
pub(super) fn self_test() -> Result<()> {
    let host = &mut Host {
        now_ms: 0,
        random: [0; 32],
        progress: &mut |_| {},
        phrasebook: &Placeholders,
    };
    let mut study = at_first_look(host)?;
    let early_reveal = study.rehearse(None, &Command::Persona(LabStep::Reveal), &[]);

    let run = study.run(None)?;
    let sent: SentTexts = run
        .cells()
        .map(|cell| (cell.clone(), sent_text(run, cell)))
        .collect();
    let mut replies: Vec<Answered> = run
        .cells()
        .map(|cell| Answered::untimed(CallSubject::Output(cell), completion(&prediction())))
        .collect();
    replies[0].reply = completion(&json!({"primary_action": "answer"}));
    let unsound = replies[0].subject.clone();

    let add_replies = Command::AddReplies(replies);
    study.perform(None, &add_replies, &[], host)?;
    study.perform(None, &add_replies, &[], host)?;
    study.carry_on(host)?;

    let lab = study.lab_with_runs()?.lab;
    let run = study.run(None)?;
    for check in SelfCheck::ALL {
        let holds = match check {
            SelfCheck::ByteParity => differ_only_in_rules(lab, run, &sent),
            SelfCheck::FutureLeaks => !sent
                .iter()
                .any(|(cell, text)| leaks_future(lab, cell, text)),
            SelfCheck::Schema => failures(run) == [unsound.clone()],
            SelfCheck::DoubleCounting => run.calls.len() == sent.len(),
            SelfCheck::OrderOfStates => early_reveal.is_err(),
        };
        if !holds {
            return Err(refused!("lab-self-test", probe = code(check)));
        }
    }
    Ok(())
}

fn differ_only_in_rules(lab: &Lab, run: &Run, sent: &SentTexts) -> bool {
    let round = lab.round(run.id).expect("the first look");
    round.cases.iter().all(|case| {
        let baseline = &sent[&Cell::first(case, &round.arms[0].name)];
        let ruled = &sent[&Cell::first(case, &round.arms[1].name)];
        let rules = render(&round.arms[1].rules(case));
        ruled != baseline && ruled.replacen(&rules, "", 1) == *baseline
    })
}

/// A scene that was never opened cannot be checked, and so counts as a leak.
fn leaks_future(lab: &Lab, cell: &Cell, sent: &str) -> bool {
    let (scene, cutoff) = lab.place(&cell.case);
    let Some(scene) = lab.opened_scene(scene) else {
        return true;
    };
    scene
        .messages
        .iter()
        .any(|message| message.at >= cutoff && sent.contains(&message.line()))
}

fn failures(run: &Run) -> Vec<CallSubject> {
    let failed = run
        .outputs
        .iter()
        .filter(|(_, output)| output.status == OutputStatus::ProtocolFailure);
    failed
        .map(|(cell, _)| CallSubject::Output(cell.clone()))
        .collect()
}

fn sent_text(run: &Run, cell: Cell) -> String {
    let request = run.request(&CallSubject::Output(cell));
    request["messages"][0]["content"]
        .as_str()
        .unwrap_or_default()
        .to_owned()
}

/// A lab with one rule, whose first look waits for its replies.
fn at_first_look(host: &mut Host) -> Result<Study> {
    let mut study = Study::default();
    let import = ChatImport {
        person: PERSON.to_owned(),
        protocol: protocol(),
        ..ChatImport::default()
    };
    study.perform(None, &Command::ImportChat(import.into()), &[chat()], host)?;
    let allocate = LabStep::Allocate(Allocation::default());
    study.perform(None, &Command::Persona(allocate), &[], host)?;

    let lab = study.lab_with_runs()?.lab;
    let evidence = lab
        .scenes_of(SceneRole::Evidence)
        .flat_map(|scene| lab.ready_cases(scene));
    let rule = Wording {
        id: "plans".to_owned(),
        condition: "She is invited".to_owned(),
        reaction: "She names a time".to_owned(),
        evidence: evidence.take(1).collect(),
        ..Wording::default()
    };
    for step in [
        LabStep::Seed(vec![rule]),
        LabStep::Start(RunPurpose::FirstLook),
    ] {
        study.perform(None, &Command::Persona(step), &[], host)?;
    }
    Ok(study)
}

fn chat() -> Source {
    let mut rows = "room,timestamp,speaker,text\n".to_owned();
    for day in 1..=SCENES {
        let start = format!("made-up,2026-03-{day:02} 18");
        rows += &format!("{start}:00:10,Joon,Shall we walk to pier {day} tomorrow?\n");
        rows += &format!("{start}:01:20,{PERSON},Yes and I can be there at {day} sharp\n");
        rows += &format!("{start}:02:30,Joon,Good then I will take bus {day}\n");
    }
    Source::new("chat.csv", rows)
}

fn protocol() -> Protocol {
    let guidance = |field: &LabelField| Guidance {
        question: code(field),
        instructions: String::new(),
        meanings: vec![String::new(); field.values().len()],
    };
    let mut protocol = Protocol {
        made_up: true,
        task: "Predict the next message of {person}.".to_owned(),
        guide: LabelField::ALL.iter().map(guidance).collect(),
        ..Protocol::default()
    };
    // It is never called.
    protocol.model.endpoint = "http://127.0.0.1:8080/v1".to_owned();
    protocol.model.model = "self-test".to_owned();
    protocol
}

fn prediction() -> Value {
    json!({
        "context": {
            "reply_target": "",
            "active_topic": "",
            "expected_move": "",
            "explicit_constraints": "",
            "context_hypothesis": "",
        },
        "primary_action": "accept",
        "secondary_function": "none",
        "affective_mode": "neutral",
        "relational_move": "approach",
        "action_confidence": 0.7,
        "move_confidence": 0.7,
        "plan": {
            "content_points": ["agrees"],
            "style": "plain",
            "expected_characters": 3,
            "expected_messages": 1,
            "answer_predicted": ["Yes"],
        },
    })
}

fn completion(content: &Value) -> String {
    let choice = json!({"finish_reason": "stop", "message": {"content": content.to_string()}});
    json!({"model": "self-test", "choices": [choice]}).to_string()
}

#[test]
fn this_build_passes() {
    self_test().unwrap();
}
