//! The roles that a column's name settles, before any is guessed from cells alone.

use std::collections::BTreeSet;

use super::cells::is_known_failure;
use crate::choices::{Choices, Expected};
use crate::names::columns::{field_under, names_a_case_id, names_an_input};
use crate::names::roles::{BASELINE_NAMES, ColumnRole, ImportPurpose, key};
use crate::table::Table;
use crate::table::number::{is_all_words, is_numeric};

/// The roles that the user, the plan or a usual name settles.
pub(super) fn named_roles(
    table: &Table,
    purpose: ImportPurpose,
    choices: &Choices,
    expected: &Expected,
) -> Vec<Option<ColumnRole>> {
    let keys: Vec<String> = table.columns.iter().map(|name| key(name)).collect();
    let mut roles: Vec<Option<ColumnRole>> = vec![None; keys.len()];
    let mut claim = |name: &str, role: ColumnRole| {
        let column = keys
            .iter()
            .position(|column| *column == key(name))
            .filter(|&column| roles[column].is_none());
        let is_free =
            purpose.roles().contains(&role) && !(role.is_single() && roles.contains(&Some(role)));
        column
            .filter(|_| is_free)
            .map(|column| roles[column] = Some(role))
            .is_some()
    };
    for (name, role) in choices.roles.iter() {
        claim(name, *role);
    }
    let planned = expected
        .metrics
        .iter()
        .map(|metric| choices.column_of(metric));
    for name in choices.metrics.iter().chain(planned) {
        claim(name, ColumnRole::Score);
    }
    if let Some(name) = &expected.cluster {
        claim(name, ColumnRole::Cluster);
    }
    if table.origin.is_some() {
        return roles;
    }

    let cells = |name: &str| {
        keys.iter()
            .position(|column| column == name)
            .map(|column| table.cells(column))
    };
    let is_condition = |name: &str| {
        expected
            .conditions
            .iter()
            .any(|condition| key(condition) == name)
    };
    for &role in purpose
        .roles()
        .iter()
        .filter(|role| !choices.roles.values().any(|chosen| chosen == *role))
    {
        let suits = |name: &&str| match role {
            // Beside a study's outputs, it is as often the whole prompt.
            ColumnRole::Input
                if matches!(purpose, ImportPurpose::Outputs | ImportPurpose::Scores) =>
            {
                false
            }
            // `status` and `prompt` often mean something else.
            ColumnRole::Status => cells(name).is_some_and(|mut cells| cells.any(is_known_failure)),
            // LangSmith's `run` is the whole trace.
            ColumnRole::Replicate if *name == "run" => {
                !is_condition(name)
                    && !cells(name).is_some_and(|mut cells| cells.any(|cell| cell.starts_with('{')))
            }
            ColumnRole::Rater if purpose == ImportPurpose::Compare => {
                cells(name).is_some_and(|cells| names_raters(name, cells))
            }
            ColumnRole::Rater if ["judge", "reviewer"].contains(name) => {
                !cells(name).is_some_and(|cells| is_wide_column(table, choices, cells))
            }
            ColumnRole::Condition if *name == "prompt" => {
                cells(name).is_some_and(|cells| distinct(cells) * 2 <= table.rows.len())
            }
            ColumnRole::Condition if *name != "condition" && expected.conditions.is_empty() => {
                !cells(name).is_some_and(|cells| is_wide_column(table, choices, cells))
            }
            _ => !is_condition(name),
        };
        let is_claimed = role.synonyms().filter(suits).any(|name| claim(name, role));
        if !is_claimed
            && purpose == ImportPurpose::Compare
            && let Some(name) = nested_column(table, role)
        {
            claim(name, role);
        } else if !is_claimed && let Some(name) = column_of_messages(table, role, purpose) {
            claim(name, role);
        }
    }
    roles
}

/// A column such as `messages` holds the outputs if no other does, and else the inputs. Among scores
/// it is no input, since it may well hold each condition's own prompt.
fn column_of_messages(table: &Table, role: ColumnRole, purpose: ImportPurpose) -> Option<&String> {
    let may_be_input = matches!(purpose, ImportPurpose::Cases | ImportPurpose::Existing);
    if role != ColumnRole::Output && !(role == ColumnRole::Input && may_be_input) {
        return None;
    }
    let names = ["messages", "conversation", "transcript", "trajectory"];
    let column = names
        .into_iter()
        .filter_map(|name| table.column_called(name))
        .find(|&column| table.cells(column).any(|cell| cell.starts_with('[')))?;
    Some(&table.columns[column])
}

/// An input or an output among nested fields, such as `inputs.question`.
fn nested_column(table: &Table, role: ColumnRole) -> Option<&String> {
    let parents = match role {
        ColumnRole::Input => "input inputs",
        ColumnRole::Output => "output outputs",
        _ => return None,
    };
    let fits =
        |name: &&String| field_under(parents, name).is_some_and(|field| role.is_called(field));
    table.columns.iter().find(fits)
}

/// Among scores, a column called `judge` as often holds a judge's scores, and one called `worker` a
/// process.
fn names_raters<'a>(column: &str, cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    if ["judge", "reviewer", "coder", "observer", "worker"].contains(&column) {
        return is_all_words(cells.clone()) && distinct(cells) > 1;
    }
    !is_numeric(cells.clone()) || cells.clone().all(|cell| cell.trim().parse::<u64>().is_ok())
}

/// In `case, control, treatment`, the last column is one of the conditions and does not name them.
fn is_wide_column<'a>(
    table: &Table,
    choices: &Choices,
    cells: impl Iterator<Item = &'a str> + Clone,
) -> bool {
    let column = |name: &str| table.column_called(name);
    let chosen = choices
        .roles
        .iter()
        .filter(|(_, role)| **role == ColumnRole::Case)
        .map(|(name, _)| name.as_str());
    let case = chosen
        .filter_map(column)
        .chain(ColumnRole::Case.synonyms().filter_map(column))
        .next();
    let no_case_repeats = case.is_some_and(|case| distinct(table.cells(case)) == table.rows.len());
    let has_baseline = BASELINE_NAMES
        .into_iter()
        .any(|name| column(name).is_some());
    (no_case_repeats && distinct(cells.clone()) > 1 && !has_cases_under(table, cells.clone()))
        || (has_baseline && is_numeric(cells))
}

/// Whether another id or an input recurs once under each of these names, so that the id which never
/// repeats is a row's.
fn has_cases_under<'a>(table: &Table, names: impl Iterator<Item = &'a str> + Clone) -> bool {
    let rows = table.rows.len();
    let recurs = |column: usize| {
        let name = &table.columns[column];
        (names_a_case_id(name) || names_an_input(name))
            && 3 * distinct(table.cells(column)) <= 2 * rows
            && table
                .cells(column)
                .zip(names.clone())
                .collect::<BTreeSet<_>>()
                .len()
                == rows
    };
    is_all_words(names.clone()) && (0..table.columns.len()).any(recurs)
}

fn distinct<'a>(cells: impl Iterator<Item = &'a str>) -> usize {
    cells.map(str::trim).collect::<BTreeSet<_>>().len()
}
