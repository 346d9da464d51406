//! A chat's messages, and the cases that the context policy cuts from them.

mod cases;
mod message;
mod messengers;
mod policy;
mod speakers;
pub mod tokens;

use std::collections::BTreeMap;

pub use cases::{CaseKind, CaseStatus, ChatCase, Scene, case_id, fitting, parse_case_id};
pub use message::{ChatMessage, MessageKind, clock, render};
pub use policy::{ContextPolicy, policy_id};
use sealbook_ledger::{Hash, Result, choices};
use sealbook_stats::Progress;
use serde::{Deserialize, Serialize};
use speakers::Speakers;

use crate::chat::messengers::{Import, Room};
pub use crate::chat::messengers::{parse_time, parse_utc_offset};
use crate::table::Source;

choices! {
    /// The order of the three numbers in a date.
    pub enum DateOrder {
        /// Day, month, year.
        Dmy,
        /// Month, day, year.
        Mdy,
        /// Year, month, day.
        Ymd,
    }
}

/// What the user said about the files.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChatOptions {
    /// The files' encoding, where it is not UTF-8.
    pub encoding: Option<String>,
    /// How to read dates that do not say for themselves.
    pub date_order: Option<DateOrder>,
    /// The chat's clock. Times that state a zone of their own are moved to it.
    pub utc_offset_minutes: Option<i32>,
    /// Pseudonyms by real name. Names with one pseudonym become one speaker.
    pub pseudonyms: BTreeMap<String, String>,
    /// Everyone without a pseudonym becomes "Speaker N", by first appearance.
    pub hides_names: bool,
}

/// The messages of a chat's exports, by room, with the pseudonyms put in.
#[derive(Debug, Clone)]
pub struct Chat {
    /// The layouts read, and everything that was assumed or skipped.
    pub notes: Vec<String>,
    /// The hashes of the files.
    pub sources: Vec<Hash>,
    /// `None` when neither the files nor the user gave it.
    pub utc_offset_minutes: Option<i32>,
    /// Some file's times have no seconds.
    pub is_to_the_minute: bool,
    rooms: Vec<Room>,
    speakers: Speakers,
}

impl Chat {
    /// Reads exports of any known messenger, or tables of messages.
    pub fn read(files: &[Source], options: &ChatOptions) -> Result<Chat> {
        let Import {
            mut rooms,
            mut notes,
            utc_offset_minutes,
            is_to_the_minute,
            members,
            ..
        } = Import::read(files, options)?;
        let speakers = Speakers::name(&mut rooms, &members, options, &mut notes)?;
        let sources = files.iter().map(|file| Hash::of(&file.bytes)).collect();
        Ok(Self {
            notes,
            sources,
            utc_offset_minutes,
            is_to_the_minute,
            rooms,
            speakers,
        })
    }

    /// The number of messages in all the rooms, system lines included.
    pub fn message_count(&self) -> usize {
        self.rooms.iter().map(|room| room.messages.len()).sum()
    }

    /// The names as shown, with their numbers of messages, most first.
    pub fn speakers(&self) -> Vec<(String, usize)> {
        self.speakers.counts.clone()
    }

    /// The shown name of whoever has this real name or pseudonym.
    pub fn speaker(&self, typed: &str) -> Result<String> {
        self.speakers.find(typed)
    }

    /// The first messages, room by room, for a preview.
    pub fn first_messages(&self, count: usize) -> Vec<ChatMessage> {
        self.rooms
            .iter()
            .flat_map(|room| &room.messages)
            .take(count)
            .cloned()
            .collect()
    }

    /// Every scene, with or without a case, by its start and then by the order of the rooms.
    pub fn into_scenes(
        self,
        person: &str,
        policy: &ContextPolicy,
        progress: Progress,
    ) -> Result<Vec<Scene>> {
        policy.check()?;
        let person = self.speaker(person)?;
        cases::scenes(self.rooms, &person, policy, progress)
    }
}
