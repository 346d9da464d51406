//! A goal: how it stands, what comes next, and its cycles.

use sealbook_core::report::ReportFormat;
use sealbook_core::research_view::{GoalView, ResearchTopic, ResearchView};
use sealbook_study::research::{Ask, AskTask, GoalEnding, ResearchStep};
use sealbook_study::run::model::Caller;

use super::{ResearchContext, cycle_form, goal_form, label, models};
use crate::page::parts::calls::calls_progress;
use crate::page::parts::navigation::back_to_lab;
use crate::page::parts::recovery::correction_forms;
use crate::page::prelude::*;

pub fn screen(context: ResearchContext, research: ResearchView) -> AnyView {
    match (research.goal, research.start) {
        (Some(goal), _) => frozen(context, goal),
        (None, Some(start)) => goal_form::form(context, start),
        (None, None) if context.is_lab => no_goal("yes", back_to_lab(context.study, "button")),
        (None, None) => no_goal("no", link("button", tr!("new-title"), Route::New.href())),
    }
}

/// For a study that lacks what a goal starts from.
fn no_goal(is_lab: &str, way_on: AnyView) -> AnyView {
    empty_state(
        tr!("ui-goal-none"),
        tr!("ui-goal-needs", lab = is_lab),
        way_on,
    )
}

fn frozen(context: ResearchContext, goal: GoalView) -> AnyView {
    let mut cycles = Vec::new();
    for number in (1..=goal.cycles).rev() {
        cycles.push(context.folded_topic(ResearchTopic::Cycle(number), number == goal.cycles));
    }

    let is_open = !goal.ending.is_some_and(GoalEnding::is_final);
    let is_running = context.is_calling();
    let actions = move || {
        if is_running.get() {
            card(tr!("ui-loop-running"), calls_progress())
        } else {
            untrack(|| next_steps(context, goal.clone()))
        }
    };

    view! {
        {context.topic_card(ResearchTopic::Outcome)}
        {is_open.then_some(actions)}
        {cycles}
        {context.folded_topic(ResearchTopic::GoalPlan, false)}
        {exports(context.study)}
    }
    .into_any()
}

fn exports(study: StudyId) -> impl IntoView {
    let with_private = RwSignal::new(false);
    let mut buttons = Vec::new();
    for &format in ReportFormat::ALL {
        let label = tr!("ui-goal-export", format = code(&format));
        let save = move || {
            download::from_worker(WriteGoalDocument {
                study,
                format,
                with_private: with_private.get_untracked(),
            })
        };
        buttons.push(button("", label, save));
    }
    view! {
        <div class="actions">
            {buttons}
            {checkbox(tr!("ui-goal-private"), with_private.into())}
        </div>
    }
}

fn next_steps(context: ResearchContext, goal: GoalView) -> AnyView {
    let way = way_on(context, &goal.next_key, goal.run);
    let offers = goal
        .offers
        .into_iter()
        .map(|(label, step)| offer_button(context, label, step));
    let next = view! {
        <p>{goal.next}</p>
        <div class="actions">{way} {offers.collect_view()}</div>
    };
    let proposer = goal.goal.proposer.filter(|_| goal.cycle_prompt.is_some());
    view! {
        {card(tr!("ui-goal-next"), next)}
        {loop_card(context, goal.endpoints)}
        {correction_forms(context.seen(), goal.correctable)}
        {goal.cycle_prompt.map(|prompt| cycle_form::form(context, prompt))}
        {proposer.map(|model| proposer_form(context, model))}
        {stop_form(context)}
    }
    .into_any()
}

/// To the screen on which the next step is taken, if it is another.
fn way_on(context: ResearchContext, next_key: &str, run: Option<u32>) -> Option<AnyView> {
    let study = context.study;
    if matches!(next_key, "lab" | "panel") {
        return Some(back_to_lab(study, "button primary"));
    }
    let run = run?;
    if next_key == "review" {
        let open = move || {
            keep(&context.form("run").key(), &run);
            Route::Research(study, ResearchTab::Reviews).go();
        };
        return Some(button("primary", tr!("ui-goal-open-reviews"), open));
    }
    let label = tr!("ui-goal-open-run", run = run);
    let route = Route::Study(Place::of_run(study, run), Tab::Run);
    Some(link("button primary", label, route.href()))
}

fn offer_button(context: ResearchContext, label: String, step: ResearchStep) -> AnyView {
    let kind = match step {
        ResearchStep::Confirm { .. } => "confirm",
        ResearchStep::Iterate => "iterate",
        _ => "end",
    };
    let take = move |_| context.take(step.clone());
    Confirmation::new(label, tr!("ui-goal-sure", kind = kind), take).button("primary")
}

/// `None` for a goal that names no models.
fn loop_card(context: ResearchContext, endpoints: Vec<String>) -> Option<AnyView> {
    if endpoints.is_empty() {
        return None;
    }
    let lead = (
        help(tr!("ui-loop-lead")),
        context.is_lab.then(|| help(tr!("ui-loop-lab"))),
    );
    let start = move |options| act(StartLoop(context.study, options), drop);
    let form = models::form(Signal::stored(endpoints), lead, tr!("ui-loop-start"), start);
    Some(card(tr!("ui-loop-title"), form))
}

fn proposer_form(context: ResearchContext, model: Caller) -> AnyView {
    let endpoints = Signal::stored(vec![model.endpoint.clone()]);
    let ask =
        move |options| models::ask(context, Ask::step(AskTask::Propose, model.clone()), options);
    let form = models::form(endpoints, (), tr!("ui-goal-propose"), ask);
    folded(tr!("ui-goal-propose"), form)
}

fn stop_form(context: ResearchContext) -> AnyView {
    let form = context.form("stop");
    let draft = form.draft((GoalEnding::NoHeadroom, String::new()));
    let endings = labelled(
        &[GoalEnding::NoHeadroom, GoalEnding::Blocked],
        GoalEnding::name,
    );
    let fields = view! {
        <div class="fields">
            {select(label("ending"), draft.part(|(ending, _)| ending), endings)}
        </div>
        {text_area(label("why"), draft.part(|(_, reason)| reason))}
    };
    form.folded(fields, move || {
        let (ending, reason) = draft.get();
        ResearchStep::End { ending, reason }
    })
}
