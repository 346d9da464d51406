//! The results of one run of a Persona Lab. They say no more than its purpose allows, and pool no
//! other run.

use sealbook_ledger::Result;
use sealbook_messages::tr;
use sealbook_study::persona::trial::LabelField;
use sealbook_study::persona::{FINAL_RULES, RunPurpose};

use super::contrasts::estimate;
use super::results::{self, Findings};
use crate::checks::Explanation;
use crate::lab_view;
use crate::lab_view::Look;
use crate::report::document::Block;
use crate::report::record::Record;

/// The tables of the main text. Gains always stand beside what was broken.
const MAIN_TABLES: [&str; 2] = ["scores", "trade_offs"];

pub(super) fn findings(record: &Record, purpose: RunPurpose) -> Result<Findings> {
    let mut further = results::tables(record);
    let mut shown = |mut explanation: Explanation| {
        // That table quotes the rules.
        explanation
            .tables
            .retain(|titled| record.shows_prompts || titled.stem != "candidates");
        let others = explanation
            .tables
            .extract_if(.., |titled| !MAIN_TABLES.contains(&titled.stem.as_str()));
        further.extend(others.filter_map(|titled| Block::table(titled.title, titled.table)));
        Block::of_explanation(&explanation)
    };
    let mut main = vec![Block::text(reach(record, purpose)?)];
    main.extend(shown(explanation(record, purpose)?));
    if let Some(selection) = selection(record)? {
        main.push(Block::heading(selection.title()));
        main.extend(shown(lab_view::look_without_notice(
            record.study,
            selection,
        )?));
    }
    Ok(Findings { main, further })
}

/// For the abstract. Only the final test has contrasts that were singled out beforehand: P* against
/// the baseline and P0.
pub(super) fn summary(record: &Record, purpose: RunPurpose) -> Result<Vec<String>> {
    let explanation = explanation(record, purpose)?;
    let report = record.report();
    let mut lines = if purpose == RunPurpose::Final {
        let tested = report
            .contrasts_of(report.primary())
            .filter(|contrast| contrast.candidate == FINAL_RULES);
        tested.map(|contrast| estimate(report, contrast)).collect()
    } else {
        vec![explanation.sentence.clone()]
    };
    lines.push(reach(record, purpose)?);
    Ok(lines)
}

fn explanation(record: &Record, purpose: RunPurpose) -> Result<Explanation> {
    lab_view::look_without_notice(
        record.study,
        if purpose == RunPurpose::Final {
            Look::Final
        } else {
            Look::Run(record.run.id)
        },
    )
}

/// How far a result of this purpose reaches.
fn reach(record: &Record, purpose: RunPurpose) -> Result<String> {
    let kind = match purpose {
        RunPurpose::Final if !record.study.lab_with_runs()?.is_still_final() => "spent",
        RunPurpose::Final => "final",
        RunPurpose::Block | RunPurpose::Rewrite => "block",
        _ => "development",
    };
    Ok(tr!("results-text-lab", kind = kind, count = record.cases()))
}

/// The selection that rests on this run, with what each candidate fixed and broke.
fn selection(record: &Record) -> Result<Option<Look>> {
    let rests_on_run = |look: &Look| match *look {
        Look::Selection(number) => lab_view::effect_grid(record.study, number, LabelField::Action)
            .is_ok_and(|grid| grid.run == record.run.id),
        _ => false,
    };
    Ok(lab_view::lab_view(record.study)?
        .looks
        .into_iter()
        .find(rests_on_run))
}
