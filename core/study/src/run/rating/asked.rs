//! The questions of a plan that go into raters' packets, and the sections that they form.

use std::collections::BTreeSet;

use super::{PartSelection, Question, QuestionSection};
use crate::run::plan::{Plan, Scorer};

/// A question that raters get in packets.
pub struct PacketQuestion<'a> {
    /// What packets and returns call it.
    pub id: String,
    /// The metric's position in the plan.
    pub metric: usize,
    /// The metric's name.
    pub name: &'a str,
    /// What is asked.
    pub question: &'a Question,
}

impl PacketQuestion<'_> {
    /// The id of the free text that follows it, if one does.
    pub fn free_text_id(&self) -> Option<String> {
        let has_free_text = self.question.free_text.is_some();
        has_free_text.then(|| format!("{}-text", self.id))
    }
}

impl Plan {
    /// The question of each rated metric, in the plan's order. A judge's questions are in no
    /// packet.
    pub fn asked(&self) -> Vec<PacketQuestion<'_>> {
        let mut asked = Vec::new();
        for (index, metric) in self.metrics.iter().enumerate() {
            if metric.scorer == Scorer::Rating
                && let Some(question) = &metric.question
            {
                asked.push(PacketQuestion {
                    id: format!("q{}", asked.len() + 1),
                    metric: index,
                    name: &metric.name,
                    question,
                });
            }
        }
        asked
    }

    /// The sections that have a question.
    pub fn sections(&self) -> BTreeSet<QuestionSection> {
        self.asked()
            .iter()
            .map(|asked| asked.question.section())
            .collect()
    }

    /// The names of what a section's items show beside the output.
    pub fn shown_in(&self, section: QuestionSection) -> Vec<&str> {
        let mut names = Vec::new();
        let mut seen = BTreeSet::new();
        for asked in self.asked_in(section) {
            for name in &asked.question.show {
                if seen.insert(name) {
                    names.push(name.as_str());
                }
            }
        }
        names
    }

    /// The parts that a section's items show: those of any of its questions.
    pub fn selection_in(&self, section: QuestionSection) -> PartSelection {
        joint_selection(self.asked_in(section))
    }

    /// The parts that any packet shows.
    pub fn selection_for_people(&self) -> PartSelection {
        joint_selection(self.asked())
    }

    /// The ids of a section's questions, free texts included.
    pub(crate) fn questions_in(&self, section: QuestionSection) -> Vec<String> {
        let mut ids = Vec::new();
        for asked in self.asked_in(section) {
            ids.push(asked.id.clone());
            ids.extend(asked.free_text_id());
        }
        ids
    }

    fn asked_in(&self, section: QuestionSection) -> Vec<PacketQuestion<'_>> {
        let mut questions = self.asked();
        questions.retain(|asked| asked.question.section() == section);
        questions
    }
}

fn joint_selection(questions: Vec<PacketQuestion>) -> PartSelection {
    let mut selection = PartSelection::default();
    for PacketQuestion { question, .. } in questions {
        selection = selection.with(&question.parts, &question.fields);
    }
    selection
}
