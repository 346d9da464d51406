//! Lines up byte strings so that each follows those that it has most in common with.

use std::collections::HashMap;

/// One in this many runs of eight bytes is compared.
const SAMPLING: u64 = 4;
/// A run that is in more strings than this tells little, and is slow to follow.
const MOST_HOLDERS: usize = 300;
/// The next string is compared with this many before it.
const LOOK_BACK: usize = 3;

/// The position of every string, once. The same strings always give the same order.
pub fn order(strings: &[&[u8]]) -> Vec<usize> {
    let shared = SharedRuns::of(strings);
    let mut is_placed = vec![false; strings.len()];
    let mut order = Vec::new();
    for first_of_chain in 0..strings.len() {
        let mut next = (!is_placed[first_of_chain]).then_some(first_of_chain);
        while let Some(string) = next {
            is_placed[string] = true;
            order.push(string);
            let recent = &order[order.len().saturating_sub(LOOK_BACK)..];
            next = shared.most_like(recent, &is_placed);
        }
    }
    order
}

/// Which strings have which runs of bytes.
struct SharedRuns {
    runs_by_string: Vec<Vec<u64>>,
    holders_by_run: HashMap<u64, Vec<usize>>,
}

impl SharedRuns {
    fn of(strings: &[&[u8]]) -> Self {
        let runs_by_string: Vec<Vec<u64>> = strings.iter().copied().map(sampled_runs).collect();
        let mut holders_by_run: HashMap<u64, Vec<usize>> = HashMap::new();
        for (string, runs) in runs_by_string.iter().enumerate() {
            for &run in runs {
                holders_by_run.entry(run).or_default().push(string);
            }
        }
        holders_by_run.retain(|_, holders| (2..=MOST_HOLDERS).contains(&holders.len()));
        Self {
            runs_by_string,
            holders_by_run,
        }
    }

    /// Among the strings without a place. A rare run counts for more, and a long string for less.
    fn most_like(&self, recent: &[usize], is_placed: &[bool]) -> Option<usize> {
        let mut overlaps = vec![0.0; is_placed.len()];
        let mut candidates = Vec::new();
        let runs = recent
            .iter()
            .flat_map(|&string| &self.runs_by_string[string]);
        for holders in runs.filter_map(|run| self.holders_by_run.get(run)) {
            let rarity = (holders.len() as f32).sqrt().recip();
            for &holder in holders {
                if is_placed[holder] {
                    continue;
                }
                if overlaps[holder] == 0.0 {
                    candidates.push(holder);
                }
                overlaps[holder] += rarity;
            }
        }

        let likeness =
            |string: usize| overlaps[string] / (self.runs_by_string[string].len() as f32).sqrt();
        candidates
            .into_iter()
            .max_by(|&left, &right| likeness(left).total_cmp(&likeness(right)))
    }
}

/// A run is picked by its content, so it is picked in every string that has it.
fn sampled_runs(bytes: &[u8]) -> Vec<u64> {
    const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut runs: Vec<u64> = bytes
        .array_windows()
        .map(|window| u64::from_le_bytes(*window))
        .filter(|run| run.wrapping_mul(SCRAMBLER) < u64::MAX / SAMPLING)
        .collect();
    runs.sort_unstable();
    runs.dedup();
    runs
}

#[test]
fn like_strings_become_neighbours_and_none_is_lost() {
    let rising: Vec<u8> = (0..=u8::MAX).collect();
    let falling: Vec<u8> = (0..=u8::MAX).rev().collect();
    let strings: [&[u8]; 5] = [&rising, &falling, &[], &rising[9..], &falling[9..]];
    assert_eq!(order(&strings), [0, 3, 1, 4, 2]);
}
