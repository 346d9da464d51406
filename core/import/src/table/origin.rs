//! What is known of a table because another tool wrote it.

use sealbook_messages::tr;

use crate::direction::Direction;
use crate::names::roles::ColumnRole;

/// What a tool's format says of a table.
#[derive(Debug)]
pub(crate) struct Origin {
    pub tool: Tool,
    /// By column.
    pub roles: Vec<ColumnRole>,
    /// The condition that the whole table is.
    pub name: Option<String>,
    /// Its model, prompt and the like.
    pub traits: Vec<String>,
    /// The metrics whose direction the file itself shows.
    pub directions: Vec<(String, Direction)>,
}

impl Origin {
    /// Which way a metric is better, where the file or its tool settles that.
    pub fn direction_of(&self, metric: &str) -> Option<Direction> {
        let shown = self.directions.iter().find(|(name, _)| name == metric);
        match shown {
            Some((_, direction)) => Some(*direction),
            None => (self.tool.is_higher_better)(metric).then_some(Direction::Maximize),
        }
    }
}

/// Another evaluation tool. Each is a constant in its own file under `tools`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tool {
    /// Selects its wording in the messages.
    pub id: &'static str,
    /// Whether its first score is the one that it reports as the result.
    pub puts_main_score_first: bool,
    /// Whether the tool itself settles that more of this metric is better.
    pub is_higher_better: fn(&str) -> bool,
}

impl Tool {
    /// A tool whose format says nothing about its metrics.
    pub const fn new(id: &'static str) -> Self {
        Self {
            id,
            puts_main_score_first: false,
            is_higher_better: |_| false,
        }
    }

    pub fn name(self) -> String {
        tr!("tool", tool = self.id)
    }
}

impl PartialEq for Tool {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
