//! What a reader of a run's results must be told about how they came about.

use std::collections::BTreeSet;

use sealbook_messages::{some_of, tr};
use sealbook_study::run::model::CallSubject;
use sealbook_study::run::rating::{GUESS, Issued, Ratings, Shows, unblinding_warnings};
use sealbook_study::run::{Cell, Made, OutputStatus, Run, evidence};
use sealbook_study::wording::number::percent;

use crate::checks;

/// The researcher's own statements, which the ledger cannot check.
pub(super) fn statements(run: &Run) -> Vec<String> {
    let mut found: Vec<String> = super::calls::statements(run).collect();
    let is_imported = |cell: &Cell| {
        run.has_usable_output(cell) && !run.calls.contains_key(&CallSubject::Output(cell.clone()))
    };
    if found.is_empty() || run.outputs.keys().any(is_imported) {
        found.push(match evidence::outputs_follow_freeze(run) {
            true => tr!("statement-outputs-after"),
            false => tr!("statement-outputs-before"),
        });
    }
    let added_later = run
        .imported
        .iter()
        .filter(|(_, cells)| cells.values().any(|score| !score.is_sealed));
    let (after, before): (Vec<_>, Vec<_>) = added_later.partition(|(_, cells)| {
        cells
            .values()
            .all(|score| score.made == Some(Made::AfterFreeze))
    });
    for (metrics, made) in [(after, "after"), (before, "before")] {
        let names = some_of(metrics.iter().map(|(name, _)| name));
        found.extend(
            (!metrics.is_empty()).then(|| tr!("statement-scores", metrics = names, made = made)),
        );
    }
    found
}

/// `ratings` are `None` before the reveal, and where the vault lacks a key.
pub(super) fn deviations(run: &Run, ratings: Option<&Ratings>) -> Vec<String> {
    let outputs = || {
        run.outputs
            .iter()
            .filter(|(cell, _)| run.sizing.is_none() || run.is_in_play(&cell.case))
    };
    let with_status = |status| {
        outputs()
            .filter(|(_, output)| output.status == status)
            .count()
    };
    let failures = with_status(OutputStatus::ProtocolFailure);
    let left_out = with_status(OutputStatus::NotApplicable);
    let unlabelled: BTreeSet<&String> = run.unlabelled.values().collect();
    let pilot = checks::pilot_explanation(run).filter(|_| run.evaluation.is_some());
    let found = [
        pilot.map(|pilot| {
            tr!(
                "deviation-pilot",
                text = [vec![pilot.sentence], pilot.notes].concat().join(" ")
            )
        }),
        run.abandoned
            .as_ref()
            .map(|reason| tr!("deviation-abandoned", reason = reason)),
        run.lacks_texts.then(|| tr!("deviation-withheld")),
        run.cloned_from
            .map(|from| tr!("deviation-cloned", run = from)),
        (run.replaced_outputs > 0).then(|| tr!("deviation-replaced", count = run.replaced_outputs)),
        (run.corrected_scores > 0)
            .then(|| tr!("deviation-corrected", count = run.corrected_scores)),
        (failures > 0).then(|| {
            tr!(
                "deviation-failures",
                count = failures,
                rule = sealbook_messages::code(&run.plan.on_failure)
            )
        }),
        (left_out > 0).then(|| tr!("deviation-not-applicable", count = left_out)),
        (!unlabelled.is_empty()).then(|| {
            tr!(
                "deviation-unlabelled",
                count = run.unlabelled.len(),
                reasons = some_of(unlabelled)
            )
        }),
        (run.evaluation
            .as_ref()
            .and_then(|done| done.unscored_reason.as_ref()))
        .map(|reason| tr!("deviation-unscored", reason = reason)),
    ];
    let of_rating = ratings
        .filter(|_| run.evaluation.is_some())
        .map(rating_deviations);
    found
        .into_iter()
        .flatten()
        .chain(super::calls::deviations(run))
        .chain(of_rating.unwrap_or_default())
        .collect()
}

fn rating_deviations(ratings: &Ratings) -> Vec<String> {
    let run = ratings.run;
    let who = |is_meant: &dyn Fn(&Issued) -> bool| {
        let raters: BTreeSet<&String> = run
            .packets
            .iter()
            .filter(|issued| is_meant(issued))
            .map(|issued| &issued.rater)
            .collect();
        (!raters.is_empty()).then(|| some_of(raters))
    };
    let under_rated = ratings
        .tasks(false)
        .iter()
        .filter(|task| task.lacking > 0)
        .count();
    let votes = ratings.votes.iter().flat_map(|votes| votes.values());
    let resolved = votes
        .filter(|votes| votes.is_disputed() && votes.resolution.is_some())
        .count();
    let found = [
        (under_rated > 0).then(|| tr!("deviation-under-rated", count = under_rated)),
        who(&|issued| issued.has_vault).map(|raters| tr!("deviation-had-vault", raters = raters)),
        who(&|issued| issued.is_model).map(|raters| tr!("deviation-models", raters = raters)),
        who(&|issued| issued.is_released).map(|raters| tr!("deviation-released", raters = raters)),
        who(&|issued| ratings.is_excluded(&issued.rater))
            .map(|raters| tr!("deviation-excluded", raters = raters)),
        who(&|issued| issued.adjudicates)
            .map(|raters| tr!("deviation-adjudicated", count = resolved, raters = raters)),
    ];
    found.into_iter().flatten().chain(unblinding(run)).collect()
}

pub(super) fn unblinding(run: &Run) -> Vec<String> {
    let shown = run
        .outputs
        .iter()
        .filter(|(_, output)| output.status == OutputStatus::Ok && !run.plan.asked().is_empty());
    let shown: Vec<_> = shown
        .filter_map(|(cell, _)| Some((cell, run.shown_output(cell, false)?)))
        .collect();
    let outputs = shown.iter().map(|(cell, text)| {
        (
            run.own_id(&cell.case),
            cell.condition.as_str(),
            text.as_str(),
        )
    });
    let mut warnings = unblinding_warnings(&run.plan, &outputs.collect::<Vec<_>>());
    // A lab's guide is Sealbook's own, and its conditions' names are ordinary words.
    warnings.extend(run.plan.wording_warning().filter(|_| run.trial.is_none()));
    warnings
}

/// How often raters picked the output shown first, and how often they guessed a condition.
pub(super) fn rating_findings(ratings: &Ratings) -> Vec<String> {
    let plan = &ratings.run.plan;
    let against = |hits: Vec<bool>, chance: f64| {
        let count = hits.iter().filter(|hit| **hit).count();
        let total = Some(hits.len()).filter(|total| *total > 0)?;
        let ends = sealbook_stats::wilson(count, total, plan.alpha);
        let is_beyond = if ends.lo > chance || ends.hi < chance {
            "yes"
        } else {
            "no"
        };
        let share = percent(count as f64 / total as f64);
        Some((
            tr!(
                "share-of",
                share = share,
                count = count,
                total = total,
                lo = percent(ends.lo),
                hi = percent(ends.hi)
            ),
            is_beyond,
        ))
    };
    let entries = || {
        ratings
            .counted()
            .filter(|packet| !packet.issued.adjudicates)
            .flat_map(|packet| packet.key.iter().map(move |entry| (packet, entry)))
    };
    let positions = ratings
        .asked
        .iter()
        .filter(|asked| asked.question.section().is_pair)
        .filter_map(|asked| {
            let rated = entries().filter(|(_, entry)| matches!(entry.shows, Shows::Rated(_)));
            let answers =
                rated.filter_map(|(packet, entry)| packet.answer(entry, &asked.id)?.value.as_ref());
            let sides = answers.filter_map(|label| {
                asked.question.options[..2]
                    .iter()
                    .position(|option| option.label == *label)
            });
            let (share, is_beyond) = against(sides.map(|side| side == 0).collect(), 0.5)?;
            Some(tr!(
                "finding-position",
                metric = asked.name,
                share = share,
                beyond = is_beyond
            ))
        });
    let guesses = entries().filter_map(|(packet, entry)| {
        let Shows::Guessed(unit) = &entry.shows else {
            return None;
        };
        let condition = plan
            .conditions
            .iter()
            .find(|condition| unit.conditions.contains(&condition.name))?;
        Some(packet.answer(entry, GUESS)?.value.as_ref()? == condition.neutral_name.as_ref()?)
    });
    let chance = 1.0 / plan.conditions.len() as f64;
    let guesses = against(guesses.collect(), chance).map(|(share, is_beyond)| {
        tr!(
            "finding-guesses",
            share = share,
            chance = percent(chance),
            beyond = is_beyond
        )
    });
    let ties = (!ratings.identical.is_empty())
        .then(|| tr!("finding-identical", count = ratings.identical.len()));
    positions
        .chain(guesses)
        .chain(ties)
        .chain(super::calls::judge_findings(ratings.run))
        .collect()
}
