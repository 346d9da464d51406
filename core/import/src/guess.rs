//! Guessing what each column is, from its name, its cells and the plan.

use std::collections::BTreeSet;

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::some_of;

use super::naming::Naming;
use super::number::{is_absent_word, is_all_words, is_graded, is_numeric};
use super::roles::{BASELINE_NAMES, names_a_label, names_a_text};
use super::tools::Origin;
use super::{
    Choices, ColumnRole, Expected, ImportPurpose, Sheet, Table, agreed_direction, is_cost_like,
    key, wide,
};
use crate::Direction;

pub(super) fn assign(
    tables: Vec<Table>,
    names: &[&Naming],
    purpose: ImportPurpose,
    choices: &Choices,
    expected: &Expected,
) -> Result<Vec<Sheet>> {
    let has_column = |name: &str| {
        tables
            .iter()
            .flat_map(|table| &table.columns)
            .any(|column| key(column) == key(name))
    };
    if let Some(absent) = choices
        .roles
        .keys()
        .chain(choices.metric_columns.values())
        .find(|name| !has_column(name))
    {
        let problem = bad_input!(
            "column-unknown",
            column = absent,
            columns = some_of(&tables[0].columns)
        );
        return Err(problem.at(&tables[0].name));
    }
    if let Some((column, role)) = choices
        .roles
        .iter()
        .find(|(_, role)| !purpose.roles().contains(role))
    {
        return Err(bad_input!(
            "role-unused",
            column = column,
            role = role.name()
        ));
    }
    if let Some(metric) = choices
        .metric_columns
        .keys()
        .find(|name| !is_listed(&expected.metrics, name))
    {
        return Err(bad_input!("metric-not-imported", metric = metric));
    }
    let is_one_of_many = tables.len() > 1;
    let mut guesses: Vec<Vec<Option<ColumnRole>>> = tables
        .iter()
        .map(|table| named_roles(table, purpose, choices, expected))
        .collect();
    if is_one_of_many
        && !choices
            .roles
            .values()
            .any(|&role| role == ColumnRole::Condition)
    {
        forget_constant_condition(&tables, &mut guesses, expected);
    }

    let sheets = tables
        .into_iter()
        .zip(guesses)
        .zip(names)
        .map(|((table, mut named), naming)| {
            let name = naming.name().to_owned();
            // The user has said what the whole table is.
            let is_stated = naming.given.is_some();
            let whole = if purpose == ImportPurpose::Agree {
                ColumnRole::Rater
            } else {
                ColumnRole::Condition
            };
            for role in named
                .iter_mut()
                .filter(|role| is_stated && **role == Some(whole))
            {
                *role = Some(ColumnRole::Ignore);
            }
            if let Some(origin) = &table.origin {
                let roles = known_roles(&table, origin, named, purpose, choices, is_one_of_many);
                let is_whole = match purpose {
                    ImportPurpose::Agree => is_one_of_many && !roles.contains(&ColumnRole::Rater),
                    _ => {
                        purpose.roles().contains(&ColumnRole::Condition)
                            && !roles.contains(&ColumnRole::Condition)
                    }
                };
                return Sheet {
                    table,
                    roles,
                    file_condition: is_whole.then_some(name),
                    found_name: naming.found.clone(),
                };
            }
            let is_condition = |name: &str| {
                expected
                    .conditions
                    .iter()
                    .any(|condition| key(condition) == key(name))
            };
            let is_per_file = purpose.roles().contains(&ColumnRole::Condition)
                && !named.contains(&Some(ColumnRole::Condition))
                && !table.columns.iter().any(|column| is_condition(column))
                && (is_one_of_many || is_stated || is_condition(&name));
            let is_one_rater = is_one_of_many
                && named.contains(&Some(ColumnRole::Rating))
                && !named.contains(&Some(ColumnRole::Rater));
            let has_rater_columns = !is_one_rater
                && (!named.contains(&Some(ColumnRole::Rater)) || table.columns.len() == 3);
            let is_wide = !is_per_file && !named.contains(&Some(ColumnRole::Condition));
            let has_output = named.contains(&Some(ColumnRole::Output));
            let unnamed = (0..named.len())
                .filter(|&column| purpose == ImportPurpose::Agree && named[column].is_none());
            let numeric_raters = unnamed
                .filter(|&column| is_graded(table.cells(column)))
                .count();
            let by_content = |column: usize| {
                let name = &table.columns[column];
                let is_numeric = || is_numeric(table.cells(column));
                match purpose {
                    _ if name.is_empty() || key(name).starts_with("unnamed:") => ColumnRole::Ignore,
                    ImportPurpose::Judge if super::verdicts::is_a_run(&table, &named, column) => {
                        ColumnRole::Verdict
                    }
                    ImportPurpose::Calibrate
                        if super::forecasts::is_a_class(&table, &named, column) =>
                    {
                        ColumnRole::Probability
                    }
                    // Beside raters who give numbers, a column without any is a remark.
                    ImportPurpose::Agree
                        if numeric_raters > 1 && is_all_words(table.cells(column)) =>
                    {
                        ColumnRole::Ignore
                    }
                    ImportPurpose::Agree if has_rater_columns && !names_a_text(name) => {
                        ColumnRole::Rating
                    }
                    // A second column of answers must not reach a bundle as an ordinary field.
                    _ if names_a_label(name) && !is_wide => ColumnRole::Ignore,
                    ImportPurpose::Cases if names_a_label(name) => ColumnRole::Ignore,
                    ImportPurpose::Cases => ColumnRole::Field,
                    ImportPurpose::Compare if !is_wide && !choices.metrics.is_empty() => {
                        ColumnRole::Ignore
                    }
                    ImportPurpose::Compare if !wide::names_bookkeeping(name) && is_numeric() => {
                        ColumnRole::Score
                    }
                    // Ignoring it would leave the verdict to another metric, so its cells are
                    // refused.
                    ImportPurpose::Compare
                        if !is_wide && is_unreadable_score(name, table.cells(column)) =>
                    {
                        ColumnRole::Score
                    }
                    ImportPurpose::Outputs if is_wide && is_listed(&expected.conditions, name) => {
                        ColumnRole::Output
                    }
                    ImportPurpose::Scores if is_wide && is_listed(&expected.conditions, name) => {
                        ColumnRole::Score
                    }
                    ImportPurpose::Existing if is_wide && !has_output && !is_numeric() => {
                        ColumnRole::Output
                    }
                    ImportPurpose::Existing if !is_wide && is_cost_like(name) && is_numeric() => {
                        ColumnRole::Score
                    }
                    _ => ColumnRole::Ignore,
                }
            };
            let mut roles: Vec<ColumnRole> = named
                .iter()
                .enumerate()
                .map(|(column, role)| role.unwrap_or_else(|| by_content(column)))
                .collect();
            if purpose == ImportPurpose::Compare && is_wide {
                wide::review(&table, &mut roles, |column| named[column].is_some());
            }
            Sheet {
                table,
                roles,
                file_condition: (is_per_file || is_one_rater).then_some(name),
                found_name: naming.found.clone(),
            }
        });
    Ok(sheets.collect())
}

fn is_listed(list: &[String], column: &str) -> bool {
    list.iter().any(|name| key(name) == key(column))
}

/// What is not `named` yet has the role that the tool gave it, if this kind of import has a use for
/// that.
fn known_roles(
    table: &Table,
    origin: &Origin,
    named: Vec<Option<ColumnRole>>,
    purpose: ImportPurpose,
    choices: &Choices,
    is_one_of_many: bool,
) -> Vec<ColumnRole> {
    // Within one log, its scorers are the raters.
    let has_one_rating = is_one_of_many || origin.roles.contains(&ColumnRole::Rater);
    let mut roles: Vec<ColumnRole> = named
        .iter()
        .map(|role| role.unwrap_or(ColumnRole::Ignore))
        .collect();
    for column in (0..named.len()).filter(|&column| named[column].is_none()) {
        let is_cost = is_cost_like(&table.columns[column]);
        let is_rated = named.contains(&Some(ColumnRole::Rating))
            || (has_one_rating && roles.contains(&ColumnRole::Rating));
        roles[column] = match (origin.roles[column], purpose) {
            (ColumnRole::Score, ImportPurpose::Agree) if !is_cost && !is_rated => {
                ColumnRole::Rating
            }
            (ColumnRole::Score, ImportPurpose::Compare) if choices.metrics.is_empty() => {
                ColumnRole::Score
            }
            (ColumnRole::Score, ImportPurpose::Existing) if is_cost => ColumnRole::Score,
            // A quick compare counts an error as the tool did, so that their means are equal.
            (ColumnRole::Score, _) | (ColumnRole::Status, ImportPurpose::Compare) => {
                ColumnRole::Ignore
            }
            (role, _) if purpose.roles().contains(&role) && !named.contains(&Some(role)) => role,
            _ => ColumnRole::Ignore,
        };
    }
    roles
}

/// The roles that the user, the plan or a usual name settles.
fn named_roles(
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
    for name in expected.cluster.iter() {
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
            ColumnRole::Status => {
                cells(name).is_some_and(|mut cells| cells.any(super::cells::is_known_failure))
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
        role.synonyms().filter(suits).any(|name| claim(name, role));
    }
    roles
}

/// `4/5` or `85 pts` in a column that is named as a score.
fn is_unreadable_score<'a>(name: &str, cells: impl Iterator<Item = &'a str>) -> bool {
    let mut filled = cells
        .map(str::trim)
        .filter(|cell| !is_absent_word(cell))
        .peekable();
    agreed_direction(name) == Some(Direction::Maximize)
        && filled.peek().is_some()
        && filled.all(|cell| cell.starts_with(|letter: char| letter.is_ascii_digit()))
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
    let column = |name: &str| {
        table
            .columns
            .iter()
            .position(|column| key(column) == key(name))
    };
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
    (no_case_repeats && distinct(cells.clone()) > 1) || (has_baseline && is_numeric(cells))
}

fn distinct<'a>(cells: impl Iterator<Item = &'a str>) -> usize {
    cells.map(str::trim).collect::<BTreeSet<_>>().len()
}

/// Two runs of one model, a file each, both say `model` = the same: the files tell them apart.
fn forget_constant_condition(
    tables: &[Table],
    guesses: &mut [Vec<Option<ColumnRole>>],
    expected: &Expected,
) {
    let column = |roles: &[Option<ColumnRole>]| {
        roles
            .iter()
            .position(|&role| role == Some(ColumnRole::Condition))
    };
    let values: BTreeSet<&str> = tables
        .iter()
        .zip(guesses.iter())
        .filter_map(|(table, roles)| Some(table.cells(column(roles)?)))
        .flatten()
        .collect();
    if values.len() == 1
        && !expected
            .conditions
            .iter()
            .any(|name| values.contains(name.as_str()))
    {
        for role in guesses
            .iter_mut()
            .flatten()
            .filter(|role| **role == Some(ColumnRole::Condition))
        {
            *role = Some(ColumnRole::Ignore);
        }
    }
}
