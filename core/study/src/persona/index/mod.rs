//! A chat in the ledger: a public index of scenes, and their texts in the vault until a step opens
//! them.
//!
//! Each scene is stored once, whatever the number of its cases, so storage grows with the chat and
//! no faster.

mod import;
mod vault;

use std::sync::Arc;

use sealbook_import::chat::{
    CaseKind, CaseStatus, ChatCase, ContextPolicy, Scene, case_id, parse_case_id,
};
use sealbook_ledger::{Hash, choices, strict};

pub use self::vault::Vault;
use super::{Lab, Protocol};

strict! {
    /// What is public of one export of a chat.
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

    /// A scene without its texts.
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
    /// Whether a run can use a case, or else why not.
    pub enum CaseReadiness { Ready, Media, EmptyContext, ContextOverflow }
}

/// One export, with its place among the lab's scenes.
#[derive(Debug, Clone)]
pub struct ImportedChat {
    pub export: Arc<ChatIndex>,
    /// The number of its first scene.
    pub first: u32,
    /// `available_at` of all its messages.
    pub imported_at: String,
}

/// A scene that has left the vault, and when it did.
#[derive(Debug, Clone)]
pub struct OpenedScene {
    /// `None` when withheld.
    pub scene: Option<Arc<Scene>>,
    pub at: String,
}

impl IndexedCase {
    fn of(scene: &Scene, case: &ChatCase) -> Self {
        let readiness = match (case.task, case.status) {
            (CaseKind::Media, _) => CaseReadiness::Media,
            (_, CaseStatus::EmptyContext) => CaseReadiness::EmptyContext,
            (_, CaseStatus::ContextOverflow) => CaseReadiness::ContextOverflow,
            _ => CaseReadiness::Ready,
        };
        let cutoff = scene.messages[case.message as usize].at;
        Self(case.message, cutoff, readiness)
    }

    /// The position in its scene of the message that is to be predicted.
    pub fn message(&self) -> u32 {
        self.0
    }

    /// The time from which the chat is hidden from its prediction.
    pub fn cutoff(&self) -> i64 {
        self.1
    }

    /// Whether a run can use it.
    pub fn readiness(&self) -> CaseReadiness {
        self.2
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

    /// The cases that a run can use.
    pub fn ready(&self) -> impl Iterator<Item = &IndexedCase> {
        self.spots
            .iter()
            .filter(|spot| spot.readiness() == CaseReadiness::Ready)
    }

    pub(super) fn has_ready_case(&self) -> bool {
        self.ready().next().is_some()
    }

    fn describes(&self, scene: &Scene) -> bool {
        scene.is_sound() && Self::of(scene, self.hash, self.volume) == *self
    }
}

impl Lab {
    /// How many scenes have been imported. They are numbered from 1.
    pub fn scene_count(&self) -> u32 {
        self.shelves.last().map_or(0, |shelf| {
            shelf.first - 1 + shelf.export.scenes.len() as u32
        })
    }

    /// Every scene's number and entry, in time order.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (u32, &SceneEntry)> {
        (1..=self.scene_count()).map(|number| (number, self.entry(number)))
    }

    fn shelf(&self, scene: u32) -> &ImportedChat {
        self.shelves
            .iter()
            .rfind(|shelf| shelf.first <= scene)
            .expect("a scene of the lab")
    }

    /// The entry of a scene that is known to be the lab's.
    pub fn entry(&self, scene: u32) -> &SceneEntry {
        let shelf = self.shelf(scene);
        &shelf.export.scenes[(scene - shelf.first) as usize]
    }

    /// A case's scene and its entry there. `None` if the lab has no such case.
    pub(super) fn spot(&self, case: &str) -> Option<(u32, IndexedCase)> {
        let (scene, message) = parse_case_id(case)?;
        if scene > self.scene_count() {
            return None;
        }
        let spots = &self.entry(scene).spots;
        let index = spots
            .binary_search_by_key(&message, IndexedCase::message)
            .ok()?;
        Some((scene, spots[index]))
    }

    pub(super) fn is_revealed(&self, case: &str) -> bool {
        self.spot(case)
            .is_some_and(|(scene, _)| self.opened.contains_key(&scene))
    }

    /// The scene and the cutoff of a case that is known to be the lab's.
    pub fn place(&self, case: &str) -> (u32, i64) {
        let (scene, spot) = self.spot(case).expect("a case of the lab");
        (scene, spot.cutoff())
    }

    /// The scene of a case that is known to be the lab's.
    pub fn scene_of(&self, case: &str) -> u32 {
        self.place(case).0
    }

    /// The cutoff of a case that is known to be the lab's.
    pub fn cutoff_of(&self, case: &str) -> i64 {
        self.place(case).1
    }

    /// A scene's cases are one cluster.
    pub(super) fn cluster_of(&self, case: &str) -> String {
        format!("s{}", self.scene_of(case))
    }

    pub(crate) fn ready_cases(&self, scene: u32) -> impl Iterator<Item = String> {
        self.entry(scene)
            .ready()
            .map(move |spot| case_id(scene, spot.message()))
    }

    /// A scene's texts. `None` while it is in the vault, and where it is withheld.
    pub fn opened_scene(&self, scene: u32) -> Option<Arc<Scene>> {
        self.opened.get(&scene)?.scene.clone()
    }

    /// When the lab had a scene, on the chat's clock. `None` where that clock's zone is unknown.
    pub fn available_at(&self, scene: u32) -> Option<i64> {
        let shelf = self.shelf(scene);
        let imported_at: jiff::Timestamp = shelf.imported_at.parse().ok()?;
        let offset_ms = i64::from(shelf.export.utc_offset_minutes?) * 60_000;
        Some(imported_at.as_millisecond() + offset_ms)
    }
}

/// Finds a case, by its id, in the scene that is known to have it.
pub fn case_in<'a>(scene: &'a Scene, id: &str) -> &'a ChatCase {
    let message = parse_case_id(id).map(|(_, message)| message);
    scene
        .cases
        .iter()
        .find(|case| Some(case.message) == message)
        .expect("a scene agrees with its entry")
}
