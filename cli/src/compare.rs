//! `sealbook compare`: paired intervals for results that exist already.

use std::path::PathBuf;

use sealbook_core::checks::Tolerances;
use sealbook_core::votes::compare_either;
use sealbook_core::{CompareOptions, Direction, Result, Source, quick};
use sealbook_import::ColumnRole;
use sealbook_study::run::analysis::{IntervalKind, RaterRole};

use crate::columns::ColumnArguments;
use crate::results::{Findings, ResultsArguments};
use crate::values::pair;
use crate::votes::VoteArguments;
use crate::{files, terminal};

#[derive(clap::Args)]
pub struct Compare {
    /// Tables of scores or of pairwise votes (CSV, xlsx, Parquet, JSON, JSON Lines), or another
    /// tool's results; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The condition that the others are compared with
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// A condition to compare; by default, all the others
    #[arg(long, value_name = "NAME")]
    candidate: Vec<String>,
    /// The metric that the headline is about
    #[arg(long, value_name = "NAME")]
    primary: Option<String>,
    /// Exit 1 if a candidate has regressed, for CI
    #[arg(long)]
    gate: bool,
    /// How much worse the primary may be: 1pp, 0.01, or 10% of the baseline's mean [default: 0]
    #[arg(long, value_name = "SIZE", requires = "gate")]
    tolerance: Option<String>,
    /// Another metric whose mean may be only so much worse
    #[arg(long, value_name = "METRIC=SIZE", requires = "gate", value_parser = pair)]
    guardrail: Vec<(String, String)>,
    #[command(flatten)]
    settings: CompareSettings,
    #[command(flatten)]
    votes: VoteArguments,
    #[command(flatten)]
    output: ResultsArguments,
}

#[derive(clap::Args)]
pub struct CompareSettings {
    /// A metric on which lower is better; names such as cost, latency and wer need no flag
    #[arg(long, value_name = "NAME")]
    minimize: Vec<String>,
    /// A metric on which higher is better; names such as accuracy and f1 need no flag
    #[arg(long, value_name = "NAME")]
    maximize: Vec<String>,
    /// A metric's lowest and highest possible score, such as rating=1:5; scores from 0 to 1 need
    /// none
    #[arg(long, value_name = "METRIC=LOW:HIGH", value_parser = range)]
    range: Vec<(String, [f64; 2])>,
    /// How intervals are made; the percentile bootstrap is too narrow on few cases
    #[arg(
        long,
        value_name = "KIND",
        default_value = "bayesian",
        value_parser = ["bayesian", "percentile"]
    )]
    interval: String,
    /// A column that holds scores, whatever it looks like
    #[arg(long, value_name = "COL")]
    score: Vec<String>,
    /// The column that names each row's rater
    #[arg(long, value_name = "COL")]
    rater: Option<String>,
    /// Whether the raters are a sample of people like them, or the very panel whose judgement is
    /// wanted
    #[arg(long, value_name = "ROLE", default_value = "sample", value_parser = ["sample", "panel"])]
    raters: String,
    /// The bootstrap's seed [default: 20260921]
    #[arg(long, value_name = "N", conflicts_with = "seeds")]
    seed: Option<u64>,
    /// Several seeds, whose intervals are averaged
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    seeds: Vec<u64>,
    /// Bootstrap resamples
    #[arg(long, value_name = "N", default_value_t = CompareOptions::default().resamples)]
    resamples: u32,
    /// The significance level; intervals cover 1 − alpha
    #[arg(long, value_name = "A", default_value_t = CompareOptions::default().alpha)]
    alpha: f64,
    #[command(flatten)]
    columns: ColumnArguments,
}

fn range(text: &str) -> std::result::Result<(String, [f64; 2]), &'static str> {
    let (metric, ends) = pair(text)?;
    let ends = quick::parse_range(&ends)
        .ok_or("it needs the lowest and the highest score, as in rating=1:5")?;
    Ok((metric, ends))
}

impl From<CompareSettings> for CompareOptions {
    fn from(settings: CompareSettings) -> Self {
        let mut options = Self::default();
        options.alpha = settings.alpha;
        options.resamples = settings.resamples;
        options.choices = settings.columns.into();
        if let Some(column) = settings.rater {
            options.choices.roles.extend([(column, ColumnRole::Rater)]);
        }
        let scores = settings
            .score
            .into_iter()
            .map(|column| (column, ColumnRole::Score));
        options.choices.roles.extend(scores);

        options.ranges.extend(settings.range);
        if settings.interval == "percentile" {
            options.interval = IntervalKind::Percentile;
        }
        if settings.raters == "panel" {
            options.raters = RaterRole::Panel;
        }

        for metric in settings.minimize {
            options.directions.insert(metric, Direction::Minimize);
        }
        for metric in settings.maximize {
            options.directions.insert(metric, Direction::Maximize);
        }

        let seeds: Vec<u64> = settings.seed.into_iter().chain(settings.seeds).collect();
        if !seeds.is_empty() {
            options.seeds = seeds;
        }
        options
    }
}

impl Compare {
    /// Whether the gate holds, if one was asked for.
    pub fn run(self) -> Result<bool> {
        let files = files::read_all(&self.files)?;
        let (findings, output) = self.analyse(files)?;
        output.show(&findings)?;
        Ok(findings.gate.is_none_or(|gate| gate.holds()))
    }

    /// Compares these files in place of those that it names. Also gives back the flags that say
    /// how to show the results.
    pub fn analyse(self, files: Vec<Source>) -> Result<(Findings, ResultsArguments)> {
        let mut options = CompareOptions::from(self.settings);
        options.baseline = self.baseline;
        options.candidates = self.candidate;
        options.primary = self.primary;
        options.votes = self.votes.into();
        options.choices.abridges_texts = !self.output.printing.spreadsheets.are_wanted();
        if !options.choices.metrics.is_empty() {
            options
                .choices
                .metrics
                .extend(self.guardrail.iter().map(|(metric, _)| metric.clone()));
        }
        let outcome =
            terminal::with_progress(|progress| compare_either(files, &options, progress))?;

        let tolerances = self.gate.then_some(Tolerances {
            primary: self.tolerance,
            guardrails: self.guardrail,
        });
        let findings = self.output.of_comparison(outcome, tolerances)?;
        Ok((findings, self.output))
    }
}
