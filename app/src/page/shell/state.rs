//! The little state that outlives a screen.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use leptos::prelude::*;
use sealbook_core::{Problem, Result};
use wasm_bindgen::prelude::*;
use web_sys::BroadcastChannel;

use super::confirmation::Confirmation;
use super::route::Route;
use crate::browser::handler;
use crate::protocol::Calling;
use crate::remembered::remembered;

#[derive(Clone, Copy)]
pub struct App {
    pub route: Memo<Route>,
    /// Where the page has just sent the user.
    pub sent_to: StoredValue<Option<Route>>,
    /// Fires when stored studies or uploads have changed, in this tab or another.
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

thread_local! {
    static APP: OnceCell<App> = const { OnceCell::new() };
}

pub fn app() -> App {
    APP.with(|app| *app.get().expect("the page has started"))
}

pub fn start() {
    let changed = Trigger::new();
    let address = follow_address();
    let system_is_dark = follow_system_theme();
    let prefers_dark = remembered("dark".to_owned(), None);
    let is_dark = Memo::new(move |_| prefers_dark.get().unwrap_or(system_is_dark.get()));

    let tabs = BroadcastChannel::new("sealbook")
        .expect("browsers with WebAssembly have broadcast channels");
    tabs.set_onmessage(Some(&handler(move || changed.notify())));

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

fn follow_address() -> RwSignal<Route> {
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
    address
}

/// Whether the system is dark.
fn follow_system_theme() -> RwSignal<bool> {
    let query = window()
        .match_media("(prefers-color-scheme: dark)")
        .ok()
        .flatten()
        .expect("a valid media query");
    let is_dark = RwSignal::new(query.matches());
    let changed_query = query.clone();
    query.set_onchange(Some(&handler(move || is_dark.set(changed_query.matches()))));
    is_dark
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
