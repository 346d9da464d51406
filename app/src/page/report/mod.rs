//! The Report screen: the author's prose beside its preview, the exports, and the checks.

mod checks;
mod prose;

use sealbook_core::report::{
    CHECKER_PAGE, Manuscript, MarkdownText, Query, ReportFormat, ReportPart, Written,
};
use sealbook_study::run::RunState;

use super::download;
use super::prelude::*;
use super::study::Seen;

/// A run, and what its author has typed for its report.
#[derive(Clone, Copy)]
struct Paper {
    place: Place,
    manuscript: Binding<Manuscript>,
}

impl Paper {
    fn request(self, query: Query) -> Request {
        Request::Paper(ResultsSource::Run(self.place), Box::new(query))
    }

    fn key(place: Place, name: &str) -> String {
        format!("report/{}/{}/{name}", place.study, place.run)
    }
}

/// An empty text is no draft.
fn text_of(draft: Binding<Option<MarkdownText>>, name: &'static str) -> Binding<String> {
    draft.map(
        |draft| draft.clone().unwrap_or_default().text,
        move |draft, text| {
            *draft = (!text.is_empty()).then(|| MarkdownText {
                name: name.to_owned(),
                text,
            })
        },
    )
}

pub fn screen(view: StudyView) -> AnyView {
    let (run, place) = (
        &view.run,
        Place {
            study: view.summary.id,
            run: view.run.line.id,
        },
    );
    if run.line.state == RunState::Draft {
        let onward = link(
            "button primary",
            run.line.next_step(),
            Route::Study(place, Tab::Run).href(),
        );
        return empty_state(
            tr!("report-not-frozen"),
            tr!("report-not-frozen-text"),
            onward,
        );
    }
    let is_evaluated = run.line.state == RunState::Evaluated;
    let paper = Paper {
        place,
        manuscript: remembered(Paper::key(place, "manuscript"), Manuscript::default()).into(),
    };
    let parts = ReportPart::ALL.iter().copied().filter(|part| match part {
        ReportPart::Preregistration => true,
        ReportPart::Raters => is_evaluated && !run.packets.is_empty(),
        _ => is_evaluated,
    });
    let parts: Vec<ReportPart> = parts.collect();
    let for_gate = view.summary.has_research.then_some(Seen {
        place,
        events: view.summary.events,
    });
    let part = RwSignal::new(parts[0]);
    let save = |&format: &ReportFormat| {
        let query = move || Query::Download(part.get_untracked(), paper.manuscript.peek(), format);
        let class = if format == ReportFormat::Html {
            "primary"
        } else {
            ""
        };
        button(
            class,
            tr!("report-download", format = code(&format)),
            move || download::with_notes(paper.request(query()), None),
        )
    };
    let export = view! {
        {help(if is_evaluated { tr!("report-export-help") } else { tr!("report-later") })}
        <div class="actions inline">
            {select(tr!("report-what"), part.into(), parts.iter().map(|own| (*own, tr!("paper-part", part = code(own)))))}
            {checkbox(tr!("report-private"), paper.manuscript.part(|own| &mut own.with_private))}
        </div>
        <div class="actions">{ReportFormat::ALL.iter().map(save).collect_view()}</div>
    };
    let zip = move || {
        download::with_notes(
            paper.request(Query::ReviewersZip(paper.manuscript.peek())),
            Some(CHECKER_PAGE),
        )
    };
    let reviewer = view! { <p>{tr!("report-reviewer-text")}</p> <div class="actions last">{button("", tr!("report-reviewer-download"), zip)}</div> };
    view! {
        <div class="columns">{card(tr!("report-export"), export)} {is_evaluated.then(|| card(tr!("report-reviewer"), reviewer))}</div>
        <div class:writing=is_evaluated>{is_evaluated.then(|| prose::editor(paper))} {preview(paper, part)}</div>
        {is_evaluated.then(|| checks::card_of(paper, for_gate))}
    }
    .into_any()
}

fn preview(paper: Paper, part: RwSignal<ReportPart>) -> AnyView {
    const PAUSE: std::time::Duration = std::time::Duration::from_millis(700);
    // A report takes work, so the preview waits for a pause in the typing.
    let settled = RwSignal::new(paper.manuscript.peek());
    Effect::new(move |waiting: Option<Option<TimeoutHandle>>| {
        waiting.flatten().inspect(|timer| timer.clear());
        let typed = paper.manuscript.get();
        (typed != settled.get_untracked())
            .then(|| set_timeout_with_handle(move || _ = settled.try_set(typed), PAUSE).ok())?
    });
    let written = load::<Written>(move || paper.request(Query::Preview(part.get(), settled.get())));
    // The last good page stays in sight below a mistake.
    let page = Memo::new(move |last: Option<&Option<String>>| match written.get() {
        Some(Ok(mut written)) => Some(written.files.swap_remove(0).1),
        _ => last.cloned().flatten(),
    });
    // The frame has an origin of its own, and the report's policy lets no script run in it.
    let sandbox = "allow-scripts allow-popups allow-popups-to-escape-sandbox";
    // Each page gets a new frame, since loading it into the old one would add a step to the Back
    // button.
    let frame = move |page: String| view! { <iframe class="sheet" title=tr!("report-preview") sandbox=sandbox srcdoc=page></iframe> };
    let content = view! {
        {move || written.get()?.err().map(|problem| problem_box(&problem))}
        <For each=move || page.get() key=String::clone children=frame />
    };
    card(tr!("report-preview"), content)
}
