//! MP3: the frames, with nothing before, between or after them, and nothing in their spare bytes.

mod frame;
mod summary;
mod tags;

use std::ops::Range;

use self::frame::Mp3Frame;
use self::summary::StreamSummary;
pub use self::tags::after_leading_tags;
use super::Cleaned;
use super::fault::{Checked, MediaFault};
use crate::format::Extent;

pub fn is_mp3(bytes: &[u8]) -> bool {
    match after_leading_tags(bytes) {
        Some(rest) => Mp3Frame::at_start_of(rest).is_some(),
        // It was cut off inside its tag.
        None => true,
    }
}

pub fn clean(bytes: &[u8]) -> Checked<Cleaned> {
    let stream = after_leading_tags(bytes).ok_or(MediaFault::CutOff)?;
    let mut frames = read_frames(stream)?;
    let summary = StreamSummary::read(&frames[0]);
    if summary.is_some() {
        frames.remove(0);
    }
    let first = frames.first().ok_or(MediaFault::Empty)?;

    let mut mp3 = Vec::new();
    let mut samples = frames.len() as u64 * first.samples();
    if let Some(summary) = summary {
        MediaFault::CutOff.unless(summary.is_covered_by(frames.len()))?;
        mp3 = summary.write(&frames);
        samples = samples.saturating_sub(summary.trimmed_samples());
    }
    write_frames(&frames, &mut mp3)?;
    Ok(Cleaned {
        bytes: mp3,
        extent: Extent::Milliseconds(samples * 1000 / u64::from(first.rate())),
    })
}

/// At least one, each of them whole.
fn read_frames(stream: &[u8]) -> Checked<Vec<Mp3Frame<'_>>> {
    let mut rest = tags::before_trailing_tags(stream);
    let first = Mp3Frame::at_start_of(rest).ok_or(MediaFault::Empty)?;
    let mut frames = Vec::new();
    while !rest.is_empty() {
        let frame = Mp3Frame::at_start_of(rest).filter(|frame| frame.is_like(&first));
        let length = match frame {
            Some(frame) => {
                MediaFault::CutOff.unless(frame.is_whole())?;
                frames.push(frame);
                frame.bytes.len()
            }
            None => gap_length(rest, &first)?,
        };
        rest = &rest[length..];
    }
    Ok(frames)
}

/// How much lies before the next frame: tags, as in files that were joined, or stray bytes.
fn gap_length(rest: &[u8], first: &Mp3Frame) -> Checked<usize> {
    let mut is_after_text = true;
    for start in memchr::memchr2_iter(0xff, b'I', rest) {
        if let Some(length) = tags::id3v2_length(&rest[start..]) {
            return Ok((start + length).min(rest.len()));
        }
        if let Some(frame) = Mp3Frame::at_start_of(&rest[start..]) {
            // Stray bytes can look like one header, but hardly like two that fit together. Text
            // has no 0xff, and cannot look like any.
            let after = &rest[start + frame.bytes.len()..];
            if Mp3Frame::at_start_of(after).is_some_and(|next| next.is_like(&frame)) {
                MediaFault::Stream.unless(frame.is_like(first))?;
                return Ok(start);
            }
            let is_last = frame.is_whole() && after.is_empty();
            if frame.is_like(first) && (is_last || is_after_text) {
                return Ok(start);
            }
        }
        is_after_text &= rest[start] != 0xff;
    }
    Ok(rest.len())
}

/// The frames' rooms make one stream, in which a frame's sound may begin before its own room. What
/// no frame's sound takes up is left as zeros: encoders fill it with their name.
fn write_frames(frames: &[Mp3Frame], mp3: &mut Vec<u8>) -> Checked<()> {
    let mut rooms = Vec::new();
    let mut used: Vec<Range<usize>> = Vec::new();
    for frame in frames {
        let sound = frame.sound()?;
        let room_start = rooms.len();
        rooms.extend_from_slice(frame.room());
        if sound.length == 0 {
            continue;
        }
        // The first frames of a clip that was cut from a longer one begin before the clip does.
        let start = room_start.saturating_sub(sound.begins_back);
        let end = (room_start + sound.length).saturating_sub(sound.begins_back);
        let is_in_order = used.last().is_none_or(|previous| previous.end <= start);
        MediaFault::Stream.unless(is_in_order && end <= rooms.len())?;
        used.push(start..end);
    }

    let mut cleaned = vec![0; rooms.len()];
    for range in used {
        cleaned[range.clone()].copy_from_slice(&rooms[range]);
    }
    let mut rest = cleaned.as_slice();
    for frame in frames {
        let (room, later) = rest.split_at(frame.room().len());
        mp3.extend_from_slice(frame.before_room());
        mp3.extend_from_slice(room);
        rest = later;
    }
    Ok(())
}
