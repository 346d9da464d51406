//! The codes in which a JPEG's scans are written.

use super::halves;
use crate::formats::fault::{Checked, MediaFault};
use crate::formats::reading::{BitReader, ByteReader};

const LONGEST_CODE: usize = 16;

/// Four slots for the first coefficient of a block, and four for the others. In an empty slot no
/// code is valid.
#[derive(Default)]
pub struct HuffmanTables<'a> {
    pub dc: [HuffmanTable<'a>; 4],
    pub ac: [HuffmanTable<'a>; 4],
}

#[derive(Clone, Copy, Default)]
pub struct HuffmanTable<'a> {
    /// How many codes there are of each length, from one bit up.
    counts: &'a [u8],
    symbols: &'a [u8],
}

impl<'a> HuffmanTables<'a> {
    pub fn read(&mut self, segment: &'a [u8]) -> Checked<()> {
        let mut reader = ByteReader::new(segment);
        while !reader.rest.is_empty() {
            let slot = match halves(reader.byte()?) {
                (0, slot @ 0..4) => &mut self.dc[slot],
                (1, slot @ 0..4) => &mut self.ac[slot],
                _ => return Err(MediaFault::Structure),
            };
            *slot = HuffmanTable::read(&mut reader).map_err(|_| MediaFault::Structure)?;
        }
        Ok(())
    }
}

impl<'a> HuffmanTable<'a> {
    fn read(reader: &mut ByteReader<'a>) -> Checked<Self> {
        let counts = reader.take(LONGEST_CODE)?;
        let mut total = 0;
        let mut free_codes: usize = 1;
        for &count in counts {
            total += usize::from(count);
            free_codes = (free_codes * 2)
                .checked_sub(usize::from(count))
                .ok_or(MediaFault::Structure)?;
        }
        let symbols = reader.take(total)?;
        Ok(Self { counts, symbols })
    }

    /// Reads one code. Its symbol is a run of zeros, and the bits of the value after them.
    pub fn next_symbol(&self, bits: &mut BitReader) -> Checked<(usize, usize)> {
        let window = bits.peek(LONGEST_CODE) as usize;
        let mut first_code = 0;
        let mut first_symbol = 0;
        for (length, &count) in (1..).zip(self.counts) {
            let count = usize::from(count);
            let rank = (window >> (LONGEST_CODE - length)) - first_code;
            if rank < count {
                bits.skip(length);
                return Ok(halves(self.symbols[first_symbol + rank]));
            }
            first_symbol += count;
            first_code = (first_code + count) * 2;
        }
        Err(MediaFault::Stream)
    }
}
