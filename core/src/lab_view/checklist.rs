//! The freeze checklist: what Sealbook computes, and what a named person attests.

use sealbook_messages::{code, tr};
use sealbook_study::persona::LabWithRuns;
use sealbook_study::wording::number::short_time;
use sealbook_study::wording::tone::{CheckLine, Tone};
use serde_json::json;

use super::table;
use crate::checks::Explanation;

pub(super) fn checklist(notebook: LabWithRuns<'_>) -> Explanation {
    let lab = notebook.lab;
    let protocol = &notebook.lab.protocol;
    let freeze = lab.freezes.last().filter(|_| lab.is_frozen);
    let line = |key: &str, holds: Option<bool>, detail: String| CheckLine {
        tone: Tone::of(holds),
        title: tr!("lab-check", line = key),
        detail,
    };
    let model = &protocol.model;
    let unset = || tr!("lab-unset");
    let settings = tr!(
        "lab-check-model",
        model = model.model,
        confidence = code(&protocol.confidence),
        retries = model.retries,
        calls = protocol.most_calls
    );
    let bands = tr!(
        "lab-check-bands",
        primary = protocol.selection.primary_band,
        adequacy = protocol.selection.adequacy_band,
        cases = protocol.panel_size()
    );
    let labelling = protocol.labeller.as_ref().map_or_else(
        || tr!("lab-check-people", raters = protocol.raters_per_item),
        |own| {
            tr!(
                "lab-check-solo",
                model = own.model,
                checks = protocol.checks
            )
        },
    );
    let has_model = protocol.check_models().is_ok();
    let has_seed = !lab.seed.rules.is_empty();
    let attester = freeze
        .map(|own| &own.attested_by)
        .filter(|name| !name.is_empty());
    let attested = |key| {
        line(
            key,
            attester.map(|_| true),
            attester.map_or_else(
                || tr!("lab-not-attested"),
                |name| tr!("lab-attested", name = name),
            ),
        )
    };
    let policies = [lab.policy.id()]
        .into_iter()
        .chain(protocol.policy_ids())
        .collect::<Vec<_>>();
    let hashes = lab.hashes();
    Explanation {
        label: Some(freeze.map_or_else(
            || (Tone::Unsure, tr!("lab-unfrozen")),
            |_| (Tone::Good, tr!("lab-frozen")),
        )),
        sentence: freeze.map_or_else(
            || tr!("lab-checklist-open"),
            |own| {
                tr!(
                    "lab-checklist-frozen",
                    revision = lab.freezes.len(),
                    at = short_time(&own.at)
                )
            },
        ),
        checks: vec![
            line(
                "allocation",
                Some(lab.allocation.is_some()),
                lab.allocation.as_ref().map_or_else(unset, |own| {
                    tr!(
                        "lab-check-allocation",
                        blocks = own.most_blocks,
                        cases = own.final_cases
                    )
                }),
            ),
            line(
                "seed",
                Some(has_seed),
                if has_seed {
                    tr!("lab-check-seed", count = lab.seed.rules.len())
                } else {
                    unset()
                },
            ),
            line(
                "model",
                Some(has_model),
                if has_model { settings } else { unset() },
            ),
            line("labelling", Some(true), labelling),
            line("selection", Some(true), bands),
            line("policies", Some(true), policies.join(", ")),
            line("correction", Some(true), tr!("lab-check-correction")),
            line(
                "self_test",
                freeze.map(|_| true),
                tr!(
                    "lab-check-self-test",
                    state = if freeze.is_some() { "passed" } else { "due" }
                ),
            ),
            attested("exposure"),
            attested("rubric"),
            attested("purge"),
        ],
        tables: vec![table(
            "hashes",
            ["part", "hash"],
            hashes
                .iter()
                .map(|(name, hash)| [tr!("lab-part", part = *name), hash.short()]),
        )],
        json: json!({"frozen": lab.is_frozen, "revision": lab.freezes.len(), "policies": policies, "hashes": hashes}),
        ..Explanation::default()
    }
}
