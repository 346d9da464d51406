//! Results together with what is needed to present them and to look inside them.

use sealbook_import::Direction;
use sealbook_ledger::versions::Versions;
use sealbook_ledger::{Result, refused};
use sealbook_stats::Progress;
use sealbook_study::run::analysis::{
    Design, Grid, MetricSummary, Pareto, RatedScore, Results, pareto,
};
use sealbook_study::run::rating::Ratings;
use sealbook_study::run::{Run, scoring};
use sealbook_study::study::Study;
use sealbook_study::study::body::ScoreTable;
use sealbook_study::wording::number::Scale;
use serde::{Deserialize, Serialize};

use super::CaseTexts;
use super::method::RaterNames;
use crate::checks;
use crate::checks::Explanation;

/// Small enough to send to a page, whatever the number of cases.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ResultsView {
    pub results: Results,
    /// For results recorded under an earlier method, what today's makes of the same run.
    pub by_current_method: Option<Results>,
    /// How a quick compare read its files.
    pub reading: Vec<String>,
    /// What the evidence class rests on.
    pub statements: Vec<String>,
    /// Where the run departed from the plain course of its plan.
    pub deviations: Vec<String>,
    /// What raters' answers say about blindness and position.
    pub rating_findings: Vec<String>,
    /// The columns that results can be sliced by, and those of them that the plan named.
    pub slice_columns: Vec<String>,
    pub planned_slices: Vec<String>,
    /// For a study that checks a judge, and so has no contrast.
    pub instrument: Option<Explanation>,
    pub(super) rater_names: RaterNames,
    alpha: f64,
    pub(crate) minimum_effect: f64,
    /// In the order of the results' metrics.
    scales: Vec<Scale>,
}

/// A report and the scores behind it.
#[derive(Debug)]
pub struct Analysis {
    pub report: ResultsView,
    pub(crate) design: Design,
    pub(crate) grid: Grid,
    pub(crate) texts: CaseTexts,
}

impl Analysis {
    pub(crate) fn exploratory(
        design: Design,
        grid: Grid,
        results: Results,
        texts: CaseTexts,
        reading: Vec<String>,
    ) -> Self {
        Self {
            report: ResultsView {
                reading,
                ..ResultsView::new(results, &design, &texts, |_| None)
            },
            design,
            grid,
            texts,
        }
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

pub(crate) fn recorded<'a>(study: &Study, run: &'a Run) -> Result<(&'a Results, ScoreTable)> {
    let evaluation = run
        .evaluation
        .as_ref()
        .ok_or_else(|| refused!("not-evaluated", run = run.id))?;
    Ok((
        &evaluation.results,
        study.read(|blobs| blobs.plain(evaluation.scores))?,
    ))
}

pub fn analysis(study: &Study, run: &Run) -> Result<Analysis> {
    let (results, table) = self::recorded(study, run)?;
    // Whatever is asked of the scores now is answered by today's method, whichever recorded them.
    let design = Design {
        method: Versions::CURRENT.method,
        ..run.design()
    };
    let ratings = study.read(|blobs| Ratings::unblind(run, blobs))?;
    let texts = CaseTexts::of_run(run, &table.rows);
    let report = ResultsView {
        by_current_method: study
            .read(|blobs| run.results_by_current_method(study.runs(), blobs))?,
        rater_names: RaterNames::of(run),
        planned_slices: run
            .plan
            .slices
            .iter()
            .filter(|name| texts.fields.0.contains_key(*name))
            .cloned()
            .collect(),
        instrument: run
            .plan
            .instrument
            .as_ref()
            .zip(results.instrument.as_ref())
            .map(|(plan, found)| checks::explanation(plan, &run.check_by_own_id(found))),
        statements: super::caveats::statements(run),
        deviations: super::caveats::deviations(run, Some(&ratings)),
        rating_findings: super::caveats::rating_findings(&ratings),
        minimum_effect: run.plan.minimum_effect,
        ..ResultsView::new(results.clone(), &design, &texts, |metric| {
            run.plan.metrics.get(metric)?.unit.clone()
        })
    };
    let mut grid = table.grid(&design);
    if report.by_current_method.is_some() && run.trial.is_none() {
        grid = grid.with_ratings(&design, &ratings_behind(&ratings));
    }
    for case in &mut grid.cases {
        *case = run.own_id(case).to_owned();
    }
    Ok(Analysis {
        report,
        grid,
        design,
        texts,
    })
}

/// Method version 1 did not record them.
fn ratings_behind(ratings: &Ratings) -> Vec<RatedScore> {
    let metrics = ratings.run.plan.metrics.iter().enumerate();
    metrics
        .flat_map(|(index, metric)| scoring::rated_scores(ratings, index, &metric.name))
        .collect()
}

impl ResultsView {
    fn new(
        results: Results,
        design: &Design,
        texts: &CaseTexts,
        unit: impl Fn(usize) -> Option<String>,
    ) -> Self {
        let scales = results
            .metrics
            .iter()
            .enumerate()
            .map(|(index, metric)| Scale::new(metric, unit(index), &results))
            .collect();
        Self {
            results,
            by_current_method: None,
            rater_names: RaterNames::default(),
            reading: vec![],
            statements: vec![],
            deviations: vec![],
            rating_findings: vec![],
            slice_columns: texts.fields.offered(),
            planned_slices: vec![],
            instrument: None,
            alpha: design.alpha,
            minimum_effect: 0.0,
            scales,
        }
    }

    pub fn primary(&self) -> usize {
        self.position(&self.results.primary)
    }

    pub fn candidates(&self) -> Vec<String> {
        let Results {
            contrasts,
            primary,
            baseline,
            ..
        } = &self.results;
        contrasts
            .iter()
            .filter(|c| c.metric == *primary && c.baseline == *baseline)
            .map(|c| c.candidate.clone())
            .collect()
    }

    /// What to plot the primary metric against: a cost if there is one.
    pub fn usual_cost(&self) -> Option<usize> {
        let rank = |metric: &MetricSummary| {
            (
                !sealbook_import::is_cost_like(&metric.name),
                metric.direction != Direction::Minimize,
            )
        };
        let others = self
            .results
            .metrics
            .iter()
            .enumerate()
            .filter(|(index, _)| *index != self.primary());
        others
            .min_by_key(|(_, metric)| rank(metric))
            .map(|(index, _)| index)
    }

    pub(crate) fn position(&self, metric: &str) -> usize {
        self.results
            .metrics
            .iter()
            .position(|known| known.name == metric)
            .unwrap_or_default()
    }

    pub(crate) fn scale(&self, metric: &str) -> &Scale {
        &self.scales[self.position(metric)]
    }

    pub(crate) fn direction(&self, metric: &str) -> Direction {
        self.results.metrics[self.position(metric)].direction
    }

    /// `95%`
    pub fn level(&self) -> String {
        sealbook_study::wording::number::percent(1.0 - self.alpha)
    }
}
