//! What surrounds every screen: the top bar, progress, notices and the confirmation dialog.

use leptos::html::Main;
use sealbook_ledger::bad_input;

use super::client::hang_up;
use super::state::App;
use crate::language::language_button;
use crate::page::prelude::*;

/// A screen under the top bar, which holds `bar`.
#[component]
pub fn Frame(#[prop(optional, into)] bar: ViewFn, children: Children) -> impl IntoView {
    let main = NodeRef::<Main>::new();
    // A new screen takes the focus, so that keyboards and screen readers start at its top.
    Effect::new(move || {
        // Focusing would scroll the top bar away.
        let top = window().scroll_y().unwrap_or_default();
        if let Some(main) = main.get() {
            let _ = main.focus();
        }
        window().scroll_to_with_x_and_y(0.0, top);
    });
    let switch_theme = move |_| app().prefers_dark.set(Some(!app().is_dark.get_untracked()));
    let theme = move || {
        if app().is_dark.get() {
            tr!("theme-light")
        } else {
            tr!("theme-dark")
        }
    };
    let told = move || {
        let notes = app().notice.get()?.ok()?;
        Some(view! { <div class="well">{list("plain", notes)} {dismiss()}</div> })
    };
    view! {
        <header class="bar">
            <a class="brand" href=Route::Home.href()>"Sealbook"</a>
            {bar.run()}
            <div class="tools">
                {language_button(app().language, |problem| app().fail(problem))}
                <button class="quiet theme" on:click=switch_theme aria-label=theme title=theme>
                    "◐"
                </button>
            </div>
        </header>
        <main node_ref=main tabindex="-1">
            <div class="told" aria-live="polite">{told}</div>
            {app().route.get_untracked().study().map(super::keeping::safeguards)}
            {children()}
        </main>
    }
}

/// What floats above any screen, and outlasts a move to another.
#[component]
pub fn Overlays() -> impl IntoView {
    let App {
        notice,
        question,
        open_requests,
        progress,
        time_left,
        is_dark,
        ..
    } = app();
    Effect::new(move || {
        let theme = if is_dark.get() { "dark" } else { "light" };
        if let Some(root) = document().document_element() {
            let _ = root.set_attribute("data-theme", theme);
        }
    });
    // A file dropped beside its target must not replace the page.
    window_event_listener(leptos::ev::dragover, |event| event.prevent_default());
    window_event_listener(leptos::ev::drop, |event| event.prevent_default());
    let failure = move || {
        let problem = notice.get()?.err()?;
        Some(view! { <div class="toast">{problem_box(&problem)} {dismiss()}</div> })
    };
    let cancel = || hang_up(bad_input!("cancelled"));

    view! {
        <div class="toasts">
            <Show when=move || open_requests.get() != 0>
                <div class="toast working">
                    <label>
                        {tr!("working")}
                        <progress value=move || progress.get()></progress>
                    </label>
                    {button("quiet", tr!("cancel"), cancel)}
                </div>
            </Show>
            {move || time_left.get().map(|text| view! { <p class="toast" role="alert">{text}</p> })}
            {failure}
        </div>
        {move || question.get().map(Confirmation::dialog)}
    }
}

fn dismiss() -> AnyView {
    button("quiet", tr!("dismiss"), || app().notice.set(None))
}
