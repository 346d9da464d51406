//! Audio clips: a player for each, its key, and whether it has been heard.

use std::cell::RefCell;

use leptos::html::Audio;
use leptos::prelude::*;
use leptos::task::spawn_local;
use sealbook_media::{Extent, Media};
use sealbook_messages::tr;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlAudioElement;

use crate::widgets::display::help;

thread_local! {
    /// The clip that was last started anywhere on the page. Two never play at once.
    static LAST_STARTED: RefCell<Option<HtmlAudioElement>> = const { RefCell::new(None) };
}

/// The clips of one item or case.
#[derive(Clone, Copy)]
pub struct Clips {
    players: StoredValue<Vec<ClipPlayer>>,
    /// For the first few clips, in order.
    keys: StoredValue<Vec<char>>,
    must_be_heard: bool,
}

#[derive(Clone, Copy)]
struct ClipPlayer {
    audio: NodeRef<Audio>,
    key: Option<char>,
    is_heard: RwSignal<bool>,
}

impl Clips {
    /// Where they `must_be_heard`, none can be wound forward until it has played to its end.
    pub fn new(keys: Vec<char>, must_be_heard: bool) -> Self {
        Self {
            players: StoredValue::new(Vec::new()),
            keys: StoredValue::new(keys),
            must_be_heard,
        }
    }

    /// Whether one that must be heard has not yet played to its end.
    pub fn are_awaited(self) -> bool {
        let players = self.players.get_value();
        self.must_be_heard && players.iter().any(|player| !player.is_heard.get())
    }

    /// Plays or pauses the clip with this key, and says whether there is one.
    pub fn press(self, key: char) -> bool {
        let mut players = self.players.get_value().into_iter();
        let Some(player) = players.find(|player| player.key == Some(key)) else {
            return false;
        };
        player.toggle();
        true
    }

    /// A clip's player. One with no address can never be heard.
    pub(super) fn add(self, title: &str, media: Media, address: Option<String>) -> AnyView {
        let position = self.players.read_value().len();
        let player = ClipPlayer {
            audio: NodeRef::new(),
            key: self.keys.read_value().get(position).copied(),
            is_heard: RwSignal::new(false),
        };
        self.players.write_value().push(player);
        match (address, media.extent) {
            (Some(address), Extent::Milliseconds(length)) => {
                player.draw(title, address, length, self.must_be_heard)
            }
            _ => help(tr!("content-missing")),
        }
    }
}

impl ClipPlayer {
    fn draw(self, title: &str, address: String, length_ms: u64, must_be_heard: bool) -> AnyView {
        let is_playing = RwSignal::new(false);
        let is_broken = RwSignal::new(false);
        let position_ms = RwSignal::new(0.0);
        let follow = move |_| {
            if let Some(audio) = self.audio.try_get_untracked().flatten() {
                is_playing.set(!audio.paused() && !audio.ended());
                position_ms.set(audio.current_time() * 1000.0);
                if audio.ended() {
                    self.is_heard.set(true);
                }
            }
        };
        let action = move || {
            tr!(
                "clip-action",
                action = if is_playing.get() { "pause" } else { "play" }
            )
        };
        let state = move || match (is_broken.get(), self.is_heard.get()) {
            (true, _) => tr!("clip-broken"),
            (false, true) => tr!("clip-heard"),
            (false, false) => tr!("clip-length", seconds = length_ms.div_ceil(1000)),
        };
        let key = self
            .key
            .map(|key| view! { <kbd aria-hidden="true">{key.to_string()}</kbd> });

        view! {
            <div class="clip" role="group" aria-label=title.to_owned()>
                <button type="button" on:click=move |_| self.toggle()>{key} {action}</button>
                <input
                    type="range"
                    aria-label=tr!("clip-position")
                    max=length_ms.to_string()
                    step="any"
                    disabled=move || must_be_heard && !self.is_heard.get()
                    prop:value=move || position_ms.get()
                    on:input:target=move |event| self.wind_to(event.target().value_as_number())
                />
                <span class="help" aria-live="polite">{state}</span>
                <audio
                    node_ref=self.audio
                    src=address
                    on:play=follow
                    on:pause=follow
                    on:timeupdate=follow
                    on:ended=follow
                    on:error=move |_| {
                        is_broken.try_set(true);
                    }
                ></audio>
            </div>
        }
        .into_any()
    }

    fn toggle(self) {
        let Some(audio) = self.audio.get_untracked() else {
            return;
        };
        let was_playing = !audio.paused() && !audio.ended();
        if let Some(last) = LAST_STARTED.replace(Some(audio.clone())) {
            let _ = last.pause();
        }
        if !was_playing && let Ok(started) = audio.play() {
            // It fails if it is paused at once, which is no fault.
            spawn_local(async move {
                let _ = JsFuture::from(started).await;
            });
        }
    }

    fn wind_to(self, position_ms: f64) {
        if let Some(audio) = self.audio.get_untracked() {
            audio.set_current_time(position_ms / 1000.0);
        }
    }
}
