//! The conversations in a table's cells. Each cell then holds the text that stands for its
//! conversation, so that whoever reads it as text gets an answer or a transcript, and never JSON.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use sealbook_ledger::{Problem, Result, bad_input, try_each};
use sealbook_messages::shell::flag;
use sealbook_messages::{some_of, tr};

use super::Sheet;
use crate::choices::Choices;
use crate::content::{Content, Conversation, Part, TurnRole, read_cell};
use crate::names::roles::{ColumnRole, ImportPurpose, key};

/// A table's conversations, by the positions of their row and their column.
pub(super) type CellConversations = HashMap<(usize, usize), Arc<Conversation>>;

/// The name of the column that is made for a table which has only transcripts.
const OPENING: &str = "input";

impl Sheet {
    pub(super) fn read_conversations(
        &mut self,
        purpose: ImportPurpose,
        choices: &Choices,
    ) -> Result<()> {
        for column in 0..self.roles.len() {
            let Some(speaker) = speaker_of(self.roles[column], choices) else {
                continue;
            };
            if choices.keeps_text(&self.table.columns[column]) {
                continue;
            }
            let found = self.conversations_in(column, speaker, purpose)?;
            self.note_conversations(column, &found);
            for (row, conversation) in found {
                self.put(row, column, conversation);
            }
        }
        if matches!(purpose, ImportPurpose::Outputs | ImportPurpose::Existing) {
            self.refuse_labels_as_outputs(choices)?;
        }
        match purpose {
            ImportPurpose::Cases => self.refuse_answered_inputs()?,
            ImportPurpose::Outputs if choices.wants_turns => self.refuse_ignored_turns(choices)?,
            ImportPurpose::Existing => self.add_openings(),
            _ => {}
        }
        Ok(())
    }

    /// The conversation that a cell's text stands for, if any.
    pub(super) fn conversation(&self, row: usize, column: usize) -> Option<&Arc<Conversation>> {
        self.conversations.get(&(row, column))
    }

    /// What a cell holds. `None` if it is blank.
    pub(super) fn content(&self, row: usize, column: usize) -> Option<Content> {
        let text = self.table.rows[row].cell(column);
        let conversation = self.conversation(row, column);
        (conversation.is_some() || !text.trim().is_empty()).then(|| Content::of(text, conversation))
    }

    /// Each with the position of its row.
    fn conversations_in(
        &self,
        column: usize,
        speaker: TurnRole,
        purpose: ImportPurpose,
    ) -> Result<Vec<(usize, Conversation)>> {
        let table = &self.table;
        let mut found = Vec::new();
        try_each(table.rows.iter().enumerate(), |(position, row)| {
            match read_cell(row.cell(column), speaker) {
                Ok(read) => found.extend(read.map(|conversation| (position, conversation))),
                // No score of a quick comparison rests on a text.
                Err(_) if purpose == ImportPurpose::Compare => {}
                Err(problem) => {
                    return Err(with_way_out(problem, &table.columns[column]).at(&table.place(row)));
                }
            }
            Ok(())
        })?;
        Ok(found)
    }

    fn put(&mut self, row: usize, column: usize, conversation: Conversation) {
        let conversation = Arc::new(conversation);
        let content = Content::Conversation(Arc::clone(&conversation));
        let text = match self.roles[column] {
            ColumnRole::Output => content.answer().unwrap_or_default(),
            ColumnRole::Label => content.as_label(),
            _ => content.transcript(),
        };
        self.table.rows[row].set_cell(column, &text);
        self.conversations.insert((row, column), conversation);
    }

    /// A training example ends with its answer, which a system would be sent. A conversation that is
    /// itself asked about has a label of another kind.
    fn refuse_answered_inputs(&self) -> Result<()> {
        let Some(input) = self.column(ColumnRole::Input) else {
            return Ok(());
        };
        let label = self.column(ColumnRole::Label);
        for (position, row) in self.table.rows.iter().enumerate() {
            let Some(answer) = self
                .conversation(position, input)
                .and_then(|asked| asked.answer())
            else {
                continue;
            };
            if label.is_none_or(|label| row.cell(label).trim() == answer.trim()) {
                let problem = bad_input!("content-input-answered");
                let column = &self.table.columns[input];
                return Err(with_way_out(problem, column).at(&self.table.place(row)));
            }
        }
        Ok(())
    }

    /// Beside transcripts that end otherwise, a column called `answer` is as likely the right one.
    fn refuse_labels_as_outputs(&self, choices: &Choices) -> Result<()> {
        let Some(output) = self.column(ColumnRole::Output) else {
            return Ok(());
        };
        let name = &self.table.columns[output];
        if !ColumnRole::Label.is_called(name) || is_chosen(name, choices) {
            return Ok(());
        }
        for column in self.columns(ColumnRole::Ignore) {
            let transcripts = &self.table.columns[column];
            if is_chosen(transcripts, choices) || choices.keeps_text(transcripts) {
                continue;
            }
            let differing = self.table.rows.iter().find(|row| {
                let given = row.cell(output).trim();
                // An answer may have been cut out of the last message, or have reasoning before it.
                answer_in(row.cell(column))
                    .is_some_and(|said| !said.contains(given) && !given.ends_with(said.trim()))
            });
            if let Some(row) = differing {
                let mut problem = bad_input!(
                    "content-output-unclear",
                    answers = name,
                    column = transcripts
                );
                problem.command = Some(flag("--output", transcripts));
                return Err(problem.at(&self.table.place(row)));
            }
        }
        Ok(())
    }

    /// The outputs' column may hold only the answers, with the turns in another.
    fn refuse_ignored_turns(&self, choices: &Choices) -> Result<()> {
        let mut read = self.conversations.keys();
        if read.any(|&(_, column)| self.roles[column] == ColumnRole::Output) {
            return Ok(());
        }
        for column in self.columns(ColumnRole::Ignore) {
            let name = &self.table.columns[column];
            let is_answered = |cell: &str| answer_in(cell).is_some();
            if !is_chosen(name, choices) && self.table.cells(column).any(is_answered) {
                let mut problem = bad_input!("content-turns-ignored", column = name);
                problem.command = Some(flag("--output", name));
                return Err(problem.at(&self.table.name));
            }
        }
        Ok(())
    }

    fn note_conversations(&mut self, column: usize, found: &[(usize, Conversation)]) {
        if found.is_empty() {
            return;
        }
        let name = &self.table.columns[column];
        let notes = &mut self.table.notes;
        notes.push(tr!(
            "note-conversations",
            column = name,
            count = found.len()
        ));

        let conversations = || found.iter().map(|(_, conversation)| conversation);
        let unanswered = conversations()
            .filter(|conversation| conversation.answer().is_none())
            .count();
        if unanswered > 0 && self.roles[column] == ColumnRole::Output {
            notes.push(tr!("note-unanswered", column = name, count = unanswered));
        }
        let kinds: BTreeSet<&String> = conversations().flat_map(unknown_kinds).collect();
        if !kinds.is_empty() {
            let kinds = some_of(kinds);
            notes.push(tr!("note-unknown-parts", column = name, kinds = kinds));
        }
    }

    /// A table of whole transcripts needs no inputs beside them: each begins with its own.
    fn add_openings(&mut self) {
        let has_input = [ColumnRole::Input, ColumnRole::Field]
            .iter()
            .any(|role| self.roles.contains(role));
        let Some(output) = self.column(ColumnRole::Output) else {
            return;
        };
        if has_input || self.table.column_called(OPENING).is_some() {
            return;
        }
        let opening_of = |row| question_of(self.conversation(row, output)?);
        let openings: Option<Vec<Conversation>> =
            (0..self.table.rows.len()).map(opening_of).collect();
        let Some(openings) = openings else {
            return;
        };

        let column = self.roles.len();
        self.table.columns.push(OPENING.to_owned());
        self.roles.push(ColumnRole::Input);
        for (row, opening) in openings.into_iter().enumerate() {
            self.put(row, column, opening);
        }
        self.table.notes.push(tr!("note-openings"));
    }
}

/// Whose a bare list of parts is, in a column that can hold conversations.
fn speaker_of(role: ColumnRole, choices: &Choices) -> Option<TurnRole> {
    match role {
        ColumnRole::Input | ColumnRole::Field => Some(TurnRole::User),
        ColumnRole::Label => Some(TurnRole::Assistant),
        ColumnRole::Output if !choices.abridges_texts => Some(TurnRole::Assistant),
        _ => None,
    }
}

/// Whether the user has said what this column is.
fn is_chosen(column: &str, choices: &Choices) -> bool {
    choices
        .roles
        .keys()
        .any(|chosen| key(chosen) == key(column))
}

/// The final answer of the conversation in a cell that has not been read.
fn answer_in(cell: &str) -> Option<String> {
    read_cell(cell, TurnRole::Assistant).ok()??.answer()
}

fn with_way_out(mut problem: Problem, column: &str) -> Problem {
    let hints = problem.hint.into_iter().chain([tr!("content-as-text")]);
    problem.hint = Some(hints.collect::<Vec<_>>().join(" "));
    problem.command = Some(flag("--as-text", column));
    problem
}

fn unknown_kinds(conversation: &Conversation) -> impl Iterator<Item = &String> {
    let parts = conversation.turns.iter().flat_map(|turn| &turn.parts);
    parts.filter_map(|part| match part {
        Part::Other { kind, .. } => Some(kind),
        _ => None,
    })
}

/// What the user says before the first reply. A system prompt belongs to a condition.
fn question_of(transcript: &Conversation) -> Option<Conversation> {
    let mut turns = transcript.opening(None).to_vec();
    turns.retain(|turn| turn.role == TurnRole::User);
    (!turns.is_empty()).then(|| Conversation {
        turns,
        ..Conversation::default()
    })
}
