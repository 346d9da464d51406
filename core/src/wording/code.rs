//! A plan's systems and code scorers in words.

use std::collections::BTreeMap;

use sealbook_messages::{code, excerpt, some_of, tr};
use sealbook_study::run::Run;
use sealbook_study::run::code::{
    CodeFailure, CodeOwner, FrozenCode, GitState, Program, ProgramKind, Reach, short_name,
};
use sealbook_study::run::plan::Plan;
use sealbook_study::study::NextStep;

use super::plan::Fact;

/// What a plan would run or call, in full.
pub fn reach(reach: &Reach) -> String {
    let kind = match reach {
        Reach::Command(_) => "command",
        Reach::Function(_) => "function",
        Reach::Service { .. } => "service",
    };
    tr!("code-reach", kind = kind, text = reach.text())
}

/// What a step is doing while it is under way.
pub fn step(step: &NextStep) -> String {
    let name = match step {
        NextStep::Person(_) => "person".to_owned(),
        _ => code(step),
    };
    tr!("code-step", step = name)
}

/// Each program of a plan, as a fact's name and value.
pub(crate) fn settings(plan: &Plan) -> Vec<(String, String)> {
    let mut facts = Vec::new();
    for program in plan.programs() {
        let name = match &program.owner {
            CodeOwner::Condition(name) => tr!("fact-system", name = name),
            CodeOwner::Metric(name) => tr!("fact-scorer-code", name = name),
        };
        facts.push((name, program_text(plan, &program)));
    }
    facts
}

fn program_text(plan: &Plan, program: &Program) -> String {
    if program.is_withheld() {
        return tr!("code-withheld");
    }

    let mut parts = vec![tr!(
        "code-program",
        reach = reach(&program.reach()),
        seconds = program.timeout_seconds.to_string()
    )];
    if let ProgramKind::Service(service) = program.kind {
        let body = excerpt(service.body.as_deref().unwrap_or_default(), 300);
        let request = format!("{} {body}", service.method.verb());
        parts.push(request.trim_end().to_owned());
        if let Some(path) = &service.output {
            parts.push(tr!("code-output-at", path = path));
        }
    }
    if let Some(files) = program.files {
        parts.push(tr!("code-files", files = files.join(", ")));
    }
    for condition in &plan.conditions {
        if program.owner == CodeOwner::Condition(condition.name.clone())
            && let Some(columns) = &condition.columns
        {
            parts.push(tr!("code-columns", columns = columns.join(", ")));
        }
    }
    parts.join("; ")
}

/// The code as a run's freeze recorded it. Empty in a draft, and where it is withheld.
pub fn frozen_facts(run: &Run) -> Vec<Fact> {
    let Some(frozen) = shown_freeze(run) else {
        return vec![];
    };
    let mut facts = Vec::new();
    for program in run.plan.programs() {
        let mut hashes = Vec::new();
        for (name, hash) in program.hashes_in(&frozen.state) {
            hashes.push(format!("{} {}", short_name(name), hash.short()));
        }
        let value = if hashes.is_empty() {
            tr!("fact-code-unhashed")
        } else {
            some_of(hashes)
        };
        let name = tr!("fact-code-of", name = program.owner.name());
        facts.push(Fact { name, value });
    }
    if let Some(git) = &frozen.state.git {
        facts.push(Fact {
            name: tr!("fact-commit"),
            value: commit_text(git),
        });
    }
    if !frozen.withheld_columns.is_empty() {
        facts.push(Fact {
            name: tr!("fact-columns-withheld"),
            value: some_of(&frozen.withheld_columns),
        });
    }
    facts
}

/// A report that withholds the plan's commands must not name their files either.
pub(crate) fn shown_freeze(run: &Run) -> Option<&FrozenCode> {
    let is_withheld = run.plan.programs().any(|program| program.is_withheld());
    run.code.at_freeze().filter(|_| !is_withheld)
}

fn commit_text(git: &GitState) -> String {
    let tree = if git.is_dirty { "dirty" } else { "clean" };
    tr!(
        "fact-commit-value",
        commit = excerpt(&git.commit, 64),
        tree = tree
    )
}

/// A line for each program that failed or never gave the label, with an example. It is for the
/// researcher's eyes, since that may quote private texts.
pub fn failures(run: &Run) -> Vec<String> {
    let mut lines = Vec::new();
    for program in run.plan.programs() {
        let calls = run.code.calls_of(&program.owner);
        let failed = || calls.iter().filter(|(_, failure)| failure.is_some());
        if failed().next().is_none() {
            continue;
        }
        let mut line = tr!(
            "code-failures",
            name = program.owner.name(),
            count = failed().count(),
            total = calls.len(),
            kinds = failures_in_words(failed().filter_map(|(_, failure)| *failure))
        );
        for &(cell, _) in failed() {
            let place = (program.owner.clone(), cell.clone());
            if let Some(detail) = run.code.details.get(&place) {
                let last_line = detail.lines().last().unwrap_or_default();
                line += " ";
                line += &tr!(
                    "code-failure-example",
                    case = run.own_id(&cell.case),
                    detail = excerpt(last_line, 200)
                );
                break;
            }
        }
        lines.push(line);
    }
    lines.extend(mismatches(run));
    lines
}

/// A line for each system that never gave the label, with one of its outputs. It has most often
/// printed its log or a wrapper too.
fn mismatches(run: &Run) -> Vec<String> {
    let mut lines = Vec::new();
    for mismatch in run.mismatches() {
        lines.push(tr!(
            "code-never-matches",
            name = mismatch.cell.condition.as_str(),
            metric = mismatch.metric,
            case = run.own_id(&mismatch.cell.case),
            output = excerpt(mismatch.output, 100),
            label = excerpt(&mismatch.label, 100)
        ));
    }
    lines
}

/// Each kind of failure, with how often it occurs.
pub(crate) fn failures_in_words(failures: impl IntoIterator<Item = CodeFailure>) -> String {
    let mut counts: BTreeMap<CodeFailure, usize> = BTreeMap::new();
    for failure in failures {
        *counts.entry(failure).or_default() += 1;
    }
    let mut words = Vec::new();
    for (failure, count) in counts {
        let kind = tr!("code-failure", failure = code(&failure));
        words.push(format!("{kind} ({count})"));
    }
    words.join(", ")
}
