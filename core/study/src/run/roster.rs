//! The cases that a freeze takes, and their clusters.

use std::collections::BTreeMap;

use sealbook_import::clusters_of_repeats;
use sealbook_ledger::Hash;
use sealbook_ledger::versions::RulesVersion;

use super::Run;

impl Run {
    /// The sample and its clusters. A draw takes the cases with the lowest hash of `[seed, id]`.
    pub(crate) fn draw_roster(&self) -> BTreeMap<String, Option<String>> {
        let mut cases: Vec<_> = self.cases().collect();
        if let Some(sample) = self.plan.sample {
            cases.sort_by_cached_key(|(_, row)| {
                Hash::of_json(&(sample.seed, self.own_id(&row.case)))
            });
            cases.truncate(sample.size as usize);
        }

        let cluster_field = self.cluster_field();
        // Rules version 1 took every case without a cluster to be independent.
        let repeats = if cluster_field.is_none() && self.versions.rules >= RulesVersion::V2 {
            clusters_of_repeats(cases.iter().map(|(_, row)| row.question()))
        } else {
            None
        };

        let mut roster = BTreeMap::new();
        for (table, row) in &cases {
            let cluster = match (cluster_field, &repeats) {
                (Some(name), _) => table.field(row, name).map(|id| self.recorded_group(id)),
                (None, Some(repeats)) => Some(repeats[row.case.as_str()].to_owned()),
                (None, None) => None,
            };
            roster.insert(row.case.clone(), cluster);
        }
        roster
    }

    /// The column that groups the cases, if one does.
    pub(super) fn cluster_field(&self) -> Option<&str> {
        if let Some(planned) = &self.plan.cluster {
            return Some(planned);
        }
        let is_marked = self.case_tables().any(|table| table.cluster.is_some());
        is_marked.then_some("cluster")
    }
}
