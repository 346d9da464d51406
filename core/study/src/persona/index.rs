//! A chat in the ledger: a public index of scenes, and their texts in the vault until a step opens
//! them.
//!
//! Each scene is stored once, whatever the number of its cases, so storage grows with the chat and
//! no faster.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Slot;
use std::sync::Arc;

use sealbook_import::Source;
use sealbook_import::chat::{
    CaseKind, CaseStatus, Chat, ChatCase, ChatOptions, ContextPolicy, Scene, case_id, parse_case_id,
};
use sealbook_ledger::{
    Blobs, Entropy, Hash, Lookup, Result, Staged, bad_input, choices, refused, strict,
};
use sealbook_stats::Progress;

use super::{ChatImport, Lab, LabTransition, Protocol};
use crate::notice::Notice;

/// Scenes are kept in volumes, so that a long chat is not a hundred thousand files.
const VOLUME_BYTES: usize = 1 << 20;

strict! {
    pub struct ChatIndex {
        pub person: String,
        pub policy: ContextPolicy,
        /// With the first export only.
        pub protocol: Option<Protocol>,
        pub sources: Vec<Hash>,
        pub utc_offset_minutes: Option<i32>,
        /// How many pseudonyms were given, and whether all other names were hidden.
        pub pseudonyms: u32,
        pub(crate) hides_names: bool,
        /// Secrets, each a list of salted scenes.
        pub(crate) volumes: Vec<Hash>,
        pub scenes: Vec<SceneEntry>,
    }

    pub struct SceneEntry {
        pub hash: Hash,
        pub volume: u32,
        pub start: i64,
        pub end: i64,
        pub messages: u32,
        pub spots: Vec<IndexedCase>,
    }

    /// A case without its texts: its target's position in the scene, its cutoff, and whether a run
    /// can use it.
    #[derive(Copy)]
    pub struct IndexedCase(pub u32, pub i64, pub CaseReadiness);
}

choices! {
    pub enum CaseReadiness { Ready, Media, EmptyContext, ContextOverflow }
}

#[derive(Debug, Clone)]
pub struct ImportedChat {
    pub export: Arc<ChatIndex>,
    /// The number of its first scene.
    pub first: u32,
    /// `available_at` of all its messages.
    pub imported_at: String,
}

#[derive(Debug, Clone)]
pub struct OpenedScene {
    /// `None` when withheld.
    pub scene: Option<Arc<Scene>>,
    pub at: String,
}

impl IndexedCase {
    fn of(scene: &Scene, case: &ChatCase) -> Self {
        let standing = match (case.task, case.status) {
            (CaseKind::Media, _) => CaseReadiness::Media,
            (_, CaseStatus::EmptyContext) => CaseReadiness::EmptyContext,
            (_, CaseStatus::ContextOverflow) => CaseReadiness::ContextOverflow,
            _ => CaseReadiness::Ready,
        };
        Self(
            case.message,
            scene.messages[case.message as usize].at,
            standing,
        )
    }
}

impl SceneEntry {
    fn of(scene: &Scene, hash: Hash, volume: u32) -> Self {
        let start = scene.messages[0].at;
        let end = scene.messages[scene.messages.len() - 1].at;
        let spots = scene
            .cases
            .iter()
            .map(|case| IndexedCase::of(scene, case))
            .collect();
        Self {
            hash,
            volume,
            start,
            end,
            messages: scene.messages.len() as u32,
            spots,
        }
    }

    pub fn ready(&self) -> impl Iterator<Item = &IndexedCase> {
        self.spots
            .iter()
            .filter(|spot| spot.2 == CaseReadiness::Ready)
    }
}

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
        let options = lab.map_or_else(
            || Ok(self.options.clone()),
            |lab| lab.later_options(&self.options),
        )?;
        let chat = Chat::read(files, &options)?;
        let person = chat.speaker(&self.person)?;
        let policy = lab.map_or(&self.policy, |lab| &lab.policy).clone();
        if let Some(lab) = lab.filter(|lab| lab.person != person) {
            return Err(bad_input!(
                "lab-other-person",
                name = person,
                person = lab.person
            ));
        }
        let mut notes: Vec<Notice> = chat.notes.iter().cloned().map(Notice::Import).collect();
        let sources = chat.sources.clone();
        let utc_offset_minutes = chat.utc_offset_minutes;
        let mut scenes = chat.into_scenes(&person, &policy, &mut |done| progress(0.7 * done))?;
        let read = scenes.len();
        let known_until = lab.and_then(|lab| lab.entries().map(|(_, entry)| entry.end).max());
        scenes.retain(|scene| {
            known_until
                .is_none_or(|end| scene.messages[0].at > end + i64::from(policy.gap_seconds) * 1000)
        });
        notes.extend((scenes.len() < read).then(|| Notice::KnownScenes {
            count: read - scenes.len(),
        }));

        let mut entries = vec![];
        let mut volumes = vec![];
        let mut volume = vec![];
        let mut bytes = 0;
        let total = scenes.len();
        for scene in scenes {
            // Not canonical JSON, which takes several times as long: nothing ever writes a scene a
            // second time.
            let text = entropy.token() + &serde_json::to_string(&scene).expect("plain data");
            entries.push(SceneEntry::of(
                &scene,
                Hash::of(&text),
                volumes.len() as u32,
            ));
            bytes += text.len();
            volume.push(text);
            if bytes >= VOLUME_BYTES || entries.len() == total {
                volumes.push(staged.secret(&std::mem::take(&mut volume), entropy));
                progress(0.7 + 0.3 * entries.len() as f64 / total as f64);
                bytes = 0;
            }
        }
        let cases: usize = entries.iter().map(|entry| entry.ready().count()).sum();
        notes.push(Notice::ChatImported {
            scenes: total,
            cases,
            person: person.clone(),
        });
        let title = Some(self.protocol.title.trim())
            .filter(|title| !title.is_empty())
            .map_or(usual_title, str::to_owned);
        let protocol = lab.is_none().then(|| Protocol {
            title,
            ..self.protocol.clone()
        });
        let pseudonyms = options.pseudonyms.len() as u32;
        let hides_names = options.hides_names;
        let scenes = entries;
        Ok((
            ChatIndex {
                person,
                policy,
                protocol,
                sources,
                utc_offset_minutes,
                pseudonyms,
                hides_names,
                volumes,
                scenes,
            },
            notes,
        ))
    }
}

impl LabTransition<'_> {
    pub(super) fn add_chat(&mut self, export: &ChatIndex) -> Result<()> {
        let lab = &mut self.lab;
        if !export
            .scenes
            .iter()
            .any(|entry| entry.ready().next().is_some())
        {
            return Err(refused!("lab-no-new-cases"));
        }
        let is_sound = |entry: &SceneEntry| {
            let times = [entry.start, entry.end]
                .into_iter()
                .chain(entry.spots.iter().map(|spot| spot.1));
            (entry.volume as usize) < export.volumes.len()
                && entry.spots.is_sorted_by(|a, b| a.0 < b.0)
                && times
                    .into_iter()
                    .all(|at| at.unsigned_abs() < sealbook_ledger::limits::SAFE_INTEGER)
        };
        let follows = lab
            .entries()
            .all(|(_, entry)| entry.end < export.scenes[0].start);
        let is_ordered = export.scenes.is_sorted_by_key(|entry| entry.start)
            && export.scenes.iter().all(is_sound);
        if !follows || !is_ordered || export.protocol.is_some() != lab.shelves.is_empty() {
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

    pub(super) fn open_scenes(&mut self, scenes: impl IntoIterator<Item = u32>) -> Result<()> {
        for number in scenes {
            if self.lab.opened.contains_key(&number) {
                continue;
            }
            let scene = (self.read_scene)(&self.lab, number)?;
            let entry = self.lab.entry(number);
            if scene.as_ref().is_some_and(|own| {
                !own.is_sound() || SceneEntry::of(own, entry.hash, entry.volume) != *entry
            }) {
                return Err(refused!("event-inconsistent", key = "opened"));
            }
            self.opens.push(entry.hash);
            self.lab.lacks_texts |= scene.is_none();
            self.lab.opened.insert(
                number,
                OpenedScene {
                    scene: scene.map(Arc::new),
                    at: self.now.to_owned(),
                },
            );
        }
        Ok(())
    }
}

impl Lab {
    /// A later export stays on the lab's clock, and shows no more real names than the last.
    fn later_options(&self, given: &ChatOptions) -> Result<ChatOptions> {
        let Some(ImportedChat { export: last, .. }) = self.shelves.last() else {
            return Ok(given.clone());
        };
        if last
            .utc_offset_minutes
            .zip(given.utc_offset_minutes)
            .is_some_and(|(own, given)| own != given)
        {
            return Err(bad_input!("lab-other-clock"));
        }
        if !given.hides_names
            && (last.hides_names || given.pseudonyms.len() < last.pseudonyms as usize)
        {
            return Err(bad_input!("lab-fewer-pseudonyms"));
        }
        Ok(ChatOptions {
            utc_offset_minutes: last.utc_offset_minutes.or(given.utc_offset_minutes),
            ..given.clone()
        })
    }

    pub fn scene_count(&self) -> u32 {
        self.shelves.last().map_or(0, |shelf| {
            shelf.first - 1 + shelf.export.scenes.len() as u32
        })
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (u32, &SceneEntry)> {
        (1..=self.scene_count()).map(|number| (number, self.entry(number)))
    }

    pub(super) fn shelf(&self, scene: u32) -> &ImportedChat {
        self.shelves
            .iter()
            .rfind(|shelf| shelf.first <= scene)
            .expect("a scene of the lab")
    }

    pub fn entry(&self, scene: u32) -> &SceneEntry {
        let shelf = self.shelf(scene);
        &shelf.export.scenes[(scene - shelf.first) as usize]
    }

    pub(super) fn spot(&self, case: &str) -> Option<(u32, IndexedCase)> {
        let (scene, message) =
            parse_case_id(case).filter(|(scene, _)| *scene <= self.scene_count())?;
        let spots = &self.entry(scene).spots;
        Some((
            scene,
            spots[spots.binary_search_by_key(&message, |spot| spot.0).ok()?],
        ))
    }

    pub(super) fn revealed_spot(&self, case: &str) -> Option<(u32, IndexedCase)> {
        self.spot(case)
            .filter(|(scene, _)| self.opened.contains_key(scene))
    }

    /// The scene and the cutoff of a case that is known to be the lab's.
    pub fn place(&self, case: &str) -> (u32, i64) {
        self.spot(case)
            .map(|(scene, spot)| (scene, spot.1))
            .expect("a case of the lab")
    }

    pub(crate) fn ready_cases(&self, scene: u32) -> impl Iterator<Item = String> {
        self.entry(scene)
            .ready()
            .map(move |spot| case_id(scene, spot.0))
    }

    pub fn opened_scene(&self, scene: u32) -> Option<Arc<Scene>> {
        self.opened.get(&scene)?.scene.clone()
    }

    /// When the lab had a scene, on the chat's clock. `None` where that clock's zone is unknown.
    pub fn available_at(&self, scene: u32) -> Option<i64> {
        let ImportedChat {
            export,
            imported_at,
            ..
        } = self.shelf(scene);
        Some(
            imported_at
                .parse::<jiff::Timestamp>()
                .ok()?
                .as_millisecond()
                + i64::from(export.utc_offset_minutes?) * 60_000,
        )
    }
}

pub fn case_in<'a>(scene: &'a Scene, case: &str) -> &'a ChatCase {
    let message = parse_case_id(case).map(|(_, message)| message);
    scene
        .cases
        .iter()
        .find(|own| Some(own.message) == message)
        .expect("a scene agrees with its entry")
}

/// Reads scenes out of the secrets, each volume once.
pub struct Vault<'a> {
    secrets: &'a Blobs,
    volumes: BTreeMap<Hash, Blobs>,
}

impl<'a> Vault<'a> {
    pub fn new(secrets: &'a Blobs) -> Self {
        Self {
            secrets,
            volumes: BTreeMap::new(),
        }
    }

    /// The scene, and its blob.
    pub fn scene(&mut self, lab: &Lab, number: u32) -> Result<(Scene, &String)> {
        let entry = lab.entry(number);
        let lacking = || refused!("lab-vault-lacks-chat");
        let volume = match self
            .volumes
            .entry(lab.shelf(number).export.volumes[entry.volume as usize])
        {
            Slot::Occupied(slot) => slot.into_mut(),
            Slot::Vacant(slot) => {
                let texts: Vec<String> = Lookup(&[self.secrets])
                    .salted(*slot.key())?
                    .ok_or_else(lacking)?;
                slot.insert(
                    texts
                        .into_iter()
                        .map(|text| (Hash::of(&text), text))
                        .collect(),
                )
            }
        };
        let scene: Scene = Lookup(&[volume]).salted(entry.hash)?.ok_or_else(lacking)?;
        match scene.is_sound() && SceneEntry::of(&scene, entry.hash, entry.volume) == *entry {
            true => Ok((scene, &volume[&entry.hash])),
            false => Err(lacking()),
        }
    }
}
