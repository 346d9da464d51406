//! Taking an export of a chat into a lab.

use sealbook_import::Source;
use sealbook_import::chat::{Chat, ChatOptions, Scene};
use sealbook_ledger::limits::SAFE_INTEGER;
use sealbook_ledger::{Entropy, Hash, Result, Staged, bad_input, refused};
use sealbook_stats::Progress;

use super::{ChatIndex, ImportedChat, IndexedCase, SceneEntry};
use crate::notice::Notice;
use crate::persona::{ChatImport, Lab, LabTransition, Protocol};

/// Scenes are kept in volumes, so that a long chat is not a hundred thousand files.
const VOLUME_BYTES: usize = 1 << 20;

impl ChatImport {
    /// Cuts the chat into scenes and stages them as secrets. Returns the index, and what to tell
    /// the user.
    pub(crate) fn shelve(
        &self,
        files: &[Source],
        lab: Option<&Lab>,
        usual_title: String,
        (staged, entropy): (&mut Staged, &mut Entropy),
        progress: Progress,
    ) -> Result<(ChatIndex, Vec<Notice>)> {
        let options = match lab {
            Some(lab) => lab.later_options(&self.options)?,
            None => self.options.clone(),
        };
        let chat = Chat::read(files, &options)?;
        let person = chat.speaker(&self.person)?;
        if let Some(lab) = lab
            && lab.person != person
        {
            return Err(bad_input!(
                "lab-other-person",
                name = person,
                person = lab.person
            ));
        }

        let mut notes: Vec<Notice> = chat.notes.iter().cloned().map(Notice::Import).collect();
        let mut index = ChatIndex {
            person,
            policy: lab.map_or(&self.policy, |lab| &lab.policy).clone(),
            protocol: lab.is_none().then(|| self.titled_protocol(usual_title)),
            sources: chat.sources.clone(),
            utc_offset_minutes: chat.utc_offset_minutes,
            pseudonyms: options.pseudonyms.len() as u32,
            hides_names: options.hides_names,
            volumes: vec![],
            scenes: vec![],
        };
        let mut scenes = chat.into_scenes(&index.person, &index.policy, &mut |done| {
            progress(0.7 * done)
        })?;
        let known = lab.map_or(0, |lab| lab.drop_known_scenes(&mut scenes));
        if known > 0 {
            notes.push(Notice::KnownScenes { count: known });
        }

        index.stage_scenes(scenes, staged, entropy, progress);
        notes.push(Notice::ChatImported {
            scenes: index.scenes.len(),
            cases: index.scenes.iter().flat_map(SceneEntry::ready).count(),
            person: index.person.clone(),
        });
        Ok((index, notes))
    }

    fn titled_protocol(&self, usual_title: String) -> Protocol {
        let title = match self.protocol.title.trim() {
            "" => usual_title,
            given => given.to_owned(),
        };
        Protocol {
            title,
            ..self.protocol.clone()
        }
    }
}

impl ChatIndex {
    /// Salts each scene, lists it, and stages the volumes. This is the last 30% of an import.
    fn stage_scenes(
        &mut self,
        scenes: Vec<Scene>,
        staged: &mut Staged,
        entropy: &mut Entropy,
        progress: Progress,
    ) {
        let total = scenes.len();
        let mut volume = vec![];
        let mut bytes = 0;
        for scene in scenes {
            // Not canonical JSON, which takes several times as long: nothing ever writes a scene a
            // second time.
            let text = entropy.token() + &serde_json::to_string(&scene).expect("plain data");
            let entry = SceneEntry::of(&scene, Hash::of(&text), self.volumes.len() as u32);
            self.scenes.push(entry);
            bytes += text.len();
            volume.push(text);

            if bytes >= VOLUME_BYTES || self.scenes.len() == total {
                self.volumes.push(staged.secret(&volume, entropy));
                volume.clear();
                bytes = 0;
                progress(0.7 + 0.3 * self.scenes.len() as f64 / total as f64);
            }
        }
    }

    /// Whether an import could have made it.
    fn is_sound(&self) -> bool {
        self.scenes.is_sorted_by_key(|entry| entry.start)
            && self
                .scenes
                .iter()
                .all(|entry| entry.is_sound(self.volumes.len()))
    }
}

impl SceneEntry {
    fn is_sound(&self, volumes: usize) -> bool {
        let cutoffs = self.spots.iter().map(IndexedCase::cutoff);
        let mut times = cutoffs.chain([self.start, self.end]);
        (self.volume as usize) < volumes
            && self.spots.is_sorted_by(|a, b| a.message() < b.message())
            && times.all(|at| at.unsigned_abs() < SAFE_INTEGER)
    }
}

impl LabTransition<'_> {
    pub(crate) fn add_chat(&mut self, export: &ChatIndex) -> Result<()> {
        let lab = &mut self.lab;
        if !export.scenes.iter().any(SceneEntry::has_ready_case) {
            return Err(refused!("lab-no-new-cases"));
        }
        let start = export.scenes[0].start;
        let follows = lab.entries().all(|(_, entry)| entry.end < start);
        let is_first = lab.shelves.is_empty();
        if !follows || !export.is_sound() || export.protocol.is_some() != is_first {
            return Err(refused!("event-inconsistent", key = "scenes"));
        }

        if let Some(protocol) = &export.protocol {
            protocol.check()?;
            lab.person = export.person.clone();
            lab.policy = export.policy.clone();
            lab.protocol = protocol.clone().into();
        }
        let first = lab.scene_count() + 1;
        lab.shelves.push(ImportedChat {
            export: export.clone().into(),
            first,
            imported_at: self.now.to_owned(),
        });
        Ok(())
    }
}

impl Lab {
    /// A later export stays on the lab's clock, and shows no more real names than the last.
    fn later_options(&self, given: &ChatOptions) -> Result<ChatOptions> {
        let Some(ImportedChat { export: last, .. }) = self.shelves.last() else {
            return Ok(given.clone());
        };
        if let Some(known_offset) = last.utc_offset_minutes
            && let Some(given_offset) = given.utc_offset_minutes
            && known_offset != given_offset
        {
            return Err(bad_input!("lab-other-clock"));
        }
        let has_fewer_pseudonyms = given.pseudonyms.len() < last.pseudonyms as usize;
        if !given.hides_names && (last.hides_names || has_fewer_pseudonyms) {
            return Err(bad_input!("lab-fewer-pseudonyms"));
        }
        Ok(ChatOptions {
            utc_offset_minutes: last.utc_offset_minutes.or(given.utc_offset_minutes),
            ..given.clone()
        })
    }

    /// Keeps the scenes that begin after the known chat and a silence, and counts the others.
    fn drop_known_scenes(&self, scenes: &mut Vec<Scene>) -> usize {
        let Some(known_until) = self.entries().map(|(_, entry)| entry.end).max() else {
            return 0;
        };
        let gap_ms = i64::from(self.policy.gap_seconds) * 1000;
        let read = scenes.len();
        scenes.retain(|scene| scene.messages[0].at > known_until + gap_ms);
        read - scenes.len()
    }
}
