//! Writing a cycle: several hypotheses, the choice of one, and its plan.

use sealbook_study::research::{CyclePlan, Hypothesis, Merit, Proposal, ResearchStep};

use super::{ResearchContext, label};
use crate::page::prelude::*;

pub fn form(context: ResearchContext, baseline: String) -> AnyView {
    let blank = Hypothesis {
        prompt: baseline,
        ..Hypothesis::default()
    };
    let hypotheses = vec![
        blank.clone(),
        Hypothesis {
            counter_angle: true,
            ..blank.clone()
        },
    ];
    let form = context.form("cycle");
    let proposal = form.draft(Proposal {
        hypotheses,
        chosen: Some(1),
        ..Proposal::default()
    });
    let all = proposal.part(|proposal| &mut proposal.hypotheses);
    let chosen = proposal.part(|proposal| &mut proposal.chosen);
    let hypothesis = move |index, hypothesis| hypothesis_fields(proposal, index, hypothesis);
    let merits = proposal.part(|proposal| &mut proposal.merits);
    let plan = proposal.part(|proposal| &mut proposal.plan);
    let fields = view! {
        {text_area(label("diagnosis"), proposal.part(|proposal| &mut proposal.diagnosis))}
        {all.each(hypothesis)}
        <div class="actions">
            {button("", label("add_hypothesis"), move || all.push(blank.clone()))}
            {radio(label("no_change"), chosen.is(None))}
        </div>
        {text_area(label("why_chosen"), proposal.part(|proposal| &mut proposal.why))}
        <div class="actions">{checkboxes(merits, labelled(Merit::ALL, Merit::name))}</div>
        {plan_fields(plan)}
    };
    form.folded(fields, move || ResearchStep::Cycle(proposal.get().into()))
}

fn hypothesis_fields(
    proposal: Binding<Proposal>,
    index: usize,
    hypothesis: Binding<Hypothesis>,
) -> impl IntoView {
    let number = index + 1;
    let is_chosen = proposal
        .part(|proposal| &mut proposal.chosen)
        .is(Some(number as u32));
    let remove = move || proposal.update(|proposal| remove_hypothesis(proposal, index));
    view! {
        <div class="well stack">
            {text_input(
                tr!("ui-cycle-claim", number = number),
                hypothesis.part(|hypothesis| &mut hypothesis.claim),
            )}
            {text_area(
                tr!("ui-cycle-prompt", number = number),
                hypothesis.part(|hypothesis| &mut hypothesis.prompt),
            )}
            <div class="actions">
                {radio(tr!("ui-cycle-choose", number = number), is_chosen)}
                {checkbox(
                    label("counter_angle"),
                    hypothesis.part(|hypothesis| &mut hypothesis.counter_angle),
                )}
                {button("quiet", label("remove"), remove)}
            </div>
        </div>
    }
}

/// The choice follows its hypothesis to its new number.
fn remove_hypothesis(proposal: &mut Proposal, index: usize) {
    proposal.hypotheses.remove(index);
    if let Some(number) = &mut proposal.chosen
        && *number as usize > index
    {
        *number = (*number - 1).max(1);
    }
}

fn plan_fields(plan: Binding<CyclePlan>) -> impl IntoView {
    let text = |field: &str, part: fn(&mut CyclePlan) -> &mut String| {
        text_input(tr!("goal-field", field = field), plan.part(part))
    };
    view! {
        <details>
            <summary>{tr!("research-table", table = "cycle_plan")}</summary>
            <div class="stack">
                {help(tr!("ui-cycle-plan-help"))}
                <div class="fields">
                    {text("outcome", |plan| &mut plan.outcome)}
                    {text("verification", |plan| &mut plan.verification)}
                    {text("constraints", |plan| &mut plan.constraints)}
                    {text("boundaries", |plan| &mut plan.boundaries)}
                    {text("iteration_policy", |plan| &mut plan.iteration_policy)}
                    {text("blocked_condition", |plan| &mut plan.blocked_condition)}
                    {number_input(
                        tr!("goal-cap", cap = "calls"),
                        plan.part(|plan| &mut plan.calls),
                    )}
                </div>
            </div>
        </details>
    }
}
