//! A run's raters: their agreement, pace and remarks. Until the run is evaluated, nothing here
//! names a condition.

use std::collections::BTreeSet;

use sealbook_import::Codings;
use sealbook_ledger::Result;
use sealbook_messages::{code, tr};
use sealbook_stats::Progress;
use sealbook_study::run::rating::*;
use sealbook_study::run::{Run, RunState};
use sealbook_study::study::Study;
use serde::{Deserialize, Serialize};

use super::excerpt::shortened;
use super::{AgreementReport, Dispute, TextTable, caveats};
use crate::results::transcript;
use crate::wording::number::{fixed, missing};
use crate::wording::plan::Fact;

const TEXT_SHOWN: usize = 1500;

/// What is known of the raters of a run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    pub questions: Vec<RatedQuestion>,
    pub raters: TextTable,
    /// Free texts, flags, and reasons for not judging.
    pub remarks: TextTable,
    /// What the answers say about blindness and position.
    pub findings: Vec<String>,
}

/// The agreement on one question, among people or among models.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RatedQuestion {
    pub metric: String,
    /// Models are no independent raters, so they are never pooled with people.
    pub by_models: bool,
    pub report: AgreementReport,
}

/// Measures the raters' agreement on each question, and gathers their pace and remarks.
pub fn panel(study: &Study, run: &Run, progress: Progress) -> Result<Panel> {
    let ratings = study.read(|blobs| Ratings::unblind(run, blobs))?;
    let mut groups = vec![false];
    if run.packets.iter().any(|issued| issued.is_model) {
        groups.push(true);
    }
    let mut wanted = Vec::new();
    for by_models in groups {
        wanted.extend((0..ratings.asked.len()).map(|index| (index, by_models)));
    }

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
        findings: caveats::rating_findings(&ratings),
    })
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
    all.sort_by_cached_key(|votes| (&votes.unit.case, outputs(run, &votes.unit)));
    let favourites = ratings.favourites(index);
    let is_preference = question.kind == QuestionKind::Preference;
    let label = |option: usize| match option {
        0 if is_preference => tr!("agreement-favourite"),
        1 if is_preference => tr!("agreement-other-system"),
        _ => question.options[option].label.clone(),
    };
    let item = |votes: &&Votes| {
        let coded = votes.originals.iter().filter_map(|(packet, option)| {
            let rater = raters
                .iter()
                .position(|known| known.rater == packet.rater)?;
            let chosen = favourites.read(votes, (*option)?);
            let level = levels.iter().position(|level| *level == chosen)?;
            Some((rater, level))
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
    let describe =
        |item: usize, dispute: &mut Dispute| describe_dispute(run, question, all[item], dispute);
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

/// Adds the texts that the raters saw, and any resolution.
fn describe_dispute(run: &Run, question: &Question, votes: &Votes, dispute: &mut Dispute) {
    let Votes {
        unit,
        originals,
        resolution,
    } = votes;
    // Beside the texts, "the favourite" would say which of them the leading condition made.
    if question.kind == QuestionKind::Preference {
        for rating in &mut dispute.ratings {
            let vote = originals
                .iter()
                .find(|(packet, _)| packet.shown_name() == rating.name);
            if let Some(option) = vote.and_then(|(_, option)| *option) {
                rating.value.clone_from(&question.options[option].label);
            }
        }
    }

    let selection = run.plan.selection_in(question.section());
    for passage in run.selected_passages(&["input"], &selection, unit) {
        dispute.texts.push(Fact {
            name: tr!("passage", kind = code(&passage.kind)),
            value: shortened(&transcript(&passage.into_content()), TEXT_SHOWN),
        });
    }

    if let Some((packet, option)) = resolution {
        dispute.ratings.push(Fact {
            name: tr!("resolved-by", rater = packet.shown_name()),
            value: match option {
                Some(option) => question.options[*option].label.clone(),
                None => tr!("rater-cannot-judge"),
            },
        });
    }
}

fn outputs(run: &Run, unit: &RatingUnit) -> Vec<String> {
    let passages = run.passages(&[], unit).into_iter();
    passages
        .map(|passage| transcript(&passage.into_content()))
        .collect()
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
