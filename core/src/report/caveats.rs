//! What a reader of a run's results must be told about how they came about.

use crate::book::Book;
use crate::catalogue::some_of;
use crate::run::plan::Scorer;
use crate::run::rating::Ratings;
use crate::run::{Made, OutputStatus, Run, evidence};
use crate::tr;

/// The researcher's own statements, which the ledger cannot check.
pub(super) fn statements(run: &Run) -> Vec<String> {
    let mut found = vec![match evidence::outputs_follow_freeze(run) {
        true => tr!("statement-outputs-after"),
        false => tr!("statement-outputs-before"),
    }];
    let added_later = run.imported.iter().filter(|(_, cells)| cells.values().any(|score| !score.is_sealed));
    let (after, before): (Vec<_>, Vec<_>) =
        added_later.partition(|(_, cells)| cells.values().all(|score| score.made == Some(Made::AfterFreeze)));
    for (metrics, made) in [(after, "after"), (before, "before")] {
        let names = some_of(metrics.iter().map(|(name, _)| name));
        found.extend((!metrics.is_empty()).then(|| tr!("statement-scores", metrics = names, made = made)));
    }
    found
}

pub(super) fn deviations(book: &Book, run: &Run) -> Vec<String> {
    let is_rated = run.plan.metrics_scored_by(Scorer::Rating).next().is_some();
    let ratings = book.read(|blobs| Ratings::unblind(run, blobs)).ok().filter(|_| is_rated && run.evaluation.is_some());
    let under_rated = ratings.map_or(0, |ratings| ratings.wanted(run).len());
    let insiders: Vec<&String> =
        run.packets.iter().filter(|issued| issued.has_vault).map(|issued| &issued.rater).collect();
    let with_status = |status| run.outputs.values().filter(|output| output.status == status).count();
    let (failures, left_out) = (with_status(OutputStatus::ProtocolFailure), with_status(OutputStatus::NotApplicable));
    let unlabelled: std::collections::BTreeSet<&String> = run.unlabelled.values().collect();
    let found = [
        run.abandoned.as_ref().map(|reason| tr!("deviation-abandoned", reason = reason)),
        run.cloned_from.map(|from| tr!("deviation-cloned", run = from)),
        (run.replaced_outputs > 0).then(|| tr!("deviation-replaced", count = run.replaced_outputs)),
        (run.corrected_scores > 0).then(|| tr!("deviation-corrected", count = run.corrected_scores)),
        (failures > 0)
            .then(|| tr!("deviation-failures", count = failures, rule = crate::catalogue::code(&run.plan.on_failure))),
        (left_out > 0).then(|| tr!("deviation-not-applicable", count = left_out)),
        (!unlabelled.is_empty())
            .then(|| tr!("deviation-unlabelled", count = run.unlabelled.len(), reasons = some_of(unlabelled))),
        (run.evaluation.as_ref().and_then(|done| done.unscored_reason.as_ref()))
            .map(|reason| tr!("deviation-unscored", reason = reason)),
        (under_rated > 0)
            .then(|| tr!("deviation-under-rated", count = under_rated, planned = run.plan.raters_per_item)),
        (!insiders.is_empty()).then(|| tr!("deviation-had-vault", raters = some_of(insiders))),
    ];
    found.into_iter().flatten().collect()
}
