//! Printing a result as JSON, text or Markdown.

use std::path::PathBuf;

use sealbook_core::Result;
use sealbook_core::checks::{Explanation, Titled};
use sealbook_core::view::chart::Style;
use sealbook_core::view::{TextTable, markdown_text};
use sealbook_core::wording::tone::{CheckLine, Tone};
use sealbook_messages::tr;

use crate::spreadsheets::Spreadsheets;
use crate::{charts, terminal};

/// Of a list that is shortened.
pub const ITEMS_SHOWN: usize = 10;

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
pub enum TerminalFormat {
    #[default]
    Text,
    Markdown,
}

/// One paragraph of a result. An empty one is not printed.
#[derive(serde::Serialize)]
pub enum TerminalBlock {
    /// Plain lines.
    Lines(Vec<String>),
    /// The items of a list.
    List(Vec<String>),
    /// A table, after its title.
    Table(String, TextTable),
}

impl OutputArguments {
    pub fn print(
        &self,
        json: &serde_json::Value,
        blocks: impl FnOnce() -> Vec<TerminalBlock>,
    ) -> Result<()> {
        if self.json {
            return terminal::print_json(json);
        }
        terminal::print(&self.format.write_all(&blocks()))
    }

    /// Shows the outcome of a check, and returns whether it holds.
    pub fn show_check(&self, explanation: &Explanation, chart: Option<&PathBuf>) -> Result<bool> {
        self.show(explanation, chart)?;
        Ok(explanation.holds())
    }

    /// Writes the chart and the spreadsheets that were asked for, and prints the explanation.
    pub fn show(&self, explanation: &Explanation, chart: Option<&PathBuf>) -> Result<()> {
        terminal::notes(&explanation.reading);
        let mut files = Vec::new();
        if let Some(path) = chart
            && let Some(figure) = &explanation.figure
        {
            files.push(charts::file(path, figure.draw(Style::PRINT))?);
        }
        let tables = || {
            explanation
                .tables
                .iter()
                .map(|titled| (&titled.stem, titled.table.clone()))
                .collect()
        };
        self.spreadsheets.write_with(files, tables)?;
        let mut json = explanation.json.clone();
        if let Some(keys) = json.as_object_mut() {
            let headline = headline(explanation.label.as_ref(), &explanation.sentence);
            keys.insert("headline".to_owned(), headline.into());
        }
        self.print(&json, || TerminalBlock::all_of(explanation))
    }
}

/// A result's first line: its verdict, if it has one, and its sentence.
pub fn headline(label: Option<&(Tone, String)>, sentence: &str) -> String {
    match label {
        Some((_, label)) => format!("{label}. {sentence}"),
        None => sentence.to_owned(),
    }
}

impl TerminalBlock {
    /// Cuts a long table or list to its start, and says so below it. A very wide table goes.
    pub(crate) fn shortened(self) -> Vec<Self> {
        const ROWS: usize = 20;
        const COLUMNS: usize = 12;
        let (start, left_out) = match self {
            Self::Table(title, table) if table.columns.len() > COLUMNS => {
                return vec![Self::Lines(vec![tr!("cli-table-left-out", title = title)])];
            }
            Self::Table(title, mut table) if table.rows.len() > ROWS => {
                let left_out = table.rows.split_off(ROWS).len();
                (Self::Table(title, table), left_out)
            }
            Self::List(mut items) if items.len() > ITEMS_SHOWN => {
                let left_out = items.split_off(ITEMS_SHOWN).len();
                (Self::List(items), left_out)
            }
            short => return vec![short],
        };
        vec![start, Self::Lines(vec![tr!("cli-more", count = left_out)])]
    }

    pub(crate) fn headline(
        label: Option<&(Tone, String)>,
        sentence: &str,
        checks: &[CheckLine],
        notes: &[String],
    ) -> [Self; 2] {
        let checks = checks
            .iter()
            .map(|check| format!("{} {} ({})", check.tone.mark(), check.title, check.detail));
        [
            Self::Lines(vec![headline(label, sentence)]),
            Self::List(checks.chain(notes.iter().cloned()).collect()),
        ]
    }

    pub(crate) fn all_of(explanation: &Explanation) -> Vec<Self> {
        let mut blocks = Vec::from(Self::headline(
            explanation.label.as_ref(),
            &explanation.sentence,
            &explanation.checks,
            &explanation.notes,
        ));
        for Titled { title, table, .. } in &explanation.tables {
            blocks.push(Self::Table(title.clone(), table.clone()));
        }
        blocks
    }
}

impl TerminalFormat {
    pub fn write_all(self, blocks: &[TerminalBlock]) -> String {
        let paragraphs: Vec<String> = blocks
            .iter()
            .filter_map(|block| self.write(block))
            .collect();
        paragraphs.join("\n\n")
    }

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
