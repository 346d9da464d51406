//! What a form can offer to choose in a table of votes, even one that cannot be read yet.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::VoteChoices;
use super::layout::{VoteLayout, WinnerColumns};
use super::meanings::is_only_a_name;
use crate::choices::Choices;
use crate::table::Table;

/// No form can ask about more.
const MOST_VALUES: usize = 24;

/// The columns of some tables of votes, and the values that say who won.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct VoteOutline {
    /// The columns that name the two systems, where they are known.
    pub sides: Option<[String; 2]>,
    /// The first table's other columns.
    pub columns: Vec<String>,
    /// The values of the winners' columns, but for those that can only be a system's name.
    pub values: BTreeSet<String>,
}

impl VoteOutline {
    /// Outlines tables, of which there is at least one.
    pub fn new(tables: &[Table], choices: &Choices, stated: &VoteChoices) -> Self {
        let mut outline = Self {
            columns: tables[0].columns.clone(),
            ..Self::default()
        };
        for table in tables {
            if let Ok(Some(layout)) = VoteLayout::find(table, choices, stated) {
                let sides = layout.sides.map(|side| table.columns[side].clone());
                outline.columns.retain(|name| !sides.contains(name));
                outline.add_values(table, &layout, &sides);
                outline.sides.get_or_insert(sides);
            }
        }
        outline
    }

    fn add_values(&mut self, table: &Table, layout: &VoteLayout, [first, second]: &[String; 2]) {
        if !matches!(
            layout.winner,
            WinnerColumns::One(_) | WinnerColumns::BothOrders(_)
        ) {
            return;
        }
        let mut seen = BTreeSet::new();
        for column in layout.winner_columns() {
            for row in &table.rows {
                let text = row.cell(column).trim();
                if !seen.insert(text) {
                    continue;
                }
                if self.values.len() == MOST_VALUES {
                    return;
                }
                let is_in_row = |&side: &usize| row.cell(side).trim().eq_ignore_ascii_case(text);
                if !(layout.sides.iter().any(is_in_row) && is_only_a_name(text, [first, second])) {
                    self.values.insert(text.to_owned());
                }
            }
        }
    }
}
