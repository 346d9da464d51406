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
    let guarded = GuardedContrast {
        guardrail,
        design,
        grid,
        metric,
        candidate,
        contrast,
    };
    let worse_by = contrast
        .mean_diff
        .map(|difference| guarded.loss(difference));
    let bound = guarded.non_inferiority_bound();
    let observed = match worse_by {
        None => GuardrailOutcome::NotShown,
        Some(_) if !guarded.tolerates(worse_by) => GuardrailOutcome::Breached,
        Some(_) if guardrail.non_inferiority && !guarded.tolerates(bound) => {
            GuardrailOutcome::NotShown
        }
        Some(_) => GuardrailOutcome::Held,
    };

    let nulls_could_decide = guarded.nulls_could_overturn(observed);
    let least_loss = guarded.losses_in_interval().map(|[least, _]| least);
    let may_be_tolerable = least_loss.is_none() || guarded.tolerates(least_loss);
    let outcome = if nulls_could_decide {
        GuardrailOutcome::NotShown
    } else {
        observed
    };
    CheckedGuardrail {
        check: GuardrailCheck {
            metric: contrast.metric.clone(),
            tolerance: guarded.tolerance(),
            worse_by,
            bound,
            outcome,
            nulls_could_decide,
        },
        is_doubtful: outcome == GuardrailOutcome::Breached && may_be_tolerable,
    }
}

/// A candidate's contrast with the baseline, on a metric that has a guardrail.
struct GuardedContrast<'a> {
    guardrail: &'a Guardrail,
    design: &'a Design,
    grid: &'a Grid,
    metric: usize,
    candidate: usize,
    contrast: &'a Contrast,
}

impl GuardedContrast<'_> {
    /// How much worse a difference makes the candidate. It is never −0.
    fn loss(&self, difference: f64) -> f64 {
        0.0 - self.design.metrics[self.metric].direction.gain(difference)
    }

    /// In the metric's units.
    fn tolerance(&self) -> Option<f64> {
        if !self.guardrail.relative {
            return Some(self.guardrail.tolerance);
        }
        let amount = self.guardrail.tolerance * self.contrast.baseline_mean?.abs();
        Some(amount.min(2.0 * limits::SCORE_MAGNITUDE))
    }

    /// Whether a loss is known, and is within the tolerance.
    fn tolerates(&self, loss: Option<f64>) -> bool {
        let (Some(loss), Some(tolerance)) = (loss, self.tolerance()) else {
            return false;
        };
        loss <= tolerance + self.grid.noise(self.metric)
    }

    /// The least and the most loss that the interval allows.
    fn losses_in_interval(&self) -> Option<[f64; 2]> {
        let interval = [self.contrast.ci_lo?, self.contrast.ci_hi?];
        let direction = self.design.metrics[self.metric].direction;
        let (bad_end, good_end) = direction.worst_and_best(interval);
        Some([self.loss(good_end), self.loss(bad_end)])
    }

    /// The most loss that fits the data, where the guardrail asks for it.
    fn non_inferiority_bound(&self) -> Option<f64> {
        let contrast = self.contrast;
        if !self.guardrail.non_inferiority || contrast.n == 0 {
            return None;
        }
        if !self.design.is_percentile() {
            // Equal scores with no scale give a point, which is not certainty.
            let [least, most] = self.losses_in_interval()?;
            return (most != least).then_some(most);
        }
        if self.grid.metrics[self.metric].binary && contrast.clusters == contrast.n {
            let alpha = self.design.alpha;
            return Some(
                sealbook_stats::tango(contrast.broken, contrast.fixed, contrast.n, alpha).hi,
            );
        }
        if contrast.flags.contains(&Flag::Degenerate) {
            return None;
        }
        self.losses_in_interval().map(|[_, most]| most)
    }

    fn nulls_could_overturn(&self, observed: GuardrailOutcome) -> bool {
        if self.design.method == MethodVersion::V1 {
            return false;
        }
        match observed {
            GuardrailOutcome::Held => !self.tolerates(self.loss_favouring(Favour::Baseline)),
            GuardrailOutcome::Breached => self.tolerates(self.loss_favouring(Favour::Candidate)),
            GuardrailOutcome::NotShown => false,
        }
    }

    fn loss_favouring(&self, favour: Favour) -> Option<f64> {
        let Self {
            design,
            grid,
            metric,
            ..
        } = *self;
        let pair = (design.baseline, self.candidate);
        let difference =
            difference_counting(favour, Counting::Scorable, design, grid, metric, pair)?;
        Some(self.loss(difference))
    }
}
