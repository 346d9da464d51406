//! The verdict: guardrails first, then the primary metric.

use super::contrast::{Nulls, difference_counting};
use super::*;
use crate::run::plan::Guardrail;

/// `guardrails` has an entry for each metric.
pub(crate) fn decide_gate(
    design: &Design,
    grid: &Grid,
    results: &Results,
    guardrails: &[Option<Guardrail>],
    minimum_effect: f64,
) -> Gate {
    let judge = Judge { design, grid, results, guardrails, minimum_effect };
    let candidates: Vec<(usize, CandidateVerdict)> =
        design.candidates().map(|index| (index, judge.verdict(index))).collect();
    let rank = |(index, candidate): &(usize, CandidateVerdict)| {
        (candidate.verdict, judge.gain(design.primary, *index).unwrap_or(f64::MIN))
    };
    let leader = candidates.iter().reduce(|best, next| if rank(next) > rank(best) { next } else { best });
    let leader = leader.expect("a valid plan has a candidate").1.clone();
    Gate {
        verdict: leader.verdict,
        candidate: leader.name,
        notes: leader.notes,
        candidates: candidates.into_iter().map(|(_, candidate)| candidate).collect(),
    }
}

struct Judge<'a> {
    design: &'a Design,
    grid: &'a Grid,
    results: &'a Results,
    guardrails: &'a [Option<Guardrail>],
    minimum_effect: f64,
}

impl Judge<'_> {
    fn contrast(&self, metric: usize, candidate: usize) -> &Contrast {
        let found = self.results.contrast(&self.design.metrics[metric].name, &self.design.conditions[candidate]);
        found.expect("every candidate is contrasted with the baseline")
    }

    fn gain(&self, metric: usize, candidate: usize) -> Option<f64> {
        self.contrast(metric, candidate)
            .mean_diff
            .map(|difference| self.design.metrics[metric].direction.gain(difference))
    }

    fn verdict(&self, candidate: usize) -> CandidateVerdict {
        let Design { primary, baseline, .. } = *self.design;
        let (contrast, direction) = (self.contrast(primary, candidate), self.design.metrics[primary].direction);
        let noise = self.grid.noise(primary);
        let (guardrails, doubts): (Vec<GuardrailCheck>, Vec<bool>) = (self.guardrails.iter().enumerate())
            .filter_map(|(metric, guardrail)| Some(self.check(metric, candidate, guardrail.as_ref()?)))
            .unzip();
        let any_is = |outcome| guardrails.iter().any(|check| check.outcome == outcome);
        let cautious_diff = difference_counting(Nulls::OneSidedAgainst, self.grid, primary, (baseline, candidate));

        let (verdict, reason) = match self.gain(primary, candidate).filter(|_| contrast.status == Status::Ok) {
            _ if any_is(GuardrailOutcome::Breached) => (Verdict::Reject, Reason::GuardrailBreached),
            None => (Verdict::Inconclusive, Reason::NoInterval),
            Some(_) if !contrast.significant => (Verdict::Inconclusive, Reason::NotSignificant),
            Some(gain) if gain < 0.0 => (Verdict::Reject, Reason::PrimaryWorse),
            Some(gain) if gain < self.minimum_effect - noise => (Verdict::Inconclusive, Reason::BelowMinimum),
            Some(_) if cautious_diff.is_none_or(|difference| direction.gain(difference) <= noise) => {
                (Verdict::Inconclusive, Reason::NullsCouldReverse)
            }
            Some(_) if any_is(GuardrailOutcome::NotShown) => (Verdict::Inconclusive, Reason::GuardrailNotShown),
            Some(_) => (Verdict::Adopt, Reason::PrimaryBetter),
        };

        // A baseline that won every preference could still lose to another candidate.
        let range = self.grid.metrics[primary].range.filter(|_| !self.design.metrics[primary].is_preference);
        let best = range.map(|range| direction.worst_and_best(range).1);
        let smallest_p = libm::scalbn(2.0, -(contrast.differing_clusters as i32));
        let notes = [
            best.zip(contrast.baseline_mean)
                .is_some_and(|(best, mean)| (best - mean).abs() <= noise)
                .then_some(Note::NoHeadroom),
            (smallest_p > self.design.alpha).then_some(Note::Untestable),
            doubts.contains(&true).then_some(Note::BreachNotEstablished),
        ];
        let name = self.design.conditions[candidate].clone();
        let pareto_move = self.results.pareto.moves.get(&name).copied();
        CandidateVerdict {
            name,
            verdict,
            reason,
            guardrails,
            cautious_diff,
            pareto_move,
            notes: notes.into_iter().flatten().collect(),
        }
    }

    /// The check, and whether it is a breach whose interval still includes the tolerance.
    fn check(&self, metric: usize, candidate: usize, guardrail: &Guardrail) -> (GuardrailCheck, bool) {
        let (contrast, noise) = (self.contrast(metric, candidate), self.grid.noise(metric));
        let tolerance = match guardrail.relative {
            true => contrast
                .baseline_mean
                .map(|mean| (guardrail.tolerance * mean.abs()).min(2.0 * crate::limits::SCORE_MAGNITUDE)),
            false => Some(guardrail.tolerance),
        };
        let is_within = |loss: f64| tolerance.is_some_and(|tolerance| loss <= tolerance + noise);
        let worse_by = self.gain(metric, candidate).map(|gain| 0.0 - gain);
        let losses = contrast.ci_lo.zip(contrast.ci_hi).map(|(lo, hi)| {
            let (bad_end, good_end) = self.design.metrics[metric].direction.worst_and_best([lo, hi]);
            [good_end, bad_end].map(|end| 0.0 - self.design.metrics[metric].direction.gain(end))
        });
        let bound = match () {
            () if !guardrail.non_inferiority || contrast.n == 0 => None,
            () if self.grid.metrics[metric].binary && contrast.clusters == contrast.n => {
                Some(stats::tango(contrast.broken, contrast.fixed, contrast.n, self.design.alpha).hi)
            }
            () => losses.filter(|_| !contrast.flags.contains(&Flag::Degenerate)).map(|[_, most]| most),
        };
        let outcome = match worse_by {
            Some(loss) if !is_within(loss) => GuardrailOutcome::Breached,
            Some(_) if !guardrail.non_inferiority || bound.is_some_and(is_within) => GuardrailOutcome::Held,
            _ => GuardrailOutcome::NotShown,
        };
        let is_doubtful = outcome == GuardrailOutcome::Breached && losses.is_none_or(|[least, _]| is_within(least));
        (GuardrailCheck { metric: contrast.metric.clone(), tolerance, worse_by, bound, outcome }, is_doubtful)
    }
}
