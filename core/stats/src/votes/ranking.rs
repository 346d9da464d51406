//! The players in order of strength, with the ranks that the votes cannot rule out.

use super::sandwich::Sandwich;
use super::{PairVote, VoteRecord, WinRateSettings, among, games, head_to_head, raters_of};
use crate::interval::Interval;
use crate::significance::holm;
use crate::strengths::{Game, League, Reachability, Strengths};

/// Strengths that differ by less share a rank.
const SAME_STRENGTH: f64 = 1e-9;

/// A Bradley–Terry ranking of votes.
#[derive(Debug)]
pub struct VoteRanking {
    /// The members of the league, the strongest first.
    pub ranked: Vec<RankedPlayer>,
    /// Who has a finite strength, and where the others stand.
    pub league: League,
    /// The sets of players who met, directly or through others.
    pub groups: Vec<Vec<usize>>,
}

/// A player's place within the league.
#[derive(Debug)]
pub struct RankedPlayer {
    /// Who it is.
    pub player: usize,
    /// In natural logarithms that add up to 0.
    pub strength: f64,
    /// `None` where nearly all of the player's votes lie in one cluster.
    pub interval: Option<Interval>,
    /// From 1.
    pub rank: usize,
    /// The best and the worst rank that no significant gap rules out.
    pub possible_ranks: [usize; 2],
    /// The players from whom no significant gap parts this one.
    pub not_told_apart_from: Vec<usize>,
}

impl VoteRanking {
    /// Ranks the players of the largest league, and tests every gap under one Holm correction.
    ///
    /// # Edge cases
    ///
    /// A player outside that league has no finite strength against it, and gets none.
    pub fn new(players: usize, votes: &[PairVote], settings: WinRateSettings) -> Self {
        let games = games(&head_to_head(players, votes));
        let league = Reachability::new(players, &games).largest_league();
        let mut ranked = Vec::new();
        if !league.members.is_empty() {
            ranked = rank(&league.members, &among(&league.members, votes), settings);
        }
        Self {
            ranked,
            league,
            groups: Reachability::of_meetings(players, &games).leagues(),
        }
    }
}

/// The votes number the players by their positions in `members`.
fn rank(members: &[usize], votes: &[PairVote], settings: WinRateSettings) -> Vec<RankedPlayer> {
    let count = members.len();
    let records = head_to_head(count, votes);
    let strengths = Strengths::fit(count, &games(&records));
    let raters = if settings.raters_are_sample {
        raters_of(votes).len()
    } else {
        0
    };
    let sandwich = Sandwich::new(&strengths, votes, raters);
    let beats = beats(&strengths, &sandwich, &records, settings.alpha);

    let mut ranked = Vec::new();
    for (own, &strength) in strengths.values.iter().enumerate() {
        let others = || (0..count).filter(move |&other| other != own);
        let is_stronger = |&other: &usize| strengths.values[other] > strength + SAME_STRENGTH;
        let is_level = |&other: &usize| !beats[own][other] && !beats[other][own];
        let margin = sandwich
            .error(own, None)
            .map(|error| error.margin(settings.alpha));
        ranked.push(RankedPlayer {
            player: members[own],
            strength,
            interval: margin.map(|margin| Interval {
                lo: strength - margin,
                hi: strength + margin,
            }),
            rank: 1 + others().filter(is_stronger).count(),
            possible_ranks: [
                1 + others().filter(|&other| beats[other][own]).count(),
                count - others().filter(|&other| beats[own][other]).count(),
            ],
            not_told_apart_from: others()
                .filter(is_level)
                .map(|other| members[other])
                .collect(),
        });
    }
    ranked.sort_by_key(|player| player.rank);
    ranked
}

/// `beats[a][b]`: `a` is significantly stronger than `b`, and missing votes could not change that
/// it is ahead.
fn beats(
    strengths: &Strengths,
    sandwich: &Sandwich,
    records: &[Vec<VoteRecord>],
    alpha: f64,
) -> Vec<Vec<bool>> {
    let values = &strengths.values;
    let mut pairs = Vec::new();
    let mut p_values = Vec::new();
    let mut missing = Vec::new();
    for a in 0..values.len() {
        for b in 0..a {
            let gap = values[a] - values[b];
            let error = sandwich.error(a, Some(b));
            let error = error.filter(|_| gap.abs() > SAME_STRENGTH);
            p_values.push(error.map_or(1.0, |error| error.p_value(gap)));
            pairs.push(if gap > 0.0 { [a, b] } else { [b, a] });
            if records[a][b].excluded > 0 {
                missing.push(MissingVotes {
                    players: [b, a],
                    count: records[a][b].excluded as f64,
                    chance: strengths.chance([b, a]),
                });
            }
        }
    }
    let pulls: Vec<Vec<f64>> = (0..values.len())
        .map(|player| {
            missing
                .iter()
                .map(|votes| votes.pull(strengths, player))
                .collect()
        })
        .collect();

    let mut beats = vec![vec![false; values.len()]; values.len()];
    for ([winner, loser], adjusted) in pairs.into_iter().zip(holm(&p_values)) {
        if adjusted > alpha {
            continue;
        }
        let mut gap = values[winner] - values[loser];
        for ((votes, up), down) in missing.iter().zip(&pulls[winner]).zip(&pulls[loser]) {
            gap += votes.worst_change(up - down);
        }
        beats[winner][loser] = gap > 0.0;
    }
    beats
}

/// The votes between two players that were not given.
struct MissingVotes {
    players: [usize; 2],
    count: f64,
    /// That the second player wins.
    chance: f64,
}

impl MissingVotes {
    /// How much stronger a player would be if the second won them all than if the first did, to
    /// first order.
    fn pull(&self, strengths: &Strengths, player: usize) -> f64 {
        let game = Game {
            players: self.players,
            win: self.chance + 1.0,
            weight: self.count,
        };
        strengths.influence(&game, player)
    }

    /// The change in a gap on which they have this pull, if they all go against it.
    fn worst_change(&self, pull: f64) -> f64 {
        (pull * (1.0 - self.chance)).min(-pull * self.chance)
    }
}
