use std::path::{Path, PathBuf};
use std::process::ExitCode;

use sealbook_core::Result;
use sealbook_core::view::{RunLine, VerificationText};
use sealbook_ledger::Bundle;
use sealbook_messages::tr;
use sealbook_study::study::{Study, read_bundle};

use crate::study::Folder;
use crate::{files, terminal};

#[derive(clap::Args)]
pub struct Verify {
    /// A study's folder, a bundle or a backup
    #[arg(value_name = "STUDY_OR_BUNDLE")]
    bundle: PathBuf,
    /// A receipt that the author published, which some event must match
    #[arg(long, value_name = "HASH")]
    receipt: Option<String>,
    /// Print the outcome as JSON
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub fn run(self) -> Result<ExitCode> {
        let bundle = unchecked(&self.bundle)?;
        let (book, found) = terminal::with_progress(|progress| {
            Study::verify(bundle, self.receipt.as_deref(), progress)
        })?;
        if self.json {
            terminal::print_json(&found)?;
        } else {
            let VerificationText {
                headline,
                details,
                unproven,
                ..
            } = VerificationText::new(&found);
            let runs = book
                .runs()
                .iter()
                .filter(|_| found.first_failure.is_none())
                .map(|run| crate::study::run_line(&RunLine::new(run)));
            let heading = (!unproven.is_empty()).then(|| format!("\n{}:", tr!("heading-unproven")));
            let lines = [headline]
                .into_iter()
                .chain(details)
                .chain(runs)
                .chain(heading)
                .chain(unproven.iter().map(|line| format!("- {line}")));
            terminal::print(&lines.collect::<Vec<_>>().join("\n"))?;
        }
        Ok(ExitCode::from(u8::from(!found.ok)))
    }
}

/// What a study's folder, a bundle or a backup holds.
pub fn unchecked(path: &Path) -> Result<Bundle> {
    if path.is_dir() {
        Ok(sealbook_study::study::without_strays(
            Folder::stored(path)?.0,
        ))
    } else {
        read_bundle(&files::read(path)?)
    }
}
