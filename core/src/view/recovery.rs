//! What can be done about a mistyped model or unusable replies, and what was done, in words.

use std::collections::BTreeMap;

use sealbook_messages::{code, tr};
use sealbook_study::run::model::{Call, CallSubject, ModelAddress, Work};
use sealbook_study::run::{Run, RunState};
use sealbook_study::study::Study;
use serde::{Deserialize, Serialize};

use crate::wording;
use crate::wording::{Sentence, flaws_in_words};

/// What can still be mended in a run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recovery {
    /// How many replies can be asked for again, and what is wrong with them.
    pub unusable: Option<String>,
    pub correctable: Vec<ModelAddress>,
    /// What abandoning the run would lose for good.
    pub abandon_warning: Option<String>,
}

/// Says which replies can be asked for again, and which models can be corrected.
pub fn recovery(study: &Study, run: &Run) -> Recovery {
    let is_open_final = run.trial().is_some_and(|trial| trial.is_final)
        && run.state == RunState::Revealed
        && run.abandoned.is_none();
    Recovery {
        unusable: run.unusable_replies().map(|unusable| unusable.sentence()),
        correctable: if run.callers_ahead().is_empty() {
            vec![]
        } else {
            study.correctable_models()
        },
        abandon_warning: is_open_final.then(|| tr!("final-abandon-warning")),
    }
}

pub(super) fn deviations(run: &Run) -> Vec<String> {
    let mut sentences = wording::sentences(run.distinct_corrections());
    for &work in Work::ALL {
        let calls: Vec<&Call> = run
            .set_aside
            .iter()
            .filter(|call| call.subject.work() == work)
            .collect();
        if !calls.is_empty() {
            let flaws = flaws_in_words(calls.iter().filter_map(|call| call.reading.flaw));
            sentences.push(tr!(
                "deviation-asked-again",
                work = code(&work),
                flaws = flaws
            ));
        }
    }
    sentences.extend(by_condition(run).filter(|_| run.state == RunState::Evaluated));
    sentences
}

/// A condition that needed second tries looks better than it is, so the reader is told which did.
fn by_condition(run: &Run) -> Option<String> {
    let mut counts = BTreeMap::new();
    for call in &run.set_aside {
        if let CallSubject::Output(cell) = &call.subject {
            *counts.entry(&cell.condition).or_insert(0_usize) += 1;
        }
    }
    let counts: Vec<String> = counts
        .iter()
        .map(|(condition, count)| format!("{condition} ({count})"))
        .collect();
    (!counts.is_empty()).then(|| {
        tr!(
            "deviation-asked-again-conditions",
            counts = counts.join(", ")
        )
    })
}
