//! The results of a comparison of votes, as `--json` prints them.

use sealbook_import::votes::VoteTable;
use sealbook_ledger::{Problem, Result, bad_input};
use sealbook_stats::holm;
use sealbook_stats::votes::{
    PairVote, VoteRanking, VoteRecord, WinRate, WinRateSettings, among, by_player, count_clusters,
    head_to_head, raters_of,
};
use sealbook_study::run::analysis::{Evidence, Flag, RaterRole};
use serde::Serialize;

use super::chosen::{ChosenSystems, baseline_question};
use crate::quick::CompareOptions;

/// With more, the intervals allow for raters, unless they are a panel.
const MOST_NAMED_RATERS: usize = 2;

/// Win rates, a ranking and the record of each pair.
#[derive(Debug, Serialize)]
pub struct VoteResults {
    evidence: Evidence,
    pub(super) alpha: f64,
    pub(super) votes: usize,
    /// The votes that were asked for and not given.
    pub(super) excluded: usize,
    pub(super) clusters: usize,
    pub(super) raters: usize,
    /// The raters, where the result is their own judgement and stands for nobody else's.
    pub(super) judged_by: Vec<String>,
    pub(super) baseline: Option<String>,
    pub(super) baseline_assumed: bool,
    /// In the order of the ranking.
    pub(super) conditions: Vec<VotedSystem>,
    pub(super) contrasts: Vec<VoteContrast>,
    /// From three systems. Its conditions go with the results'.
    pub(super) leaderboard: Option<VoteLeaderboard>,
    /// Each pair that met, once.
    pub(super) head_to_head: Vec<Meeting>,
    /// How the files were read.
    #[serde(skip)]
    pub reading: Vec<String>,
    /// By the positions of two conditions, the first one's record against the second.
    #[serde(skip)]
    pub(super) records: Vec<Vec<VoteRecord>>,
}

/// A record with its win rate.
#[derive(Debug, Serialize)]
pub(super) struct RateEstimate {
    #[serde(flatten)]
    pub record: VoteRecord,
    pub win_rate: Option<f64>,
    pub ci_lo: Option<f64>,
    pub ci_hi: Option<f64>,
    pub clusters: usize,
}

/// One system against all that it met.
#[derive(Debug, Serialize)]
pub(super) struct VotedSystem {
    pub name: String,
    #[serde(flatten)]
    pub rate: RateEstimate,
}

/// One candidate, on the votes in which it met the baseline.
#[derive(Debug, Serialize)]
pub(super) struct VoteContrast {
    pub baseline: String,
    pub candidate: String,
    #[serde(flatten)]
    pub rate: RateEstimate,
    pub p_value: Option<f64>,
    pub p_adjusted: Option<f64>,
    pub significant: bool,
    pub flags: Vec<Flag>,
}

#[derive(Debug, Serialize)]
pub(super) struct VoteLeaderboard {
    pub conditions: Vec<VoteStanding>,
    pub groups: Vec<Vec<String>>,
    pub unbeaten: Vec<String>,
    pub winless: Vec<String>,
}

/// A system with no finite strength has only its name.
#[derive(Debug, Default, Serialize)]
pub(super) struct VoteStanding {
    pub name: String,
    pub strength: Option<f64>,
    pub strength_lo: Option<f64>,
    pub strength_hi: Option<f64>,
    pub rank: Option<usize>,
    pub best_rank: Option<usize>,
    pub worst_rank: Option<usize>,
    pub not_told_apart_from: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(super) struct Meeting {
    pub name: String,
    pub opponent: String,
    #[serde(flatten)]
    pub record: VoteRecord,
    pub win_rate: Option<f64>,
}

impl VoteResults {
    pub(super) fn new(table: VoteTable, options: &CompareOptions) -> Result<Self> {
        if table.votes.iter().all(|vote| vote.outcome.is_none()) {
            return Err(bad_input!("votes-none"));
        }
        let chosen = ChosenSystems::new(&table.systems, options)?;
        let names: Vec<&String> = chosen
            .systems
            .iter()
            .map(|&system| &table.systems[system])
            .collect();
        let votes = among(&chosen.systems, &table.votes);
        drop(table.votes);
        let excluded = votes.iter().filter(|vote| vote.outcome.is_none()).count();
        if excluded == votes.len() {
            return Err(bad_input!("votes-never-met"));
        }

        let counter = VoteCounter {
            names: &names,
            votes: &votes,
            settings: WinRateSettings {
                alpha: options.alpha,
                raters_are_sample: options.raters == RaterRole::Sample,
                seed: options.seeds[0],
                flips: options.resamples,
            },
        };
        let ranking =
            (names.len() > 2).then(|| VoteRanking::new(names.len(), &votes, counter.settings));
        let order = order(names.len(), ranking.as_ref());
        let (conditions, contrasts) = counter.rates(&order, chosen.baseline);
        let records = head_to_head(order.len(), &among(&order, &votes));

        let raters = raters_of(&votes);
        let mut judged_by = Vec::new();
        if options.raters == RaterRole::Panel || raters.len() <= MOST_NAMED_RATERS {
            judged_by.extend(
                raters
                    .iter()
                    .map(|&rater| table.raters[rater as usize].clone()),
            );
        }
        Ok(Self {
            evidence: Evidence::Exploratory,
            alpha: options.alpha,
            votes: votes.len() - excluded,
            excluded,
            clusters: count_clusters(&votes),
            raters: raters.len(),
            judged_by,
            baseline: chosen.baseline.map(|baseline| names[baseline].clone()),
            baseline_assumed: chosen.is_assumed,
            head_to_head: meetings(&conditions, &records),
            conditions,
            contrasts,
            leaderboard: ranking.map(|ranking| counter.leaderboard(&ranking, &order)),
            reading: table.notes,
            records,
        })
    }

    /// The systems that are compared, in the order of their names.
    pub fn systems(&self) -> Vec<String> {
        let mut names: Vec<String> = self
            .conditions
            .iter()
            .map(|standing| standing.name.clone())
            .collect();
        names.sort();
        names
    }

    /// The baseline, where it was stated or is evident.
    pub fn known_baseline(&self) -> Option<&String> {
        self.baseline.as_ref().filter(|_| !self.baseline_assumed)
    }

    /// What the headline had to assume.
    pub fn open_question(&self) -> Option<Problem> {
        self.baseline_assumed
            .then(|| baseline_question(&self.systems()))
    }
}

impl VoteContrast {
    /// Significant, and neither missing votes nor one of a few raters could turn it round.
    pub fn is_established(&self) -> bool {
        self.significant && self.flags.is_empty()
    }
}

impl RateEstimate {
    fn of(rate: &WinRate) -> Self {
        let interval = rate.interval();
        Self {
            record: rate.record,
            win_rate: rate.record.win_rate(),
            ci_lo: interval.map(|ends| ends.lo),
            ci_hi: interval.map(|ends| ends.hi),
            clusters: rate.clusters(),
        }
    }
}

/// The chosen systems and the votes between them.
struct VoteCounter<'a> {
    names: &'a [&'a String],
    votes: &'a [PairVote],
    settings: WinRateSettings,
}

impl VoteCounter<'_> {
    /// Each system against all the others, and against the baseline under one Holm correction.
    fn rates(
        &self,
        order: &[usize],
        baseline: Option<usize>,
    ) -> (Vec<VotedSystem>, Vec<VoteContrast>) {
        let mut by_system = by_player(self.names.len(), self.votes);
        let mut systems = Vec::new();
        let mut contrasts = Vec::new();
        let mut p_values = Vec::new();
        for &system in order {
            let mut system_votes = std::mem::take(&mut by_system[system]);
            systems.push(VotedSystem {
                name: self.names[system].clone(),
                rate: RateEstimate::of(&WinRate::new(&system_votes, self.settings)),
            });
            if let Some(baseline) = baseline.filter(|&baseline| baseline != system) {
                system_votes.retain(|vote| vote.players[0] as usize == baseline);
                let rate = WinRate::new(&system_votes, self.settings);
                let contrast = self.contrast([baseline, system], &rate);
                let of_raters = rate.p_of_few_raters().filter(|_| order.len() > 2);
                p_values.push(
                    contrast
                        .p_value
                        .unwrap_or(1.0)
                        .max(of_raters.unwrap_or(0.0)),
                );
                contrasts.push(contrast);
            }
        }
        for (contrast, adjusted) in contrasts.iter_mut().zip(holm(&p_values)) {
            contrast.p_adjusted = contrast.p_value.map(|_| adjusted);
            contrast.significant = adjusted <= self.settings.alpha;
        }
        (systems, contrasts)
    }

    /// Not yet corrected.
    fn contrast(&self, [baseline, candidate]: [usize; 2], rate: &WinRate) -> VoteContrast {
        let mut flags = Vec::new();
        if rate.record.nulls_could_reverse() {
            flags.push(Flag::NullsCouldReverse);
        }
        if rate.raters_disagree() {
            flags.push(Flag::RatersDisagree);
        }
        VoteContrast {
            baseline: self.names[baseline].clone(),
            candidate: self.names[candidate].clone(),
            rate: RateEstimate::of(rate),
            p_value: (rate.record.votes() > 0).then(|| rate.p_value()),
            p_adjusted: None,
            significant: false,
            flags,
        }
    }

    fn leaderboard(&self, ranking: &VoteRanking, order: &[usize]) -> VoteLeaderboard {
        let names = |systems: &Vec<usize>| -> Vec<String> {
            systems
                .iter()
                .map(|&system| self.names[system].clone())
                .collect()
        };
        let standing = |&system: &usize| {
            let name = self.names[system].clone();
            let Some(ranked) = ranking.ranked.iter().find(|entry| entry.player == system) else {
                return VoteStanding {
                    name,
                    ..VoteStanding::default()
                };
            };
            VoteStanding {
                name,
                strength: Some(ranked.strength),
                strength_lo: ranked.interval.map(|ends| ends.lo),
                strength_hi: ranked.interval.map(|ends| ends.hi),
                rank: Some(ranked.rank),
                best_rank: Some(ranked.possible_ranks[0]),
                worst_rank: Some(ranked.possible_ranks[1]),
                not_told_apart_from: names(&ranked.not_told_apart_from),
            }
        };
        VoteLeaderboard {
            conditions: order.iter().map(standing).collect(),
            groups: ranking.groups.iter().map(names).collect(),
            unbeaten: names(&ranking.league.unbeaten),
            winless: names(&ranking.league.winless),
        }
    }
}

/// The unbeaten, the ranked, those who cannot be placed, and the winless.
fn order(systems: usize, ranking: Option<&VoteRanking>) -> Vec<usize> {
    let Some(VoteRanking { ranked, league, .. }) = ranking else {
        return (0..systems).collect();
    };
    let mut order = league.unbeaten.clone();
    order.extend(ranked.iter().map(|entry| entry.player));
    for system in 0..systems {
        if !order.contains(&system) && !league.winless.contains(&system) {
            order.push(system);
        }
    }
    order.extend(&league.winless);
    order
}

fn meetings(systems: &[VotedSystem], records: &[Vec<VoteRecord>]) -> Vec<Meeting> {
    let mut meetings = Vec::new();
    for (position, (system, row)) in systems.iter().zip(records).enumerate() {
        for (opponent, &record) in systems.iter().zip(row).skip(position + 1) {
            if record != VoteRecord::default() {
                meetings.push(Meeting {
                    name: system.name.clone(),
                    opponent: opponent.name.clone(),
                    record,
                    win_rate: record.win_rate(),
                });
            }
        }
    }
    meetings
}
