//! The logs of one import, taken together: what each is called, and whether their cases are the
//! same ones.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use sealbook_ledger::{Problem, Result, bad_input};
use sealbook_messages::{excerpt, tr};

use super::log::Log;
use super::{FileContent, batch, lm_eval};
use crate::choices::Choices;
use crate::names::roles::{ColumnRole, ImportPurpose, key};
use crate::table::naming::by_differences;
use crate::table::{Source, Table, path_of, place};

type FiledLog<'a> = (&'a Source, Log);

/// In the order of the files.
pub(crate) fn into_tables(
    findings: Vec<(&Source, FileContent)>,
    purpose: ImportPurpose,
    choices: &Choices,
) -> Result<Vec<Table>> {
    let mut tables = Vec::new();
    let mut logs = Vec::new();
    let mut totals = Vec::new();
    for (file, finding) in findings {
        match finding {
            FileContent::Table(table) => tables.push(Some(table)),
            FileContent::Totals(found) => totals.push((file, found)),
            FileContent::Log(log) => {
                tables.push(None);
                logs.push((file, log));
            }
        }
    }
    for (file, found) in totals {
        found
            .explain(file, &mut logs)
            .map_err(|problem| problem.at(&file.name))?;
    }
    absorb_unanswered(&mut logs)?;
    for (file, log) in &mut logs {
        describe_by_path(log, file);
    }
    let ignores_inputs = choices
        .roles
        .iter()
        .any(|(column, role)| key(column) == "input" && *role == ColumnRole::Ignore);
    let names = names(&mut logs, purpose, !ignores_inputs)?;
    if matches!(purpose, ImportPurpose::Cases | ImportPurpose::Labels) {
        let mut seen = HashSet::new();
        for (_, log) in &mut logs {
            log.entries.retain(|entry| seen.insert(entry.case.clone()));
        }
    }
    let mut made = logs.into_iter().zip(names).map(|((file, log), name)| {
        (!log.entries.is_empty()).then(|| log.into_table(file, name, purpose, choices))
    });
    tables
        .into_iter()
        .filter_map(|table| table.map(Ok).or_else(|| made.next().flatten()))
        .collect()
}

/// A Batch job's error file has no output to give, only a note on why.
fn absorb_unanswered(logs: &mut Vec<FiledLog>) -> Result<()> {
    let unanswered: Vec<FiledLog> = logs
        .extract_if(.., |(_, log)| {
            log.tool == batch::TOOL && log.entries.is_empty()
        })
        .collect();
    for (file, log) in unanswered {
        match logs.first_mut() {
            Some((_, first)) => first.notes.extend(log.notes),
            None => {
                return Err(bad_input!("file-empty").at(&format!(
                    "{} ({})",
                    file.name,
                    log.notes.join(" ")
                )));
            }
        }
    }
    Ok(())
}

/// Adds the folders and the file's name as the last traits that could tell logs apart.
fn describe_by_path(log: &mut Log, file: &Source) {
    let path = path_of(&file.name);
    let (stem, folders) = path.split_last().expect("a path has a part");
    for (up, folder) in folders.iter().rev().enumerate() {
        log.describe(&format!("folder {up}"), folder);
    }
    log.traits.push((
        "file".to_owned(),
        lm_eval::time_in(stem).unwrap_or(stem).to_owned(),
    ));
}

/// Tasks that ask the same cases are conditions. Tasks that ask others are parts of a suite, pooled
/// for each run.
fn names(logs: &mut [FiledLog], purpose: ImportPurpose, checks_cases: bool) -> Result<Vec<String>> {
    let named = |logs: &[&FiledLog]| {
        by_differences(
            &logs
                .iter()
                .map(|(_, log)| &log.traits[..])
                .collect::<Vec<_>>(),
        )
    };
    let clash = |logs: &[&FiledLog]| clash(logs).filter(|_| checks_cases);
    let all: Vec<&FiledLog> = logs.iter().collect();
    let mut tasks: BTreeMap<&Option<String>, Vec<usize>> = BTreeMap::new();
    for (index, (_, log)) in all.iter().enumerate() {
        tasks.entry(&log.task).or_default().push(index);
    }
    let groups: Vec<Vec<&FiledLog>> = tasks
        .values()
        .map(|indices| indices.iter().map(|&index| all[index]).collect())
        .collect();
    let runs: BTreeSet<BTreeSet<String>> = groups
        .iter()
        .map(|group| named(group).into_iter().collect())
        .collect();
    let could_be_suite = tasks.len() > 1
        && !tasks.contains_key(&None)
        && runs.len() == 1
        && (purpose != ImportPurpose::Compare || groups[0].len() > 1);
    match clash(&all) {
        Some(problem) if !could_be_suite => return Err(problem),
        None if !could_be_suite || share_ids(&groups) => return Ok(named(&all)),
        _ => groups
            .iter()
            .find_map(|group| clash(group))
            .map_or(Ok(()), Err)?,
    }
    let names: BTreeMap<usize, String> = tasks
        .into_values()
        .zip(&groups)
        .flat_map(|(indices, group)| indices.into_iter().zip(named(group)))
        .collect();
    for (_, log) in logs {
        let task = log.task.clone().unwrap_or_default();
        for entry in &mut log.entries {
            entry.case = format!("{task}/{}", entry.case);
        }
        log.notes.push(tr!("note-suite", task = task));
    }
    Ok(names.into_values().collect())
}

fn share_ids(groups: &[Vec<&FiledLog>]) -> bool {
    let mut seen = HashMap::new();
    groups.iter().enumerate().any(|(group, logs)| {
        logs.iter()
            .flat_map(|(_, log)| &log.entries)
            .any(|entry| *seen.entry(&entry.case).or_insert(group) != group)
    })
}

fn clash(logs: &[&FiledLog]) -> Option<Problem> {
    let mut seen = HashMap::new();
    logs.iter().find_map(|(file, log)| {
        log.entries
            .iter()
            .filter(|entry| entry.content.is_some())
            .find_map(|entry| {
                // Only lm-evaluation-harness knows a case by more than its input.
                let id = (log.tool == lm_eval::TOOL, &entry.case);
                let (first_file, first) = *seen.entry(id).or_insert((file, entry));
                (first.content != entry.content).then(|| {
                    let here = excerpt(entry.input.as_deref().unwrap_or_default(), 50);
                    let there = excerpt(first.input.as_deref().unwrap_or_default(), 50);
                    let first = place(&first_file.name, first.number);
                    bad_input!(
                        "cases-differ",
                        case = entry.case,
                        here = here,
                        first = first,
                        there = there,
                        column = "input"
                    )
                    .at(&place(&file.name, entry.number))
                })
            })
    })
}
