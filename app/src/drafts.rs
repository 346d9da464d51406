//! What was typed for a study. A form's key is `<kind>/<study>/<rest>`, and its name in a backup
//! `<kind>/<rest>`.

use sealbook_ledger::{Hash, canonical};
use sealbook_study::study::Drafts;

use crate::preferences::{keys, read, refresh_forms, write};
use crate::protocol::StudyId;

/// Kinds that stay in this browser. Somebody else's backup must not choose where model calls and
/// their keys go, and no backup may hold a served folder's token.
const LOCAL_KINDS: [&str; 3] = ["calls", "backup", "served"];

/// All that is typed for a study, as a backup holds it.
pub fn of_study(study: StudyId) -> Drafts {
    let mut drafts = Drafts::default();
    for key in keys() {
        if let Some((owner, name)) = name_of(&key)
            && owner == study
            && let Some(text) = read(&key)
        {
            drafts.0.insert(name, text);
        }
    }
    drafts
}

/// Adds texts to those of a study, overwriting none. Returns whether the browser stored them all.
pub fn take_in(study: StudyId, other: Drafts) -> bool {
    let mut drafts = of_study(study);
    drafts.take_in(other);
    store(study, &drafts)
}

/// Keeps a text that is about to be overwritten unseen.
pub fn set_aside(key: &str, text: String) {
    let Some((study, form)) = name_of(key) else {
        return;
    };
    let mut drafts = of_study(study);
    drafts.set_aside(&form, text);
    store(study, &drafts);
}

/// Puts a version that was set aside into its form, and sets aside what the form held.
pub fn swap(study: StudyId, name: &str) {
    let Some(aside) = key_of(study, name) else {
        return;
    };
    let Some(text) = read(&aside) else { return };
    let form = Drafts::form_of(&aside);
    let in_use = read(form);
    write(form, Some(&text));
    write(&aside, in_use.as_deref());
    refresh_forms();
}

pub fn discard(study: StudyId, name: &str) {
    if let Some(key) = key_of(study, name) {
        write(&key, None);
    }
}

/// Forgets all that this browser noted about a study.
pub fn forget(study: StudyId) {
    let study = study.to_string();
    for key in keys() {
        // An import's answers are kept under its screen's address.
        let path = key.strip_prefix("#/").unwrap_or(&key);
        if path.split('/').nth(1) == Some(study.as_str()) {
            write(&key, None);
        }
    }
}

pub fn note_backup(study: StudyId, drafts: &Drafts) {
    write(&backup_key(study), Some(&digest(drafts)));
}

/// Whether the last backup holds all that is typed now.
pub fn are_backed_up(study: StudyId) -> bool {
    let drafts = of_study(study);
    drafts.0.is_empty() || read(&backup_key(study)) == Some(digest(&drafts))
}

fn store(study: StudyId, drafts: &Drafts) -> bool {
    let mut is_stored = true;
    for (name, text) in &drafts.0 {
        if let Some(key) = key_of(study, name).filter(|key| read(key).as_ref() != Some(text)) {
            is_stored &= write(&key, Some(text));
        }
    }
    is_stored
}

fn name_of(key: &str) -> Option<(StudyId, String)> {
    let (kind, path) = key
        .split_once('/')
        .filter(|(kind, _)| !LOCAL_KINDS.contains(kind))?;
    let (study, rest) = path.split_once('/')?;
    Some((study.parse().ok()?, format!("{kind}/{rest}")))
}

fn key_of(study: StudyId, name: &str) -> Option<String> {
    let (kind, rest) = name
        .split_once('/')
        .filter(|(kind, _)| !LOCAL_KINDS.contains(kind))?;
    Some(format!("{kind}/{study}/{rest}"))
}

fn backup_key(study: StudyId) -> String {
    format!("backup/{study}/drafts")
}

fn digest(drafts: &Drafts) -> String {
    Hash::of(canonical(drafts)).to_string()
}
