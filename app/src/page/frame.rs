//! What surrounds every screen: the top bar, progress, notices and the confirmation dialog.

use leptos::html::{Dialog, Main};

use super::client::hang_up;
use super::prelude::*;
use super::state::App;
use crate::preferences::language_button;

#[component]
pub fn Frame(#[prop(optional, into)] bar: ViewFn, children: Children) -> impl IntoView {
    let main = NodeRef::<Main>::new();
    // A new screen takes the focus, so that keyboards and screen readers start at its top.
    Effect::new(move || {
        // Focusing would scroll the top bar away.
        let top = window().scroll_y().unwrap_or_default();
        _ = main.get().map(|main| main.focus());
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
        app()
            .notice
            .get()?
            .ok()
            .map(|notes| view! { <div class="well">{list("plain", notes)} {dismiss()}</div> })
    };
    view! {
        <header class="bar">
            <a class="brand" href=Route::Home.href()>"Sealbook"</a>
            {bar.run()}
            <div class="tools">
                {language_button(app().language)}
                <button class="quiet theme" on:click=switch_theme aria-label=theme title=theme>"◐"</button>
            </div>
        </header>
        <main node_ref=main tabindex="-1">
            <div class="told" aria-live="polite">{told}</div>
            {app().route.get_untracked().study().map(super::keeping::safeguards)}
            {children()}
        </main>
    }
}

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
        document()
            .document_element()
            .inspect(|root| _ = root.set_attribute("data-theme", theme));
    });
    // A file dropped beside its target must not replace the page.
    window_event_listener(leptos::ev::dragover, |event| event.prevent_default());
    window_event_listener(leptos::ev::drop, |event| event.prevent_default());
    view! {
        <div class="toasts">
            <Show when=move || open_requests.get() != 0>
                <div class="toast working">
                    <label>{tr!("working")} <progress value=move || progress.get()></progress></label>
                    {button("quiet", tr!("cancel"), || hang_up(sealbook_ledger::bad_input!("cancelled")))}
                </div>
            </Show>
            {move || time_left.get().map(|text| view! { <p class="toast" role="alert">{text}</p> })}
            {move || notice.get()?.err().map(|problem| view! { <div class="toast">{problem_box(&problem)} {dismiss()}</div> })}
        </div>
        {move || question.get().map(|question| view! { <Confirmation question /> })}
    }
}

#[component]
fn Confirmation(question: Confirmation) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    let reason = RwSignal::new(String::new());
    Effect::new(move || _ = dialog.get().map(|dialog| dialog.show_modal()));
    let close = move || _ = dialog.get_untracked().map(|dialog| dialog.close());
    let Confirmation {
        action,
        text,
        facts,
        asks,
        on_yes,
    } = question;
    let confirm = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        close();
        on_yes(reason.get_untracked());
    };
    view! {
        <dialog node_ref=dialog aria-labelledby="question">
            <form on:submit=confirm class="stack">
                <h2 id="question">{action.clone()}</h2>
                <p>{text}</p>
                {fact_list(facts)}
                {asks.map(|label| field(label, view! { <input required pattern=".*\\S.*" bind:value=reason /> }))}
                <div class="actions end">
                    {button("", tr!("cancel"), close)}
                    <button class="primary" type="submit">{action}</button>
                </div>
            </form>
        </dialog>
    }
}

fn dismiss() -> AnyView {
    button("quiet", tr!("dismiss"), || app().notice.set(None))
}
