//! WebP: one frame, its transparency, and its colour profile.
//!
//! A frame has no checksum, and nothing short of a decoder can follow its stream. So only its
//! header and its lengths are checked.

use std::collections::BTreeMap;

use super::exif::Orientation;
use super::fault::{Checked, MediaFault};
use super::reading::ByteReader;
use super::{Cleaned, check_dimensions, icc, riff};
use crate::format::Extent;

pub const FORM: &[u8; 4] = b"WEBP";
const LOSSY: &[u8; 4] = b"VP8 ";
const LOSSLESS: &[u8; 4] = b"VP8L";
const HAS_PROFILE: u8 = 0x20;
const HAS_ALPHA: u8 = 0x10;
const HAS_EXIF: u8 = 0x08;
const SIDE_MASK: u32 = 0x3fff;

/// The first chunk of each name.
type WebpChunks<'a> = BTreeMap<[u8; 4], &'a [u8]>;

struct WebpFrame<'a> {
    name: &'static [u8; 4],
    data: &'a [u8],
    width: u32,
    height: u32,
    /// A lossy frame keeps its transparency in a chunk of its own.
    alpha_chunk: Option<&'a [u8]>,
    has_alpha: bool,
}

pub fn clean(bytes: &[u8]) -> Checked<Cleaned> {
    let chunks = read_chunks(bytes)?;
    if chunks.contains_key(b"ANMF") {
        return Err(MediaFault::NotRead("animation"));
    }
    let frame = match (chunks.get(LOSSY), chunks.get(LOSSLESS)) {
        (Some(data), None) => WebpFrame::lossy(data, chunks.get(b"ALPH").copied())?,
        (None, Some(data)) => WebpFrame::lossless(data)?,
        _ => return Err(MediaFault::Structure),
    };
    check_dimensions(frame.width, frame.height)?;

    let announced = match chunks.get(b"VP8X") {
        Some(header) if header.get(4..) == Some(frame.canvas().as_slice()) => header[0],
        Some(_) => return Err(MediaFault::Structure),
        None => 0,
    };
    let announced_chunk =
        |name: &[u8; 4], flag: u8| chunks.get(name).copied().filter(|_| announced & flag != 0);
    let profile = announced_chunk(b"ICCP", HAS_PROFILE).and_then(icc::clean);
    let orientation = announced_chunk(b"EXIF", HAS_EXIF).and_then(Orientation::read);
    let exif = orientation.map(Orientation::to_exif);
    Ok(Cleaned {
        bytes: frame.write(profile.as_deref(), exif.as_deref()),
        // Chromium does not turn a WebP by its orientation.
        extent: Extent::Pixels {
            width: frame.width,
            height: frame.height,
        },
    })
}

fn read_chunks(bytes: &[u8]) -> Checked<WebpChunks<'_>> {
    let mut reader = ByteReader::new(&bytes[4..]);
    let length = reader.u32_le()? as usize;
    let mut reader = ByteReader::new(reader.take(length)?);
    reader.take(FORM.len())?;
    let mut chunks = WebpChunks::new();
    while !reader.rest.is_empty() {
        let (name, data) = riff::read_chunk(&mut reader)?;
        chunks.entry(name).or_insert(data);
    }
    Ok(chunks)
}

impl<'a> WebpFrame<'a> {
    fn lossy(data: &'a [u8], alpha_chunk: Option<&'a [u8]>) -> Checked<Self> {
        let mut reader = ByteReader::new(data);
        let [low, middle, high] = reader.array()?;
        let tag = u32::from_le_bytes([low, middle, high, 0]);
        // A key frame that is shown, of a version up to 3.
        MediaFault::Stream.unless(tag & 0b1_1001 == 0b1_0000)?;
        MediaFault::Stream.unless(reader.take(3)? == b"\x9d\x01\x2a")?;
        let width = u32::from(reader.u16_le()?) & SIDE_MASK;
        let height = u32::from(reader.u16_le()?) & SIDE_MASK;
        let first_partition = (tag >> 5) as usize;
        MediaFault::CutOff.unless(first_partition < reader.rest.len())?;
        let pixels = width as usize * height as usize;
        Ok(Self {
            name: LOSSY,
            data,
            width,
            height,
            alpha_chunk: alpha_chunk
                .map(|chunk| used_alpha(chunk, pixels))
                .transpose()?,
            has_alpha: alpha_chunk.is_some(),
        })
    }

    fn lossless(data: &'a [u8]) -> Checked<Self> {
        let mut reader = ByteReader::new(data);
        let signature = reader.byte()?;
        let fields = reader.u32_le()?;
        let version = fields >> 29;
        MediaFault::Stream.unless(signature == 0x2f && version == 0 && !reader.rest.is_empty())?;
        Ok(Self {
            name: LOSSLESS,
            data,
            width: (fields & SIDE_MASK) + 1,
            height: ((fields >> 14) & SIDE_MASK) + 1,
            alpha_chunk: None,
            has_alpha: (fields >> 28) & 1 == 1,
        })
    }

    /// Its size as the extended header gives it.
    fn canvas(&self) -> Vec<u8> {
        let width = (self.width - 1).to_le_bytes();
        let height = (self.height - 1).to_le_bytes();
        [&width[..3], &height[..3]].concat()
    }

    fn write(&self, profile: Option<&[u8]>, exif: Option<&[u8]>) -> Vec<u8> {
        let mut chunks = Vec::new();
        chunks.extend(profile.map(|profile| (b"ICCP", profile)));
        chunks.extend(self.alpha_chunk.map(|alpha| (b"ALPH", alpha)));
        chunks.push((self.name, self.data));
        chunks.extend(exif.map(|exif| (b"EXIF", exif)));
        if chunks.len() == 1 {
            return riff::write(FORM, &chunks);
        }
        let flags = (u8::from(profile.is_some()) * HAS_PROFILE)
            | (u8::from(self.has_alpha) * HAS_ALPHA)
            | (u8::from(exif.is_some()) * HAS_EXIF);
        let mut header = vec![flags, 0, 0, 0];
        header.extend(self.canvas());
        let mut extended = vec![(b"VP8X", header.as_slice())];
        extended.extend(chunks);
        riff::write(FORM, &extended)
    }
}

/// Transparency that is not compressed takes a byte for each pixel, after one for its method.
fn used_alpha(chunk: &[u8], pixels: usize) -> Checked<&[u8]> {
    match chunk.first().map(|method| method & 0b11) {
        Some(0) => chunk.get(..=pixels).ok_or(MediaFault::CutOff),
        Some(1) => Ok(chunk),
        _ => Err(MediaFault::Stream),
    }
}
