//! The random stream of `numpy.random.default_rng(seed)`, so that a reviewer can check an interval with numpy.

use rand_pcg::{Pcg64, rand_core::Rng};

pub(super) struct NumpyRng {
    generator: Pcg64,
    /// numpy keeps the high half of a raw output for its next 32-bit draw.
    spare: Option<u32>,
}

impl NumpyRng {
    pub fn new(seed: u64) -> Self {
        let [a, b, c, d] = seed_sequence(seed).map(u128::from);
        Self { generator: Pcg64::new(a << 64 | b, c << 64 | d), spare: None }
    }

    pub fn raw(&mut self) -> u64 {
        self.generator.next_u64()
    }

    /// `integers(0, bound)`: Lemire's multiply-and-reject.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.half()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    #[inline(always)]
    fn half(&mut self) -> u32 {
        if let Some(high) = self.spare.take() {
            return high;
        }
        let raw = self.raw();
        self.spare = Some((raw >> 32) as u32);
        raw as u32
    }
}

/// `SeedSequence(seed).generate_state(4, uint64)`.
fn seed_sequence(seed: u64) -> [u64; 4] {
    let mut hash = hasher(0x43b0_d7e5, 0x931e_8875);
    let mut pool = [seed as u32, (seed >> 32) as u32, 0, 0].map(&mut hash);
    for source in 0..4 {
        for target in (0..4).filter(|&target| target != source) {
            let mixed =
                pool[target].wrapping_mul(0xca01_f9dd).wrapping_sub(hash(pool[source]).wrapping_mul(0x4973_f715));
            pool[target] = mixed ^ mixed >> 16;
        }
    }
    let mut hash = hasher(0x8b51_f9dd, 0x58f3_8ded);
    [0, 2, 0, 2].map(|word| u64::from(hash(pool[word])) | u64::from(hash(pool[word + 1])) << 32)
}

fn hasher(mut state: u32, multiplier: u32) -> impl FnMut(u32) -> u32 {
    move |value| {
        let value = value ^ state;
        state = state.wrapping_mul(multiplier);
        let value = value.wrapping_mul(state);
        value ^ value >> 16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn raw_outputs_match_numpy() {
        let mut random = NumpyRng::new(20260921);
        assert_eq!([random.raw(), random.raw()], [14370185081970826336, 4684636465663642192]);
    }

    #[test]
    fn bounded_draws_match_numpy() {
        let mut random = NumpyRng::new(20260921);
        assert_eq!([(); 9].map(|()| random.below(119)), [7, 92, 69, 30, 41, 57, 24, 37, 100]);
    }

    #[test]
    fn rejected_draws_match_numpy() {
        let mut random = NumpyRng::new(17);
        assert_eq!([(); 4].map(|()| random.below(3_000_000_000)), [2222891172, 2535224377, 322022490, 482919273]);
    }
}
