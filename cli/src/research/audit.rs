//! `sealbook audit`.

use std::path::PathBuf;

use sealbook_core::Result;
use sealbook_core::book::Book;
use sealbook_core::ledger::Bundle;
use sealbook_core::research::Kept;

use crate::blocks::Form;
use crate::study::{Folder, backups};
use crate::{files, terminal};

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
        let audit = terminal::with_progress(|progress| match self.path.is_dir() {
            true => {
                Folder::read(&self.path).and_then(|book| book.audit(Kept::Here(backups::last(&book)), now_ms, progress))
            }
            false => Book::audit_bundle(Bundle::read(&files::read(&self.path)?)?, Kept::Elsewhere, now_ms, progress),
        })?;
        self.form.show(&audit.readout, None).map(|()| audit.readout.holds())
    }
}
