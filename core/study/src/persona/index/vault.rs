//! Reading scenes out of the vault, and opening them for good.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use sealbook_import::chat::Scene;
use sealbook_ledger::{Blobs, Hash, Lookup, Problem, Result, refused};

use super::OpenedScene;
use crate::persona::{Lab, LabTransition};

/// Reads scenes out of the secrets, each volume once.
pub struct Vault<'a> {
    secrets: &'a Blobs,
    volumes: BTreeMap<Hash, Blobs>,
}

impl<'a> Vault<'a> {
    /// Starts with no volume read.
    pub fn new(secrets: &'a Blobs) -> Self {
        Self {
            secrets,
            volumes: BTreeMap::new(),
        }
    }

    /// Reads a scene, and gives it with its blob.
    pub fn scene(&mut self, lab: &Lab, number: u32) -> Result<(Scene, &String)> {
        let entry = lab.entry(number);
        let volume = self.volume(lab.shelf(number).export.volumes[entry.volume as usize])?;
        let scene: Scene = Lookup(&[volume]).salted(entry.hash)?.ok_or_else(lacking)?;
        if !entry.describes(&scene) {
            return Err(lacking());
        }
        Ok((scene, &volume[&entry.hash]))
    }

    fn volume(&mut self, hash: Hash) -> Result<&Blobs> {
        match self.volumes.entry(hash) {
            Entry::Occupied(read) => Ok(read.into_mut()),
            Entry::Vacant(unread) => {
                let texts: Vec<String> =
                    Lookup(&[self.secrets]).salted(hash)?.ok_or_else(lacking)?;
                let by_hash = texts.into_iter().map(|text| (Hash::of(&text), text));
                Ok(unread.insert(by_hash.collect()))
            }
        }
    }
}

fn lacking() -> Problem {
    refused!("lab-vault-lacks-chat")
}

impl LabTransition<'_> {
    pub(crate) fn open_scenes(&mut self, scenes: impl IntoIterator<Item = u32>) -> Result<()> {
        for number in scenes {
            if self.lab.opened.contains_key(&number) {
                continue;
            }
            let scene = (self.read_scene)(&self.lab, number)?;
            let entry = self.lab.entry(number);
            if scene.as_ref().is_some_and(|scene| !entry.describes(scene)) {
                return Err(refused!("event-inconsistent", key = "opened"));
            }

            self.opens.push(entry.hash);
            self.lab.lacks_texts |= scene.is_none();
            let opened = OpenedScene {
                scene: scene.map(Arc::new),
                at: self.now.to_owned(),
            };
            self.lab.opened.insert(number, opened);
        }
        Ok(())
    }
}
