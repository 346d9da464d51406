//! What a check of a bundle showed, and what it cannot show.

use sealbook_messages::{code, some_of, tr};
use sealbook_study::study::{Trusted, Verification, VerificationStatus};

use crate::wording::tone::Tone;

/// A verification in words, with what even a passing one does not prove.
pub struct VerificationText {
    pub tone: Tone,
    pub headline: String,
    pub details: Vec<String>,
    pub unproven: Vec<String>,
}

impl VerificationText {
    /// Puts a verification into words.
    pub fn new(found: &Verification) -> Self {
        if let Some(failure) = &found.first_failure {
            return Self {
                tone: Tone::Bad,
                headline: tr!("verify-failed", cause = failure.describe()),
                details: vec![],
                unproven: vec![],
            };
        }

        let is_complete = found.status == VerificationStatus::Ok;
        let tone = if is_complete {
            Tone::Good
        } else {
            Tone::Unsure
        };
        let headline = if is_complete {
            tr!(
                "verify-ok",
                events = found.events,
                results = found.results_recomputed
            )
        } else {
            tr!("verify-partial", count = found.withheld_blobs)
        };
        let mut details = vec![match found.receipt_seq {
            Some(seq) => tr!("verify-receipt", seq = seq),
            None => tr!("verify-no-receipt"),
        }];
        if let Some(head) = &found.head {
            details.push(tr!("verify-head", head = head));
        }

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
