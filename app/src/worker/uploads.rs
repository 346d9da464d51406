//! Files that were dropped and are not part of a study yet.
//!
//! Files for a look, such as a quick compare, belong to their tab. Those on their way into a study
//! are shared by all tabs, as the form beside them is.

use std::collections::BTreeSet;

use js_sys::{Array, Uint8Array};
use sealbook_core::view::Preview;
use sealbook_core::{CompareOptions, Source};
use sealbook_import::media::{has_media_ending, has_table_ending};
use sealbook_messages::code;
use wasm_bindgen::JsValue;

use super::host::global;
use crate::protocol::UploadSlot;
use crate::storage::{Storage, Write};

const STORAGE: Storage = Storage::STUDIES;

/// Beside a slot's files. It changes with every filling, so a tab can tell that its copy is out of
/// date.
const STAMP: &str = "stamp";

/// When each tab last filled a slot. No tab says that it has closed, so its files go after a time.
const TABS: &str = "tray/tabs/";
const KEPT_FOR_MS: f64 = 7.0 * 24.0 * 3600.0 * 1000.0;

#[derive(Default)]
pub struct Uploads {
    /// The page's name for its tab, which outlasts a reload.
    pub tab: String,
    /// The slot last used stays in memory.
    held: Option<HeldUpload>,
}

struct HeldUpload {
    slot: UploadSlot,
    stamp: Option<f64>,
    files: Vec<Source>,
}

impl Uploads {
    pub async fn fill(&mut self, slot: UploadSlot, files: Vec<Source>) {
        if !is_offline_checker() {
            self.store(slot, &files).await;
        }
        self.held = Some(HeldUpload {
            slot,
            stamp: self.stamp(slot).await,
            files,
        });
    }

    pub async fn clear(&mut self, slot: UploadSlot) {
        self.fill(slot, Vec::new()).await;
    }

    pub async fn files(&mut self, slot: UploadSlot) -> &[Source] {
        let stamp = self.stamp(slot).await;
        let is_current =
            |held: &HeldUpload| held.slot == slot && (held.stamp == stamp || is_of_one_tab(slot));
        let held = match self.held.take().filter(is_current) {
            Some(held) => held,
            None => HeldUpload {
                slot,
                stamp,
                files: self.stored(slot).await,
            },
        };
        &self.held.insert(held).files
    }

    /// The files to compare once more are dropped: with the earlier ones, if each side is only half
    /// a comparison.
    pub async fn joined_for_compare(&mut self, dropped: Vec<Source>) -> Vec<Source> {
        let problem = |files: &[Source]| {
            Preview::of_compare(files, &CompareOptions::default())
                .reading
                .err()
        };
        let earlier = self.files(UploadSlot::Compare).await;
        let is_repeated = earlier
            .iter()
            .any(|held| dropped.iter().any(|file| file.bytes == held.bytes));
        if earlier.len() != 1 || dropped.is_empty() || is_repeated {
            return dropped;
        }
        let Some(earlier_problem) = problem(earlier) else {
            return dropped;
        };
        let Some(dropped_problem) = problem(&dropped) else {
            return dropped;
        };

        let mut joined = earlier.to_vec();
        for file in &dropped {
            // Runs are often saved under one name in different folders, and every paste has the
            // same name.
            let mut file = file.clone();
            if file.name == joined[0].name {
                file.name = format!("2-{}", file.name);
            }
            joined.push(file);
        }
        let are_halves =
            earlier_problem.code == "one-condition" && dropped_problem.code == "one-condition";
        if are_halves || problem(&joined).is_none() {
            joined
        } else {
            dropped
        }
    }

    /// A dialog gives one folder at a time, and no table with it. So media join the earlier files,
    /// but for those of the same folder, and a table joins the earlier media.
    pub async fn joined_with_media(
        &mut self,
        slot: UploadSlot,
        dropped: Vec<Source>,
    ) -> Vec<Source> {
        let is_table =
            |file: &Source| has_table_ending(&file.name) && !file.name.ends_with(".json");
        let has_media = dropped.iter().any(holds_media);
        if dropped.is_empty() || (has_media && dropped.iter().any(is_table)) {
            return dropped;
        }
        let replaced: BTreeSet<String> = dropped
            .iter()
            .filter(|file| holds_media(file))
            .map(origin_of)
            .collect();
        let stays = |file: &Source| {
            if holds_media(file) {
                !replaced.contains(&origin_of(file))
            } else {
                has_media && !dropped.iter().any(|new| new.name == file.name)
            }
        };
        self.files(slot).await;
        let mut files = self.held.take().map(|held| held.files).unwrap_or_default();
        files.retain(stays);
        files.extend(dropped);
        files
    }

    /// The stored copy only serves a reload, so work goes on without it. An older copy must not
    /// stay behind.
    async fn store(&self, slot: UploadSlot, files: &[Source]) {
        let key = self.key(slot);
        let now = js_sys::Date::now();
        let mut removals = vec![Write::DeleteUnder(key.clone())];
        for (tab, filled_at) in STORAGE.read(TABS).await.unwrap_or_default() {
            if filled_at
                .as_f64()
                .is_none_or(|filled_at| now - filled_at > KEPT_FOR_MS)
            {
                removals.push(Write::DeleteUnder(format!("tray/tab/{tab}")));
                removals.push(Write::DeleteUnder(format!("{TABS}{tab}")));
            }
        }
        let _ = STORAGE.write(removals).await;
        if files.is_empty() {
            return;
        }

        let mut records = vec![Write::Put(format!("{key}{STAMP}"), now.into())];
        if is_of_one_tab(slot) {
            records.push(Write::Put(format!("{TABS}{}/", self.tab), now.into()));
        }
        for (index, file) in files.iter().enumerate() {
            let record = Array::of3(
                &file.name.as_str().into(),
                &Uint8Array::from(file.bytes.as_slice()),
                &file.unpacked.as_deref().into(),
            );
            records.push(Write::Put(format!("{key}{index:06}"), record.into()));
        }
        let _ = STORAGE.write(records).await;
    }

    async fn stored(&self, slot: UploadSlot) -> Vec<Source> {
        let mut files = Vec::new();
        for (key, record) in read(&self.key(slot)).await {
            if key == STAMP {
                continue;
            }
            let record = Array::from(&record);
            let name = record.get(0).as_string().unwrap_or_default();
            let mut file = Source::new(name, Uint8Array::new(&record.get(1)).to_vec());
            file.unpacked = record.get(2).as_string();
            files.push(file);
        }
        files
    }

    async fn stamp(&self, slot: UploadSlot) -> Option<f64> {
        let records = read(&format!("{}{STAMP}", self.key(slot))).await;
        let (_, stamp) = records.first()?;
        stamp.as_f64()
    }

    fn key(&self, slot: UploadSlot) -> String {
        match slot {
            UploadSlot::Import(place, purpose) => {
                format!("tray/{}/{}/", place.path(), code(&purpose))
            }
            UploadSlot::LaterChat(study) => format!("tray/{study}/chat/"),
            other if is_of_one_tab(other) => format!("tray/tab/{}/{}/", self.tab, code(&other)),
            other => format!("tray/{}/", code(&other)),
        }
    }
}

fn holds_media(file: &Source) -> bool {
    has_media_ending(&file.name) || is_archive(file)
}

fn is_archive(file: &Source) -> bool {
    file.name.to_lowercase().ends_with(".zip")
}

/// The archive that a file is, or the folder that it came in.
fn origin_of(file: &Source) -> String {
    match file.name.rsplit_once('/') {
        _ if is_archive(file) => file.name.clone(),
        Some((folder, _)) => folder.to_owned(),
        None => String::new(),
    }
}

fn is_of_one_tab(slot: UploadSlot) -> bool {
    matches!(
        slot,
        UploadSlot::Compare
            | UploadSlot::Check
            | UploadSlot::Agree
            | UploadSlot::Judge
            | UploadSlot::Calibration
    )
}

async fn read(prefix: &str) -> Vec<(String, JsValue)> {
    if is_offline_checker() {
        return Vec::new();
    }
    STORAGE.read(prefix).await.unwrap_or_default()
}

/// Pages on a disk may share their storage, and one reviewer's zip must not show the bundle of
/// another.
fn is_offline_checker() -> bool {
    let location = js_sys::Reflect::get(&global(), &"location".into());
    let protocol =
        location.and_then(|location| js_sys::Reflect::get(&location, &"protocol".into()));
    protocol.is_ok_and(|protocol| protocol == "blob:")
}
