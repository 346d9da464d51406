//! A run as a report may show it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use sealbook_ledger::{Redact, Terms, stand_in};
use sealbook_messages::tr;
use sealbook_study::run::plan::TextKind;
use sealbook_study::run::{Run, RunState};
use sealbook_study::study::Study;
use sealbook_study::study::body::BlobKind;

use crate::view::Analysis;

/// Without private texts, it has stand-ins for those that a report quotes, and pseudonyms for
/// raters and cases.
pub(super) fn run<'a>(study: &Study, run: &'a Run, with_private: bool) -> Cow<'a, Run> {
    let hides_texts = !shows_reasons(study, with_private);
    if with_private || (!hides_texts && run.packets.is_empty()) {
        return Cow::Borrowed(run);
    }
    let mut run = run.clone();
    for issued in &mut run.packets {
        issued.name = None;
    }
    if !hides_texts {
        return Cow::Owned(run);
    }
    run.pseudonyms = None;
    run.plan.redact(Terms::of(run.versions.rules));
    // A cycle's run was never a draft, and its hypothesis is the proposal's claim.
    let is_cycle = run.trial().is_none() && run.milestone(RunState::Draft).is_none();
    let claim = is_cycle.then_some(&mut run.plan.hypothesis);
    let unscored = run
        .evaluation
        .as_mut()
        .and_then(|evaluation| evaluation.unscored_reason.as_mut());
    for text in run
        .unlabelled
        .values_mut()
        .chain(&mut run.abandoned)
        .chain(unscored)
        .chain(claim)
    {
        *text = stand_in();
    }
    Cow::Owned(run)
}

/// Slices are the values of a column of the cases, so private ones go by number.
pub(super) fn number_slices(study: &Study, analysis: &mut Analysis, with_private: bool) {
    if with_private || !study.is_private(BlobKind::Text(TextKind::Cases)) {
        return;
    }
    for by_case in analysis.texts.fields.0.values_mut() {
        let mut numbers = BTreeMap::new();
        for case in &analysis.grid.cases {
            let Some(value) = by_case.get_mut(case) else {
                continue;
            };
            let next = numbers.len() + 1;
            let number = *numbers.entry(value.clone()).or_insert(next);
            *value = tr!("private-slice", number = number);
        }
    }
}

pub(super) fn shows_prompts(study: &Study, with_private: bool) -> bool {
    with_private || !study.is_private(BlobKind::Text(TextKind::Prompts))
}

/// Reasons and the like may quote any kind of text.
pub(super) fn shows_reasons(study: &Study, with_private: bool) -> bool {
    with_private || !study.is_private(BlobKind::Quoting)
}
