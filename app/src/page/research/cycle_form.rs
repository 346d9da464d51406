//! Writing a cycle: several hypotheses, the choice of one, and its plan.

use sealbook_study::research::{CyclePlan, Hypothesis, Merit, Proposal, ResearchStep};

use super::{ResearchContext, label, row};
use crate::page::prelude::*;

pub fn form(board: ResearchContext, baseline: String) -> AnyView {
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
    let sheet = board.sheet("cycle");
    let proposal = sheet.draft(Proposal {
        hypotheses,
        chosen: Some(1),
        ..Proposal::default()
    });
    let all = proposal.part(|own| &mut own.hypotheses);
    let chosen = proposal.part(|own| &mut own.chosen);
    let choice = move |text: String, own: Option<u32>| {
        radio(
            text,
            chosen.map(move |chosen| *chosen == own, move |chosen, _| *chosen = own),
        )
    };
    let remove = move |index: usize| {
        proposal.update(|own| {
            own.hypotheses.remove(index);
            own.chosen = own.chosen.map(|number| {
                if number as usize > index {
                    (number - 1).max(1)
                } else {
                    number
                }
            });
        })
    };
    let hypothesis = move |index: usize, own: Binding<Hypothesis>| {
        view! {
            <div class="well stack">
                {text_input(tr!("ui-cycle-claim", number = index + 1), own.part(|own| &mut own.claim))}
                {text_area(tr!("ui-cycle-prompt", number = index + 1), own.part(|own| &mut own.prompt))}
                <div class="actions">
                    {choice(tr!("ui-cycle-choose", number = index + 1), Some(index as u32 + 1))}
                    {checkbox(label("counter_angle"), own.part(|own| &mut own.counter_angle))}
                    {button("quiet", label("remove"), move || remove(index))}
                </div>
            </div>
        }
    };
    let merits = proposal.part(|own| &mut own.merits);
    let plan = proposal.part(|own| &mut own.plan);
    let text = |field: &str, part: fn(&mut CyclePlan) -> &mut String| {
        text_input(tr!("goal-field", field = field), plan.part(part))
    };
    let fields = view! {
        {text_area(label("diagnosis"), proposal.part(|own| &mut own.diagnosis))}
        {all.each(hypothesis)}
        <div class="actions">{button("", label("add_hypothesis"), move || all.update(|all| all.push(blank.clone())))} {choice(label("no_change"), None)}</div>
        {text_area(label("why_chosen"), proposal.part(|own| &mut own.why))}
        <div class="actions">{Merit::ALL.iter().map(|merit| checkbox(merit.name(), merits.contains(*merit))).collect_view()}</div>
        <details>
            <summary>{tr!("research-table", table = "cycle_plan")}</summary>
            <div class="stack">
                {help(tr!("ui-cycle-plan-help"))}
                {row((
                    text("outcome", |own| &mut own.outcome),
                    text("verification", |own| &mut own.verification),
                    text("constraints", |own| &mut own.constraints),
                    text("boundaries", |own| &mut own.boundaries),
                    text("iteration_policy", |own| &mut own.iteration_policy),
                    text("blocked_condition", |own| &mut own.blocked_condition),
                    number_input(tr!("goal-cap", cap = "calls"), plan.part(|own| &mut own.calls)),
                ))}
            </div>
        </details>
    };
    sheet.folded(fields, move || ResearchStep::Cycle(proposal.get().into()))
}
