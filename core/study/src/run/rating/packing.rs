//! From a key to its packet. A packet is never stored: its key and the run's texts give the same
//! bytes again.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_import::content::Content;
use sealbook_ledger::MediaFiles;
use sealbook_ledger::versions::RulesVersion;

use super::packet::{CONTENT_VERSION, FORMAT, PLAIN_VERSION};
use super::passages::{case_passages, output_passages};
use super::{
    BlindItem, BlindOption, BlindQuestion, GUESS, KeyEntry, KnownItem, Packet, PacketQuestion,
    PartSelection, Passage, PracticeItem, QuestionKind, QuestionSection, Shows,
};
use crate::run::Run;
use crate::run::plan::Plan;

impl Packet {
    /// Makes the packet of a key that was just dealt, or that comes from [`Run::read_key`].
    /// It has its hash, but not yet its images and clips.
    pub fn build(run: &Run, rater: &str, with_reference: bool, key: &[KeyEntry]) -> Self {
        let packer = Packer::new(run, with_reference);
        let used: BTreeSet<&String> = key.iter().flat_map(|entry| &entry.questions).collect();
        let mut questions = run.plan.blind_questions();
        questions.retain(|question| used.contains(&question.id));
        let mut packet = Self {
            format: FORMAT.to_owned(),
            version: PLAIN_VERSION,
            rater: rater.to_owned(),
            consent: run.plan.rating.consent.clone(),
            questions,
            practice: packer.practice(&used),
            items: key.iter().map(|entry| packer.item(entry)).collect(),
            media: MediaFiles::default(),
        };
        let has_content =
            |passage: &Passage| !passage.turns.is_empty() || !passage.media().is_empty();
        if run.versions.rules != RulesVersion::V1 && packet.passages().any(has_content) {
            packet.version = CONTENT_VERSION;
        }
        packet
    }
}

/// Makes the items of one round's packets.
struct Packer<'a> {
    run: &'a Run,
    with_reference: bool,
    /// The names of what each section's items show beside the output.
    shown: BTreeMap<QuestionSection, Vec<&'a str>>,
    /// The parts that each section's items show.
    selections: BTreeMap<QuestionSection, PartSelection>,
}

impl<'a> Packer<'a> {
    fn new(run: &'a Run, with_reference: bool) -> Self {
        let mut shown = BTreeMap::new();
        let mut selections = BTreeMap::new();
        for section in run.plan.sections() {
            selections.insert(section, run.plan.selection_in(section));
            shown.insert(section, run.plan.shown_in(section));
        }
        Self {
            run,
            with_reference,
            shown,
            selections,
        }
    }

    fn item(&self, entry: &KeyEntry) -> BlindItem {
        let shown = match &entry.shows {
            Shows::Rated(unit) => {
                let section = unit.section(self.with_reference);
                let selection = &self.selections[&section];
                self.run
                    .selected_passages(&self.shown[&section], selection, unit)
            }
            Shows::Guessed(unit) => {
                let names: &[&str] = if self.shows_input() { &["input"] } else { &[] };
                let selection = self.run.plan.selection_for_people();
                self.run.selected_passages(names, &selection, unit)
            }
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
        let usual = PartSelection::usual();
        let case_text = |name: &str| item.shown.get(name).cloned().map(Content::Text);
        let output = |text: &String| usual.of_output(&Content::Text(text.clone()), None);
        let mut passages = case_passages(&self.shown[&section], &usual, case_text);
        passages.extend(output_passages(item.outputs.iter().map(output).collect()));
        passages
    }

    fn shows_input(&self) -> bool {
        self.shown.values().any(|names| names.contains(&"input"))
    }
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
