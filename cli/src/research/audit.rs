//! `sealbook audit`.

use std::path::PathBuf;

use sealbook_core::Result;
use sealbook_core::book::Book;
use sealbook_core::research::Kept;

use crate::blocks::Form;
use crate::study::backups;
use crate::{terminal, verify};

#[derive(clap::Args)]
pub struct Audit {
    /// A study's folder, a bundle or a backup
    #[arg(value_name = "STUDY_OR_BUNDLE")]
    path: PathBuf,
    #[command(flatten)]
    form: Form,
}

impl Audit {
    pub fn run(self) -> Result<bool> {
        let now_ms = terminal::now_ms();
        let bundle = verify::unchecked(&self.path)?;
        let kept = if self.path.is_dir() {
            Kept::Here(backups::last(&bundle))
        } else {
            Kept::Elsewhere
        };
        let audit =
            terminal::with_progress(|progress| Book::audit_bundle(bundle, kept, now_ms, progress))?;
        self.form
            .show(&audit.readout, None)
            .map(|()| audit.readout.holds())
    }
}
