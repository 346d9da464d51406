//! Writing a goal.

use sealbook_core::research_view::GoalStart;
use sealbook_study::research::{Criterion, Goal, ResearchStep};
use sealbook_study::run::model::Caller;

use super::{ResearchContext, label};
use crate::page::parts::recovery::keys_for_trying;
use crate::page::plan::caller;
use crate::page::prelude::*;

pub fn form(context: ResearchContext, start: GoalStart) -> AnyView {
    let GoalStart { draft, metrics } = start;
    let mut usual = Goal {
        verification: vec![usual_criterion(&metrics)],
        ..Goal::default()
    };
    // Few chats have scenes enough for more than one slice.
    if context.is_lab {
        usual.caps.confirmations = 1;
    }
    let form = context.form("goal");
    let goal = form.draft(usual);

    let text = |field: &str, part: fn(&mut Goal) -> &mut String| {
        let input = text_area(tr!("goal-field", field = field), goal.part(part));
        explained(input, tr!("ui-goal-field-help", field = field))
    };
    let fields = view! {
        {text("outcome", |goal| &mut goal.outcome)}
        {rubric_fields(goal.part(|goal| &mut goal.verification), metrics, context.is_lab)}
        {text("constraints", |goal| &mut goal.constraints)}
        {text("boundaries", |goal| &mut goal.boundaries)}
        {text("iteration_policy", |goal| &mut goal.iteration_policy)}
        {text("blocked_condition", |goal| &mut goal.blocked_condition)}
        {text("notes", |goal| &mut goal.notes)}
        {cap_fields(goal)}
        {model_fields(goal, context.is_lab)}
    };
    let step = move || ResearchStep::Goal {
        goal: goal.get().into(),
        draft,
        parts: vec![],
    };
    card(form.title(), form.view(fields, step))
}

fn usual_criterion(metrics: &[String]) -> Criterion {
    Criterion {
        metric: metrics.first().cloned().unwrap_or_default(),
        beats_baseline: true,
        ..Criterion::default()
    }
}

fn rubric_fields(rubric: Binding<Vec<Criterion>>, metrics: Vec<String>, is_lab: bool) -> AnyView {
    let usual = usual_criterion(&metrics);
    let fields = move |index, criterion| {
        criterion_fields(criterion, &metrics, is_lab, move || rubric.remove(index))
    };
    view! {
        <h3>{tr!("goal-field", field = "verification")}</h3>
        {help(tr!("ui-goal-rubric-help"))}
        {rubric.each(fields)}
        <div class="actions">
            {button("", label("add_criterion"), move || rubric.push(usual.clone()))}
        </div>
    }
    .into_any()
}

fn criterion_fields(
    criterion: Binding<Criterion>,
    metrics: &[String],
    is_lab: bool,
    remove: impl Fn() + 'static,
) -> AnyView {
    let metrics = named(metrics.to_vec());
    let confidence = (!is_lab).then(|| {
        select(
            label("confidence"),
            criterion.part(|criterion| &mut criterion.confidence),
            optional(String::new(), metrics.clone()),
        )
    });
    view! {
        <div class="well stack">
            <div class="fields">
                {select(
                    tr!("column-metric"),
                    criterion.part(|criterion| &mut criterion.metric),
                    metrics,
                )}
                {number_input(
                    label("at_least"),
                    criterion.part(|criterion| &mut criterion.at_least),
                )}
                {number_input(label("at_most"), criterion.part(|criterion| &mut criterion.at_most))}
                {number_input(
                    label("ece_at_most"),
                    criterion.part(|criterion| &mut criterion.ece_at_most),
                )}
                {confidence}
            </div>
            <div class="actions">
                {checkbox(
                    label("beats_baseline"),
                    criterion.part(|criterion| &mut criterion.beats_baseline),
                )}
                {button("quiet", label("remove"), remove)}
            </div>
        </div>
    }
    .into_any()
}

fn cap_fields(goal: Binding<Goal>) -> impl IntoView {
    let cap = |cap: &str, part: fn(&mut Goal) -> &mut u32| {
        number_input(tr!("goal-cap", cap = cap), goal.part(part))
    };
    view! {
        <h3>{tr!("research-table", table = "caps")}</h3>
        {help(tr!("ui-goal-caps-help"))}
        <div class="fields">
            {cap("cycles", |goal| &mut goal.caps.cycles)}
            {cap("confirmations", |goal| &mut goal.caps.confirmations)}
            {cap("calls", |goal| &mut goal.caps.calls)}
            {cap("tokens", |goal| &mut goal.caps.tokens)}
            {cap("minutes", |goal| &mut goal.caps.minutes)}
            {number_input(label("held_out"), goal.part(|goal| &mut goal.held_out))}
            {number_input(label("text_limit"), goal.part(|goal| &mut goal.text_limit))}
        </div>
    }
}

fn model_fields(goal: Binding<Goal>, is_lab: bool) -> impl IntoView {
    let reviewers = goal.part(|goal| &mut goal.reviewers);
    let endpoints = goal.read(Goal::endpoints);
    let keys = move || {
        let endpoints = endpoints.get();
        (!endpoints.is_empty()).then(|| keys_for_trying(endpoints))
    };
    view! {
        <h3>{label("models")}</h3>
        {(!is_lab).then(|| optional_model("has_proposer", goal.part(|goal| &mut goal.proposer)))}
        {reviewers.each(move |index, model| reviewer_fields(reviewers, index, model))}
        <div class="actions">
            {button("", label("add_reviewer"), move || reviewers.push(Caller::default()))}
        </div>
        {optional_model("has_chair", goal.part(|goal| &mut goal.chair))}
        {keys}
    }
}

fn reviewer_fields(
    reviewers: Binding<Vec<Caller>>,
    index: usize,
    model: Binding<Caller>,
) -> impl IntoView {
    view! {
        <div class="well stack">
            <strong>{tr!("ui-goal-reviewer", number = index + 1)}</strong>
            {caller(model, None)}
            <div class="actions">
                {button("quiet", label("remove"), move || reviewers.remove(index))}
            </div>
        </div>
    }
}

fn optional_model(field: &str, model: Binding<Option<Caller>>) -> AnyView {
    let tick = checkbox(label(field), model.is_set(Caller::default()));
    let settings =
        model.if_some(|model| view! { <div class="well stack">{caller(model, None)}</div> });
    (tick, settings).into_any()
}
