//! Tables with a row for each metric, such as `case,model,metric,value`.

use std::collections::{HashMap, HashSet};

use sealbook_messages::tr;

use crate::choices::Choices;
use crate::names::columns::{mentions_a_metric, names_a_case_id, names_a_turn, names_an_input};
use crate::names::roles::{ColumnRole, key};
use crate::table::number::{is_graded, is_numeric};
use crate::table::{Row, Table};

/// More names than this are no metrics.
const MOST_METRICS: usize = 200;

/// Gives each metric a column of its own, if the table has a row for each.
pub(super) fn spread(table: &mut Table, choices: &Choices) {
    if table.origin.is_some() {
        return;
    }
    let Some(tidy) = TidyColumns::of(table, choices) else {
        return;
    };
    let groups = tidy.groups(table);
    // Where each case has a metric of its own, the name only describes the case.
    if tidy.metrics.len() > 1 && groups.len() == table.rows.len() {
        return;
    }
    let kept: Vec<usize> = (0..table.columns.len())
        .filter(|&column| column != tidy.name && column != tidy.value)
        .collect();
    let rows = tidy.merged(&groups, &kept);
    table.notes.push(tr!(
        "note-tidy",
        name = table.columns[tidy.name],
        value = table.columns[tidy.value]
    ));
    let mut columns: Vec<String> = kept.iter().map(|&at| table.columns[at].clone()).collect();
    columns.extend(tidy.metrics);
    table.columns = columns;
    table.rows = rows;
}

struct TidyColumns {
    name: usize,
    value: usize,
    /// The columns that say which case, condition and repeat a row is of.
    identifying: Vec<usize>,
    metrics: Vec<String>,
}

impl TidyColumns {
    fn of(table: &Table, choices: &Choices) -> Option<Self> {
        let name = free_column(
            table,
            choices,
            "metric metricname measure criterion scorer scorename name 지표",
        )?;
        let value = free_column(table, choices, "value metricvalue score 값 점수")?;
        if is_graded(table.cells(name)) || !is_numeric(table.cells(value)) {
            return None;
        }
        let metrics = metric_names(table, name)?;
        // `name` is as often a case's or a model's.
        if key(&table.columns[name]) == "name"
            && !metrics.iter().any(|metric| mentions_a_metric(metric))
        {
            return None;
        }
        let is_taken = |metric: &String| {
            let column = table.column_called(metric);
            column.is_some_and(|column| column != name && column != value)
        };
        if metrics.iter().any(is_taken) {
            return None;
        }
        let identifying = (0..table.columns.len())
            .filter(|&column| identifies(table, column, choices, metrics.len()))
            .collect::<Vec<usize>>();
        let names_cases = |&column: &usize| {
            let name = &table.columns[column];
            names_a_case_id(name)
                || names_an_input(name)
                || chosen_role(choices, name) == Some(ColumnRole::Case)
        };
        if !identifying.iter().any(names_cases) {
            return None;
        }
        Some(Self {
            name,
            value,
            identifying,
            metrics,
        })
    }

    /// The rows of each case, condition and repeat. A metric that occurs twice begins another
    /// group, which is then refused as a duplicate.
    fn groups<'a>(&self, table: &'a Table) -> Vec<Vec<&'a Row>> {
        let mut groups: Vec<Vec<&Row>> = Vec::new();
        let mut latest: HashMap<Vec<&str>, usize> = HashMap::new();
        for row in &table.rows {
            let cells = self.identifying.iter().map(|&at| row.cell(at).trim());
            let identity: Vec<&str> = cells.collect();
            let metric = self.metric_of(row);
            let open = latest.get(&identity).copied().filter(|&group| {
                groups[group]
                    .iter()
                    .all(|other| self.metric_of(other) != metric)
            });
            match open {
                Some(group) => groups[group].push(row),
                None => {
                    latest.insert(identity, groups.len());
                    groups.push(vec![row]);
                }
            }
        }
        groups
    }

    /// A column that differs between a case's metrics, as a judge's reason does, is left empty.
    fn merged(&self, groups: &[Vec<&Row>], kept: &[usize]) -> Vec<Row> {
        let is_constant = |column: usize| {
            groups.iter().all(|group| {
                let first = group[0].cell(column).trim();
                group.iter().all(|row| row.cell(column).trim() == first)
            })
        };
        let are_constant: Vec<bool> = kept.iter().map(|&column| is_constant(column)).collect();
        let mut rows = Vec::with_capacity(groups.len());
        for group in groups {
            let mut cells: Vec<&str> = Vec::new();
            for (&column, &is_kept) in kept.iter().zip(&are_constant) {
                cells.push(if is_kept { group[0].cell(column) } else { "" });
            }
            for metric in &self.metrics {
                let row = group
                    .iter()
                    .find(|row| self.metric_of(row) == metric.as_str());
                cells.push(row.map_or("", |row| row.cell(self.value)));
            }
            rows.push(Row::new(group[0].number, &cells));
        }
        rows
    }

    fn metric_of<'a>(&self, row: &'a Row) -> &'a str {
        row.cell(self.name).trim()
    }
}

fn chosen_role(choices: &Choices, column: &str) -> Option<ColumnRole> {
    let mut roles = choices.roles.iter();
    let chosen = roles.find(|(name, _)| key(name) == key(column));
    chosen.map(|(_, role)| *role)
}

/// The first column with one of these names, unless the user has given it a use.
fn free_column(table: &Table, choices: &Choices, names: &str) -> Option<usize> {
    let column = names
        .split(' ')
        .find_map(|name| table.column_called(name))?;
    let name = &table.columns[column];
    let is_wanted = choices
        .metrics
        .iter()
        .any(|wanted| key(wanted) == key(name));
    (!is_wanted && chosen_role(choices, name).is_none()).then_some(column)
}

/// In the order of the rows. `None` if one is blank, or spelt in two ways.
fn metric_names(table: &Table, column: usize) -> Option<Vec<String>> {
    let mut spellings = HashSet::new();
    let mut keys = HashSet::new();
    let mut names = Vec::new();
    for name in table.cells(column).map(str::trim) {
        if !spellings.insert(name) {
            continue;
        }
        if name.is_empty() || !keys.insert(key(name)) || names.len() == MOST_METRICS {
            return None;
        }
        names.push(name.to_owned());
    }
    Some(names)
}

fn identifies(table: &Table, column: usize, choices: &Choices, metrics: usize) -> bool {
    let roles = ColumnRole::IDENTIFYING;
    let name = &table.columns[column];
    if let Some(role) = chosen_role(choices, name) {
        return roles.contains(&role);
    }
    let is_named = roles.iter().any(|role| role.is_called(name))
        || names_a_case_id(name)
        || names_an_input(name)
        || names_a_turn(name);
    // An id that never repeats is the score's own.
    is_named
        && (metrics == 1 || table.cells(column).collect::<HashSet<_>>().len() < table.rows.len())
}
