//! Who speaks in a chat, and under which name they are shown.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use sealbook_ledger::{Problem, Result, bad_input};
use sealbook_messages::{excerpt, some_of, tr};

use super::{ChatOptions, MessageKind};
use crate::chat::messengers::{Room, tidy_name};

#[derive(Debug, Clone)]
pub(super) struct Speakers {
    /// Shown names, most messages first.
    pub counts: Vec<(String, usize)>,
    /// Shown names by real name, where they differ.
    aliases: BTreeMap<String, String>,
}

impl Speakers {
    /// Puts the pseudonyms in. `members` are people whom the export names, whether they speak or
    /// not.
    pub fn name(
        rooms: &mut [Room],
        members: &[String],
        options: &ChatOptions,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let real = count(rooms);
        let aliases = aliases(rooms, &real, members, options)?;
        if aliases.is_empty() {
            return Ok(Self::new(real, aliases));
        }
        rename(rooms, &aliases);
        let shown = count(rooms);
        notes.push(tr!("chat-note-pseudonyms"));
        if shown.len() < real.len() {
            notes.push(tr!(
                "chat-note-speakers-joined",
                before = real.len(),
                after = shown.len()
            ));
        }
        Ok(Self::new(shown, aliases))
    }

    fn new(mut counts: Vec<(String, usize)>, aliases: BTreeMap<String, String>) -> Self {
        counts.sort_by_key(|(_, count)| Reverse(*count));
        Self { counts, aliases }
    }

    pub fn find(&self, typed: &str) -> Result<String> {
        let shown: BTreeSet<&String> = self.counts.iter().map(|(name, _)| name).collect();
        let real = self
            .aliases
            .iter()
            .filter(|(_, alias)| shown.contains(alias));
        let names: Vec<_> = shown.iter().map(|&name| (name, name)).chain(real).collect();
        meant(typed, &names)
            .cloned()
            .ok_or_else(|| unknown(typed, &self.counts))
    }
}

/// In the order of their first messages.
fn count(rooms: &[Room]) -> Vec<(String, usize)> {
    let mut found = FxHashMap::default();
    let spoken = rooms
        .iter()
        .flat_map(|room| &room.messages)
        .filter(|message| message.kind != MessageKind::System);
    for (index, message) in spoken.enumerate() {
        let (first, count) = found
            .entry(message.speaker.as_str())
            .or_insert(((message.at, index), 0));
        *first = (*first).min((message.at, index));
        *count += 1;
    }
    let mut found: Vec<_> = found.into_iter().collect();
    found.sort_by_key(|(_, (first, _))| *first);
    found
        .into_iter()
        .map(|(name, (_, count))| (name.to_owned(), count))
        .collect()
}

fn aliases(
    rooms: &[Room],
    speakers: &[(String, usize)],
    members: &[String],
    options: &ChatOptions,
) -> Result<BTreeMap<String, String>> {
    let everyone: Vec<_> = speakers
        .iter()
        .map(|(name, _)| name)
        .chain(members)
        .map(|name| (name, name))
        .collect();
    let is_mentioned = |name: &String| {
        let mut messages = rooms.iter().flat_map(|room| &room.messages);
        !name.is_empty()
            && messages
                .any(|message| message.kind == MessageKind::System && message.text.contains(name))
    };
    let mut aliases = BTreeMap::new();
    for (typed, alias) in &options.pseudonyms {
        let name = meant(typed, &everyone)
            .cloned()
            .or_else(|| Some(tidy_name(typed)).filter(is_mentioned));
        let name = name.ok_or_else(|| unknown(typed, speakers))?;
        let alias = tidy_name(alias);
        if alias.is_empty() {
            return Err(bad_input!(
                "chat-pseudonym-blank",
                name = excerpt(typed, 60)
            ));
        }
        aliases.insert(name, alias);
    }
    if options.hides_names {
        let taken: BTreeSet<String> = aliases.values().cloned().collect();
        let mut free = (1..)
            .map(|number: usize| format!("Speaker {number}"))
            .filter(|name| !taken.contains(name));
        for (name, _) in everyone {
            aliases
                .entry(name.clone())
                .or_insert_with(|| free.next().unwrap_or_default());
        }
    }
    Ok(aliases)
}

/// What an exact spelling stands for, or else a loose one that stands for only one thing.
fn meant<'a>(typed: &str, names: &[(&String, &'a String)]) -> Option<&'a String> {
    let typed = tidy_name(typed);
    if let Some((_, exact)) = names.iter().find(|(name, _)| **name == typed) {
        return Some(exact);
    }
    // WhatsApp puts a tilde before someone who is not a contact.
    let loose = |name: &str| name.trim_start_matches(['~', ' ']).to_lowercase();
    let mut fitting = names
        .iter()
        .filter(|(name, _)| loose(name) == loose(&typed))
        .map(|(_, meaning)| *meaning);
    fitting
        .next()
        .filter(|first| fitting.all(|other| other == *first))
}

fn unknown(typed: &str, speakers: &[(String, usize)]) -> Problem {
    let mut speakers: Vec<_> = speakers.iter().collect();
    speakers.sort_by_key(|(_, count)| Reverse(*count));
    let known = some_of(speakers.into_iter().map(|(name, _)| name));
    bad_input!(
        "chat-speaker-unknown",
        name = excerpt(typed, 60),
        known = known
    )
}

type ByInitial<'a> = FxHashMap<char, Vec<(&'a str, &'a str)>>;

/// A room is often called after the other person, so its name changes too.
fn rename(rooms: &mut [Room], aliases: &BTreeMap<String, String>) {
    let mut by_initial = ByInitial::default();
    // Backwards, a name comes before any shorter one that it starts with.
    for (name, alias) in aliases.iter().rev() {
        for spelling in [name.as_str()].into_iter().chain(name.strip_prefix("~ ")) {
            by_initial
                .entry(spelling.chars().next().unwrap_or_default())
                .or_default()
                .push((spelling, alias));
        }
    }
    for room in rooms {
        room.name = replace_names(&room.name, &by_initial);
        for message in &mut room.messages {
            if message.kind == MessageKind::System {
                message.text = replace_names(&message.text, &by_initial);
            } else if let Some(alias) = aliases.get(&message.speaker) {
                message.speaker.clone_from(alias);
            }
        }
    }
}

/// Whole words only, but Korean joins its particles to a name.
fn replace_names(text: &str, by_initial: &ByInitial) -> String {
    let is_in_word =
        |letter: char| letter.is_lowercase() || letter.is_uppercase() || letter.is_numeric();
    let mut replaced = String::new();
    let mut rest = text;
    while let Some(initial) = rest.chars().next() {
        let starts_word = !text[..text.len() - rest.len()].ends_with(char::is_alphanumeric);
        let mut names = by_initial
            .get(&initial)
            .filter(|_| starts_word)
            .into_iter()
            .flatten();
        let found = names.find(|(name, _)| {
            rest.strip_prefix(name)
                .is_some_and(|after| !after.starts_with(is_in_word))
        });
        let letter = &rest[..initial.len_utf8()];
        let (name, alias) = found.copied().unwrap_or((letter, letter));
        replaced.push_str(alias);
        rest = &rest[name.len()..];
    }
    replaced
}
