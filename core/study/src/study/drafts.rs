//! What the user has typed for a study and not recorded: an unsaved plan, a report's prose, a
//! half-filled form.

use std::collections::BTreeMap;

use sealbook_import::Source;
use sealbook_ledger::{Result, canonical, json};
use serde::{Deserialize, Serialize};

use super::{Export, Study};
use crate::run::plan::Plan;

/// Each form's text by name, such as `plan/1`. Backups carry them; no event names them, and no
/// bundle holds them.
///
/// Where two versions of a form meet, one is set aside under its name with `~` and a number, so
/// that neither is lost.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Drafts(pub BTreeMap<String, String>);

impl Drafts {
    /// Those of a file that [`Study::import`] has accepted. `None` if it is a bundle.
    pub fn of_backup(file: &Source) -> Result<Option<Self>> {
        // The rest is skipped, since it may be hundreds of megabytes.
        #[derive(Deserialize)]
        struct Outline {
            vault: Option<serde::de::IgnoredAny>,
            #[serde(default)]
            drafts: Drafts,
        }
        let text = file
            .bytes
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(&file.bytes);
        let outline: Outline = serde_json::from_slice(text)
            .map_err(|error| json::syntax_problem(&error).at(&file.name))?;
        Ok(outline.vault.map(|_| outline.drafts))
    }

    /// Adds the other's texts. Where both have a form, this one's version stays in use.
    pub fn take_in(&mut self, other: Self) {
        for (name, text) in other.0 {
            let form = Self::form_of(&name);
            if self.holds(form, &text) {
                continue;
            }
            match self.0.get(&name) {
                Some(_) => self.set_aside(form, text),
                None => {
                    self.0.insert(name, text);
                }
            }
        }
    }

    /// Keeps a version of a form beside the one in use.
    pub fn set_aside(&mut self, form: &str, text: String) {
        let mut number = 1;
        while self.0.contains_key(&format!("{form}~{number}")) {
            number += 1;
        }
        self.0.insert(format!("{form}~{number}"), text);
    }

    /// The form that a text is a version of. It is the name itself unless the text was set aside.
    pub fn form_of(name: &str) -> &str {
        name.split_once('~').map_or(name, |(form, _)| form)
    }

    fn holds(&self, form: &str, text: &str) -> bool {
        self.0
            .iter()
            .any(|(name, held)| Self::form_of(name) == form && held == text)
    }
}

impl Study {
    /// The whole study, with what was typed for it.
    pub fn backup(&self, drafts: &Drafts) -> String {
        let mut texts = drafts.0.clone();
        for (name, text) in &mut texts {
            if name.starts_with("plan/") {
                remove_secrets(text);
            }
        }
        self.as_bundle(Export::Backup).with_drafts(texts).to_json()
    }
}

/// A plan with a key in it cannot be saved, so it would stay in its form and reach every backup.
fn remove_secrets(typed_plan: &mut String) {
    let Ok(plan) = serde_json::from_str::<Plan>(typed_plan) else {
        return;
    };
    let safe = plan.without_secrets();
    if safe != plan {
        *typed_plan = canonical(&safe);
    }
}
