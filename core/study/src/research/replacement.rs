//! A code scorer takes a judge's place only once it has been checked against that judge.

use sealbook_import::JudgedItem;
use sealbook_ledger::{Result, bad_input, refused};
use sealbook_stats::ROUNDING;

use super::{Mode, ResearchTransition, StudyRecords};
use crate::run::Run;
use crate::run::analysis::{Confusion, ScoreRow};
use crate::run::instrument::Instrument;
use crate::run::plan::{Metric, Scorer};

/// One check of a code scorer against a judge, on a run that both scored.
#[derive(Debug, Clone)]
pub struct Replacement {
    pub run: u32,
    pub judge: String,
    pub scorer: Metric,
    pub found: Confusion,
}

impl StudyRecords<'_> {
    /// Refuses a run in which an unchecked scorer stands in for an earlier run's judge. Somebody
    /// who only explores may swap scorers freely, and so may an instrument check.
    pub(crate) fn check_replacements(self, run: &Run) -> Result<()> {
        let is_exploring = self.research.pi.is_none() && self.research.mode == Mode::Explore;
        if is_exploring || run.plan.instrument.is_some() {
            return Ok(());
        }
        for earlier in self.runs.iter().filter(|run| run.results().is_some()) {
            for judge in earlier.plan.metrics_scored_by(Scorer::Judge) {
                self.check_successors_of(judge, run)?;
            }
        }
        Ok(())
    }

    /// A scorer succeeds a judge by taking its name, or its place as the primary metric.
    fn check_successors_of(self, judge: &Metric, run: &Run) -> Result<()> {
        let mut judges = run.plan.metrics_scored_by(Scorer::Judge);
        if judges.any(|kept| kept.name == judge.name) {
            return Ok(());
        }
        for metric in &run.plan.metrics {
            let takes_its_place = metric.name == judge.name || (metric.primary && judge.primary);
            if takes_its_place && metric.scorer.reads_text() && !self.has_passed(metric, judge) {
                return Err(refused!(
                    "replacement-unchecked",
                    judge = judge.name,
                    scorer = metric.name
                ));
            }
        }
        Ok(())
    }

    /// Goes by the last check of this way of scoring against this judge.
    fn has_passed(self, scorer: &Metric, judge: &Metric) -> bool {
        let last =
            self.research.replacements.iter().rfind(|check| {
                check.judge == judge.name && method(&check.scorer) == method(scorer)
            });
        last.is_some_and(|check| check.found.passed == Some(true))
    }
}

/// The settings of a metric that decide its scores.
fn method(metric: &Metric) -> Metric {
    Metric {
        name: String::new(),
        primary: false,
        guardrail: None,
        unit: None,
        ..metric.clone()
    }
}

impl ResearchTransition<'_> {
    /// The judge's verdicts are the labels.
    pub(super) fn check_replacement(&mut self, id: u32, judge: &str, scorer: &str) -> Result<()> {
        let records = self.before;
        let run = records.run(id)?;
        let Some(table) = records.score_table(run) else {
            return Err(refused!("not-evaluated", run = id));
        };
        let labels = VerdictColumn::find(run, judge, |metric| {
            metric.scorer == Scorer::Judge && !metric.is_preference()
        })?;
        let verdicts = VerdictColumn::find(run, scorer, |metric| metric.scorer.reads_text())?;

        let mut items = Vec::new();
        for row in &table.rows {
            if let Some(is_positive) = labels.is_positive(row) {
                items.push(JudgedItem {
                    set: None,
                    id: row.case.clone(),
                    is_positive,
                    runs: vec![verdicts.is_positive(row)],
                });
            }
        }

        let (_, policy) = records.policy_of(run);
        let floor = policy.replacement_floor;
        let instrument = Instrument {
            min_recall: Some(floor),
            min_precision: Some(floor),
            max_false_positive_rate: Some(1.0 - floor + ROUNDING),
            ..Instrument::default()
        };
        let confusion = instrument.check(&items, run.plan.alpha).all;
        self.derived.record(&confusion);
        self.research.replacements.push(Replacement {
            run: id,
            judge: judge.to_owned(),
            scorer: verdicts.metric.clone(),
            found: confusion,
        });
        Ok(())
    }
}

/// A metric whose scores are read as verdicts: positive in the better half of its range.
struct VerdictColumn<'a> {
    index: usize,
    metric: &'a Metric,
    middle: f64,
}

impl<'a> VerdictColumn<'a> {
    fn find(run: &'a Run, name: &str, fits: fn(&Metric) -> bool) -> Result<Self> {
        let unfit = || bad_input!("replacement-metrics", metric = name, run = run.id);
        let metrics = &run.plan.metrics;
        let index = metrics
            .iter()
            .position(|metric| metric.name == name && fits(metric))
            .ok_or_else(unfit)?;
        let metric = &metrics[index];
        let [low, high] = metric.range().ok_or_else(unfit)?;
        Ok(Self {
            index,
            metric,
            middle: (low + high) / 2.0,
        })
    }

    fn is_positive(&self, row: &ScoreRow) -> Option<bool> {
        let score = row.scores.get(self.index)?.value()?;
        Some(self.metric.direction().gain(score - self.middle) > 0.0)
    }
}
