//! Following a scan code by code, without computing a pixel. A JPEG has no checksum, so this is how
//! damage shows, and how bytes after a scan's end are told from the scan. ITU-T T.81 gives the
//! procedures, in annexes F and G.

use std::ops::Range;

use super::frame::JpegFrame;
use super::halves;
use super::huffman::{HuffmanTable, HuffmanTables};
use crate::formats::fault::{Checked, MediaFault};
use crate::formats::reading::{BitReader, ByteReader};

const COEFFICIENTS: usize = 64;
/// With no value after it, this run means sixteen zeros. Any shorter one ends the block.
const LONGEST_RUN: usize = 15;
const MOST_BLOCKS_IN_UNIT: usize = 10;

pub struct Scan<'a> {
    frame: &'a mut JpegFrame,
    /// Each block of one unit.
    blocks: Vec<BlockCoding<'a>>,
    /// The coefficients that it holds of each block.
    band: Range<usize>,
    /// It adds one more bit to coefficients that an earlier scan began.
    is_refining: bool,
    /// How many further blocks have no new coefficient in the band.
    empty_blocks: u32,
}

#[derive(Clone, Copy)]
struct BlockCoding<'a> {
    component: usize,
    dc: HuffmanTable<'a>,
    ac: HuffmanTable<'a>,
}

impl<'a> Scan<'a> {
    pub fn new(
        header: &[u8],
        frame: &'a mut JpegFrame,
        tables: &HuffmanTables<'a>,
    ) -> Checked<Self> {
        let mut reader = ByteReader::new(header);
        let count = usize::from(reader.byte()?);
        MediaFault::Structure.unless(count > 0 && reader.rest.len() == 2 * count + 3)?;
        let mut blocks = Vec::new();
        for _ in 0..count {
            let coding = BlockCoding::read(&mut reader, frame, tables)?;
            let component = &mut frame.components[coding.component];
            component.is_scanned = true;
            let repeats = if count == 1 {
                1
            } else {
                component.across * component.down
            };
            blocks.extend(std::iter::repeat_n(coding, repeats));
        }
        MediaFault::Structure.unless(blocks.len() <= MOST_BLOCKS_IN_UNIT)?;

        let [first, last, precision] = reader.array()?;
        let mut band = 0..COEFFICIENTS;
        if frame.is_progressive {
            band = usize::from(first)..usize::from(last) + 1;
            let is_of_one_component = count == 1 && first <= last && band.end <= COEFFICIENTS;
            MediaFault::Structure.unless(if first == 0 {
                last == 0
            } else {
                is_of_one_component
            })?;
        }
        Ok(Self {
            is_refining: frame.is_progressive && halves(precision).0 > 0,
            frame,
            blocks,
            band,
            empty_blocks: 0,
        })
    }

    pub fn unit_count(&self) -> usize {
        match self.blocks.as_slice() {
            [only] => {
                let component = &self.frame.components[only.component];
                self.frame.block_count(component.across, component.down)
            }
            _ => self.frame.block_count(1, 1),
        }
    }

    /// The start of `coded` that holds these units, which lie between two restart markers.
    pub fn used_part<'b>(&mut self, coded: &'b [u8], units: Range<usize>) -> Checked<&'b [u8]> {
        let bytes = without_stuffing(coded);
        let mut bits = BitReader::new(&bytes);
        self.empty_blocks = 0;
        for unit in units {
            for index in 0..self.blocks.len() {
                self.pass_block(&mut bits, self.blocks[index], unit)?;
            }
            MediaFault::Stream.unless(!bits.is_past_end())?;
        }

        // An encoder fills the last byte with ones. Where more bytes follow and it did not, the
        // codes have gone astray.
        let used = bits.position.div_ceil(8);
        let padding = used * 8 - bits.position;
        let is_padded = bits.peek(padding).count_ones() as usize == padding;
        MediaFault::Stream.unless(used == bytes.len() || is_padded)?;
        let stuffing = memchr::memchr_iter(0xff, &bytes[..used]).count();
        Ok(&coded[..used + stuffing])
    }

    fn pass_block(
        &mut self,
        bits: &mut BitReader,
        coding: BlockCoding,
        unit: usize,
    ) -> Checked<()> {
        if self.band.start == 0 {
            let size = if self.is_refining {
                1
            } else {
                coding.dc.next_symbol(bits)?.1
            };
            bits.skip(size);
        }
        if !self.frame.is_progressive {
            return self.pass_first_values(bits, coding.ac).map(drop);
        }
        if self.band.start == 0 {
            return Ok(());
        }

        let known = &self.frame.components[coding.component].nonzero;
        let before = known.get(unit).copied().unwrap_or(0);
        let added = if self.is_refining {
            self.pass_refinements(bits, coding.ac, before)?
        } else {
            self.pass_first_values(bits, coding.ac)?
        };
        let known = &mut self.frame.components[coding.component].nonzero;
        known.resize(known.len().max(unit + 1), 0);
        known[unit] |= added;
        Ok(())
    }

    /// Returns the coefficients that are not zero.
    fn pass_first_values(&mut self, bits: &mut BitReader, table: HuffmanTable) -> Checked<u64> {
        let mut nonzero = 0;
        let mut position = self.band.start.max(1);
        while self.empty_blocks == 0 && position < self.band.end {
            let (zeros, size) = table.next_symbol(bits)?;
            if size == 0 && zeros < LONGEST_RUN {
                self.end_block(bits, zeros);
                break;
            }
            position += zeros;
            if size > 0 {
                MediaFault::Stream.unless(position < self.band.end)?;
                nonzero |= 1 << position;
                bits.skip(size);
            }
            position += 1;
        }
        self.empty_blocks = self.empty_blocks.saturating_sub(1);
        Ok(nonzero)
    }

    /// Each coefficient that was not zero `before` has one more bit. Returns those that now cease to
    /// be zero.
    fn pass_refinements(
        &mut self,
        bits: &mut BitReader,
        table: HuffmanTable,
        before: u64,
    ) -> Checked<u64> {
        let was_nonzero = |position: usize| (before >> position) & 1 == 1;
        let mut added = 0;
        let mut position = self.band.start;
        while self.empty_blocks == 0 && position < self.band.end {
            let (mut zeros, size) = table.next_symbol(bits)?;
            if size == 0 && zeros < LONGEST_RUN {
                self.end_block(bits, zeros);
                break;
            }
            bits.skip(size);
            while position < self.band.end && (was_nonzero(position) || zeros > 0) {
                if was_nonzero(position) {
                    bits.skip(1);
                } else {
                    zeros -= 1;
                }
                position += 1;
            }
            if size > 0 {
                MediaFault::Stream.unless(size == 1 && position < self.band.end)?;
                added |= 1 << position;
            }
            position += 1;
        }
        if self.empty_blocks > 0 {
            let rest_of_band =
                (u64::MAX << position) & (u64::MAX >> (COEFFICIENTS - self.band.end));
            bits.skip((before & rest_of_band).count_ones() as usize);
            self.empty_blocks -= 1;
        }
        Ok(added)
    }

    /// In a progressive scan, the code that ends a block can stand for many, this one included.
    fn end_block(&mut self, bits: &mut BitReader, exponent: usize) {
        if self.frame.is_progressive {
            self.empty_blocks = (1 << exponent) + bits.read(exponent);
        }
    }
}

impl<'a> BlockCoding<'a> {
    fn read(
        reader: &mut ByteReader,
        frame: &JpegFrame,
        tables: &HuffmanTables<'a>,
    ) -> Checked<Self> {
        let [id, slots] = reader.array()?;
        let (dc, ac) = halves(slots);
        let mut components = frame.components.iter();
        let component = components.position(|component| component.id == id);
        Ok(Self {
            component: component.ok_or(MediaFault::Structure)?,
            dc: *tables.dc.get(dc).ok_or(MediaFault::Structure)?,
            ac: *tables.ac.get(ac).ok_or(MediaFault::Structure)?,
        })
    }
}

/// A zero follows each 0xff of a scan, so that it is not taken for a marker.
fn without_stuffing(coded: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(coded.len());
    let mut start = 0;
    for position in memchr::memchr_iter(0xff, coded) {
        bytes.extend_from_slice(&coded[start..=position]);
        start = position + 2;
    }
    bytes.extend_from_slice(&coded[start..]);
    bytes
}
