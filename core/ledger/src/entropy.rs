//! Random values, all derived from one seed that the host supplies.

use crate::hash::Hash;

/// The length of a token, and so of the salt that opens a salted blob.
pub(crate) const SALT_DIGITS: usize = 32;

/// Stretches the host's random bytes into salts, item ids and shuffles.
pub struct Entropy {
    seed: [u8; 32],
    drawn: u64,
}

impl Entropy {
    /// Starts a stream from the host's random bytes. One seed always gives the same stream.
    pub fn new(seed: [u8; 32]) -> Self {
        Self { seed, drawn: 0 }
    }

    /// Draws 128 random bits, as hex.
    pub fn token(&mut self) -> String {
        self.drawn += 1;
        let digest = Hash::of([self.seed.as_slice(), &self.drawn.to_le_bytes()].concat());
        hex::encode(&digest.bytes()[..SALT_DIGITS / 2])
    }

    /// Draws a number below `bound`, uniformly but for a bias below 2^-60.
    pub fn below(&mut self, bound: usize) -> usize {
        let drawn = u128::from_str_radix(&self.token(), 16).expect("a token is hex");
        (drawn % bound as u128) as usize
    }

    /// Puts the items in a random order, drawing one token for each.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.sort_by_cached_key(|_| self.token());
    }
}
