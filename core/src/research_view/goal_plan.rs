//! A goal's plan, as it was frozen.

use sealbook_ledger::Result;
use sealbook_messages::{code, tr};
use sealbook_study::research::{Goal, StudyRecords};
use sealbook_study::run::model::Caller;
use serde_json::json;

use super::cycle::FIELDS;
use super::table;
use crate::checks::Explanation;
use crate::wording::marks::demands_in_words;
use crate::wording::number::short_time;

pub(super) fn goal_plan(records: StudyRecords<'_>) -> Result<Explanation> {
    let frozen = records.goal()?;
    let goal = &frozen.goal;
    let event = &records.events[frozen.seq];
    let rubric = demands_in_words(goal, frozen.confirmation_alpha()).join("; ");

    // The first part is for tuning, and each of the others is a held-out slice.
    let sizes: Vec<usize> = frozen.parts.iter().map(|part| part.roster.len()).collect();
    let tuning_cases = sizes[0];
    let slices = &sizes[1..];

    let caps = records
        .caps()
        .into_iter()
        .map(|(cap, _, most)| [tr!("goal-cap", cap = code(&cap)), most.to_string()]);
    let tables = [
        table("goal", ["field", "text"], field_rows(goal, rubric)),
        table("caps", ["cap", "limit"], caps),
    ];
    Ok(Explanation {
        sentence: goal.outcome.clone(),
        notes: vec![
            tr!(
                "goal-frozen",
                at = short_time(&event.at),
                receipt = event.hash.to_string()
            ),
            tr!(
                "goal-note-split",
                tuning = tuning_cases,
                held = slices.iter().sum::<usize>(),
                slices = slices.len()
            ),
        ],
        tables: tables.into_iter().flatten().collect(),
        json: json!({
            "goal": goal,
            "receipt": event.hash,
            "tuning_cases": tuning_cases,
            "slices": slices,
            "confirmation_alpha": frozen.confirmation_alpha(),
        }),
        ..Explanation::default()
    })
}

fn field_rows(goal: &Goal, rubric: String) -> Vec<[String; 2]> {
    let texts = [
        goal.outcome.clone(),
        rubric,
        goal.constraints.clone(),
        goal.boundaries.clone(),
        goal.iteration_policy.clone(),
        goal.blocked_condition.clone(),
    ];
    let mut fields: Vec<(&str, String)> = FIELDS.into_iter().zip(texts).collect();
    fields.extend([
        ("notes", goal.notes.clone()),
        ("proposer", model_names(goal.proposer.as_slice())),
        ("reviewers", model_names(&goal.reviewers)),
        ("chair", model_names(goal.chair.as_slice())),
    ]);
    fields
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(field, text)| [tr!("goal-field", field = field), text])
        .collect()
}

fn model_names(callers: &[Caller]) -> String {
    let names: Vec<&str> = callers.iter().map(|caller| caller.model.as_str()).collect();
    names.join(", ")
}
