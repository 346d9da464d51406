//! Saying where something that was computed again differs from its record.

use sealbook_ledger::{Problem, canonical, refused};
use sealbook_messages::excerpt;
use serde_json::Value;

/// Names the first place, below `path`, at which two unequal values differ.
pub(super) fn first_difference(path: String, recomputed: &Value, recorded: &Value) -> Problem {
    for (key, value) in recomputed.as_object().into_iter().flatten() {
        if *value != recorded[key] {
            return first_difference(format!("{path}.{key}"), value, &recorded[key]);
        }
    }
    for (index, value) in recomputed.as_array().into_iter().flatten().enumerate() {
        if *value != recorded[index] {
            return first_difference(format!("{path}[{index}]"), value, &recorded[index]);
        }
    }
    refused!(
        "results-differ",
        path = path,
        recorded = excerpt(&canonical(recorded), 80),
        recomputed = excerpt(&canonical(recomputed), 80)
    )
}
