//! Summaries, which have a run's means and no score for each case, so that nothing can be paired.

use std::collections::HashSet;

use sealbook_ledger::{Result, bad_input};
use serde_json::Value;

use crate::choices::Choices;
use crate::formats::documents::documents;
use crate::names::metric_names::agreed_direction;
use crate::names::roles::{ColumnRole, key, names_a_case};
use crate::table::Table;
use crate::table::number::is_numeric;

/// A summary is short. A longer text is not parsed a second time to find out.
const LONGEST_BYTES: usize = 64 << 10;

/// Refuses JSON such as `{"accuracy": 0.81, "f1": 0.77}`, whose metrics could pass for case ids.
pub(crate) fn refuse_json(text: &str) -> Result<()> {
    if text.len() > LONGEST_BYTES {
        return Ok(());
    }
    let values: Result<Vec<Value>> = documents(text).map(|found| found.read()).collect();
    let Ok([whole]) = values.as_deref() else {
        return Ok(());
    };
    let mut names = Vec::new();
    if !collect_names_of_numbers(whole, &mut names) {
        return Ok(());
    }
    let metrics = names.iter().filter(|name| agreed_direction(name).is_some());
    let has_repeats = names.iter().collect::<HashSet<_>>().len() < names.len();
    let has_case = whole
        .as_object()
        .is_some_and(|object| object.keys().any(|name| names_a_case(name)));
    if names.is_empty() || has_repeats || has_case || 2 * metrics.count() < names.len() {
        return Ok(());
    }
    Err(bad_input!("summary-only"))
}

/// Returns false at a list, which may hold the cases.
fn collect_names_of_numbers<'a>(value: &'a Value, names: &mut Vec<&'a str>) -> bool {
    let Value::Object(object) = value else {
        return !value.is_array();
    };
    for (name, member) in object {
        if member.is_number() {
            names.push(name);
        } else if !collect_names_of_numbers(member, names) {
            return false;
        }
    }
    true
}

/// Refuses a leaderboard: a table of scores without ids, with one row for each model.
pub(crate) fn refuse_table(table: &Table, choices: &Choices) -> Result<()> {
    const MODELS: [&str; 6] = [
        "model",
        "modelname",
        "system",
        "method",
        "condition",
        "모델",
    ];
    let names_an_input = |name: &str| ColumnRole::Input.synonyms().any(|usual| usual == key(name));
    let has_case = table
        .columns
        .iter()
        .any(|name| names_a_case(name) || names_an_input(name))
        || choices.roles.values().any(|role| *role == ColumnRole::Case);
    if has_case || table.origin.is_some() {
        return Ok(());
    }
    let mut has_scores = false;
    let mut has_a_row_for_each_model = false;
    for (column, name) in table.columns.iter().enumerate() {
        if MODELS.contains(&key(name).as_str()) {
            let mut seen = HashSet::new();
            has_a_row_for_each_model |= table.cells(column).all(|model| seen.insert(model));
        } else {
            has_scores = has_scores || is_numeric(table.cells(column));
        }
    }
    if has_scores && has_a_row_for_each_model {
        return Err(bad_input!("summary-only").at(&table.name));
    }
    Ok(())
}
