//! Reading a study by replaying it: every hash is checked, and every event passes the rules again.

use std::collections::BTreeSet;

use sealbook_ledger::{Blobs, Bundle, Event, Hash, Lookup, Result, bad_input, json, refused};
use sealbook_stats::Progress;
use serde::{Deserialize, Serialize};

use super::body::{BlobKind, Body};
use super::steps::Rules;
use super::{Study, Trusted, backup_bytes};
use crate::fragments;

/// The shape of `verify --json`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verification {
    pub ok: bool,
    pub status: VerificationStatus,
    /// The hash of the last event, once all have passed.
    pub head: Option<String>,
    pub events: usize,
    /// The evaluations whose results were computed again and found identical.
    pub results_recomputed: usize,
    pub first_failure: Option<Failure>,
    /// The event whose hash is the receipt that was given.
    pub receipt_seq: Option<usize>,
    /// Private texts that the bundle leaves out.
    pub withheld_blobs: usize,
    /// What nothing in the study can confirm.
    pub taken_on_trust: Vec<Trusted>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum VerificationStatus {
    Ok,
    /// Nothing failed, but withheld texts kept something from being recomputed.
    Partial,
    Failed,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    /// The position of the failing event. `None` when no single event is to blame.
    pub seq: Option<usize>,
    pub reason: String,
}

impl Failure {
    pub fn describe(&self) -> String {
        match self.seq {
            Some(seq) => fragments::failure_at(seq, &self.reason),
            None => self.reason.clone(),
        }
    }
}

impl Study {
    /// Opens a study from the host's own storage, which anybody could have edited, so its results
    /// are computed again.
    pub fn open(stored: Bundle, progress: Progress) -> Result<Self> {
        let evaluations: Vec<bool> = stored.events.iter().map(is_evaluation).collect();
        let mut study = Self::default();
        // A write that was cut short may have left blobs that no event names. They are passed over.
        match study.replay(stored, Some(progress)) {
            Ok(_unnamed) => Ok(study),
            Err(failure)
                if failure
                    .seq
                    .is_some_and(|seq| evaluations.get(seq) == Some(&true)) =>
            {
                Err(refused!("study-fails-check", cause = failure.describe()))
            }
            Err(failure) => Err(bad_input!("study-damaged", cause = failure.describe())),
        }
    }

    /// Of events whose results have just been computed again.
    pub fn of_checked(stored: Bundle) -> Result<Self> {
        let mut study = Self::default();
        study
            .replay(stored, None)
            .map_err(|failure| bad_input!("study-damaged", cause = failure.describe()))?;
        Ok(study)
    }

    /// Checks a bundle or backup in full. The book holds the events that passed.
    pub fn verify(
        bundle: Bundle,
        receipt: Option<&str>,
        progress: Progress,
    ) -> Result<(Self, Verification)> {
        let receipt = receipt.map(|text| Hash::try_from(text.trim().to_lowercase()));
        let receipt = receipt
            .transpose()
            .map_err(|cause| bad_input!("receipt-malformed", cause = cause))?;
        let mut study = Self::default();
        let events = bundle.events.len();
        let replayed = study.replay(bundle, Some(progress));
        let receipt_seq = study
            .events
            .iter()
            .position(|event| Some(event.hash) == receipt);
        let head = study
            .events
            .last()
            .filter(|_| replayed.is_ok())
            .map(|event| event.hash.to_string());

        let withheld: BTreeSet<Hash> = study
            .named
            .iter()
            .filter(|named| study.is_withheld(named))
            .map(|(hash, _)| *hash)
            .collect();
        let first_failure = match replayed {
            Err(failure) => Some(failure),
            Ok(Some(unnamed)) => Some(study.blame_unnamed(unnamed)),
            Ok(None) => (receipt.is_some() && receipt_seq.is_none()).then(|| Failure {
                seq: None,
                reason: fragments::receipt_not_found(),
            }),
        };
        let status = match (&first_failure, withheld.len()) {
            (Some(_), _) => VerificationStatus::Failed,
            (None, 0) => VerificationStatus::Ok,
            (None, _) => VerificationStatus::Partial,
        };
        let verification = Verification {
            ok: status == VerificationStatus::Ok,
            status,
            head,
            events,
            results_recomputed: study
                .runs
                .iter()
                .filter(|run| run.evaluation.is_some())
                .count(),
            first_failure,
            receipt_seq,
            withheld_blobs: withheld.len(),
            taken_on_trust: study.taken_on_trust(),
        };
        Ok((study, verification))
    }

    /// Fills an empty book, and returns a blob that no event names, if there is one.
    fn replay(
        &mut self,
        bundle: Bundle,
        mut recompute: Option<Progress>,
    ) -> std::result::Result<Option<Hash>, Failure> {
        let mut blobs = bundle.blobs;
        let mut vault = bundle.vault.unwrap_or_default();
        if bundle.events.is_empty() {
            return Err(Failure {
                seq: Some(0),
                reason: fragments::ledger_empty(),
            });
        }
        let all = bundle
            .events
            .iter()
            .filter(|event| is_evaluation(event))
            .count() as f64;
        let mut done = 0.0;
        for (seq, event) in bundle.events.into_iter().enumerate() {
            // Progress is that of the whole file, so that many short evaluations add up to a long
            // job.
            let mut of_file = recompute
                .as_mut()
                .map(|progress| move |share: f64| progress((done + share) / all));
            done += f64::from(is_evaluation(&event));
            let recompute = of_file.as_mut().map(|progress| progress as Progress);
            let admitted = json::typed(event)
                .and_then(|event| self.admit(event, &mut blobs, &mut vault, recompute));
            admitted.map_err(|problem| Failure {
                seq: Some(seq),
                reason: problem.message,
            })?;
        }
        self.vault.retain(|hash, _| !self.blobs.contains_key(hash));
        self.furnish();
        self.backup_bytes =
            backup_bytes(&self.events, self.blobs.values().chain(self.vault.values()));
        Ok(blobs.into_keys().chain(vault.into_keys()).next())
    }

    pub(super) fn admit(
        &mut self,
        event: Event,
        blobs: &mut Blobs,
        vault: &mut Blobs,
        recompute: Option<Progress>,
    ) -> Result<()> {
        event.check_follows(self.events.last())?;
        let (scope, body) = Body::decode(&event)?;
        let versions = Body::versions_of(&event)?;
        for (hash, kind) in body.blobs(versions) {
            let (from, to) = if kind == BlobKind::Secret {
                (&mut *vault, &mut self.vault)
            } else {
                (&mut *blobs, &mut self.blobs)
            };
            match from.remove(&hash) {
                Some(text) if Hash::of(&text) != hash => {
                    return Err(refused!("blob-edited", hash = hash.short()));
                }
                Some(text) => _ = to.insert(hash, text),
                None => {}
            }
        }
        let change = Rules {
            study: self,
            blobs: Lookup(&[&self.blobs]),
            event: &event,
            versions,
        }
        .decide(scope, &body, recompute)?;
        self.apply(event, &body, versions, change);
        Ok(())
    }

    /// A text that was edited and filed under its new hash leaves one blob missing and another
    /// unnamed. With none missing, events were cut from the end.
    fn blame_unnamed(&self, unnamed: Hash) -> Failure {
        let is_unexplained =
            |named: &(Hash, BlobKind)| self.is_withheld(named) && !self.is_private(named.1);
        let lacks_text = |event: &Event| Body::blobs_of(event).iter().any(is_unexplained);
        match self.events.iter().position(lacks_text) {
            Some(seq) => Failure {
                seq: Some(seq),
                reason: fragments::blob_swapped(&unnamed.short()),
            },
            None => Failure {
                seq: Some(self.events.len()),
                reason: fragments::blob_unnamed(&unnamed.short()),
            },
        }
    }
}

fn is_evaluation(event: &serde_json::Value) -> bool {
    event["type"] == "run_evaluated"
}
