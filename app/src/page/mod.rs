//! The page: it holds the worker's views in signals, and draws them.

mod check;
mod client;
mod compare;
mod download;
mod frame;
mod home;
mod importer;
mod new_study;
mod plan;
mod rater;
mod results;
mod route;
mod state;
mod study;
mod widgets;

use leptos::prelude::*;

use self::frame::{Frame, Overlays};
use self::route::Route;
use self::state::app;

/// What nearly every screen uses.
mod prelude {
    pub use leptos::prelude::*;
    pub use leptos::task::spawn_local;
    pub use sealbook_core::catalogue::code;
    pub use sealbook_core::tr;

    pub use super::route::{Route, Tab};
    pub use super::state::{Question, act, app, load, remembered};
    pub use super::widgets::*;
    pub use crate::protocol::*;
}

pub fn start() {
    console_error_panic_hook::set_once();
    mount_to_body(|| {
        state::start();
        view! { {move || screen(app().route.get())} <Overlays /> }
    });
}

fn screen(route: Route) -> AnyView {
    match route {
        Route::Home => view! { <Frame><home::Home /></Frame> }.into_any(),
        Route::New => view! { <Frame><new_study::Templates /></Frame> }.into_any(),
        Route::Existing => view! { <Frame><new_study::RateExisting /></Frame> }.into_any(),
        Route::Compare => view! { <Frame><compare::Files /></Frame> }.into_any(),
        Route::Compared => view! { <Frame><compare::Compared /></Frame> }.into_any(),
        Route::Check => view! { <Frame><check::Check /></Frame> }.into_any(),
        Route::Rate(packet) => view! { <rater::Visitor packet /> }.into_any(),
        Route::RateOwn(place, rater) => view! { <rater::Researcher place rater /> }.into_any(),
        Route::Study(place, tab) => view! { <study::Study place tab /> }.into_any(),
    }
}
