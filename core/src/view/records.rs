//! An evaluated run's ratings, scores and outputs as rows of values, for analysis elsewhere.

use sealbook_ledger::Result;
use sealbook_study::run::code::CodeOwner;
use sealbook_study::run::model::CallSubject;
use sealbook_study::run::rating::{Question, RatingUnit, Ratings, latest};
use sealbook_study::run::{Cell, Run};
use sealbook_study::study::Study;
use serde::Serialize;
use serde_json::{Value, json};

use super::recorded;

/// A table whose cells keep their types. What is missing is null.
#[derive(Debug, Serialize)]
pub struct ValueTable {
    /// In English in any language, as JSON's keys are.
    pub columns: Vec<String>,
    /// Each is a list as long as `columns`.
    pub rows: Vec<Value>,
}

impl ValueTable {
    fn new(columns: &[&str], rows: Vec<Value>) -> Self {
        let columns = columns.iter().map(|&name| name.to_owned()).collect();
        Self { columns, rows }
    }
}

/// One answer to one question.
struct GivenRating<'a> {
    metric: &'a str,
    question: &'a Question,
    unit: &'a RatingUnit,
    rater: &'a str,
    role: &'static str,
    /// The position of an option. `None` is "can't judge", or a judge's reply that was unreadable.
    option: Option<usize>,
    remark: Option<&'a str>,
    is_excluded: bool,
}

impl GivenRating<'_> {
    const COLUMNS: [&'static str; 11] = [
        "case",
        "replicate",
        "condition",
        "other_condition",
        "metric",
        "rater",
        "role",
        "answer",
        "value",
        "remark",
        "excluded",
    ];

    fn row(&self, run: &Run) -> Value {
        let option = self.option.and_then(|at| self.question.options.get(at));
        json!([
            run.own_id(&self.unit.case),
            self.unit.replicate,
            self.unit.conditions.first(),
            self.unit.conditions.get(1),
            self.metric,
            self.rater,
            self.role,
            option.map(|option| &option.label),
            option.and_then(|option| option.value),
            self.remark,
            self.is_excluded,
        ])
    }
}

/// Every rater's last answer to each question, and each run of a judge. Of a pair, `condition` was
/// shown first, and `value` is its win.
pub fn every_rating(study: &Study, run: &Run) -> Result<ValueTable> {
    recorded(study, run)?;
    let ratings = study.read(|blobs| Ratings::unblind(run, blobs))?;
    let mut rows = Vec::new();
    for packet in 0..ratings.packets.len() {
        rows.extend(rows_of_packet(&ratings, packet));
    }
    rows.extend(rows_of_judges(run));
    Ok(ValueTable::new(&GivenRating::COLUMNS, rows))
}

fn rows_of_packet(ratings: &Ratings, position: usize) -> Vec<Value> {
    let packet = &ratings.packets[position];
    let issued = packet.issued;
    let role = match (issued.adjudicates, issued.is_model) {
        (true, _) => "adjudicator",
        (false, true) => "model",
        (false, false) => "person",
    };
    let remarks = latest(&issued.remarks);

    let mut rows = Vec::new();
    for (entry, unit) in packet.rated() {
        for asked in &ratings.asked {
            let Some(answer) = packet.answer(entry, &asked.id) else {
                continue;
            };
            let text_id = asked.free_text_id().unwrap_or_else(|| asked.id.clone());
            let remark = remarks.get(&(entry.item.as_str(), text_id.as_str()));
            let mut options = asked.question.options.iter();
            let rating = GivenRating {
                metric: asked.name,
                question: asked.question,
                unit,
                rater: issued.shown_name(),
                role,
                option: options.position(|option| Some(&option.label) == answer.value.as_ref()),
                remark: remark.and_then(|remark| remark.text.as_deref()),
                is_excluded: ratings.is_excluded(&issued.rater),
            };
            rows.push(rating.row(ratings.run));
        }
    }
    rows
}

fn rows_of_judges(run: &Run) -> Vec<Value> {
    let mut rows = Vec::new();
    for (subject, call) in &run.calls {
        let CallSubject::Verdict { metric, unit, .. } = subject else {
            continue;
        };
        let metric = &run.plan.metrics[*metric];
        let (Some(question), Some(judge)) = (&metric.question, &metric.judge) else {
            continue;
        };
        let rating = GivenRating {
            metric: &metric.name,
            question,
            unit,
            rater: &judge.call.model,
            role: "judge",
            option: call.reading.option,
            remark: None,
            is_excluded: false,
        };
        rows.push(rating.row(run));
    }
    rows
}

/// A row for each cell, and a column for each metric.
pub fn every_score(study: &Study, run: &Run) -> Result<ValueTable> {
    let (_, scores) = recorded(study, run)?;
    let mut table = ValueTable::new(&["case", "condition", "replicate"], Vec::new());
    table.columns.extend(scores.metrics);
    for row in &scores.rows {
        let replicate = row.replicate.as_deref().and_then(|text| text.parse().ok());
        let mut cells = vec![
            json!(run.own_id(&row.case)),
            json!(row.condition),
            json!(replicate.unwrap_or(1_u32)),
        ];
        cells.extend(row.scores.iter().map(|score| json!(score.value())));
        table.rows.push(cells.into());
    }
    Ok(table)
}

/// A row for each output, with what a system that failed had to say.
pub fn every_output(study: &Study, run: &Run) -> Result<ValueTable> {
    const COLUMNS: [&str; 7] = [
        "case",
        "condition",
        "replicate",
        "status",
        "output",
        "failure",
        "detail",
    ];
    recorded(study, run)?;
    let mut rows = Vec::new();
    for (cell, output) in &run.outputs {
        rows.push(json!([
            run.own_id(&cell.case),
            cell.condition,
            cell.replicate,
            output.status,
            output.text,
            run.code.calls.get(cell).and_then(|call| call.failure),
            failure_detail(run, cell),
        ]));
    }
    Ok(ValueTable::new(&COLUMNS, rows))
}

fn failure_detail<'a>(run: &'a Run, cell: &Cell) -> Option<&'a String> {
    let owner = CodeOwner::Condition(cell.condition.clone());
    run.code.details.get(&(owner, cell.clone()))
}
