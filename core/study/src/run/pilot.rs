//! The internal pilot: a run's first cases give a pooled base rate, and that gives the run's size.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_import::{Gap, key};
use sealbook_ledger::{Hash, Lookup, Problem, Result, bad_input, choices, refused};
use sealbook_messages::some_of;
use serde::{Deserialize, Serialize};

use super::analysis::Score;
use super::plan::{Metric, Plan, Scorer};
use super::rating::{Issued, Ratings};
use super::{Cell, Run, RunState, scoring};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Pilot {
    /// The cases in the pilot.
    pub size: u32,
    /// The events that the whole run should have.
    pub target: u32,
    /// The fewest cases that the run keeps, whatever the rate.
    pub minimum: u32,
    /// A case is an event if any of its outputs scores at most, or at least, `value` on `metric`.
    pub metric: String,
    pub event: Side,
    pub value: f64,
    pub exclude: Option<Exclude>,
}

/// The cases that leave the pool after the pilot: those with one of these values in a column.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Exclude {
    pub column: String,
    pub values: Vec<String>,
}

choices! {
    pub enum Side { AtMost, AtLeast }
}

impl Default for Pilot {
    fn default() -> Self {
        Self {
            size: 30,
            target: 20,
            minimum: 0,
            metric: String::new(),
            event: Side::AtMost,
            value: 0.0,
            exclude: None,
        }
    }
}

/// The pilot's scored cases and their events, and how many of each an exclusion then takes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PilotCounts {
    pub events: u32,
    pub n: u32,
    pub excluded_events: u32,
    pub excluded_n: u32,
}

impl PilotCounts {
    pub fn are_possible(self) -> bool {
        let Self {
            events,
            n,
            excluded_events,
            excluded_n,
        } = self;
        events <= n
            && excluded_n <= n
            && excluded_events <= events.min(excluded_n)
            && events - excluded_events <= n - excluded_n
    }

    /// The events and the cases after the exclusion.
    pub fn kept(self) -> (u32, u32) {
        (self.events - self.excluded_events, self.n - self.excluded_n)
    }

    /// ⌈target / rate⌉. `None` at a rate of 0.
    pub fn needed(self, target: u32) -> Option<u64> {
        let (events, n) = self.kept();
        (events > 0).then(|| (u64::from(target) * u64::from(n)).div_ceil(events.into()))
    }
}

#[derive(Debug, Clone)]
pub struct Sizing {
    pub counts: PilotCounts,
    pub pool: u32,
    pub kept: BTreeSet<String>,
    /// As they stood then, since a later return can change an answer.
    pub packets: Vec<Issued>,
}

impl Plan {
    pub fn pilot_metric(&self) -> Option<(usize, &Metric)> {
        let name = &self.pilot.as_ref()?.metric;
        self.metrics
            .iter()
            .enumerate()
            .find(|(_, metric)| metric.name == *name)
    }

    /// The state in which the pilot is read. It comes before whatever it is there to save: outputs,
    /// or ratings.
    pub(crate) fn pilot_state(&self) -> Option<RunState> {
        self.pilot_metric().map(|(_, metric)| {
            if metric.scorer.asks_a_question() {
                RunState::Revealed
            } else {
                RunState::Frozen
            }
        })
    }

    pub(super) fn pilot_problems(&self) -> Vec<Problem> {
        let Some(pilot) = &self.pilot else {
            return vec![];
        };
        let is_vague =
            |exclude: &Exclude| exclude.column.trim().is_empty() || exclude.values.is_empty();
        let found = [
            (pilot.size == 0).then(|| bad_input!("plan-zero", setting = "pilot.size")),
            (pilot.target == 0).then(|| bad_input!("plan-zero", setting = "pilot.target")),
            self.pilot_metric()
                .is_none_or(|(_, metric)| metric.is_preference())
                .then(|| bad_input!("pilot-metric")),
            pilot
                .exclude
                .as_ref()
                .is_some_and(is_vague)
                .then(|| bad_input!("plan-setting-missing", setting = "pilot.exclude")),
        ];
        found.into_iter().flatten().collect()
    }
}

impl Run {
    /// Whether a case is worked on and scored: before the run is sized, the pilot's cases, and then
    /// those that it keeps.
    pub fn is_in_play(&self, case: &str) -> bool {
        self.plan.pilot.is_none()
            || self
                .sizing
                .as_ref()
                .map_or(&self.pilot_cases, |sizing| &sizing.kept)
                .contains(case)
    }

    pub fn needs_outputs(&self, case: &str) -> bool {
        self.state > RunState::Frozen
            || self.is_in_play(case)
            || self.plan.pilot_state() == Some(RunState::Revealed)
    }

    /// Refuses to leave the state in which the pilot is read before it has been.
    pub fn check_sized(&self) -> Result<()> {
        let is_due = self.sizing.is_none() && self.plan.pilot_state() == Some(self.state);
        if is_due {
            Err(refused!("pilot-unread"))
        } else {
            Ok(())
        }
    }

    /// The roster in the order that the freeze fixed.
    pub fn pilot_order(&self) -> Vec<&String> {
        let mut cases: Vec<&String> = self.roster.keys().collect();
        cases.sort_by_cached_key(|case| Hash::of_json(&("pilot", self.plan.seeds[0], case)));
        cases
    }

    pub fn is_excluded(&self, case: &str) -> bool {
        let exclude = self
            .plan
            .pilot
            .as_ref()
            .and_then(|pilot| pilot.exclude.as_ref());
        exclude
            .zip(self.case(case))
            .is_some_and(|(Exclude { column, values }, (table, row))| {
                table
                    .field(row, column)
                    .is_some_and(|text| values.iter().any(|value| key(value) == key(text)))
            })
    }

    /// The size of the pool after the exclusion, and the cases of it that the run keeps. The
    /// pilot's own stay.
    pub(crate) fn kept_by(&self, pilot: &Pilot, counts: PilotCounts) -> (u32, BTreeSet<String>) {
        let pool: Vec<&String> = self
            .pilot_order()
            .into_iter()
            .filter(|case| !self.is_excluded(case))
            .collect();
        let size = counts
            .needed(pilot.target)
            .unwrap_or(u64::MAX)
            .max(pilot.minimum.into());
        let kept = pool
            .iter()
            .zip(0..)
            .filter(|(case, place)| *place < size || self.pilot_cases.contains(**case));
        (
            pool.len() as u32,
            kept.map(|(case, _)| (*case).clone()).collect(),
        )
    }

    /// The counts, with these labels and packets. `blobs` has the packets' keys, if the metric is
    /// rated.
    pub(crate) fn count_pilot(
        &self,
        labels: BTreeMap<String, String>,
        packets: &[Issued],
        blobs: Lookup,
    ) -> Result<PilotCounts> {
        let (pilot, (index, metric)) = self
            .plan
            .pilot
            .as_ref()
            .zip(self.plan.pilot_metric())
            .expect("the plan has a pilot");
        let packets = if metric.scorer == Scorer::Rating {
            packets.to_vec()
        } else {
            vec![]
        };
        let then = Run {
            labels,
            packets,
            sizing: None,
            ..self.clone()
        };
        let cells: Vec<Cell> = then
            .cells()
            .filter(|cell| then.is_in_play(&cell.case))
            .collect();
        let scores = scoring::score_some(&Ratings::unblind(&then, blobs)?, &cells, index)?;
        let is_waiting = |score: &Score| matches!(score, Score::Null(Gap::Unscored | Gap::NoLabel));
        let waiting: BTreeSet<&String> = cells
            .iter()
            .zip(&scores)
            .filter(|(_, score)| is_waiting(score))
            .map(|(cell, _)| &cell.case)
            .collect();
        if !waiting.is_empty() {
            return Err(refused!(
                "pilot-unscored",
                metric = metric.name,
                count = waiting.len(),
                cases = some_of(self.own_ids(waiting.iter().copied()))
            ));
        }
        let mut by_case: BTreeMap<&String, bool> = BTreeMap::new();
        for (cell, value) in cells
            .iter()
            .zip(scores)
            .filter_map(|(cell, score)| Some((cell, score.value()?)))
        {
            *by_case.entry(&cell.case).or_default() |= if pilot.event == Side::AtMost {
                value <= pilot.value
            } else {
                value >= pilot.value
            };
        }
        let count = |only_events: bool, only_excluded: bool| {
            by_case
                .iter()
                .filter(|(case, is_event)| {
                    (**is_event || !only_events) && (!only_excluded || self.is_excluded(case))
                })
                .count() as u32
        };
        Ok(PilotCounts {
            events: count(true, false),
            n: count(false, false),
            excluded_events: count(true, true),
            excluded_n: count(false, true),
        })
    }
}
