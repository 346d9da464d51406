//! A cycle's plan and result, and a rubric's marks in words.

use sealbook_ledger::Result;
use sealbook_messages::{code, tr};
use sealbook_study::research::StudyRecords;
use sealbook_study::research::cycle::{Comparison, Cycle, CycleSource};
use sealbook_study::research::review_brief::difference;
use sealbook_study::wording::tone::{CheckLine, Tone};
use serde_json::json;

use super::table;
use crate::checks::Explanation;

pub(super) const FIELDS: [&str; 6] = [
    "outcome",
    "verification",
    "constraints",
    "boundaries",
    "iteration_policy",
    "blocked_condition",
];

/// The primary difference with its interval.
fn primary_difference(comparison: &Comparison<'_>) -> Option<String> {
    let results = comparison.run.results()?;
    Some(difference(
        comparison.run,
        results,
        comparison.contrast(&results.primary)?,
    ))
}

/// The primary difference, and beside an earlier method's that of today's.
pub(super) fn test_in_words(records: StudyRecords<'_>, test: &Comparison) -> Option<String> {
    let recorded = format!(
        "{} {}",
        test.run.results()?.primary,
        primary_difference(test)?
    );
    let current = records.by_current_method(test.run).and_then(|run| {
        primary_difference(&Comparison {
            run: &run,
            ..test.clone()
        })
    });
    Some(match current {
        Some(current) => tr!("cycle-beside", recorded = recorded, current = current),
        None => recorded,
    })
}

/// The sentence, followed by what today's method makes of the rubric, if that is not what was
/// recorded.
pub(super) fn with_revision(
    records: StudyRecords<'_>,
    sentence: String,
    test: Option<&Comparison>,
    is_confirmation: bool,
) -> String {
    let revision = test.and_then(|test| {
        let run = records.by_current_method(test.run)?;
        let passes = records
            .marks(
                &Comparison {
                    run: &run,
                    ..test.clone()
                },
                is_confirmation,
            )?
            .pass();
        (passes != records.marks(test, is_confirmation)?.pass()).then(|| {
            tr!(
                "cycle-revised",
                run = run.id,
                passes = if passes { "yes" } else { "no" }
            )
        })
    });
    match revision {
        Some(revision) => format!("{sentence} {revision}"),
        None => sentence,
    }
}

/// How far a cycle has come, as a key of `cycle-state`.
pub(super) fn cycle_state(records: StudyRecords<'_>, cycle: &Cycle) -> &'static str {
    let test = records
        .confirmation(cycle)
        .or_else(|| records.tuning(cycle));
    let is_open_iteration = records
        .lab_with_runs()
        .zip(records.iteration_of(cycle))
        .is_some_and(|(own, number)| own.is_working_on(number, None));
    match test {
        Some(test) if test.run.abandoned.is_some() => "abandoned",
        Some(test) if test.run.results().is_some() => match cycle.confirmation {
            Some(_) if records.is_confirmed(cycle) && !records.is_decidable(cycle) => "withheld",
            Some(_) if records.is_confirmed(cycle) => "confirmed",
            Some(_) => "not_confirmed",
            None if records.has_earned_confirmation(cycle) => "promising",
            None => "rejected",
        },
        None if !is_open_iteration => "unchanged",
        _ if cycle.blocked.is_some() => "blocked",
        _ => "running",
    }
}

/// A line for each cycle, which changes when it moves on.
pub(super) fn cycle_progress(records: StudyRecords<'_>) -> Vec<String> {
    let line = |(number, cycle): (u32, &Cycle)| {
        let stage = if cycle.confirmation.is_some() {
            "confirmation"
        } else {
            "tuning"
        };
        tr!(
            "loop-progress",
            number = number,
            stage = stage,
            state = cycle_state(records, cycle)
        )
    };
    records.cycles().map(line).collect()
}

pub(super) fn cycle_explanation(records: StudyRecords<'_>, number: u32) -> Result<Explanation> {
    let cycle = records.cycle(number)?;
    let state = cycle_state(records, cycle);
    let hypotheses = records.hypotheses(cycle);
    let stages = [
        ("tuning", records.tuning(cycle)),
        ("confirmation", records.confirmation(cycle)),
    ];
    let marks = |stage: &str, test: &Option<Comparison>| {
        records.marks(test.as_ref()?, stage == "confirmation")
    };
    let staged = |(stage, test): &(&str, Option<Comparison>)| {
        let name = tr!("cycle-stage-name", stage = stage);
        marks(stage, test)
            .into_iter()
            .flat_map(|own| own.0)
            .map(move |mark| CheckLine {
                title: format!("{name}: {}", mark.title()),
                ..mark.as_check()
            })
    };
    let results = stages.iter().filter_map(|(stage, test)| {
        let test = test.as_ref()?;
        let evidence = test
            .run
            .results()
            .map(|own| tr!("evidence", class = code(&own.evidence)));
        let found = test_in_words(records, test).unwrap_or_else(|| test.run.state.name());
        let overall = records.overall(test.run.id);
        Some([
            tr!("cycle-stage-name", stage = stage),
            test.run.id.to_string(),
            found,
            evidence.unwrap_or_default(),
            overall.map(|own| format!("{own}/6")).unwrap_or_default(),
        ])
    });
    let considered = hypotheses.iter().map(|own| {
        let fate = tr!(
            "cycle-fate",
            fate = if own.is_chosen { "chosen" } else { "kept" },
            counter = if own.is_counter_angle { "yes" } else { "no" }
        );
        [own.claim.clone(), own.change.clone(), fate]
    });
    let mut notes = Vec::new();
    let mut plan = Vec::new();
    if let CycleSource::Plain {
        proposal, model, ..
    } = &cycle.source
    {
        let merits: Vec<String> = proposal.merits.iter().map(|merit| merit.name()).collect();
        notes.extend(
            model
                .iter()
                .map(|model| tr!("cycle-by-model", model = model)),
        );
        notes.push(tr!("cycle-diagnosis", text = proposal.diagnosis));
        notes.push(tr!(
            "cycle-why",
            text = proposal.why,
            count = merits.len(),
            merits = merits.join(", ")
        ));
        let mut own = proposal.plan.clone();
        let calls = own
            .calls
            .map(|calls| [tr!("goal-cap", cap = "calls"), calls.to_string()]);
        plan.extend(
            FIELDS
                .into_iter()
                .zip(own.texts_mut())
                .map(|(field, text)| [tr!("goal-field", field = field), text.clone()])
                .chain(calls),
        );
    }
    notes.extend(cycle.blocked.clone().filter(|_| state == "blocked"));
    let tone = match state {
        "confirmed" => Tone::Good,
        "rejected" | "not_confirmed" => Tone::Bad,
        _ => Tone::Unsure,
    };
    let chosen = hypotheses.iter().find(|own| own.is_chosen);
    let stage_json = |(stage, test): &(&str, Option<Comparison>)| {
        test.as_ref()
                .map(|own| json!({"run": own.run.id, "marks": marks(stage, test), "overall": records.overall(own.run.id)}))
    };
    Ok(Explanation {
        label: Some((tone, tr!("cycle-state", state = state))),
        sentence: with_revision(
            records,
            chosen.map_or_else(
                || tr!("cycle-nothing-chosen"),
                |chosen| chosen.claim.clone(),
            ),
            records.last_test(cycle).as_ref(),
            cycle.confirmation.is_some(),
        ),
        checks: stages.iter().flat_map(staged).collect(),
        notes,
        tables: [
            table(
                "cycle_runs",
                ["stage", "run", "difference", "evidence", "overall"],
                results,
            ),
            table("hypotheses", ["claim", "change", "fate"], considered),
            table("cycle_plan", ["field", "text"], plan),
        ]
        .into_iter()
        .flatten()
        .collect(),
        json: json!({"cycle": number, "state": state, "hypotheses": hypotheses, "tuning": stage_json(&stages[0]), "confirmation": stage_json(&stages[1])}),
        ..Explanation::default()
    })
}
