//! The application segments. A few change what is shown, and are written anew with only that.

use std::collections::BTreeMap;

use super::write_segment;
use crate::formats::exif::{self, Orientation};
use crate::formats::icc;

const JFIF_MARKER: u8 = 0xe0;
const EXIF_MARKER: u8 = 0xe1;
const PROFILE_MARKER: u8 = 0xe2;
const ADOBE_MARKER: u8 = 0xee;
/// Version 1.1, with square pixels and no thumbnail.
const PLAIN_JFIF: &[u8] = b"JFIF\0\x01\x01\0\0\x01\0\x01\0\0";
/// Version 100, with no flags. The transform follows.
const PLAIN_ADOBE: &[u8] = b"Adobe\0\x64\0\0\0\0";
const PROFILE_HEADER: &[u8] = b"ICC_PROFILE\0";
const PROFILE_PIECE_BYTES: usize = 65_000;

#[derive(Default)]
pub struct Applications<'a> {
    /// This and the transform tell a decoder whether the components are YCbCr, RGB or CMYK.
    is_jfif: bool,
    adobe_transform: Option<u8>,
    exif: Option<&'a [u8]>,
    profile_pieces: BTreeMap<u8, &'a [u8]>,
}

impl<'a> Applications<'a> {
    pub fn note(&mut self, marker: u8, data: &'a [u8]) {
        match marker {
            JFIF_MARKER if data.starts_with(b"JFIF\0") => self.is_jfif = true,
            EXIF_MARKER if data.starts_with(exif::HEADER) => self.exif = self.exif.or(Some(data)),
            PROFILE_MARKER => {
                if let Some([number, _count, piece @ ..]) = data.strip_prefix(PROFILE_HEADER) {
                    self.profile_pieces.entry(*number).or_insert(piece);
                }
            }
            ADOBE_MARKER if data.starts_with(b"Adobe") => {
                self.adobe_transform = data.get(PLAIN_ADOBE.len()).copied();
            }
            _ => {}
        }
    }

    pub fn orientation(&self) -> Option<Orientation> {
        Orientation::read(self.exif?)
    }

    pub fn write(&self, jpeg: &mut Vec<u8>) {
        if self.is_jfif {
            write_segment(jpeg, JFIF_MARKER, PLAIN_JFIF);
        }
        if let Some(orientation) = self.orientation() {
            let segment = [exif::HEADER, orientation.to_exif().as_slice()].concat();
            write_segment(jpeg, EXIF_MARKER, &segment);
        }
        self.write_profile(jpeg);
        if let Some(transform) = self.adobe_transform {
            write_segment(
                jpeg,
                ADOBE_MARKER,
                &[PLAIN_ADOBE, [transform].as_slice()].concat(),
            );
        }
    }

    fn write_profile(&self, jpeg: &mut Vec<u8>) {
        let pieces: Vec<&[u8]> = self.profile_pieces.values().copied().collect();
        let Some(profile) = icc::clean(&pieces.concat()) else {
            return;
        };
        let count = profile.len().div_ceil(PROFILE_PIECE_BYTES) as u8;
        for (piece, number) in profile.chunks(PROFILE_PIECE_BYTES).zip(1..=count) {
            let segment = [PROFILE_HEADER, [number, count].as_slice(), piece].concat();
            write_segment(jpeg, PROFILE_MARKER, &segment);
        }
    }
}
