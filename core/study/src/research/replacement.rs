//! F5: a code scorer takes a judge's place only once it has been checked against that judge.

use sealbook_import::JudgedItem;
use sealbook_ledger::{Result, bad_input, refused};

use super::{Mode, ResearchTransition, StudyRecords};
use crate::run::Run;
use crate::run::analysis::{Confusion, ScoreRow};
use crate::run::instrument::Instrument;
use crate::run::plan::{Metric, Scorer};

#[derive(Debug, Clone)]
pub struct Replacement {
    pub run: u32,
    pub judge: String,
    pub scorer: Metric,
    pub found: Confusion,
}

/// What decides its scores.
fn method(metric: &Metric) -> Metric {
    Metric {
        name: String::new(),
        primary: false,
        guardrail: None,
        unit: None,
        ..metric.clone()
    }
}

impl StudyRecords<'_> {
    /// Somebody who only explores may swap scorers freely.
    pub(crate) fn check_replacements(self, run: &Run) -> Result<()> {
        if self.research.pi.is_none() && self.research.mode == Mode::Explore {
            return Ok(());
        }
        let earlier = self.runs.iter().filter(|own| own.results().is_some());
        let judged = earlier.flat_map(|own| own.plan.metrics_scored_by(Scorer::Judge));
        for judge in judged.filter(|judge| {
            run.plan
                .metrics_scored_by(Scorer::Judge)
                .all(|own| own.name != judge.name)
        }) {
            let takes_its_place =
                |own: &&Metric| own.name == judge.name || (own.primary && judge.primary);
            for metric in run
                .plan
                .metrics
                .iter()
                .filter(|own| own.scorer.reads_text())
                .filter(takes_its_place)
            {
                let is_own = |own: &&Replacement| {
                    own.judge == judge.name && method(&own.scorer) == method(metric)
                };
                let last = self.research.replacements.iter().rfind(is_own);
                if run.plan.instrument.is_none()
                    && last.is_none_or(|own| own.found.passed != Some(true))
                {
                    return Err(refused!(
                        "replacement-unchecked",
                        judge = judge.name,
                        scorer = metric.name
                    ));
                }
            }
        }
        Ok(())
    }
}

impl ResearchTransition<'_> {
    /// The judge's verdicts are the labels, and a score counts as positive in the better half of
    /// its range.
    pub(super) fn check_replacement(&mut self, id: u32, judge: &str, scorer: &str) -> Result<()> {
        let records = self.before;
        let run = self.before.run(id)?;
        let table = records
            .score_table(run)
            .ok_or_else(|| refused!("not-evaluated", run = id))?;
        let find = |name: &str, fits: fn(&Metric) -> bool| {
            let found = run
                .plan
                .metrics
                .iter()
                .enumerate()
                .find(|(_, own)| own.name == name && fits(own));
            found
                .and_then(|(index, own)| Some((index, own, own.range()?)))
                .ok_or_else(|| bad_input!("replacement-metrics", metric = name, run = id))
        };
        let pair = [
            find(judge, |own| {
                own.scorer == Scorer::Judge && !own.is_preference()
            })?,
            find(scorer, |own| own.scorer.reads_text())?,
        ];
        let item = |row: &ScoreRow| {
            let [label, verdict] = pair.map(|(index, metric, [low, high])| {
                Some(
                    metric
                        .direction()
                        .gain(row.scores.get(index)?.value()? - (low + high) / 2.0)
                        > 0.0,
                )
            });
            Some(JudgedItem {
                set: None,
                id: row.case.clone(),
                is_positive: label?,
                runs: vec![verdict],
            })
        };
        let floor = Some(records.policy_of(run).1.replacement_floor);
        let instrument = Instrument {
            min_recall: floor,
            min_precision: floor,
            max_false_positive_rate: floor.map(|own| 1.0 - own + sealbook_stats::ROUNDING),
            ..Instrument::default()
        };
        let found = instrument
            .check(
                &table.rows.iter().filter_map(item).collect::<Vec<_>>(),
                run.plan.alpha,
            )
            .all;
        self.derived.record(&found);
        self.research.replacements.push(Replacement {
            run: id,
            judge: judge.to_owned(),
            scorer: pair[1].1.clone(),
            found,
        });
        Ok(())
    }
}
