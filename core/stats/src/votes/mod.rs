//! Pairwise votes in bulk: records, win rates and a ranking, which allow for prompts and raters.
//!
//! Every function takes the votes with each cluster's together, and each vote weighs the same.

mod ranking;
mod sandwich;
#[cfg(test)]
mod tests;
mod win_rate;

pub use ranking::{RankedPlayer, VoteRanking};
use serde::{Deserialize, Serialize};
pub use win_rate::{WinRate, WinRateSettings};

use crate::strengths::Game;

/// One judgement between two players.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PairVote {
    /// Votes that are not independent, such as those on one prompt, share a cluster.
    pub cluster: u32,
    /// Who gave it, if that is known.
    pub rater: Option<u32>,
    /// Two different players, by their positions.
    pub players: [u32; 2],
    /// `None` for a vote that was asked for and not given.
    pub outcome: Option<VoteOutcome>,
}

/// Which of a vote's two players won.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum VoteOutcome {
    /// The first.
    First,
    /// Neither.
    Tie,
    /// The second.
    Second,
}

impl VoteOutcome {
    /// The same outcome, with the players the other way round.
    pub fn turned(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Tie => Self::Tie,
            Self::Second => Self::First,
        }
    }

    /// The second player's result.
    fn win(self) -> f64 {
        match self {
            Self::First => 0.0,
            Self::Tie => 0.5,
            Self::Second => 1.0,
        }
    }
}

/// How a player's votes fell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct VoteRecord {
    /// The votes won.
    pub wins: usize,
    /// The votes tied.
    pub ties: usize,
    /// The votes lost.
    pub losses: usize,
    /// The votes that were not given.
    pub excluded: usize,
}

impl VoteRecord {
    /// Counts a vote in which the player is the second.
    fn add(&mut self, outcome: Option<VoteOutcome>) {
        match outcome {
            Some(VoteOutcome::First) => self.losses += 1,
            Some(VoteOutcome::Tie) => self.ties += 1,
            Some(VoteOutcome::Second) => self.wins += 1,
            None => self.excluded += 1,
        }
    }

    /// The number of votes that were given.
    pub fn votes(&self) -> usize {
        self.wins + self.ties + self.losses
    }

    /// The wins, with a tie as half of one.
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.ties as f64 / 2.0
    }

    /// The points for each vote. `None` of no votes.
    pub fn win_rate(&self) -> Option<f64> {
        (self.votes() > 0).then(|| self.points() / self.votes() as f64)
    }

    /// Whether the side that leads would not, were every missing vote against it.
    pub fn nulls_could_reverse(&self) -> bool {
        self.excluded > 0 && self.wins.abs_diff(self.losses) <= self.excluded
    }
}

/// Each player's record against each other one: `records[a][b]` is that of `a`.
pub fn head_to_head(players: usize, votes: &[PairVote]) -> Vec<Vec<VoteRecord>> {
    let mut records = vec![vec![VoteRecord::default(); players]; players];
    for vote in votes {
        let [first, second] = vote.players.map(|player| player as usize);
        records[second][first].add(vote.outcome);
        records[first][second].add(vote.outcome.map(VoteOutcome::turned));
    }
    records
}

/// The votes between these players, who are numbered anew by their positions in the list.
pub fn among(players: &[usize], votes: &[PairVote]) -> Vec<PairVote> {
    let mut places = vec![None; players.iter().max().map_or(0, |last| last + 1)];
    for (&player, place) in players.iter().zip(0..) {
        places[player] = Some(place);
    }
    let place = |player: u32| *places.get(player as usize)?;
    let renumbered = |vote: &PairVote| {
        Some(PairVote {
            players: [place(vote.players[0])?, place(vote.players[1])?],
            ..*vote
        })
    };
    votes.iter().filter_map(renumbered).collect()
}

/// For each player, the votes that they took part in, with that player as the second.
pub fn by_player(players: usize, votes: &[PairVote]) -> Vec<Vec<PairVote>> {
    let mut by_player = vec![Vec::new(); players];
    for &vote in votes {
        let [first, second] = vote.players;
        by_player[second as usize].push(vote);
        by_player[first as usize].push(PairVote {
            players: [second, first],
            outcome: vote.outcome.map(VoteOutcome::turned),
            ..vote
        });
    }
    by_player
}

/// The number of clusters in which a vote was given.
pub fn count_clusters(votes: &[PairVote]) -> usize {
    votes
        .chunk_by(|a, b| a.cluster == b.cluster)
        .filter(|cluster| cluster.iter().any(|vote| vote.outcome.is_some()))
        .count()
}

/// The raters who gave a vote, in order.
pub fn raters_of(votes: &[PairVote]) -> Vec<u32> {
    let given = votes.iter().filter(|vote| vote.outcome.is_some());
    let mut raters: Vec<u32> = given.filter_map(|vote| vote.rater).collect();
    raters.sort_unstable();
    raters.dedup();
    raters
}

/// One game for each pair that met, which weighs as much as its votes.
fn games(records: &[Vec<VoteRecord>]) -> Vec<Game> {
    let mut games = Vec::new();
    for (second, row) in records.iter().enumerate() {
        for (first, record) in row[..second].iter().enumerate() {
            games.extend(record.win_rate().map(|win| Game {
                players: [first, second],
                win,
                weight: record.votes() as f64,
            }));
        }
    }
    games
}
