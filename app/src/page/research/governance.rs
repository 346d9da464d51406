//! The gate of a run, and the forms of governance.

use sealbook_core::research_view::{ResearchTopic, ResearchView};
use sealbook_study::research::{Citation, Decision, Duty, Handoff, Mode, ResearchStep, Risk};

use super::{ResearchContext, label, library, overrides, row};
use crate::page::prelude::*;

pub fn screen(board: ResearchContext, research: ResearchView) -> AnyView {
    let of_run = {
        let research = research.clone();
        move |run| {
            let sheet = board.sheet_of_run("gate", run);
            let owner = sheet.draft(String::new());
            let record = sheet.form(row(text_input(label("owner"), owner)), move || {
                ResearchStep::Gate {
                    run,
                    owner: owner.get(),
                }
            });
            let pi = research.pi.clone();
            view! {
                {card(ResearchTopic::Gate(run).title(), (board.topic(ResearchTopic::Gate(run)), record))}
                {pi.map(|pi| (decision(board, run, pi.clone()), finding(board, run), overrides::form(board, run, pi, &research)))}
                {handoff(board, run, research.handovers.clone())}
                {replacement(board, run)}
            }
            .into_any()
        }
    };
    view! {
        {card(ResearchTopic::Governance.title(), board.topic(ResearchTopic::Governance))}
        {research.pi.is_none().then(|| appointment(board))}
        {frame(board, (research.mode, research.risk))}
        {role(board)}
        {folded(tr!("ui-memory-title"), library::searchable(Some(board)))}
        {board.with_run(research.runs.clone(), of_run)}
    }
    .into_any()
}

fn appointment(board: ResearchContext) -> AnyView {
    let sheet = board.sheet("appoint");
    let draft = sheet.draft(<(String, String, String)>::default());
    let fields = (
        row(text_input(label("pi"), draft.part(|own| &mut own.0))),
        text_area(label("purpose"), draft.part(|own| &mut own.1)),
        text_area(label("non_goals"), draft.part(|own| &mut own.2)),
    );
    let step = move || {
        let (pi, purpose, non_goals) = draft.get();
        ResearchStep::Appoint {
            pi,
            purpose,
            non_goals,
        }
    };
    card(sheet.title(), sheet.form(fields, step))
}

pub fn frame_fields(frame: Binding<(Mode, Risk)>) -> AnyView {
    row((
        select(
            label("mode"),
            frame.part(|own| &mut own.0),
            Mode::ALL.iter().map(|own| (*own, own.name())),
        ),
        select(
            label("risk"),
            frame.part(|own| &mut own.1),
            Risk::ALL
                .iter()
                .map(|own| (*own, tr!("ui-research-risk", risk = own.name()))),
        ),
    ))
}

fn frame(board: ResearchContext, now: (Mode, Risk)) -> AnyView {
    let sheet = board.sheet("frame");
    let draft = sheet.draft(now);
    sheet.folded(frame_fields(draft), move || ResearchStep::Frame {
        mode: draft.get().0,
        risk: draft.get().1,
    })
}

fn role(board: ResearchContext) -> AnyView {
    let sheet = board.sheet("role");
    let draft = sheet.draft((String::new(), Duty::Author));
    let duties = Duty::ALL.iter().map(|own| (*own, own.name()));
    let fields = row((
        text_input(label("name"), draft.part(|own| &mut own.0)),
        select(label("role"), draft.part(|own| &mut own.1), duties),
    ));
    sheet.folded(fields, move || ResearchStep::Assign {
        name: draft.get().0,
        duty: draft.get().1,
    })
}

fn decision(board: ResearchContext, run: u32, pi: String) -> AnyView {
    let sheet = board.sheet_of_run("decide", run);
    let draft = sheet.draft((Decision::Adopt, pi, String::new()));
    let decisions = Decision::ALL.iter().map(|own| (*own, own.name()));
    let fields = (
        row((
            select(label("decision"), draft.part(|own| &mut own.0), decisions),
            text_input(label("decided_by"), draft.part(|own| &mut own.1)),
        )),
        text_area(label("reason"), draft.part(|own| &mut own.2)),
    );
    sheet.folded(fields, move || {
        let (decision, by, why) = draft.get();
        ResearchStep::Decide {
            run,
            decision,
            by,
            why,
        }
    })
}

/// The run's metrics, once they are known.
fn with_metrics(
    board: ResearchContext,
    run: u32,
    show: impl Fn(Vec<String>) -> AnyView + Send + 'static,
) -> AnyView {
    let view = load::<StudyView>(move || {
        Request::View(Place {
            study: board.study,
            run,
        })
    });
    let metrics = Memo::new(move |_| {
        Some(view.get()?.map(|view| {
            view.run
                .plan
                .metrics
                .into_iter()
                .map(|own| own.name)
                .collect::<Vec<_>>()
        }))
    });
    loaded(metrics, show)
}

fn finding(board: ResearchContext, run: u32) -> AnyView {
    with_metrics(board, run, move |metrics| {
        let sheet = board.sheet_of_run("finding", run);
        let draft = sheet.draft((String::new(), String::new(), metrics[..1].to_vec()));
        let sources = draft.part(|own| &mut own.2);
        let fields = view! {
            {text_area(label("statement"), draft.part(|own| &mut own.0))}
            {row(text_input(label("curator"), draft.part(|own| &mut own.1)))}
            <div class="actions"><span>{label("sources")}</span> {metrics.into_iter().map(|name| checkbox(name.clone(), sources.contains(name))).collect_view()}</div>
        };
        sheet.folded(fields, move || {
            let (statement, curator, metrics) = draft.get();
            ResearchStep::Finding {
                statement,
                curator,
                sources: metrics
                    .into_iter()
                    .map(|metric| Citation::Result { run, metric })
                    .collect(),
            }
        })
    })
}

fn replacement(board: ResearchContext, run: u32) -> AnyView {
    with_metrics(board, run, move |metrics| {
        let [first, second, ..] = metrics.as_slice() else {
            return ().into_any();
        };
        let sheet = board.sheet_of_run("replace", run);
        let draft = sheet.draft((first.clone(), second.clone()));
        let fields = row((
            select(
                label("judge"),
                draft.part(|own| &mut own.0),
                named(metrics.clone()),
            ),
            select(
                label("scorer"),
                draft.part(|own| &mut own.1),
                named(metrics.clone()),
            ),
        ));
        sheet.folded(fields, move || ResearchStep::Replace {
            run,
            judge: draft.get().0,
            scorer: draft.get().1,
        })
    })
}

fn handoff(board: ResearchContext, run: u32, handovers: Vec<(usize, String)>) -> AnyView {
    let sheet = board.sheet_of_run("handoff", run);
    let draft = sheet.draft(Handoff {
        accepted: true,
        ..Handoff::default()
    });
    let events = [(None, label("outside"))]
        .into_iter()
        .chain(handovers.into_iter().map(|(seq, text)| (Some(seq), text)));
    let text = move |field: &str, part: fn(&mut Handoff) -> &mut String| {
        text_input(label(field), draft.part(part))
    };
    let issues = draft.part(|own| &mut own.open_issues);
    let is_outside = draft.read(|own| own.event.is_none());
    let envelope = move || {
        let own = [
            (
                "what",
                (|own| &mut own.what) as fn(&mut Handoff) -> &mut String,
            ),
            ("from", |own| &mut own.from),
            ("provenance", |own| &mut own.provenance),
            ("status", |own| &mut own.status),
            ("version", |own| &mut own.version),
        ];
        is_outside
            .get()
            .then(|| row(own.map(|(field, part)| text(field, part)).collect_view()))
    };
    let fields = view! {
        {row((select(label("handed"), draft.part(|own| &mut own.event), events), text("received_by", |own| &mut own.by)))}
        {envelope}
        {checkbox(label("has_issues"), issues.is_set(vec![]))}
        {issues.if_some(|issues| row(number_input(label("issues"), issues)))}
        {row(select(label("verdict"), draft.part(|own| &mut own.accepted), [("yes", true), ("no", false)].map(|(key, own)| (own, tr!("handoff-verdict", accepted = key)))))}
        {text_area(label("reasons"), draft.part(|own| &mut own.reasons))}
    };
    sheet.folded(fields, move || {
        ResearchStep::Handoff(Handoff { run, ..draft.get() }.into())
    })
}
