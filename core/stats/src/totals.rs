//! Each column's total over each resample: the bootstrap's hot loops.
//!
//! Every partial sum is exact, so no choice of order, vector width or threads here can change a
//! bit. The inner loops are calls of their own, because V8 swaps in optimised WebAssembly only
//! between calls.

use rayon::prelude::*;

use crate::lanes::{Lanes, WIDTH, interleaved, vectorised};
use crate::random::{NumpyRng, UniformBelow};

/// Gives `see` the totals of each resample in turn. The columns are summable, and of one length.
pub(super) fn each_resample(
    columns: &[Vec<f64>],
    seed: u64,
    resamples: usize,
    see: &mut dyn FnMut(&[f64]),
) {
    let random = NumpyRng::new(seed);
    match columns {
        [only] => gather(only, random, resamples, &mut |total| see(&[total])),
        _ if columns.len() <= WIDTH => {
            gather(&interleaved(columns), random, resamples, &mut |total| {
                see(&total.to_array())
            })
        }
        _ => multiply(columns, random, resamples, see),
    }
}

trait Summable: Copy + Send + Sync {
    const ZERO: Self;
    fn add(self, other: Self) -> Self;
}

impl Summable for f64 {
    const ZERO: Self = 0.0;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self + other
    }
}

impl Summable for Lanes {
    const ZERO: Self = Self::ZERO;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.plus(other)
    }
}

/// For few columns: each drawn row is added as it is drawn.
///
/// A thread cannot know where a later resample begins, since rejected draws shift it. So threads
/// total short stretches of the raw stream, and only a stretch in which a resample ends is drawn
/// again.
fn gather<R: Summable>(rows: &[R], mut random: NumpyRng, resamples: usize, see: &mut dyn FnMut(R)) {
    const STRETCHES_IN_TASK: usize = 1024;
    let threads = rayon::current_num_threads();
    let raws = (rows.len() / 64).min(256);
    if threads == 1 || raws < 16 {
        for _ in 0..resamples {
            see(total_of_draws(rows, &mut random, rows.len()));
        }
        return;
    }
    let task = |mut random: NumpyRng| -> Vec<_> {
        (0..STRETCHES_IN_TASK)
            .map(|_| (random.clone(), total_of_raws(rows, &mut random, raws)))
            .collect()
    };
    let mut done = 0;
    let mut total = R::ZERO;
    let mut needed = rows.len();
    loop {
        let next_start = |_| {
            let start = random.clone();
            random.skip((raws * STRETCHES_IN_TASK) as u64);
            start
        };
        let starts: Vec<NumpyRng> = (0..8 * threads).map(next_start).collect();
        let tasks: Vec<Vec<_>> = starts.into_par_iter().map(task).collect();
        for (mut start, (count, part)) in tasks.into_iter().flatten() {
            if count < needed {
                total = total.add(part);
                needed -= count;
                continue;
            }
            see(total.add(total_of_draws(rows, &mut start, needed)));
            total = total_of_draws(rows, &mut start, count - needed);
            needed = rows.len() - (count - needed);
            done += 1;
            if done == resamples {
                return;
            }
        }
    }
}

vectorised! {
    /// Two running totals take turns, so that no addition waits for the one before. The generator
    /// is copied so that it stays in registers.
    #[inline(never)]
    fn total_of_draws<R: Summable>(rows: &[R], random: &mut NumpyRng, count: usize) -> R {
        let mut local = random.clone();
        let mut next = R::ZERO;
        let mut waiting = R::ZERO;
        local.draws(count, UniformBelow::new(rows.len()), #[inline(always)] |drawn| {
            let added = next.add(rows[drawn]);
            next = waiting;
            waiting = added;
        });
        *random = local;
        next.add(waiting)
    }

    /// How many draws a number of raw outputs give, and the total of the rows that they draw.
    #[inline(never)]
    fn total_of_raws<R: Summable>(rows: &[R], random: &mut NumpyRng, raws: usize) -> (usize, R) {
        let mut local = random.clone();
        let mut next = R::ZERO;
        let mut waiting = R::ZERO;
        let count = local.draws_of(raws, UniformBelow::new(rows.len()), |drawn| {
            let added = next.add(rows[drawn]);
            next = waiting;
            waiting = added;
        });
        *random = local;
        (count, next.add(waiting))
    }
}

/// For many columns: how often each row was drawn, times the matrix of the columns, in blocks that
/// fit the cache.
fn multiply(
    columns: &[Vec<f64>],
    mut random: NumpyRng,
    resamples: usize,
    see: &mut dyn FnMut(&[f64]),
) {
    const ROWS_IN_TASK: usize = 512;
    let length = columns[0].len();
    let tiles = columns.chunks(WIDTH).map(interleaved).collect::<Vec<_>>();
    let block = 4
        * ((1 << 17) / length)
            .clamp(4, 256)
            .min(resamples.div_ceil(4));
    let width = WIDTH * tiles.len();
    let mut counts = vec![0.0; block * length];
    let mut next = vec![0.0; block * length];
    let mut draw = |counts: &mut [f64]| {
        for counts in counts.chunks_mut(length) {
            count_draws(&mut random, counts);
        }
    };
    draw(&mut counts);
    for start in (0..resamples).step_by(block) {
        let task = |first: usize| {
            let rows = first..length.min(first + ROWS_IN_TASK);
            let mut totals = vec![0.0; block * width];
            for (index, tile) in tiles.iter().enumerate() {
                for (counts, totals) in counts.chunks(4 * length).zip(totals.chunks_mut(4 * width))
                {
                    let counts =
                        std::array::from_fn(|resample| &counts[resample * length..][rows.clone()]);
                    for (totals, found) in totals
                        .chunks_mut(width)
                        .zip(weighted(&tile[rows.clone()], counts))
                    {
                        totals[WIDTH * index..][..WIDTH].copy_from_slice(&found.to_array());
                    }
                }
            }
            totals
        };
        let add = |mut totals: Vec<f64>, more: Vec<f64>| {
            for (total, more) in totals.iter_mut().zip(more) {
                *total += more;
            }
            totals
        };
        let all = || {
            (0..length)
                .into_par_iter()
                .step_by(ROWS_IN_TASK)
                .map(task)
                .reduce_with(add)
        };
        let ((), totals) = rayon::join(|| draw(&mut next), all);
        let totals = totals.unwrap_or_default();
        for resample in totals.chunks(width).take(resamples - start) {
            see(resample);
        }
        std::mem::swap(&mut counts, &mut next);
    }
}

#[inline(never)]
fn count_draws(random: &mut NumpyRng, counts: &mut [f64]) {
    let mut local = random.clone();
    counts.fill(0.0);
    local.draws(
        counts.len(),
        UniformBelow::new(counts.len()),
        #[inline(always)]
        |drawn| counts[drawn] += 1.0,
    );
    *random = local;
}

vectorised! {
    /// Four resamples of four columns, whose sixteen totals stay in registers.
    #[inline(never)]
    fn weighted(rows: &[Lanes], [a, b, c, d]: [&[f64]; 4]) -> [Lanes; 4] {
        let a = &a[..rows.len()];
        let b = &b[..rows.len()];
        let c = &c[..rows.len()];
        let d = &d[..rows.len()];
        let mut first = Lanes::ZERO;
        let mut second = Lanes::ZERO;
        let mut third = Lanes::ZERO;
        let mut fourth = Lanes::ZERO;
        for (index, row) in rows.iter().enumerate() {
            first = first.plus(row.times(a[index]));
            second = second.plus(row.times(b[index]));
            third = third.plus(row.times(c[index]));
            fourth = fourth.plus(row.times(d[index]));
        }
        [first, second, third, fourth]
    }
}

#[test]
fn every_path_gives_the_plain_totals_with_any_number_of_threads() {
    // At 70,001 rows about one draw in a resample is rejected.
    for (length, resamples) in [(2, 50), (119, 1100), (1025, 40), (70_001, 30)] {
        let mut source = NumpyRng::new(1);
        let column =
            |_| crate::clusters::summable(&Vec::from_iter((0..length).map(|_| source.normal())));
        let columns = Vec::from_iter((0..6).map(column));
        let mut random = NumpyRng::new(7);
        let plain = |_| {
            let drawn =
                Vec::from_iter((0..length).map(|_| random.below(UniformBelow::new(length))));
            Vec::from_iter(
                columns
                    .iter()
                    .map(|column| drawn.iter().map(|&row| column[row]).sum::<f64>()),
            )
        };
        let expected = Vec::from_iter((0..resamples).map(plain));
        for (width, threads) in [1, 3, 6]
            .into_iter()
            .flat_map(|width| [(width, 1), (width, 3)])
        {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            let mut found = Vec::new();
            pool.install(|| {
                each_resample(&columns[..width], 7, resamples, &mut |totals| {
                    found.push(totals[..width].to_vec())
                })
            });
            assert!(
                found
                    .iter()
                    .eq(expected.iter().map(|totals| &totals[..width])),
                "{length} × {width} on {threads}"
            );
        }
    }
}
