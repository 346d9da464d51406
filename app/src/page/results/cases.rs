//! The cases that a candidate fixed and broke, side by side.

use sealbook_core::view::{CaseChange, ChangeQuery, ChangedCase, Changes, ResultsView, ShownReply};
use sealbook_core::wording::tone::Tone;
use sealbook_media::Media;
use sealbook_study::run::rating::ShownContent;

use super::charts::metric_select;
use crate::page::prelude::*;

#[component]
pub fn Cases(
    report: StoredValue<ResultsView>,
    source: StoredValue<ResultsSource>,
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
    let page = page_under(filter);
    let changes = load(move || {
        // The filter comes first. Leptos misses a memo's change if an effect has read another memo
        // that derives from it earlier, and that one stays the same.
        let mut query = filter.get();
        query.page = page.get();
        ViewChanges(source.get_value(), query)
    });
    let found = Memo::new(move |_| changes.get().and_then(Result::ok).unwrap_or_default());
    let pages = Memo::new(move |_| found.read().pages);

    let chips =
        CaseChange::ALL.map(|change| view! { <ChangeChip change report metric only found /> });
    let has_metrics = report.read_value().results.metrics.len() > 1;
    let table = move || {
        let names = [
            report.read_value().results.baseline.clone(),
            candidate.get(),
        ];
        loaded(changes, move |changes| cases_table(changes, &names))
    };
    let export = move |name: String| {
        let request = ListAllChanges(source.get_value(), filter.get_untracked());
        act(request, move |table| save_csv(&name, &table));
    };

    view! {
        <section class="card stack" data-cases>
            <div class="title-row inline">
                <h2>{move || tr!("cases-title", candidate = candidate.get())}</h2>
                <div class="actions">{chips.collect_view()}</div>
            </div>
            <div class="actions inline">
                {has_metrics.then(|| metric_select(tr!("column-metric"), report, metric))}
                {text_input(tr!("cases-search"), search.into())}
            </div>
            {table}
            <Show when=move || { pages.get() > 0 }>{csv_button(export)}</Show>
            <Show when=move || { pages.get() > 1 }>{pager(page, pages)}</Show>
        </section>
    }
}

/// A page number, which holds only for the filter that it was chosen under.
fn page_under(filter: Memo<ChangeQuery>) -> Binding<usize> {
    let chosen = Binding::from(RwSignal::new((filter.get_untracked(), 0)));
    chosen.map(
        move |(under, page)| if *under == filter.get() { *page } else { 0 },
        move |chosen, page| *chosen = (filter.get_untracked(), page),
    )
}

/// Counts one kind of change. Pressed, it shows only that kind.
#[component]
fn ChangeChip(
    change: CaseChange,
    report: StoredValue<ResultsView>,
    metric: RwSignal<usize>,
    only: RwSignal<Option<CaseChange>>,
    found: Memo<Changes>,
) -> impl IntoView {
    let count = move || found.read().counts.get(&change).copied().unwrap_or(0);
    let is_chosen = move || only.get() == Some(change);
    let is_hidden = move || {
        let usual = report.read_value().loss_and_gain(metric.get());
        let is_usual = change == CaseChange::Same || usual.contains(&change);
        !is_usual && count() == 0 && !is_chosen()
    };
    let toggle = move |_| only.set((!untrack(is_chosen)).then_some(change));
    view! {
        <button
            class="chip"
            aria-pressed=move || is_chosen().to_string()
            hidden=is_hidden
            on:click=toggle
        >
            {move || format!("{} {}", change.name(), count())}
        </button>
    }
}

fn pager(page: Binding<usize>, pages: Memo<usize>) -> impl IntoView {
    view! {
        <div class="actions end">
            <span class="help">
                {move || tr!("cases-page", page = page.get() + 1, pages = pages.get())}
            </span>
            {page_button(tr!("previous"), -1, page, pages)}
            {page_button(tr!("next"), 1, page, pages)}
        </div>
    }
}

fn page_button(label: String, step: isize, page: Binding<usize>, pages: Memo<usize>) -> AnyView {
    let target = move || {
        page.get()
            .checked_add_signed(step)
            .filter(|target| *target < pages.get())
    };
    let go = move |_| {
        if let Some(target) = target() {
            page.set(target);
        }
    };
    view! {
        <button aria-disabled=move || target().is_none().to_string() on:click=go>{label}</button>
    }
    .into_any()
}

/// `names` are the baseline's and the candidate's.
fn cases_table(Changes { cases, media, .. }: Changes, names: &[String; 2]) -> AnyView {
    if cases.is_empty() {
        return help(tr!("cases-none"));
    }
    let mut columns = vec![tr!("column-case")];
    columns.extend_from_slice(names);
    let address_of =
        Callback::new(move |shown: Media| shown.data_address(&media).ok().map(Into::into));
    let rows = cases.into_iter().map(|case| {
        let clips = Clips::new(Vec::new(), false);
        let stage = ContentStage::new(clips, address_of, Callback::new(passage));
        row(case, names.clone(), stage)
    });
    table_of("changes", columns, rows.collect_view())
}

fn row(changed: ChangedCase, names: [String; 2], stage: ContentStage) -> impl IntoView {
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
    let input = input.map(|input| stage.show(&tr!("passage", kind = "input"), input));
    let label = label.map(|label| shown_label(label, stage));
    let mut sides = Vec::new();
    for ((name, score), replies) in names.into_iter().zip(scores).zip(replies) {
        let replies = replies
            .into_iter()
            .map(|shown| reply(shown, &name, stage))
            .collect_view();
        sides.push(view! { <td data-name=name><b>{score}</b> {replies}</td> });
    }

    view! {
        <tr>
            <td>
                <div class="actions"><b>{case}</b> {pill(tone, change.name())}</div>
                {input}
                {options.map(passage)}
                {label}
                {stage.pictures.viewer()}
            </td>
            {sides}
        </tr>
    }
}

fn shown_label(label: ShownContent, stage: ContentStage) -> AnyView {
    if label.turns.is_empty() && label.media().is_empty() {
        return passage(tr!("case-label", label = label.text));
    }
    let title = tr!("passage", kind = "reference");
    let shown = stage.show(&title, label);
    (help(title), shown).into_any()
}

fn reply(
    ShownReply {
        replicate,
        score,
        content,
        has_failed,
    }: ShownReply,
    condition: &str,
    stage: ContentStage,
) -> AnyView {
    let name = replicate.map(|replicate| tr!("case-replicate", replicate = replicate));
    let caption: Vec<String> = name.into_iter().chain(score).collect();
    let content = content.map(|content| stage.show(condition, content));
    view! {
        <div class="reply">
            {(!caption.is_empty()).then(|| help(caption.join(": ")))}
            {has_failed.then(|| pill(Some(Tone::Bad), tr!("case-failed")))}
            {content}
        </div>
    }
    .into_any()
}

/// A long one scrolls, so it takes the focus for the keyboard's sake.
fn passage(text: String) -> AnyView {
    let may_scroll = text.len() > 150 || text.lines().count() > 4;
    view! { <p class="text" dir="auto" tabindex=may_scroll.then_some("0")>{text}</p> }.into_any()
}
