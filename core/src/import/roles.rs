//! Guessing what each column is, from its name, its cells and the plan.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::number::is_numeric;
use super::{Choices, Expected, Sheet, Table};
use crate::catalogue::{code, some_of};
use crate::{Result, bad_input, tr};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Case,
    Condition,
    Cluster,
    Replicate,
    Input,
    Label,
    /// Why a case has no label.
    Reason,
    Output,
    /// `ok`, `protocol_failure` or `not_applicable`.
    Status,
    Score,
    /// Any other text of a case, for prompts and raters.
    Field,
    Ignore,
}

/// What the files are meant to bring.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Compare,
    Cases,
    Outputs,
    Labels,
    Scores,
    /// Cases and their outputs together, to be rated.
    Existing,
}

impl Purpose {
    /// The roles that a column can have, in the order in which they claim a name.
    pub fn roles(self) -> &'static [Role] {
        use Role::*;
        match self {
            Self::Compare => &[Case, Condition, Cluster, Replicate, Status, Output, Input, Score, Ignore],
            Self::Cases => &[Case, Input, Cluster, Label, Field, Ignore],
            Self::Outputs => &[Case, Condition, Replicate, Status, Output, Score, Ignore],
            Self::Labels => &[Case, Label, Reason, Ignore],
            Self::Scores => &[Case, Condition, Replicate, Score, Ignore],
            Self::Existing => {
                &[Case, Condition, Cluster, Replicate, Status, Output, Input, Label, Score, Field, Ignore]
            }
        }
    }
}

impl Role {
    pub fn name(self) -> String {
        tr!("role", role = code(&self))
    }

    /// Usual column names, the likeliest first, as [`key`] spells them.
    fn synonyms(self) -> impl Iterator<Item = &'static str> + Clone {
        let names = match self {
            Self::Case => {
                "case caseid id itemid questionid qid sampleid exampleid docid testid taskid item sample example"
            }
            Self::Condition => "condition arm variant treatment system model modelname method config prompt",
            Self::Cluster => "cluster clusterid group groupid",
            Self::Replicate => "replicate rep repeat repetition epoch seed trial run",
            Self::Input => "input question instruction query prompt text",
            Self::Label => {
                "label gold goldanswer goldlabel reference referenceanswer expected expectedanswer expectedoutput \
                 correctanswer groundtruth truth target solution answer"
            }
            Self::Reason => "reason",
            Self::Output => "output response completion prediction generation reply answer",
            Self::Status => "status",
            Self::Score | Self::Field | Self::Ignore => "",
        };
        names.split_whitespace()
    }

    fn is_single(self) -> bool {
        !matches!(self, Self::Output | Self::Score | Self::Field | Self::Ignore)
    }
}

/// A name without letter case, spaces, hyphens and underscores: `Case ID` and `case_id` are one column.
pub(crate) fn key(name: &str) -> String {
    name.to_lowercase().replace(|c: char| c.is_whitespace() || c == '_' || c == '-', "")
}

/// The lower-case words of a column name: `costUSD` and `cost (usd)` both give `cost`, `usd`.
pub(crate) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (previous, letter) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
        spaced.extend((previous.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Whether a metric's name says that it measures something spent.
pub(crate) fn is_cost_like(name: &str) -> bool {
    const SPENT: [&str; 8] = ["cost", "price", "latency", "duration", "seconds", "tokens", "token", "length"];
    let words = words(name);
    // `token_f1` is a quality score.
    words.iter().any(|word| SPENT.contains(&word.as_str())) && !words.iter().any(|word| word == "f1")
}

pub(super) fn names_a_case(name: &str) -> bool {
    Role::Case.synonyms().any(|synonym| synonym == key(name))
}

pub(super) fn assign(
    tables: Vec<Table>,
    purpose: Purpose,
    choices: &Choices,
    expected: &Expected,
) -> Result<Vec<Sheet>> {
    let has_column = |name: &str| tables.iter().flat_map(|table| &table.columns).any(|column| key(column) == key(name));
    if let Some(absent) = choices.roles.keys().find(|name| !has_column(name)) {
        let problem = bad_input!("column-unknown", column = absent, columns = some_of(&tables[0].columns));
        return Err(problem.at(&tables[0].name));
    }
    if let Some((column, role)) = choices.roles.iter().find(|(_, role)| !purpose.roles().contains(role)) {
        return Err(bad_input!("role-unused", column = column, role = role.name()));
    }
    let names = file_names(&tables);
    let is_one_of_many = tables.len() > 1;
    let mut guesses: Vec<Vec<Option<Role>>> =
        tables.iter().map(|table| named_roles(table, purpose, choices, expected)).collect();
    if is_one_of_many && !choices.roles.values().any(|&role| role == Role::Condition) {
        forget_constant_condition(&tables, &mut guesses, expected);
    }

    let sheets = tables.into_iter().zip(guesses).zip(names).map(|((table, named), name)| {
        let is_condition = |name: &str| expected.conditions.iter().any(|condition| key(condition) == key(name));
        let is_per_file = purpose.roles().contains(&Role::Condition)
            && !named.contains(&Some(Role::Condition))
            && !table.columns.iter().any(|column| is_condition(column))
            && (is_one_of_many || is_condition(&name));
        let is_wide = !is_per_file && !named.contains(&Some(Role::Condition));
        let has_output = named.contains(&Some(Role::Output));
        let is_listed = |list: &[String], column: &str| list.iter().any(|name| key(name) == key(column));
        let by_content = |column: usize| {
            let (name, is_numeric) = (&table.columns[column], || is_numeric(table.cells(column)));
            match purpose {
                _ if name.is_empty() || key(name).starts_with("unnamed:") => Role::Ignore,
                // A second column of answers must not reach a bundle as an ordinary field.
                _ if Role::Label.synonyms().any(|synonym| synonym == key(name)) && !is_wide => Role::Ignore,
                Purpose::Cases if Role::Label.synonyms().any(|synonym| synonym == key(name)) => Role::Ignore,
                Purpose::Cases => Role::Field,
                Purpose::Compare if !is_wide && !choices.metrics.is_empty() => Role::Ignore,
                Purpose::Compare if is_numeric() => Role::Score,
                Purpose::Outputs if is_wide && is_listed(&expected.conditions, name) => Role::Output,
                Purpose::Scores if is_wide && is_listed(&expected.conditions, name) => Role::Score,
                Purpose::Existing if is_wide && !has_output && !is_numeric() => Role::Output,
                Purpose::Existing if !is_wide && is_cost_like(name) && is_numeric() => Role::Score,
                _ => Role::Ignore,
            }
        };
        let roles = named.iter().enumerate().map(|(column, role)| role.unwrap_or_else(|| by_content(column))).collect();
        Sheet { table, roles, file_condition: is_per_file.then_some(name) }
    });
    Ok(sheets.collect())
}

/// The roles that the user, the plan or a usual name settles.
fn named_roles(table: &Table, purpose: Purpose, choices: &Choices, expected: &Expected) -> Vec<Option<Role>> {
    let keys: Vec<String> = table.columns.iter().map(|name| key(name)).collect();
    let mut roles: Vec<Option<Role>> = vec![None; keys.len()];
    let mut claim = |name: &str, role: Role| {
        let column = keys.iter().position(|column| *column == key(name)).filter(|&column| roles[column].is_none());
        let is_free = purpose.roles().contains(&role) && !(role.is_single() && roles.contains(&Some(role)));
        column.filter(|_| is_free).map(|column| roles[column] = Some(role)).is_some()
    };
    choices.roles.iter().for_each(|(name, role)| _ = claim(name, *role));
    choices.metrics.iter().chain(&expected.metrics).for_each(|name| _ = claim(name, Role::Score));
    expected.cluster.iter().for_each(|name| _ = claim(name, Role::Cluster));

    let cells = |name: &str| keys.iter().position(|column| column == name).map(|column| table.cells(column));
    let is_condition = |name: &str| expected.conditions.iter().any(|condition| key(condition) == name);
    for &role in purpose.roles().iter().filter(|role| !choices.roles.values().any(|chosen| chosen == *role)) {
        let suits = |name: &&str| match role {
            // `status` and `prompt` often mean something else.
            Role::Status => cells(name).is_some_and(|mut cells| cells.any(super::cells::is_known_failure)),
            Role::Condition if *name == "prompt" => {
                cells(name).is_some_and(|cells| cells.collect::<BTreeSet<_>>().len() * 2 <= table.rows.len())
            }
            _ => !is_condition(name),
        };
        role.synonyms().filter(suits).any(|name| claim(name, role));
    }
    roles
}

/// Two runs of one model, a file each, both say `model` = the same: the files tell them apart.
fn forget_constant_condition(tables: &[Table], guesses: &mut [Vec<Option<Role>>], expected: &Expected) {
    let column = |roles: &[Option<Role>]| roles.iter().position(|&role| role == Some(Role::Condition));
    let values: BTreeSet<&str> = tables
        .iter()
        .zip(guesses.iter())
        .filter_map(|(table, roles)| Some(table.cells(column(roles)?)))
        .flatten()
        .collect();
    if values.len() == 1 && !expected.conditions.iter().any(|name| values.contains(name.as_str())) {
        guesses
            .iter_mut()
            .flatten()
            .filter(|role| **role == Some(Role::Condition))
            .for_each(|role| *role = Some(Role::Ignore));
    }
}

/// Each file's stem, or its folder and stem where stems alone would collide.
fn file_names(tables: &[Table]) -> Vec<String> {
    let ending = |parts: usize| -> Vec<String> {
        let name = |table: &Table| {
            let mut path: Vec<&str> = table.name.rsplit(['/', '\\']).take(parts).collect();
            path[0] = path[0].rsplit_once('.').map_or(path[0], |(stem, _)| stem);
            path.into_iter().rev().collect::<Vec<_>>().join("/")
        };
        tables.iter().map(name).collect()
    };
    let are_distinct = |names: &Vec<String>| names.iter().collect::<BTreeSet<_>>().len() == names.len();
    (1..=4).map(ending).find(are_distinct).unwrap_or_else(|| ending(1))
}
