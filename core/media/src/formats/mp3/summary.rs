//! The silent first frame in which an encoder sums up its stream, and signs it.
//!
//! Players need the counts to give a duration and to seek, and the numbers of samples to trim from
//! both ends. The frame is written anew with only those.

use super::frame::{HEADER_BYTES, Mp3Frame};
use crate::formats::fault::Checked;
use crate::formats::reading::ByteReader;

const HAS_FRAME_COUNT: u32 = 1;
const HAS_BYTE_COUNT: u32 = 2;
const HAS_SEEK_TABLE: u32 = 4;
const HAS_QUALITY: u32 = 8;
const SEEK_POINTS: usize = 100;
/// Where Fraunhofer's encoders put their own kind of summary.
const VBRI_START: usize = 36;
/// Players trim only after one of these names. Every file gets the first.
const TRIMMING_ENCODERS: [&[u8]; 3] = [b"LAME", b"Lavf", b"Lavc"];
/// From the start of the encoder's name to the trimming.
const TRIMMING_OFFSET: usize = 21;

pub struct StreamSummary<'a> {
    frame: Mp3Frame<'a>,
    /// `Info` for a constant bit rate, and `Xing` otherwise.
    name: [u8; 4],
    flags: u32,
    frame_count: Option<u32>,
    byte_count: Option<u32>,
    /// Twelve bits for the samples to leave out at the start, and twelve for those at the end.
    trimming: Option<[u8; 3]>,
}

impl<'a> StreamSummary<'a> {
    pub fn read(frame: &Mp3Frame<'a>) -> Option<Self> {
        let xing = frame
            .bytes
            .get(HEADER_BYTES + frame.side_information_bytes()..)?;
        if xing.starts_with(b"Xing") || xing.starts_with(b"Info") {
            return Self::of_xing(*frame, ByteReader::new(xing)).ok();
        }
        let vbri = frame.bytes.get(VBRI_START..)?.strip_prefix(b"VBRI")?;
        Self::of_vbri(*frame, ByteReader::new(vbri)).ok()
    }

    fn of_xing(frame: Mp3Frame<'a>, mut reader: ByteReader) -> Checked<Self> {
        let name = reader.array()?;
        let flags = reader.u32_be()? & 0b1111;
        let has = |flag: u32| flags & flag != 0;
        let frame_count = has(HAS_FRAME_COUNT).then(|| reader.u32_be()).transpose()?;
        let byte_count = has(HAS_BYTE_COUNT).then(|| reader.u32_be()).transpose()?;
        reader.take(usize::from(has(HAS_SEEK_TABLE)) * SEEK_POINTS)?;
        reader.take(usize::from(has(HAS_QUALITY)) * 4)?;

        let encoder = reader.take(TRIMMING_OFFSET).unwrap_or_default();
        let trims = TRIMMING_ENCODERS
            .iter()
            .any(|name| encoder.starts_with(name));
        Ok(Self {
            frame,
            name,
            flags,
            frame_count,
            byte_count,
            trimming: reader.array().ok().filter(|_| trims),
        })
    }

    fn of_vbri(frame: Mp3Frame<'a>, mut reader: ByteReader) -> Checked<Self> {
        let _version_delay_and_quality = reader.take(6)?;
        let byte_count = reader.u32_be()?;
        let frame_count = reader.u32_be()?;
        Ok(Self {
            frame,
            name: *b"Xing",
            flags: HAS_FRAME_COUNT | HAS_BYTE_COUNT,
            frame_count: Some(frame_count),
            byte_count: Some(byte_count),
            trimming: None,
        })
    }

    /// Whether a stream has all the frames that it should. Files that were joined have more.
    pub fn is_covered_by(&self, frames: usize) -> bool {
        // Some encoders count this frame too. Those that give a trimming do not.
        let found = frames + usize::from(self.trimming.is_none());
        self.frame_count.is_none_or(|count| count as usize <= found)
    }

    pub fn trimmed_samples(&self) -> u64 {
        let [high, middle, low] = self.trimming.unwrap_or_default();
        let both = u32::from_be_bytes([0, high, middle, low]);
        u64::from((both >> 12) + (both & 0xfff))
    }

    pub fn write(&self, frames: &[Mp3Frame]) -> Vec<u8> {
        let mut bytes = self.frame.bytes[..HEADER_BYTES].to_vec();
        // Says that no checksum follows. The summary's place is the same either way.
        bytes[1] |= 1;
        bytes.resize(HEADER_BYTES + self.frame.side_information_bytes(), 0);
        bytes.extend(self.name);
        bytes.extend(self.flags.to_be_bytes());
        for count in [self.frame_count, self.byte_count].into_iter().flatten() {
            bytes.extend(count.to_be_bytes());
        }
        if self.flags & HAS_SEEK_TABLE != 0 {
            bytes.extend(seek_table(frames));
        }
        if self.flags & HAS_QUALITY != 0 {
            bytes.extend([0; 4]);
        }
        if let Some(trimming) = self.trimming {
            let name_start = bytes.len();
            bytes.extend_from_slice(TRIMMING_ENCODERS[0]);
            bytes.resize(name_start + TRIMMING_OFFSET, 0);
            bytes.extend(trimming);
        }
        bytes.resize(self.frame.bytes.len(), 0);
        bytes
    }
}

/// For each hundredth of the time, how far into the stream it is, in 256ths.
fn seek_table(frames: &[Mp3Frame]) -> Vec<u8> {
    let mut starts = Vec::new();
    let mut total = 0;
    for frame in frames {
        starts.push(total);
        total += frame.bytes.len() as u64;
    }
    (0..SEEK_POINTS)
        .map(|point| (starts[point * starts.len() / SEEK_POINTS] * 256 / total) as u8)
        .collect()
}
