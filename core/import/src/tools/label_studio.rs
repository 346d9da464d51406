//! Label Studio's JSON export: tasks, each with the user's own data and its annotators' answers.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::{some_of, tr};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{FileContent, Origin, Tool, ToolFormat, cell, each_record, or_default};
use crate::names::roles::{ColumnRole, ImportPurpose, key};
use crate::table::{Parsed, Row, Source, Table, number};

pub(super) const TOOL: Tool = Tool::new("label_studio");

pub(super) const EXPORT: ToolFormat = ToolFormat {
    tool: TOOL,
    recognises: |first| first.has(&["annotations", "data"]) && first.has_object("data"),
    read: |text, file, purpose| Ok(vec![FileContent::Table(read(text, file, purpose)?)]),
};

/// Drafts, predictions and history are not ratings.
#[derive(Deserialize)]
struct LabelStudioTask {
    #[serde(default)]
    id: Value,
    data: Map<String, Value>,
    #[serde(default, deserialize_with = "or_default")]
    annotations: Vec<Annotation>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Annotation {
    completed_by: Value,
    #[serde(deserialize_with = "or_default")]
    was_cancelled: bool,
    #[serde(deserialize_with = "or_default")]
    result: Vec<Value>,
}

/// For agreement, a row for each annotation. Otherwise a row for each task, with its annotators'
/// mean.
pub fn read(text: &str, file: &Source, purpose: ImportPurpose) -> Result<Table> {
    let mut tasks: Vec<(usize, LabelStudioTask)> = Vec::new();
    each_record(text, &file.name, |task, number| {
        tasks.push((number, task));
        Ok(())
    })?;
    let mut notes = Vec::new();
    let skipped: usize = tasks
        .iter_mut()
        .map(|(_, task)| {
            task.annotations
                .extract_if(.., |annotation| annotation.was_cancelled)
                .count()
        })
        .sum();
    if skipped > 0 {
        notes.push(tr!("note-cancelled", count = skipped));
    }
    let questions = match purpose {
        ImportPurpose::Cases | ImportPurpose::Labels => vec![],
        _ => questions(&tasks, &mut notes).map_err(|problem| problem.at(&file.name))?,
    };
    let unrated = tasks
        .extract_if(.., |(_, task)| {
            task.annotations.is_empty() && !questions.is_empty()
        })
        .count();
    if unrated > 0 {
        notes.push(tr!("note-unrated-tasks", count = unrated));
    }

    let mut fields: Vec<&String> = Vec::new();
    for name in tasks.iter().flat_map(|(_, task)| task.data.keys()) {
        if !fields.contains(&name) {
            fields.push(name);
        }
    }
    let is_by_rater = matches!(purpose, ImportPurpose::Agree | ImportPurpose::Compare);
    let rows = rows(&tasks, &questions, &fields, is_by_rater);
    if !is_by_rater && !questions.is_empty() {
        notes.push(tr!("note-annotators-averaged"));
    }

    let data_roles = field_roles(&tasks, &fields, purpose);
    let roles = column_roles(&rows, questions.len(), data_roles, purpose);
    let mut columns = [vec!["task".to_owned(), "annotator".to_owned()], questions].concat();
    for name in fields {
        let is_taken = columns.iter().any(|column| key(column) == key(name));
        columns.push(if is_taken {
            format!("data.{name}")
        } else {
            name.clone()
        });
    }
    let origin = Some(Origin {
        tool: TOOL,
        roles,
        name: None,
        traits: vec![],
        directions: vec![],
    });
    Ok(Table {
        origin,
        ..Table::new(
            file,
            file.name.clone(),
            Parsed {
                columns,
                rows,
                notes,
                ..Parsed::default()
            },
        )?
    })
}

/// Each row is the task, the annotators, an answer to each question, and the task's data.
fn rows(
    tasks: &[(usize, LabelStudioTask)],
    questions: &[String],
    fields: &[&String],
    is_by_rater: bool,
) -> Vec<Row> {
    let mut rows = Vec::new();
    for (number, task) in tasks {
        let size = if is_by_rater {
            1
        } else {
            task.annotations.len().max(1)
        };
        for group in task
            .annotations
            .chunks(size)
            .chain(task.annotations.is_empty().then_some(&[][..]))
        {
            let rater = group
                .iter()
                .map(Annotation::rater)
                .collect::<Vec<_>>()
                .join(", ");
            let answers = questions.iter().map(|question| {
                combined(
                    group
                        .iter()
                        .filter_map(|annotation| annotation.answer(question)),
                )
            });
            let data = fields
                .iter()
                .map(|name| task.data.get(*name).map(cell).unwrap_or_default());
            let cells: Vec<String> = [cell(&task.id), rater]
                .into_iter()
                .chain(answers)
                .chain(data)
                .collect();
            rows.push(Row::new(*number, &cells));
        }
    }
    rows
}

/// The roles of the columns of [`rows`].
fn column_roles(
    rows: &[Row],
    questions: usize,
    mut data_roles: Vec<ColumnRole>,
    purpose: ImportPurpose,
) -> Vec<ColumnRole> {
    let task_role = if data_roles.contains(&ColumnRole::Case) {
        ColumnRole::Ignore
    } else {
        ColumnRole::Case
    };
    // Beside a question that is answered in numbers, one that is answered in words is no score.
    let is_numeric =
        |question: usize| number::is_numeric(rows.iter().map(|row| row.cell(2 + question)));
    let needs_numbers = purpose != ImportPurpose::Agree && (0..questions).any(is_numeric);
    let role = |question| {
        if needs_numbers && !is_numeric(question) {
            ColumnRole::Ignore
        } else {
            ColumnRole::Score
        }
    };
    let mut roles: Vec<ColumnRole> = [task_role, ColumnRole::Rater]
        .into_iter()
        .chain((0..questions).map(role))
        .collect();
    roles.append(&mut data_roles);
    roles
}

/// The controls that rate a whole task, in the order in which they occur.
fn questions(tasks: &[(usize, LabelStudioTask)], notes: &mut Vec<String>) -> Result<Vec<String>> {
    let results = || {
        tasks
            .iter()
            .flat_map(|(_, task)| &task.annotations)
            .flat_map(|annotation| &annotation.result)
    };
    let mut questions = Vec::new();
    let mut others = BTreeSet::new();
    for result in results() {
        let name = cell(&result["from_name"]);
        match rating(result) {
            Some(_) if !questions.contains(&name) => questions.push(name),
            Some(_) => {}
            None => _ = others.insert(cell(&result["type"])),
        }
    }
    let kinds = some_of(&others);
    if !questions.is_empty() {
        if !others.is_empty() {
            notes.push(tr!("note-annotations-passed-over", kinds = kinds));
        }
        return Ok(questions);
    }
    if results().any(|result| result.get("original_width").is_some()) {
        return Err(bad_input!("annotations-on-images", kinds = kinds));
    }
    if others.is_empty() {
        return Err(bad_input!("annotations-absent"));
    }
    Err(bad_input!("annotations-not-ratings", kinds = kinds))
}

fn rating(result: &Value) -> Option<String> {
    let value = &result["value"];
    let is_of_region = ["start", "x", "points"]
        .into_iter()
        .any(|key| value.get(key).is_some());
    match result["type"].as_str().filter(|_| !is_of_region)? {
        "choices" => {
            let chosen: BTreeSet<String> = value["choices"].as_array()?.iter().map(cell).collect();
            Some(Vec::from_iter(chosen).join("; "))
        }
        "pairwise" => value.get("selected").map(cell),
        kind @ ("rating" | "number") => value.get(kind).map(cell),
        _ => None,
    }
}

/// A word among the answers is kept, so that it is refused by name where a number is needed.
fn combined(answers: impl Iterator<Item = String>) -> String {
    let mut answers: Vec<String> = answers.collect();
    let numbers: std::result::Result<Vec<f64>, &String> = answers
        .iter()
        .map(|answer| number::parse(answer, '.').ok_or(answer))
        .collect();
    match numbers {
        _ if answers.len() == 1 => answers.remove(0),
        Ok(numbers) => sealbook_stats::mean(&numbers)
            .map(|mean| mean.to_string())
            .unwrap_or_default(),
        Err(word) => word.clone(),
    }
}

/// By the usual names. A task's id is the database's, so an id of the user's own comes first.
fn field_roles(
    tasks: &[(usize, LabelStudioTask)],
    fields: &[&String],
    purpose: ImportPurpose,
) -> Vec<ColumnRole> {
    let is_unique = |field: &String| {
        tasks
            .iter()
            .map(|(_, task)| task.data.get(field).map(cell))
            .collect::<BTreeSet<_>>()
            .len()
            == tasks.len()
    };
    let mut roles = BTreeMap::new();
    for role in [
        ColumnRole::Case,
        ColumnRole::Condition,
        ColumnRole::Cluster,
        ColumnRole::Replicate,
        ColumnRole::Output,
        ColumnRole::Input,
        ColumnRole::Label,
    ] {
        // Raters agree on tasks, and one case is a task for each of its outputs.
        let suits = |field: &&&String| {
            !(purpose == ImportPurpose::Agree && role == ColumnRole::Case) || is_unique(field)
        };
        let mut names = role
            .synonyms()
            .filter(|name| !(role == ColumnRole::Condition && *name == "prompt"));
        let free = |name| {
            fields
                .iter()
                .filter(suits)
                .find(|field| key(field) == name && !roles.contains_key(*field))
        };
        let found = names.find_map(free);
        roles.extend(found.map(|field| (*field, role)));
    }
    fields
        .iter()
        .map(|field| roles.get(field).copied().unwrap_or(ColumnRole::Ignore))
        .collect()
}

impl Annotation {
    fn rater(&self) -> String {
        let who = &self.completed_by;
        cell(
            who.get("email")
                .filter(|email| email.as_str().is_some_and(|email| !email.is_empty()))
                .or(who.get("id"))
                .unwrap_or(who),
        )
    }

    fn answer(&self, question: &str) -> Option<String> {
        self.result
            .iter()
            .filter(|result| result["from_name"] == question)
            .find_map(rating)
    }
}
