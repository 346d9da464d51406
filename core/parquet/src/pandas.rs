//! A data frame's index, which pandas stores last, or only describes in the metadata.

use parquet::file::metadata::FileMetaData;
use serde_json::Value;

use crate::schema::{NamedNode, Nesting, SchemaNode};

/// Puts the index first, under the names that it has after a round trip through CSV.
pub fn with_index(file: &FileMetaData, mut fields: Vec<NamedNode>, rows: usize) -> Vec<NamedNode> {
    let mut index = Vec::new();
    for (level, description) in index_descriptions(file).iter().enumerate() {
        let unnamed = format!("Unnamed: {level}");
        let is_free = |name: &str| fields.iter().all(|field| field.name != name);
        let Some(stored_name) = description.as_str() else {
            let name = description["name"].as_str().unwrap_or(&unnamed);
            if is_free(name) {
                index.extend(counter(name, description, rows));
            }
            continue;
        };
        let is_renamed = stored_name.starts_with("__index_level_") && is_free(&unnamed);
        if let Some(position) = fields.iter().position(|field| field.name == stored_name) {
            let mut field = fields.remove(position);
            if is_renamed {
                field.name = unnamed;
            }
            index.push(field);
        }
    }
    index.extend(fields);
    index
}

/// For each level, the name of its column or the ends of its range.
fn index_descriptions(file: &FileMetaData) -> Vec<Value> {
    let mut entries = file.key_value_metadata().into_iter().flatten();
    let text = entries
        .find(|entry| entry.key == "pandas")
        .and_then(|entry| entry.value.as_deref());
    let frame: Value = serde_json::from_str(text.unwrap_or_default()).unwrap_or_default();
    frame["index_columns"]
        .as_array()
        .cloned()
        .unwrap_or_default()
}

/// `None` if the range does not fit the rows. A table that is filtered keeps its old metadata.
fn counter(name: &str, range: &Value, rows: usize) -> Option<NamedNode> {
    let start = range["start"].as_i64()?;
    let step = range["step"].as_i64()?;
    let stop = range["stop"].as_i64()?;
    let after_last = step.checked_mul(rows as i64)?.checked_add(start)?;
    let overshoot = after_last.checked_sub(stop)?;
    if overshoot.checked_div(step)? != 0 || overshoot.signum() == -step.signum() {
        return None;
    }
    Some(NamedNode {
        name: name.to_owned(),
        node: SchemaNode {
            leaves: 0..0,
            definition: 0,
            nesting: Nesting::Counter { start, step },
        },
    })
}
