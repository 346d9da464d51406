//! Results as text, Markdown, JSON and charts, for `compare` and `study evaluate` alike.

use std::path::PathBuf;

use sealbook_core::checks::{Explanation, Inquiry, Titled};
use sealbook_core::view::chart::{Chart, Style};
use sealbook_core::view::{Analysis, ChangeQuery, Overview, TextTable};
use sealbook_core::wording::tone::Tone;
use sealbook_core::{Problem, Result};
use sealbook_ledger::bad_input;
use sealbook_messages::{excerpt, tr};
use serde_json::json;

use crate::blocks::{ITEMS_SHOWN, OutputArguments, TerminalBlock};
use crate::values::pair;
use crate::{charts, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct ResultsArguments {
    #[command(flatten)]
    pub printing: OutputArguments,
    /// Print every row and note of a quick comparison, however many there are
    #[arg(long)]
    pub all: bool,
    /// Also give the primary metric within each value of this column of the cases
    #[arg(long, value_name = "COL")]
    slice: Vec<String>,
    /// Also rank the conditions, with the ranks that the data cannot tell apart
    #[arg(long)]
    leaderboard: bool,
    /// Also correct a judge's metric by one that people gave a random part of the cases
    #[arg(long, value_name = "JUDGE=PEOPLE", value_parser = pair)]
    ppi: Option<(String, String)>,
    /// Draw the primary metric's intervals
    #[arg(long, value_name = "FILE.svg")]
    pub chart: Option<PathBuf>,
    /// Draw the primary metric against a cost
    #[arg(long, value_name = "FILE.svg")]
    pareto_chart: Option<PathBuf>,
}

impl ResultsArguments {
    /// `without_raters` is the table that leaves out each rater in turn, with its title. `gate` is
    /// the regression gate, which comes first.
    pub fn show(
        &self,
        analysis: &Analysis,
        is_made_up: bool,
        without_raters: Option<(String, TextTable)>,
        gate: Option<&Explanation>,
    ) -> Result<()> {
        if self.pareto_chart.is_some() {
            check_pareto_directions(analysis)?;
        }
        let answers = self.answer_inquiries(analysis)?;
        let shown_gate = gate.map(faults_first);
        let before: Vec<&Explanation> = shown_gate
            .iter()
            .chain(&analysis.report.instrument)
            .collect();
        let after: Vec<&Explanation> = answers.iter().map(|(_, answer)| answer).collect();

        let charts = self.draw(analysis)?;
        self.printing.spreadsheets.write_with(charts, || {
            let mut tables = result_tables(analysis);
            if let Some((_, table)) = &without_raters {
                tables.push(("without-each-rater".to_owned(), table.clone()));
            }
            for explanation in before.iter().chain(&after) {
                add_numbered(&mut tables, explanation);
            }
            tables
        })?;

        self.printing.print(&to_json(analysis, gate, &answers), || {
            let mut blocks = Vec::new();
            if is_made_up {
                blocks.push(TerminalBlock::Lines(vec![tr!("made-up")]));
            }
            blocks.extend(before.into_iter().flat_map(TerminalBlock::all_of));
            blocks.extend(headline_blocks(analysis));
            blocks.extend(detail_blocks(analysis));
            // What a plan has named is reported whole.
            if analysis.report.results.assumed.is_some() {
                blocks = self.shortened(blocks);
            }
            if let Some((title, table)) = without_raters {
                blocks.push(TerminalBlock::Table(title, table));
            }
            blocks.extend(after.into_iter().flat_map(TerminalBlock::all_of));
            blocks
        })
    }

    /// The first flag that was given and has a meaning only for scores.
    pub fn flag_for_scores(&self) -> Option<&'static str> {
        let flags = [
            ("--slice", !self.slice.is_empty()),
            ("--ppi", self.ppi.is_some()),
            ("--pareto-chart", self.pareto_chart.is_some()),
        ];
        flags
            .into_iter()
            .find(|(_, is_given)| *is_given)
            .map(|(flag, _)| flag)
    }

    /// Without `--all`, only the start of each long table and list.
    pub fn shortened(&self, blocks: Vec<TerminalBlock>) -> Vec<TerminalBlock> {
        if self.all {
            return blocks;
        }
        let blocks = blocks.into_iter();
        blocks.flat_map(TerminalBlock::shortened).collect()
    }

    /// Says how the files were read. Without `--all`, many notes are cut to the first and the last,
    /// which say what was assumed.
    pub fn notes(&self, notes: &[String]) {
        const AT_EACH_END: usize = 8;
        const LONGEST: usize = 600;
        if self.all {
            return terminal::notes(notes);
        }
        let left_out = AT_EACH_END..notes.len().saturating_sub(AT_EACH_END);
        for (index, note) in notes.iter().enumerate() {
            if !left_out.contains(&index) {
                terminal::note(&excerpt(note, LONGEST));
            } else if index == left_out.start {
                terminal::note(&tr!("cli-more", count = left_out.len()));
            }
        }
    }

    /// What was asked for beyond the results, and the plan's slices, each under its JSON key.
    fn answer_inquiries(&self, analysis: &Analysis) -> Result<Vec<(&'static str, Explanation)>> {
        let metric = &analysis.report.results.primary;
        let planned = &analysis.report.planned_slices;
        let unplanned = self.slice.iter().filter(|column| !planned.contains(column));

        let mut inquiries = Vec::new();
        for column in planned.iter().chain(unplanned) {
            let slices = Inquiry::Slices {
                column: column.clone(),
                metric: metric.clone(),
            };
            inquiries.push(("slices", slices));
        }
        if self.leaderboard {
            let metric = metric.clone();
            inquiries.push(("leaderboard", Inquiry::Leaderboard { metric }));
        }
        if let Some((judge, people)) = self.ppi.clone() {
            inquiries.push(("ppi", Inquiry::Correction { judge, people }));
        }

        let mut answers = Vec::new();
        for (key, inquiry) in inquiries {
            let answer = terminal::with_progress(|progress| analysis.inquire(&inquiry, progress))?;
            answers.push((key, answer));
        }
        Ok(answers)
    }

    fn draw(&self, analysis: &Analysis) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut files = Vec::new();
        let report = &analysis.report;
        if let Some(path) = &self.chart {
            let figure = report
                .instrument
                .as_ref()
                .and_then(|explanation| explanation.figure.as_ref());
            let chart = match figure {
                Some(figure) => figure.draw(Style::PRINT),
                None => report.forest_chart(report.primary(), Style::PRINT),
            };
            files.push(charts::file(path, chart)?);
        }
        if let Some(path) = &self.pareto_chart {
            let chart = pareto_chart(analysis).ok_or_else(|| bad_input!("no-pareto-chart"))?;
            files.push(charts::file(path, chart)?);
        }
        Ok(files)
    }
}

/// Where a gate has more checks than are printed, those that it prints must be why it failed.
fn faults_first(gate: &Explanation) -> Explanation {
    let mut gate = gate.clone();
    if gate.checks.len() > ITEMS_SHOWN {
        gate.checks
            .sort_by_key(|check| (check.tone != Tone::Bad, check.tone == Tone::Good));
    }
    gate
}

/// A frontier can be drawn only where it is known which way is better on both axes.
fn check_pareto_directions(analysis: &Analysis) -> Result<()> {
    let report = &analysis.report;
    let mut questions = Vec::new();
    for metric in report.usual_cost().into_iter().chain([report.primary()]) {
        let name = &report.results.metrics[metric].name;
        if !report.knows_direction(name) {
            questions.push(report.direction_question(name));
        }
    }
    Problem::unless_empty(questions)
}

fn pareto_chart(analysis: &Analysis) -> Option<Chart> {
    let report = &analysis.report;
    let axes = [report.usual_cost()?, report.primary()];
    let frontier = terminal::with_progress(|progress| analysis.frontier(axes, progress));
    report.pareto_chart(&frontier, axes, Style::PRINT)
}

fn to_json(
    analysis: &Analysis,
    gate: Option<&Explanation>,
    answers: &[(&str, Explanation)],
) -> serde_json::Value {
    let mut json = json!(analysis.report.results);
    if let Some(gate) = gate {
        json["regression"] = gate.json.clone();
    }
    for (key, answer) in answers {
        if *key == "slices" {
            let mut slices = json[key].as_array().cloned().unwrap_or_default();
            slices.push(answer.json.clone());
            json[key] = slices.into();
        } else {
            json[key] = answer.json.clone();
        }
    }
    json
}

/// Adds an explanation's tables under their stems. A second table of one kind is `slices-2`.
fn add_numbered(tables: &mut Vec<(String, TextTable)>, explanation: &Explanation) {
    for Titled { stem, table, .. } in &explanation.tables {
        let earlier = tables
            .iter()
            .filter(|(known, _)| known.starts_with(stem))
            .count();
        let stem = if earlier == 0 {
            stem.clone()
        } else {
            format!("{stem}-{}", earlier + 1)
        };
        tables.push((stem, table.clone()));
    }
}

/// The results as tables of plain numbers, each with the stem of its CSV file.
fn result_tables(analysis: &Analysis) -> Vec<(String, TextTable)> {
    let report = &analysis.report;
    let query = ChangeQuery {
        metric: report.primary(),
        candidate: report.leader(),
        only: None,
        search: String::new(),
        page: 0,
    };
    let mut tables = vec![
        ("means".to_owned(), report.means_figures()),
        ("contrasts".to_owned(), report.contrasts_figures()),
        ("cases".to_owned(), analysis.changes_figures(&query)),
    ];
    if let Some(table) = frontier_table(analysis) {
        tables.push(("frontier".to_owned(), table));
    }
    tables
}

fn frontier_table(analysis: &Analysis) -> Option<TextTable> {
    let pareto = &analysis.report.results.pareto;
    if pareto.metrics.len() < 2 || pareto.n == 0 {
        return None;
    }
    Some(analysis.report.frontier_table(pareto))
}

/// The overview where there is one. Otherwise the leader's finding, and under a gate every other
/// candidate's too.
fn headline_blocks(analysis: &Analysis) -> Vec<TerminalBlock> {
    let report = &analysis.report;
    if let Some(Overview { sentence, table }) = report.overview() {
        return vec![
            TerminalBlock::Lines(vec![sentence]),
            TerminalBlock::Table(tr!("heading-overview"), table),
        ];
    }

    let leader = report.leader();
    let mut candidates = vec![leader.clone()];
    if report.results.gate.is_some() {
        candidates.extend(
            report
                .candidates()
                .into_iter()
                .filter(|name| *name != leader),
        );
    }
    let mut blocks = Vec::new();
    for finding in candidates.iter().filter_map(|name| report.finding(name)) {
        blocks.extend(TerminalBlock::headline(
            finding.label.as_ref(),
            &finding.sentence,
            &finding.checks,
            &finding.notes,
        ));
    }
    blocks
}

/// The evidence class, the tables and the notes on the method.
fn detail_blocks(analysis: &Analysis) -> Vec<TerminalBlock> {
    let report = &analysis.report;
    let (class, meaning) = report.evidence();
    let mut evidence = vec![format!("{class}. {meaning}")];
    evidence.extend(report.statements.clone());

    let mut blocks = vec![
        TerminalBlock::Lines(evidence),
        TerminalBlock::Table(tr!("heading-means"), report.means_table()),
        TerminalBlock::Table(tr!("heading-contrasts"), report.contrasts_table()),
    ];
    if report.instrument.is_none() {
        blocks.push(TerminalBlock::Lines(vec![tr!("short-form-legend")]));
    }
    if let Some(table) = frontier_table(analysis) {
        blocks.push(TerminalBlock::Table(report.frontier_heading(), table));
    }
    if let Some((title, table)) = analysis.broken_table(&report.leader()) {
        blocks.push(TerminalBlock::Table(title, table));
    }

    let notes = [
        report.method_notes(),
        report.exclusions(),
        report.deviations.clone(),
        report.rating_findings.clone(),
    ];
    blocks.push(TerminalBlock::List(notes.concat()));
    blocks
}
