//! Where an output's own turns begin. A transcript usually starts by repeating its input, and what
//! it repeats is not the system's work.

use super::model::{Content, Conversation, Turn, TurnRole};
use super::text::{text_of, tool_calls};

impl Conversation {
    /// An output's turns after its [`Self::opening`].
    pub fn own_turns(&self, input: Option<&Content>) -> &[Turn] {
        &self.turns[self.opening(input).len()..]
    }

    /// The turns at an output's start that repeat its input, with the system's and the user's turns
    /// before the first reply to it.
    pub fn opening(&self, input: Option<&Content>) -> &[Turn] {
        let repeated = input.map_or(0, |input| {
            let asked = input.turns(TurnRole::User);
            if first_speaker(&self.turns) != first_speaker(&asked) {
                return 0;
            }
            end_of_repeat(&self.turns, &asked)
                .or_else(|| end_of_question(&self.turns, &asked))
                .unwrap_or(0)
        });
        let prompts = self.turns[repeated..]
            .iter()
            .take_while(|turn| matches!(turn.role, TurnRole::System | TurnRole::User));
        &self.turns[..repeated + prompts.count()]
    }
}

/// Where the first copy of all the input's turns ends. Examples may stand before it.
fn end_of_repeat(turns: &[Turn], asked: &[Turn]) -> Option<usize> {
    let asked: Vec<&Turn> = asked.iter().filter(|turn| is_spoken(turn)).collect();
    if asked.is_empty() {
        return None;
    }
    let spoken: Vec<usize> = (0..turns.len())
        .filter(|&position| is_spoken(&turns[position]))
        .collect();
    let copy = spoken.windows(asked.len()).find(|positions| {
        let mut side_by_side = positions.iter().zip(&asked);
        side_by_side.all(|(&position, original)| repeats(&turns[position], original))
    })?;
    Some(copy[asked.len() - 1] + 1)
}

/// Where the input's last question ends, in an output that shortened the history before it.
fn end_of_question(turns: &[Turn], asked: &[Turn]) -> Option<usize> {
    let question = asked.iter().rfind(|turn| turn.role == TurnRole::User)?;
    let position = turns.iter().position(|turn| repeats(turn, question))?;
    Some(position + 1)
}

/// Each condition may have a system prompt of its own.
fn is_spoken(turn: &Turn) -> bool {
    turn.role != TurnRole::System
}

fn first_speaker(turns: &[Turn]) -> Option<TurnRole> {
    Some(turns.iter().find(|turn| is_spoken(turn))?.role)
}

fn repeats(turn: &Turn, original: &Turn) -> bool {
    if turn.role != original.role {
        return false;
    }
    let said = text_of(&turn.parts);
    let first_said = text_of(&original.parts);
    // A prompt may be wrapped around the user's words.
    if turn.role == TurnRole::User {
        return said.contains(first_said.trim());
    }
    said.trim() == first_said.trim() && tools_called(turn) == tools_called(original)
}

fn tools_called(turn: &Turn) -> Vec<&str> {
    let calls = tool_calls(std::slice::from_ref(turn));
    calls.map(|call| call.name.as_str()).collect()
}
