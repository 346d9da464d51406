//! `sealbook agree`: how far the raters in a table of ratings agree.

use std::path::PathBuf;

use sealbook_core::view::{AgreeOptions, AgreementReport, Dispute, TextTable};
use sealbook_core::{Result, Source};
use sealbook_import::{Choices, ColumnRole};
use sealbook_messages::shell::flag;
use sealbook_messages::tr;
use serde_json::{Value, json};

use crate::columns::{ReadingArguments, with_roles};
use crate::spreadsheets::Spreadsheets;
use crate::{files, terminal};

#[derive(clap::Args)]
pub struct Agree {
    /// A long table (item, rater, value), a column, a row or a file for each rater, or an export of
    /// Qualtrics, Google Forms or MTurk; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Every level of an ordered scale, lowest first; by default, the values that occur
    #[arg(
        long,
        value_name = "A,B,C",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    scale: Vec<String>,
    /// The column of item ids
    #[arg(long, value_name = "COL")]
    item: Option<String>,
    /// The column that names each row's rater
    #[arg(long, value_name = "COL")]
    rater: Option<String>,
    /// The column of ratings
    #[arg(long, value_name = "COL")]
    value: Option<String>,
    /// Only the questions, or the columns of items, whose title contains this
    #[arg(long, value_name = "TEXT")]
    question: Vec<String>,
    /// A column to leave out
    #[arg(long, value_name = "COL")]
    ignore: Vec<String>,
    #[command(flatten)]
    reading: ReadingArguments,
    /// Print the coefficients as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    spreadsheets: Spreadsheets,
}

/// How far raters agree, in each form that the command prints.
pub struct AgreementFindings {
    /// What `--json` prints.
    pub json: Value,
    /// What is printed without it.
    pub text: String,
    /// The coefficients and tables behind both.
    pub report: AgreementReport,
}

impl Agree {
    pub fn run(self) -> Result<()> {
        let as_json = self.json;
        let files = files::read_all(&self.files)?;
        let findings = self.analyse(&files)?;
        if as_json {
            terminal::print_json(&findings.json)
        } else {
            terminal::print(&findings.text)
        }
    }

    /// Reads these files in place of those that it names, and writes any spreadsheets.
    pub fn analyse(self, files: &[Source]) -> Result<AgreementFindings> {
        let named = [
            (self.item, ColumnRole::Case),
            (self.rater, ColumnRole::Rater),
            (self.value, ColumnRole::Rating),
        ];
        let options = AgreeOptions {
            choices: Choices {
                metrics: self.question,
                ..with_roles(self.reading, named, self.ignore)
            },
            scale: self.scale,
        };
        let report = terminal::with_progress(|progress| {
            AgreementReport::of_files(files, &options, progress)
        })?;
        terminal::notes(&report.notes);
        self.spreadsheets.write(|| tables_by_question(&report))?;
        let text = if report.further.is_empty() {
            let heading = report.question.iter().map(|name| format!("{name}\n"));
            heading.collect::<String>() + &text(&report)
        } else {
            overview(&report)
        };
        Ok(AgreementFindings {
            json: json!(report.to_json()),
            text,
            report,
        })
    }
}

/// With several questions, each one's tables have its number in front.
fn tables_by_question(report: &AgreementReport) -> Vec<(String, TextTable)> {
    let mut all = Vec::new();
    if report.further.is_empty() {
        for (stem, table) in tables(report) {
            all.push((stem.to_owned(), table));
        }
        return all;
    }
    all.push(("questions".to_owned(), report.questions_table()));
    for (question, number) in report.each_question().zip(1..) {
        for (stem, table) in tables(question) {
            all.push((format!("{number}-{stem}"), table));
        }
    }
    all
}

fn overview(report: &AgreementReport) -> String {
    let first = flag("--question", &report.question_name());
    let paragraphs = [
        tr!("ratings-several-questions"),
        terminal::table(&report.questions_table()),
        tr!("ratings-more-details", flag = first),
    ];
    paragraphs.join("\n\n")
}

/// The report's tables, each with the stem of its CSV file.
pub fn tables(report: &AgreementReport) -> Vec<(&'static str, TextTable)> {
    let pairs = report.agreement.pairs.as_slice();
    let mut tables = vec![("coefficients", report.coefficients_table())];
    if !pairs.is_empty() {
        tables.push(("pairs", report.pairs_table()));
    }
    if let [pair] = pairs {
        tables.push(("confusion", report.confusion_table(pair)));
    }
    tables
}

pub fn text(report: &AgreementReport) -> String {
    let mut paragraphs = vec![
        report.sentence(),
        terminal::table(&report.coefficients_table()),
    ];
    let (pairs, selection) = report.main_pairs_table();
    if !pairs.rows.is_empty() {
        paragraphs.push(terminal::table(&pairs));
        paragraphs
            .extend(selection.map(|line| format!("{line} {}", tr!("ratings-pairs-elsewhere"))));
    }
    if let [pair] = report.agreement.pairs.as_slice() {
        paragraphs.push(terminal::table(&report.confusion_table(pair)));
    }
    if !report.disputes.is_empty() {
        let mut lines = vec![tr!("agreement-disputes")];
        lines.extend(report.disputes.iter().map(dispute_line));
        paragraphs.push(lines.join("\n"));
    }
    paragraphs.join("\n\n")
}

fn dispute_line(dispute: &Dispute) -> String {
    let ratings: Vec<String> = dispute
        .ratings
        .iter()
        .map(|rating| format!("{}: {}", rating.name, rating.value))
        .collect();
    format!("- {}  {}", dispute.item, ratings.join("; "))
}
