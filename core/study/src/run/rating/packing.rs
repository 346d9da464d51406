//! From a key to its packet. A packet is never stored: its key and the run's texts give the same
//! bytes again.

use std::collections::{BTreeMap, BTreeSet};

use super::packet::{FORMAT, VERSION};
use super::{
    BlindItem, BlindOption, BlindQuestion, GUESS, KeyEntry, KnownItem, Packet, PacketQuestion,
    Passage, PassageKind, PracticeItem, QuestionKind, QuestionSection, REFERENCE, RatingUnit,
    Shows,
};
use crate::run::Run;
use crate::run::plan::Plan;

impl Packet {
    /// Makes the packet of a key that was just dealt, or that comes from [`Run::read_key`].
    pub fn build(run: &Run, rater: &str, with_reference: bool, key: &[KeyEntry]) -> Self {
        let packer = Packer::new(run, with_reference);
        let used: BTreeSet<&String> = key.iter().flat_map(|entry| &entry.questions).collect();
        let mut questions = run.plan.blind_questions();
        questions.retain(|question| used.contains(&question.id));
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            rater: rater.to_owned(),
            consent: run.plan.rating.consent.clone(),
            questions,
            practice: packer.practice(&used),
            items: key.iter().map(|entry| packer.item(entry)).collect(),
        }
    }
}

/// Makes the items of one round's packets.
struct Packer<'a> {
    run: &'a Run,
    with_reference: bool,
    /// The names of what each section's items show beside the output.
    shown: BTreeMap<QuestionSection, Vec<&'a str>>,
}

impl<'a> Packer<'a> {
    fn new(run: &'a Run, with_reference: bool) -> Self {
        let mut shown = BTreeMap::new();
        for section in run.plan.sections() {
            shown.insert(section, run.plan.shown_in(section));
        }
        Self {
            run,
            with_reference,
            shown,
        }
    }

    fn item(&self, entry: &KeyEntry) -> BlindItem {
        let shown = match &entry.shows {
            Shows::Rated(unit) => {
                let names = &self.shown[&unit.section(self.with_reference)];
                self.run.passages(names, unit)
            }
            Shows::Guessed(unit) if self.shows_input() => self.run.passages(&["input"], unit),
            Shows::Guessed(unit) => self.run.passages(&[], unit),
            Shows::Check(index) => self.known_passages(&self.run.plan.rating.checks[*index]),
        };
        BlindItem {
            id: entry.item.clone(),
            questions: entry.questions.clone(),
            shown,
        }
    }

    /// The practice items for the questions with these ids.
    fn practice(&self, used: &BTreeSet<&String>) -> Vec<PracticeItem> {
        let mut questions = self.run.plan.asked();
        questions.retain(|asked| used.contains(&asked.id));

        let mut practice = Vec::new();
        for item in &self.run.plan.rating.practice {
            let Some(asked) = questions.iter().find(|asked| asked.name == item.metric) else {
                continue;
            };
            practice.push(PracticeItem {
                question: asked.id.clone(),
                shown: self.known_passages(item),
                answer: item.answer.clone(),
                feedback: item.feedback.clone(),
            });
        }
        practice
    }

    fn known_passages(&self, item: &KnownItem) -> Vec<Passage> {
        let section = QuestionSection {
            with_reference: self.with_reference,
            is_pair: item.outputs.len() > 1,
        };
        let field = |name: &str| item.shown.get(name).map(String::as_str);
        passages(&self.shown[&section], field, item.outputs.clone())
    }

    fn shows_input(&self) -> bool {
        self.shown.values().any(|names| names.contains(&"input"))
    }
}

impl Run {
    /// All that a rater sees of a unit, whether a person or a model.
    pub fn passages(&self, names: &[&str], unit: &RatingUnit) -> Vec<Passage> {
        let field = |name: &str| match name {
            REFERENCE => self.labels.get(&unit.case).map(String::as_str),
            _ => self.case_field(&unit.case, name),
        };
        let with_reference = names.contains(&REFERENCE);
        let outputs = unit
            .cells()
            .map(|cell| self.shown_output(&cell, with_reference).unwrap_or_default())
            .collect();
        passages(names, field, outputs)
    }
}

fn passages<'a>(
    names: &[&str],
    field: impl Fn(&str) -> Option<&'a str>,
    outputs: Vec<String>,
) -> Vec<Passage> {
    let mut passages = Vec::new();
    for &name in names {
        let Some(text) = field(name) else { continue };
        let kind = match name {
            REFERENCE => PassageKind::Reference,
            "input" => PassageKind::Input,
            _ => PassageKind::Context,
        };
        passages.push(Passage {
            kind,
            title: (kind == PassageKind::Context).then(|| name.to_owned()),
            text: text.to_owned(),
        });
    }

    let kinds: &[PassageKind] = if outputs.len() > 1 {
        &[PassageKind::First, PassageKind::Second]
    } else {
        &[PassageKind::Output]
    };
    for (&kind, text) in kinds.iter().zip(outputs) {
        passages.push(Passage {
            kind,
            title: None,
            text,
        });
    }
    passages
}

impl Plan {
    /// Every question as raters see it. Its words come from the plan alone, since they are hashed.
    pub fn blind_questions(&self) -> Vec<BlindQuestion> {
        let mut questions = Vec::new();
        for asked in self.asked() {
            questions.push(scored_question(&asked));
            questions.extend(free_text_question(&asked));
        }
        questions.extend(self.guess_question());
        questions
    }

    fn guess_question(&self) -> Option<BlindQuestion> {
        let text = self.rating.guess.clone()?;
        let names = self.conditions.iter().map(|condition| BlindOption {
            label: condition.neutral_name.clone().unwrap_or_default(),
            description: String::new(),
        });
        Some(BlindQuestion {
            id: GUESS.to_owned(),
            kind: QuestionKind::Category,
            text,
            instructions: String::new(),
            options: names.collect(),
        })
    }
}

fn scored_question(asked: &PacketQuestion) -> BlindQuestion {
    let question = asked.question;
    let options = question.options.iter().map(|option| BlindOption {
        label: option.label.clone(),
        description: option.description.clone(),
    });
    BlindQuestion {
        id: asked.id.clone(),
        kind: question.kind,
        text: question.text.clone(),
        instructions: question.instructions.clone(),
        options: options.collect(),
    }
}

fn free_text_question(asked: &PacketQuestion) -> Option<BlindQuestion> {
    let free_text = asked.question.free_text.as_ref()?;
    Some(BlindQuestion {
        id: asked.free_text_id()?,
        kind: QuestionKind::FreeText,
        text: free_text.text.clone(),
        instructions: free_text.instructions.clone(),
        options: vec![],
    })
}
