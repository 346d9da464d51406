//! Short ways to write a lab's settings, rules and steps.

use sealbook_core::templates;
use sealbook_study::persona::{Allocation, LabStep, Operation, Protocol, RuleEdit, Wording};
use sealbook_study::run::model::Caller;

use super::ENDPOINT;

/// A solo protocol that calls the scripted model and has no checks by raters.
pub fn protocol() -> Protocol {
    let model = Caller {
        endpoint: ENDPOINT.to_owned(),
        model: "script".to_owned(),
        ..templates::protocol().model
    };
    Protocol {
        model,
        checks: 0,
        ..templates::protocol()
    }
    .solo()
}

/// A rule that always applies, with one case as its evidence.
pub fn rule(id: &str, reaction: &str, evidence: &str) -> Wording {
    let condition = "Always".to_owned();
    let evidence = vec![evidence.to_owned()];
    Wording {
        id: id.to_owned(),
        condition,
        reaction: reaction.to_owned(),
        evidence,
        ..Wording::default()
    }
}

/// A candidate's edit, from the ids and reactions of its new rules and the ids that it removes.
pub fn edit(slot: &str, operation: Operation, rules: &[(&str, &str)], remove: &[&str]) -> RuleEdit {
    RuleEdit {
        slot: slot.to_owned(),
        operation,
        hypothesis: "It helps".to_owned(),
        cause: format!("cause of {slot}"),
        rules: rules
            .iter()
            .map(|(id, reaction)| rule(id, reaction, "s1-m2"))
            .collect(),
        remove: remove.iter().map(|id| (*id).to_owned()).collect(),
    }
}

/// An edit that adds one rule.
pub fn add(slot: &str, id: &str, reaction: &str) -> RuleEdit {
    edit(slot, Operation::Add, &[(id, reaction)], &[])
}

/// The step that draws a panel, with a made-up diagnosis.
pub fn panel() -> LabStep {
    LabStep::Panel {
        focus: None,
        diagnosis: "It misses the odd ones".to_owned(),
    }
}

/// The step that freezes the lab.
pub fn freeze() -> LabStep {
    LabStep::Freeze {
        attested_by: "A made-up researcher".to_owned(),
    }
}

/// An allocation of the scenes to evidence, development, blocks and the final test.
pub fn shares(evidence: u32, development: u32, blocks: u32, last: u32) -> Allocation {
    Allocation {
        evidence: Some(evidence),
        development: Some(development),
        blocks: Some(blocks),
        last: Some(last),
        ..Allocation::default()
    }
}
