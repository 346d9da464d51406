//! Why a file of a known format is refused.

use sealbook_ledger::{Problem, bad_input, limits};

use crate::format::MediaFormat;

pub type Checked<T> = Result<T, MediaFault>;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MediaFault {
    CutOff,
    Checksum,
    /// Its compressed pixels or samples do not decode.
    Stream,
    /// A header is missing, misplaced or impossible.
    Structure,
    Empty,
    TooManyPixels {
        width: u32,
        height: u32,
    },
    /// A kind of this format that is not read. The id selects the wording of `media-not-read`.
    NotRead(&'static str),
}

impl MediaFault {
    pub fn problem(self, format: MediaFormat) -> Problem {
        let cause = match self {
            Self::CutOff => "cut-off",
            Self::Checksum => "checksum",
            Self::Stream => "stream",
            Self::Structure => "structure",
            Self::Empty => "empty",
            Self::NotRead(kind) => return bad_input!("media-not-read", format = kind),
            Self::TooManyPixels { width, height } => {
                return bad_input!(
                    "image-too-large",
                    size = format!("{width}×{height}"),
                    millions = limits::IMAGE_PIXELS / 1_000_000,
                    side = limits::IMAGE_SIDE
                );
            }
        };
        bad_input!("media-damaged", format = format.title(), cause = cause)
    }

    pub fn unless(self, holds: bool) -> Checked<()> {
        if holds { Ok(()) } else { Err(self) }
    }
}
