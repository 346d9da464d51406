//! Printing a result as JSON, text or Markdown.

use std::path::PathBuf;

use sealbook_core::Result;
use sealbook_core::checks::{Readout, Titled};
use sealbook_core::report::chart::Style;
use sealbook_core::report::{Check, Table, Tone, markdown_text};

use crate::spreadsheets::Spreadsheets;
use crate::{charts, terminal};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Output")]
pub struct Form {
    /// Print the results as JSON
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Print readable text, or Markdown for a pull request
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    pub spreadsheets: Spreadsheets,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Markdown,
}

pub enum Block {
    Lines(Vec<String>),
    List(Vec<String>),
    Table(String, Table),
}

impl Form {
    pub fn print(
        &self,
        json: &serde_json::Value,
        blocks: impl FnOnce() -> Vec<Block>,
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

    pub fn show(&self, readout: &Readout, chart: Option<&PathBuf>) -> Result<()> {
        terminal::notes(&readout.reading);
        let chart = chart
            .zip(readout.figure.as_ref())
            .map(|(path, figure)| charts::file(path, figure.draw(Style::PRINT)));
        let tables = || {
            readout
                .tables
                .iter()
                .map(|titled| (&titled.stem, titled.table.clone()))
                .collect()
        };
        self.spreadsheets
            .write_with(chart.transpose()?.into_iter().collect(), tables)?;
        self.print(&readout.json, || Block::all_of(readout))
    }
}

impl Block {
    pub fn headline(
        label: Option<&(Tone, String)>,
        sentence: &str,
        checks: &[Check],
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
        Readout {
            label,
            sentence,
            checks,
            notes,
            tables,
            ..
        }: &Readout,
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
            (Block::Table(_, table), _) if table.rows.is_empty() => None,
            (Block::Table(title, table), Self::Text) => {
                Some(format!("{title}\n{}", terminal::table(table)))
            }
            (Block::Table(title, table), Self::Markdown) => Some(format!(
                "### {}\n\n{}",
                markdown_text(title),
                table.to_markdown().trim_end()
            )),
        }
    }
}
