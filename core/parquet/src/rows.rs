//! Putting the columns' values together again as rows.

use sealbook_ledger::{Result, limits};

use crate::budget::too_large;
use crate::columns::LeafColumn;
use crate::damage::inconsistent;
use crate::scalars::quoted;
use crate::schema::{Levels, NamedNode, Nesting, SchemaNode};

/// Writes JSON Lines, and refuses columns that do not hold exactly this many rows.
pub fn write(fields: &[NamedNode], columns: &mut [LeafColumn], rows: usize) -> Result<String> {
    let mut writer = RowWriter {
        columns,
        row: 0,
        json: String::new(),
    };
    while writer.row < rows {
        writer.object(fields)?;
        writer.json.push('\n');
        writer.row += 1;
        if writer.columns.iter().any(|column| column.repetition() != 0) {
            return Err(inconsistent());
        }
    }
    if !writer.columns.iter().all(LeafColumn::is_used_up) {
        return Err(inconsistent());
    }
    Ok(writer.json)
}

struct RowWriter<'a> {
    columns: &'a mut [LeafColumn],
    row: usize,
    json: String,
}

impl RowWriter<'_> {
    fn value(&mut self, node: &SchemaNode) -> Result<()> {
        // Names are written for each value, so the rows can be far larger than their columns.
        if self.json.len() as u64 > limits::FILE_BYTES {
            return Err(too_large());
        }
        if self.skip_unless_defined(node, node.definition)? {
            self.json.push_str("null");
            return Ok(());
        }
        match &node.nesting {
            Nesting::Leaf => self.json += self.columns[node.leaves.start].take_value()?,
            Nesting::Counter { start, step } => {
                self.json += &(start + step * self.row as i64).to_string();
            }
            Nesting::Object(members) => self.object(members)?,
            Nesting::List(levels, item) => {
                self.json.push('[');
                self.entries(node, *levels, |writer| writer.value(item))?;
                self.json.push(']');
            }
            Nesting::Map(levels, pair) => {
                self.json.push('{');
                self.entries(node, *levels, |writer| writer.map_entry(pair))?;
                self.json.push('}');
            }
        }
        Ok(())
    }

    fn object(&mut self, members: &[NamedNode]) -> Result<()> {
        self.json.push('{');
        for (index, member) in members.iter().enumerate() {
            if index > 0 {
                self.json.push(',');
            }
            self.json += &quoted(&member.name);
            self.json.push(':');
            self.value(&member.node)?;
        }
        self.json.push('}');
        Ok(())
    }

    /// The entries of a list or a map, with commas between them.
    fn entries(
        &mut self,
        node: &SchemaNode,
        levels: Levels,
        write_entry: impl Fn(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.skip_unless_defined(node, levels.definition)? {
            return Ok(());
        }
        write_entry(self)?;
        while self.columns[node.leaves.start].repetition() == levels.repetition {
            self.json.push(',');
            write_entry(self)?;
        }
        Ok(())
    }

    fn map_entry(&mut self, [key, value]: &[SchemaNode; 2]) -> Result<()> {
        let key = self.columns[key.leaves.start].take_value()?;
        if key.starts_with('"') {
            self.json += key;
        } else {
            self.json += &quoted(key);
        }
        self.json.push(':');
        self.value(value)
    }

    /// Whether there is nothing at this level. Each leaf then has one slot that says so.
    fn skip_unless_defined(&mut self, node: &SchemaNode, definition: i16) -> Result<bool> {
        let leaves = &mut self.columns[node.leaves.clone()];
        let Some(first) = leaves.first() else {
            return Ok(false);
        };
        if first.definition()? >= definition {
            return Ok(false);
        }
        for leaf in leaves {
            leaf.skip_null();
        }
        Ok(true)
    }
}
