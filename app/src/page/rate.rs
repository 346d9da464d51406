//! The two ways to the rater's page from inside the app.

use sealbook_ledger::Hash;
use sealbook_study::run::rating::{Packet, Return};
use sealbook_study::study::Command;
use wasm_bindgen::JsCast;
use web_sys::File;

use super::client::{call, call_raw};
use super::prelude::*;
use super::study::Seen;
use crate::browser::{read_file, text_file};
use crate::preferences::language_button;
use crate::rater::{Delivery, Rater, saved};

/// For a rater who was sent a packet. It has no way into the researcher's screens.
#[component]
pub fn Visitor(packet: Option<Hash>) -> impl IntoView {
    let opened = RwSignal::new(None);
    spawn_local(async move {
        _ = opened.try_set(Some(
            futures::future::OptionFuture::from(packet.map(saved::packet))
                .await
                .flatten(),
        ))
    });
    let open = move |files: Vec<File>| {
        app().notice.set(None);
        spawn_local(async move {
            match read_file(&files[0])
                .await
                .and_then(|file| Packet::read(&file))
            {
                Err(problem) => app().fail(problem),
                // A packet that cannot be stored has no address to come back to.
                Ok(packet) => match saved::keep_packet(&packet).await {
                    Ok(hash) if Route::current() != Route::Rate(Some(hash)) => {
                        Route::Rate(Some(hash)).go()
                    }
                    _ => _ = opened.try_set(Some(Some(packet))),
                },
            }
        });
    };
    let screen = move |packet| match packet {
        Some(packet) => view! { <Rater packet delivery=Delivery::File /> }.into_any(),
        None => view! {
            <main class="rater">
                {heading(tr!("rater-title"), tr!("rater-lead"))}
                <DropZone label=tr!("rater-drop") on_files=open />
                <div class="actions end">{language_button(app().language)}</div>
            </main>
        }
        .into_any(),
    };
    move || opened.get().map(screen)
}

/// For the researcher, through the same packet and form. The answers go straight to the study.
#[component]
pub fn Researcher(place: Place, packet: Hash) -> impl IntoView {
    let leave = Callback::new(move |()| Route::Study(place, Tab::Rating).go());
    let add = Callback::new(move |sent: Return| {
        spawn_local(async move {
            let file = text_file(&tr!("rater-own-answers"), &sent.to_json());
            match call::<StudyView>(Request::View(place), vec![]).await {
                Ok(view) => Seen::of(&view).dispatch_with(
                    Command::AddRatings,
                    None,
                    vec![file],
                    move |place| {
                        Route::at(
                            if view.summary.is_lab {
                                Place::lab(place.study)
                            } else {
                                place
                            },
                            Tab::Rating,
                        )
                        .go()
                    },
                ),
                Err(problem) => app().fail(problem),
            }
        });
    });
    let opened = RwSignal::new(None);
    spawn_local(async move {
        let open = async {
            Packet::read(
                &read_file(
                    call_raw(Request::Packet(place, packet), vec![])
                        .await?
                        .unchecked_ref(),
                )
                .await?,
            )
        };
        opened.try_set(Some(open.await));
    });
    let screen = move |opened| match opened {
        Ok(packet) => {
            view! { <Rater packet delivery={Delivery::Study { add, leave }} /> }.into_any()
        }
        Err(problem) => view! { <main>{problem_box(&problem)}</main> }.into_any(),
    };
    move || opened.get().map(screen)
}
