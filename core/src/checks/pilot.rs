//! What a pilot's base rate says about a pool.

use std::collections::BTreeSet;

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::{code, tr};
use sealbook_stats::{Interval, wilson};
use sealbook_study::run::Run;
use sealbook_study::run::analysis::DEFAULT_ALPHA;
use sealbook_study::run::pilot::PilotCounts;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::explanation::Explanation;
use crate::table::TextTable;
use crate::wording::number::{fixed, missing, percent, trimmed};
use crate::wording::tone::Tone;

/// A pilot's counts, and the number of events that is wanted from a pool of cases.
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

/// Whether the pool holds enough events to reach the target.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum PilotOutlook {
    Feasible,
    Uncertain,
    Infeasible,
}

/// What the pilot's counts, after any exclusion, say of the pool.
struct PilotAnswer {
    events: u32,
    n: u32,
    rate: Option<f64>,
    interval: Option<Interval>,
    expected_events: Option<f64>,
    /// The cases that would give the target.
    needed: Option<u64>,
    outlook: PilotOutlook,
    /// `None` where nothing was excluded.
    rate_before_exclusion: Option<f64>,
    exclusion_took_events: bool,
}

impl PilotQuestion {
    /// Says whether the pool is likely to give the target number of events.
    pub fn answer(&self) -> Result<Explanation> {
        let (_, kept_cases) = self.counts.kept();
        if !self.counts.are_possible() || kept_cases > self.pool {
            return Err(bad_input!("pilot-counts"));
        }
        if self.counts.n == 0 {
            return Err(bad_input!("plan-zero", setting = "n"));
        }
        if self.target == 0 {
            return Err(bad_input!("plan-zero", setting = "target"));
        }
        if !(1e-9..=0.5).contains(&self.alpha) {
            return Err(bad_input!("alpha-out-of-range"));
        }
        Ok(self.explain(&self.compute()))
    }

    fn compute(&self) -> PilotAnswer {
        let counts = self.counts;
        let (events, n) = counts.kept();
        let rate = (n > 0).then(|| f64::from(events) / f64::from(n));
        let interval = rate.map(|_| wilson(events as usize, n as usize, self.alpha));
        let needed = counts.needed(self.target);

        let most_events = interval.map_or(1.0, |ends| ends.hi) * f64::from(self.pool);
        let outlook = if needed.is_some_and(|needed| needed <= self.pool.into()) {
            PilotOutlook::Feasible
        } else if most_events < f64::from(self.target) {
            PilotOutlook::Infeasible
        } else {
            PilotOutlook::Uncertain
        };
        let rate_of_all = f64::from(counts.events) / f64::from(counts.n.max(1));
        PilotAnswer {
            events,
            n,
            rate,
            interval,
            expected_events: rate.map(|rate| rate * f64::from(self.pool)),
            needed,
            outlook,
            rate_before_exclusion: (counts.excluded_n > 0).then_some(rate_of_all),
            exclusion_took_events: self.took_events(),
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
        let least_share = || wilson(excluded_events as usize, events as usize, self.alpha).lo;
        excluded_events > 0 && (has_halved || least_share() > f64::from(excluded_n) / f64::from(n))
    }
}

/// The answer in words.
impl PilotQuestion {
    fn explain(&self, answer: &PilotAnswer) -> Explanation {
        let tone = match answer.outlook {
            PilotOutlook::Feasible => Tone::Good,
            PilotOutlook::Uncertain => Tone::Unsure,
            PilotOutlook::Infeasible => Tone::Bad,
        };
        let share = match answer.rate.zip(answer.interval) {
            Some((rate, ends)) => tr!(
                "share-of",
                share = percent(rate),
                count = answer.events,
                total = answer.n,
                lo = percent(ends.lo),
                hi = percent(ends.hi)
            ),
            None => missing(),
        };
        let expected = answer
            .expected_events
            .map_or_else(missing, |events| trimmed(fixed(events, 1)));
        Explanation {
            label: Some((tone, tr!("pilot-outlook", outlook = code(&answer.outlook)))),
            sentence: tr!(
                "pilot-sentence",
                share = share,
                pool = self.pool,
                expected = expected,
                target = self.target
            ),
            notes: self.notes(answer),
            json: self.json(answer),
            ..Explanation::default()
        }
    }

    fn notes(&self, answer: &PilotAnswer) -> Vec<String> {
        let mut notes = Vec::new();
        if answer.exclusion_took_events {
            notes.push(tr!("pilot-took-events"));
        }
        if let Some(before) = answer.rate_before_exclusion {
            notes.push(tr!(
                "pilot-excluded",
                cases = self.counts.excluded_n,
                events = self.counts.excluded_events,
                before = percent(before)
            ));
        }
        notes.push(match answer.needed {
            Some(needed) => tr!("pilot-needed", needed = needed, target = self.target),
            None => tr!("pilot-no-events"),
        });
        notes
    }

    fn json(&self, answer: &PilotAnswer) -> Value {
        json!({
            "events": answer.events,
            "n": answer.n,
            "pool": self.pool,
            "target": self.target,
            "base_rate": answer.rate,
            "ci_lo": answer.interval.map(|ends| ends.lo),
            "ci_hi": answer.interval.map(|ends| ends.hi),
            "expected_events": answer.expected_events,
            "needed_n": answer.needed,
            "outlook": answer.outlook,
            "base_rate_before_exclusion": answer.rate_before_exclusion,
            "exclusion_took_events": answer.exclusion_took_events,
        })
    }
}

/// What a run's pilot gave. `None` until the pilot has been read.
pub fn pilot_explanation(run: &Run) -> Option<Explanation> {
    let (pilot, sizing) = run.plan.pilot.as_ref().zip(run.sizing.as_ref())?;
    let question = PilotQuestion {
        counts: sizing.counts,
        pool: sizing.pool,
        target: pilot.target,
        alpha: run.plan.alpha,
    };
    let mut explanation = question.explain(&question.compute());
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
    let names: BTreeSet<&String> = cases
        .iter()
        .flat_map(|(_, row)| row.fields.keys())
        .collect();

    let mut rows = Vec::new();
    for (_, case) in &cases {
        let mut row = vec![run.own_id(&case.case).to_owned()];
        for name in &names {
            row.push(case.fields.get(*name).cloned().unwrap_or_default());
        }
        rows.push(row);
    }
    let mut columns = vec!["case".to_owned()];
    columns.extend(names.into_iter().cloned());
    TextTable { columns, rows }
}
