//! The short text that stands for a stored image or clip.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sealbook_ledger::{Hash, MediaFiles, Result, refused};
use sealbook_messages::{excerpt, tr};
use serde::{Deserialize, Serialize};

use crate::format::{Extent, MediaFormat};

const START: &str = "sealbook-media:";
const DEFUSED_START: &str = "sealbook media:";
const HASH_DIGITS: usize = 64;
/// More than any reference takes.
const LONGEST: usize = 160;

/// A stored image or clip: `sealbook-media:FORMAT:EXTENT:BYTES:HASH`, where the extent is such as
/// `1024x768` or `1500ms`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Media {
    /// The hash of its bytes, which have no metadata.
    pub hash: Hash,
    /// How it is encoded.
    pub format: MediaFormat,
    /// The number of its bytes.
    pub bytes: u64,
    /// Its pixels or its length.
    pub extent: Extent,
}

impl Media {
    /// Reads a text that is one reference, with nothing but blanks around it.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (media, length) = Self::at_start_of(text)?;
        (length == text.len()).then_some(media)
    }

    /// Iterates over the references in a text, each with its place.
    pub fn find_in(text: &str) -> impl Iterator<Item = (Range<usize>, Self)> {
        memchr::memmem::find_iter(text.as_bytes(), START).filter_map(move |start| {
            let (media, length) = Self::at_start_of(&text[start..])?;
            Some((start..start + length, media))
        })
    }

    /// The reference with which a text begins, and its length.
    fn at_start_of(text: &str) -> Option<(Self, usize)> {
        let text = &text[..text.floor_char_boundary(LONGEST)];
        let mut fields = text.strip_prefix(START)?.split(':');
        let name = fields.next()?;
        let mut formats = MediaFormat::ALL.iter().copied();
        let format = formats.find(|format| format.name() == name)?;
        let extent = Extent::parse(fields.next()?, format)?;
        let bytes = fields.next()?.parse().ok()?;
        let hash = Hash::try_from(fields.next()?.get(..HASH_DIGITS)?.to_owned()).ok()?;
        let media = Self {
            hash,
            format,
            bytes,
            extent,
        };
        // A number can be written in several ways, and a reference in only one.
        let written = media.to_string();
        text.starts_with(&written).then_some((media, written.len()))
    }

    /// Its bytes. Refused where they were withheld.
    pub fn content<'a>(&self, files: &'a MediaFiles) -> Result<&'a [u8]> {
        files
            .get(self.hash)
            .ok_or_else(|| refused!("media-missing", hash = self.hash.short()))
    }

    /// Its bytes in base64.
    pub fn base64(&self, files: &MediaFiles) -> Result<String> {
        Ok(STANDARD.encode(self.content(files)?))
    }

    /// Its bytes as an address that starts with `data:`.
    pub fn data_address(&self, files: &MediaFiles) -> Result<String> {
        let mut address = format!("data:{};base64,", self.format.mime());
        STANDARD.encode_string(self.content(files)?, &mut address);
        Ok(address)
    }

    /// A few words in the user's language, for where it cannot be shown.
    pub fn describe(&self) -> String {
        match self.extent {
            Extent::Pixels { width, height } => {
                tr!("media-an-image", size = format!("{width}×{height}"))
            }
            Extent::Milliseconds(length) => {
                let seconds = format!("{:.1}", length as f64 / 1000.0);
                tr!("media-a-clip", seconds = seconds)
            }
        }
    }
}

impl fmt::Display for Media {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            hash,
            format,
            bytes,
            extent,
        } = self;
        write!(
            formatter,
            "{START}{}:{extent}:{bytes}:{hash}",
            format.name()
        )
    }
}

impl TryFrom<String> for Media {
    type Error = String;

    fn try_from(text: String) -> std::result::Result<Self, String> {
        Self::parse(&text).ok_or_else(|| tr!("media-not-a-reference", text = excerpt(&text, 70)))
    }
}

impl From<Media> for String {
    fn from(media: Media) -> Self {
        media.to_string()
    }
}

/// The text with a data address for each reference. JSON stays JSON.
pub fn with_data_addresses<'a>(text: &'a str, files: &MediaFiles) -> Result<Cow<'a, str>> {
    for (_, media) in Media::find_in(text) {
        media.content(files)?;
    }
    Ok(replace(text, |media| {
        media.data_address(files).unwrap_or_default()
    }))
}

/// The text with a few words for each reference, for tables and terminals.
pub fn with_descriptions(text: &str) -> Cow<'_, str> {
    replace(text, |media| media.describe())
}

/// A stranger's text, such as a model's reply, changed so that it refers to no media.
pub fn without_references(text: &str) -> Cow<'_, str> {
    replace(text, |media| {
        media.to_string().replacen(START, DEFUSED_START, 1)
    })
}

fn replace(text: &str, replacement: impl Fn(Media) -> String) -> Cow<'_, str> {
    let mut replaced = String::new();
    let mut copied = 0;
    for (place, media) in Media::find_in(text) {
        replaced.push_str(&text[copied..place.start]);
        replaced.push_str(&replacement(media));
        copied = place.end;
    }
    if copied == 0 {
        return Cow::Borrowed(text);
    }
    Cow::Owned(replaced + &text[copied..])
}
