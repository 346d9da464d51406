//! What stands between a run and its next state.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_import::clusters_of_repeats;
use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Hash, Problem, ProblemKind, Result, limits, refused};
use sealbook_messages::some_of;

use super::model::placeholders;
use super::plan::{Contrasts, Metric};
use super::rating::REFERENCE;
use super::{Cell, Run};

impl Run {
    pub(crate) fn check_freezable(&self) -> Result<()> {
        let plan = &self.plan;
        let added: usize = self.case_files.iter().map(|file| file.count).sum();
        let promptless: Vec<&str> = plan
            .conditions
            .iter()
            .filter(|c| c.prompt.is_none())
            .map(|c| c.name.as_str())
            .collect();
        let checks = [
            (added == 0).then(|| refused!("no-cases")),
            (!promptless.is_empty() && !self.lacks_texts)
                .then(|| refused!("no-prompt", conditions = some_of(promptless))),
            (plan
                .sample
                .filter(|sample| added > 0 && sample.size as usize > added))
            .map(|sample| refused!("sample-too-large", size = sample.size, count = added)),
            (self.cell_count() > limits::ROWS)
                .then(|| refused!("too-many-cells", limit = limits::ROWS)),
            (self.verdict_count() > limits::ROWS)
                .then(|| refused!("too-many-verdicts", limit = limits::ROWS)),
            (self.pair_count() > limits::ROWS)
                .then(|| refused!("too-many-pairs", limit = limits::ROWS)),
        ];
        let mut problems: Vec<Problem> = plan
            .problems()
            .into_iter()
            .chain(checks.into_iter().flatten())
            .collect();
        problems.extend(
            self.missing_fields()
                .into_iter()
                .chain(self.crowded_slices())
                .chain(self.pool_problem()),
        );
        for problem in problems.iter_mut() {
            problem.kind = ProblemKind::Refused;
        }
        Problem::unless_empty(problems)
    }

    /// The pairs of outputs that preference questions are asked of.
    fn pair_count(&self) -> usize {
        let plan = &self.plan;
        let candidates = self.plan.conditions.len().saturating_sub(1);
        let pairs = match plan.contrasts {
            _ if !plan.metrics.iter().any(Metric::is_preference) => 0,
            Contrasts::Baseline => candidates,
            Contrasts::AllPairs => candidates.saturating_mul(candidates + 1) / 2,
        };
        self.sample_size()
            .saturating_mul(pairs)
            .saturating_mul(plan.replicates as usize)
    }

    /// Retries apart.
    pub fn most_calls(&self) -> usize {
        self.verdict_count()
            + if self.plan.generation.is_some() {
                self.cell_count()
            } else {
                0
            }
    }

    fn verdict_count(&self) -> usize {
        let shown = |metric: usize| {
            if self.plan.metrics[metric].is_preference() {
                self.pair_count().saturating_mul(2)
            } else {
                self.cell_count()
            }
        };
        self.plan
            .judges()
            .map(|(metric, judge)| shown(metric).saturating_mul(judge.runs as usize))
            .fold(0, usize::saturating_add)
    }

    /// Columns that the plan names and some case lacks.
    fn missing_fields(&self) -> Vec<Problem> {
        let prompts = self
            .plan
            .conditions
            .iter()
            .filter_map(|condition| condition.prompt.as_deref());
        let shown = self
            .plan
            .metrics
            .iter()
            .flat_map(|metric| &metric.question)
            .flat_map(|question| &question.show);
        // A cluster column must be filled in; any other only has to exist.
        let mut needed: BTreeMap<&str, bool> = prompts
            .clone()
            .flat_map(placeholders)
            .map(|name| (name, false))
            .collect();
        let sends_input = self.plan.generation.is_some()
            && prompts
                .into_iter()
                .any(|prompt| placeholders(prompt).next().is_none());
        needed.extend(sends_input.then_some(("input", false)));
        needed.extend(
            shown
                .filter(|name| *name != REFERENCE)
                .map(|name| (name.as_str(), false)),
        );
        let excluded_by = self
            .plan
            .pilot
            .iter()
            .flat_map(|pilot| &pilot.exclude)
            .map(|exclude| &exclude.column);
        needed.extend(
            self.plan
                .slices
                .iter()
                .chain(excluded_by)
                .map(|name| (name.as_str(), false)),
        );
        needed.extend(
            self.plan
                .instrument
                .iter()
                .flat_map(|instrument| &instrument.sets)
                .map(|name| (name.as_str(), true)),
        );
        needed.extend(self.cluster_field().map(|name| (name, true)));
        let problem = |(name, must_be_filled): (&str, bool)| {
            let is_lacking = |text: Option<&str>| {
                text.is_none_or(|text| must_be_filled && text.trim().is_empty())
            };
            let (_, row) = self
                .cases()
                .find(|(table, row)| is_lacking(table.field(row, name)))?;
            Some(refused!(
                "case-lacks-field",
                field = name,
                case = self.own_id(&row.case),
                known = some_of(row.fields.keys())
            ))
        };
        needed.into_iter().filter_map(problem).collect()
    }

    fn crowded_slices(&self) -> Option<Problem> {
        let values = |name: &String| {
            self.cases()
                .filter_map(|(table, row)| table.field(row, name))
                .map(str::trim)
                .collect::<BTreeSet<_>>()
        };
        let crowded = self
            .plan
            .slices
            .iter()
            .find(|name| values(name).len() > limits::SLICES)?;
        Some(refused!(
            "slice-crowded",
            column = crowded,
            limit = limits::SLICES
        ))
    }

    /// An exclusion that meets no case is a misspelling more often than not.
    fn pool_problem(&self) -> Option<Problem> {
        let pilot = self.plan.pilot.as_ref()?;
        let cases = Some(self.sample_size()).filter(|cases| *cases > 0)?;
        let kinds: BTreeSet<bool> = self
            .cases()
            .map(|(_, row)| self.is_excluded(&row.case))
            .collect();
        match () {
            () if pilot.size as usize > cases => Some(refused!(
                "pilot-too-large",
                size = pilot.size,
                count = cases
            )),
            () => (pilot.exclude.is_some() && kinds.len() == 1 && !self.lacks_texts)
                .then(|| refused!("pilot-exclusion-idle")),
        }
    }

    pub(super) fn cluster_field(&self) -> Option<&str> {
        let is_marked = self
            .case_files
            .iter()
            .flat_map(|file| &file.table)
            .any(|table| table.cluster.is_some());
        self.plan
            .cluster
            .as_deref()
            .or(is_marked.then_some("cluster"))
    }

    /// The sample and its clusters. A draw takes the cases with the lowest hash of `[seed, id]`.
    pub(crate) fn draw_roster(&self) -> BTreeMap<String, Option<String>> {
        let mut cases: Vec<_> = self.cases().collect();
        if let Some(sample) = self.plan.sample {
            cases.sort_by_cached_key(|(_, row)| {
                Hash::of_json(&(sample.seed, self.own_id(&row.case)))
            });
            cases.truncate(sample.size as usize);
        }
        let cluster = self.cluster_field();
        // Rules version 1 took every case without a cluster to be independent.
        let finds_repeats = cluster.is_none() && self.versions.rules >= RulesVersion::V2;
        let repeats = finds_repeats
            .then(|| clusters_of_repeats(cases.iter().map(|(_, row)| row.question())))
            .flatten();
        let mut roster = BTreeMap::new();
        for (table, row) in &cases {
            let given = cluster
                .and_then(|name| table.field(row, name))
                .map(|id| self.recorded_group(id));
            let found = repeats.as_ref().map(|repeats| repeats[row.case.as_str()]);
            roster.insert(row.case.clone(), given.or(found.map(str::to_owned)));
        }
        roster
    }

    pub(crate) fn cells_without_output(&self) -> Vec<Cell> {
        self.cells()
            .filter(|cell| !self.outputs.contains_key(cell) && self.needs_outputs(&cell.case))
            .collect()
    }

    pub(crate) fn check_sealable(&self) -> Result<()> {
        let total = self
            .cells()
            .filter(|cell| self.needs_outputs(&cell.case))
            .count();
        match self.cells_without_output().as_slice() {
            [] => self
                .check_sized()
                .and_then(|()| self.protocol.check_sealable(self)),
            cells if self.plan.generation.is_some() => Err(refused!(
                "outputs-ungenerated",
                count = cells.len(),
                total = total
            )),
            cells => Err(refused!(
                "outputs-missing",
                count = cells.len(),
                total = total,
                cells = some_of(cells.iter().map(|cell| self.cell_name(cell))),
            )),
        }
    }

    pub(crate) fn check_labelled(&self, is_accounted_for: impl Fn(&str) -> bool) -> Result<()> {
        match self
            .roster
            .keys()
            .filter(|case| !is_accounted_for(case))
            .collect::<Vec<_>>()
            .as_slice()
        {
            [] => Ok(()),
            cases => {
                let named = some_of(self.own_ids(cases.iter().copied()));
                Err(refused!(
                    "labels-missing",
                    count = cases.len(),
                    total = self.roster.len(),
                    cases = named
                ))
            }
        }
    }
}
