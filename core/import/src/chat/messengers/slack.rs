//! A Slack export, zipped or unpacked: the list of users, and for each conversation a folder with a
//! file for each day.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use sealbook_ledger::Result;
use sealbook_messages::tr;
use serde_json::Value;

use super::names::Accounts;
use super::{Import, Room, base_name, normalised, stamps};
use crate::chat::{ChatMessage, MessageKind};
use crate::table::{Source, path_of};
use crate::tools::each_record;

const USER_LISTS: [&str; 2] = ["users.json", "org_users.json"];
const OTHER_LISTS: [&str; 7] = [
    "channels.json",
    "groups.json",
    "dms.json",
    "mpims.json",
    "canvases.json",
    "integration_logs.json",
    "file_conversations.json",
];
const SPEECH: [&str; 7] = [
    "",
    "bot_message",
    "me_message",
    "thread_broadcast",
    "reply_broadcast",
    "file_share",
    "file_comment",
];

pub(super) fn is_member(name: &str) -> bool {
    names_a_day(name)
        || USER_LISTS.contains(&base_name(name))
        || OTHER_LISTS.contains(&base_name(name))
}

pub(super) fn names_a_day(name: &str) -> bool {
    base_name(name)
        .strip_suffix(".json")
        .and_then(stamps::whole_day)
        .is_some()
}

pub(super) fn is_day_file(file: &Source) -> bool {
    let has = |key: &[u8]| memchr::memmem::find(&file.bytes, key).is_some();
    names_a_day(&file.name) && has(b"\"ts\"") && has(b"\"type\"")
}

/// A message whose people are still ids.
struct SlackMessage {
    micros: i64,
    user: String,
    kind: MessageKind,
    text: String,
}

#[derive(Default)]
struct SlackExport {
    rooms: BTreeMap<String, Vec<SlackMessage>>,
    /// Names by id, from the list of users, or else from messages.
    names: FxHashMap<String, String>,
    edits: usize,
    replies: usize,
    undated: usize,
}

pub(super) fn read(
    members: impl Iterator<Item = Result<Source>>,
    file: &str,
    import: &mut Import,
) -> Result<()> {
    let mut export = SlackExport::default();
    for member in members {
        export.read(&member?, import.options.encoding.as_deref())?;
    }
    let SlackExport {
        rooms,
        names,
        edits,
        replies,
        undated,
    } = export;
    let mut accounts = Accounts::default();
    let mut name = |id: &str| {
        accounts
            .name(id, names.get(id).map(String::as_str))
            .to_owned()
    };
    let mut named_rooms = Vec::new();
    for (folder, mut entries) in rooms {
        entries.sort_by_key(|entry| entry.micros);
        let mut room = Room::named(&folder);
        for entry in entries {
            room.messages.push(ChatMessage {
                at: import.on_clock(entry.micros / 1000, 0),
                speaker: name(&entry.user),
                kind: entry.kind,
                text: without_markup(&entry.text, &mut name),
            });
        }
        named_rooms.push(room);
    }

    import.add(file, "slack", named_rooms)?;
    let unnamed = accounts.names.iter().filter(|id| is_id(id)).count();
    import.note_count(file, unnamed, |count| tr!("chat-note-ids", count = count));
    import.note_count(file, accounts.namesakes, |count| {
        tr!("chat-note-namesakes", count = count)
    });
    import.note_count(file, replies, |count| {
        tr!("chat-note-threads", count = count)
    });
    import.note_count(file, edits, |count| tr!("chat-note-edits", count = count));
    import.note_count(file, undated, |count| {
        tr!("chat-note-undated", count = count)
    });
    import.members.extend(accounts.names);
    Ok(())
}

impl SlackExport {
    fn read(&mut self, member: &Source, encoding: Option<&str>) -> Result<()> {
        let name = &member.name;
        if OTHER_LISTS.contains(&base_name(name)) || member.bytes.trim_ascii().is_empty() {
            return Ok(());
        }
        let text = member.text(encoding).map_err(|problem| problem.at(name))?;
        if USER_LISTS.contains(&base_name(name)) {
            return each_record(&text, name, |user: Value, _| {
                let names = [
                    "/profile/display_name",
                    "/profile/real_name",
                    "/real_name",
                    "/name",
                ];
                let id = first_of(&user, &["/id"]);
                let name = first_of(&user, &names);
                self.names.extend(
                    id.zip(name)
                        .map(|(id, name)| (id.to_owned(), name.to_owned())),
                );
                Ok(())
            });
        }
        let folder = path_of(name)
            .into_iter()
            .nth_back(1)
            .unwrap_or_else(|| "slack".to_owned());
        each_record(&text, name, |record: Value, _| {
            let entry = self.entry(&record);
            self.rooms.entry(folder.clone()).or_default().extend(entry);
            Ok(())
        })
    }

    /// `None` for the record of an edit, whose message is there too, and for one with no time.
    fn entry(&mut self, record: &Value) -> Option<SlackMessage> {
        let subtype = record["subtype"].as_str().unwrap_or_default();
        if subtype == "message_changed" {
            self.edits += 1;
            return None;
        }
        let ts = record["ts"]
            .as_str()
            .map_or_else(|| record["ts"].to_string(), str::to_owned);
        let Some(micros) = micros(&ts) else {
            self.undated += 1;
            return None;
        };
        self.replies += usize::from(
            record["thread_ts"]
                .as_str()
                .is_some_and(|thread| thread != ts),
        );

        let ids = [
            "/user",
            "/bot_id",
            "/username",
            "/original/user",
            "/comment/user",
        ];
        let user = first_of(record, &ids).unwrap_or_default().to_owned();
        let names = [
            "/user_profile/display_name",
            "/user_profile/real_name",
            "/username",
            "/bot_profile/name",
        ];
        if let Some(name) = first_of(record, &names).or((user == "USLACKBOT").then_some("Slackbot"))
        {
            self.names
                .entry(user.clone())
                .or_insert_with(|| name.to_owned());
        }
        // The text of a comment on a file is Slack's sentence about it.
        let text = first_of(record, &["/comment/comment", "/text"])
            .map_or_else(|| block_text(&record["blocks"]), str::to_owned);
        let kind = match subtype {
            "tombstone" | "message_deleted" => MessageKind::Deleted,
            "huddle_thread" | "sh_room_created" => MessageKind::Call,
            _ if record["blocks"][0]["type"] == "call" => MessageKind::Call,
            _ if !SPEECH.contains(&subtype) => MessageKind::System,
            _ if !record["files"][0].is_null() || subtype == "file_share" => MessageKind::Media,
            _ if text.is_empty() && record["attachments"][0]["is_share"] == true => {
                MessageKind::Forwarded
            }
            _ => MessageKind::Text,
        };
        Some(SlackMessage {
            micros,
            user,
            kind,
            text,
        })
    }
}

fn first_of<'a>(record: &'a Value, paths: &[&str]) -> Option<&'a str> {
    let at = |path: &&str| {
        path.split('/')
            .skip(1)
            .fold(record, |value, key| &value[key])
            .as_str()
    };
    paths.iter().filter_map(at).find(|text| !text.is_empty())
}

/// Read as text, since a float would lose the last digits.
fn micros(ts: &str) -> Option<i64> {
    let (seconds, fraction) = ts.split_once('.').unwrap_or((ts, ""));
    Some(
        i64::from(seconds.parse::<u32>().ok()?) * 1_000_000
            + i64::from(format!("{fraction:0<6.6}").parse::<u32>().ok()?),
    )
}

fn is_id(name: &str) -> bool {
    name.starts_with(['U', 'W', 'B'])
        && name.contains(|letter: char| letter.is_ascii_digit())
        && name
            .bytes()
            .all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
}

/// As the `text` field would have it.
fn block_text(block: &Value) -> String {
    let field = |key: &str| block[key].as_str().unwrap_or_default();
    match (block, field("type")) {
        (Value::Array(blocks), _) => {
            let texts: Vec<String> = blocks
                .iter()
                .map(block_text)
                .filter(|text| !text.is_empty())
                .collect();
            texts.join("\n")
        }
        (_, "user") => format!("<@{}>", field("user_id")),
        (_, "emoji") => format!(":{}:", field("name")),
        (_, "link") => format!("<{}|{}>", field("url"), field("text")),
        (_, "text") => field("text").replace('&', "&amp;").replace('<', "&lt;"),
        (_, "mrkdwn" | "plain_text") => field("text").to_owned(),
        (_, "section" | "header") => block_text(&block["text"]),
        (_, "rich_text" | "rich_text_list") => block_text(&block["elements"]),
        _ => block["elements"]
            .as_array()
            .into_iter()
            .flatten()
            .map(block_text)
            .collect(),
    }
}

/// The text as people saw it. Escapes are undone last, or a typed `<` would open markup.
fn without_markup(text: &str, name: &mut impl FnMut(&str) -> String) -> String {
    let mut plain = String::new();
    let mut rest = text;
    while let Some((before, (inside, after))) = rest
        .split_once('<')
        .and_then(|(before, rest)| Some((before, rest.split_once('>')?)))
    {
        let (target, label) = inside.split_once('|').unwrap_or((inside, ""));
        plain.push_str(before);
        plain.push_str(&match (target.split_at_checked(1), label) {
            (Some(("@", id)), _) => format!("@{}", name(id)),
            (Some(("!", group)), "") => format!("@{group}"),
            (_, "") => target.to_owned(),
            (Some(("#", _)), _) => format!("#{label}"),
            _ => label.to_owned(),
        });
        rest = after;
    }
    plain.push_str(rest);
    normalised(&plain)
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&")
}
