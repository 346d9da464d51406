//! Mechanical Turk's batch results: a row for each assignment, with the task's `Input.` columns
//! and the worker's `Answer.` columns.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Result, bad_input, limits};
use sealbook_messages::tr;
use serde_json::Value;

use super::radio_buttons::{self, AnswerColumns};
use super::{answers, blank_out};
use crate::names::roles::key;
use crate::table::{Row, Table};

const ANSWER: &str = "Answer.";
const INPUT: &str = "Input.";
/// What stands for a text box that was left empty.
const UNANSWERED: &str = "{}";
/// Answers in JSON may each have keys of their own, and so make a far larger table.
const MOST_CELLS: usize = 10 * limits::ROWS;

pub(in crate::upload) fn is_batch(table: &Table) -> bool {
    table
        .columns
        .iter()
        .any(|name| field(name, ANSWER).is_some())
        && table.column_called("hitid").is_some()
        && table.column_called("workerid").is_some()
}

/// Leaves out rejected assignments, and gives each question one column.
pub(super) fn tidy(table: &mut Table) -> Result<()> {
    leave_out_rejected(table)?;
    blank_out(table, UNANSWERED);
    note_repeated_inputs(table);

    let mut answers = AnswerColumns::new();
    let mut kept = Vec::new();
    for (column, name) in table.columns.iter().enumerate() {
        match field(name, ANSWER) {
            Some(field) if key(field) == "taskanswers" => unpack(table, column, &mut answers)?,
            Some(field) => {
                let cells = table.cells(column).map(str::to_owned).collect();
                answers.insert(field.to_owned(), cells);
            }
            None => kept.push(column),
        }
    }
    radio_buttons::fold(&mut answers);

    for (index, row) in table.rows.iter_mut().enumerate() {
        let mut cells: Vec<&str> = kept.iter().map(|&column| row.cell(column)).collect();
        cells.extend(answers.values().map(|answers| answers[index].as_str()));
        *row = Row::new(row.number, &cells);
    }
    let kept_names = kept.iter().map(|&column| table.columns[column].clone());
    let answer_names = answers.keys().map(|field| format!("{ANSWER}{field}"));
    table.columns = kept_names.chain(answer_names).collect();
    Ok(())
}

/// The columns of answers that are ratings, and not remarks or timers.
pub(super) fn rated_answers(table: &Table) -> Vec<usize> {
    let numbered = numbered_answers(table);
    let mut questions: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (column, name) in table.columns.iter().enumerate() {
        if name.starts_with(ANSWER) {
            let question = numbered.get(&column).map_or(name, |(question, _)| question);
            questions.entry(question).or_default().push(column);
        }
    }
    let rated = questions
        .into_values()
        .filter(|columns| answers::is_a_question(table, columns));
    rated.flatten().collect()
}

/// Where a task shows `Input.text1` to `Input.text5` and asks `Answer.grade1` to `Answer.grade5`,
/// it holds five items. Gives each such column its question and its item's number.
pub(in crate::upload) fn numbered_answers(table: &Table) -> BTreeMap<usize, (String, String)> {
    let numbers = |series: &Series| series.keys().cloned().collect::<BTreeSet<String>>();
    let inputs: Vec<_> = series(table, INPUT).values().map(numbers).collect();
    let mut found = BTreeMap::new();
    for (question, series) in series(table, ANSWER) {
        // `q1` and `q2` beside two texts are as often two questions about the pair.
        let is_plain = ["q#", "question#"].contains(&key(&question).as_str());
        let fewest = if is_plain { 3 } else { 2 };
        if series.len() >= fewest && inputs.contains(&numbers(&series)) {
            for (number, column) in series {
                found.insert(column, (question.clone(), number));
            }
        }
    }
    found
}

/// A column's name as a question's.
pub(in crate::upload) fn question_name(column: &str) -> &str {
    field(column, ANSWER).unwrap_or(column)
}

/// What follows `Answer.` or `Input.`, in any letter case.
fn field<'a>(column: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = column.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Columns by the number in their names.
type Series = BTreeMap<String, usize>;

/// By the name, with `#` for its last number.
fn series(table: &Table, prefix: &str) -> BTreeMap<String, Series> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let mut all: BTreeMap<String, Series> = BTreeMap::new();
    for (column, name) in table.columns.iter().enumerate() {
        let field = field(name, prefix).unwrap_or_default();
        let Some(last) = field.rfind(is_digit) else {
            continue;
        };
        let (start, end) = field.split_at(last + 1);
        let stem = start.trim_end_matches(is_digit);
        let series = all.entry(format!("{stem}#{end}")).or_default();
        series.insert(start[stem.len()..].to_owned(), column);
    }
    all
}

/// A requester rejects an assignment on the site, or by giving a reason under `Reject`.
fn leave_out_rejected(table: &mut Table) -> Result<()> {
    let status = table.column_called("assignmentstatus");
    let reason = table.column_called("reject");
    let all = table.rows.len();
    table.rows.retain(|row| {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column).trim());
        !cell(status).eq_ignore_ascii_case("rejected")
            && ["", "NA", "NaN", "nan"].contains(&cell(reason))
    });
    if table.rows.is_empty() {
        return Err(bad_input!("batch-all-rejected").at(&table.name));
    }
    if table.rows.len() < all {
        let count = all - table.rows.len();
        table.notes.push(tr!("batch-note-rejected", count = count));
    }
    Ok(())
}

/// A task that is posted again gets a new id.
fn note_repeated_inputs(table: &mut Table) {
    let is_input = |column: &usize| field(&table.columns[*column], INPUT).is_some();
    let inputs: Vec<usize> = (0..table.columns.len()).filter(is_input).collect();
    let Some(hit) = table.column_called("hitid").filter(|_| !inputs.is_empty()) else {
        return;
    };
    let hits = table.cells(hit).collect::<BTreeSet<_>>().len();
    let mut tasks = BTreeSet::new();
    for row in &table.rows {
        let task: Vec<&str> = inputs.iter().map(|&column| row.cell(column)).collect();
        tasks.insert(task);
    }
    let tasks = tasks.len();
    if tasks < hits {
        let note = tr!("batch-note-repeated-inputs", hits = hits, tasks = tasks);
        table.notes.push(note);
    }
}

/// Crowd HTML Elements may send all of a form as one list with one object.
fn unpack(table: &Table, column: usize, answers: &mut AnswerColumns) -> Result<()> {
    let height = table.rows.len();
    for (index, row) in table.rows.iter().enumerate() {
        let text = row.cell(column).trim();
        if text.is_empty() {
            continue;
        }
        let form = match serde_json::from_str(text) {
            Ok(Value::Array(mut forms)) if forms.len() == 1 => forms.remove(0),
            other => other.unwrap_or_default(),
        };
        if !form.is_object() {
            return Err(bad_input!("batch-answers-unreadable").at(&table.place(row)));
        }
        let mut fields = Vec::new();
        flatten("", &form, &mut fields);
        for (field, cell) in fields {
            if (answers.len() + 1) * height > MOST_CELLS {
                let problem = bad_input!("batch-answers-too-many", limit = MOST_CELLS);
                return Err(problem.at(&table.place(row)));
            }
            let cells = answers.entry(field);
            cells.or_insert_with(|| vec![String::new(); height])[index] = cell;
        }
    }
    Ok(())
}

/// Names fields as the columns of a batch are named, with dots.
fn flatten(path: &str, value: &Value, fields: &mut Vec<(String, String)>) {
    match value {
        Value::Object(members) => {
            for (name, member) in members {
                let dot = if path.is_empty() { "" } else { "." };
                flatten(&format!("{path}{dot}{name}"), member, fields);
            }
        }
        Value::Null => {}
        Value::String(text) => fields.push((path.to_owned(), text.clone())),
        other => fields.push((path.to_owned(), other.to_string())),
    }
}
