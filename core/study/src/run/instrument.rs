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
    /// How many runs must flag an item.
    pub rule: Consensus,
    /// The least share of positive items that it must flag.
    pub min_recall: Option<f64>,
    /// The least share of flagged items that must be positive.
    pub min_precision: Option<f64>,
    /// The greatest share of negative items that it may flag.
    pub max_false_positive_rate: Option<f64>,
    /// The cases' column that names each one's data set.
    pub sets: Option<String>,
}

impl Default for Instrument {
    fn default() -> Self {
        Self {
            positive: vec![],
            rule: Consensus::Majority,
            min_recall: None,
            min_precision: None,
            max_false_positive_rate: None,
            sets: None,
        }
    }
}

impl Instrument {
    /// Those for recall, precision and the false-positive rate.
    pub fn thresholds(&self) -> [Option<f64>; 3] {
        [
            self.min_recall,
            self.min_precision,
            self.max_false_positive_rate,
        ]
    }

    /// Everything wrong with these settings.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if self.positive.is_empty() || self.positive.iter().any(|value| value.trim().is_empty()) {
            problems.push(bad_input!("instrument-no-positive"));
        }
        let mut thresholds = self.thresholds().into_iter().flatten();
        if !thresholds.all(|share| (0.0..=1.0).contains(&share)) {
            problems.push(bad_input!("instrument-threshold"));
        }
        problems
    }

    /// For recall, precision and the false-positive rate: `None` with no threshold. A rate with no
    /// cases fails.
    pub fn meets(&self, confusion: &Confusion) -> [Option<bool>; 3] {
        [
            reaches(confusion.recall, self.min_recall),
            reaches(confusion.precision, self.min_precision),
            stays_under(confusion.false_positive_rate, self.max_false_positive_rate),
        ]
    }

    /// Holds a judge's runs against the labels, for all items together and for each data set.
    pub fn check(&self, items: &[JudgedItem], alpha: f64) -> InstrumentCheck {
        let mut by_set: BTreeMap<&Option<String>, Vec<&JudgedItem>> = BTreeMap::new();
        for item in items {
            by_set.entry(&item.set).or_default().push(item);
        }
        let unchosen_rule = match self.rule {
            Consensus::Majority => Consensus::Unanimous,
            Consensus::Unanimous => Consensus::Majority,
        };
        let mut sets = Vec::new();
        let mut other_rule = Vec::new();
        for (set, items) in by_set {
            sets.push(self.confusion(set.clone(), self.rule, &items, alpha));
            other_rule.push(self.confusion(set.clone(), unchosen_rule, &items, alpha));
        }

        let every_item: Vec<&JudgedItem> = items.iter().collect();
        let mut all = self.confusion(None, self.rule, &every_item, alpha);
        if let Some(passed) = &mut all.passed {
            *passed &= sets.iter().all(|set| set.passed == Some(true));
        }
        let unstable = items.iter().filter(|item| item.is_unstable());
        InstrumentCheck {
            all,
            sets,
            other_rule,
            unstable: unstable.map(|item| item.id.clone()).collect(),
            single_run_items: items.iter().filter(|item| item.runs.len() == 1).count(),
            alpha,
        }
    }

    fn is_positive(&self, text: &str, scorer: &TextScorer) -> bool {
        self.positive
            .iter()
            .any(|value| scorer.is_same(text, value))
    }

    fn confusion(
        &self,
        set: Option<String>,
        rule: Consensus,
        items: &[&JudgedItem],
        alpha: f64,
    ) -> Confusion {
        let mut tp = 0;
        let mut fp = 0;
        let mut missed = 0;
        let mut tn = 0;
        for item in items {
            match (item.is_positive, is_flagged(item, rule)) {
                (true, true) => tp += 1,
                (false, true) => fp += 1,
                (true, false) => missed += 1,
                (false, false) => tn += 1,
            }
        }

        let runs = items.iter().flat_map(|item| &item.runs);
        let mut confusion = Confusion {
            set,
            rule,
            tp,
            fp,
            missed,
            tn,
            recall: rate(tp, missed),
            recall_interval: rate_interval(tp, missed, alpha),
            precision: rate(tp, fp),
            precision_interval: rate_interval(tp, fp, alpha),
            false_positive_rate: rate(fp, tn),
            false_positive_rate_interval: rate_interval(fp, tn, alpha),
            unstable_items: items.iter().filter(|item| item.is_unstable()).count(),
            unreadable_runs: runs.filter(|run| run.is_none()).count(),
            passed: None,
        };
        let met: Vec<bool> = self.meets(&confusion).into_iter().flatten().collect();
        if !met.is_empty() {
            confusion.passed = Some(!met.contains(&false));
        }
        confusion
    }
}

impl Plan {
    pub(super) fn instrument_problems(&self) -> Vec<Problem> {
        let Some(instrument) = &self.instrument else {
            return vec![];
        };
        let mut problems = Vec::new();
        if !self.suits_instrument_check() {
            problems.push(bad_input!("instrument-shape"));
        }
        if instrument.thresholds() == [None; 3] {
            problems.push(bad_input!("instrument-no-threshold"));
        }
        problems.extend(instrument.problems());
        problems
    }

    /// One condition, whose output is read as a verdict, and nothing that belongs to a comparison.
    fn suits_instrument_check(&self) -> bool {
        for metric in &self.metrics {
            let reads_verdict = metric.scorer == Scorer::ExactMatch || metric.against_label;
            if metric.primary && !reads_verdict {
                return false;
            }
            if metric.scorer.asks_a_question() || metric.guardrail.is_some() {
                return false;
            }
        }
        self.conditions.len() == 1 && self.pilot.is_none() && self.slices.is_empty()
    }
}

impl Run {
    /// Each replicate is a run of the judge. One with no usable output is unreadable, so that no
    /// item can be dropped.
    pub(crate) fn instrument_check(&self) -> Option<InstrumentCheck> {
        let instrument = self.plan.instrument.as_ref()?;
        let primary = self.plan.metrics.iter().find(|metric| metric.primary)?;
        let scorer = TextScorer::new(primary, self.versions.rules).ok()??;

        let mut items = Vec::new();
        for case in self.roster.keys() {
            let Some(label) = self.labels.get(case) else {
                continue;
            };
            let mut runs = Vec::new();
            for replicate in 1..=self.plan.replicates {
                let output = self.usable_baseline_text(case, replicate);
                let verdict = output.and_then(|text| scorer.answer(text));
                runs.push(verdict.map(|verdict| instrument.is_positive(verdict, &scorer)));
            }
            let set_column = instrument.sets.as_ref();
            let set = set_column.and_then(|column| self.case_field(case, column));
            items.push(JudgedItem {
                set: set.map(|set| self.recorded_group(set)),
                id: case.clone(),
                is_positive: instrument.is_positive(label, &scorer),
                runs,
            });
        }
        Some(instrument.check(&items, self.plan.alpha))
    }

    fn usable_baseline_text(&self, case: &str, replicate: u32) -> Option<&str> {
        let cell = Cell {
            replicate,
            ..Cell::first(case, &self.plan.baseline)
        };
        if !self.has_usable_output(&cell) {
            return None;
        }
        self.outputs[&cell].text.as_deref()
    }
}

fn is_flagged(item: &JudgedItem, rule: Consensus) -> bool {
    match rule {
        Consensus::Majority => 2 * item.positive_runs() > item.runs.len(),
        Consensus::Unanimous => item.positive_runs() == item.runs.len(),
    }
}

fn rate(hits: usize, others: usize) -> Option<f64> {
    let trials = hits + others;
    (trials > 0).then(|| hits as f64 / trials as f64)
}

fn rate_interval(hits: usize, others: usize, alpha: f64) -> Option<[f64; 2]> {
    let trials = hits + others;
    if trials == 0 {
        return None;
    }
    let interval = sealbook_stats::wilson(hits, trials, alpha);
    Some([interval.lo, interval.hi])
}

fn reaches(rate: Option<f64>, least: Option<f64>) -> Option<bool> {
    let least = least?;
    Some(rate.is_some_and(|rate| rate >= least))
}

fn stays_under(rate: Option<f64>, most: Option<f64>) -> Option<bool> {
    let most = most?;
    Some(rate.is_some_and(|rate| rate <= most))
}
