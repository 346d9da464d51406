//! From a key to its packet. A packet is never stored: its key and the run's texts give the same
//! bytes again.

use std::collections::{BTreeMap, BTreeSet};

use super::packet::{FORMAT, VERSION};
use super::question::QuestionSection;
use super::*;
use crate::run::Run;
use crate::run::plan::Plan;

impl Packet {
    /// The key was just dealt, or comes from [`Run::read_key`].
    pub fn build(run: &Run, rater: &str, with_reference: bool, key: &[KeyEntry]) -> Self {
        let plan = &run.plan;
        let asked = run.plan.asked();
        let names: BTreeMap<QuestionSection, Vec<&str>> = plan
            .sections()
            .into_iter()
            .map(|section| (section, plan.shown_in(section)))
            .collect();
        let of_known = |item: &KnownItem| {
            let names = &names[&QuestionSection {
                with_reference,
                is_pair: item.outputs.len() > 1,
            }];
            passages(
                names,
                |name| item.shown.get(name).map(String::as_str),
                item.outputs.clone(),
            )
        };
        let has_input = names.values().flatten().any(|name| *name == "input");
        let item = |KeyEntry {
                        item,
                        questions,
                        shows,
                    }: &KeyEntry| BlindItem {
            id: item.clone(),
            questions: questions.clone(),
            shown: match shows {
                Shows::Rated(unit) => run.passages(&names[&unit.section(with_reference)], unit),
                Shows::Guessed(unit) => {
                    run.passages(if has_input { &["input"] } else { &[] }, unit)
                }
                Shows::Check(index) => of_known(&plan.rating.checks[*index]),
            },
        };

        let used: BTreeSet<&String> = key.iter().flat_map(|entry| &entry.questions).collect();
        let practice = plan.rating.practice.iter().filter_map(|item| {
            let asked = asked
                .iter()
                .find(|asked| asked.name == item.metric && used.contains(&asked.id))?;
            Some(PracticeItem {
                question: asked.id.clone(),
                shown: of_known(item),
                answer: item.answer.clone(),
                feedback: item.feedback.clone(),
            })
        });
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            rater: rater.to_owned(),
            consent: plan.rating.consent.clone(),
            questions: plan
                .blind_questions()
                .into_iter()
                .filter(|question| used.contains(&question.id))
                .collect(),
            practice: practice.collect(),
            items: key.iter().map(item).collect(),
        }
    }
}

impl Run {
    /// All that a rater sees of a unit, whether a person or a model.
    pub fn passages(&self, names: &[&str], unit: &RatingUnit) -> Vec<Passage> {
        let field = |name: &str| match name {
            REFERENCE => self.labels.get(&unit.case).map(String::as_str),
            _ => self
                .case(&unit.case)
                .and_then(|(table, row)| table.field(row, name)),
        };
        let outputs = unit
            .cells()
            .map(|cell| self.shown_output(&cell, names.contains(&REFERENCE)));
        passages(
            names,
            field,
            outputs.map(Option::unwrap_or_default).collect(),
        )
    }
}

fn passages<'a>(
    names: &[&str],
    field: impl Fn(&str) -> Option<&'a str>,
    outputs: Vec<String>,
) -> Vec<Passage> {
    let context = names.iter().filter_map(|&name| {
        let (kind, title) = match name {
            REFERENCE => (PassageKind::Reference, None),
            "input" => (PassageKind::Input, None),
            _ => (PassageKind::Context, Some(name.to_owned())),
        };
        Some(Passage {
            kind,
            title,
            text: field(name)?.to_owned(),
        })
    });
    let kinds = if outputs.len() > 1 {
        &[PassageKind::First, PassageKind::Second][..]
    } else {
        &[PassageKind::Output]
    };
    context
        .chain(kinds.iter().zip(outputs).map(|(&kind, text)| Passage {
            kind,
            title: None,
            text,
        }))
        .collect()
}

impl Plan {
    /// Every question as raters see it. Its words come from the plan alone, since they are hashed.
    pub fn blind_questions(&self) -> Vec<BlindQuestion> {
        let blind = |id, kind, text: &String, instructions: &str, options| BlindQuestion {
            id,
            kind,
            text: text.clone(),
            instructions: instructions.to_owned(),
            options,
        };
        let mut questions = Vec::new();
        for asked in self.asked() {
            let Question {
                kind,
                text,
                instructions,
                options,
                free_text,
                ..
            } = asked.question;
            let options = options.iter().map(|option| BlindOption {
                label: option.label.clone(),
                description: option.description.clone(),
            });
            questions.push(blind(
                asked.id.clone(),
                *kind,
                text,
                instructions,
                options.collect(),
            ));
            let free_text = asked.free_text_id().zip(free_text.as_ref());
            questions.extend(free_text.map(|(id, free)| {
                blind(
                    id,
                    QuestionKind::FreeText,
                    &free.text,
                    &free.instructions,
                    vec![],
                )
            }));
        }
        let names = self.conditions.iter().map(|condition| BlindOption {
            label: condition.neutral_name.clone().unwrap_or_default(),
            description: String::new(),
        });
        questions.extend(self.rating.guess.as_ref().map(|text| {
            blind(
                GUESS.to_owned(),
                QuestionKind::Category,
                text,
                "",
                names.collect(),
            )
        }));
        questions
    }
}
