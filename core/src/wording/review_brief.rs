//! The record that a reviewer reads. It holds no case and no output.

use sealbook_ledger::{Result, refused};
use sealbook_messages::{code, tr};
use sealbook_study::research::cycle::{Comparison, CycleSource};
use sealbook_study::research::{Citation, StudyRecords};
use sealbook_study::run::Run;
use sealbook_study::run::analysis::{Contrast, Results};

use super::Named;
use super::marks::marks_in_words;
use super::number::{Scale, missing, p_value};
use super::plan::{Fact, plan_facts};

/// The parts of an evaluated run's record that are not empty.
pub fn review_brief(records: StudyRecords, id: u32) -> Result<Vec<Fact>> {
    let run = records.run(id)?;
    let results = run
        .results()
        .ok_or_else(|| refused!("not-evaluated", run = id))?;
    let goal = records
        .goal()
        .ok()
        .map(|frozen| frozen.goal.outcome.clone());

    let mut plan = vec![run.plan.title.clone()];
    let mut prompts = Vec::new();
    // A lab's prompts are templates over the chat, and its plan is its protocol.
    if run.trial().is_none() {
        for Fact { name, value } in plan_facts(&run.plan) {
            plan.push(format!("{name}: {value}"));
        }
        for condition in &run.plan.conditions {
            if let Some(prompt) = &condition.prompt {
                prompts.push(format!("{}: {prompt}", condition.name));
            }
        }
    }
    let mut events = Vec::new();
    for milestone in &run.milestones {
        let citation = Citation::Event(milestone.seq);
        events.push(format!("{citation} {}", milestone.state.name()));
    }

    let parts = [
        ("goal", Vec::from_iter(goal)),
        ("plan", plan),
        ("prompts", prompts),
        ("cycle", cycle_lines(records, id)),
        ("results", result_lines(records, run, results)),
        ("events", events),
    ];
    let mut facts = Vec::new();
    for (part, lines) in parts {
        if !lines.is_empty() {
            facts.push(Fact {
                name: tr!("dossier-part", part = part),
                value: lines.join("\n"),
            });
        }
    }
    Ok(facts)
}

/// A contrast's difference and interval, on its metric's scale.
pub fn difference(run: &Run, results: &Results, contrast: &Contrast) -> String {
    let name = &contrast.metric;
    let Some(summary) = results.metrics.iter().find(|metric| metric.name == *name) else {
        return missing();
    };
    let planned = run.plan.metrics.iter().find(|metric| metric.name == *name);
    let unit = planned.and_then(|metric| metric.unit.clone());
    Scale::new(summary, unit, results).with_interval(contrast)
}

fn result_lines(records: StudyRecords, run: &Run, results: &Results) -> Vec<String> {
    let class = code(&results.evidence);
    let mut lines = vec![format!(
        "{}. {}",
        tr!("evidence", class = class),
        tr!("evidence-meaning", class = class)
    )];

    let current = records.by_current_method(run);
    for contrast in &results.contrasts {
        let mut measured = difference(run, results, contrast);
        if let Some(again) = current
            .as_ref()
            .and_then(|current| difference_in(current, contrast))
        {
            measured = tr!("cycle-beside", recorded = measured, current = again);
        }
        let citation = Citation::Result {
            run: run.id,
            metric: contrast.metric.clone(),
        };
        lines.push(tr!(
            "dossier-contrast",
            citation = citation.to_string(),
            candidate = contrast.candidate,
            baseline = contrast.baseline,
            difference = measured,
            p = contrast.p_adjusted.map_or_else(missing, p_value),
            n = contrast.n,
            excluded = contrast.excluded,
            significant = if contrast.significant { "SIG" } else { "NS" },
        ));
    }
    lines
}

/// The same contrast in another analysis of its run.
fn difference_in(run: &Run, contrast: &Contrast) -> Option<String> {
    let test = Comparison {
        run,
        baseline: contrast.baseline.clone(),
        candidate: contrast.candidate.clone(),
    };
    Some(difference(
        run,
        run.results()?,
        test.contrast(&contrast.metric)?,
    ))
}

/// The hypothesis and the marks, if the run is a cycle's.
fn cycle_lines(records: StudyRecords, run: u32) -> Vec<String> {
    for (number, cycle) in records.cycles() {
        let tests = [records.confirmation(cycle), records.tuning(cycle)];
        let Some(test) = tests.into_iter().flatten().find(|test| test.run.id == run) else {
            continue;
        };
        let is_confirmation = cycle.confirmation == Some(run);
        let stage = if is_confirmation {
            "confirmation"
        } else {
            "tuning"
        };
        let mut lines = vec![tr!("cycle-stage", number = number, stage = stage)];
        match &cycle.source {
            CycleSource::Plain { proposal, .. } => {
                lines.extend([proposal.diagnosis.clone(), proposal.why.clone()])
            }
            CycleSource::Lab { .. } => {
                let hypotheses = records.hypotheses(cycle).into_iter();
                let chosen = hypotheses.filter(|hypothesis| hypothesis.is_chosen);
                lines.extend(chosen.map(|hypothesis| hypothesis.claim));
            }
        }
        if let Some(marks) = records.marks(&test, is_confirmation) {
            lines.extend(marks_in_words(&marks));
        }
        return lines;
    }
    vec![]
}
