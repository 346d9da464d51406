//! A JPEG's size, and how its components divide it into blocks.

use super::halves;
use crate::formats::check_dimensions;
use crate::formats::fault::{Checked, MediaFault};
use crate::formats::reading::ByteReader;

const BLOCK_SIDE: usize = 8;

pub struct JpegFrame {
    pub width: u32,
    pub height: u32,
    pub is_progressive: bool,
    pub components: Vec<JpegComponent>,
}

pub struct JpegComponent {
    pub id: u8,
    /// Its blocks across and down one unit of a scan that has several components.
    pub across: usize,
    pub down: usize,
    pub quantization_table: usize,
    pub is_scanned: bool,
    /// For each block of a progressive image, a bit for each coefficient that is not zero so far.
    pub nonzero: Vec<u64>,
}

impl JpegFrame {
    pub fn read(data: &[u8], is_progressive: bool) -> Checked<Self> {
        let mut reader = ByteReader::new(data);
        MediaFault::NotRead("rare-jpeg").unless(reader.byte()? == 8)?;
        let height = u32::from(reader.u16_be()?);
        let width = u32::from(reader.u16_be()?);
        check_dimensions(width, height)?;
        let count = usize::from(reader.byte()?);
        MediaFault::Structure
            .unless(matches!(count, 1 | 3 | 4) && reader.rest.len() == 3 * count)?;

        let mut components = Vec::new();
        for _ in 0..count {
            let [id, sampling, table] = reader.array()?;
            let (across, down) = halves(sampling);
            let is_sampled = (1..=4).contains(&across) && (1..=4).contains(&down);
            MediaFault::Structure.unless(is_sampled && table < 4)?;
            components.push(JpegComponent {
                id,
                across,
                down,
                quantization_table: usize::from(table),
                is_scanned: false,
                nonzero: Vec::new(),
            });
        }
        Ok(Self {
            width,
            height,
            is_progressive,
            components,
        })
    }

    /// How many blocks cover the image, for a component that is sampled so often.
    pub fn block_count(&self, across: usize, down: usize) -> usize {
        let components = || self.components.iter();
        let most_across = components().map(|component| component.across).max();
        let most_down = components().map(|component| component.down).max();
        let columns =
            (self.width as usize * across).div_ceil(BLOCK_SIDE * most_across.unwrap_or(1));
        let rows = (self.height as usize * down).div_ceil(BLOCK_SIDE * most_down.unwrap_or(1));
        columns * rows
    }
}
