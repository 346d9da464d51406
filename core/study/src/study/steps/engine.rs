//! The steps that derive something, such as a run's cases or a gate's status.
//!
//! Such a step is taken when it is recorded, and what it derived is recorded with it. Deciding on
//! the event takes the step again, and allows it only if the same comes out.

use sealbook_ledger::{Result, canonical, json};
use serde_json::Value;

use super::{Recorder, Rules, StudyChange, ensure, mismatch};
use crate::run::{Derived, Run, Scope};
use crate::study::Study;
use crate::study::body::Body;

/// A step together with the state that it starts from.
pub(in crate::study) trait DerivingStep<'a>: Sized {
    /// The step as it is asked for.
    type Step;
    /// What it does besides [`Derived`].
    type Change: 'static;

    /// Fills in what Sealbook adds to a step before it is recorded.
    fn prepare(recorder: &mut Recorder<'a>, step: Self::Step) -> Result<Self>;

    /// Reads the step from its event, and gives the outcome that was recorded with it.
    fn restore(rules: Rules<'a>, body: &Body) -> Result<(Self, Value)>;

    /// Its name in the ledger.
    fn kind(&self) -> String;

    /// The step's own rule, which is the same for recording and for deciding.
    fn take(&mut self) -> Result<(Self::Change, Derived)>;

    /// Stages the step's blobs, and names them in an event's body.
    fn stage(self, change: Self::Change, outcome: Value, recorder: &mut Recorder) -> Result<Body>;

    /// Compares whatever else the event records with the change that came out this time.
    fn check_change(&self, _change: &Self::Change) -> Result<()> {
        Ok(())
    }

    fn apply(change: Self::Change, study: &mut Study);
}

pub(in crate::study) fn record<'a, S: DerivingStep<'a>>(
    recorder: &mut Recorder<'a>,
    step: S::Step,
) -> Result<(Scope, Body)> {
    let mut step = S::prepare(recorder, step)?;
    let (change, derived) = step.take()?;
    let scope = derived.scope();
    Ok((scope, step.stage(change, derived.outcome, recorder)?))
}

pub(super) fn decide<'a, S: DerivingStep<'a>>(
    rules: Rules<'a>,
    scope: Scope,
    body: &Body,
) -> Result<StudyChange> {
    let (mut step, recorded_outcome) = S::restore(rules, body)?;
    let (change, derived) = step.take()?;
    step.check_change(&change)?;
    ensure(scope == derived.scope(), "run")?;
    check_outcome(step.kind(), &derived.outcome, &recorded_outcome)?;

    let run = derived.run.map(|(mut run, state)| {
        rules.enter(state)(&mut run);
        run
    });
    Ok(boxed(change, S::apply, run))
}

/// Apart from [`decide`], so that the closure holds none of the step's borrows.
fn boxed<C: 'static>(change: C, apply: fn(C, &mut Study), run: Option<Run>) -> StudyChange {
    Box::new(move |study| {
        apply(change, study);
        if let Some(run) = run {
            study.runs.truncate(run.id as usize - 1);
            study.runs.push(run);
        }
    })
}

fn check_outcome(kind: String, ours: &Value, recorded: &Value) -> Result<()> {
    if canonical(ours) == canonical(recorded) {
        return Ok(());
    }
    let ours = json::parse(canonical(ours).as_bytes())?;
    Err(mismatch::first_difference(kind, &ours, recorded))
}
