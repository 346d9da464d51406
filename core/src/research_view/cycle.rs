//! A cycle's plan and result, and a rubric's marks in words.

use sealbook_ledger::Result;
use sealbook_messages::{code, tr};
use sealbook_study::research::StudyRecords;
use sealbook_study::research::cycle::{Comparison, Cycle, CycleSource};
use serde::Serialize;
use serde_json::{Value, json};

use super::{table, yes_or_no};
use crate::checks::Explanation;
use crate::wording::Named;
use crate::wording::marks::{mark_as_check, mark_title};
use crate::wording::review_brief::difference;
use crate::wording::tone::{CheckLine, Tone};

/// The catalogue's keys for the texts of a goal's or a cycle's plan, in their order.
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
    match test.and_then(|test| revision(records, test, is_confirmation)) {
        Some(revision) => format!("{sentence} {revision}"),
        None => sentence,
    }
}

fn revision(records: StudyRecords<'_>, test: &Comparison, is_confirmation: bool) -> Option<String> {
    let run = records.by_current_method(test.run)?;
    let current = Comparison {
        run: &run,
        ..test.clone()
    };
    let passes = records.marks(&current, is_confirmation)?.pass();
    let passed = records.marks(test, is_confirmation)?.pass();
    if passes == passed {
        return None;
    }
    Some(tr!(
        "cycle-revised",
        run = run.id,
        passes = yes_or_no(passes)
    ))
}

/// How far a cycle has come.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum CycleState {
    Running,
    Blocked,
    Abandoned,
    Unchanged,
    Rejected,
    Promising,
    NotConfirmed,
    Confirmed,
    Withheld,
}

impl CycleState {
    pub fn of(records: StudyRecords<'_>, cycle: &Cycle) -> Self {
        match records
            .confirmation(cycle)
            .or_else(|| records.tuning(cycle))
        {
            Some(test) if test.run.abandoned.is_some() => Self::Abandoned,
            Some(test) if test.run.results().is_some() => Self::of_evaluated(records, cycle),
            None if !is_open_iteration(records, cycle) => Self::Unchanged,
            _ if cycle.blocked.is_some() => Self::Blocked,
            _ => Self::Running,
        }
    }

    fn of_evaluated(records: StudyRecords<'_>, cycle: &Cycle) -> Self {
        match cycle.confirmation {
            Some(_) if !records.is_confirmed(cycle) => Self::NotConfirmed,
            Some(_) if !records.is_decidable(cycle) => Self::Withheld,
            Some(_) => Self::Confirmed,
            None if records.has_earned_confirmation(cycle) => Self::Promising,
            None => Self::Rejected,
        }
    }

    pub fn name(self) -> String {
        tr!("cycle-state", state = code(&self))
    }

    fn tone(self) -> Tone {
        match self {
            Self::Confirmed => Tone::Good,
            Self::Rejected | Self::NotConfirmed => Tone::Bad,
            Self::Running
            | Self::Blocked
            | Self::Abandoned
            | Self::Unchanged
            | Self::Promising
            | Self::Withheld => Tone::Unsure,
        }
    }
}

fn is_open_iteration(records: StudyRecords<'_>, cycle: &Cycle) -> bool {
    match (records.lab_with_runs(), records.iteration_of(cycle)) {
        (Some(lab_runs), Some(number)) => lab_runs.is_working_on(number, None),
        _ => false,
    }
}

/// The catalogue's key for one of a cycle's two runs.
pub(super) fn stage_key(is_confirmation: bool) -> &'static str {
    if is_confirmation {
        "confirmation"
    } else {
        "tuning"
    }
}

/// A run's overall review score, as `4/6`.
pub(super) fn overall_in_words(records: StudyRecords<'_>, run: u32) -> Option<String> {
    records.overall(run).map(|overall| format!("{overall}/6"))
}

/// A line for each cycle, which changes when it moves on.
pub(super) fn cycle_progress(records: StudyRecords<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    for (number, cycle) in records.cycles() {
        let stage = stage_key(cycle.confirmation.is_some());
        let state = code(&CycleState::of(records, cycle));
        lines.push(tr!(
            "loop-progress",
            number = number,
            stage = stage,
            state = state
        ));
    }
    lines
}

pub(super) fn cycle_explanation(records: StudyRecords<'_>, number: u32) -> Result<Explanation> {
    let cycle = records.cycle(number)?;
    let state = CycleState::of(records, cycle);

    let mut checks = Vec::new();
    let mut run_rows = Vec::new();
    for (test, is_confirmation) in [
        (records.tuning(cycle), false),
        (records.confirmation(cycle), true),
    ] {
        let Some(test) = test else { continue };
        let stage = tr!("cycle-stage-name", stage = stage_key(is_confirmation));
        if let Some(marks) = records.marks(&test, is_confirmation) {
            for mark in marks.0 {
                checks.push(CheckLine {
                    title: format!("{stage}: {}", mark_title(&mark)),
                    ..mark_as_check(&mark)
                });
            }
        }
        run_rows.push(run_row(records, stage, &test));
    }

    let hypotheses = records.hypotheses(cycle);
    let hypothesis_rows = hypotheses.iter().map(|hypothesis| {
        let fate = if hypothesis.is_chosen {
            "chosen"
        } else {
            "kept"
        };
        let fate = tr!(
            "cycle-fate",
            fate = fate,
            counter = yes_or_no(hypothesis.is_counter_angle)
        );
        [hypothesis.claim.clone(), hypothesis.change.clone(), fate]
    });
    let tables = [
        table(
            "cycle_runs",
            ["stage", "run", "difference", "evidence", "overall"],
            run_rows,
        ),
        table("hypotheses", ["claim", "change", "fate"], hypothesis_rows),
        table("cycle_plan", ["field", "text"], plan_rows(cycle)),
    ];

    let mut notes = proposal_notes(cycle);
    if state == CycleState::Blocked {
        notes.extend(cycle.blocked.clone());
    }
    let claim = match hypotheses.iter().find(|hypothesis| hypothesis.is_chosen) {
        Some(chosen) => chosen.claim.clone(),
        None => tr!("cycle-nothing-chosen"),
    };
    let last_test = records.last_test(cycle);
    Ok(Explanation {
        label: Some((state.tone(), state.name())),
        sentence: with_revision(
            records,
            claim,
            last_test.as_ref(),
            cycle.confirmation.is_some(),
        ),
        checks,
        notes,
        tables: tables.into_iter().flatten().collect(),
        json: cycle_json(records, number, cycle),
        ..Explanation::default()
    })
}

pub(super) fn cycle_json(records: StudyRecords<'_>, number: u32, cycle: &Cycle) -> Value {
    let stage = |test: Comparison, is_confirmation| {
        json!({
            "run": test.run.id,
            "marks": records.marks(&test, is_confirmation),
            "overall": records.overall(test.run.id),
        })
    };
    json!({
        "cycle": number,
        "state": CycleState::of(records, cycle),
        "hypotheses": records.hypotheses(cycle),
        "tuning": records.tuning(cycle).map(|test| stage(test, false)),
        "confirmation": records.confirmation(cycle).map(|test| stage(test, true)),
    })
}

fn run_row(records: StudyRecords<'_>, stage: String, test: &Comparison) -> [String; 5] {
    let evidence = test
        .run
        .results()
        .map(|results| tr!("evidence", class = code(&results.evidence)));
    [
        stage,
        test.run.id.to_string(),
        test_in_words(records, test).unwrap_or_else(|| test.run.state.name()),
        evidence.unwrap_or_default(),
        overall_in_words(records, test.run.id).unwrap_or_default(),
    ]
}

/// Empty for a cycle of a lab, which has no proposal.
fn proposal_notes(cycle: &Cycle) -> Vec<String> {
    let CycleSource::Plain {
        proposal, model, ..
    } = &cycle.source
    else {
        return vec![];
    };
    let mut notes = Vec::new();
    if let Some(model) = model {
        notes.push(tr!("cycle-by-model", model = model));
    }
    notes.push(tr!("cycle-diagnosis", text = proposal.diagnosis));
    let merits: Vec<String> = proposal.merits.iter().map(|merit| merit.name()).collect();
    notes.push(tr!(
        "cycle-why",
        text = proposal.why,
        count = merits.len(),
        merits = merits.join(", ")
    ));
    notes
}

fn plan_rows(cycle: &Cycle) -> Vec<[String; 2]> {
    let CycleSource::Plain { proposal, .. } = &cycle.source else {
        return vec![];
    };
    let mut plan = proposal.plan.clone();
    let mut rows = Vec::new();
    for (field, text) in FIELDS.into_iter().zip(plan.texts_mut()) {
        rows.push([tr!("goal-field", field = field), text.clone()]);
    }
    if let Some(calls) = plan.calls {
        rows.push([tr!("goal-cap", cap = "calls"), calls.to_string()]);
    }
    rows
}
