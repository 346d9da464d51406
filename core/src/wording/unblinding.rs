//! Warnings of what could tell a rater an output's condition.

use std::collections::BTreeSet;

use sealbook_messages::{some_of, tr};
use sealbook_study::run::plan::Plan;
use sealbook_study::run::rating::{TellingLength, unblinding_risks};

use super::number::percent;

const PAIRS_SHOWN: usize = 6;

/// What gives outputs away, each of which is a case, a condition and a text.
pub fn unblinding_warnings(plan: &Plan, outputs: &[(&str, &str, &str)]) -> Vec<String> {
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
    if !risks.by_length.is_empty() {
        let pairs: Vec<String> = risks
            .by_length
            .iter()
            .take(PAIRS_SHOWN)
            .map(pair_in_words)
            .collect();
        warnings.push(tr!(
            "unblinding-length",
            pairs = pairs.join("; "),
            count = risks.by_length.len()
        ));
    }
    warnings
}

/// A warning if anything that the plan tells raters names a condition or a model.
pub fn wording_warning(plan: &Plan) -> Option<String> {
    let named = plan.conditions_named_to_raters();
    (!named.is_empty()).then(|| tr!("unblinding-wording", conditions = some_of(named)))
}

fn pair_in_words(pair: &TellingLength) -> String {
    let [a, b] = &pair.conditions;
    tr!("unblinding-pair", a = a, b = b, share = percent(pair.share))
}
