//! What a pilot's base rate says about a pool.

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::tr;
use sealbook_study::run::Run;
use sealbook_study::run::analysis::DEFAULT_ALPHA;
use sealbook_study::run::pilot::PilotCounts;
use sealbook_study::wording::number::{fixed, missing, percent, trimmed};
use sealbook_study::wording::tone::Tone;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Explanation;
use crate::view::TextTable;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PilotQuestion {
    pub counts: PilotCounts,
    /// After any exclusion, with the pilot's own cases.
    pub pool: u32,
    pub target: u32,
    pub alpha: f64,
}

impl Default for PilotQuestion {
    fn default() -> Self {
        Self {
            counts: PilotCounts {
                events: 6,
                n: 30,
                ..PilotCounts::default()
            },
            pool: 300,
            target: 55,
            alpha: DEFAULT_ALPHA,
        }
    }
}

impl PilotQuestion {
    pub fn answer(&self) -> Result<Explanation> {
        match () {
            () if !self.counts.are_possible() || self.counts.kept().1 > self.pool => {
                Err(bad_input!("pilot-counts"))
            }
            () if self.counts.n == 0 => Err(bad_input!("plan-zero", setting = "n")),
            () if self.target == 0 => Err(bad_input!("plan-zero", setting = "target")),
            () if !(1e-9..=0.5).contains(&self.alpha) => Err(bad_input!("alpha-out-of-range")),
            () => Ok(self.explanation()),
        }
    }

    fn explanation(&self) -> Explanation {
        let Self {
            counts,
            pool,
            target,
            alpha,
        } = *self;
        let (events, n) = self.counts.kept();
        let rate = (n > 0).then(|| f64::from(events) / f64::from(n));
        let ends = rate.map(|_| sealbook_stats::wilson(events as usize, n as usize, alpha));
        let expected = rate.map(|rate| rate * f64::from(pool));
        let needed = counts.needed(target);
        let (tone, outlook) = match () {
            () if needed.is_some_and(|needed| needed <= pool.into()) => (Tone::Good, "feasible"),
            () if ends.map_or(1.0, |ends| ends.hi) * f64::from(pool) < f64::from(target) => {
                (Tone::Bad, "infeasible")
            }
            () => (Tone::Unsure, "uncertain"),
        };
        let share = rate.zip(ends).map_or_else(missing, |(rate, ends)| {
            tr!(
                "share-of",
                share = percent(rate),
                count = events,
                total = n,
                lo = percent(ends.lo),
                hi = percent(ends.hi)
            )
        });
        let written = expected.map_or_else(missing, |events| trimmed(fixed(events, 1)));
        let before = f64::from(counts.events) / f64::from(counts.n.max(1));
        let took_events = self.took_events();
        let PilotCounts {
            excluded_events,
            excluded_n,
            ..
        } = counts;
        let notes = [
            took_events.then(|| tr!("pilot-took-events")),
            (excluded_n > 0).then(|| {
                tr!(
                    "pilot-excluded",
                    cases = excluded_n,
                    events = excluded_events,
                    before = percent(before)
                )
            }),
            Some(needed.map_or_else(
                || tr!("pilot-no-events"),
                |needed| tr!("pilot-needed", needed = needed, target = target),
            )),
        ];
        Explanation {
            label: Some((tone, tr!("pilot-outlook", outlook = outlook))),
            sentence: tr!(
                "pilot-sentence",
                share = share,
                pool = pool,
                expected = written,
                target = target
            ),
            notes: notes.into_iter().flatten().collect(),
            json: json!({
                "events": events, "n": n, "pool": pool, "target": target, "base_rate": rate,
                "ci_lo": ends.map(|ends| ends.lo), "ci_hi": ends.map(|ends| ends.hi),
                "expected_events": expected, "needed_n": needed, "outlook": outlook,
                "base_rate_before_exclusion": (excluded_n > 0).then_some(before), "exclusion_took_events": took_events,
            }),
            ..Explanation::default()
        }
    }

    /// The rate fell to half or less, or the exclusion took a share of the events that is clearly
    /// above its share of the cases.
    fn took_events(&self) -> bool {
        let PilotCounts {
            events,
            n,
            excluded_events,
            excluded_n,
        } = self.counts;
        let (kept_events, kept_n) = self.counts.kept();
        let has_halved =
            2.0 * f64::from(kept_events) * f64::from(n) <= f64::from(events) * f64::from(kept_n);
        let least_share =
            || sealbook_stats::wilson(excluded_events as usize, events as usize, self.alpha).lo;
        excluded_events > 0 && (has_halved || least_share() > f64::from(excluded_n) / f64::from(n))
    }
}

/// `None` until the pilot has been read.
pub fn pilot_explanation(run: &Run) -> Option<Explanation> {
    let (pilot, sizing) = run.plan.pilot.as_ref().zip(run.sizing.as_ref())?;
    let mut explanation = PilotQuestion {
        counts: sizing.counts,
        pool: sizing.pool,
        target: pilot.target,
        alpha: run.plan.alpha,
    }
    .explanation();
    explanation.notes.push(tr!(
        "pilot-kept",
        kept = sizing.kept.len(),
        total = run.roster.len()
    ));
    explanation.json["kept"] = sizing.kept.len().into();
    Some(explanation)
}

/// The cases to work on now, in the pilot's order, with their columns.
pub fn cases_in_play(run: &Run) -> TextTable {
    let cases: Vec<_> = run
        .pilot_order()
        .into_iter()
        .filter(|case| run.is_in_play(case))
        .filter_map(|case| run.case(case))
        .collect();
    let names: std::collections::BTreeSet<&String> = cases
        .iter()
        .flat_map(|(_, row)| row.fields.keys())
        .collect();
    let rows = cases.iter().map(|(_, row)| {
        [run.own_id(&row.case).to_owned()]
            .into_iter()
            .chain(
                names
                    .iter()
                    .map(|name| row.fields.get(*name).cloned().unwrap_or_default()),
            )
            .collect()
    });
    TextTable {
        rows: rows.collect(),
        columns: ["case".to_owned()]
            .into_iter()
            .chain(names.into_iter().cloned())
            .collect(),
    }
}
