//! A bundle as it comes from a file or from a host's storage, before it is replayed.

use std::collections::BTreeSet;

use sealbook_import::Source;
use sealbook_ledger::{Bundle, Event, Result, json, limits};
use sealbook_media::Media;

use super::body::{BlobKind, Body};

/// Reads a bundle or a backup, without checking it.
pub fn read_bundle(file: &Source) -> Result<Bundle> {
    limits::check_file_size(&file.name, file.bytes.len() as u64)?;
    Bundle::parse(&file.bytes).map_err(|problem| problem.at(&file.name))
}

/// Whether a file is meant as one of Sealbook's documents, whole or not, and so is no table of
/// scores.
pub fn resembles_bundle(file: &Source) -> bool {
    let text = String::from_utf8_lossy(&file.bytes);
    let text = text.trim_start_matches('\u{feff}').trim_start();
    text.starts_with("{\"blobs\"") || (text.starts_with('{') && text.contains("\"sealbook-"))
}

/// A host's storage as a backup would hold it: without the texts of writes that were cut short.
pub fn without_strays(mut bundle: Bundle) -> Bundle {
    let mut secrets = BTreeSet::new();
    let mut others = BTreeSet::new();
    for event in &bundle.events {
        let Ok(event) = json::typed::<Event>(event.clone()) else {
            continue;
        };
        for (hash, kind) in Body::blobs_of(&event) {
            if kind == BlobKind::Secret {
                secrets.insert(hash);
            } else {
                others.insert(hash);
            }
        }
    }

    bundle.blobs.retain(|hash, _| others.contains(hash));
    if let Some(vault) = &mut bundle.vault {
        vault.retain(|hash, _| secrets.contains(hash));
    }
    let texts = bundle.blobs.iter().chain(bundle.vault.iter().flatten());
    let references = texts.flat_map(|(_, text)| Media::find_in(text));
    bundle.media = bundle.media.only(references.map(|(_, media)| media.hash));
    bundle
}
