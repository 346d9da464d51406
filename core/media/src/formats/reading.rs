//! Reading bytes and bits from the front of a slice, without ever passing its end.

use super::fault::{Checked, MediaFault};

pub struct ByteReader<'a> {
    pub rest: &'a [u8],
}

impl<'a> ByteReader<'a> {
    pub fn new(rest: &'a [u8]) -> Self {
        Self { rest }
    }

    pub fn take(&mut self, count: usize) -> Checked<&'a [u8]> {
        self.rest.split_off(..count).ok_or(MediaFault::CutOff)
    }

    pub fn array<const N: usize>(&mut self) -> Checked<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.take(N)?);
        Ok(array)
    }

    pub fn byte(&mut self) -> Checked<u8> {
        Ok(self.take(1)?[0])
    }

    pub fn u16_be(&mut self) -> Checked<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn u32_be(&mut self) -> Checked<u32> {
        self.array().map(u32::from_be_bytes)
    }

    pub fn u16_le(&mut self) -> Checked<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32_le(&mut self) -> Checked<u32> {
        self.array().map(u32::from_le_bytes)
    }
}

/// The highest bit of each byte comes first. Past the end there are zeros.
pub struct BitReader<'a> {
    bytes: &'a [u8],
    pub position: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// The next bits, at most 16, without passing them.
    pub fn peek(&self, count: usize) -> u32 {
        let byte = |offset| self.bytes.get(self.position / 8 + offset).copied();
        let window = [
            0,
            byte(0).unwrap_or(0),
            byte(1).unwrap_or(0),
            byte(2).unwrap_or(0),
        ];
        (u32::from_be_bytes(window) >> (24 - self.position % 8 - count)) & ((1 << count) - 1)
    }

    pub fn read(&mut self, count: usize) -> u32 {
        let bits = self.peek(count);
        self.skip(count);
        bits
    }

    pub fn skip(&mut self, count: usize) {
        self.position += count;
    }

    pub fn is_past_end(&self) -> bool {
        self.position.div_ceil(8) > self.bytes.len()
    }
}
