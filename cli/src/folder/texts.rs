//! Where a study's texts and media lie. Git gets only what a bundle would show; the rest has a
//! spare copy in the data folder, because `git clean` deletes what git ignores.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use sealbook_core::Result;
use sealbook_ledger::{Blobs, Hash, MediaFiles, bad_input, canonical};
use sealbook_messages::tr;
use sealbook_study::study::{Export, Study};

use super::git;
use super::stored::{self, StoredFile, read_into};
use crate::data_folder::DataKind;
use crate::files::{self, cannot_write};
use crate::{data_folder, terminal};

const BLOBS: &str = "blobs";
pub(super) const PRIVATE: &str = "private";
const VAULT: &str = "vault";
pub const FOLDERS: [&str; 3] = [BLOBS, PRIVATE, VAULT];

/// The names of the files in each place. A file is written whole or not at all, so one that is
/// there is right.
pub struct TextFiles {
    dir: PathBuf,
    public: BTreeSet<Hash>,
    private: BTreeSet<Hash>,
    vault: BTreeSet<Hash>,
    spare_private: BTreeSet<Hash>,
    spare_vault: BTreeSet<Hash>,
    has_spare_failed: bool,
}

impl TextFiles {
    pub(super) fn new(dir: &Path) -> Self {
        Self {
            dir: dir.to_owned(),
            public: BTreeSet::new(),
            private: BTreeSet::new(),
            vault: BTreeSet::new(),
            spare_private: BTreeSet::new(),
            spare_vault: BTreeSet::new(),
            has_spare_failed: false,
        }
    }

    /// The blobs, the vault and the media. The first event's line says which spare copies are the
    /// study's.
    pub(super) fn read(&mut self, first_event: Option<&str>) -> Result<(Blobs, Blobs, MediaFiles)> {
        let mut blobs = Blobs::new();
        let mut vault = Blobs::new();
        let mut media = MediaFiles::default();
        self.public = read_into(&mut blobs, &mut media, &self.dir.join(BLOBS))?;
        self.private = read_into(&mut blobs, &mut media, &self.dir.join(PRIVATE))?;
        self.vault = read_into(&mut vault, &mut media, &self.dir.join(VAULT))?;
        if let Some(folder) = first_event.and_then(|first| spare(DataKind::PrivateTexts, first)) {
            self.spare_private = read_into(&mut blobs, &mut media, &folder)?;
        }
        if let Some(folder) = first_event.and_then(|first| spare(DataKind::Vaults, first)) {
            self.spare_vault = read_into(&mut vault, &mut media, &folder)?;
        }
        Ok((blobs, vault, media))
    }

    /// Whether something private lies where git would take it.
    pub(super) fn are_exposed(&self, study: &Study) -> bool {
        !withheld(study).is_disjoint(&self.public)
    }

    /// Writes what is not there yet, and moves what has become private or public.
    pub fn put_in_place(&mut self, study: &Study) -> Result<()> {
        let withheld = withheld(study);
        let was_exposed = self.are_exposed(study);
        let drafts = drafts(&self.dir);
        let opened = stored::opened_files(study);
        let secrets = stored::secret_files(study);
        for file in &opened {
            let path_in = |folder| self.dir.join(folder).join(file.name());
            if withheld.contains(&file.hash) {
                if self.private.insert(file.hash) {
                    files::write_private(&path_in(PRIVATE), file.bytes)?;
                }
                if self.public.remove(&file.hash) {
                    let public_path = path_in(BLOBS);
                    fs::remove_file(&public_path).map_err(cannot_write(&public_path))?;
                }
            } else if self.public.insert(file.hash) {
                files::write_by_way_of(&drafts, &path_in(BLOBS), file.bytes)?;
            }
        }
        for file in &secrets {
            if self.vault.insert(file.hash) {
                prepare_hidden(&self.dir.join(VAULT))?;
                files::write_private(&self.dir.join(VAULT).join(file.name()), file.bytes)?;
            }
        }
        if was_exposed {
            self.tell_of_move(&withheld);
        }
        if !self.has_spare_failed
            && let Err(problem) = self.copy_to_spare(study, &withheld, &opened, &secrets)
        {
            self.has_spare_failed = true;
            terminal::note(&tr!("cli-vault-not-copied", cause = problem.message));
        }
        Ok(())
    }

    fn tell_of_move(&self, withheld: &BTreeSet<Hash>) {
        let dir = self.dir.display().to_string();
        terminal::note(&tr!("cli-private-moved", dir = dir));
        let count = git::known_files(&self.dir, BLOBS)
            .intersection(withheld)
            .count();
        if count > 0 {
            terminal::note(&tr!("cli-private-in-git", count = count, dir = dir));
        }
    }

    fn copy_to_spare(
        &mut self,
        study: &Study,
        withheld: &BTreeSet<Hash>,
        opened: &[StoredFile],
        secrets: &[StoredFile],
    ) -> Result<()> {
        let Some(first) = study.events().first().map(canonical) else {
            return Ok(());
        };
        let folder = |kind| spare(kind, &first).ok_or_else(|| bad_input!("no-data-folder"));
        for file in opened {
            if withheld.contains(&file.hash) && self.spare_private.insert(file.hash) {
                data_folder::write(
                    &folder(DataKind::PrivateTexts)?.join(file.name()),
                    file.bytes,
                )?;
            }
        }
        let had_spare = !self.spare_vault.is_empty();
        for file in secrets {
            if self.spare_vault.insert(file.hash) {
                data_folder::write(&folder(DataKind::Vaults)?.join(file.name()), file.bytes)?;
            }
        }
        if !had_spare && !self.spare_vault.is_empty() {
            terminal::note(&tr!(
                "cli-vault-copied",
                folder = folder(DataKind::Vaults)?.display().to_string()
            ));
        }
        Ok(())
    }

    /// Removes the drafts of writes that were cut short. Only the holder of the lock may.
    pub(super) fn sweep(&self) {
        let entries = FOLDERS
            .iter()
            .flat_map(|folder| fs::read_dir(self.dir.join(folder)))
            .flatten()
            .flatten();
        for entry in entries.filter(|entry| files::is_draft(&entry.file_name())) {
            // One that stays is passed over by every reader.
            let _ = fs::remove_file(entry.path());
        }
    }

    /// Each folder of spare copies that the study with this first event may have.
    pub fn spare_folders(first_event: &str) -> impl Iterator<Item = PathBuf> {
        [DataKind::Vaults, DataKind::PrivateTexts]
            .into_iter()
            .filter_map(move |kind| spare(kind, first_event))
    }
}

/// Where a file that git may take is written before it is whole.
pub(super) fn drafts(dir: &Path) -> PathBuf {
    dir.join(PRIVATE)
}

/// Makes a folder that is the owner's alone, and that git passes over.
pub(super) fn prepare_hidden(folder: &Path) -> Result<()> {
    files::create_private_folder(folder)?;
    let ignore = folder.join(".gitignore");
    if ignore.exists() {
        Ok(())
    } else {
        files::write_private(&ignore, "*\n")
    }
}

fn withheld(study: &Study) -> BTreeSet<Hash> {
    let export = Export::Bundle {
        with_private: false,
    };
    let public_media = study.exported_media(export);
    let opened_media = study.opened_media();
    let mut withheld = study.withheld(export);
    withheld.extend(
        opened_media
            .hashes()
            .filter(|&hash| !public_media.contains(hash)),
    );
    withheld
}

fn spare(kind: DataKind, first_event: &str) -> Option<PathBuf> {
    Some(kind.folder()?.join(Hash::of(first_event).to_string()))
}
