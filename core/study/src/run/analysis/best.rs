//! The one candidate that a result names, of several.

use super::ranking::Ranking;
use super::{Best, CandidateVerdict, Design, Reason, Verdict};

/// The best by the ranking that no other candidate beats. `verdicts` go with the candidates; a
/// quick compare has none.
///
/// A candidate that breaches a guardrail is out of the running, and so keeps no other from being
/// named.
pub(super) fn choose(
    design: &Design,
    ranking: &Ranking,
    verdicts: &mut [CandidateVerdict],
) -> Best {
    let contest = Contest::new(design, ranking, verdicts);
    for (candidate, judged) in design.candidates().zip(verdicts.iter_mut()) {
        judged.beaten_by = contest.names(contest.rivals_over(candidate));
        if judged.verdict == Verdict::Adopt && !judged.beaten_by.is_empty() {
            judged.verdict = Verdict::Inconclusive;
            judged.reason = Reason::Beaten;
        }
    }

    let best = contest.leader(verdicts);
    let others = || design.candidates().filter(|&other| other != best);
    let wins_over = |other: usize| ranking.beats[best][other];
    let loses_to = |other: usize| ranking.beats[other][best];
    Best {
        name: design.conditions[best].clone(),
        beats: contest.names(others().filter(|&other| wins_over(other))),
        beaten_by: contest.names(others().filter(|&other| loses_to(other))),
        not_told_apart_from: contest
            .names(others().filter(|&other| !wins_over(other) && !loses_to(other))),
    }
}

/// Candidates go by their positions among the design's conditions.
struct Contest<'a> {
    design: &'a Design,
    ranking: &'a Ranking,
    /// The candidates that breach no guardrail.
    running: Vec<usize>,
}

/// Candidates are compared field by field, in this order.
#[derive(PartialEq, PartialOrd)]
struct CandidateRank {
    is_running: bool,
    is_unbeaten: bool,
    verdict: Option<Verdict>,
    merit: f64,
}

impl<'a> Contest<'a> {
    fn new(design: &'a Design, ranking: &'a Ranking, verdicts: &[CandidateVerdict]) -> Self {
        let mut running = Vec::new();
        for (position, candidate) in design.candidates().enumerate() {
            let reason = verdicts.get(position).map(|judged| judged.reason);
            if reason != Some(Reason::GuardrailBreached) {
                running.push(candidate);
            }
        }
        Self {
            design,
            ranking,
            running,
        }
    }

    /// Of candidates that rank alike, the first.
    fn leader(&self, verdicts: &[CandidateVerdict]) -> usize {
        let mut leader: Option<(usize, CandidateRank)> = None;
        for (position, candidate) in self.design.candidates().enumerate() {
            let rank = CandidateRank {
                is_running: self.running.contains(&candidate),
                is_unbeaten: self.rivals_over(candidate).next().is_none(),
                verdict: verdicts.get(position).map(|judged| judged.verdict),
                merit: self.ranking.merits[candidate].unwrap_or(f64::MIN),
            };
            if leader.as_ref().is_none_or(|(_, highest)| rank > *highest) {
                leader = Some((candidate, rank));
            }
        }
        leader.expect("a comparison has a candidate").0
    }

    fn rivals_over(&self, candidate: usize) -> impl Iterator<Item = usize> {
        let rivals = self.running.iter().copied();
        rivals.filter(move |&rival| self.ranking.beats[rival][candidate])
    }

    fn names(&self, candidates: impl Iterator<Item = usize>) -> Vec<String> {
        candidates
            .map(|candidate| self.design.conditions[candidate].clone())
            .collect()
    }
}
