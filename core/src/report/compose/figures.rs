//! The figures of a report's results.

use sealbook_messages::{code, tr};
use sealbook_stats::Progress;

use crate::report::document::Block;
use crate::report::record::Record;
use crate::view::ResultsView;
use crate::view::chart::{ChartData, Style};

/// The most rows in a figure that has other metrics beside the primary.
const ROWS_SHARED: usize = 10;

/// The primary metric, and where there is room the other shares, since they fit the same axis.
pub(super) fn forest(report: &ResultsView) -> Block {
    let metrics = &report.results.metrics;
    let primary = report.primary();
    let is_share =
        |metric: usize| report.scale(&metrics[metric].name).is_share && !metrics[metric].preference;
    let others = (0..metrics.len())
        .filter(|metric| *metric != primary && is_share(*metric) && is_share(primary));
    let mut shown: Vec<usize> = [primary].into_iter().chain(others).collect();
    if shown.len() * report.contrasts_of(primary).count() > ROWS_SHARED {
        shown.truncate(1);
    }
    let of_metric = |&metric: &usize| {
        let name = &metrics[metric].name;
        let direction = code(&metrics[metric].direction);
        let label = |contrast| match shown.len() {
            1 => report.contrast_name(contrast),
            _ => tr!(
                "caption-forest-row",
                metric = name,
                name = report.contrast_name(contrast),
                direction = direction
            ),
        };
        report.forest(
            metric,
            &report
                .contrasts_of(metric)
                .map(|contrast| (label(contrast), contrast))
                .collect::<Vec<_>>(),
        )
    };
    let mut forest = of_metric(&primary);
    if shown.len() > 1 {
        forest
            .rows
            .extend(shown[1..].iter().flat_map(|metric| of_metric(metric).rows));
        forest.caption = vec![tr!(
            "caption-forest-axis",
            baseline = report.results.baseline
        )];
    }
    let figure = ChartData::Forest(forest);
    Block::figure(
        tr!("caption-forest", level = report.level()),
        move |style| figure.draw(style),
    )
}

/// Only against a real cost.
pub(super) fn frontier(record: &Record, progress: Progress) -> Option<Block> {
    let report = record.report().clone();
    let cost = report
        .usual_cost()
        .filter(|cost| sealbook_import::is_cost_like(&report.results.metrics[*cost].name))?;
    let axes = [cost, report.primary()];
    let pareto = record.analysis.frontier(axes, progress);
    report.pareto_chart(&pareto, axes, Style::PRINT)?;
    let caption = tr!(
        "caption-frontier",
        metric = report.results.primary,
        cost = report.results.metrics[cost].name
    );
    Some(Block::figure(caption, move |style| {
        report
            .pareto_chart(&pareto, axes, style)
            .expect("it was drawn before")
    }))
}
