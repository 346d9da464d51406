//! The logs that show whether anything leaked: the evidence in each snapshot, and each case's role.

use std::collections::BTreeMap;

use sealbook_import::chat::{case_id, clock};
use sealbook_study::persona::index::IndexedCase;
use sealbook_study::persona::purge::PurgeMark;
use sealbook_study::persona::round::{Arm, Round};
use sealbook_study::persona::rule::render;
use sealbook_study::persona::{Lab, LabWithRuns, SceneRole};

use super::{LogValue, known, known_or, log, missing};
use crate::view::TextTable;

pub(super) fn seed_audit(lab_runs: LabWithRuns<'_>) -> TextTable {
    let lab = lab_runs.lab;
    let mut rows = Vec::new();
    for round in &lab.rounds {
        for arm in &round.arms {
            for case in arm.snapshots.keys() {
                rows.extend(snapshot_rows(lab, round.run, arm, case));
            }
        }
    }
    let columns = "run version case cutoff snapshot_hash rule_id revision rule_hash evidence \
        event_time available_at exposed_at precedes_cutoff included left_out_because \
        clean";
    log(columns, rows)
}

/// One for each piece of evidence of each rule.
fn snapshot_rows(lab: &Lab, run: u32, arm: &Arm, case: &str) -> Vec<Vec<LogValue>> {
    let cutoff = lab.cutoff_of(case);
    let hash = lab.fingerprint(&render(&arm.rules(case)));
    let mut rows = Vec::new();
    for (rule, omission) in &arm.snapshots[case] {
        for evidence in &rule.wording.evidence {
            let (scene, at) = lab.place(evidence);
            rows.push(vec![
                known(run),
                known(arm.version_name()),
                known(case),
                known(clock(cutoff)),
                known(hash),
                known(&rule.wording.id),
                known(rule.revision),
                known(rule.digest.hash),
                known(evidence),
                known(clock(at)),
                available_at(lab, scene),
                known(&lab.opened[&scene].at),
                known(at < cutoff),
                known(omission.is_none()),
                known(omission),
                known(lab.is_clean(rule, case)),
            ]);
        }
    }
    rows
}

pub(super) fn allocation_audit(lab_runs: LabWithRuns<'_>) -> TextTable {
    let audit = AllocationAudit::of(lab_runs.lab);
    let mut rows = Vec::new();
    for (scene, entry) in lab_runs.lab.entries() {
        for spot in &entry.spots {
            rows.push(audit.row(scene, spot));
        }
    }
    let columns = "case scene status allocated role event_time available_at exposed_at \
        first_run first_scored_in embargo purge overlap event_cluster";
    log(columns, rows)
}

/// What is worked out once for all the rows.
struct AllocationAudit<'a> {
    lab: &'a Lab,
    embargo: Option<u32>,
    /// By scene, its event cluster, which is named for its first scene.
    clusters: BTreeMap<u32, String>,
    /// By case, the first run that drew it.
    first_rounds: BTreeMap<&'a String, &'a Round>,
}

impl<'a> AllocationAudit<'a> {
    fn of(lab: &'a Lab) -> Self {
        let mut clusters = BTreeMap::new();
        for cluster in lab.clusters().unwrap_or_default() {
            for &scene in &cluster {
                clusters.insert(scene, format!("s{}", cluster[0]));
            }
        }
        let mut first_rounds = BTreeMap::new();
        for round in &lab.rounds {
            for case in &round.cases {
                first_rounds.entry(case).or_insert(round.as_ref());
            }
        }
        Self {
            lab,
            embargo: lab.embargo(),
            clusters,
            first_rounds,
        }
    }

    fn row(&self, scene: u32, spot: &IndexedCase) -> Vec<LogValue> {
        let lab = self.lab;
        let case = case_id(scene, spot.message());
        let opened = lab.opened.get(&scene);
        let first = self.first_rounds.get(&case);
        let prospective = first.filter(|round| round.purpose.is_prospective());
        let [mark, overlap] = purge_values(lab, &case);
        vec![
            known(&case),
            known(scene),
            known(spot.readiness()),
            known(lab.role(scene)),
            known(present_role(lab, scene, &case)),
            known(clock(spot.cutoff())),
            available_at(lab, scene),
            known_or(opened.map(|opened| &opened.at), "not_opened"),
            known_or(first.map(|round| round.run), "not_drawn"),
            known_or(prospective.map(|round| round.purpose), "not_prospective"),
            known(self.embargo == Some(scene)),
            mark,
            overlap,
            known(self.clusters.get(&scene)),
        ]
    }
}

/// The case's mark, and whether that is for a shared message.
fn purge_values(lab: &Lab, case: &str) -> [LogValue; 2] {
    if lab.purged.is_none() {
        return [missing("purge_blocked"), missing("purge_blocked")];
    }
    let mark = lab.purge_mark(case);
    [
        known_or(mark, "unmarked"),
        known(mark == Some(PurgeMark::FinalBoundaryPurge)),
    ]
}

fn available_at(lab: &Lab, scene: u32) -> LogValue {
    known_or(lab.available_at(scene).map(clock), "time_zone_unknown")
}

/// What a case is used for at present.
fn present_role(lab: &Lab, scene: u32, case: &str) -> Option<&'static str> {
    let is_seated = lab
        .open_iteration()
        .is_ok_and(|iteration| iteration.seats.iter().any(|seat| seat.case == case));
    match lab.role(scene) {
        SceneRole::Final => Some("final_test"),
        _ if is_seated => Some("selection_panel"),
        _ if lab.opened.contains_key(&scene) => Some("dev_archive"),
        SceneRole::Block => Some("prospective_block"),
        _ => None,
    }
}
