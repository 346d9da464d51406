//! `sealbook claim`: whether per-case results support a claimed difference.

use std::path::PathBuf;

use sealbook_core::checks::{Claims, MINIMUM_SAMPLE};
use sealbook_core::{CompareOptions, Result};
use sealbook_ledger::bad_input;

use crate::blocks::OutputArguments;
use crate::compare::CompareSettings;
use crate::{files, terminal};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("claims").required(true)))]
pub struct ClaimArguments {
    /// Tables that hold both conditions; --baseline and --candidate are then their names
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The baseline's per-case results
    #[arg(long, value_name = "FILE", required_unless_present = "files")]
    baseline: Option<String>,
    /// The candidate's per-case results
    #[arg(long, value_name = "FILE", required_unless_present = "files")]
    candidate: Option<String>,
    /// The claimed difference in --metric: +4.0pp, -0.046, or +12% of the baseline's mean
    #[arg(
        long,
        value_name = "SIZE",
        allow_hyphen_values = true,
        group = "claims"
    )]
    claim: Option<String>,
    /// Check every line of the form `Claim: metric=+4.0pp` in this text
    #[arg(long, value_name = "FILE", group = "claims")]
    text: Option<PathBuf>,
    /// The fewest pairs that can support a claim
    #[arg(long, value_name = "N", default_value_t = MINIMUM_SAMPLE)]
    min_sample: u32,
    #[command(flatten)]
    settings: CompareSettings,
    #[command(flatten)]
    printing: OutputArguments,
}

impl ClaimArguments {
    /// Whether every claim is accepted.
    pub fn run(self) -> Result<bool> {
        let mut options = CompareOptions::from(self.settings);
        let claims = match (&self.text, &self.claim, options.choices.metrics.as_slice()) {
            (Some(path), ..) => {
                Claims::in_file(&files::read(path)?, options.choices.encoding.as_deref())
            }
            (_, Some(size), [metric]) => Claims::one(metric, size),
            _ => Err(bad_input!("claim-one-metric")),
        }?;
        options.choices.abridges_texts = true;
        let paths = if self.files.is_empty() {
            options.first_is_baseline = true;
            self.baseline
                .into_iter()
                .chain(self.candidate)
                .map(PathBuf::from)
                .collect()
        } else {
            options.baseline = self.baseline;
            options.candidates.extend(self.candidate);
            self.files
        };
        let files = files::read_all(&paths)?;
        let explanation = terminal::with_progress(|progress| {
            claims.check_files(files, options, self.min_sample, progress)
        })?;
        self.printing.show_check(&explanation, None)
    }
}
