//! A run's reviews: packets out, returns in, the form itself, and models as reviewers.

use sealbook_core::research_view::{ResearchTopic, ResearchView};
use sealbook_study::research::{Ask, AskTask, Duty, ResearchStep, Review, SCALES};
use sealbook_study::run::RunState;
use sealbook_study::run::model::Caller;
use sealbook_study::study::Command;

use super::{ResearchContext, label, models, row};
use crate::page::download;
use crate::page::plan::caller;
use crate::page::prelude::*;
use crate::page::study::calls_progress;

pub fn screen(board: ResearchContext, research: ResearchView) -> AnyView {
    let runs: Vec<_> = research
        .runs
        .iter()
        .filter(|run| run.state == RunState::Evaluated)
        .cloned()
        .collect();
    if runs.is_empty() {
        return empty_state(tr!("ui-review-none"), tr!("ui-review-needs"), ());
    }
    board.with_run(runs, move |run| {
        let is_running = Memo::new(move |_| app().calling.get().is_some_and(|job| job.place.study == board.study));
        let by_people = match research.authors.is_empty() {
            true => author(board),
            false => (packets(board, run, &research), written(board, run)).into_any(),
        };
        view! {
            {card(ResearchTopic::Reviews(run).title(), board.topic(ResearchTopic::Reviews(run)))}
            {move || is_running.get().then(|| card(tr!("ui-loop-running"), calls_progress()))}
            {by_people}
            {by_model(board, run, research.goal.iter().flat_map(|own| &own.goal.reviewers).next().cloned().unwrap_or_default())}
            {on_demand(ResearchTopic::ReviewBrief(run).title(), false, move || board.topic(ResearchTopic::ReviewBrief(run)))}
        }
        .into_any()
    })
}

fn author(board: ResearchContext) -> AnyView {
    let sheet = board.sheet("author");
    let name = sheet.draft(String::new());
    card(
        sheet.title(),
        sheet.form(row(text_input(label("author"), name)), move || {
            ResearchStep::Assign {
                name: name.get(),
                duty: Duty::Author,
            }
        }),
    )
}

fn packets(board: ResearchContext, run: u32, research: &ResearchView) -> AnyView {
    let sheet = board.sheet_of_run("invite", run);
    let name = sheet.draft(String::new());
    let out = research.invitations.iter().filter(|(_, own, _)| *own == run).map(|(seq, _, reviewer)| {
        let request = board.read(ResearchQuery::ReviewPacket(*seq));
        view! { <li><span>{reviewer.clone()}</span> {button("", tr!("ui-review-packet"), move || download::with_rater_page(request.clone()))}</li> }
    });
    let take_in = move |files| {
        board
            .seen()
            .dispatch_with(Command::AddReview, None, files, drop)
    };
    let content = view! {
        {sheet.form(row(text_input(label("reviewer"), name)), move || ResearchStep::Invite { run, reviewer: name.get(), packet: String::new() })}
        <ul class="rows">{out.collect_view()}</ul>
        <DropZone label=tr!("ui-review-drop") on_files=take_in />
    };
    card(sheet.title(), content)
}

fn written(board: ResearchContext, run: u32) -> AnyView {
    let sheet = board.sheet_of_run("review", run);
    // No score is chosen at first, and the ledger refuses one that is left so.
    let draft = sheet.draft((String::new(), [0; 6], String::new()));
    let scale = |(index, (name, top)): (usize, (&str, u32))| {
        let options = (0..=top).map(|score| {
            (
                score,
                if score == 0 {
                    String::new()
                } else {
                    score.to_string()
                },
            )
        });
        explained(
            select(
                tr!("review-scale", scale = name),
                draft.map(
                    move |own| own.1[index],
                    move |own, score| own.1[index] = score,
                ),
                options,
            ),
            tr!("review-scale-help", scale = name),
        )
    };
    let fields = view! {
        {row(text_input(label("reviewed_by"), draft.part(|own| &mut own.0)))}
        {row(SCALES.into_iter().enumerate().map(scale).collect_view())}
        {explained(text_area(tr!("review-comments"), draft.part(|own| &mut own.2)), tr!("review-comments-help", example = "[event:1]"))}
    };
    sheet.folded(fields, move || {
        let (reviewer, scores, comments) = draft.get();
        ResearchStep::Review(Review::new(run, reviewer, scores, &comments).into())
    })
}

fn by_model(board: ResearchContext, run: u32, usual: Caller) -> AnyView {
    let draft = board.sheet("model").draft((usual, false));
    let fields = (
        help(tr!("ui-review-model-lead")),
        caller(draft.part(|own| &mut own.0), None),
        checkbox(label("is_chair"), draft.part(|own| &mut own.1)),
    );
    let endpoints = draft.read(|(model, _)| {
        Vec::from_iter(Some(model.endpoint.clone()).filter(|own| !own.is_empty()))
    });
    let start = move |options| {
        let (model, is_chair) = draft.peek();
        models::ask(
            board,
            Ask::step(
                if is_chair {
                    AskTask::Chair(run)
                } else {
                    AskTask::Review(run)
                },
                model,
            ),
            options,
        );
    };
    folded(
        tr!("ui-review-model"),
        models::form(endpoints.into(), fields, tr!("ui-review-model"), start),
    )
}
