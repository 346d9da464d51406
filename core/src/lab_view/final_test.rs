//! The result of a lab's final test.

use sealbook_ledger::versions::MethodVersion;
use sealbook_ledger::{Result, refused};
use sealbook_messages::{code, tr};
use sealbook_study::persona::{Lab, RunPurpose};
use sealbook_study::study::Study;
use serde_json::json;

use super::beside::{BothIntervals, beside_column, pair_name, primary_intervals};
use super::blocks::CURRENT_ARM;
use super::results::run_explanation;
use crate::checks::Explanation;
use crate::view;
use crate::wording::number::{missing, p_value};
use crate::wording::tone::{CheckLine, Tone};

pub(super) fn final_explanation(study: &Study) -> Result<Explanation> {
    let lab_runs = study.lab_with_runs()?;
    let round = lab_runs
        .rounds_for(RunPurpose::Final)
        .next()
        .ok_or_else(|| refused!("lab-results-missing"))?;
    let mut explanation = run_explanation(study, round.run)?;

    let differences = primary_intervals(&view::analysis(study, lab_runs.run(round.run))?);
    // The two contrasts that test P*.
    let tested = &differences[1..3];
    explanation.checks = tested
        .iter()
        .rev()
        .map(|both| contrast_line(lab_runs.lab, both))
        .collect();
    if lab_runs.lab.versions.method == MethodVersion::V1 {
        for revision in tested.iter().filter_map(revision) {
            explanation.sentence = format!("{} {revision}", explanation.sentence);
        }
    }

    let standing = code(&lab_runs.standing(round.arms[CURRENT_ARM].version_name()));
    let mut first_notes = Vec::new();
    if !lab_runs.is_still_final() {
        first_notes.push(tr!("lab-no-longer-final"));
    }
    first_notes.push(tr!(
        "lab-final-standing",
        standing = tr!("lab-standing", standing = standing)
    ));
    explanation.notes.splice(0..0, first_notes);
    explanation.json["status"] = json!(standing);
    explanation.json["final"] = json!(lab_runs.is_still_final());
    Ok(explanation)
}

fn contrast_line(lab: &Lab, both: &BothIntervals) -> CheckLine {
    let contrast = &both.decisive;
    let figures = both.figures();
    let (tone, side) = match contrast.mean_diff.filter(|_| contrast.is_established()) {
        Some(gain) if gain > 0.0 => (Tone::Good, "higher"),
        Some(_) => (Tone::Bad, "lower"),
        None => (Tone::Unsure, "unsure"),
    };
    CheckLine {
        tone,
        title: tr!(
            "lab-final-contrast",
            pair = pair_name(contrast),
            side = side
        ),
        detail: tr!(
            "lab-final-figures",
            difference = figures.difference,
            interval = figures.interval,
            kind = beside_column(lab),
            beside = figures.beside,
            p = contrast.p_adjusted.map_or_else(missing, p_value),
            n = contrast.n
        ),
    }
}

/// What the current method says of a pair, where the recorded one says otherwise.
fn revision(both: &BothIntervals) -> Option<String> {
    let is_told_apart = both.beside.is_established();
    if both.decisive.significant == is_told_apart {
        return None;
    }
    let told_apart = if is_told_apart { "yes" } else { "no" };
    Some(tr!(
        "lab-final-revised",
        pair = pair_name(&both.decisive),
        told_apart = told_apart
    ))
}
