//! `sealbook audit`.

use std::path::PathBuf;

use sealbook_core::research_view::BackupState;
use sealbook_core::{Result, research_view};

use crate::blocks::OutputArguments;
use crate::study::backups;
use crate::{terminal, verify};

#[derive(clap::Args)]
pub struct AuditArguments {
    /// A study's folder, a bundle or a backup
    #[arg(value_name = "STUDY_OR_BUNDLE")]
    path: PathBuf,
    #[command(flatten)]
    printing: OutputArguments,
}

impl AuditArguments {
    pub fn run(self) -> Result<bool> {
        let now_ms = terminal::now_ms();
        let bundle = verify::read_unverified(&self.path)?;
        let backup = if self.path.is_dir() {
            BackupState::Here(backups::last(&bundle))
        } else {
            BackupState::Elsewhere
        };
        let audit = terminal::with_progress(|progress| {
            research_view::audit_bundle(bundle, backup, now_ms, progress)
        })?;
        self.printing.show_check(&audit.explanation, None)
    }
}
