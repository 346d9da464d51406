//! The frozen plan, and the record that a reader can check.

use sealbook_ledger::is_stand_in;
use sealbook_messages::{code, tr};
use sealbook_study::run::{Milestone, Run, evidence};
use sealbook_study::study::Study;

use crate::report::document::Block;
use crate::view::{RunLine, TextTable};
use crate::wording::Named;
use crate::wording::code::frozen_facts;
use crate::wording::number::short_time;
use crate::wording::plan::{plan_facts, plan_facts_without_metrics};

pub(super) fn plan(run: &Run, shows_prompts: bool) -> Vec<Block> {
    let plan = &run.plan;
    // A lab's plan lists its questions as people's, also where a model answers them. The method
    // says who did.
    let facts = match run.trial() {
        Some(_) => plan_facts_without_metrics(plan),
        None => [plan_facts(plan), frozen_facts(run)].concat(),
    };

    let mut blocks = vec![Block::Facts(facts)];
    for condition in &plan.conditions {
        if condition.is_system() || (condition.prompt.is_none() && plan.is_scores_only()) {
            continue;
        }
        let lead = tr!("paper-prompt", name = condition.name);
        blocks.extend(prompt(&lead, condition.prompt.as_deref(), shows_prompts));
    }
    for (metric, judge) in plan.judges() {
        let lead = tr!("fact-judge", metric = plan.metrics[metric].name);
        blocks.extend(prompt(&lead, Some(&judge.prompt), shows_prompts));
    }
    blocks
}

fn prompt(lead: &str, text: Option<&str>, shows_prompts: bool) -> Vec<Block> {
    match text {
        Some("") => vec![Block::led(lead, &tr!("paper-prompt-none"))],
        Some(text) if shows_prompts && !is_stand_in(text) => {
            vec![Block::led(lead, ""), Block::Verbatim(text.to_owned())]
        }
        _ => vec![Block::led(lead, &tr!("blob-withheld"))],
    }
}

pub(super) fn freeze(study: &Study, run: &Run, frozen: &Milestone) -> Vec<Block> {
    let mut blocks = vec![
        Block::text(tr!(
            "paper-frozen",
            run = run.id,
            seq = frozen.seq,
            at = short_time(&frozen.at)
        )),
        Block::Verbatim(frozen.receipt.to_string()),
        Block::text(tr!("receipt-meaning")),
    ];
    let attempts = evidence::earlier_attempts(run, study.runs());
    if attempts > 0 {
        blocks.push(Block::text(tr!("earlier-attempts", count = attempts)));
    }
    blocks
}

pub(super) fn record(study: &Study, run: &Run) -> Vec<Block> {
    let column = |column: &str| tr!("paper-column", column = column);
    let step = |milestone: &Milestone| {
        [
            milestone.state.name(),
            milestone.seq.to_string(),
            short_time(&milestone.at),
            milestone.receipt.to_string(),
        ]
    };
    let steps = TextTable::new(
        ["state", "event", "time", "hash"].map(column),
        run.milestones.iter().map(step),
    );
    let line = |listed: &Run| {
        let class = listed
            .results()
            .map(|results| tr!("evidence", class = code(&results.evidence)));
        [
            listed.id.to_string(),
            super::run_title(listed),
            RunLine::new(listed).state_name(),
            class.unwrap_or_default(),
        ]
    };
    let runs = TextTable::new(
        ["run", "title", "state", "class"].map(column),
        study.runs().iter().map(line),
    );
    let blocks = [
        Some(Block::text(tr!(
            "paper-record-text",
            run = run.id,
            count = study.runs().len()
        ))),
        Block::table(tr!("caption-milestones"), steps),
        Block::table(tr!("caption-runs"), runs).filter(|_| study.runs().len() > 1),
    ];
    blocks.into_iter().flatten().collect()
}
