//! Results as text, Markdown, JSON and charts, for `compare` and `study evaluate` alike.

use std::path::PathBuf;

use sealbook_core::report::chart::Style;
use sealbook_core::report::{Analysis, ChangeQuery, Table, markdown_text};
use sealbook_core::{Result, bad_input, tr};

use crate::spreadsheets::Spreadsheets;
use crate::{files, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print the results as JSON
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Print readable text, or Markdown for a pull request
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Draw the primary metric's intervals
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// Draw the primary metric against a cost
    #[arg(long, value_name = "FILE.svg")]
    pareto_chart: Option<PathBuf>,
    #[command(flatten)]
    pub spreadsheets: Spreadsheets,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
}

enum Block {
    Lines(Vec<String>),
    List(Vec<String>),
    Table(String, Table),
}

impl Output {
    /// `last` is a further table with its title.
    pub fn show(&self, analysis: &Analysis, is_made_up: bool, last: Option<(String, Table)>) -> Result<()> {
        match self.json {
            true => terminal::print_json(&analysis.report.results),
            false => terminal::print(
                &blocks(analysis, is_made_up)
                    .into_iter()
                    .chain(last.clone().map(|(title, table)| Block::Table(title, table)))
                    .filter_map(|block| self.format.write(&block))
                    .collect::<Vec<_>>()
                    .join("\n\n"),
            ),
        }?;
        self.spreadsheets.write(|| figures(analysis, last.map(|(_, table)| table)))?;
        self.draw(analysis)
    }

    fn draw(&self, analysis: &Analysis) -> Result<()> {
        let report = &analysis.report;
        if let Some(path) = &self.chart {
            files::write(path, &report.forest_chart(report.primary(), Style::PRINT).svg)?;
        }
        let Some(path) = &self.pareto_chart else { return Ok(()) };
        let chart = report.usual_cost().map(|cost| [cost, report.primary()]).and_then(|axes| {
            report.pareto_chart(
                &terminal::with_progress(|progress| analysis.frontier(axes, progress)),
                axes,
                Style::PRINT,
            )
        });
        files::write(path, &chart.ok_or_else(|| bad_input!("no-pareto-chart"))?.svg)
    }
}

fn figures(analysis: &Analysis, without_raters: Option<Table>) -> Vec<(&'static str, Table)> {
    let (report, pareto) = (&analysis.report, &analysis.report.results.pareto);
    let query = ChangeQuery {
        metric: report.primary(),
        candidate: report.leader(),
        only: None,
        search: String::new(),
        page: 0,
    };
    let frontier = (pareto.metrics.len() > 1 && pareto.n > 0).then(|| ("frontier", report.frontier_table(pareto)));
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

fn blocks(analysis: &Analysis, is_made_up: bool) -> Vec<Block> {
    let report = &analysis.report;
    let (class, meaning) = report.evidence();
    let (leader, pareto) = (report.leader(), &report.results.pareto);
    let others = report.candidates().into_iter().filter(|name| *name != leader && report.results.gate.is_some());
    let mut blocks = vec![Block::Lines(is_made_up.then(|| tr!("made-up")).into_iter().collect())];
    for finding in [leader.clone()].into_iter().chain(others).filter_map(|name| report.finding(&name)) {
        let label = finding.label.map(|(_, label)| format!("{label}. ")).unwrap_or_default();
        let checks =
            finding.checks.iter().map(|check| format!("{} {} ({})", check.tone.mark(), check.title, check.detail));
        blocks.extend([
            Block::Lines(vec![label + &finding.sentence]),
            Block::List(checks.chain(finding.notes).collect()),
        ]);
    }
    blocks.extend([
        Block::Lines([format!("{class}. {meaning}")].into_iter().chain(report.statements.clone()).collect()),
        Block::Table(tr!("heading-means"), report.means_table()),
        Block::Table(tr!("heading-contrasts"), report.contrasts_table()),
        Block::Lines(vec![tr!("short-form-legend")]),
    ]);
    blocks.extend(
        (pareto.metrics.len() > 1 && pareto.n > 0)
            .then(|| Block::Table(tr!("heading-frontier"), report.frontier_table(pareto))),
    );
    blocks.extend(analysis.broken_table(&leader).map(|(title, table)| Block::Table(title, table)));
    blocks.push(Block::List([report.exclusions(), report.deviations.clone(), report.rating_findings.clone()].concat()));
    blocks
}

impl Format {
    fn write(self, block: &Block) -> Option<String> {
        let lines = |lines: &[String], bullet: &str| {
            let written = lines.iter().map(|line| match self {
                Self::Text => format!("{bullet}{line}"),
                Self::Markdown => format!("{bullet}{}", markdown_text(line)),
            });
            (!lines.is_empty()).then(|| written.collect::<Vec<_>>().join("\n"))
        };
        match (block, self) {
            (Block::Lines(text), _) => lines(text, ""),
            (Block::List(items), _) => lines(items, "- "),
            (Block::Table(title, table), Self::Text) => Some(format!("{title}\n{}", terminal::table(table))),
            (Block::Table(title, table), Self::Markdown) => {
                Some(format!("### {}\n\n{}", markdown_text(title), table.to_markdown().trim_end()))
            }
        }
    }
}
