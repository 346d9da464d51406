//! Which condition or rater a whole table is.

use std::collections::BTreeSet;

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::some_of;

use crate::choices::{Choices, Expected};
use crate::names::roles::key;
use crate::table::Table;

/// A table that is, or could be, one condition.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Naming {
    /// What the files themselves call it.
    pub found: String,
    /// What the user or the plan does. Empty means that it is left out.
    pub given: Option<String>,
}

impl Naming {
    /// The name that is used: the given one, or else the found one.
    pub fn name(&self) -> &str {
        self.given.as_deref().unwrap_or(&self.found)
    }
}

pub(crate) fn namings(
    tables: &[Table],
    choices: &Choices,
    expected: &Expected,
) -> Result<Vec<Naming>> {
    let found = found_names(tables);
    let means = |source: &str, index: usize| {
        let file = &tables[index].name;
        let name = &found[index];
        source.is_empty()
            || key(source) == key(name)
            || source == file
            || file.rsplit(['/', '\\']).next() == Some(source)
    };
    if let Some(source) = choices
        .conditions
        .keys()
        .find(|source| !(0..tables.len()).any(|at| means(source, at)))
    {
        return Err(bad_input!(
            "source-unknown",
            source = source,
            known = some_of(&found)
        ));
    }
    let naming = |(index, table): (usize, &Table)| {
        let chosen = choices
            .conditions
            .iter()
            .rev()
            .find(|(source, _)| means(source, index))
            .map(|(_, name)| name);
        let given = choices
            .conditions
            .get(&found[index])
            .or(chosen)
            .or_else(|| planned(table, &found[index], expected));
        Naming {
            found: found[index].clone(),
            given: given.map(|name| name.trim().to_owned()),
        }
    };
    Ok(tables.iter().enumerate().map(naming).collect())
}

/// The one condition of the plan that is called like a log, or else like its model, prompt, file or
/// folder.
fn planned<'a>(table: &Table, found: &String, expected: &'a Expected) -> Option<&'a String> {
    let called = |names: Vec<&String>| {
        let mut fitting = expected
            .conditions
            .iter()
            .filter(|condition| names.iter().any(|name| key(name) == key(condition)));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let traits = &table
        .origin
        .as_ref()
        .filter(|origin| origin.name.is_some())?
        .traits;
    called(vec![found])
        .or_else(|| called(traits.iter().collect()))
        .or_else(|| called(table.path.iter().collect()))
}

/// A log's own name; for other tables the stem, with as many folders as tell them apart.
fn found_names(tables: &[Table]) -> Vec<String> {
    let ending = |parts: usize| -> Vec<String> {
        let name =
            |table: &Table| match table.origin.as_ref().and_then(|origin| origin.name.clone()) {
                Some(name) => name,
                None => table.path[table.path.len().saturating_sub(parts)..].join("/"),
            };
        tables.iter().map(name).collect()
    };
    let is_named = |index: usize| {
        tables[index]
            .origin
            .as_ref()
            .is_some_and(|origin| origin.name.is_some())
    };
    let clashes = |names: &[String], index: usize| {
        !is_named(index) && names.iter().filter(|name| **name == names[index]).count() > 1
    };
    let are_distinct = |names: &Vec<String>| !(0..names.len()).any(|index| clashes(names, index));
    (1..=4).map(ending).find(are_distinct).unwrap_or_else(|| {
        let names = ending(1);
        let name = |index: usize| {
            if clashes(&names, index) {
                numbered(&names, index)
            } else {
                names[index].clone()
            }
        };
        (0..names.len()).map(name).collect()
    })
}

/// Names from the first traits that tell runs apart. `traits` has a list for each run, of kinds and
/// their values.
pub(crate) fn by_differences(traits: &[&[(String, String)]]) -> Vec<String> {
    let distinct = |names: &[Vec<&str>]| names.iter().collect::<BTreeSet<_>>().len();
    let mut parts: Vec<Vec<&str>> = vec![vec![]; traits.len()];
    for (kind, _) in traits.first().copied().unwrap_or_default() {
        let extended = traits.iter().zip(&parts).map(|(log_traits, start)| {
            let (_, value) = log_traits.iter().find(|(other, _)| other == kind)?;
            Some([start.as_slice(), &[value.as_str()]].concat())
        });
        if let Some(extended) = extended
            .collect::<Option<Vec<_>>>()
            .filter(|new| distinct(new) > distinct(&parts))
        {
            parts = extended;
        }
    }
    let name = |(parts, log_traits): (&Vec<&str>, &&[(String, String)])| {
        if parts.is_empty() {
            log_traits[0].1.clone()
        } else {
            parts.join(" + ")
        }
    };
    let names: Vec<String> = parts.iter().zip(traits).map(name).collect();
    let is_shared = |index: usize| {
        names
            .iter()
            .filter(|name| key(name) == key(&names[index]))
            .count()
            > 1
    };
    (0..names.len())
        .map(|index| {
            if is_shared(index) {
                numbered(&names, index)
            } else {
                names[index].clone()
            }
        })
        .collect()
}

/// A browser tells no folders, so two files can be alike in every name.
fn numbered(names: &[String], index: usize) -> String {
    format!(
        "{} ({})",
        names[index],
        names[..=index]
            .iter()
            .filter(|name| key(name) == key(&names[index]))
            .count()
    )
}
