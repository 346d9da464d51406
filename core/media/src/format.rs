//! The formats that are read, and how large an image or a clip is.

use std::fmt;

sealbook_ledger::choices! {
    /// How an image or a clip is encoded.
    #[derive(Hash)]
    pub enum MediaFormat {
        /// A still PNG image.
        Png,
        /// A baseline or progressive JPEG image.
        Jpeg,
        /// A still WebP image.
        Webp,
        /// Uncompressed audio.
        Wav,
        /// MPEG audio, layer III.
        Mp3,
    }
}

impl MediaFormat {
    /// Its name in a reference, such as `jpeg`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpeg",
            Self::Webp => "webp",
            Self::Wav => "wav",
            Self::Mp3 => "mp3",
        }
    }

    /// Its name as people write it, such as `WebP`.
    pub fn title(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::Webp => "WebP",
            Self::Wav => "WAV",
            Self::Mp3 => "MP3",
        }
    }

    /// How the name of such a file usually ends, without the dot.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Jpeg => "jpg",
            other => other.name(),
        }
    }

    /// Its media type, such as `image/png`.
    pub fn mime(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
            Self::Webp => "image/webp",
            Self::Wav => "audio/wav",
            Self::Mp3 => "audio/mpeg",
        }
    }

    /// Whether it holds a picture.
    pub fn is_image(self) -> bool {
        matches!(self, Self::Png | Self::Jpeg | Self::Webp)
    }

    /// Whether it holds sound.
    pub fn is_audio(self) -> bool {
        !self.is_image()
    }
}

/// How large an image is, or how long a clip.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Extent {
    /// As it is shown, after a photo's orientation has turned it.
    Pixels {
        /// From left to right.
        width: u32,
        /// From top to bottom.
        height: u32,
    },
    /// As it is played, rounded down.
    Milliseconds(u64),
}

impl Extent {
    /// Reads what `Display` writes for a file of this format.
    pub(crate) fn parse(text: &str, format: MediaFormat) -> Option<Self> {
        if format.is_audio() {
            return text
                .strip_suffix("ms")?
                .parse()
                .ok()
                .map(Self::Milliseconds);
        }
        let (width, height) = text.split_once('x')?;
        Some(Self::Pixels {
            width: width.parse().ok()?,
            height: height.parse().ok()?,
        })
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pixels { width, height } => write!(formatter, "{width}x{height}"),
            Self::Milliseconds(length) => write!(formatter, "{length}ms"),
        }
    }
}
