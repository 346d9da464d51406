use std::path::PathBuf;

use sealbook_core::{CompareOptions, Direction, Result, quick};

use crate::columns::Columns;
use crate::results::Output;
use crate::{files, terminal};

#[derive(clap::Args)]
pub struct Compare {
    /// Tables (CSV, xlsx, JSON, JSON Lines), or the results of Inspect AI, promptfoo, lm-evaluation-harness or Label Studio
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
    /// A metric on which lower is better; costs, lengths and errors are by default
    #[arg(long, value_name = "NAME")]
    minimize: Vec<String>,
    /// A metric on which higher is better, whatever its name suggests
    #[arg(long, value_name = "NAME")]
    maximize: Vec<String>,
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
    output: Output,
    #[command(flatten)]
    columns: Columns,
}

impl Compare {
    pub fn run(self) -> Result<()> {
        let mut options = CompareOptions::default();
        (options.baseline, options.candidates, options.primary) = (self.baseline, self.candidate, self.primary);
        (options.alpha, options.resamples, options.choices) = (self.alpha, self.resamples, self.columns.into());
        options.directions.extend(self.minimize.into_iter().map(|metric| (metric, Direction::Minimize)));
        options.directions.extend(self.maximize.into_iter().map(|metric| (metric, Direction::Maximize)));
        options.choices.abridges_texts = !self.output.spreadsheets.are_wanted();
        let seeds: Vec<u64> = self.seed.into_iter().chain(self.seeds).collect();
        if !seeds.is_empty() {
            options.seeds = seeds;
        }
        let files = files::read_all(&self.files)?;
        let analysis = terminal::with_progress(|progress| quick::run(files, &options, progress))?;
        terminal::notes(&analysis.report.reading);
        self.output.show(&analysis, false, None)
    }
}
