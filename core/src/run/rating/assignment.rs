//! Who rates what, in which order.

use super::KeyEntry;
use crate::ledger::Entropy;
use crate::run::Cell;

/// Deals cells to raters, and returns each rater's key in the order of their packet.
///
/// `wanted` lists each cell, grouped by case, with how many more raters it needs. A case's outputs go to
/// the same raters: every rater then gets an equal share of each condition, and a strict or lenient rater
/// cancels out of the paired difference.
pub(crate) fn assign(wanted: &[(Cell, usize)], raters: usize, entropy: &mut Entropy) -> Vec<Vec<KeyEntry>> {
    let mut cases: Vec<&[(Cell, usize)]> = wanted.chunk_by(|a, b| a.0.case == b.0.case).collect();
    entropy.shuffle(&mut cases);
    let mut shares: Vec<Vec<Vec<&Cell>>> = vec![Vec::new(); raters];
    let mut loads = vec![0; raters];
    for case in cases {
        let mut by_load: Vec<usize> = (0..raters).collect();
        // Shuffled first, so that the same raters are not always paired.
        entropy.shuffle(&mut by_load);
        by_load.sort_by_key(|&rater| loads[rater]);
        for (rank, rater) in by_load.into_iter().enumerate() {
            let cells: Vec<&Cell> = case.iter().filter(|(_, needed)| rank < *needed).map(|(cell, _)| cell).collect();
            loads[rater] += cells.len();
            shares[rater].push(cells);
        }
    }
    let key = |share| {
        let order = spread_out(share, entropy);
        order.into_iter().map(|cell| KeyEntry { item: entropy.token()[..16].to_owned(), cell: cell.clone() }).collect()
    };
    shares.into_iter().map(key).collect()
}

/// Rounds in which each case appears once, with a random one of its outputs.
fn spread_out<'a>(mut cases: Vec<Vec<&'a Cell>>, entropy: &mut Entropy) -> Vec<&'a Cell> {
    cases.iter_mut().for_each(|cells| entropy.shuffle(cells));
    let mut order = Vec::new();
    loop {
        cases.retain(|cells| !cells.is_empty());
        if cases.is_empty() {
            return order;
        }
        // Each half keeps its half of the round, so a case never comes straight back.
        let half = cases.len() / 2;
        let (first, second) = cases.split_at_mut(half);
        entropy.shuffle(first);
        entropy.shuffle(second);
        order.extend(cases.iter_mut().filter_map(Vec::pop));
    }
}
