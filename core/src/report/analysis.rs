//! Results together with what is needed to present them and to look inside them.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::number::Scale;
use crate::book::Book;
use crate::book::body::ScoreTable;
use crate::run::Run;
use crate::run::analysis::{Design, Direction, Grid, MetricSummary, Pareto, Results, pareto};
use crate::run::rating::Ratings;
use crate::stats::Progress;
use crate::{Result, refused};

/// Small enough to send to a page, whatever the number of cases.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub results: Results,
    /// How a quick compare read its files.
    pub reading: Vec<String>,
    /// What the evidence class rests on.
    pub statements: Vec<String>,
    /// Where the run departed from the plain course of its plan.
    pub deviations: Vec<String>,
    /// What raters' answers say about blindness and position.
    pub rating_findings: Vec<String>,
    pub(super) minimum_effect: f64,
    /// In the order of the results' metrics.
    scales: Vec<Scale>,
}

/// A report and the scores behind it.
#[derive(Debug)]
pub struct Analysis {
    pub report: Report,
    pub(super) design: Design,
    pub(super) grid: Grid,
    pub(super) texts: CaseTexts,
}

#[derive(Debug, Default)]
pub(crate) struct CaseTexts {
    pub inputs: HashMap<String, String>,
    /// By case and condition; of several replicates, the first.
    pub outputs: HashMap<(String, String), String>,
}

impl Analysis {
    pub(crate) fn exploratory(
        design: Design,
        grid: Grid,
        results: Results,
        texts: CaseTexts,
        reading: Vec<String>,
    ) -> Self {
        Self { report: Report { reading, ..Report::new(results, |_| None) }, design, grid, texts }
    }

    /// The frontier over just two metrics, as a chart shows it.
    pub fn frontier(&self, axes: [usize; 2], progress: Progress) -> Pareto {
        let recorded = &self.report.results.pareto;
        match self.design.metrics.len() {
            2 => recorded.clone(),
            _ => pareto(&self.design, &self.grid, &axes, progress),
        }
    }
}

impl Book {
    pub(crate) fn recorded<'a>(&self, run: &'a Run) -> Result<(&'a Results, ScoreTable)> {
        let evaluation = run.evaluation.as_ref().ok_or_else(|| refused!("not-evaluated", run = run.id))?;
        Ok((&evaluation.results, self.read(|blobs| blobs.plain(evaluation.scores))?))
    }

    pub fn analysis(&self, run: &Run) -> Result<Analysis> {
        let (results, table) = self.recorded(run)?;
        let design = run.plan.design();
        let inputs =
            run.cases().filter_map(|(table, row)| Some((row.case.clone(), table.field(row, "input")?.to_owned())));
        let outputs = (run.outputs.iter().filter(|(cell, _)| cell.replicate == 1))
            .filter_map(|(cell, output)| Some(((cell.case.clone(), cell.condition.clone()), output.text.clone()?)));
        let ratings = self.read(|blobs| Ratings::unblind(run, blobs))?;
        let report = Report {
            statements: super::caveats::statements(run),
            deviations: super::caveats::deviations(run, Some(&ratings)),
            rating_findings: super::caveats::rating_findings(&ratings),
            minimum_effect: run.plan.minimum_effect,
            ..Report::new(results.clone(), |metric| run.plan.metrics.get(metric)?.unit.clone())
        };
        let texts = CaseTexts { inputs: inputs.collect(), outputs: outputs.collect() };
        Ok(Analysis { report, grid: Grid::new(&design, &table.rows, &table.duels), design, texts })
    }
}

impl Report {
    fn new(results: Results, unit: impl Fn(usize) -> Option<String>) -> Self {
        let scales = results
            .metrics
            .iter()
            .enumerate()
            .map(|(index, metric)| Scale::new(metric, unit(index), &results))
            .collect();
        Self {
            results,
            reading: vec![],
            statements: vec![],
            deviations: vec![],
            rating_findings: vec![],
            minimum_effect: 0.0,
            scales,
        }
    }

    pub fn primary(&self) -> usize {
        self.position(&self.results.primary)
    }

    pub fn candidates(&self) -> Vec<String> {
        let Results { contrasts, primary, baseline, .. } = &self.results;
        contrasts
            .iter()
            .filter(|c| c.metric == *primary && c.baseline == *baseline)
            .map(|c| c.candidate.clone())
            .collect()
    }

    /// What to plot the primary metric against: a cost if there is one.
    pub fn usual_cost(&self) -> Option<usize> {
        let rank = |metric: &MetricSummary| {
            (!crate::import::is_cost_like(&metric.name), metric.direction != Direction::Minimize)
        };
        let others = self.results.metrics.iter().enumerate().filter(|(index, _)| *index != self.primary());
        others.min_by_key(|(_, metric)| rank(metric)).map(|(index, _)| index)
    }

    pub(super) fn position(&self, metric: &str) -> usize {
        self.results.metrics.iter().position(|known| known.name == metric).unwrap_or_default()
    }

    pub(super) fn scale(&self, metric: &str) -> &Scale {
        &self.scales[self.position(metric)]
    }

    pub(super) fn direction(&self, metric: &str) -> Direction {
        self.results.metrics[self.position(metric)].direction
    }

    /// `95%`
    pub fn level(&self) -> String {
        super::percent(1.0 - self.results.contrasts.first().map_or(0.0, |contrast| contrast.alpha))
    }
}
