//! The worked example of a lab: the made-up chat in `example/persona`, taken through every step by
//! the real commands.
//!
//! A script stands in for the model and for the labeller. It sees only what a request holds.

use sealbook_import::{Source, Table};
use sealbook_ledger::Result;
use sealbook_messages::{Language, tr};
use sealbook_study::persona::trial::LabelStage;
use sealbook_study::persona::{
    Allocation, ChatImport, LabStep, Protocol, Purge, RuleEdit, RunPurpose, Wording,
};
use sealbook_study::run::model::{Answered, CallSubject, Caller, Work};
use sealbook_study::study::{Command, Host, Study};
use serde_json::{Value, json};

use crate::templates;

macro_rules! file {
    ($stem:literal, $kind:literal) => {
        match Language::current() {
            Language::English => Source::new(
                concat!($stem, $kind),
                include_str!(concat!("../example/persona/", $stem, ".en", $kind)),
            ),
            Language::Korean => Source::new(
                concat!($stem, $kind),
                include_str!(concat!("../example/persona/", $stem, ".ko", $kind)),
            ),
        }
    };
}

/// The made-up chat, and whose messages are predicted.
pub fn chat() -> (Source, String) {
    (
        file!("chat", ".csv"),
        if Language::current() == Language::Korean {
            "미나"
        } else {
            "Mina"
        }
        .to_owned(),
    )
}

/// The chat, the starting rules and the candidates, for following the tutorial.
pub fn files() -> [Source; 3] {
    [
        chat().0,
        file!("rules", ".toml"),
        file!("candidates", ".toml"),
    ]
}

pub fn build(host: &mut Host) -> Result<Study> {
    let mut study = seeded(host)?;
    let [from, to] = ["2026-01-01", "2026-12-31"].map(str::to_owned);
    let steps = [
        LabStep::Freeze {
            attested_by: String::new(),
        },
        LabStep::Start(RunPurpose::Development),
        LabStep::Panel {
            focus: None,
            diagnosis: tr!("lab-example-diagnosis"),
        },
        LabStep::Candidates(RuleEdit::from_toml(&files()[2])?),
        LabStep::Start(RunPurpose::Screen),
        LabStep::Start(RunPurpose::Compare),
        LabStep::Start(RunPurpose::Stability),
        LabStep::Track,
        LabStep::Start(RunPurpose::Block),
        LabStep::Start(RunPurpose::Block),
        LabStep::Start(RunPurpose::Block),
        LabStep::Start(RunPurpose::Block),
        LabStep::Purge(Purge {
            procedure: tr!("lab-purge-procedure"),
            owner: tr!("lab-example-owner"),
            from,
            to,
            sharing: vec![],
        }),
        LabStep::Start(RunPurpose::Final),
    ];
    for step in steps {
        study.perform(None, &Command::Persona(step), &[], host)?;
        study.carry_on(host)?;
        while let Some(state) = study.lab_with_runs()?.open_run().map(|run| run.state) {
            let command = match Work::ALL.iter().find(|work| work.state() == state) {
                Some(work) => Command::AddReplies(replies(&study, *work)?),
                None => Command::Persona(LabStep::Reveal),
            };
            study.perform(None, &command, &[], host)?;
            study.carry_on(host)?;
        }
    }
    Ok(study)
}

/// Imported, allocated, and with P0.
fn seeded(host: &mut Host) -> Result<Study> {
    let mut study = Study::default();
    let (file, person) = chat();
    let model = Caller {
        endpoint: "http://127.0.0.1:8080/v1".to_owned(),
        model: "scripted-stand-in".to_owned(),
        ..templates::protocol().model
    };
    let protocol = Protocol {
        title: tr!("lab-example-title"),
        made_up: true,
        model,
        checks: 0,
        ..templates::protocol()
    }
    .solo();
    study.perform(
        None,
        &Command::ImportChat(
            ChatImport {
                person,
                protocol,
                ..ChatImport::default()
            }
            .into(),
        ),
        &[file],
        host,
    )?;
    let allocation = Allocation {
        evidence: Some(20),
        development: Some(24),
        blocks: Some(24),
        last: Some(12),
        ..Allocation::default()
    };
    for step in [
        LabStep::Allocate(allocation),
        LabStep::Seed(Wording::from_toml(&files()[1])?),
    ] {
        study.perform(None, &Command::Persona(step), &[], host)?;
    }
    Ok(study)
}

/// The script's replies to every open call of the latest run.
fn replies(study: &Study, work: Work) -> Result<Vec<Answered>> {
    let run = study.run(None)?;
    let lab = study.lab_with_runs()?.lab;
    let labels = Table::of_csv(&Source::new(
        "labels.csv",
        include_str!("../example/persona/labels.csv"),
    ))?;
    let lines = Table::of_csv(&Source::new(
        "replies.csv",
        include_str!("../example/persona/replies.csv"),
    ))?;
    let edits = RuleEdit::from_toml(&files()[2])?;
    let text_column = if Language::current() == Language::Korean {
        7
    } else {
        6
    };
    let answer = |subject: CallSubject| {
        let actual = &labels.rows[lab.place(subject.case()).0 as usize - 1];
        let of_kind = |kind: &str| {
            lines
                .rows
                .iter()
                .find(|row| row.cell(0) == actual.cell(1) && row.cell(1) == kind)
        };
        let content = match &subject {
            CallSubject::Labels {
                stage: LabelStage::Situation,
                ..
            } => json!({"tag": actual.cell(2)}),
            CallSubject::Labels { cell, stage } => {
                let shown = run
                    .shown_output(cell, false)
                    .filter(|_| !run.is_actual(cell));
                let line = lines
                    .rows
                    .iter()
                    .find(|row| Some(row.cell(text_column)) == shown.as_deref());
                let label =
                    |field: usize| line.map_or(actual.cell(3 + field), |row| row.cell(2 + field));
                let fit = |field: usize, otherwise| {
                    if label(field) == actual.cell(3 + field) {
                        "1"
                    } else {
                        otherwise
                    }
                };
                match stage {
                    LabelStage::Message => {
                        json!({"action": label(0), "function": label(1), "mode": label(2), "move": label(3)})
                    }
                    _ => {
                        json!({"relational": fit(3, "0.5"), "context": fit(0, "0"), "style": fit(2, "0.5")})
                    }
                }
            }
            _ => {
                let request = run.request(&subject)["messages"][0]["content"].to_string();
                let has = |rule: &Wording| request.contains(&rule.reaction);
                let kind = match actual.cell(1) {
                    "weekend" if has(&edits[2].rules[0]) => "overdone",
                    "worknight" if has(&edits[0].rules[0]) => "ruled",
                    "favour" if has(&edits[1].rules[0]) => "ruled",
                    "worknight" | "favour" | "food" => "naive",
                    _ if lab.seed.rules.iter().any(|rule| has(&rule.wording)) => "ruled",
                    _ => "naive",
                };
                let line = of_kind(kind).expect("the script covers every situation");
                prediction(
                    [2, 3, 4, 5].map(|column| line.cell(column)),
                    line.cell(text_column),
                )
            }
        };
        Answered::untimed(subject, completion(&content))
    };
    Ok(run
        .subjects(work)
        .into_iter()
        .filter(|subject| !run.is_answered(subject))
        .map(answer)
        .collect())
}

fn prediction([action, function, mode, relation]: [&str; 4], text: &str) -> Value {
    json!({
        "context": {"reply_target": "", "active_topic": "", "expected_move": "", "explicit_constraints": "", "context_hypothesis": ""},
        "primary_action": action, "secondary_function": function, "affective_mode": mode, "relational_move": relation,
        "action_confidence": 0.7, "move_confidence": 0.7,
        "plan": {"content_points": [action], "style": mode, "expected_characters": text.chars().count(), "expected_messages": 1, "answer_predicted": [text]},
    })
}

fn completion(content: &Value) -> String {
    json!({"model": "scripted-stand-in", "choices": [{"finish_reason": "stop", "message": {"content": content.to_string()}}]}).to_string()
}
