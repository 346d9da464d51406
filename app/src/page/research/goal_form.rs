//! Writing a goal.

use sealbook_study::research::{Criterion, Goal, ResearchStep};
use sealbook_study::run::model::Caller;

use super::{ResearchContext, label, row};
use crate::page::plan::caller;
use crate::page::prelude::*;
use crate::page::recovery::keys_for_trying;

pub fn form(board: ResearchContext, (draft, metrics): (u32, Vec<String>)) -> AnyView {
    let first = Criterion {
        metric: metrics.first().cloned().unwrap_or_default(),
        beats_baseline: true,
        ..Criterion::default()
    };
    let sheet = board.sheet("goal");
    let mut usual = Goal {
        verification: vec![first.clone()],
        ..Goal::default()
    };
    // Few chats have scenes enough for more than one slice.
    if board.is_lab {
        usual.caps.confirmations = 1;
    }
    let goal = sheet.draft(usual);
    let text = |field: &str, part: fn(&mut Goal) -> &mut String| {
        explained(
            text_area(tr!("goal-field", field = field), goal.part(part)),
            tr!("ui-goal-field-help", field = field),
        )
    };
    let cap = |cap: &str, part: fn(&mut Goal) -> &mut u32| {
        number_input(tr!("goal-cap", cap = cap), goal.part(part))
    };
    let rubric = goal.part(|goal| &mut goal.verification);
    let reviewers = goal.part(|goal| &mut goal.reviewers);
    let criterion = move |index: usize, own: Binding<Criterion>| {
        let confidences = [(None, String::new())].into_iter().chain(
            metrics
                .iter()
                .map(|name| (Some(name.clone()), name.clone())),
        );
        view! {
            <div class="well stack">
                <div class="fields">
                    {select(tr!("column-metric"), own.part(|own| &mut own.metric), named(metrics.clone()))}
                    {number_input(label("at_least"), own.part(|own| &mut own.at_least))}
                    {number_input(label("at_most"), own.part(|own| &mut own.at_most))}
                    {number_input(label("ece_at_most"), own.part(|own| &mut own.ece_at_most))}
                    {(!board.is_lab).then(|| select(label("confidence"), own.part(|own| &mut own.confidence), confidences))}
                </div>
                <div class="actions">
                    {checkbox(label("beats_baseline"), own.part(|own| &mut own.beats_baseline))}
                    {button("quiet", label("remove"), move || rubric.update(|all| _ = all.remove(index)))}
                </div>
            </div>
        }
    };
    let reviewer = move |index: usize, model: Binding<Caller>| {
        view! { <div class="well stack"><strong>{tr!("ui-goal-reviewer", number = index + 1)}</strong> {caller(model, None)} <div class="actions">{button("quiet", label("remove"), move || reviewers.update(|all| _ = all.remove(index)))}</div></div> }
    };
    let seat = |field: &str, model: Binding<Option<Caller>>| {
        (
            checkbox(label(field), model.is_set(Caller::default())),
            model.if_some(|model| view! { <div class="well stack">{caller(model, None)}</div> }),
        )
    };
    let endpoints = goal.read(Goal::endpoints);
    let fields = view! {
        {text("outcome", |goal| &mut goal.outcome)}
        <h3>{tr!("goal-field", field = "verification")}</h3>
        {help(tr!("ui-goal-rubric-help"))}
        {rubric.each(criterion)}
        <div class="actions">{button("", label("add_criterion"), move || rubric.update(|all| all.push(first.clone())))}</div>
        {text("constraints", |goal| &mut goal.constraints)}
        {text("boundaries", |goal| &mut goal.boundaries)}
        {text("iteration_policy", |goal| &mut goal.iteration_policy)}
        {text("blocked_condition", |goal| &mut goal.blocked_condition)}
        {text("notes", |goal| &mut goal.notes)}
        <h3>{tr!("research-table", table = "caps")}</h3>
        {help(tr!("ui-goal-caps-help"))}
        {row((
            cap("cycles", |goal| &mut goal.caps.cycles),
            cap("confirmations", |goal| &mut goal.caps.confirmations),
            cap("calls", |goal| &mut goal.caps.calls),
            cap("tokens", |goal| &mut goal.caps.tokens),
            cap("minutes", |goal| &mut goal.caps.minutes),
            number_input(label("held_out"), goal.part(|goal| &mut goal.held_out)),
            number_input(label("text_limit"), goal.part(|goal| &mut goal.text_limit)),
        ))}
        <h3>{label("models")}</h3>
        {(!board.is_lab).then(|| seat("has_proposer", goal.part(|goal| &mut goal.proposer)))}
        {reviewers.each(reviewer)}
        <div class="actions">{button("", label("add_reviewer"), move || reviewers.update(|all| all.push(Caller::default())))}</div>
        {seat("has_chair", goal.part(|goal| &mut goal.chair))}
        {move || {
            let endpoints = endpoints.get();
            (!endpoints.is_empty()).then(|| keys_for_trying(move || endpoints.clone()))
        }}
    };
    card(
        sheet.title(),
        sheet.form(fields, move || ResearchStep::Goal {
            goal: goal.get().into(),
            draft: Some(draft).filter(|run| *run > 0),
            parts: vec![],
        }),
    )
}
