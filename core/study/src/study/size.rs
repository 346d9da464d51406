//! An upper bound on the size of a backup, so that no study grows past what can be read back.

use sealbook_ledger::{Blobs, Event, MediaFiles, canonical};

const KEY_AND_PUNCTUATION: usize = 100;

pub(super) fn backup_bytes(events: &[Event], blobs: &Blobs, vault: &Blobs) -> u64 {
    let mut bytes = 0;
    for text in blobs.values().chain(vault.values()) {
        bytes += (escaped_length(text) + KEY_AND_PUNCTUATION) as u64;
    }
    for event in events {
        bytes += (canonical(event).len() + KEY_AND_PUNCTUATION) as u64;
    }
    bytes
}

pub(super) fn media_bytes(media: &MediaFiles) -> u64 {
    if media.is_empty() {
        return 0;
    }
    (media.json_length() + KEY_AND_PUNCTUATION) as u64
}

/// Blobs hold canonical JSON, so only quotes and backslashes grow when they are escaped again.
fn escaped_length(text: &str) -> usize {
    let escaped = text.bytes().filter(|byte| matches!(byte, b'"' | b'\\'));
    text.len() + escaped.count()
}
