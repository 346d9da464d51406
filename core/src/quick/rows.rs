//! From the cells of the files to the rows that the analysis takes.

use std::collections::HashMap;

use sealbook_import::content::Content;
use sealbook_import::{CellRow, ColumnRole, Gap, Sheet, Upload, names_a_label, words};
use sealbook_ledger::{Result, bad_input};
use sealbook_study::run::analysis::{Assumed, Design, Measure, MetricPositions, Score, ScoreRow};

use crate::results::{CaseFields, CaseTexts, ReplicateText};

/// `clusters` is by case.
pub(super) fn score_rows(
    design: &Design,
    assumed: &Assumed,
    cells: &[CellRow],
    clusters: &HashMap<&str, &str>,
) -> Vec<ScoreRow> {
    // A failure scores the worst value, and without a direction there is none.
    let failure = |metric: &Measure| {
        if assumed.directions.contains(&metric.name) {
            Score::Null(Gap::Unscored)
        } else {
            Score::Null(Gap::ProtocolFailure)
        }
    };
    let failures: Vec<Score> = design.metrics.iter().map(failure).collect();
    // What a failed call took was spent all the same. The length of its output means nothing.
    let is_spent = |metric: &Measure| {
        metric.is_cost && !words(&metric.name).iter().any(|word| word == "length")
    };
    let survives_failure: Vec<bool> = design.metrics.iter().map(is_spent).collect();

    let mut positions = MetricPositions::new(&design.metrics);
    let mut rows = Vec::with_capacity(cells.len());
    for cell in cells {
        let mut scores = vec![Score::Null(Gap::Missing); design.metrics.len()];
        if cell.is_not_applicable {
            scores.fill(Score::Null(Gap::NotApplicable));
        } else if cell.is_failure {
            scores.copy_from_slice(&failures);
            for (metric, value) in positions
                .scores_of(cell)
                .filter(|(metric, _)| survives_failure[*metric])
            {
                scores[metric] = value.map_or(failures[metric], Score::Value);
            }
        } else {
            for (metric, value) in positions.scores_of(cell) {
                scores[metric] = Score::of_cell(value);
            }
        }
        rows.push(ScoreRow {
            case: cell.case.to_owned(),
            cluster: clusters.get(cell.case).map(|&cluster| cluster.to_owned()),
            condition: cell.condition.to_owned(),
            replicate: cell.replicate.map(str::to_owned),
            rater: cell.rater.map(str::to_owned),
            scores,
        });
    }
    rows
}

/// An interval is only as good as its scale, so a score outside a stated range is an error.
pub(super) fn check_ranges(metrics: &[Measure], cells: &[CellRow]) -> Result<()> {
    if metrics.iter().all(|metric| metric.range.is_none()) {
        return Ok(());
    }
    let mut positions = MetricPositions::new(metrics);
    for cell in cells
        .iter()
        .filter(|cell| !cell.is_failure && !cell.is_not_applicable)
    {
        for (metric, value) in positions.scores_of(cell) {
            let Measure { name, range, .. } = &metrics[metric];
            if let Some((value, [low, high])) = value.zip(*range)
                && !(low..=high).contains(&value)
            {
                return Err(cell.blame(bad_input!(
                    "score-outside-range",
                    metric = name,
                    value = value.to_string(),
                    low = low.to_string(),
                    high = high.to_string(),
                )));
            }
        }
    }
    Ok(())
}

/// `rows` are those of the cells, in their order.
pub(super) fn case_texts(upload: &Upload, cells: &[CellRow], rows: &[ScoreRow]) -> CaseTexts {
    let mut texts = CaseTexts {
        fields: CaseFields::of_upload(upload),
        media: upload.media.clone(),
        ..CaseTexts::default()
    };
    for (cell, row) in cells.iter().zip(rows) {
        if let Some(input) = cell.input.filter(|_| !texts.inputs.contains_key(cell.case)) {
            let input = Content::of(input, cell.input_conversation);
            texts.inputs.insert(cell.case.to_owned(), input);
        }
        let has_failed = cell.is_failure || cell.failed_in_log();
        if cell.output.is_none() && !has_failed {
            continue;
        }
        let is_scored_alone = cell.replicate.is_some() && cell.rater.is_none();
        let reply = ReplicateText {
            replicate: row.replicate.clone(),
            content: cell.content(),
            has_failed,
            scores: if is_scored_alone {
                row.scores.clone()
            } else {
                Vec::new()
            },
        };
        texts.add_reply(cell.case, cell.condition, reply);
    }
    for sheet in &upload.sheets {
        add_labels_and_options(&mut texts, sheet);
    }
    texts
}

/// A comparison has no use for them, so they are among the columns that it ignores.
fn add_labels_and_options(texts: &mut CaseTexts, sheet: &Sheet) {
    let table = &sheet.table;
    let Some(case) = sheet.column(ColumnRole::Case) else {
        return;
    };
    let label = sheet
        .columns(ColumnRole::Ignore)
        .find(|&column| names_a_label(&table.columns[column]));
    let options: Vec<usize> = sheet
        .columns(ColumnRole::Ignore)
        .filter(|&column| CaseTexts::names_options(&table.columns[column]))
        .collect();
    if label.is_none() && options.is_empty() {
        return;
    }
    for row in &table.rows {
        let case = row.cell(case).trim();
        let label = label
            .map(|column| row.cell(column))
            .filter(|label| !label.trim().is_empty());
        if let Some(label) = label.filter(|_| !texts.labels.contains_key(case)) {
            texts.labels.insert(case.to_owned(), label.into());
        }
        if !texts.options.contains_key(case) {
            texts.add_options(
                case,
                options
                    .iter()
                    .map(|&column| (table.columns[column].as_str(), row.cell(column))),
            );
        }
    }
}
