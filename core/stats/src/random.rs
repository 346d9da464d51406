//! The random stream of `numpy.random.default_rng(seed)`, so that a reviewer can check an interval
//! with numpy.

const MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;

/// PCG64. It is written out because WebAssembly has no wide multiplication, and the usual stand-in
/// is slow.
#[derive(Clone)]
pub(super) struct NumpyRng {
    state: u128,
    increment: u128,
    /// numpy keeps the high half of a raw output for its next 32-bit draw.
    spare: Option<u32>,
}

impl NumpyRng {
    pub fn new(seed: u64) -> Self {
        let [a, b, c, d] = seed_sequence(seed).map(u128::from);
        let increment = (c << 64 | d) << 1 | 1;
        let mut random = Self {
            state: (a << 64 | b).wrapping_add(increment),
            increment,
            spare: None,
        };
        random.raw();
        random
    }

    #[inline(always)]
    pub fn raw(&mut self) -> u64 {
        let product = if cfg!(target_arch = "wasm32") {
            product_by_halves(self.state)
        } else {
            self.state.wrapping_mul(MULTIPLIER)
        };
        self.state = product.wrapping_add(self.increment);
        ((self.state >> 64) as u64 ^ self.state as u64).rotate_right((self.state >> 122) as u32)
    }

    /// Moves on by a number of raw outputs, in as many steps as that has bits.
    pub fn skip(&mut self, mut count: u64) {
        let mut multiplier = MULTIPLIER;
        let mut increment = self.increment;
        while count > 0 {
            if count & 1 == 1 {
                self.state = self.state.wrapping_mul(multiplier).wrapping_add(increment);
            }
            increment = increment.wrapping_mul(multiplier.wrapping_add(1));
            multiplier = multiplier.wrapping_mul(multiplier);
            count >>= 1;
        }
    }

    /// `integers(0, bound)`.
    #[inline(always)]
    pub fn below(&mut self, bound: UniformBelow) -> usize {
        loop {
            let half = self.spare.take().unwrap_or_else(|| {
                let raw = self.raw();
                self.spare = Some((raw >> 32) as u32);
                raw as u32
            });
            if let Some(drawn) = bound.draw(half) {
                return drawn;
            }
        }
    }

    /// The draws that a number of raw outputs give, and how many those were. No half may be spare.
    #[inline(always)]
    pub fn draws_of(
        &mut self,
        raws: usize,
        bound: UniformBelow,
        mut take: impl FnMut(usize),
    ) -> usize {
        let mut rejected = 0;
        for _ in 0..raws {
            let raw = self.raw();
            let mut offer = |half: u32| match bound.draw(half) {
                Some(drawn) => take(drawn),
                None => {
                    std::hint::cold_path();
                    rejected += 1;
                }
            };
            offer(raw as u32);
            offer((raw >> 32) as u32);
        }
        2 * raws - rejected
    }

    /// The same as `count` calls of [`Self::below`].
    #[inline(always)]
    pub fn draws(&mut self, mut count: usize, bound: UniformBelow, mut take: impl FnMut(usize)) {
        while count > 0 {
            if self.spare.is_none() && count > 1 {
                // Built for size, `&mut take` stays a call for each draw, which doubles the time.
                #[expect(clippy::redundant_closure, reason = "it carries the attribute")]
                let drawn = self.draws_of(
                    count / 2,
                    bound,
                    #[inline(always)]
                    |drawn| take(drawn),
                );
                count -= drawn;
            } else {
                let half = self.spare.take().and_then(|half| bound.draw(half));
                take(half.unwrap_or_else(|| self.below(bound)));
                count -= 1;
            }
        }
    }

    /// From 0 to 1, without either.
    pub fn uniform(&mut self) -> f64 {
        ((self.raw() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    pub fn normal(&mut self) -> f64 {
        libm::sqrt(-2.0 * libm::log(self.uniform()))
            * libm::cos(std::f64::consts::TAU * self.uniform())
    }
}

/// Lemire's multiply-and-reject.
#[derive(Clone, Copy)]
pub(super) struct UniformBelow {
    size: u32,
    least: u32,
}

impl UniformBelow {
    /// `size` is at least 1.
    pub fn new(size: usize) -> Self {
        let size = size as u32;
        Self {
            size,
            least: size.wrapping_neg() % size,
        }
    }

    #[inline(always)]
    fn draw(self, half: u32) -> Option<usize> {
        let product = u64::from(half) * u64::from(self.size);
        if product as u32 >= self.least {
            Some((product >> 32) as usize)
        } else {
            None
        }
    }
}

#[inline(always)]
fn product_by_halves(state: u128) -> u128 {
    const HALF: u64 = u32::MAX as u64;
    let low = state as u64;
    let high = (state >> 64) as u64;
    let by_low = MULTIPLIER as u64;
    let by_high = (MULTIPLIER >> 64) as u64;
    let first = (low >> 32) * (by_low & HALF) + (((low & HALF) * (by_low & HALF)) >> 32);
    let second = (low & HALF) * (by_low >> 32) + (first & HALF);
    let carried = (low >> 32) * (by_low >> 32) + (first >> 32) + (second >> 32);
    let upper = carried
        .wrapping_add(high.wrapping_mul(by_low))
        .wrapping_add(low.wrapping_mul(by_high));
    u128::from(upper) << 64 | u128::from(low.wrapping_mul(by_low))
}

/// `SeedSequence(seed).generate_state(4, uint64)`.
fn seed_sequence(seed: u64) -> [u64; 4] {
    let mut hash = hasher(0x43b0_d7e5, 0x931e_8875);
    let mut pool = [seed as u32, (seed >> 32) as u32, 0, 0].map(&mut hash);
    for source in 0..4 {
        for target in (0..4).filter(|&target| target != source) {
            let mixed = pool[target]
                .wrapping_mul(0xca01_f9dd)
                .wrapping_sub(hash(pool[source]).wrapping_mul(0x4973_f715));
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
        assert_eq!(
            [random.raw(), random.raw()],
            [14370185081970826336, 4684636465663642192]
        );
    }

    #[test]
    fn bounded_draws_match_numpy() {
        let mut random = NumpyRng::new(20260921);
        assert_eq!(
            [(); 9].map(|()| random.below(UniformBelow::new(119))),
            [7, 92, 69, 30, 41, 57, 24, 37, 100]
        );
    }

    #[test]
    fn rejected_draws_match_numpy() {
        let mut random = NumpyRng::new(17);
        assert_eq!(
            [(); 4].map(|()| random.below(UniformBelow::new(3_000_000_000))),
            [2222891172, 2535224377, 322022490, 482919273]
        );
    }

    #[test]
    fn the_quick_ways_give_the_plain_stream() {
        let mut plain = NumpyRng::new(3);
        let mut quick = NumpyRng::new(3);
        let bound = UniformBelow::new(3_000_000_000);
        quick.skip(1000);
        for _ in 0..1000 {
            assert_eq!(
                product_by_halves(plain.state),
                plain.state.wrapping_mul(MULTIPLIER)
            );
            plain.raw();
        }
        for count in 0..100 {
            quick.draws(count, bound, |drawn| assert_eq!(drawn, plain.below(bound)));
            assert_eq!(quick.below(bound), plain.below(bound));
        }
    }
}
