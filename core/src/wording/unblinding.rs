//! Warnings of what could tell a rater an output's condition.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_messages::{excerpt, some_of, tr};
use sealbook_study::run::plan::Plan;
use sealbook_study::run::rating::{Clue, ShownOutput, TellingClue, unblinding_risks};
use sealbook_study::run::{OutputStatus, Run};

use super::number::percent;

const PAIRS_SHOWN: usize = 6;
/// Each tool is a clue of its own, so there may be many.
const CLUES_SHOWN: usize = 6;

/// What a run's researcher should know before its packets go out. Empty where people rate nothing.
pub fn warnings_of_run(run: &Run) -> Vec<String> {
    if run.plan.asked().is_empty() {
        return Vec::new();
    }
    let selection = run.plan.selection_for_people();
    let outputs = run
        .outputs
        .iter()
        .filter(|(_, output)| output.status == OutputStatus::Ok && output.text.is_some())
        .map(|(cell, _)| ShownOutput {
            case: run.own_id(&cell.case),
            condition: &cell.condition,
            turns: run.shown_turns(cell, &selection, false),
        });
    let mut warnings = unblinding_warnings(&run.plan, outputs);
    // A lab's guide is Sealbook's own, and its conditions' names are ordinary words.
    warnings.extend(wording_warning(&run.plan).filter(|_| run.trial().is_none()));

    let absent = run.absent_fields(&selection);
    if !absent.is_empty() {
        warnings.push(tr!("unblinding-absent-fields", fields = some_of(absent)));
    }
    warnings
}

/// What gives these outputs away.
pub fn unblinding_warnings<'a>(
    plan: &Plan,
    outputs: impl Iterator<Item = ShownOutput<'a>>,
) -> Vec<String> {
    let risks = unblinding_risks(plan, outputs);
    let mut warnings = Vec::new();
    if !risks.naming_cases.is_empty() {
        let cases = some_of(BTreeSet::from_iter(&risks.naming_cases));
        warnings.push(tr!(
            "unblinding-name",
            count = risks.naming_cases.len(),
            cases = cases
        ));
    }

    let mut by_clue: BTreeMap<&Clue, Vec<&TellingClue>> = BTreeMap::new();
    for telling in &risks.clues {
        by_clue.entry(&telling.clue).or_default().push(telling);
    }
    for (clue, pairs) in by_clue.iter().take(CLUES_SHOWN) {
        warnings.push(clue_warning(clue, pairs));
    }
    if by_clue.len() > CLUES_SHOWN {
        warnings.push(tr!("unblinding-more", count = by_clue.len() - CLUES_SHOWN));
    }
    warnings
}

/// A warning if anything that the plan tells raters names a condition or a model.
pub fn wording_warning(plan: &Plan) -> Option<String> {
    let named = plan.conditions_named_to_raters();
    (!named.is_empty()).then(|| tr!("unblinding-wording", conditions = some_of(named)))
}

fn clue_warning(clue: &Clue, pairs: &[&TellingClue]) -> String {
    let (kind, name) = match clue {
        Clue::Length => ("length", String::new()),
        Clue::Tool(name) => ("tool", excerpt(name, 60)),
        Clue::Format => ("format", String::new()),
        Clue::Dimensions => ("dimensions", String::new()),
        Clue::Duration => ("duration", String::new()),
        Clue::Bytes => ("bytes", String::new()),
    };
    let listed: Vec<String> = pairs
        .iter()
        .take(PAIRS_SHOWN)
        .map(|pair| pair_in_words(pair))
        .collect();
    tr!(
        "unblinding-clue",
        kind = kind,
        name = name,
        pairs = listed.join("; "),
        count = pairs.len()
    )
}

fn pair_in_words(pair: &TellingClue) -> String {
    let [a, b] = &pair.conditions;
    tr!("unblinding-pair", a = a, b = b, share = percent(pair.share))
}
