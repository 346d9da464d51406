//! The logs of how often each case was used in tuning, and for what.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_study::persona::{LabWithRuns, PanelRole};

use super::{known, known_or, log};
use crate::view::TextTable;

/// A case, what it was used for, and in which iteration. The log is sorted by these fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CaseUse<'a> {
    case: &'a String,
    kind: &'static str,
    iteration: u32,
}

pub(super) fn case_usage_events(lab_runs: LabWithRuns<'_>) -> TextTable {
    let mut rows = Vec::new();
    for case_use in uses(lab_runs) {
        let iteration = lab_runs.lab.iteration(case_use.iteration).ok();
        rows.push(vec![
            known(case_use.case),
            known(case_use.kind),
            known(case_use.iteration),
            known(version_in(lab_runs, case_use.iteration)),
            known(iteration.map(|iteration| &iteration.at)),
        ]);
    }
    log("case use iteration version panel_frozen_at", rows)
}

pub(super) fn case_usage(lab_runs: LabWithRuns<'_>) -> TextTable {
    let mut by_case: BTreeMap<&String, Vec<CaseUse>> = BTreeMap::new();
    for case in lab_runs.archive() {
        by_case.insert(case, vec![]);
    }
    for case_use in uses(lab_runs) {
        by_case.entry(case_use.case).or_default().push(case_use);
    }

    let mut rows = Vec::new();
    for (case, uses) in by_case {
        let mut row = vec![known(case), known(uses.len())];
        for kind in ["diagnosis", "candidate_generation", "selection"] {
            let of_kind = uses.iter().filter(|case_use| case_use.kind == kind);
            row.push(known(of_kind.count()));
        }
        let iterations = uses.iter().map(|case_use| case_use.iteration);
        for end in [iterations.clone().min(), iterations.max()] {
            let version = end.map(|number| version_in(lab_runs, number));
            row.push(known_or(version, "never_used"));
        }
        rows.push(row);
    }
    let columns = "case uses diagnosis candidate_generation selection first_version last_version";
    log(columns, rows)
}

fn uses(lab_runs: LabWithRuns<'_>) -> BTreeSet<CaseUse<'_>> {
    let mut uses = BTreeSet::new();
    let mut add = |case, kind, iteration| {
        uses.insert(CaseUse {
            case,
            kind,
            iteration,
        })
    };
    for iteration in &lab_runs.lab.iterations {
        for seat in &iteration.seats {
            let is_focus = seat.role == PanelRole::Focus;
            if is_focus {
                add(&seat.case, "diagnosis", iteration.number);
            }
            if is_focus && !iteration.candidates.is_empty() {
                add(&seat.case, "candidate_generation", iteration.number);
            }
            if iteration.selection.is_some() {
                add(&seat.case, "selection", iteration.number);
            }
        }
    }
    for consultation in &lab_runs.lab.consultations {
        if lab_runs.run(consultation.run).calls.is_empty() {
            continue;
        }
        for case in &consultation.cases {
            add(
                case,
                "candidate_generation",
                consultation.iteration.unwrap_or(0),
            );
        }
    }
    uses
}

/// The rules that an iteration started from. The draft of P0 counts as iteration 0.
fn version_in<'a>(lab_runs: LabWithRuns<'a>, iteration: u32) -> &'a String {
    lab_runs
        .lab
        .iteration(iteration)
        .map_or(&lab_runs.lab.seed.name, |iteration| &iteration.parent.name)
}
