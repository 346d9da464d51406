//! Results as text, Markdown, JSON and charts, for `compare` and `study evaluate` alike.

use std::path::PathBuf;

use sealbook_core::checks::{Explanation, Inquiry, Titled};
use sealbook_core::view::chart::Style;
use sealbook_core::view::{Analysis, ChangeQuery, Overview, TextTable};
use sealbook_core::{Problem, Result};
use sealbook_ledger::bad_input;
use sealbook_messages::tr;
use serde_json::json;

use crate::blocks::{OutputArguments, TerminalBlock};
use crate::{charts, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct ResultsArguments {
    #[command(flatten)]
    pub form: OutputArguments,
    /// Also give the primary metric within each value of this column of the cases
    #[arg(long, value_name = "COL")]
    slice: Vec<String>,
    /// Also rank the conditions, with the ranks that the data cannot tell apart
    #[arg(long)]
    leaderboard: bool,
    /// Also correct a judge's metric by one that people gave a random part of the cases
    #[arg(long, value_name = "JUDGE=PEOPLE", value_parser = crate::columns::pair)]
    ppi: Option<(String, String)>,
    /// Draw the primary metric's intervals
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// Draw the primary metric against a cost
    #[arg(long, value_name = "FILE.svg")]
    pareto_chart: Option<PathBuf>,
}

impl ResultsArguments {
    /// `last` is a further table with its title. `gate` is the regression gate, which comes first.
    pub fn show(
        &self,
        analysis: &Analysis,
        is_made_up: bool,
        last: Option<(String, TextTable)>,
        gate: Option<&Explanation>,
    ) -> Result<()> {
        let report = &analysis.report;
        if self.pareto_chart.is_some() {
            let axes = report.usual_cost().into_iter().chain([report.primary()]);
            let names = axes.map(|metric| &report.results.metrics[metric].name);
            let undirected = names.filter(|name| !report.knows_direction(name));
            Problem::unless_empty(
                undirected
                    .map(|name| report.direction_question(name))
                    .collect(),
            )?;
        }
        let further = self.further(analysis)?;
        let leading = || gate.into_iter().chain(&report.instrument);
        let blocks = || {
            let made_up =
                TerminalBlock::Lines(is_made_up.then(|| tr!("made-up")).into_iter().collect());
            let own = blocks(analysis).into_iter().chain(
                last.clone()
                    .map(|(title, table)| TerminalBlock::Table(title, table)),
            );
            let after = further
                .iter()
                .flat_map(|(_, explanation)| TerminalBlock::all_of(explanation));
            [made_up]
                .into_iter()
                .chain(leading().flat_map(TerminalBlock::all_of))
                .chain(own)
                .chain(after)
                .collect()
        };
        let mut json = json!(report.results);
        for (key, explanation) in gate
            .map(|gate| ("regression", gate))
            .into_iter()
            .chain(further.iter().map(|(key, own)| (*key, own)))
        {
            json[key] = match key {
                "slices" => json[key]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .chain([&explanation.json])
                    .cloned()
                    .collect(),
                _ => explanation.json.clone(),
            };
        }
        let explanations = leading().chain(further.iter().map(|(_, explanation)| explanation));
        let tables = || {
            numbered(
                figures(analysis, last.clone().map(|(_, table)| table)),
                explanations,
            )
        };
        self.form
            .spreadsheets
            .write_with(self.draw(analysis)?, tables)?;
        self.form.print(&json, blocks)
    }

    /// What was asked for beyond the results, and the plan's slices, each under its JSON key.
    fn further(&self, analysis: &Analysis) -> Result<Vec<(&'static str, Explanation)>> {
        let planned = &analysis.report.planned_slices;
        let metric = || analysis.report.results.primary.clone();
        let columns = planned
            .iter()
            .chain(self.slice.iter().filter(|column| !planned.contains(column)));
        let inquiries = (columns.map(|column| {
            (
                "slices",
                Inquiry::Slices {
                    column: column.clone(),
                    metric: metric(),
                },
            )
        }))
        .chain(
            self.leaderboard
                .then(|| ("leaderboard", Inquiry::Leaderboard { metric: metric() })),
        )
        .chain(
            self.ppi
                .clone()
                .map(|(judge, people)| ("ppi", Inquiry::Correction { judge, people })),
        );
        let answer = |(key, inquiry)| {
            Ok((
                key,
                terminal::with_progress(|progress| analysis.inquire(&inquiry, progress))?,
            ))
        };
        inquiries.map(answer).collect()
    }

    fn draw(&self, analysis: &Analysis) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut files = Vec::new();
        let report = &analysis.report;
        if let Some(path) = &self.chart {
            let figure = report
                .instrument
                .as_ref()
                .and_then(|explanation| explanation.figure.as_ref());
            let chart = figure.map_or_else(
                || report.forest_chart(report.primary(), Style::PRINT),
                |own| own.draw(Style::PRINT),
            );
            files.push(charts::file(path, chart)?);
        }
        let Some(path) = &self.pareto_chart else {
            return Ok(files);
        };
        let chart = report
            .usual_cost()
            .map(|cost| [cost, report.primary()])
            .and_then(|axes| {
                report.pareto_chart(
                    &terminal::with_progress(|progress| analysis.frontier(axes, progress)),
                    axes,
                    Style::PRINT,
                )
            });
        files.push(charts::file(
            path,
            chart.ok_or_else(|| bad_input!("no-pareto-chart"))?,
        )?);
        Ok(files)
    }
}

/// A second table of one kind is `slices-2`.
fn numbered<'a>(
    own: Vec<(&str, TextTable)>,
    explanations: impl Iterator<Item = &'a Explanation>,
) -> Vec<(String, TextTable)> {
    let mut all: Vec<_> = own
        .into_iter()
        .map(|(stem, table)| (stem.to_owned(), table))
        .collect();
    for Titled { stem, table, .. } in explanations.flat_map(|explanation| &explanation.tables) {
        let earlier = all
            .iter()
            .filter(|(known, _)| known.starts_with(stem))
            .count();
        all.push((
            if earlier == 0 {
                stem.clone()
            } else {
                format!("{stem}-{}", earlier + 1)
            },
            table.clone(),
        ));
    }
    all
}

fn figures(
    analysis: &Analysis,
    without_raters: Option<TextTable>,
) -> Vec<(&'static str, TextTable)> {
    let report = &analysis.report;
    let pareto = &analysis.report.results.pareto;
    let query = ChangeQuery {
        metric: report.primary(),
        candidate: report.leader(),
        only: None,
        search: String::new(),
        page: 0,
    };
    let frontier = (pareto.metrics.len() > 1 && pareto.n > 0)
        .then(|| ("frontier", report.frontier_table(pareto)));
    [
        ("means", report.means_figures()),
        ("contrasts", report.contrasts_figures()),
        ("cases", analysis.changes_figures(&query)),
    ]
    .into_iter()
    .chain(frontier)
    .chain(without_raters.map(|table| ("without-each-rater", table)))
    .collect()
}

fn blocks(analysis: &Analysis) -> Vec<TerminalBlock> {
    let report = &analysis.report;
    let (class, meaning) = report.evidence();
    let leader = report.leader();
    let pareto = &report.results.pareto;
    let others = report
        .candidates()
        .into_iter()
        .filter(|name| *name != leader && report.results.gate.is_some());
    let mut blocks = Vec::new();
    if let Some(Overview { sentence, table }) = report.overview() {
        blocks.push(TerminalBlock::Lines(vec![sentence]));
        blocks.push(TerminalBlock::Table(tr!("heading-overview"), table));
    } else {
        for finding in [leader.clone()]
            .into_iter()
            .chain(others)
            .filter_map(|name| report.finding(&name))
        {
            blocks.extend(TerminalBlock::headline(
                finding.label.as_ref(),
                &finding.sentence,
                &finding.checks,
                &finding.notes,
            ));
        }
    }
    blocks.extend([
        TerminalBlock::Lines(
            [format!("{class}. {meaning}")]
                .into_iter()
                .chain(report.statements.clone())
                .collect(),
        ),
        TerminalBlock::Table(tr!("heading-means"), report.means_table()),
        TerminalBlock::Table(tr!("heading-contrasts"), report.contrasts_table()),
        TerminalBlock::Lines(
            report
                .instrument
                .is_none()
                .then(|| tr!("short-form-legend"))
                .into_iter()
                .collect(),
        ),
    ]);
    blocks.extend(
        (pareto.metrics.len() > 1 && pareto.n > 0)
            .then(|| TerminalBlock::Table(tr!("heading-frontier"), report.frontier_table(pareto))),
    );
    blocks.extend(
        analysis
            .broken_table(&leader)
            .map(|(title, table)| TerminalBlock::Table(title, table)),
    );
    blocks.push(TerminalBlock::List(
        [
            report.method_notes(),
            report.exclusions(),
            report.deviations.clone(),
            report.rating_findings.clone(),
        ]
        .concat(),
    ));
    blocks
}
