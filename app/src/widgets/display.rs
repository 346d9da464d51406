//! Read-only pieces. Users' text only ever enters the page as text nodes.

use leptos::prelude::*;
use sealbook_core::view::{Tally, TextTable};
use sealbook_core::{Problem, Result};
use sealbook_messages::{code, tr};
use sealbook_study::wording::plan::Fact;
use sealbook_study::wording::tone::Tone;

use super::bound::Bindable;
use crate::browser::{download, text_blob};

pub fn heading(title: String, lead: String) -> AnyView {
    document().set_title(&format!("{title} · Sealbook"));
    view! { <div class="heading"><h1>{title}</h1> <p class="lead">{lead}</p></div> }.into_any()
}

pub fn card(title: String, content: impl IntoView + 'static) -> AnyView {
    view! { <section class="card stack"><h2>{title}</h2> {content}</section> }.into_any()
}

pub fn folded(title: String, content: AnyView) -> AnyView {
    view! { <details class="card"><summary><h2>{title}</h2></summary> <div class="stack">{content}</div></details> }
        .into_any()
}

/// A folded card whose content, which takes work, is made when it is first open.
pub fn on_demand(
    title: String,
    starts_open: bool,
    content: impl Fn() -> AnyView + Send + 'static,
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

pub fn help(text: String) -> AnyView {
    view! { <p class="help">{text}</p> }.into_any()
}

/// A screen with nothing to show yet: what will be here, and the way there.
pub fn empty_state(title: String, text: String, action: impl IntoView + 'static) -> AnyView {
    view! { <section class="card stack empty"><h2>{title}</h2> <p>{text}</p> <div class="actions">{action}</div></section> }.into_any()
}

pub fn link(class: &'static str, label: String, href: String) -> AnyView {
    view! { <a class=class href=href>{label}</a> }.into_any()
}

pub fn pill(tone: Option<Tone>, text: String) -> AnyView {
    view! { <span class="pill" data-tone=tone.map(|tone| code(&tone))>{text}</span> }.into_any()
}

pub fn list(class: &'static str, items: Vec<String>) -> Option<AnyView> {
    (!items.is_empty()).then(|| {
        view! { <ul class=class>{items.into_iter().map(|item| view! { <li>{item}</li> }).collect_view()}</ul> }
            .into_any()
    })
}

pub fn fact_list(facts: Vec<Fact>) -> Option<AnyView> {
    let fact = |Fact { name, value }| view! { <dt>{name}</dt> <dd dir="auto">{value}</dd> };
    (!facts.is_empty()).then(|| {
        view! { <dl class="facts">{facts.into_iter().map(fact).collect_view()}</dl> }.into_any()
    })
}

pub fn table(table: TextTable) -> AnyView {
    drawn("figures", table.clone(), table)
}

/// `figures` are the same results with a column for each number, which is what a spreadsheet gets.
pub fn table_over(table: TextTable, figures: TextTable) -> AnyView {
    drawn("figures", table, figures)
}

/// Its cells wrap.
pub fn table_of_texts(table: TextTable) -> AnyView {
    drawn("texts", table.clone(), table)
}

fn drawn(
    class: &'static str,
    TextTable { columns, rows }: TextTable,
    exported: TextTable,
) -> AnyView {
    let row = |cells: Vec<String>| view! { <tr>{cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> };
    let export = csv_button(move |name| save_csv(&name, &exported));
    (
        table_of(class, columns, rows.into_iter().map(row).collect_view()),
        export,
    )
        .into_any()
}

/// `save` gets a file name, from the title of the card that the button is in.
pub fn csv_button(save: impl Fn(String) + 'static) -> AnyView {
    let click = move |event: leptos::ev::MouseEvent| {
        let card = event_target::<web_sys::Element>(&event)
            .closest(".card")
            .ok()
            .flatten();
        let title = card
            .and_then(|card| card.query_selector("h2").ok()??.text_content())
            .unwrap_or_default();
        let words: Vec<&str> = title
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .take(6)
            .collect();
        save(format!(
            "{}.csv",
            if words.is_empty() {
                "table".to_owned()
            } else {
                words.join("-").to_lowercase()
            }
        ));
    };
    view! { <div class="actions end"><button type="button" class="quiet" on:click=click>{tr!("table-export")}</button></div> }.into_any()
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
    view! { <div class="scroll" tabindex="0"><table class=class><thead><tr>{head}</tr></thead> <tbody>{rows}</tbody></table></div> }.into_any()
}

pub fn tally(name: String, Tally { done, total }: Tally) -> AnyView {
    view! {
        <label class="tally">
            <span>{name}</span> <progress max=total.max(1) value=done></progress> <span>{tr!("done-of", done = done, total = total)}</span>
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
        view! { <li><p class:sentence=!starts_with_file>{problem.message.clone()}</p> {hint.map(help)}</li> }
    };
    view! { <ul class="plain">{problems.into_iter().map(line).collect_view()}</ul> }.into_any()
}

pub fn problem_box(problem: &Problem) -> AnyView {
    view! { <div class="problem" role="alert">{problem_lines(problem.all())}</div> }.into_any()
}

/// Shows a reply of the worker once it has come, or why it has not.
pub fn loaded<T: Bindable, V: IntoView + 'static>(
    reply: Memo<Option<Result<T>>>,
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
        leptos::task::spawn_local(async move { _ = is_copied.try_set(written.await.is_ok()) });
    };
    // Only a secure page has a clipboard.
    let button = window().is_secure_context().then(|| {
        view! { <button type="button" class="quiet" on:click=copy>{move || if is_copied.get() { tr!("copied") } else { tr!("copy") }}</button> }
    });
    view! { <div class="copyable"><code>{shown}</code> {button}</div> }.into_any()
}
