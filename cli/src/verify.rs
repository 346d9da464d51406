//! `sealbook verify`: checking every hash, rule and result of a study or a bundle.

use std::path::{Path, PathBuf};

use sealbook_core::Result;
use sealbook_core::view::{RunLine, VerificationText};
use sealbook_ledger::Bundle;
use sealbook_messages::tr;
use sealbook_study::study::{Study, read_bundle, without_strays};
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::study::run_line;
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

/// What a check of a study found.
pub struct Verified {
    /// Whether the study verifies.
    pub ok: bool,
    /// What `--json` prints.
    pub json: Value,
    /// What is printed without it.
    pub text: String,
}

impl Verify {
    /// Returns whether the study verifies.
    pub fn run(self) -> Result<bool> {
        let verified = check(read_unverified(&self.bundle)?, self.receipt.as_deref())?;
        if self.json {
            terminal::print_json(&verified.json)?;
        } else {
            terminal::print(&verified.text)?;
        }
        Ok(verified.ok)
    }
}

pub fn check(bundle: Bundle, receipt: Option<&str>) -> Result<Verified> {
    let (study, verification) =
        terminal::with_progress(|progress| Study::verify(bundle, receipt, progress))?;
    let text = VerificationText::new(&verification);
    let mut json = json!(verification);
    json["headline"] = json!(text.headline);

    let mut lines = vec![text.headline];
    lines.extend(text.details);
    if verification.first_failure.is_none() {
        lines.extend(study.runs().iter().map(|run| run_line(&RunLine::new(run))));
    }
    if !text.unproven.is_empty() {
        lines.push(format!("\n{}:", tr!("heading-unproven")));
        lines.extend(text.unproven.iter().map(|line| format!("- {line}")));
    }
    Ok(Verified {
        ok: verification.ok,
        json,
        text: lines.join("\n"),
    })
}

/// What a study's folder, a bundle or a backup holds.
pub fn read_unverified(path: &Path) -> Result<Bundle> {
    if !path.is_dir() {
        return read_bundle(&files::read(path)?);
    }
    let (bundle, _) = Folder::stored(path)?;
    Ok(without_strays(bundle))
}
