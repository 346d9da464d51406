//! A case's conversation as messages that a model can go on from.

use sealbook_import::content::{Part, ToolCall, ToolResult, Turn, TurnRole};
use sealbook_ledger::{Result, refused};
use sealbook_messages::excerpt;

use super::sent::{SentCall, SentMessage, SentPiece, pieces_of, push_unless_blank};

/// Refuses what could be sent only by leaving something out. Earlier reasoning is the exception:
/// no service takes back any but its own.
pub(super) fn messages_of(turns: &[Turn]) -> Result<Vec<SentMessage>> {
    let mut history = SentHistory::default();
    for turn in turns {
        history.add_turn(turn)?;
    }
    history.check_answered()?;
    match history.messages.last() {
        Some(SentMessage::User(_) | SentMessage::ToolResult { .. }) => Ok(history.messages),
        _ => Err(refused!("conversation-over")),
    }
}

#[derive(Default)]
struct SentHistory<'a> {
    messages: Vec<SentMessage>,
    call_count: usize,
    /// The calls that have no result yet, each with the id that it is sent under.
    open_calls: Vec<(&'a ToolCall, String)>,
}

impl<'a> SentHistory<'a> {
    fn add_turn(&mut self, turn: &'a Turn) -> Result<()> {
        let mut pieces = Vec::new();
        for part in &turn.parts {
            match part {
                Part::ToolCall(call) => {
                    self.add_speech(turn.role, std::mem::take(&mut pieces))?;
                    self.add_call(call)?;
                }
                Part::ToolResult(result) => {
                    self.add_speech(turn.role, std::mem::take(&mut pieces))?;
                    self.add_result(result)?;
                }
                _ => add_pieces(&mut pieces, part)?,
            }
        }
        self.add_speech(turn.role, pieces)
    }

    fn add_speech(&mut self, role: TurnRole, pieces: Vec<SentPiece>) -> Result<()> {
        if pieces.is_empty() {
            return Ok(());
        }
        let spoken = SentMessage::User(pieces);
        if matches!(role, TurnRole::User | TurnRole::Tool) {
            self.check_answered()?;
            self.messages.push(spoken);
            return Ok(());
        }
        if spoken.media().next().is_some() {
            return Err(refused!("media-misplaced"));
        }

        let said = spoken.text();
        match (role, self.messages.last_mut()) {
            (TurnRole::System, Some(SentMessage::System(text)))
            | (TurnRole::Assistant, Some(SentMessage::Assistant { text, .. })) => {
                add_paragraph(text, &said)
            }
            (TurnRole::System, _) => {
                self.check_answered()?;
                self.messages.push(SentMessage::System(said));
            }
            _ => self.begin_reply(said, Vec::new())?,
        }
        Ok(())
    }

    fn begin_reply(&mut self, text: String, calls: Vec<SentCall>) -> Result<()> {
        self.check_answered()?;
        self.messages.push(SentMessage::Assistant { text, calls });
        Ok(())
    }

    fn add_call(&mut self, call: &'a ToolCall) -> Result<()> {
        // Services refuse each other's ids. Nine letters and digits suit them all.
        self.call_count += 1;
        let id = format!("call{:05}", self.call_count);
        let arguments = match call.arguments.trim() {
            "" => "{}",
            _ => call.arguments.as_str(),
        };
        let sent = SentCall {
            id: id.clone(),
            name: call.name.clone(),
            arguments: arguments.to_owned(),
        };
        match self.messages.last_mut() {
            Some(SentMessage::Assistant { calls, .. }) => calls.push(sent),
            _ => self.begin_reply(String::new(), vec![sent])?,
        }
        self.open_calls.push((call, id));
        Ok(())
    }

    fn add_result(&mut self, result: &ToolResult) -> Result<()> {
        let answered = self
            .open_calls
            .iter()
            .position(|(call, _)| is_answered_by(call, result));
        let Some(position) = answered else {
            return Err(refused!("tool-result-stray"));
        };
        let (_, call_id) = self.open_calls.remove(position);
        let mut pieces = Vec::new();
        for part in &result.parts {
            add_pieces(&mut pieces, part)?;
        }
        self.messages.push(SentMessage::ToolResult {
            call_id,
            pieces,
            is_error: result.is_error,
        });
        Ok(())
    }

    fn check_answered(&self) -> Result<()> {
        match self.open_calls.first() {
            Some((call, _)) => Err(refused!(
                "tool-call-unanswered",
                tool = excerpt(&call.name, 64)
            )),
            None => Ok(()),
        }
    }
}

/// Without ids, a result belongs to the earliest open call of its tool.
fn is_answered_by(call: &ToolCall, result: &ToolResult) -> bool {
    match (&call.id, &result.id) {
        (Some(call_id), Some(result_id)) => call_id == result_id,
        _ => result.name.as_ref().is_none_or(|name| *name == call.name),
    }
}

fn add_pieces(pieces: &mut Vec<SentPiece>, part: &Part) -> Result<()> {
    match part {
        Part::Text { text } => {
            for piece in pieces_of(text) {
                match piece {
                    SentPiece::Text(text) => push_unless_blank(pieces, &text),
                    media => pieces.push(media),
                }
            }
        }
        Part::Media { media } => pieces.push(SentPiece::Media(*media)),
        Part::Reasoning { .. } => {}
        Part::ToolCall(_) | Part::ToolResult(_) => return Err(refused!("tool-result-stray")),
        Part::Other { kind, .. } => {
            return Err(refused!("part-unsendable", kind = excerpt(kind, 40)));
        }
    }
    Ok(())
}

fn add_paragraph(text: &mut String, paragraph: &str) {
    if !text.is_empty() {
        text.push_str("\n\n");
    }
    text.push_str(paragraph);
}
