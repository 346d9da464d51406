//! Bundles and backups, out and in.

use std::collections::BTreeSet;

use sealbook_import::Source;
use sealbook_ledger::{Blobs, Bundle, Hash, Result, refused};
use sealbook_stats::Progress;
use serde::{Deserialize, Serialize};

use super::body::{BlobKind, Body};
use super::{Addition, Study};
use crate::run::plan::TextKind;
use crate::run::{RunState, Scope};
use crate::study::read_bundle;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Export {
    /// For sharing. It never holds an unopened secret.
    Bundle { with_private: bool },
    /// Everything, the vault included.
    Backup,
}

/// Something that an export gives away or leaves out.
#[derive(Debug, Clone, PartialEq)]
pub enum ExportWarning {
    /// It holds the vault.
    Backup,
    /// It has the outputs of a run that is not evaluated yet.
    Unblinds,
    NamesLeftOut,
    TextsLeftOut,
    /// Version 1 recorded in clear some texts that are private.
    Version1Private,
    /// It lacks the replies of a lab's run that is not revealed yet.
    UnrevealedLeftOut,
    PrivateIncluded,
}

impl Study {
    /// The same study always gives the same bytes.
    pub fn export(&self, export: Export) -> String {
        self.as_bundle(export).to_json()
    }

    pub fn as_bundle(&self, export: Export) -> Bundle {
        let withheld = self.withheld(export);
        let mut blobs = self.blobs.clone();
        blobs.retain(|hash, _| !withheld.contains(hash));
        self.to_bundle(
            blobs,
            (export == Export::Backup).then(|| self.vault.clone()),
        )
    }

    /// The blobs that an export leaves out.
    pub fn withheld(&self, export: Export) -> BTreeSet<Hash> {
        let mut withheld = BTreeSet::new();
        if export
            == (Export::Bundle {
                with_private: false,
            })
        {
            withheld.extend(
                self.named
                    .iter()
                    .filter(|(_, kind)| self.is_private(*kind))
                    .map(|(hash, _)| *hash),
            );
        }
        if export != Export::Backup {
            withheld.extend(self.unrevealed_replies());
        }
        withheld
    }

    /// Every blob of the ledger that is at hand, private ones included.
    pub fn blobs(&self) -> &Blobs {
        &self.blobs
    }

    /// What the user should know before passing an export on.
    pub fn export_warnings(&self, export: Export) -> Vec<ExportWarning> {
        let Export::Bundle { with_private } = export else {
            return vec![ExportWarning::Backup];
        };
        let is_blind =
            |run: &crate::run::Run| run.state < RunState::Evaluated && !run.outputs.is_empty();
        let holds = |is_wanted: fn(BlobKind) -> bool| {
            self.named.iter().any(|(hash, kind)| {
                is_wanted(*kind) && self.is_private(*kind) && self.blobs.contains_key(hash)
            })
        };
        let has_version_1 = self
            .events
            .first()
            .is_some_and(|event| event.body["rules"] == 1);
        let warnings = [
            self.runs
                .iter()
                .any(is_blind)
                .then_some(ExportWarning::Unblinds),
            (!with_private && holds(|kind| kind == BlobKind::Personal))
                .then_some(ExportWarning::NamesLeftOut),
            (!with_private && holds(|kind| kind != BlobKind::Personal))
                .then_some(ExportWarning::TextsLeftOut),
            (!with_private && has_version_1 && self.is_private(BlobKind::Quoting))
                .then_some(ExportWarning::Version1Private),
            self.unrevealed_replies()
                .next()
                .map(|_| ExportWarning::UnrevealedLeftOut),
            (with_private && holds(|_| true)).then_some(ExportWarning::PrivateIncluded),
        ];
        warnings.into_iter().flatten().collect()
    }

    /// Reads a bundle or backup in order to keep working on it. It must verify, at least in part.
    pub fn import(file: &Source, progress: Progress) -> Result<Self> {
        let (study, verification) = Self::verify(read_bundle(file)?, None, progress)?;
        match verification.first_failure {
            None => Ok(study),
            Some(failure) => Err(refused!(
                "import-fails-check",
                file = file.name,
                cause = failure.describe()
            )),
        }
    }

    /// Takes in another copy of this study: its later events, and the texts and secrets that this
    /// one lacks.
    ///
    /// `None` when neither history is a prefix of the other. An empty book takes in any study.
    pub fn absorb(&mut self, other: &Study) -> Result<Option<Addition>> {
        if self
            .events
            .iter()
            .zip(&other.events)
            .any(|(ours, theirs)| ours.hash != theirs.hash)
        {
            return Ok(None);
        }
        let lacking = |theirs: &Blobs, is_known: &dyn Fn(&Hash) -> bool| {
            theirs
                .iter()
                .filter(|(hash, _)| !is_known(hash))
                .map(|(hash, text)| (*hash, text.clone()))
                .collect()
        };
        let addition = Addition {
            events: other
                .events
                .iter()
                .skip(self.events.len())
                .cloned()
                .collect(),
            blobs: lacking(&other.blobs, &|hash| self.blobs.contains_key(hash)),
            vault: lacking(&other.vault, &|hash| {
                self.vault.contains_key(hash) || self.blobs.contains_key(hash)
            }),
        };
        let union =
            |ours: &Blobs, theirs: &Blobs| ours.clone().into_iter().chain(theirs.clone()).collect();
        let longer = if addition.events.is_empty() {
            &*self
        } else {
            other
        };
        *self = Self::of_checked(longer.to_bundle(
            union(&self.blobs, &addition.blobs),
            Some(union(&self.vault, &addition.vault)),
        ))?;
        Ok(Some(addition))
    }

    /// All of the study, for a host to store afresh.
    pub fn contents(&self) -> Addition {
        Addition {
            events: self.events.clone(),
            blobs: self.blobs.clone(),
            vault: self.vault.clone(),
        }
    }

    /// The secrets that no event has opened.
    pub fn vault(&self) -> &Blobs {
        &self.vault
    }

    /// Secrets that an event has committed to, and that neither the ledger nor the vault holds.
    pub fn missing_secrets(&self) -> usize {
        let secrets = self
            .named
            .iter()
            .filter(|(_, kind)| *kind == BlobKind::Secret);
        secrets
            .filter(|(hash, _)| !self.vault.contains_key(hash) && !self.blobs.contains_key(hash))
            .count()
    }

    /// A kind of text is private in the whole study once any run's plan marks it, since clones
    /// share their blobs.
    pub fn is_private(&self, kind: BlobKind) -> bool {
        match kind {
            BlobKind::Text(_) if self.lab.as_ref().is_some_and(|lab| !lab.protocol.made_up) => true,
            BlobKind::Text(texts) => self
                .runs
                .iter()
                .chain(self.research.template())
                .any(|run| run.plan.private.contains(&texts)),
            BlobKind::Quoting => TextKind::ALL
                .iter()
                .any(|texts| self.is_private(BlobKind::Text(*texts))),
            BlobKind::Personal => true,
            BlobKind::Required | BlobKind::Secret => false,
        }
    }

    /// A prediction may echo its context, which holds earlier targets of a scene that is still in
    /// the vault.
    fn unrevealed_replies(&self) -> impl Iterator<Item = Hash> {
        let is_unrevealed = |id: u32| self.run(Some(id)).is_ok_and(|run| run.hides_contexts());
        self.events
            .iter()
            .filter(|_| self.is_lab())
            .filter_map(move |event| match Body::decode(event) {
                Ok((Scope::Run(run), Body::RepliesAdded { replies, .. })) if is_unrevealed(run) => {
                    Some(replies)
                }
                _ => None,
            })
    }

    fn to_bundle(&self, blobs: Blobs, vault: Option<Blobs>) -> Bundle {
        Bundle::new(
            self.events
                .iter()
                .map(|event| serde_json::json!(event))
                .collect(),
            blobs,
            vault,
        )
    }
}
