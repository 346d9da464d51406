//! What an evaluation still waits for.

use sealbook_import::Gap;
use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Problem, Result, refused};
use sealbook_messages::some_of;

use super::analysis::Score;
use super::plan::Scorer;
use super::rating::Ratings;
use super::{Run, ScoreTable};

const UNSCORED: Score = Score::Null(Gap::Unscored);

/// Refuses while a planned score has not come in.
pub(crate) fn check(ratings: &Ratings, table: &ScoreTable) -> Result<()> {
    ratings.run.protocol.check_scored(ratings, table)?;
    // Whoever has seen the first returns could otherwise choose which raters count.
    let open = ratings.open_packets();
    if open > 0 && ratings.run.versions.rules != RulesVersion::V1 {
        return Err(refused!("packets-open", count = open));
    }
    Ok(())
}

/// What an ordinary comparison waits for: every score of every metric, and its pilot.
pub(super) fn check_every_metric(ratings: &Ratings, table: &ScoreTable) -> Result<()> {
    let run = ratings.run;
    let mut problems = Vec::new();
    for (index, metric) in run.plan.metrics.iter().enumerate() {
        if metric.scorer.asks_a_question() {
            problems.extend(missing_answers(ratings, table, index));
        } else {
            problems.extend(missing_scores(run, table, index));
        }
    }
    problems.extend(run.check_sized().err());
    Problem::unless_empty(problems)
}

fn missing_scores(run: &Run, table: &ScoreTable, index: usize) -> Option<Problem> {
    let mut waiting = Vec::new();
    for (cell, row) in run.cells().zip(&table.rows) {
        if row.scores[index] == UNSCORED {
            waiting.push(run.cell_name(&cell));
        }
    }
    if waiting.is_empty() {
        return None;
    }

    let total = run
        .outputs
        .keys()
        .filter(|cell| run.has_usable_output(cell) && run.is_in_play(&cell.case))
        .count();
    if run.plan.metrics[index].is_code() {
        return Some(refused!(
            "scores-uncomputed",
            metric = run.plan.metrics[index].name,
            count = waiting.len(),
            total = total
        ));
    }
    Some(refused!(
        "scores-missing",
        metric = run.plan.metrics[index].name,
        count = waiting.len(),
        total = total,
        cells = some_of(&waiting)
    ))
}

/// It names no cell, which would help to unblind the rest.
fn missing_answers(ratings: &Ratings, table: &ScoreTable, index: usize) -> Option<Problem> {
    let metric = &ratings.run.plan.metrics[index];
    let name = &metric.name;
    let scores = scores_in_play(ratings.run, table, index);
    let total = scores.len();
    let unscored = scores.iter().filter(|score| **score == UNSCORED).count();
    let disputed = ratings
        .queue()
        .filter(|(asked, _)| ratings.asked[*asked].metric == index)
        .count();

    let count = unscored.saturating_sub(disputed);
    if count == 0 {
        return (disputed > 0).then(|| refused!("disputes-open", metric = name, count = disputed));
    }
    if metric.scorer == Scorer::Judge {
        return Some(refused!(
            "verdicts-missing",
            metric = name,
            count = count,
            total = total
        ));
    }
    Some(refused!(
        "ratings-missing",
        metric = name,
        count = count,
        total = total
    ))
}

/// One for each pair on a preference, and otherwise one for each cell.
fn scores_in_play(run: &Run, table: &ScoreTable, index: usize) -> Vec<Score> {
    let metric = &run.plan.metrics[index];
    if metric.is_preference() {
        let duels = table
            .duels
            .iter()
            .filter(|duel| duel.metric == metric.name && run.is_in_play(&duel.case));
        return duels.map(|duel| duel.win).collect();
    }
    let rows = table.rows.iter().filter(|row| run.is_in_play(&row.case));
    rows.map(|row| row.scores[index]).collect()
}
