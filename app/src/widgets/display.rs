//! Read-only pieces. Users' text only ever enters the page as text nodes.

use leptos::prelude::*;
use sealbook_core::view::{Tally, TextTable};
use sealbook_core::wording::plan::Fact;
use sealbook_core::wording::tone::Tone;
use sealbook_core::{Problem, Result};
use sealbook_messages::{code, tr};

use super::binding::Bindable;
use crate::browser::{download, text_blob};

/// A reply of the worker, which is `None` until the first one has come.
pub type Loading<T> = Memo<Option<Result<T>>>;

/// A screen's title, which also names the browser's tab.
pub fn heading(title: String, lead: String) -> AnyView {
    document().set_title(&format!("{title} · Sealbook"));
    view! { <div class="heading"><h1>{title}</h1> <p class="lead">{lead}</p></div> }.into_any()
}

pub fn card(title: String, content: impl IntoView + 'static) -> AnyView {
    view! { <section class="card stack"><h2>{title}</h2> {content}</section> }.into_any()
}

pub fn folded(title: String, content: AnyView) -> AnyView {
    view! {
        <details class="card">
            <summary><h2>{title}</h2></summary>
            <div class="stack">{content}</div>
        </details>
    }
    .into_any()
}

/// A folded card whose content, which takes work, is made when it is first open.
pub fn on_demand(
    title: String,
    starts_open: bool,
    content: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    boxed_on_demand(title, starts_open, Box::new(content))
}

/// Not generic, so that the page has one copy of it.
fn boxed_on_demand(
    title: String,
    starts_open: bool,
    content: Box<dyn Fn() -> AnyView + Send>,
) -> AnyView {
    let toggled = RwSignal::new(starts_open);
    let is_wanted = Memo::new(move |_| toggled.get());
    view! {
        <details class="card" open=starts_open on:toggle=move |_| toggled.set(true)>
            <summary><h2>{title}</h2></summary>
            <div class="stack">{move || is_wanted.get().then(|| untrack(&content))}</div>
        </details>
    }
    .into_any()
}

/// A text as it is, line by line.
pub fn titled_text(title: String, text: String) -> AnyView {
    view! {
        <h3>{title}</h3>
        <pre class="well" tabindex="0">{text}</pre>
    }
    .into_any()
}

pub fn help(text: String) -> AnyView {
    view! { <p class="help">{text}</p> }.into_any()
}

/// A screen with nothing to show yet: what will be here, and the way there.
pub fn empty_state(title: String, text: String, action: impl IntoView + 'static) -> AnyView {
    view! {
        <section class="card stack empty">
            <h2>{title}</h2>
            <p>{text}</p>
            <div class="actions">{action}</div>
        </section>
    }
    .into_any()
}

pub fn link(class: &'static str, label: String, href: String) -> AnyView {
    view! { <a class=class href=href>{label}</a> }.into_any()
}

pub fn pill(tone: Option<Tone>, text: String) -> AnyView {
    view! { <span class="pill" data-tone=tone.map(|tone| code(&tone))>{text}</span> }.into_any()
}

/// `None` for no items.
pub fn list(class: &'static str, items: Vec<String>) -> Option<AnyView> {
    if items.is_empty() {
        return None;
    }
    let items = items.into_iter().map(|item| view! { <li>{item}</li> });
    Some(view! { <ul class=class>{items.collect_view()}</ul> }.into_any())
}

/// `None` for no facts.
pub fn fact_list(facts: Vec<Fact>) -> Option<AnyView> {
    if facts.is_empty() {
        return None;
    }
    let facts = facts
        .into_iter()
        .map(|Fact { name, value }| view! { <dt>{name}</dt> <dd dir="auto">{value}</dd> });
    Some(view! { <dl class="facts">{facts.collect_view()}</dl> }.into_any())
}

pub fn table(table: TextTable) -> AnyView {
    exportable_table("figures", table.clone(), table)
}

/// `figures` are the same results with a column for each number, which is what a spreadsheet gets.
pub fn table_over(table: TextTable, figures: TextTable) -> AnyView {
    exportable_table("figures", table, figures)
}

/// Its cells wrap.
pub fn table_of_texts(table: TextTable) -> AnyView {
    exportable_table("texts", table.clone(), table)
}

fn exportable_table(class: &'static str, shown: TextTable, exported: TextTable) -> AnyView {
    const ROWS_AT_FIRST: usize = 60;
    let TextTable { columns, rows } = shown;
    let count = rows.len();
    let limit = RwSignal::new(ROWS_AT_FIRST);
    let rows = move || {
        rows.iter()
            .take(limit.get())
            .cloned()
            .map(text_row)
            .collect_view()
    };
    let more = move || {
        let label = tr!("table-all-rows", count = count);
        (limit.get() < count).then(|| super::button("quiet", label, move || limit.set(count)))
    };
    let export = csv_button(move |name| save_csv(&name, &exported));
    (table_of(class, columns, rows), more, export).into_any()
}

fn text_row(cells: Vec<String>) -> impl IntoView {
    let cells = cells.into_iter().map(|cell| view! { <td>{cell}</td> });
    view! { <tr>{cells.collect_view()}</tr> }
}

/// `save` gets a file name, from the title of the card that the button is in.
pub fn csv_button(save: impl Fn(String) + 'static) -> AnyView {
    let click = move |event: leptos::ev::MouseEvent| {
        let title = card_title(&event_target(&event)).unwrap_or_default();
        save(csv_name(&title));
    };
    view! {
        <div class="actions end">
            <button type="button" class="quiet" on:click=click>{tr!("table-export")}</button>
        </div>
    }
    .into_any()
}

fn card_title(inner: &web_sys::Element) -> Option<String> {
    let card = inner.closest(".card").ok()??;
    card.query_selector("h2").ok()??.text_content()
}

fn csv_name(title: &str) -> String {
    let words: Vec<&str> = title
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(6)
        .collect();
    if words.is_empty() {
        return "table.csv".to_owned();
    }
    format!("{}.csv", words.join("-").to_lowercase())
}

pub fn save_csv(name: &str, table: &TextTable) {
    download(name, &text_blob(&table.to_csv(), "text/csv"));
}

pub fn table_of(
    class: &'static str,
    columns: Vec<String>,
    rows: impl IntoView + 'static,
) -> AnyView {
    let head = columns
        .into_iter()
        .map(|name| view! { <th scope="col">{name}</th> })
        .collect_view();
    view! {
        <div class="scroll" tabindex="0">
            <table class=class>
                <thead><tr>{head}</tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
    .into_any()
}

pub fn tally(name: String, Tally { done, total }: Tally) -> AnyView {
    view! {
        <label class="tally">
            <span>{name}</span>
            <progress max=total.max(1) value=done></progress>
            <span>{tr!("done-of", done = done, total = total)}</span>
        </label>
    }
    .into_any()
}

/// Core words its messages as clauses, for the terminal's `error:` to precede.
pub fn problem_lines<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> AnyView {
    let mut hints = Vec::new();
    let line = |problem: &Problem| {
        let hint = problem.hint.clone().filter(|hint| !hints.contains(hint));
        hints.extend(hint.clone());
        let starts_with_file = problem
            .message
            .split([':', ','])
            .next()
            .is_some_and(|start| start.contains('.'));
        view! {
            <li>
                <p class:sentence=!starts_with_file>{problem.message.clone()}</p>
                {hint.map(help)}
            </li>
        }
    };
    view! { <ul class="plain">{problems.into_iter().map(line).collect_view()}</ul> }.into_any()
}

pub fn problem_box(problem: &Problem) -> AnyView {
    view! { <div class="problem" role="alert">{problem_lines(problem.all())}</div> }.into_any()
}

/// Shows a reply of the worker once it has come, or why it has not.
pub fn loaded<T: Bindable, V: IntoView + 'static>(
    reply: Loading<T>,
    show: impl Fn(T) -> V + Send + 'static,
) -> AnyView {
    let content = move || {
        reply.get().map(|reply| match reply {
            Ok(value) => untrack(|| show(value).into_any()),
            Err(problem) => problem_box(&problem),
        })
    };
    content.into_any()
}

pub fn copyable(text: String) -> AnyView {
    let is_copied = RwSignal::new(false);
    let shown = text.clone();
    let copy = move |_| {
        let written = wasm_bindgen_futures::JsFuture::from(
            window().navigator().clipboard().write_text(&text),
        );
        leptos::task::spawn_local(async move {
            let _ = is_copied.try_set(written.await.is_ok());
        });
    };
    // Only a secure page has a clipboard.
    let button = window().is_secure_context().then(|| {
        view! {
            <button type="button" class="quiet" on:click=copy>
                {move || if is_copied.get() { tr!("copied") } else { tr!("copy") }}
            </button>
        }
    });
    view! { <div class="copyable"><code>{shown}</code> {button}</div> }.into_any()
}

/// Why a step cannot be taken yet.
pub fn blockers_box<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> AnyView {
    view! {
        <div class="well stack blockers">
            <h3>{tr!("blockers")}</h3>
            {problem_lines(problems)}
        </div>
    }
    .into_any()
}
