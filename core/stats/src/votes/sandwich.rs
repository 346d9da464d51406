//! How far Bradley–Terry strengths may be off, where votes share prompts and raters.
//!
//! The votes are summed into covariance matrices once, so that each of the many pairs of players
//! costs no further pass over them.

use super::PairVote;
use crate::moments::ROUNDING;
use crate::raters::FEWEST_RATERS;
use crate::strengths::Strengths;
use crate::student::{critical_t, two_tails};

/// A group's share of a player's information counts up to this in the correction for it.
const MOST_LEVERAGE: f64 = 0.75;
/// Fewer effective groups than this are as good as one.
const FEWEST_GROUPS: f64 = 1.5;
/// The votes with no ties that are imagined beside the real ones, so that a few ties do not pass
/// for certainty.
const IMAGINED_VOTES: f64 = 4.0;

type Matrix = Vec<Vec<f64>>;

/// The two-way cluster-robust covariance of the strengths.
///
/// # Procedure
///
/// For each grouping, the covariance is `S · Σ u uᵀ · S`, where `S` is the inverse information and
/// `u` a group's residuals by player. A player's residual is divided by √(1 − h), where `h` is the
/// group's share of that player's information, and the player's effective number of groups is
/// 1 / Σ h². The variance by cluster is never below that of independent votes. Raters add whatever
/// their variance exceeds that by cluster and rater together, with Satterthwaite's degrees of
/// freedom.
///
/// # Edge cases
///
/// A player whose votes lie nearly all in one cluster has no standard error.
pub(super) struct Sandwich {
    independent: Matrix,
    by_cluster: GroupCovariance,
    /// By rater, and by cluster and rater together.
    by_rater: Option<[GroupCovariance; 2]>,
}

struct GroupCovariance {
    matrix: Matrix,
    /// By player, the effective number of groups.
    groups: Vec<f64>,
}

/// A variance with its degrees of freedom.
#[derive(Clone, Copy)]
struct StudentError {
    variance: f64,
    freedom: f64,
}

/// The error of a strength, or of the gap between two.
pub(super) struct StrengthError {
    /// By cluster, by both and by rater. The widest counts, as with few raters Satterthwaite's
    /// degrees of freedom are too hopeful.
    estimates: Vec<StudentError>,
}

/// What one vote says of its second player.
#[derive(Clone, Copy)]
struct Residual {
    cluster: u32,
    rater: Option<u32>,
    players: [u32; 2],
    surprise: f64,
    information: f64,
}

impl Sandwich {
    /// `raters` is the number of raters to allow for.
    pub fn new(strengths: &Strengths, votes: &[PairVote], raters: usize) -> Self {
        let mut residuals = Vec::with_capacity(votes.len());
        for vote in votes {
            let chance = strengths.chance(vote.players.map(|player| player as usize));
            residuals.extend(vote.outcome.map(|outcome| Residual {
                cluster: vote.cluster,
                rater: vote.rater,
                players: vote.players,
                surprise: outcome.win() - chance,
                information: chance * (1.0 - chance),
            }));
        }
        let bread = strengths.inverse_information();
        let mut independent = bread.clone();
        let dispersion = dispersion(&residuals, bread.len());
        for entry in independent.iter_mut().flatten() {
            *entry *= dispersion;
        }
        let by_cluster = GroupCovariance::new(&bread, &residuals, |a, b| a.cluster == b.cluster);

        let mut by_rater = None;
        if raters >= FEWEST_RATERS {
            residuals.retain(|residual| residual.rater.is_some());
            residuals.sort_by_key(|residual| residual.rater);
            let same_cell =
                |a: &Residual, b: &Residual| a.rater == b.rater && a.cluster == b.cluster;
            by_rater = Some([
                GroupCovariance::new(&bread, &residuals, |a, b| a.rater == b.rater),
                GroupCovariance::new(&bread, &residuals, same_cell),
            ]);
        }
        Self {
            independent,
            by_cluster,
            by_rater,
        }
    }

    /// Of one player's strength, or with a `rival` of the gap between them.
    pub fn error(&self, player: usize, rival: Option<usize>) -> Option<StrengthError> {
        let mut cases = self.by_cluster.error(player, rival);
        if cases.freedom < FEWEST_GROUPS - 1.0 {
            return None;
        }
        cases.variance = cases
            .variance
            .max(variance(&self.independent, player, rival));
        let Some([by_rater, by_cell]) = &self.by_rater else {
            return Some(StrengthError {
                estimates: vec![cases],
            });
        };

        let mut raters = by_rater.error(player, rival);
        raters.freedom = raters.freedom.max(1.0);
        let excess = raters.variance - by_cell.error(player, rival).variance;
        let mut both = cases;
        if excess > 0.0 {
            both.variance += excess;
            let unsteadiness = |part: StudentError| part.variance * part.variance / part.freedom;
            let satterthwaite =
                both.variance * both.variance / (unsteadiness(cases) + unsteadiness(raters));
            both.freedom = satterthwaite.max(cases.freedom.min(raters.freedom));
        }
        let mut estimates = vec![cases, both];
        // Raters who agree exactly leave nothing to test.
        if raters.variance > ROUNDING * cases.variance {
            estimates.push(raters);
        }
        Some(StrengthError { estimates })
    }
}

impl StrengthError {
    /// Half the width of the interval.
    pub fn margin(&self, alpha: f64) -> f64 {
        let margin =
            |error: &StudentError| critical_t(alpha, error.freedom) * libm::sqrt(error.variance);
        self.estimates.iter().map(margin).fold(0.0, f64::max)
    }

    /// The smallest alpha at which the interval of this gap leaves 0 out.
    pub fn p_value(&self, gap: f64) -> f64 {
        let p =
            |error: &StudentError| two_tails(gap.abs() / libm::sqrt(error.variance), error.freedom);
        self.estimates.iter().map(p).fold(0.0, f64::max)
    }
}

impl GroupCovariance {
    fn new(
        bread: &Matrix,
        residuals: &[Residual],
        is_same_group: impl Fn(&Residual, &Residual) -> bool,
    ) -> Self {
        let players = bread.len();
        let mut information = vec![0.0; players];
        for residual in residuals {
            for player in residual.players {
                information[player as usize] += residual.information;
            }
        }

        let mut meat = vec![vec![0.0; players]; players];
        let mut squared_shares = vec![0.0; players];
        let mut group = GroupTotals::new(players);
        for members in residuals.chunk_by(is_same_group) {
            group.fill(members);
            for &player in &group.players {
                let share = group.information[player] / information[player];
                squared_shares[player] += share * share;
                group.surprise[player] /= libm::sqrt(1.0 - share.min(MOST_LEVERAGE));
            }
            for &a in &group.players {
                for &b in &group.players {
                    meat[a][b] += group.surprise[a] * group.surprise[b];
                }
            }
        }
        Self {
            matrix: product(&product(bread, &meat), bread),
            groups: squared_shares.iter().map(|sum| 1.0 / sum).collect(),
        }
    }

    fn error(&self, player: usize, rival: Option<usize>) -> StudentError {
        let groups = self.groups[player].min(self.groups[rival.unwrap_or(player)]);
        StudentError {
            variance: variance(&self.matrix, player, rival),
            // A player with no vote in any group has infinitely many by the formula.
            freedom: if groups.is_finite() {
                groups - 1.0
            } else {
                0.0
            },
        }
    }
}

/// One group's sums by player. Only the players who are in it are touched.
struct GroupTotals {
    players: Vec<usize>,
    is_present: Vec<bool>,
    surprise: Vec<f64>,
    information: Vec<f64>,
}

impl GroupTotals {
    fn new(players: usize) -> Self {
        Self {
            players: Vec::new(),
            is_present: vec![false; players],
            surprise: vec![0.0; players],
            information: vec![0.0; players],
        }
    }

    fn fill(&mut self, members: &[Residual]) {
        for player in self.players.drain(..) {
            self.is_present[player] = false;
            self.surprise[player] = 0.0;
            self.information[player] = 0.0;
        }
        for member in members {
            for (player, sign) in member.players.into_iter().zip([-1.0, 1.0]) {
                let player = player as usize;
                if !std::mem::replace(&mut self.is_present[player], true) {
                    self.players.push(player);
                }
                self.surprise[player] += sign * member.surprise;
                self.information[player] += member.information;
            }
        }
    }
}

/// The votes' variance, as a share of that of votes with no ties.
fn dispersion(residuals: &[Residual], players: usize) -> f64 {
    let squares: f64 = residuals
        .iter()
        .map(|residual| residual.surprise * residual.surprise)
        .sum();
    let expected: f64 = residuals.iter().map(|residual| residual.information).sum();
    let votes = residuals.len() as f64;
    let freedom = votes - (players - 1) as f64;
    (votes * squares / expected + IMAGINED_VOTES) / (freedom + IMAGINED_VOTES)
}

fn variance(matrix: &Matrix, player: usize, rival: Option<usize>) -> f64 {
    let of_rival = rival.map_or(0.0, |rival| {
        matrix[rival][rival] - 2.0 * matrix[player][rival]
    });
    (matrix[player][player] + of_rival).max(0.0)
}

fn product(left: &Matrix, right: &Matrix) -> Matrix {
    let mut product = vec![vec![0.0; right.len()]; left.len()];
    for (row, factors) in product.iter_mut().zip(left) {
        for (factor, terms) in factors.iter().zip(right) {
            for (entry, term) in row.iter_mut().zip(terms) {
                *entry += factor * term;
            }
        }
    }
    product
}
