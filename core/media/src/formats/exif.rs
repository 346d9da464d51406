//! The one thing in EXIF that changes what is shown: which way up a photo is.

use crate::format::Extent;

/// What goes before EXIF data in a JPEG, and by mistake in some other files.
pub const HEADER: &[u8] = b"Exif\0\0";
const ORIENTATION_TAG: u16 = 0x0112;
const SHORT_TYPE: u16 = 3;
const ENTRY_BYTES: usize = 12;

/// From 2 to 8. An upright image has none.
#[derive(Clone, Copy)]
pub struct Orientation(u8);

impl Orientation {
    pub fn read(exif: &[u8]) -> Option<Self> {
        let tiff = exif.strip_prefix(HEADER).unwrap_or(exif);
        let is_big_endian = match tiff.get(..4)? {
            b"MM\0*" => true,
            b"II*\0" => false,
            _ => return None,
        };
        let short = |position: usize| {
            let bytes = *tiff.get(position..)?.first_chunk::<2>()?;
            Some(if is_big_endian {
                u16::from_be_bytes(bytes)
            } else {
                u16::from_le_bytes(bytes)
            })
        };
        let offset = *tiff.get(4..)?.first_chunk::<4>()?;
        let directory = if is_big_endian {
            u32::from_be_bytes(offset)
        } else {
            u32::from_le_bytes(offset)
        } as usize;

        for index in 0..usize::from(short(directory)?) {
            let entry = directory + 2 + index * ENTRY_BYTES;
            if short(entry)? == ORIENTATION_TAG && short(entry + 2)? == SHORT_TYPE {
                let value = short(entry + 8)?;
                return (2..=8).contains(&value).then_some(Self(value as u8));
            }
        }
        None
    }

    /// EXIF data that say this and nothing else.
    pub fn to_exif(self) -> Vec<u8> {
        let mut exif = b"MM\0*\0\0\0\x08\0\x01".to_vec();
        exif.extend(ORIENTATION_TAG.to_be_bytes());
        exif.extend(SHORT_TYPE.to_be_bytes());
        exif.extend([0, 0, 0, 1, 0, self.0, 0, 0]);
        // No further directory follows.
        exif.extend([0; 4]);
        exif
    }
}

/// The size at which an image is shown. Orientations from 5 on lay it on its side.
pub fn shown_size(width: u32, height: u32, orientation: Option<Orientation>) -> Extent {
    match orientation {
        Some(Orientation(5..)) => Extent::Pixels {
            width: height,
            height: width,
        },
        _ => Extent::Pixels { width, height },
    }
}
