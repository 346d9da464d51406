//! The PI's override: of a gate, the mode and risk, the policy, or who the PI is.

use sealbook_core::research_view::ResearchView;
use sealbook_study::research::{
    GateStatus, Mode, Override, OverrideChange, Policy, ResearchStep, Risk,
};
use serde::{Deserialize, Serialize};

use super::governance::frame_fields;
use super::{ResearchContext, label, row};
use crate::page::prelude::*;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum OverrideKind {
    Gate,
    Frame,
    Policy,
    Pi,
}

/// Every kind's fields, so that changing the kind loses nothing that was typed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct OverrideDraft {
    kind: OverrideKind,
    status: GateStatus,
    frame: (Mode, Risk),
    policy: Policy,
    pi: String,
    by: String,
    why: String,
}

pub fn form(board: ResearchContext, run: u32, pi: String, research: &ResearchView) -> AnyView {
    let sheet = board.sheet_of_run("override", run);
    let version = research.policy_version;
    let frame = (research.mode, research.risk);
    let policy = research.policy.clone();
    let draft = sheet.draft(OverrideDraft {
        kind: OverrideKind::Gate,
        status: GateStatus::Flag,
        frame,
        policy,
        pi: String::new(),
        by: pi,
        why: String::new(),
    });
    let kind = draft.part(|own| &mut own.kind);
    let policy = draft.part(|own| &mut own.policy);
    let of_kind = move |kind| match kind {
        OverrideKind::Gate => row(select(
            label("gate_status"),
            draft.part(|own| &mut own.status),
            GateStatus::ALL.iter().map(|own| (*own, own.name())),
        )),
        OverrideKind::Frame => frame_fields(draft.part(|own| &mut own.frame)),
        OverrideKind::Pi => row(text_input(label("new_pi"), draft.part(|own| &mut own.pi))),
        OverrideKind::Policy => row((
            number_input(
                label("agreement_floor"),
                policy.part(|own| &mut own.agreement_floor),
            ),
            number_input(
                label("review_floor"),
                policy.part(|own| &mut own.review_floor),
            ),
            number_input(
                label("replacement_floor"),
                policy.part(|own| &mut own.replacement_floor),
            ),
            number_input(label("stale_days"), policy.part(|own| &mut own.stale_days)),
            number_input(label("case_uses"), policy.part(|own| &mut own.case_uses)),
            text_input(label("non_goals"), policy.part(|own| &mut own.non_goals)),
        )),
    };
    let kinds = [
        OverrideKind::Gate,
        OverrideKind::Frame,
        OverrideKind::Policy,
        OverrideKind::Pi,
    ]
    .map(|own| (own, tr!("ui-override-kind", kind = code(&own))));
    let fields = view! {
        {row((select(label("change"), kind, kinds), text_input(label("overridden_by"), draft.part(|own| &mut own.by))))}
        {move || { let kind = kind.get(); untrack(|| of_kind(kind)) }}
        {text_area(label("override_why"), draft.part(|own| &mut own.why))}
        {help(tr!("policy-version", version = version))}
    };
    sheet.folded(fields, move || {
        let OverrideDraft {
            kind,
            status,
            frame: (mode, risk),
            policy,
            pi,
            by,
            why,
        } = draft.get();
        let change = match kind {
            OverrideKind::Gate => OverrideChange::Gate { run, status },
            OverrideKind::Frame => OverrideChange::Frame { mode, risk },
            OverrideKind::Policy => OverrideChange::Policy(policy),
            OverrideKind::Pi => OverrideChange::Pi(pi),
        };
        ResearchStep::Override(
            Override {
                by,
                why,
                policy_version: Some(version),
                change,
            }
            .into(),
        )
    })
}
