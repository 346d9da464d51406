//! What a condition's prompt and a case come to: the messages and the tools of one call.

use sealbook_import::content::Conversation;
use sealbook_import::{CaseRow, CaseTable};
use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Problem, Result, refused};
use sealbook_media::Media;

use super::api::Prompt;
use super::sent::{SentMessage, pieces_of, text_of_pieces};
use super::template::{fill, placeholders};
use super::{Caller, history, tools};
use crate::run::Run;
use crate::run::plan::Condition;

impl Run {
    /// Refused where the caller's API could not take the case as it is.
    pub(super) fn case_prompt(
        &self,
        condition: &Condition,
        caller: &Caller,
        (table, row): (&CaseTable, &CaseRow),
    ) -> Result<Prompt> {
        let template = condition.prompt.as_deref().unwrap_or_default();
        let field = |name: &str| table.field(row, name).unwrap_or_default().to_owned();
        if self.versions.rules == RulesVersion::V1 {
            return Ok(Prompt::of(text_messages(template, field)));
        }

        let messages = match table.conversation(row, "input") {
            Some(input) => conversation_messages(template, input, table, row)?,
            None => with_media(text_messages(template, field)),
        };
        let planned = tools::planned_tools(caller.tools.as_deref())?;
        let prompt = Prompt {
            tools: tools::joined_tools(planned, tools::case_tools(table, row)?),
            ..Prompt::of(messages)
        };
        caller.check_takes(&prompt)?;
        Ok(prompt)
    }

    /// For a draft, the first case that some condition or judge could not be sent.
    pub(crate) fn unsendable_case(&self) -> Option<Problem> {
        // Without its prompts, nobody can say which columns are sent.
        if self.versions.rules == RulesVersion::V1 || self.lacks_texts {
            return None;
        }
        let mut callers = Vec::new();
        for condition in &self.plan.conditions {
            // Settings that are wrong have a problem of their own.
            if let Some(caller) = self.plan.caller(condition)
                && caller.check().is_ok()
            {
                callers.push((condition, caller));
            }
        }
        if callers.is_empty() && self.plan.judges().next().is_none() {
            return None;
        }

        for (table, row) in self.cases().filter(|(table, row)| !is_plain(table, row)) {
            let problem = callers
                .iter()
                .find_map(|(condition, caller)| {
                    self.case_prompt(condition, caller, (table, row)).err()
                })
                .or_else(|| self.check_judges_take(table, row).err());
            if let Some(problem) = problem {
                return Some(self.of_case(&row.case, problem));
            }
        }
        None
    }

    /// Names the case that a problem is about.
    pub(super) fn of_case(&self, case: &str, mut problem: Problem) -> Problem {
        let named = refused!(
            "case-unsendable",
            case = self.own_id(case),
            cause = problem.message
        );
        problem.message = named.message;
        problem
    }
}

/// For an input that is a text. A prompt with slots is the whole message. One without is the system
/// message, and the input follows.
pub(super) fn text_messages(template: &str, field: impl Fn(&str) -> String) -> Vec<SentMessage> {
    if placeholders(template).next().is_some() {
        return vec![SentMessage::user_text(fill(template, field))];
    }
    let mut messages = vec![SentMessage::user_text(field("input"))];
    if !template.is_empty() {
        messages.insert(0, SentMessage::System(template.to_owned()));
    }
    messages
}

fn with_media(mut messages: Vec<SentMessage>) -> Vec<SentMessage> {
    if let Some(asked) = messages.last_mut() {
        *asked = SentMessage::User(pieces_of(&asked.text()));
    }
    messages
}

/// A prompt with a slot for the input rewrites the user's last message. Any other opens the system
/// message. Either way, every turn is sent.
fn conversation_messages(
    template: &str,
    input: &Conversation,
    table: &CaseTable,
    row: &CaseRow,
) -> Result<Vec<SentMessage>> {
    let mut messages = history::messages_of(&input.turns)?;
    let is_input = |name: &str| {
        let named = table.conversation(row, name);
        named.is_some_and(|named| named.turns == input.turns)
    };
    let field = |name: &str| table.field(row, name).unwrap_or_default().to_owned();

    if placeholders(template).any(is_input) {
        let asked = messages
            .iter_mut()
            .rfind(|message| matches!(message, SentMessage::User(_)))
            .ok_or_else(|| refused!("conversation-unasked"))?;
        let said = text_of_pieces(asked.pieces());
        let filled = fill(template, |name| {
            if is_input(name) {
                said.clone()
            } else {
                field(name)
            }
        });
        *asked = SentMessage::User(pieces_of(&filled));
    } else if !template.is_empty() {
        let system = fill(template, field);
        if Media::find_in(&system).next().is_some() {
            return Err(refused!("media-misplaced"));
        }
        match messages.first_mut() {
            Some(SentMessage::System(text)) => *text = format!("{system}\n\n{text}"),
            _ => messages.insert(0, SentMessage::System(system)),
        }
    }
    Ok(messages)
}

/// Whether a case is nothing but text, which every API takes.
fn is_plain(table: &CaseTable, row: &CaseRow) -> bool {
    let has_media = |text: &String| Media::find_in(text).next().is_some();
    row.conversations.is_empty()
        && !row.fields.values().any(has_media)
        && tools::case_tools(table, row).is_ok_and(|tools| tools.is_empty())
}
