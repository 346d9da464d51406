//! The little state that outlives a screen, and the two ways to the worker: `load` to read, and
//! `act` to change.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use sealbook_core::{Problem, Result};
use sealbook_study::wording::plan::Fact;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{BroadcastChannel, File};

use super::client::call;
use super::route::Route;
use crate::preferences::remembered;
use crate::protocol::{Calling, Request, is_damage};

#[derive(Clone, Copy)]
pub struct App {
    pub route: Memo<Route>,
    /// Where the page has just sent the user.
    pub sent_to: StoredValue<Option<Route>>,
    /// Fires when stored studies or trays have changed, in this tab or another.
    pub changed: Trigger,
    pub language: Trigger,
    tabs: StoredValue<BroadcastChannel, LocalStorage>,
    pub open_requests: RwSignal<usize>,
    /// Whether a change is on its way to storage.
    pub is_acting: RwSignal<bool>,
    /// Whether the study on the screen has failed its checks.
    pub is_study_damaged: RwSignal<bool>,
    pub progress: RwSignal<Option<f64>>,
    pub time_left: RwSignal<Option<String>>,
    pub calling: RwSignal<Option<Calling>>,
    /// API keys by address. They are never stored.
    pub keys: RwSignal<BTreeMap<String, String>>,
    pub notice: RwSignal<Option<Result<Vec<String>>>>,
    pub question: RwSignal<Option<Confirmation>>,
    /// `None` follows the system.
    pub prefers_dark: RwSignal<Option<bool>>,
    pub is_dark: Memo<bool>,
}

/// What to confirm before a step that cannot be undone.
#[derive(Clone)]
pub struct Confirmation {
    pub action: String,
    pub text: String,
    pub facts: Vec<Fact>,
    /// The label of a line to type in first, such as a reason.
    pub asks: Option<String>,
    /// Given what was typed.
    pub on_yes: Arc<dyn Fn(String) + Send + Sync>,
}

impl Confirmation {
    pub fn new(
        action: String,
        text: String,
        on_yes: impl Fn(String) + Send + Sync + 'static,
    ) -> Self {
        Self {
            action,
            text,
            facts: vec![],
            asks: None,
            on_yes: Arc::new(on_yes),
        }
    }

    pub fn ask(self) {
        app().question.set(Some(self));
    }
}

thread_local! {
    static APP: OnceCell<App> = const { OnceCell::new() };
}

pub fn app() -> App {
    APP.with(|app| *app.get().expect("the page has started"))
}

pub fn start() {
    let changed = Trigger::new();
    let address = RwSignal::new(Route::current());
    window_event_listener(leptos::ev::hashchange, move |_| {
        address.set(Route::current());
        app().question.set(None);
        app().is_study_damaged.set(false);
        // What an action said outlasts the move that the action itself made, and no other.
        if app().sent_to.write_value().take() != Some(Route::current()) {
            app().notice.set(None);
        }
        window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    let tabs = BroadcastChannel::new("sealbook")
        .expect("browsers with WebAssembly have broadcast channels");
    tabs.set_onmessage(Some(
        Closure::<dyn Fn()>::new(move || changed.notify())
            .into_js_value()
            .unchecked_ref(),
    ));

    let system = window()
        .match_media("(prefers-color-scheme: dark)")
        .ok()
        .flatten()
        .expect("a valid media query");
    let system_is_dark = RwSignal::new(system.matches());
    let prefers_dark = remembered("dark".to_owned(), None);
    let query = system.clone();
    system.set_onchange(Some(
        Closure::<dyn Fn()>::new(move || system_is_dark.set(query.matches()))
            .into_js_value()
            .unchecked_ref(),
    ));
    let is_dark = Memo::new(move |_| prefers_dark.get().unwrap_or(system_is_dark.get()));

    let app = App {
        route: Memo::new(move |_| address.get()),
        sent_to: StoredValue::new(None),
        changed,
        language: Trigger::new(),
        tabs: StoredValue::new_local(tabs),
        open_requests: RwSignal::new(0),
        is_acting: RwSignal::new(false),
        is_study_damaged: RwSignal::new(false),
        progress: RwSignal::new(None),
        time_left: RwSignal::new(None),
        calling: RwSignal::new(None),
        keys: RwSignal::default(),
        notice: RwSignal::new(None),
        question: RwSignal::new(None),
        prefers_dark,
        is_dark,
    };
    APP.with(|cell| _ = cell.set(app));
}

impl App {
    pub fn announce_change(self) {
        self.changed.notify();
        self.tabs
            .with_value(|tabs| _ = tabs.post_message(&JsValue::NULL));
    }

    pub fn fail(self, problem: Problem) {
        self.notice.set(Some(Err(problem)));
    }

    pub fn tell(self, notes: Vec<String>) {
        window().scroll_to_with_x_and_y(0.0, 0.0);
        self.notice.set((!notes.is_empty()).then_some(Ok(notes)));
    }
}

/// A reply that follows its request's signals and every change to storage. `None` until the first
/// arrives.
pub fn load<T>(request: impl Fn() -> Request + 'static) -> Memo<Option<Result<T>>>
where
    T: DeserializeOwned + Clone + PartialEq + Send + Sync + 'static,
{
    let reply = RwSignal::new(None);
    Effect::new(move || {
        app().changed.track();
        let request = request();
        // Replies come in the order of their requests, so the last one stands.
        spawn_local(async move {
            let answer: Result<T> = call(request, vec![]).await;
            let is_damaged = answer.as_ref().is_err_and(is_damage);
            let is_still_shown = reply.try_set(Some(answer)).is_none();
            if is_damaged && is_still_shown && !app().is_study_damaged.get_untracked() {
                app().is_study_damaged.set(true);
            }
        });
    });
    Memo::new(move |_| reply.get())
}

/// Makes a change, and runs `then` once it is stored. A failure is shown, and leaves every form as
/// it is.
pub fn act<T: DeserializeOwned>(
    request: Request,
    files: Vec<File>,
    then: impl FnOnce(T) + 'static,
) {
    if app().is_acting.get_untracked() {
        return;
    }
    app().is_acting.set(true);
    app().notice.set(None);
    spawn_local(async move {
        call(request, files)
            .await
            .map_or_else(|problem| app().fail(problem), then);
        app().is_acting.set(false);
        app().announce_change();
    });
}
