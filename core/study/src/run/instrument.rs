//! The instrument check: an unchanged judge against known labels.

use std::collections::BTreeMap;

use sealbook_import::JudgedItem;
use sealbook_ledger::{Problem, bad_input};
use serde::{Deserialize, Serialize};

use super::analysis::{Confusion, InstrumentCheck};
use super::model::Consensus;
use super::plan::{Plan, Scorer};
use super::scorers::TextScorer;
use super::{Cell, Run};

/// What a judge must reach on every data set, fixed before it is run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Instrument {
    /// The labels and verdicts that the judge is there to find.
    pub positive: Vec<String>,
    pub rule: Consensus,
    pub min_recall: Option<f64>,
    pub min_precision: Option<f64>,
    pub max_false_positive_rate: Option<f64>,
    /// The cases' column that names each one's data set.
    pub sets: Option<String>,
}

impl Default for Instrument {
    fn default() -> Self {
        let positive = vec![];
        let rule = Consensus::Majority;
        Self {
            positive,
            rule,
            min_recall: None,
            min_precision: None,
            max_false_positive_rate: None,
            sets: None,
        }
    }
}

impl Instrument {
    pub fn thresholds(&self) -> [Option<f64>; 3] {
        [
            self.min_recall,
            self.min_precision,
            self.max_false_positive_rate,
        ]
    }

    pub fn problems(&self) -> Vec<Problem> {
        let is_blank =
            self.positive.is_empty() || self.positive.iter().any(|value| value.trim().is_empty());
        let is_off = self
            .thresholds()
            .iter()
            .flatten()
            .any(|share| !(0.0..=1.0).contains(share));
        let found = [
            is_blank.then(|| bad_input!("instrument-no-positive")),
            is_off.then(|| bad_input!("instrument-threshold")),
        ];
        found.into_iter().flatten().collect()
    }

    /// For recall, precision and the false-positive rate: `None` with no threshold. A rate with no
    /// cases fails.
    pub fn meets(&self, found: &Confusion) -> [Option<bool>; 3] {
        let reaches = |least: Option<f64>, rate: Option<f64>| {
            least.map(|least| rate.is_some_and(|rate| rate >= least))
        };
        let most = self
            .max_false_positive_rate
            .map(|most| found.false_positive_rate.is_some_and(|rate| rate <= most));
        [
            reaches(self.min_recall, found.recall),
            reaches(self.min_precision, found.precision),
            most,
        ]
    }

    pub fn check(&self, items: &[JudgedItem], alpha: f64) -> InstrumentCheck {
        let mut by_set: BTreeMap<&Option<String>, Vec<&JudgedItem>> = BTreeMap::new();
        for item in items.iter() {
            by_set.entry(&item.set).or_default().push(item);
        }
        let under = |rule| {
            by_set
                .iter()
                .map(|(set, items)| self.confusion((*set).clone(), rule, items, alpha))
                .collect()
        };
        let other = if self.rule == Consensus::Majority {
            Consensus::Unanimous
        } else {
            Consensus::Majority
        };
        let (sets, other_rule): (Vec<Confusion>, _) = (under(self.rule), under(other));
        let mut all = self.confusion(None, self.rule, &items.iter().collect::<Vec<_>>(), alpha);
        all.passed = all
            .passed
            .map(|passed| passed && sets.iter().all(|set| set.passed == Some(true)));
        InstrumentCheck {
            all,
            sets,
            other_rule,
            unstable: items
                .iter()
                .filter(|item| item.is_unstable())
                .map(|item| item.id.clone())
                .collect(),
            single_run_items: items.iter().filter(|item| item.runs.len() == 1).count(),
            alpha,
        }
    }

    fn confusion(
        &self,
        set: Option<String>,
        rule: Consensus,
        items: &[&JudgedItem],
        alpha: f64,
    ) -> Confusion {
        let count = |cell| {
            items
                .iter()
                .filter(|item| (item.is_positive, is_flagged(item, rule)) == cell)
                .count()
        };
        let [tp, fp, missed, tn] =
            [(true, true), (false, true), (true, false), (false, false)].map(count);
        let rate = |hits: usize, others: usize| {
            let found = |trials| {
                (
                    hits as f64 / trials as f64,
                    sealbook_stats::wilson(hits, trials, alpha),
                )
            };
            Some(hits + others)
                .filter(|trials| *trials > 0)
                .map(found)
                .map(|(rate, ends)| (rate, [ends.lo, ends.hi]))
                .unzip()
        };
        let (recall, recall_interval) = rate(tp, missed);
        let (precision, precision_interval) = rate(tp, fp);
        let (false_positive_rate, false_positive_rate_interval) = rate(fp, tn);
        let found = Confusion {
            set,
            rule,
            tp,
            fp,
            missed,
            tn,
            recall,
            recall_interval,
            precision,
            precision_interval,
            false_positive_rate,
            false_positive_rate_interval,
            unstable_items: items.iter().filter(|item| item.is_unstable()).count(),
            unreadable_runs: items
                .iter()
                .flat_map(|item| &item.runs)
                .filter(|run| run.is_none())
                .count(),
            passed: None,
        };
        Confusion {
            passed: self
                .meets(&found)
                .into_iter()
                .flatten()
                .reduce(|all, one| all && one),
            ..found
        }
    }
}

impl Plan {
    pub(super) fn instrument_problems(&self) -> Vec<Problem> {
        let Some(instrument) = &self.instrument else {
            return vec![];
        };
        let mut primary = self.metrics.iter().filter(|metric| metric.primary);
        let reads_verdict =
            primary.all(|metric| metric.scorer == Scorer::ExactMatch || metric.against_label);
        let is_plain = self
            .metrics
            .iter()
            .all(|metric| !metric.scorer.asks_a_question() && metric.guardrail.is_none());
        let fits = self.conditions.len() == 1
            && reads_verdict
            && is_plain
            && self.pilot.is_none()
            && self.slices.is_empty();
        let found = [
            (!fits).then(|| bad_input!("instrument-shape")),
            (instrument.thresholds() == [None; 3]).then(|| bad_input!("instrument-no-threshold")),
        ];
        found
            .into_iter()
            .flatten()
            .chain(instrument.problems())
            .collect()
    }
}

impl Run {
    /// Each replicate is a run of the judge. One with no usable output is unreadable, so that no
    /// item can be dropped.
    pub(crate) fn instrument_check(&self) -> Option<InstrumentCheck> {
        let plan = &self.plan;
        let instrument = self.plan.instrument.as_ref()?;
        let scorer = TextScorer::new(
            plan.metrics.iter().find(|metric| metric.primary)?,
            self.versions.rules,
        )
        .ok()??;
        let is_positive = |text: &str| {
            instrument
                .positive
                .iter()
                .any(|value| scorer.is_same(text, value))
        };
        let judged = |case: &String| {
            let verdict = |replicate| {
                let cell = Cell {
                    case: case.clone(),
                    condition: plan.baseline.clone(),
                    replicate,
                };
                let text = self
                    .outputs
                    .get(&cell)
                    .filter(|_| self.has_usable_output(&cell))?
                    .text
                    .as_ref()?;
                scorer.answer(text).map(is_positive)
            };
            let set = instrument
                .sets
                .as_ref()
                .zip(self.case(case))
                .and_then(|(name, (table, row))| table.field(row, name));
            Some(JudgedItem {
                set: set.map(|set| self.recorded_group(set)),
                id: case.clone(),
                is_positive: is_positive(self.labels.get(case)?),
                runs: (1..=plan.replicates).map(verdict).collect(),
            })
        };
        Some(instrument.check(
            &self.roster.keys().filter_map(judged).collect::<Vec<_>>(),
            plan.alpha,
        ))
    }
}

fn is_flagged(item: &JudgedItem, rule: Consensus) -> bool {
    if rule == Consensus::Majority {
        2 * item.positive_runs() > item.runs.len()
    } else {
        item.positive_runs() == item.runs.len()
    }
}
