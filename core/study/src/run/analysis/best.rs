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
    let candidates: Vec<usize> = design.candidates().collect();
    let name = |position: usize| design.conditions[candidates[position]].clone();
    let beats = |a: usize, b: usize| ranking.beats[candidates[a]][candidates[b]];
    let everyone = 0..candidates.len();
    let is_running: Vec<bool> = everyone
        .clone()
        .map(|position| {
            verdicts
                .get(position)
                .is_none_or(|judged| judged.reason != Reason::GuardrailBreached)
        })
        .collect();
    let rivals_over = |a: usize| {
        everyone
            .clone()
            .filter(|&b| is_running[b] && beats(b, a))
            .collect::<Vec<_>>()
    };

    for (position, judged) in verdicts.iter_mut().enumerate() {
        judged.beaten_by = rivals_over(position).into_iter().map(name).collect();
        if judged.verdict == Verdict::Adopt && !judged.beaten_by.is_empty() {
            judged.verdict = Verdict::Inconclusive;
            judged.reason = Reason::Beaten;
        }
    }
    let standing = |position: usize| {
        let verdict = verdicts.get(position).map(|judged| judged.verdict);
        let merit = ranking.merits[candidates[position]].unwrap_or(f64::MIN);
        (
            is_running[position],
            rivals_over(position).is_empty(),
            verdict,
            merit,
        )
    };
    let best = everyone.clone().reduce(|best, next| {
        if standing(next) > standing(best) {
            next
        } else {
            best
        }
    });
    let best = best.expect("a comparison has a candidate");
    let others = |is_meant: &dyn Fn(usize) -> bool| {
        everyone
            .clone()
            .filter(|&other| other != best && is_meant(other))
            .map(name)
            .collect()
    };
    Best {
        name: name(best),
        beats: others(&|other| beats(best, other)),
        beaten_by: others(&|other| beats(other, best)),
        not_told_apart_from: others(&|other| !beats(best, other) && !beats(other, best)),
    }
}
