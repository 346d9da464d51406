//! Getting past a mistyped model, or replies that cannot be used. Both stay on the record as
//! deviations.

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Result, bad_input, refused};

use super::{Rules, RunChange, StudyChange, ensure};
use crate::run::model::{Correction, check_endpoint};
use crate::run::{Run, Scope};

/// Only a model that has never given a usable reply can be replaced, so no result can be the
/// reason.
pub fn decide_correction(
    rules: Rules,
    scope: Scope,
    correction: &Correction,
) -> Result<StudyChange> {
    ensure(
        scope == Scope::Study && rules.versions.rules >= RulesVersion::V2,
        "run",
    )?;
    let Correction { from, to } = correction;
    check_endpoint(&to.endpoint)?;
    if to.model.trim().is_empty() {
        return Err(bad_input!("plan-setting-missing", setting = "model"));
    }
    if from == to {
        return Err(bad_input!("correction-same"));
    }
    if !rules.study.correctable_models().contains(from) {
        return Err(refused!("correction-refused", model = from.name()));
    }
    let correction = correction.clone();
    let seq = rules.event.seq;
    Ok(Box::new(move |study| {
        for run in &mut study.runs {
            run.correct(seq, &correction);
        }
        study.research.drop_question_to(&correction.from);
        study.corrections.push(correction);
    }))
}

pub fn decide_asking_again(run: &Run, count: usize) -> Result<RunChange> {
    run.check_may_ask_again()?;
    ensure(count == run.unusable_calls().len(), "count")?;
    Ok(Box::new(Run::ask_again))
}
