//! A goal: how it stands, what comes next, and its cycles.

use sealbook_core::report::ReportFormat;
use sealbook_core::research_view::{GoalView, ResearchTopic, ResearchView};
use sealbook_study::research::{Ask, AskTask, GoalEnding, ResearchStep};

use super::{ResearchContext, cycle_form, goal_form, label, models, row};
use crate::page::download;
use crate::page::prelude::*;
use crate::page::route::ResearchTab;
use crate::page::study::calls_progress;
use crate::preferences::keep;

pub fn screen(board: ResearchContext, research: ResearchView) -> AnyView {
    match (research.goal, research.start) {
        (Some(goal), _) => frozen(board, goal),
        (None, Some(start)) => goal_form::form(board, start),
        (None, None) => {
            let (lab, way) = match board.is_lab {
                true => ("yes", crate::page::lab::way_back(board.study, "button")),
                false => ("no", link("button", tr!("new-title"), Route::New.href())),
            };
            empty_state(tr!("ui-goal-none"), tr!("ui-goal-needs", lab = lab), way)
        }
    }
}

fn frozen(board: ResearchContext, goal: GoalView) -> AnyView {
    let is_running = Memo::new(move |_| {
        app()
            .calling
            .get()
            .is_some_and(|job| job.place.study == board.study)
    });
    let cycles = goal.cycles;
    let is_open = !goal.ending.is_some_and(GoalEnding::is_final);
    let actions = move || match is_running.get() {
        true => card(tr!("ui-loop-running"), calls_progress()),
        false => untrack(|| next(board, goal.clone())),
    };
    let cycle = |number| {
        on_demand(
            ResearchTopic::Cycle(number).title(),
            number == cycles,
            move || board.topic(ResearchTopic::Cycle(number)),
        )
    };
    let with_private = RwSignal::new(false);
    let export = |&format: &ReportFormat| {
        button(
            "",
            tr!("ui-goal-export", format = code(&format)),
            move || {
                let with_private = with_private.get_untracked();
                download::from_worker(
                    board.read(ResearchQuery::GoalDocument {
                        format,
                        with_private,
                    }),
                    vec![],
                )
            },
        )
    };
    view! {
        {card(ResearchTopic::Outcome.title(), board.topic(ResearchTopic::Outcome))}
        {is_open.then_some(actions)}
        {(1..=cycles).rev().map(cycle).collect_view()}
        {on_demand(ResearchTopic::GoalPlan.title(), false, move || board.topic(ResearchTopic::GoalPlan))}
        <div class="actions">{ReportFormat::ALL.iter().map(export).collect_view()} {checkbox(tr!("ui-goal-private"), with_private.into())}</div>
    }
    .into_any()
}

fn next(board: ResearchContext, goal: GoalView) -> AnyView {
    let GoalView {
        next,
        next_key,
        run,
        offers,
        cycle_prompt,
        endpoints,
        correctable,
        ..
    } = goal;
    let offer = |(text, step): (String, ResearchStep)| {
        let action = text.clone();
        let kind = if matches!(step, ResearchStep::Confirm { .. }) {
            "confirm"
        } else if step == ResearchStep::Iterate {
            "iterate"
        } else {
            "end"
        };
        button("primary", text, move || {
            let step = step.clone();
            Confirmation::new(
                action.clone(),
                tr!("ui-goal-sure", kind = kind),
                move |_| board.take(step.clone()),
            )
            .ask();
        })
    };
    let way = match (next_key.as_str(), run) {
        ("review", Some(run)) => Some(button("primary", tr!("ui-goal-open-reviews"), move || {
            keep(&board.sheet("run").key(), Some(&run));
            Route::Research(board.study, ResearchTab::Reviews).go();
        })),
        ("lab" | "panel", _) => Some(crate::page::lab::way_back(board.study, "button primary")),
        (_, run) => run.map(|run| {
            link(
                "button primary",
                tr!("ui-goal-open-run", run = run),
                Route::Study(
                    Place {
                        study: board.study,
                        run,
                    },
                    Tab::Run,
                )
                .href(),
            )
        }),
    };
    let proposer = goal
        .goal
        .proposer
        .filter(|_| cycle_prompt.is_some())
        .map(|model| {
            let endpoints = vec![model.endpoint.clone()];
            let ask = move |options| {
                models::ask(board, Ask::step(AskTask::Propose, model.clone()), options)
            };
            folded(
                tr!("ui-goal-propose"),
                models::form(Signal::stored(endpoints), (), tr!("ui-goal-propose"), ask),
            )
        });
    let start = move |options| act(Request::StartLoop(board.study, options), vec![], |()| ());
    let lead = (
        help(tr!("ui-loop-lead")),
        board.is_lab.then(|| help(tr!("ui-loop-lab"))),
    );
    let unattended = (!endpoints.is_empty()).then(|| {
        card(
            tr!("ui-loop-title"),
            models::form(Signal::stored(endpoints), lead, tr!("ui-loop-start"), start),
        )
    });
    let stop = board.sheet("stop");
    let draft = stop.draft((GoalEnding::NoHeadroom, String::new()));
    let endings =
        [GoalEnding::NoHeadroom, GoalEnding::Blocked].map(|ending| (ending, ending.name()));
    let fields = (
        row(select(
            label("ending"),
            draft.part(|own| &mut own.0),
            endings,
        )),
        text_area(label("why"), draft.part(|own| &mut own.1)),
    );
    view! {
        {card(tr!("ui-goal-next"), view! { <p>{next}</p> <div class="actions">{way} {offers.into_iter().map(offer).collect_view()}</div> })}
        {unattended}
        {crate::page::recovery::correction_forms(board.seen(), correctable)}
        {cycle_prompt.map(|prompt| cycle_form::form(board, prompt))}
        {proposer}
        {stop.folded(fields, move || ResearchStep::End { ending: draft.get().0, reason: draft.get().1 })}
    }
    .into_any()
}
