//! SWE-bench's reports, which list the ids of the instances by how each ended.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::{some_of, tr};
use serde_json::{Map, Value};

use super::log::{Entry, Log};
use super::{FileContent, Tool, ToolFormat, cell, whole};
use crate::table::check_row_count;

const TOOL: Tool = Tool {
    puts_main_score_first: true,
    ..Tool::new("swe_bench")
};

pub(super) const REPORT: ToolFormat = ToolFormat {
    tool: TOOL,
    recognises: |first| {
        first.has(&["resolved_ids"])
            || first.has(&["resolved", "unresolved_ids"])
            || first.has(&["resolved", "no_generation"])
    },
    read: |text, file, _| {
        let log = read(text, &file.name).map_err(|problem| problem.at(&file.name))?;
        Ok(vec![FileContent::Log(log)])
    },
};

const RESOLVED: [&str; 2] = ["resolved_ids", "resolved"];

/// Without one of these, a report does not say which instances were tried in vain. The oldest
/// reports list all that have a patch.
const TRIED: [&str; 3] = ["unresolved_ids", "completed_ids", "generated"];

/// An error or an empty patch, either of which SWE-bench counts as not resolved.
const BROKEN: [&str; 5] = [
    "error_ids",
    "failed_ids",
    "empty_patch_ids",
    "empty_error_patch_ids",
    "no_generation",
];

fn read(text: &str, file: &str) -> Result<Log> {
    let report: Map<String, Value> = whole(text)?;
    let is_list = |name: &&str| report.get(*name).is_some_and(Value::is_array);
    if !TRIED.iter().any(is_list) || !RESOLVED.iter().any(is_list) {
        return Err(bad_input!("report-lists-no-failures"));
    }
    let resolved = ids(&report, &RESOLVED);
    let unresolved = ids(&report, &["unresolved_ids"]);
    if let Some(id) = resolved.intersection(&unresolved).next() {
        return Err(bad_input!("report-contradicts-itself", case = id));
    }
    let broken = ids(&report, &BROKEN);
    let mut outcomes = BTreeMap::new();
    for id in ids(&report, &TRIED).into_iter().chain(broken.clone()) {
        outcomes.insert(id, false);
    }
    outcomes.extend(resolved.into_iter().map(|id| (id, true)));
    check_row_count(outcomes.len(), file)?;
    if outcomes.is_empty() {
        return Err(bad_input!("log-no-samples"));
    }

    let mut log = Log::new(TOOL);
    note_unattempted(&mut log, &report, &outcomes);
    for (index, (case, is_resolved)) in outcomes.into_iter().enumerate() {
        let entry = Entry {
            number: index + 1,
            has_failed: !is_resolved && broken.contains(&case),
            case,
            ..Entry::default()
        };
        log.add(entry, [("resolved", is_resolved.into())])?;
    }
    let machine_faults = ids(&report, &["infra_failure_ids"]);
    if !machine_faults.is_empty() {
        log.notes.push(tr!(
            "note-machine-faults",
            count = machine_faults.len(),
            cases = some_of(&machine_faults)
        ));
    }
    Ok(log)
}

fn ids(report: &Map<String, Value>, lists: &[&str]) -> BTreeSet<String> {
    let lists = lists
        .iter()
        .filter_map(|name| report.get(*name)?.as_array());
    lists.flatten().map(cell).collect()
}

/// A run of a few instances lists the rest of the data set as incomplete. Missing is not 0, though
/// the leaderboard counts it so.
fn note_unattempted(log: &mut Log, report: &Map<String, Value>, outcomes: &BTreeMap<String, bool>) {
    let total = report.get("total_instances").and_then(Value::as_u64);
    let total = total.and_then(|total| usize::try_from(total).ok());
    let Some(total) = total.filter(|total| *total > outcomes.len()) else {
        return;
    };
    let resolved = outcomes
        .values()
        .filter(|is_resolved| **is_resolved)
        .count();
    log.notes.push(tr!(
        "note-unattempted",
        count = total - outcomes.len(),
        resolved = resolved,
        total = total
    ));
}
