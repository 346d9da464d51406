//! Whether a candidate stays within a tolerance of the baseline on one metric.

use sealbook_ledger::limits;
use sealbook_ledger::versions::MethodVersion;

use super::nulls::{Counting, Favour, difference_counting};
use super::{Contrast, Design, Flag, Grid, GuardrailCheck, GuardrailOutcome};
use crate::run::plan::Guardrail;

pub(super) struct CheckedGuardrail {
    pub check: GuardrailCheck,
    /// It is a breach whose interval still includes the tolerance.
    pub is_doubtful: bool,
}

/// `contrast` is the candidate's with the baseline, on that metric.
pub(super) fn check(
    guardrail: &Guardrail,
    design: &Design,
    grid: &Grid,
    metric: usize,
    candidate: usize,
    contrast: &Contrast,
) -> CheckedGuardrail {
    let direction = design.metrics[metric].direction;
    let loss = |difference: f64| 0.0 - direction.gain(difference);
    let tolerance = if guardrail.relative {
        contrast
            .baseline_mean
            .map(|mean| (guardrail.tolerance * mean.abs()).min(2.0 * limits::SCORE_MAGNITUDE))
    } else {
        Some(guardrail.tolerance)
    };
    let is_within =
        |loss: f64| tolerance.is_some_and(|tolerance| loss <= tolerance + grid.noise(metric));
    let worse_by = contrast.mean_diff.map(loss);
    let ends = contrast
        .ci_lo
        .zip(contrast.ci_hi)
        .map(|(lo, hi)| direction.worst_and_best([lo, hi]));
    let most_loss = ends.map(|(bad_end, _)| loss(bad_end));
    let least_loss = ends.map(|(_, good_end)| loss(good_end));
    let bound = if !guardrail.non_inferiority || contrast.n == 0 {
        None
    } else if !design.is_percentile() {
        // Equal scores with no scale give a point, which is not certainty.
        most_loss.filter(|_| most_loss != least_loss)
    } else if grid.metrics[metric].binary && contrast.clusters == contrast.n {
        Some(sealbook_stats::tango(contrast.broken, contrast.fixed, contrast.n, design.alpha).hi)
    } else {
        most_loss.filter(|_| !contrast.flags.contains(&Flag::Degenerate))
    };

    let observed = match worse_by {
        Some(loss) if !is_within(loss) => GuardrailOutcome::Breached,
        Some(_) if !guardrail.non_inferiority || bound.is_some_and(is_within) => {
            GuardrailOutcome::Held
        }
        _ => GuardrailOutcome::NotShown,
    };
    let loss_favouring = |favour: Favour| {
        difference_counting(
            favour,
            Counting::Scorable,
            design,
            grid,
            metric,
            (design.baseline, candidate),
        )
        .map(loss)
    };
    let nulls_could_decide = match observed {
        _ if design.method == MethodVersion::V1 => false,
        GuardrailOutcome::Held => !loss_favouring(Favour::Baseline).is_some_and(is_within),
        GuardrailOutcome::Breached => loss_favouring(Favour::Candidate).is_some_and(is_within),
        GuardrailOutcome::NotShown => false,
    };
    let outcome = if nulls_could_decide {
        GuardrailOutcome::NotShown
    } else {
        observed
    };
    CheckedGuardrail {
        check: GuardrailCheck {
            metric: contrast.metric.clone(),
            tolerance,
            worse_by,
            bound,
            outcome,
            nulls_could_decide,
        },
        is_doubtful: outcome == GuardrailOutcome::Breached && least_loss.is_none_or(is_within),
    }
}
