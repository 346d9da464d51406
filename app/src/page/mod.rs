//! The page: it holds the worker's views in signals, and draws them.

mod agreement;
mod check;
mod client;
mod compare;
mod download;
mod explanation;
mod figure;
mod frame;
mod home;
mod importer;
mod instruments;
mod keeping;
mod lab;
mod new_study;
mod panic;
mod plan;
mod rate;
mod recovery;
mod report;
mod research;
mod results;
mod route;
mod sizing;
mod state;
mod study;
pub mod welcome;

use leptos::prelude::*;

use self::frame::{Frame, Overlays};
use self::route::Route;
use self::state::app;

/// What nearly every screen uses.
mod prelude {
    pub use leptos::prelude::*;
    pub use leptos::task::spawn_local;
    pub use sealbook_messages::{code, tr};

    pub use super::route::{LabTab, Route, Tab};
    pub use super::state::{Confirmation, act, app, load};
    pub use crate::preferences::remembered;
    pub use crate::protocol::*;
    pub use crate::widgets::*;
}

fn prepare() {
    panic::show_from_now_on();
    sealbook_messages::add_researcher_messages();
    crate::preferences::restore_language();
    crate::preferences::listen_to_other_tabs();
}

pub fn start() {
    prepare();
    mount_to_body(|| {
        state::start();
        app().notice.set(welcome::take_notice());
        let current = move || {
            app().language.track();
            screen(app().route.get())
        };
        view! { {current} <Overlays /> }
    });
}

fn screen(route: Route) -> AnyView {
    match route {
        Route::Home => {
            view! { <Frame><home::Home studies=home::stored_studies() /></Frame> }.into_any()
        }
        Route::New => view! { <Frame><new_study::Templates /></Frame> }.into_any(),
        Route::Existing { is_pairwise } => {
            view! { <Frame><new_study::RateExisting is_pairwise /></Frame> }.into_any()
        }
        Route::NewLab => view! { <Frame><lab::Start /></Frame> }.into_any(),
        Route::Agree => view! { <Frame><agreement::OfTable /></Frame> }.into_any(),
        Route::Power => view! { <Frame><sizing::Power /></Frame> }.into_any(),
        Route::Pilot => view! { <Frame><sizing::Pilot /></Frame> }.into_any(),
        Route::Judge => view! { <Frame><instruments::Judge /></Frame> }.into_any(),
        Route::Calibration => view! { <Frame><instruments::Calibration /></Frame> }.into_any(),
        Route::Compare => view! { <Frame><compare::Files /></Frame> }.into_any(),
        Route::Compared => view! { <Frame><compare::Compared /></Frame> }.into_any(),
        Route::Check => view! { <Frame><check::Check /></Frame> }.into_any(),
        Route::Rate(packet) => view! { <rate::Visitor packet /> }.into_any(),
        Route::RateOwn(place, packet) => view! { <rate::Researcher place packet /> }.into_any(),
        Route::Study(place, tab) => view! { <study::Study place tab /> }.into_any(),
        Route::Findings => view! { <Frame><research::Library /></Frame> }.into_any(),
        Route::Research(study, tab) => view! { <research::Research study tab /> }.into_any(),
        Route::Lab(study, tab) => view! { <lab::Lab study tab /> }.into_any(),
    }
}
