//! The log of what each candidate did to every case, field by field.

use sealbook_study::persona::effects::{Effect, Observed};
use sealbook_study::persona::iteration::{Candidate, Iteration};
use sealbook_study::persona::trial::{LENGTH_METRICS, LabelField};
use sealbook_study::persona::{LabWithRuns, SelectionPolicy};

use super::iterations::{candidates, lineage};
use super::{LogValue, known, known_or, label, log, not_applicable};
use crate::view::TextTable;

pub(super) fn case_edit_effects(lab_runs: LabWithRuns<'_>) -> TextTable {
    let mut rows = Vec::new();
    for (iteration, candidate) in candidates(lab_runs) {
        let Some((_, entrants)) = lab_runs.best_known(iteration) else {
            continue;
        };
        let slot = &candidate.edit.slot;
        let Some(entrant) = entrants.iter().find(|entrant| entrant.id == *slot) else {
            continue;
        };
        for observed in &entrant.cases {
            if let Some(parent) = entrants[0].case(&observed.case) {
                rows.extend(case_rows(iteration, candidate, observed, parent));
            }
        }
    }
    let columns = "iteration candidate lineage case role field actual parent_value child_value \
        effect change severity";
    log(columns, rows)
}

/// One for each labelled field, and one for each length error.
fn case_rows(
    iteration: &Iteration,
    candidate: &Candidate,
    observed: &Observed,
    parent: &Observed,
) -> Vec<Vec<LogValue>> {
    let seat = iteration
        .seats
        .iter()
        .find(|seat| seat.case == observed.case);
    let head = vec![
        known(iteration.number),
        known(&candidate.edit.slot),
        known(lineage(&candidate.version)),
        known(&observed.case),
        known_or(seat.map(|seat| seat.role), "replaced"),
    ];

    let mut rows = Vec::new();
    for &field in LabelField::ALL {
        let values = field_values(field, observed, parent, &iteration.protocol.selection);
        rows.push([head.clone(), values].concat());
    }
    for (index, name) in LENGTH_METRICS.into_iter().enumerate() {
        let values = length_values(name, parent.lengths[index], observed.lengths[index]);
        rows.push([head.clone(), values].concat());
    }
    rows
}

fn field_values(
    field: LabelField,
    observed: &Observed,
    parent: &Observed,
    policy: &SelectionPolicy,
) -> Vec<LogValue> {
    vec![
        known(field),
        label(&observed.actual, field),
        label(&parent.predicted, field),
        label(&observed.predicted, field),
        known(observed.effect(parent, field)),
        not_applicable(),
        known_or(observed.severity(parent, field, policy), "no_breakage"),
    ]
}

fn length_values(name: &str, before: Option<f64>, after: Option<f64>) -> Vec<LogValue> {
    let change = before.zip(after).map(|(before, after)| after - before);
    let effect = change.is_none().then_some(Effect::NotComparable);
    vec![
        known(name),
        not_applicable(),
        known_or(before, "no_prediction"),
        known_or(after, "no_prediction"),
        known_or(effect, "no_threshold"),
        known_or(change, "not_comparable"),
        not_applicable(),
    ]
}
