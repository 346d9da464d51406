//! What a check of a bundle showed, and what it cannot show.

use sealbook_messages::{code, some_of, tr};
use sealbook_study::study::{Trusted, Verification, VerificationStatus};
use sealbook_study::wording::tone::Tone;

pub struct VerificationText {
    pub tone: Tone,
    pub headline: String,
    pub details: Vec<String>,
    pub unproven: Vec<String>,
}

impl VerificationText {
    pub fn new(found: &Verification) -> Self {
        let (tone, headline) = match (&found.first_failure, found.status) {
            (Some(failure), _) => (Tone::Bad, tr!("verify-failed", cause = failure.describe())),
            (None, VerificationStatus::Ok) => (
                Tone::Good,
                tr!(
                    "verify-ok",
                    events = found.events,
                    results = found.results_recomputed
                ),
            ),
            (None, _) => (
                Tone::Unsure,
                tr!("verify-partial", count = found.withheld_blobs),
            ),
        };
        if found.first_failure.is_some() {
            return Self {
                tone,
                headline,
                details: vec![],
                unproven: vec![],
            };
        }
        let receipt = found.receipt_seq.map_or_else(
            || tr!("verify-no-receipt"),
            |seq| tr!("verify-receipt", seq = seq),
        );
        let details = [receipt]
            .into_iter()
            .chain(
                found
                    .head
                    .as_ref()
                    .map(|head| tr!("verify-head", head = head)),
            )
            .collect();
        let mut unproven = vec![
            tr!("unproven-time"),
            tr!("unproven-sight"),
            tr!("unproven-others"),
        ];
        for Trusted { what, events, .. } in &found.taken_on_trust {
            let listed = some_of(events.iter().map(usize::to_string));
            unproven.push(tr!(
                "trusted",
                what = code(what),
                count = events.len(),
                events = listed
            ));
        }
        Self {
            tone,
            headline,
            details,
            unproven,
        }
    }
}
