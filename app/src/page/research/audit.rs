//! The audit of a stored study, and of a bundle that is being checked.

use sealbook_core::research_view::{Audit, ResearchTopic};
use sealbook_study::research::ResearchStep;

use super::{ResearchContext, label, row, shown, wrapping};
use crate::page::prelude::*;

pub(super) fn screen(board: ResearchContext) -> AnyView {
    loaded(
        load(move || board.read(ResearchQuery::Audit)),
        move |Audit {
                  explanation,
                  unresolved,
              }| {
            let sheet = board.sheet("resolve");
            let resolve = unresolved.first().map(|first| {
                let (alert, draft): (Binding<_>, _) = (
                    RwSignal::new(first.id.clone()).into(),
                    sheet.draft(<(String, String)>::default()),
                );
                let alerts = named(unresolved.iter().map(|own| own.id.clone()));
                let fields = (
                    row((
                        select(label("alert"), alert, alerts),
                        text_input(label("name"), draft.part(|own| &mut own.0)),
                    )),
                    text_area(label("note"), draft.part(|own| &mut own.1)),
                );
                card(
                    sheet.title(),
                    sheet.form(fields, move || ResearchStep::Resolve {
                        alert: alert.get(),
                        by: draft.get().0,
                        note: draft.get().1,
                    }),
                )
            });
            (
                card(tr!("ui-research-tab", tab = "audit"), wrapping(explanation)),
                resolve,
            )
        },
    )
}

/// `topics` are those of its goal and governance that have something to show.
pub fn of_bundle(topics: Vec<ResearchTopic>) -> AnyView {
    let audit = || {
        loaded(
            load(|| Request::ReadResearch(Whose::Checked, ResearchQuery::Audit)),
            |own: Audit| wrapping(own.explanation),
        )
    };
    let topic = |topic: ResearchTopic| {
        on_demand(topic.title(), topic == ResearchTopic::Outcome, move || {
            shown(Whose::Checked, topic)
        })
    };
    (
        topics.into_iter().map(topic).collect_view(),
        on_demand(tr!("ui-research-tab", tab = "audit"), false, audit),
    )
        .into_any()
}
