//! Printing a result as JSON, text or Markdown.

use std::path::PathBuf;

use sealbook_core::Result;
use sealbook_core::checks::{Explanation, Titled};
use sealbook_core::view::chart::Style;
use sealbook_core::view::{TextTable, markdown_text};
use sealbook_study::wording::tone::{CheckLine, Tone};

use crate::spreadsheets::Spreadsheets;
use crate::{charts, terminal};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Output")]
pub struct OutputArguments {
    /// Print the results as JSON
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Print readable text, or Markdown for a pull request
    #[arg(long, value_enum, default_value_t = TerminalFormat::Text)]
    format: TerminalFormat,
    #[command(flatten)]
    pub spreadsheets: Spreadsheets,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum TerminalFormat {
    #[default]
    Text,
    Markdown,
}

pub enum TerminalBlock {
    Lines(Vec<String>),
    List(Vec<String>),
    Table(String, TextTable),
}

impl OutputArguments {
    pub fn print(
        &self,
        json: &serde_json::Value,
        blocks: impl FnOnce() -> Vec<TerminalBlock>,
    ) -> Result<()> {
        match self.json {
            true => terminal::print_json(json),
            false => terminal::print(
                &blocks()
                    .iter()
                    .filter_map(|block| self.format.write(block))
                    .collect::<Vec<_>>()
                    .join("\n\n"),
            ),
        }
    }

    pub fn show(&self, explanation: &Explanation, chart: Option<&PathBuf>) -> Result<()> {
        terminal::notes(&explanation.reading);
        let chart = chart
            .zip(explanation.figure.as_ref())
            .map(|(path, figure)| charts::file(path, figure.draw(Style::PRINT)));
        let tables = || {
            explanation
                .tables
                .iter()
                .map(|titled| (&titled.stem, titled.table.clone()))
                .collect()
        };
        self.spreadsheets
            .write_with(chart.transpose()?.into_iter().collect(), tables)?;
        self.print(&explanation.json, || TerminalBlock::all_of(explanation))
    }
}

impl TerminalBlock {
    pub fn headline(
        label: Option<&(Tone, String)>,
        sentence: &str,
        checks: &[CheckLine],
        notes: &[String],
    ) -> [Self; 2] {
        let label = label
            .map(|(_, label)| format!("{label}. "))
            .unwrap_or_default();
        let checks = checks
            .iter()
            .map(|check| format!("{} {} ({})", check.tone.mark(), check.title, check.detail));
        [
            Self::Lines(vec![label + sentence]),
            Self::List(checks.chain(notes.iter().cloned()).collect()),
        ]
    }

    pub fn all_of(
        Explanation {
            label,
            sentence,
            checks,
            notes,
            tables,
            ..
        }: &Explanation,
    ) -> Vec<Self> {
        let tables = tables
            .iter()
            .map(|Titled { title, table, .. }| Self::Table(title.clone(), table.clone()));
        Self::headline(label.as_ref(), sentence, checks, notes)
            .into_iter()
            .chain(tables)
            .collect()
    }
}

impl TerminalFormat {
    fn write(self, block: &TerminalBlock) -> Option<String> {
        let lines = |lines: &[String], bullet: &str| {
            let written = lines.iter().map(|line| match self {
                Self::Text => format!("{bullet}{line}"),
                Self::Markdown => format!("{bullet}{}", markdown_text(line)),
            });
            (!lines.is_empty()).then(|| written.collect::<Vec<_>>().join("\n"))
        };
        match (block, self) {
            (TerminalBlock::Lines(text), _) => lines(text, ""),
            (TerminalBlock::List(items), _) => lines(items, "- "),
            (TerminalBlock::Table(_, table), _) if table.rows.is_empty() => None,
            (TerminalBlock::Table(title, table), Self::Text) => {
                Some(format!("{title}\n{}", terminal::table(table)))
            }
            (TerminalBlock::Table(title, table), Self::Markdown) => Some(format!(
                "### {}\n\n{}",
                markdown_text(title),
                table.to_markdown().trim_end()
            )),
        }
    }
}
