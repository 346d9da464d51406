//! WAV: the samples, and how they are laid out.

use super::fault::{Checked, MediaFault};
use super::reading::ByteReader;
use super::{Cleaned, riff};
use crate::format::Extent;

pub const FORM: &[u8; 4] = b"WAVE";
const INTEGERS: u16 = 1;
const FLOATS: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
/// The coding is given further on, with which speaker each channel is for.
const EXTENSIBLE: u16 = 0xfffe;
const EXTENSIBLE_END: &[u8] = b"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
const PLAIN_LAYOUT_BYTES: usize = 16;
const EXTENSIBLE_LAYOUT_BYTES: usize = 40;
/// A program that writes to a pipe, as espeak-ng can, cannot go back to fill in the length. It
/// gives 0, or a number from this one up.
const UNKNOWN_LENGTHS_FROM: u32 = 0x7ff0_0000;
/// What such a program, or a later one, may put after the samples.
const TAG_NAMES: [&[u8]; 6] = [b"LIST", b"id3 ", b"ID3 ", b"bext", b"iXML", b"cue "];

struct SampleLayout {
    /// The chunk that says it, with nothing to spare.
    chunk: Vec<u8>,
    rate: u32,
    /// Those of one sample of each channel.
    block_bytes: usize,
}

pub fn clean(bytes: &[u8]) -> Checked<Cleaned> {
    let mut reader = ByteReader::new(&bytes[riff::HEADER_BYTES..]);
    let mut layout = None;
    while !reader.rest.starts_with(b"data") {
        let (name, data) = riff::read_chunk(&mut reader)?;
        if &name == b"fmt " && layout.is_none() {
            layout = Some(SampleLayout::read(data)?);
        }
    }
    let layout = layout.ok_or(MediaFault::Structure)?;

    reader.take(4)?;
    let samples = match reader.u32_le()? {
        0 | UNKNOWN_LENGTHS_FROM.. => before_tags(reader.rest),
        length => reader.take(length as usize)?,
    };
    let blocks = samples.len() / layout.block_bytes;
    MediaFault::Empty.unless(blocks > 0)?;
    let samples = &samples[..blocks * layout.block_bytes];
    Ok(Cleaned {
        bytes: riff::write(
            FORM,
            &[(b"fmt ", layout.chunk.as_slice()), (b"data", samples)],
        ),
        extent: Extent::Milliseconds(blocks as u64 * 1000 / u64::from(layout.rate)),
    })
}

impl SampleLayout {
    fn read(chunk: &[u8]) -> Checked<Self> {
        let mut reader = ByteReader::new(chunk);
        let mut coding = reader.u16_le()?;
        let channels = usize::from(reader.u16_le()?);
        let rate = reader.u32_le()?;
        let _bytes_a_second = reader.u32_le()?;
        let block_bytes = usize::from(reader.u16_le()?);
        let bits = usize::from(reader.u16_le()?);
        let mut kept = chunk[..PLAIN_LAYOUT_BYTES].to_vec();
        if coding == EXTENSIBLE {
            let _length_precision_and_speakers = reader.take(8)?;
            coding = reader.u16_le()?;
            let is_standard = reader.take(EXTENSIBLE_END.len())? == EXTENSIBLE_END;
            MediaFault::NotRead("rare-wav").unless(is_standard)?;
            kept.extend(22u16.to_le_bytes());
            kept.extend_from_slice(&chunk[kept.len()..EXTENSIBLE_LAYOUT_BYTES]);
        }

        let is_uncompressed = matches!(
            (coding, bits),
            (INTEGERS, 8 | 16 | 24 | 32) | (FLOATS, 32) | (A_LAW | MU_LAW, 8)
        );
        MediaFault::NotRead("rare-wav").unless(is_uncompressed)?;
        let is_playable = (1..=32).contains(&channels) && (3_000..=768_000).contains(&rate);
        MediaFault::Structure.unless(is_playable && block_bytes == channels * bits / 8)?;
        Ok(Self {
            chunk: kept,
            rate,
            block_bytes,
        })
    }
}

/// Samples of unknown length end with the file, or where whole chunks begin that end with it.
fn before_tags(rest: &[u8]) -> &[u8] {
    let starts = TAG_NAMES
        .iter()
        .flat_map(|name| memchr::memmem::find_iter(rest, name));
    let first_tag = starts
        .filter(|&start| are_last_chunks(&rest[start..]))
        .min();
    &rest[..first_tag.unwrap_or(rest.len())]
}

fn are_last_chunks(bytes: &[u8]) -> bool {
    const MOST_CHUNKS: usize = 32;
    let mut reader = ByteReader::new(bytes);
    for _ in 0..MOST_CHUNKS {
        if riff::read_chunk(&mut reader).is_err() {
            return false;
        }
        if reader.rest.is_empty() {
            return true;
        }
    }
    false
}
