//! Packets that have gone out, and their answers once the keys tie them to cells.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Answer, latest};
use crate::ledger::{Hash, Lookup};
use crate::run::analysis::Score;
use crate::run::plan::Metric;
use crate::run::{Cell, Run};
use crate::{Result, refused};

/// Which cell a blind item shows. A packet's key lists these in the packet's order, and is a secret.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct KeyEntry {
    pub item: String,
    pub cell: Cell,
}

#[derive(Debug, Clone)]
pub(crate) struct Issued {
    pub rater: String,
    /// `None` when withheld.
    pub name: Option<String>,
    pub has_vault: bool,
    pub hash: Hash,
    pub key: Hash,
    pub items: BTreeSet<String>,
    /// Every answer received, superseded ones too.
    pub answers: BTreeSet<Answer>,
}

impl Issued {
    pub fn read_key(&self, blobs: Lookup) -> Result<Vec<KeyEntry>> {
        blobs.salted(self.key)?.ok_or_else(|| refused!("vault-lacks", secret = "key"))
    }
}

/// The answers that count, by metric and cell. `None` is "can't judge".
pub(crate) struct Ratings<'a>(BTreeMap<&'a str, BTreeMap<Cell, Vec<Option<&'a str>>>>);

impl<'a> Ratings<'a> {
    pub fn unblind(run: &'a Run, blobs: Lookup) -> Result<Self> {
        let questions = run.plan.blind_questions();
        let mut by_metric: BTreeMap<&str, BTreeMap<Cell, Vec<_>>> = BTreeMap::new();
        for packet in &run.packets {
            let answers = latest(&packet.answers);
            for KeyEntry { item, cell } in packet.read_key(blobs)? {
                for (metric, question) in &questions {
                    if let Some(answer) = answers.get(&(item.as_str(), question.id.as_str())) {
                        by_metric
                            .entry(&metric.name)
                            .or_default()
                            .entry(cell.clone())
                            .or_default()
                            .push(answer.value.as_deref());
                    }
                }
            }
        }
        Ok(Self(by_metric))
    }

    pub fn of(&self, cell: &Cell, metric: &Metric) -> &[Option<&'a str>] {
        self.0.get(metric.name.as_str()).and_then(|cells| cells.get(cell)).map_or(&[], Vec::as_slice)
    }

    /// `None` until somebody has answered.
    pub fn score(&self, cell: &Cell, metric: &Metric) -> Option<Score> {
        let answers = self.of(cell, metric);
        metric.question.as_ref().filter(|_| !answers.is_empty()).map(|question| question.combine(answers))
    }

    /// Each output with fewer raters than planned on some question, and how many more it needs.
    pub fn wanted(&self, run: &Run) -> Vec<(Cell, usize)> {
        let rated = run.plan.metrics.iter().filter(|metric| metric.question.is_some());
        let needed = |cell: Cell| {
            let fewest = rated.clone().map(|metric| self.of(&cell, metric).len()).min()?;
            (run.plan.raters_per_item as usize).checked_sub(fewest).filter(|&more| more > 0).map(|more| (cell, more))
        };
        run.cells().filter(|cell| run.has_usable_output(cell)).filter_map(needed).collect()
    }
}
