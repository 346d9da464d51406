//! One frame of MPEG audio, layer III: a header, a checksum if it has one, side information, and
//! room for sound.

use crate::formats::fault::{Checked, MediaFault};
use crate::formats::reading::BitReader;

pub const HEADER_BYTES: usize = 4;
const MPEG_1: u8 = 3;
const MPEG_2: u8 = 2;
const RESERVED_VERSION: u8 = 1;
const LAYER_3: u8 = 1;
const MONO: u8 = 3;
/// In kilobits a second, by a header's index less one.
const MPEG_1_BITRATES: [usize; 14] = [
    32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320,
];
const LATER_BITRATES: [usize; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG_1_RATES: [u32; 3] = [44_100, 48_000, 32_000];
const MOST_PAIRS: u32 = 288;

#[derive(Clone, Copy)]
pub struct Mp3Frame<'a> {
    /// Fewer than its length, if the file ends inside it.
    pub bytes: &'a [u8],
}

/// Where a frame's sound lies among the rooms of all frames.
pub struct SoundPlace {
    /// How many bytes before the frame's own room it begins.
    pub begins_back: usize,
    pub length: usize,
}

impl<'a> Mp3Frame<'a> {
    pub fn at_start_of(bytes: &'a [u8]) -> Option<Self> {
        let &[sync, kind, rates, _] = bytes.first_chunk::<HEADER_BYTES>()?;
        let open_ended = Self { bytes };
        let is_header = sync == 0xff
            && kind >> 5 == 0b111
            && open_ended.version() != RESERVED_VERSION
            && (kind >> 1) & 0b11 == LAYER_3
            && (1..=14).contains(&(rates >> 4))
            && (rates >> 2) & 0b11 != 0b11;
        is_header.then(|| Self {
            bytes: &bytes[..open_ended.length().min(bytes.len())],
        })
    }

    pub fn is_whole(&self) -> bool {
        self.bytes.len() == self.length()
    }

    /// Whether the two can be frames of one clip.
    pub fn is_like(&self, other: &Mp3Frame) -> bool {
        self.rate() == other.rate() && self.channels() == other.channels()
    }

    /// Samples a second.
    pub fn rate(&self) -> u32 {
        let rate = MPEG_1_RATES[usize::from((self.bytes[2] >> 2) & 0b11)];
        match self.version() {
            MPEG_1 => rate,
            MPEG_2 => rate / 2,
            _ => rate / 4,
        }
    }

    /// The samples that it holds of each channel.
    pub fn samples(&self) -> u64 {
        if self.version() == MPEG_1 { 1152 } else { 576 }
    }

    pub fn side_information_bytes(&self) -> usize {
        match (self.version(), self.channels()) {
            (MPEG_1, 2) => 32,
            (MPEG_1, _) | (_, 2) => 17,
            _ => 9,
        }
    }

    pub fn before_room(&self) -> &'a [u8] {
        &self.bytes[..self.side_information_start() + self.side_information_bytes()]
    }

    pub fn room(&self) -> &'a [u8] {
        &self.bytes[self.before_room().len()..]
    }

    /// Reads the side information, which is all that a checksum covers.
    pub fn sound(&self) -> Checked<SoundPlace> {
        let side = &self.before_room()[self.side_information_start()..];
        let channels = self.channels();
        let mut bits = BitReader::new(side);
        let is_mpeg_1 = self.version() == MPEG_1;
        let begins_back = bits.read(if is_mpeg_1 { 9 } else { 8 }) as usize;
        // Private bits, and in MPEG 1 which scale factors the two granules share.
        bits.skip(match (is_mpeg_1, channels) {
            (true, 1) => 9,
            (true, _) => 11,
            (false, _) => channels,
        });

        let mut length = 0;
        let granules = if is_mpeg_1 { 2 } else { 1 };
        for _ in 0..granules * channels {
            length += bits.read(12) as usize;
            MediaFault::Stream.unless(bits.read(9) <= MOST_PAIRS)?;
            bits.skip(if is_mpeg_1 { 38 } else { 42 });
        }
        if self.has_checksum() && length > 0 {
            let covered = self.bytes[2..HEADER_BYTES].iter().chain(side);
            MediaFault::Checksum
                .unless(self.bytes[HEADER_BYTES..].starts_with(&crc16(covered).to_be_bytes()))?;
        }
        Ok(SoundPlace {
            begins_back,
            length: length.div_ceil(8),
        })
    }

    fn version(&self) -> u8 {
        (self.bytes[1] >> 3) & 0b11
    }

    fn channels(&self) -> usize {
        if self.bytes[3] >> 6 == MONO { 1 } else { 2 }
    }

    fn has_checksum(&self) -> bool {
        self.bytes[1] & 1 == 0
    }

    fn side_information_start(&self) -> usize {
        HEADER_BYTES + if self.has_checksum() { 2 } else { 0 }
    }

    fn length(&self) -> usize {
        let bitrates = if self.version() == MPEG_1 {
            MPEG_1_BITRATES
        } else {
            LATER_BITRATES
        };
        let bytes_a_second = bitrates[usize::from(self.bytes[2] >> 4) - 1] * 1000 / 8;
        let padding = usize::from((self.bytes[2] >> 1) & 1);
        self.samples() as usize * bytes_a_second / self.rate() as usize + padding
    }
}

fn crc16<'a>(bytes: impl Iterator<Item = &'a u8>) -> u16 {
    const POLYNOMIAL: u16 = 0x8005;
    let mut crc = u16::MAX;
    for &byte in bytes {
        crc ^= u16::from(byte) << 8;
        for _ in 0..8 {
            crc = (crc << 1) ^ ((crc >> 15) * POLYNOMIAL);
        }
    }
    crc
}
