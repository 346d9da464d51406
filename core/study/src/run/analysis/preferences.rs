//! Conditions ranked by Bradley–Terry, over every pair that was judged.

use sealbook_stats::strengths::{Game, Reachability, Strengths};
use sealbook_stats::{ClusterSums, Influence, RaterAllowance};

use super::bayesian::infer;
use super::ranking::{Ranking, by_contrasts, flips_for};
use super::{Design, Estimate, Grid, RaterRole};

#[derive(Debug)]
pub struct PreferenceFit {
    pub ranking: Ranking,
    /// By condition, in natural logarithms that add up to 0. Only the largest league's members have
    /// one.
    pub strengths: Vec<Option<Estimate>>,
    /// The sets of conditions that met. With more than one, they cannot be ranked against each
    /// other.
    pub groups: Vec<Vec<usize>>,
    /// Those outside the largest league, as they never lost to it, or never took so much as a tie
    /// from it.
    pub unbeaten: Vec<usize>,
    pub winless: Vec<usize>,
    /// The cases with at least one preference.
    pub cases: usize,
}

/// A game, and where it comes from.
#[derive(Clone, Copy)]
struct SourcedGame {
    game: Game,
    case: usize,
    rater: Option<usize>,
}

pub fn fit(design: &Design, grid: &Grid, metric: usize) -> PreferenceFit {
    let count = design.conditions.len();
    let votes = votes(grid, metric);
    let games: Vec<Game> = votes.iter().map(|vote| vote.game).collect();
    let reach = Reachability::new(count, &games);
    let largest = reach
        .leagues()
        .into_iter()
        .reduce(|a, b| if b.len() > a.len() { b } else { a });
    let league = largest
        .filter(|league| league.len() > 1)
        .unwrap_or_default();
    let outsiders = || (0..count).filter(|condition| !league.contains(condition));
    let is_over_league = |a: usize| match league.first() {
        Some(&member) => reach.is_above(a, member),
        None => {
            (0..count).any(|b| reach.is_above(a, b)) && !(0..count).any(|b| reach.is_above(b, a))
        }
    };
    let is_under_league = |a: usize| match league.first() {
        Some(&member) => reach.is_above(member, a),
        None => {
            (0..count).any(|b| reach.is_above(b, a)) && !(0..count).any(|b| reach.is_above(a, b))
        }
    };
    let mut cases: Vec<usize> = votes.iter().map(|vote| vote.case).collect();
    cases.dedup();
    let mut found = PreferenceFit {
        ranking: Ranking {
            merits: vec![None; count],
            beats: vec![vec![false; count]; count],
        },
        strengths: vec![None; count],
        groups: Reachability::of_meetings(count, &games).leagues(),
        unbeaten: outsiders().filter(|&a| is_over_league(a)).collect(),
        winless: outsiders().filter(|&a| is_under_league(a)).collect(),
        cases: cases.len(),
    };
    if !league.is_empty() {
        found.fit_league(design, grid, &league, &votes);
    }
    found.place_outsiders(design, grid, metric, &reach);
    found
}

impl PreferenceFit {
    fn fit_league(
        &mut self,
        design: &Design,
        grid: &Grid,
        league: &[usize],
        votes: &[SourcedGame],
    ) {
        let within = |vote: &SourcedGame| {
            let [a, b] = vote
                .game
                .players
                .map(|condition| league.binary_search(&condition).ok());
            Some(SourcedGame {
                game: Game {
                    players: [a?, b?],
                    ..vote.game
                },
                ..*vote
            })
        };
        let votes: Vec<SourcedGame> = votes.iter().filter_map(within).collect();
        let games: Vec<Game> = votes.iter().map(|vote| vote.game).collect();
        let strengths = Strengths::fit(league.len(), &games);
        let count = design.conditions.len();
        let family = count * (count - 1) / 2;
        let flips = flips_for(design, family);
        // An estimate moves nearly as a mean would, were each cluster's value the estimate plus its
        // influence.
        let inference = |estimate: f64, influence: &dyn Fn(&Game) -> f64| {
            let part = |vote: &SourcedGame| Influence {
                cluster: grid.clusters[vote.case],
                rater: vote.rater,
                amount: influence(&vote.game),
            };
            let influences: Vec<Influence> = votes.iter().map(part).collect();
            let totals = ClusterSums::new(
                influences.iter().map(|part| (part.cluster, part.amount)),
                1.0,
            )
            .sums;
            let values = totals
                .iter()
                .map(|total| estimate + totals.len() as f64 * total);
            let allowance =
                RaterAllowance::new(&influences).filter(|_| design.raters == RaterRole::Sample);
            infer(
                design,
                &ClusterSums::new(values.enumerate(), 1.0),
                None,
                allowance,
                flips,
            )
        };

        let mut pairs = Vec::new();
        let mut p_values = Vec::new();
        for (a, &condition) in league.iter().enumerate() {
            let strength = strengths.values[a];
            let interval = inference(strength, &|game| strengths.influence(game, a)).interval;
            self.strengths[condition] = Some(Estimate::new(strength, interval));
            self.ranking.merits[condition] = Some(strength);
            for (b, &other) in league[..a].iter().enumerate() {
                let lead = strength - strengths.values[b];
                let gap = inference(lead, &|game| {
                    strengths.influence(game, a) - strengths.influence(game, b)
                });
                let of_raters = gap.p_of_few_raters.filter(|_| family > 1);
                p_values.push(gap.p_value.max(of_raters.unwrap_or(0.0)));
                pairs.push(if lead > 0.0 {
                    [condition, other]
                } else {
                    [other, condition]
                });
            }
        }
        p_values.resize(family, 1.0);
        for ([winner, loser], adjusted) in pairs.into_iter().zip(sealbook_stats::holm(&p_values)) {
            self.ranking.beats[winner][loser] = adjusted <= design.alpha;
        }
    }

    /// An infinite strength has no interval, so such a condition is told apart only from those that
    /// it met.
    fn place_outsiders(
        &mut self,
        design: &Design,
        grid: &Grid,
        metric: usize,
        reach: &Reachability,
    ) {
        let count = design.conditions.len();
        if self.strengths.iter().all(Option::is_some) {
            return;
        }
        let directly = by_contrasts(
            &design.of_metric(metric),
            &grid.part(metric, |_| true),
            &mut |_| {},
        );
        // Farther than any finite strength.
        let step = 1.0
            + 2.0
                * self
                    .ranking
                    .merits
                    .iter()
                    .flatten()
                    .fold(0.0, |most: f64, merit| most.max(merit.abs()));
        let above = |a: usize| (0..count).filter(|&b| reach.is_above(b, a)).count() as f64;
        let has_played = |a: usize| {
            self.groups
                .iter()
                .any(|group| group.len() > 1 && group.contains(&a))
        };
        for (a, beaten) in directly.iter().enumerate() {
            self.ranking.merits[a] =
                has_played(a).then(|| self.ranking.merits[a].unwrap_or(0.0) - step * above(a));
            for b in
                (0..count).filter(|&b| self.strengths[a].is_none() || self.strengths[b].is_none())
            {
                self.ranking.beats[a][b] = beaten[b];
            }
        }
    }
}

/// In the cases' order. The votes on one pair of one case weigh 1 together.
fn votes(grid: &Grid, metric: usize) -> Vec<SourcedGame> {
    let mut votes = Vec::new();
    for (pair, wins) in grid.judged_pairs(metric) {
        let players = [pair.0, pair.1];
        // The weight and the wins of each case that no known rater accounts for.
        let mut rest: Vec<Option<[f64; 2]>> = wins
            .scores
            .iter()
            .map(|win| Some([1.0, win.value()?]))
            .collect();
        for rating in &wins.ratings {
            let Some([weight, won]) = &mut rest[rating.case] else {
                continue;
            };
            *weight -= rating.share;
            *won -= rating.share * rating.counted;
            let game = Game {
                players,
                win: rating.counted,
                weight: rating.share,
            };
            votes.push(SourcedGame {
                game,
                case: rating.case,
                rater: Some(rating.rater),
            });
        }
        for (case, rest) in rest.into_iter().enumerate() {
            if let Some([weight, won]) = rest.filter(|[weight, _]| *weight > 1e-9) {
                votes.push(SourcedGame {
                    game: Game {
                        players,
                        win: won / weight,
                        weight,
                    },
                    case,
                    rater: None,
                });
            }
        }
    }
    votes.sort_by_key(|vote| vote.case);
    votes
}
