//! Four columns side by side, for vector instructions.
//!
//! Natively the compiler finds those itself. For WebAssembly, SIMD128 is switched on function by
//! function and not for the whole build, so that the rater's page still runs on phones without it.

#[cfg(target_arch = "wasm32")]
use std::arch::wasm32::*;

pub(super) const WIDTH: usize = 4;

macro_rules! vectorised {
    ($($function:item)*) => {$(
        #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
        $function
    )*};
}
pub(super) use vectorised;

#[cfg(not(target_arch = "wasm32"))]
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Lanes([f64; WIDTH]);

#[cfg(not(target_arch = "wasm32"))]
impl Lanes {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    fn new(values: [f64; WIDTH]) -> Self {
        Self(values)
    }

    pub fn to_array(self) -> [f64; WIDTH] {
        self.0
    }

    #[inline(always)]
    pub fn plus(self, Self([e, f, g, h]): Self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a + e, b + f, c + g, d + h])
    }

    #[inline(always)]
    pub fn times(self, factor: f64) -> Self {
        let [a, b, c, d] = self.0;
        Self([a * factor, b * factor, c * factor, d * factor])
    }
}

#[cfg(target_arch = "wasm32")]
#[derive(Clone, Copy)]
pub(super) struct Lanes(v128, v128);

#[cfg(target_arch = "wasm32")]
impl Lanes {
    pub const ZERO: Self = Self(f64x2(0.0, 0.0), f64x2(0.0, 0.0));

    vectorised! {
        fn new([a, b, c, d]: [f64; WIDTH]) -> Self {
            Self(f64x2(a, b), f64x2(c, d))
        }

        pub fn to_array(self) -> [f64; WIDTH] {
            let Self(low, high) = self;
            [
                f64x2_extract_lane::<0>(low),
                f64x2_extract_lane::<1>(low),
                f64x2_extract_lane::<0>(high),
                f64x2_extract_lane::<1>(high),
            ]
        }

        #[inline]
        pub fn plus(self, other: Self) -> Self {
            Self(f64x2_add(self.0, other.0), f64x2_add(self.1, other.1))
        }

        #[inline]
        pub fn times(self, factor: f64) -> Self {
            let factor = f64x2_splat(factor);
            Self(f64x2_mul(self.0, factor), f64x2_mul(self.1, factor))
        }
    }
}

/// Up to four columns, row by row. What is lacking is 0.
pub(super) fn interleaved(columns: &[Vec<f64>]) -> Vec<Lanes> {
    let value = |row: usize, lane: usize| {
        columns
            .get(lane)
            .and_then(|column| column.get(row))
            .copied()
            .unwrap_or(0.0)
    };
    let rows = 0..columns.iter().map(Vec::len).max().unwrap_or(0);
    rows.map(|row| Lanes::new(std::array::from_fn(|lane| value(row, lane))))
        .collect()
}
