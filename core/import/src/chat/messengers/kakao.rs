//! KakaoTalk's text exports, from Windows, Android and iOS, in Korean and English. The Mac's is a
//! table.

use rustc_hash::FxHashSet;
use sealbook_ledger::Result;
use sealbook_messages::tr;

use super::stamps::{self, Day, Stamp, Time, skip};
use super::transcript::{Transcript, TranscriptLine, before, lines, speech};
use super::{ChatFile, Import, Room, markers, not_understood, tidy_name};
use crate::chat::MessageKind;

/// Whether the text is such an export.
pub(super) fn read(export: &ChatFile, import: &mut Import) -> Result<bool> {
    let text = export.text();
    let file = export.name;
    let stem = export.title;
    let header = lines(text)
        .take(3)
        .position(|line| is_date_saved(line.text))
        .map_or(0, |index| index + 1);
    let body = lines(text).skip(header);
    let is_windows = body
        .clone()
        .next()
        .is_some_and(|line| separator(line.text).is_some());
    let is_spoken = |line: TranscriptLine| {
        phone_line(line.text).is_some_and(|(_, speaker, _)| speaker.is_some())
    };
    let is_phone = || {
        body.clone().take(1).all(|line| opens_phone_line(line.text))
            && body.clone().take(5).any(is_spoken)
    };
    let has_header = header > 0
        && !lines(text)
            .take(header)
            .any(|line| stamps::stamp(line.text).is_some());
    if !has_header && (header > 0 || !(is_windows || is_phone())) {
        return Ok(false);
    }

    let mut transcript = Transcript::new(text, file);
    let (layout, untimed) = if is_windows {
        ("kakao_windows", windows(body, file, &mut transcript)?)
    } else {
        ("kakao_phone", phone(body, file, &mut transcript)?)
    };
    for draft in transcript
        .drafts
        .iter_mut()
        .filter(|draft| draft.kind == MessageKind::Text)
    {
        draft.kind = markers::kakao::kind(&draft.text);
    }
    let title = lines(text)
        .next()
        .filter(|_| header > 1)
        .map(|line| line.text.trim());
    import.settle(
        file,
        layout,
        vec![room(title.unwrap_or(stem))],
        transcript.drafts,
    )?;
    import.note_count(file, untimed, |count| {
        tr!("chat-note-untimed", count = count)
    });
    Ok(true)
}

/// The numbered files of one export become one room, where the first of them stood.
pub(super) fn join_parts(rooms: Vec<Room>) -> Vec<Room> {
    let mut groups: Vec<Vec<Room>> = Vec::new();
    for room in rooms {
        let is_other_part = |other: &Room| {
            other.part.is_some() && other.name == room.name && other.part != room.part
        };
        match room.part.and_then(|_| {
            groups
                .iter()
                .position(|group| group.iter().all(is_other_part))
        }) {
            Some(index) => groups[index].push(room),
            None => groups.push(vec![room]),
        }
    }
    let joined = |mut parts: Vec<Room>| {
        parts.sort_by_key(|room| room.part);
        parts.into_iter().reduce(|mut whole, part| {
            whole.messages.extend(part.messages);
            whole
        })
    };
    groups.into_iter().filter_map(joined).collect()
}

fn room(title: &str) -> Room {
    let title = &*tidy_name(title);
    let numbered = title
        .strip_suffix(".txt")
        .unwrap_or(title)
        .rsplit_once('-')
        .filter(|_| title.starts_with("Talk_"));
    if let Some((name, Ok(part))) = numbered.map(|(name, part)| (name, part.parse())) {
        return Room {
            part: Some(part),
            ..Room::named(name)
        };
    }
    let endings = [
        "님과 카카오톡 대화",
        "카카오톡 대화",
        "with KakaoTalk Chats",
    ];
    let name = endings
        .iter()
        .find_map(|end| title.strip_suffix(end))
        .or(title.strip_prefix("KakaoTalk Chats with"));
    Room::named(name.unwrap_or(title))
}

fn is_date_saved(line: &str) -> bool {
    ["저장한 날짜", "Date Saved"].iter().any(|start| {
        skip(line)
            .strip_prefix(start)
            .is_some_and(|rest| skip(rest).starts_with(':'))
    })
}

/// Returns how many lines had no time.
fn windows<'a>(
    body: impl Iterator<Item = TranscriptLine<'a>> + Clone,
    file: &str,
    transcript: &mut Transcript<'a>,
) -> Result<usize> {
    let speakers: FxHashSet<&str> = body
        .clone()
        .filter_map(|line| Some(windows_line(line.text)?.0))
        .collect();
    let mut day = (Day::Known([0; 3]), "");
    let mut time = None;
    let mut untimed = 0;
    let mut first_of_day = 0;
    for line in body {
        if let Some(next) = separator(line.text) {
            day = next;
            time = None;
            first_of_day = transcript.drafts.len();
            transcript.close();
        } else if between_rules(line.text).is_some_and(looks_dated) {
            // Taken for text, it would leave the messages after it on the day before.
            return Err(not_understood(file, line.row, line.text));
        } else if let Some((speaker, sent_at, said)) = windows_line(line.text) {
            // System lines that open a day belong with its first message, and not with midnight.
            if time.replace(sent_at).is_none() {
                for draft in transcript.drafts[first_of_day..].iter_mut() {
                    draft.stamp.time = sent_at;
                }
            }
            transcript.start(
                line,
                (Stamp::new(day.0, sent_at), day.1),
                Some(speaker),
                said,
            )?;
        } else if !transcript.is_open()
            || markers::kakao::is_event(line.text, |name| speakers.contains(name))
        {
            transcript.start(
                line,
                (Stamp::new(day.0, time.unwrap_or_default()), day.1),
                None,
                line.text,
            )?;
            transcript.close();
            untimed += 1;
        } else {
            transcript.go_on(line)?;
        }
    }
    Ok(untimed)
}

fn separator(line: &str) -> Option<(Day, &str)> {
    between_rules(line).and_then(|written| Some((stamps::whole_day(written)?, written)))
}

fn between_rules(line: &str) -> Option<&str> {
    const RULE: &str = "----------";
    Some(
        line.trim()
            .strip_prefix(RULE)?
            .strip_suffix(RULE)?
            .trim_matches(['-', ' ']),
    )
}

fn looks_dated(text: &str) -> bool {
    let lengths = || {
        text.split(|letter: char| !letter.is_ascii_digit())
            .map(str::len)
    };
    lengths().any(|digits| digits == 4) && lengths().any(|digits| (1..=2).contains(&digits))
}

/// A name may hold brackets of its own.
fn windows_line(line: &str) -> Option<(&str, Time, &str)> {
    let line = line.strip_prefix('[')?;
    line.match_indices("] [").find_map(|(at, mark)| {
        let (time, rest) = stamps::time(&line[at + mark.len()..])?;
        let said = rest.strip_prefix(']')?;
        Some((&line[..at], time, said.strip_prefix(' ').unwrap_or(said)))
    })
}

/// Returns how many lines had no time.
fn phone<'a>(
    body: impl Iterator<Item = TranscriptLine<'a>>,
    file: &str,
    transcript: &mut Transcript<'a>,
) -> Result<usize> {
    let mut day = None;
    let mut has_full_stamps = false;
    let mut untimed = 0;
    for line in body {
        if let Some((when, speaker, said)) = phone_line(line.text) {
            has_full_stamps |= speaker.is_some();
            transcript.start(line, when, speaker, said)?;
        } else if let Some(next) = day_line(line.text) {
            day = Some((next, line.text));
            transcript.close();
        } else if let Some(((day, written), (time, rest))) = day
            .filter(|_| !has_full_stamps)
            .zip(stamps::time(line.text))
            && let Some((speaker, said)) = after_time(rest).filter(|(speaker, said)| {
                speaker.is_some()
                    || !transcript.is_open()
                    || markers::kakao::is_event(said, |_| true)
            })
        {
            transcript.start(line, (Stamp::new(day, time), written), speaker, said)?;
        } else if markers::kakao::is_deletion(line.text) {
            let today = day.map(|(day, _)| Stamp::new(day, Time::default()));
            let last = transcript.drafts.last().map(|draft| draft.stamp);
            let stamp = last
                .or(today)
                .ok_or_else(|| not_understood(file, line.row, line.text))?;
            transcript.start(line, (stamp, line.text), None, line.text)?;
            untimed += 1;
        } else {
            transcript.go_on(line)?;
        }
    }
    Ok(untimed)
}

fn opens_phone_line(line: &str) -> bool {
    day_line(line).is_some() || phone_line(line).is_some()
}

fn phone_line(line: &str) -> Option<((Stamp, &str), Option<&str>, &str)> {
    let (stamp, rest) = app_stamp(line)?;
    after_time(rest).map(|(speaker, said)| ((stamp, before(line, rest)), speaker, said))
}

/// A comma leads to a message, or on Android to a system line. A colon leads to a system line.
fn after_time(rest: &str) -> Option<(Option<&str>, &str)> {
    let Some(body) = rest.strip_prefix(", ") else {
        return Some((None, rest.strip_prefix(": ")?));
    };
    Some(speech(body, " : ").map_or((None, body), |(speaker, said)| (Some(speaker), said)))
}

/// Android writes a bare stamp, and iOS a date with its weekday.
fn day_line(line: &str) -> Option<Day> {
    match app_stamp(line) {
        Some((stamp, rest)) => skip(rest).is_empty().then_some(stamp.day),
        None => stamps::whole_day(line)
            .filter(|_| line.trim_end().ends_with("요일") || line.contains("day, ")),
    }
}

/// The app writes no date with slashes or hyphens, so a line that starts with one is somebody's
/// text.
fn app_stamp(line: &str) -> Option<(Stamp, &str)> {
    stamps::stamp(line).filter(|(stamp, rest)| {
        matches!(stamp.day, Day::Known(_)) && !before(line, rest).contains(['/', '-'])
    })
}
