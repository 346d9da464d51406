//! What a run's report must say of its goal, reviews and governance.

use sealbook_ledger::stand_in;
use sealbook_messages::tr;
use sealbook_study::research::StudyRecords;
use sealbook_study::research::cycle::Cycle;
use sealbook_study::run::Run;
use sealbook_study::study::Study;

use super::cycle::{CycleState, stage_key};
use super::gate::{gate_in_words, unmet_in_words};
use super::overrides::anonymous_overrides;
use crate::wording::Named;
use crate::wording::number::significant;

/// People stand under their pseudonyms.
pub(crate) fn governance_statements(study: &Study, run: &Run, shows_reasons: bool) -> Vec<String> {
    let records = study.records(0);
    let mut statements = Vec::from_iter(place_in_goal(records, run.id));

    if let Some(overall) = records.overall(run.id) {
        let reviews = records.reviews_of(run.id);
        let by_models = reviews.iter().filter(|review| review.is_model).count();
        statements.push(tr!(
            "review-in-report",
            overall = overall,
            count = reviews.len(),
            models = by_models
        ));
    }
    if let Some(gate) = records.gate_of(run.id) {
        let mut sentences = vec![gate_in_words(gate, &gate.owner)];
        sentences.extend(unmet_in_words(gate));
        statements.push(sentences.join(" "));
    }
    statements.extend(anonymous_overrides(records, shows_reasons));

    let decisions = &records.research.decisions;
    if let Some(decided) = decisions.iter().rfind(|decided| decided.run == run.id) {
        let why = if shows_reasons {
            decided.why.clone()
        } else {
            stand_in()
        };
        statements.push(tr!(
            "decision-in-words",
            decision = decided.decision.name(),
            run = decided.run,
            why = why
        ));
    }
    statements
}

/// `None` for a run that belongs to no cycle.
fn place_in_goal(records: StudyRecords<'_>, run: u32) -> Option<String> {
    let confirms = |cycle: &Cycle| cycle.confirmation == Some(run);
    let tunes = |cycle: &Cycle| records.tuning(cycle).is_some_and(|test| test.run.id == run);
    let (number, cycle) = records
        .cycles()
        .find(|(_, cycle)| confirms(cycle) || tunes(cycle))?;
    let frozen = records.goal().ok()?;
    Some(tr!(
        "goal-in-report",
        stage = stage_key(confirms(cycle)),
        number = number,
        count = records.research.cycles.len(),
        slices = frozen.goal.caps.confirmations,
        alpha = significant(frozen.confirmation_alpha()),
        state = CycleState::of(records, cycle).name()
    ))
}
