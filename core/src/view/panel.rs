//! A run's raters: their agreement, pace and remarks. Until the run is evaluated, nothing here
//! names a condition.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_import::Codings;
use sealbook_ledger::Result;
use sealbook_messages::{code, tr};
use sealbook_stats::Progress;
use sealbook_study::run::analysis::{Results, Verdict, rater_pulls};
use sealbook_study::run::rating::*;
use sealbook_study::run::{Run, RunState};
use sealbook_study::study::Study;
use sealbook_study::wording::number::{fixed, missing};
use sealbook_study::wording::plan::Fact;
use serde::{Deserialize, Serialize};

use super::changes::shortened;
use super::{AgreementReport, Analysis, Dispute, TextTable};
use crate::view::analysis;

const TEXT_SHOWN: usize = 1500;
/// Each rater who is left out costs a whole analysis, so only those who matter most are.
const RATERS_LEFT_OUT: usize = 5;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    pub questions: Vec<RatedQuestion>,
    pub raters: TextTable,
    /// Free texts, flags, and reasons for not judging.
    pub remarks: TextTable,
    /// What the answers say about blindness and position.
    pub findings: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RatedQuestion {
    pub metric: String,
    /// Models are no independent raters, so they are never pooled with people.
    pub by_models: bool,
    pub report: AgreementReport,
}

pub fn panel(study: &Study, run: &Run, progress: Progress) -> Result<Panel> {
    let ratings = study.read(|blobs| Ratings::unblind(run, blobs))?;
    let groups = [false, true]
        .into_iter()
        .filter(|&by_models| !by_models || run.packets.iter().any(|issued| issued.is_model));
    let wanted: Vec<_> = groups
        .flat_map(|by_models| (0..ratings.asked.len()).map(move |index| (index, by_models)))
        .collect();
    let question = |(done, &(index, by_models)): (usize, &(usize, bool))| RatedQuestion {
        metric: ratings.asked[index].name.to_owned(),
        by_models,
        report: agreement(
            &ratings.of_group(by_models),
            index,
            by_models,
            &mut |share| progress((done as f64 + share) / wanted.len() as f64),
        ),
    };
    let questions = wanted.iter().enumerate().map(question).collect();
    Ok(Panel {
        questions,
        raters: raters(&ratings),
        remarks: remarks(&ratings),
        findings: super::caveats::rating_findings(&ratings),
    })
}

/// Whether the verdict survives leaving out each rater, in a sentence and a table. `None` with
/// under two raters.
pub fn without_each_rater(
    study: &Study,
    run: &Run,
    progress: Progress,
) -> Result<Option<(String, TextTable)>> {
    let ratings = study.read(|blobs| Ratings::unblind(run, blobs))?;
    let voters = ratings
        .votes
        .iter()
        .flat_map(BTreeMap::values)
        .flat_map(|votes| &votes.originals);
    let mut raters: BTreeMap<&str, &str> = voters
        .map(|(packet, _)| (packet.rater.as_str(), packet.shown_name()))
        .collect();
    let total = raters.len();
    if total < 2 || run.trial.is_some() {
        return Ok(None);
    }
    let Analysis {
        report,
        design,
        grid,
        ..
    } = analysis::analysis(study, run)?;
    let candidate = report.leader();
    let position = design
        .conditions
        .iter()
        .position(|name| *name == candidate)
        .expect("the leader is a condition");
    let pulls = rater_pulls(&grid, design.primary, (design.baseline, position));
    let mut by_pull: Vec<&str> = raters.keys().copied().collect();
    let pull = |rater: &str| pulls.get(rater).map_or(0.0, |pull| pull.abs());
    by_pull.sort_by(|a, b| pull(b).total_cmp(&pull(a)));
    for rater in by_pull.into_iter().skip(RATERS_LEFT_OUT) {
        raters.remove(rater);
    }
    let verdict = |results: &Results| {
        let judged = results
            .gate
            .iter()
            .flat_map(|gate| &gate.candidates)
            .find(|judged| judged.name == candidate);
        judged.map_or(Verdict::Inconclusive, |judged| judged.verdict)
    };
    let mut rows = Vec::<[String; 4]>::new();
    let mut decisive = Vec::<&str>::new();
    for (rater, name) in &raters {
        let results = study.results_without(run, rater, &mut |share| {
            progress((rows.len() as f64 + share) / raters.len() as f64)
        })?;
        let contrast = results
            .contrast(&results.primary, &candidate)
            .expect("the leader is a candidate");
        decisive.extend((verdict(&results) != verdict(&report.results)).then_some(*name));
        let label = tr!(
            "verdict",
            verdict = code(&verdict(&results)),
            candidate = candidate
        );
        rows.push([
            (*name).to_owned(),
            label,
            report.scale(&results.primary).with_interval(contrast),
            contrast.n.to_string(),
        ]);
    }
    let sentence = if total > raters.len() && decisive.is_empty() {
        tr!("leave-out-some", total = total, count = raters.len())
    } else {
        tr!(
            "leave-out",
            count = decisive.len(),
            raters = sealbook_messages::some_of(decisive)
        )
    };
    let columns = [
        tr!("column-without"),
        tr!("column-verdict"),
        tr!("column-short-form", level = report.level()),
        tr!("column-cases"),
    ];
    Ok(Some((sentence, TextTable::new(columns, rows.into_iter()))))
}

/// On the original ratings. A preference is counted by the system chosen, and its disputes are
/// listed by side.
fn agreement(
    ratings: &Ratings,
    index: usize,
    by_models: bool,
    progress: Progress,
) -> AgreementReport {
    let run = ratings.run;
    let PacketQuestion { name, question, .. } = &ratings.asked[index];
    let levels = question.levels();
    let mut seen = BTreeSet::new();
    let packets = ratings
        .counted()
        .map(|packet| packet.issued)
        .filter(|issued| issued.is_model == by_models && !issued.adjudicates);
    let raters: Vec<&Issued> = packets
        .filter(|issued| seen.insert(&issued.rater))
        .collect();
    // By what was shown, since the order of conditions' names could be read off a list.
    let mut all: Vec<&Votes> = ratings.votes[index].values().collect();
    all.sort_by_cached_key(|votes| {
        (
            &votes.unit.case,
            outputs(run, &votes.unit).collect::<Vec<_>>(),
        )
    });
    let favourites = ratings.favourites(index);
    let is_preference = question.kind == QuestionKind::Preference;
    let label = |option: usize| match option {
        0 if is_preference => tr!("agreement-favourite"),
        1 if is_preference => tr!("agreement-other-system"),
        _ => question.options[option].label.clone(),
    };
    let item = |votes: &&Votes| {
        let coded = votes.originals.iter().filter_map(|(packet, option)| {
            Some((
                raters
                    .iter()
                    .position(|known| known.rater == packet.rater)?,
                levels.iter().position(|level| {
                    Some(*level) == option.map(|option| favourites.read(votes, option))
                })?,
            ))
        });
        (unit_name(run, &votes.unit), coded.collect())
    };
    let codings = Codings {
        raters: raters
            .iter()
            .map(|issued| issued.shown_name().to_owned())
            .collect(),
        scale: levels.iter().map(|&level| label(level)).collect(),
        is_ordered: question.is_ordered(),
        items: all.iter().map(item).collect(),
    };
    let describe = |item: usize, dispute: &mut Dispute| {
        let Votes {
            unit,
            originals,
            resolution,
        } = all[item];
        // Beside the texts, "the favourite" would say which of them the leading condition made.
        for rating in dispute.ratings.iter_mut().filter(|_| is_preference) {
            let vote = originals
                .iter()
                .find(|(packet, _)| packet.shown_name() == rating.name);
            if let Some(option) = vote.and_then(|(_, option)| *option) {
                rating.value.clone_from(&question.options[option].label);
            }
        }
        let input = run
            .case(&unit.case)
            .and_then(|(table, row)| table.field(row, "input"));
        let kinds = if unit.conditions.len() > 1 {
            ["first", "second"]
        } else {
            ["output"; 2]
        };
        let texts = input
            .map(|input| ("input", input.to_owned()))
            .into_iter()
            .chain(kinds.into_iter().zip(outputs(run, unit)));
        dispute.texts = texts
            .map(|(kind, text)| Fact {
                name: tr!("passage", kind = kind),
                value: shortened(&text, TEXT_SHOWN),
            })
            .collect();
        dispute
            .ratings
            .extend(resolution.map(|(packet, option)| Fact {
                name: tr!("resolved-by", rater = packet.shown_name()),
                value: option.map_or_else(
                    || tr!("rater-cannot-judge"),
                    |option| question.options[option].label.clone(),
                ),
            }));
    };
    let title = tr!(
        "agreement-title",
        metric = name,
        text = question.text,
        by = if by_models { "models" } else { "people" }
    );
    AgreementReport {
        title,
        weights: Some(question.weights),
        ..AgreementReport::new(&codings, run.plan.alpha, describe, progress)
    }
}

fn outputs(run: &Run, unit: &RatingUnit) -> impl Iterator<Item = String> {
    unit.cells()
        .filter_map(|cell| run.shown_output(&cell, false))
}

fn unit_name(run: &Run, unit: &RatingUnit) -> String {
    match run.state {
        RunState::Evaluated => unit
            .cells()
            .map(|cell| run.cell_name(&cell))
            .collect::<Vec<_>>()
            .join(", "),
        _ => run.own_id(&unit.case).to_owned(),
    }
}

fn raters(ratings: &Ratings) -> TextTable {
    let row = |issued: &Issued| {
        let pace = median_gap_ms(latest(&issued.answers).into_values());
        let checks = ratings
            .checks
            .get(issued.rater.as_str())
            .map(|checks| tr!("done-of", done = checks.failed, total = checks.answered));
        [
            issued.shown_name().to_owned(),
            tr!(
                "done-of",
                done = issued.finished_items(),
                total = issued.items.len()
            ),
            pace.map_or_else(missing, |gap| fixed(gap as f64 / 1000.0, 1)),
            checks.unwrap_or_default(),
            super::study::packet_marks(issued, Some(ratings)).join(", "),
        ]
    };
    let columns = [
        tr!("column-rater"),
        tr!("column-items"),
        tr!("column-pace"),
        tr!("column-checks"),
        tr!("column-notes"),
    ];
    TextTable::new(columns, ratings.run.packets.iter().map(row))
}

fn remarks(ratings: &Ratings) -> TextTable {
    let run = ratings.run;
    let questions = ratings.run.plan.blind_questions();
    let mut rows = Vec::new();
    for packet in &ratings.packets {
        let texts = latest(&packet.issued.remarks);
        for entry in &packet.key {
            for answer in entry
                .questions
                .iter()
                .map(String::as_str)
                .chain([FLAG])
                .filter_map(|id| packet.answer(entry, id))
            {
                let text = texts
                    .get(&(&answer.item, &answer.question))
                    .filter(|remark| remark.at_ms == answer.at_ms);
                let kind = match questions
                    .iter()
                    .find(|question| question.id == answer.question)
                {
                    None => tr!("rater-flagged"),
                    Some(question) if question.kind == QuestionKind::FreeText && text.is_some() => {
                        question.text.clone()
                    }
                    Some(question)
                        if question.kind != QuestionKind::FreeText && answer.value.is_none() =>
                    {
                        tr!("rater-cannot-judge")
                    }
                    Some(_) => continue,
                };
                let text = text
                    .and_then(|remark| remark.text.clone())
                    .unwrap_or_default();
                let about = match &entry.shows {
                    Shows::Rated(unit) | Shows::Guessed(unit) => unit_name(run, unit),
                    Shows::Check(index) => tr!("known-item", kind = "check", number = index + 1),
                };
                rows.push([about, packet.issued.shown_name().to_owned(), kind, text]);
            }
        }
    }
    rows.sort();
    TextTable::new(
        [
            tr!("column-case"),
            tr!("column-rater"),
            tr!("column-remark"),
            tr!("column-text"),
        ],
        rows.into_iter(),
    )
}
