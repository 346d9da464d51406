//! `sealbook study merge`: joining two people's steps into one ledger.

use std::path::PathBuf;

use sealbook_core::Result;
use sealbook_core::wording::{event, sentences};
use sealbook_study::study::{Study, read_bundle};

use crate::folder::{Folder, Ledger, Lock};
use crate::{files, findings, terminal};

#[derive(clap::Args)]
pub struct Merge {
    /// The study's folder, whose ledger git may have left with both sides' steps
    pub(super) dir: PathBuf,
    /// Another copy of the study to take steps from: a folder, a backup or a bundle
    #[arg(value_name = "OTHER")]
    other: Option<PathBuf>,
    /// Drop a step that no longer applies, and the steps of that side after it
    #[arg(long)]
    leave_out: bool,
}

impl Merge {
    pub fn run(self) -> Result<()> {
        let dir = &self.dir;
        Ledger::check_present(dir)?;
        let _lock = Lock::wait_for(dir)?;
        let (mut stored, mut texts) = Folder::gather(dir, &Ledger::read(dir)?)?;
        if let Some(path) = &self.other {
            let other = if path.is_dir() {
                Folder::stored(path)?.0
            } else {
                read_bundle(&files::read(path)?)?
            };
            stored.events.extend(other.events);
            stored.blobs.extend(other.blobs);
            stored.media.extend(other.media);
            stored
                .vault
                .get_or_insert_default()
                .extend(other.vault.unwrap_or_default());
        }
        let merged = terminal::with_progress(|progress| {
            Study::merge(stored, self.leave_out, event::sentence, progress)
        })?;
        texts.put_in_place(&merged.study)?;
        Ledger::replace(dir, merged.study.events())?;
        findings::store(&merged.study);
        terminal::print(&sentences(&merged.notes).join("\n"))?;
        super::status::show(&merged.study, None)
    }
}
