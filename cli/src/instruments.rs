//! `judge` and `calibrate`: what a model said, against what is known to be true.

use std::path::PathBuf;

use sealbook_core::Result;
use sealbook_core::checks::{JudgeOptions, StandaloneCheck, plain_number};
use sealbook_import::{Choices, ColumnRole};
use sealbook_study::run::instrument::Instrument;
use sealbook_study::run::model::Consensus;

use crate::blocks::OutputArguments;
use crate::columns::{ReadingArguments, with_roles};
use crate::files;

#[derive(clap::Args)]
pub struct JudgeArguments {
    /// A label that the judge is there to find; repeats
    #[arg(
        long,
        value_name = "VALUE",
        required = true,
        allow_negative_numbers = true
    )]
    positive: Vec<String>,
    /// In how many of its runs an item must be positive
    #[arg(long, value_parser = ["majority", "unanimous"], default_value = "majority")]
    rule: String,
    /// Exit 1 if any set's recall is lower
    #[arg(long, value_name = "SHARE", value_parser = plain_number)]
    min_recall: Option<f64>,
    /// Exit 1 if any set's precision is lower
    #[arg(long, value_name = "SHARE", value_parser = plain_number)]
    min_precision: Option<f64>,
    /// Exit 1 if any set's false-positive rate is higher
    #[arg(long, value_name = "SHARE", value_parser = plain_number)]
    max_false_positive_rate: Option<f64>,
    /// The column that tells an item's runs apart
    #[arg(long, value_name = "COL")]
    run: Option<String>,
    #[command(flatten)]
    table: RatedTableArguments,
}

#[derive(clap::Args)]
pub struct Calibrate {
    /// The column of confidence in the top answer
    #[arg(long, value_name = "COL")]
    confidence: Option<String>,
    /// The column that says whether that answer was right
    #[arg(long, value_name = "COL")]
    correct: Option<String>,
    /// A column of one class's probabilities; repeats
    #[arg(long, value_name = "COL")]
    probability: Vec<String>,
    #[command(flatten)]
    table: RatedTableArguments,
}

#[derive(clap::Args)]
struct RatedTableArguments {
    /// Tables; with several, each is a data set
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The column of item ids
    #[arg(long, value_name = "COL", visible_alias = "case")]
    item: Option<String>,
    /// The column of known labels
    #[arg(long, value_name = "COL")]
    truth: Option<String>,
    /// The column of what the model said; in a table with a column for each run, it repeats
    #[arg(long, value_name = "COL")]
    verdict: Vec<String>,
    /// The column that names each row's data set or model
    #[arg(long, value_name = "COL")]
    set: Option<String>,
    /// A column to leave out
    #[arg(long, value_name = "COL")]
    ignore: Vec<String>,
    #[command(flatten)]
    reading: ReadingArguments,
    /// Draw the chart (.svg, .pdf or .png)
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    printing: OutputArguments,
}

impl RatedTableArguments {
    /// Runs a check on the tables. `further` are the columns that only this check has flags for.
    fn check(
        self,
        further: Vec<(Option<String>, ColumnRole)>,
        check: impl FnOnce(Choices) -> StandaloneCheck,
    ) -> Result<bool> {
        let mut named = vec![
            (self.item, ColumnRole::Case),
            (self.truth, ColumnRole::Truth),
            (self.set, ColumnRole::Set),
        ];
        named.extend(further);
        for column in self.verdict {
            named.push((Some(column), ColumnRole::Verdict));
        }
        let choices = with_roles(self.reading, named, self.ignore);
        let explanation = check(choices).answer(&files::read_all(&self.files)?)?;
        self.printing.show_check(&explanation, self.chart.as_ref())
    }
}

impl JudgeArguments {
    /// Whether it meets its thresholds, if it has any.
    pub fn run(self) -> Result<bool> {
        let rule = if self.rule == "majority" {
            Consensus::Majority
        } else {
            Consensus::Unanimous
        };
        let instrument = Instrument {
            positive: self.positive,
            rule,
            min_recall: self.min_recall,
            min_precision: self.min_precision,
            max_false_positive_rate: self.max_false_positive_rate,
            sets: None,
        };
        self.table
            .check(vec![(self.run, ColumnRole::Replicate)], |choices| {
                StandaloneCheck::Judge(JudgeOptions {
                    choices,
                    instrument,
                })
            })
    }
}

impl Calibrate {
    pub fn run(self) -> Result<()> {
        let classes = self
            .probability
            .into_iter()
            .map(|name| (Some(name), ColumnRole::Probability));
        let named = classes.chain([
            (self.confidence, ColumnRole::Confidence),
            (self.correct, ColumnRole::Correct),
        ]);
        self.table
            .check(named.collect(), StandaloneCheck::Calibration)
            .map(drop)
    }
}
