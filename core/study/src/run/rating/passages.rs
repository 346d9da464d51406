//! All that a rater sees of one output or pair, whether a person or a model.

use sealbook_import::content::Content;

use super::selection::take_common_opening;
use super::{
    PartSelection, Passage, PassageKind, Question, REFERENCE, RatingUnit, ShownContent, ShownTurn,
    TurnKind,
};
use crate::run::{Cell, Run};

impl Run {
    /// What one question shows of a unit.
    pub fn passages_for(&self, question: &Question, unit: &RatingUnit) -> Vec<Passage> {
        let names: Vec<&str> = question.show.iter().map(String::as_str).collect();
        self.selected_passages(&names, &question.selection(), unit)
    }

    /// The usual parts of a unit, after those of its case's texts that are named.
    pub fn passages(&self, names: &[&str], unit: &RatingUnit) -> Vec<Passage> {
        self.selected_passages(names, &PartSelection::usual(), unit)
    }

    /// The chosen parts of a unit, after those of its case's texts that are named.
    pub fn selected_passages(
        &self,
        names: &[&str],
        selection: &PartSelection,
        unit: &RatingUnit,
    ) -> Vec<Passage> {
        let case_text = |name: &str| match name {
            REFERENCE => self.label_content(&unit.case),
            _ => self.case_content(&unit.case, name),
        };
        let with_reference = names.contains(&REFERENCE);
        let outputs = unit
            .cells()
            .map(|cell| self.shown_turns(&cell, selection, with_reference))
            .collect();
        let mut passages = case_passages(names, selection, case_text);
        passages.extend(output_passages(outputs));
        passages
    }

    /// The chosen parts of a cell's output.
    pub fn shown_turns(
        &self,
        cell: &Cell,
        selection: &PartSelection,
        with_reference: bool,
    ) -> Vec<ShownTurn> {
        let output = self.outputs.get(cell);
        if let Some(conversation) = output.and_then(|output| output.conversation.clone()) {
            let input = self.case_content(&cell.case, "input");
            return selection.of_output(&Content::Conversation(conversation), input.as_ref());
        }
        let text = self.shown_output(cell, with_reference).unwrap_or_default();
        let reasoning = output.and_then(|output| output.reasoning.as_deref());
        let mut turns = Vec::from_iter(selection.of_reasoning(reasoning));
        turns.extend(selection.of_output(&Content::Text(text), None));
        turns
    }

    /// The chosen fields that no output and no input has, most likely for a slip of the pen.
    pub fn absent_fields<'a>(&self, selection: &'a PartSelection) -> Vec<&'a String> {
        if self.lacks_texts || self.outputs.is_empty() {
            return Vec::new();
        }
        let is_absent = |name: &&String| {
            let outputs = self
                .outputs
                .values()
                .flat_map(|output| &output.conversation);
            let inputs = self.cases().flat_map(|(_, row)| row.conversations.values());
            let mut all = outputs.chain(inputs);
            !all.any(|conversation| conversation.fields.contains_key(*name))
        };
        selection.fields().filter(is_absent).collect()
    }
}

/// A passage for each name that the case has a text for.
pub(super) fn case_passages(
    names: &[&str],
    selection: &PartSelection,
    case_text: impl Fn(&str) -> Option<Content>,
) -> Vec<Passage> {
    let mut passages = Vec::new();
    for &name in names {
        let Some(content) = case_text(name) else {
            continue;
        };
        if name == REFERENCE {
            let turns = selection.of_reference(&content);
            passages.push(said_by_assistant(PassageKind::Reference, turns));
            continue;
        }
        let shown = ShownContent::of_turns(selection.of_input(&content), TurnKind::User);
        passages.push(match name {
            "input" => Passage::new(PassageKind::Input, None, shown),
            _ => Passage::new(PassageKind::Context, Some(name.to_owned()), shown),
        });
    }
    passages
}

/// Of one output, or of two after what they both begin with.
pub(super) fn output_passages(outputs: Vec<Vec<ShownTurn>>) -> Vec<Passage> {
    let mut outputs = outputs.into_iter();
    let mut first = outputs.next().unwrap_or_default();
    let Some(mut second) = outputs.next() else {
        return vec![said_by_assistant(PassageKind::Output, first)];
    };

    let mut passages = Vec::new();
    let opening = take_common_opening(&mut first, &mut second);
    if !opening.is_empty() {
        passages.push(said_by_assistant(PassageKind::Opening, opening));
    }
    passages.push(said_by_assistant(PassageKind::First, first));
    passages.push(said_by_assistant(PassageKind::Second, second));
    passages
}

fn said_by_assistant(kind: PassageKind, turns: Vec<ShownTurn>) -> Passage {
    let shown = ShownContent::of_turns(turns, TurnKind::Assistant);
    Passage::new(kind, None, shown)
}
