//! The PI's override: of a gate, the mode and risk, the policy, or who the PI is.

use sealbook_core::research_view::ResearchView;
use sealbook_study::research::{
    GateStatus, Mode, Override, OverrideChange, Policy, ResearchStep, Risk,
};
use serde::{Deserialize, Serialize};

use super::governance::frame_fields;
use super::{ResearchContext, label};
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

pub fn form(context: ResearchContext, run: u32, pi: String, research: &ResearchView) -> AnyView {
    let form = context.form_of_run("override", run);
    let version = research.policy_version;
    let frame = (research.mode, research.risk);
    let policy = research.policy.clone();
    let draft = form.draft(OverrideDraft {
        kind: OverrideKind::Gate,
        status: GateStatus::Flag,
        frame,
        policy,
        pi: String::new(),
        by: pi,
        why: String::new(),
    });
    let kind = draft.part(|draft| &mut draft.kind);
    let kinds = [
        OverrideKind::Gate,
        OverrideKind::Frame,
        OverrideKind::Policy,
        OverrideKind::Pi,
    ];
    let kinds = labelled(&kinds, |kind| tr!("ui-override-kind", kind = code(&kind)));
    let of_kind = move || {
        let kind = kind.get();
        untrack(|| kind_fields(kind, draft))
    };

    let fields = view! {
        {field_row((
            select(label("change"), kind, kinds),
            text_input(label("overridden_by"), draft.part(|draft| &mut draft.by)),
        ))}
        {of_kind}
        {text_area(label("override_why"), draft.part(|draft| &mut draft.why))}
        {help(tr!("policy-version", version = version))}
    };
    form.folded(fields, move || draft.get().into_step(run, version))
}

fn kind_fields(kind: OverrideKind, draft: Binding<OverrideDraft>) -> AnyView {
    let policy = draft.part(|draft| &mut draft.policy);
    match kind {
        OverrideKind::Gate => field_row(select(
            label("gate_status"),
            draft.part(|draft| &mut draft.status),
            labelled(GateStatus::ALL, GateStatus::name),
        )),
        OverrideKind::Frame => frame_fields(draft.part(|draft| &mut draft.frame)),
        OverrideKind::Pi => field_row(text_input(
            label("new_pi"),
            draft.part(|draft| &mut draft.pi),
        )),
        OverrideKind::Policy => field_row((
            number_input(
                label("agreement_floor"),
                policy.part(|policy| &mut policy.agreement_floor),
            ),
            number_input(
                label("review_floor"),
                policy.part(|policy| &mut policy.review_floor),
            ),
            number_input(
                label("replacement_floor"),
                policy.part(|policy| &mut policy.replacement_floor),
            ),
            number_input(
                label("stale_days"),
                policy.part(|policy| &mut policy.stale_days),
            ),
            number_input(
                label("case_uses"),
                policy.part(|policy| &mut policy.case_uses),
            ),
            text_input(
                label("non_goals"),
                policy.part(|policy| &mut policy.non_goals),
            ),
        )),
    }
}

impl OverrideDraft {
    fn into_step(self, run: u32, policy_version: u32) -> ResearchStep {
        let (mode, risk) = self.frame;
        let change = match self.kind {
            OverrideKind::Gate => OverrideChange::Gate {
                run,
                status: self.status,
            },
            OverrideKind::Frame => OverrideChange::Frame { mode, risk },
            OverrideKind::Policy => OverrideChange::Policy(self.policy),
            OverrideKind::Pi => OverrideChange::Pi(self.pi),
        };
        ResearchStep::Override(Box::new(Override {
            by: self.by,
            why: self.why,
            policy_version: Some(policy_version),
            change,
        }))
    }
}
