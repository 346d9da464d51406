//! The cases that a candidate fixed and broke, side by side.

use sealbook_core::view::{CaseChange, ChangeQuery, ChangedCase, Changes, ResultsView, ShownReply};
use sealbook_study::wording::tone::Tone;

use super::charts::metric_select;
use crate::page::prelude::*;

#[component]
pub fn Cases(
    report: StoredValue<ResultsView>,
    subject: StoredValue<ResultsSource>,
    candidate: RwSignal<String>,
) -> impl IntoView {
    let metric = RwSignal::new(report.read_value().primary());
    let only = RwSignal::new(None);
    let search = RwSignal::new(String::new());
    let filter = Memo::new(move |_| ChangeQuery {
        metric: metric.get(),
        candidate: candidate.get(),
        only: only.get(),
        search: search.get(),
        page: 0,
    });
    // A page number holds only for the filter that it was turned under.
    let turned = RwSignal::new((filter.get_untracked(), 0));
    let page = Signal::derive(move || {
        turned.with(|(under, page)| if *under == filter.get() { *page } else { 0 })
    });
    let changes = load::<Changes>(move || {
        Request::Changes(
            subject.get_value(),
            ChangeQuery {
                page: page.get(),
                ..filter.get()
            },
        )
    });
    let found = Memo::new(move |_| changes.get().and_then(Result::ok).unwrap_or_default());

    let toggle = move |change: CaseChange| {
        let count = move || found.with(|found| found.counts.get(&change).copied().unwrap_or(0));
        let is_chosen = move || only.get() == Some(change);
        let is_usual = move || {
            change == CaseChange::Same
                || report
                    .read_value()
                    .loss_and_gain(metric.get())
                    .contains(&change)
        };
        view! {
            <button class="chip" aria-pressed=move || is_chosen().to_string() hidden=move || !is_usual() && count() == 0 && !is_chosen()
                on:click=move |_| only.update(|only| *only = Some(change).filter(|_| *only != Some(change)))>
                {move || format!("{} {}", change.name(), count())}
            </button>
        }
    };
    let rows = move |Changes { cases, .. }| match cases.is_empty() {
        true => help(tr!("cases-none")),
        false => {
            let names = [
                report.read_value().results.baseline.clone(),
                candidate.get(),
            ];
            table_of(
                "changes",
                [tr!("column-case")]
                    .into_iter()
                    .chain(names.clone())
                    .collect(),
                cases
                    .into_iter()
                    .map(|case| row(case, names.clone()))
                    .collect_view(),
            )
        }
    };
    let export = move |name: String| {
        let request = Request::AllChanges(subject.get_value(), filter.get_untracked());
        act(request, vec![], move |table| save_csv(&name, &table));
    };
    let turn = move |label: String, step: isize| {
        let target = move || {
            page.get()
                .checked_add_signed(step)
                .filter(|target| *target < found.get().pages)
        };
        view! { <button aria-disabled=move || target().is_none().to_string() on:click=move |_| _ = target().map(|page| turned.set((filter.get(), page)))>{label}</button> }
    };
    view! {
        <section class="card stack" data-cases>
            <div class="title-row inline">
                <h2>{move || tr!("cases-title", candidate = candidate.get())}</h2>
                <div class="actions">{CaseChange::ALL.map(toggle).collect_view()}</div>
            </div>
            <div class="actions inline">
                {(report.read_value().results.metrics.len() > 1).then(|| metric_select(tr!("column-metric"), report, metric))}
                {text_input(tr!("cases-search"), search.into())}
            </div>
            {move || {
                candidate.track();
                loaded(changes, rows)
            }}
            <Show when=move || { found.get().pages > 0 }>{csv_button(export)}</Show>
            <Show when=move || { found.get().pages > 1 }>
                <div class="actions end">
                    <span class="help">{move || tr!("cases-page", page = page.get() + 1, pages = found.get().pages)}</span>
                    {turn(tr!("previous"), -1)} {turn(tr!("next"), 1)}
                </div>
            </Show>
        </section>
    }
}

fn row(changed: ChangedCase, names: [String; 2]) -> impl IntoView {
    let ChangedCase {
        case,
        change,
        input,
        label,
        options,
        scores,
        replies,
    } = changed;
    let tone = match change {
        CaseChange::Broken => Some(Tone::Bad),
        CaseChange::Fixed => Some(Tone::Good),
        _ => None,
    };
    let sides = names.into_iter().zip(scores).zip(replies).map(|((name, score), replies)| {
        view! { <td data-name=name><b>{score}</b> {replies.into_iter().map(reply).collect_view()}</td> }
    });
    view! {
        <tr>
            <td>
                <div class="actions"><b>{case}</b> {pill(tone, change.name())}</div>
                {input.map(passage)} {options.map(passage)}
                {label.map(|label| passage(tr!("case-label", label = label)))}
            </td>
            {sides.collect_view()}
        </tr>
    }
}

fn reply(
    ShownReply {
        replicate,
        score,
        text,
        has_failed,
    }: ShownReply,
) -> AnyView {
    let name = replicate.map(|replicate| tr!("case-replicate", replicate = replicate));
    let caption: Vec<String> = name.into_iter().chain(score).collect();
    view! {
        <div class="reply">
            {(!caption.is_empty()).then(|| help(caption.join(": ")))}
            {has_failed.then(|| pill(Some(Tone::Bad), tr!("case-failed")))}
            {text.map(passage)}
        </div>
    }
    .into_any()
}

/// A long one scrolls, so it takes the focus for the keyboard's sake.
fn passage(text: String) -> AnyView {
    let may_scroll = text.len() > 150 || text.lines().count() > 4;
    view! { <p class="text" dir="auto" tabindex=may_scroll.then_some("0")>{text}</p> }.into_any()
}
