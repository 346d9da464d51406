//! The Ledger screen: every event, the receipts, and export.

use sealbook_core::view::{EventContent, TimelineEntry};
use sealbook_study::study::Export;
use sealbook_study::wording::number::short_time;
use sealbook_study::wording::plan::Fact;

use crate::page::download;
use crate::page::keeping::Persistence;
use crate::page::prelude::*;

#[component]
pub fn Ledger(summary: Summary) -> impl IntoView {
    let id = summary.id;
    let with_private = RwSignal::new(false);
    let summary = StoredValue::new(summary);
    let export = move |class, label, export: Signal<Export>| {
        let warnings = load(move || Request::ExportWarnings(id, export.get()));
        let download = button(class, label, move || {
            download::study(&summary.get_value(), export.get_untracked())
        });
        view! { {loaded(warnings, |warnings| list("notes", warnings))} <div class="actions last">{download}</div> }
    };
    let bundle = view! {
        <p>{tr!("bundle-text")}</p>
        {checkbox(tr!("bundle-private"), with_private.into())}
        {export("primary", tr!("export-bundle"), Signal::derive(move || Export::Bundle { with_private: with_private.get() }))}
    };
    let backup = view! { <p>{tr!("backup-text")}</p> <Persistence /> {export("", tr!("backup-download"), Export::Backup.into())} };
    let timeline = loaded(
        load(move || Request::Timeline(id)),
        move |entries: Vec<TimelineEntry>| {
            view! { <ol class="timeline">{entries.into_iter().map(|entry| view! { <Event id entry /> }).collect_view()}</ol> }
        },
    );
    view! {
        <div class="columns">{card(tr!("bundle-title"), bundle)} {card(tr!("backup-title"), backup)}</div>
        {crate::page::research::invitation(id)}
        {card(tr!("timeline"), (help(tr!("timeline-help")), timeline))}
    }
}

#[component]
fn Event(id: StudyId, entry: TimelineEntry) -> impl IntoView {
    let seq = entry.seq;
    let was_opened = RwSignal::new(false);
    let what = match entry.run {
        0 => entry.sentence,
        run => tr!("timeline-entry", run = run, sentence = entry.sentence),
    };
    let block = |title: String, text: String| view! { <h3>{title}</h3> <pre class="well" tabindex="0">{text}</pre> };
    let content = move || {
        loaded(
            load(move || Request::Event(id, seq)),
            move |content: Option<EventContent>| {
                content.map(|EventContent { json, blobs }| {
                    (
                        block(tr!("timeline-event"), json),
                        blobs
                            .into_iter()
                            .map(|Fact { name, value }| block(name, value))
                            .collect_view(),
                    )
                })
            },
        )
    };
    view! {
        <li>
            <details on:toggle=move |_| was_opened.set(true)>
                <summary>
                    <span class="seq">{seq}</span>
                    <span class="what">{what} " " {entry.is_receipt.then(|| pill(None, tr!("receipt")))}</span>
                    <span class="help">{entry.doer} " · " {short_time(&entry.at)} " " <code>{entry.hash.short()}</code></span>
                </summary>
                <div class="stack"><Show when=move || was_opened.get()>{content()}</Show></div>
            </details>
        </li>
    }
}
