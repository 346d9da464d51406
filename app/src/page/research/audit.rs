//! The audit of a stored study, and of a bundle that is being checked.

use sealbook_core::research_view::{Audit, ResearchTopic};
use sealbook_study::research::ResearchStep;

use super::{ResearchContext, label, topic_view, wrapping};
use crate::page::prelude::*;

pub(super) fn screen(context: ResearchContext) -> AnyView {
    let audit = load(move || RunAudit(StudySource::Stored(context.study)));
    loaded(audit, move |audit: Audit| {
        let alerts = audit.unresolved.into_iter().map(|alert| alert.id).collect();
        let title = tr!("ui-research-tab", tab = "audit");
        (
            card(title, wrapping(audit.explanation)),
            resolve_card(context, alerts),
        )
    })
}

/// `None` if no alert is open.
fn resolve_card(context: ResearchContext, alerts: Vec<String>) -> Option<AnyView> {
    let alert = Binding::from(RwSignal::new(alerts.first()?.clone()));
    let form = context.form("resolve");
    let draft = form.draft((String::new(), String::new()));
    let fields = view! {
        <div class="fields">
            {select(label("alert"), alert, named(alerts))}
            {text_input(label("name"), draft.part(|(by, _)| by))}
        </div>
        {text_area(label("note"), draft.part(|(_, note)| note))}
    };
    let step = move || {
        let (by, note) = draft.get();
        ResearchStep::Resolve {
            alert: alert.get(),
            by,
            note,
        }
    };
    Some(card(form.title(), form.view(fields, step)))
}

/// `topics` are those of its goal and governance that have something to show.
pub fn of_bundle(topics: Vec<ResearchTopic>) -> AnyView {
    let audit = || {
        loaded(load(|| RunAudit(StudySource::Checked)), |audit: Audit| {
            wrapping(audit.explanation)
        })
    };
    let topic = |topic: ResearchTopic| {
        on_demand(topic.title(), topic == ResearchTopic::Outcome, move || {
            topic_view(StudySource::Checked, topic)
        })
    };
    (
        topics.into_iter().map(topic).collect_view(),
        on_demand(tr!("ui-research-tab", tab = "audit"), false, audit),
    )
        .into_any()
}
