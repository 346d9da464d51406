//! The rater's page. It loads no study, starts no worker, and has no way into the researcher's screens.

mod item;
mod saved;
mod sitting;

use sealbook_core::book::Command;
use sealbook_core::ledger::Hash;
use sealbook_core::run::rating::{AnswerSheet, Packet};
use sealbook_core::{Result, bad_input};
use wasm_bindgen::JsCast;
use web_sys::File;

use self::sitting::{Delivery, Sitting};
use super::client::{call, call_raw};
use super::download;
use super::prelude::*;
use super::study::Seen;
use crate::browser::{read_file, text_blob, text_file};

/// For a rater who was sent a packet.
#[component]
pub fn Visitor(packet: Option<Hash>) -> impl IntoView {
    let send = Callback::new(|sheet: AnswerSheet| {
        download::blob(
            &format!("return-{}.json", sheet.hash.short()),
            &text_blob(&sheet.to_return().to_json(), "application/json"),
        );
    });
    let opened = RwSignal::new(None);
    spawn_local(async move {
        let stored = futures::future::OptionFuture::from(packet.map(saved::packet)).await.flatten();
        opened.try_set(Some(futures::future::OptionFuture::from(stored.map(saved::resume)).await));
    });
    let open = move |files: Vec<File>| {
        spawn_local(async move {
            match read_packet(&files[0]).await {
                Err(problem) => app().fail(problem),
                // A packet that cannot be stored has no address to come back to.
                Ok(packet) => match saved::keep_packet(&packet).await {
                    Ok(hash) if Route::current() != Route::Rate(Some(hash)) => Route::Rate(Some(hash)).go(),
                    _ => _ = opened.try_set(Some(Some(saved::resume(packet).await))),
                },
            }
        });
        app().notice.set(None);
    };
    move || {
        opened.get().map(|opened| match opened {
            Some((sheet, is_saved)) => view! { <Sitting sheet is_saved delivery=Delivery::File send /> }.into_any(),
            None => view! {
                <main class="rater">{heading(tr!("rater-title"), tr!("rater-lead"))} <DropZone label=tr!("rater-drop") on_files=open /></main>
            }
            .into_any(),
        })
    }
}

async fn read_packet(file: &File) -> Result<Packet> {
    let file = read_file(file).await?;
    Packet::parse(&file.bytes).map_err(|problem| problem.at(&file.name))
}

/// For the researcher, through the same packet and form. The answers go straight to the study.
#[component]
pub fn Researcher(place: Place, rater: String) -> impl IntoView {
    let send = Callback::new(move |sheet: AnswerSheet| {
        spawn_local(async move {
            let file = text_file(&tr!("rater-own-answers"), &sheet.to_return().to_json());
            match call::<StudyView>(Request::View(place), vec![]).await {
                Ok(view) => Seen::of(&view)
                    .dispatch_with(Command::AddRatings, None, vec![file], |place| Route::Study(place, Tab::Run).go()),
                Err(problem) => app().fail(problem),
            }
        });
    });
    let opened = RwSignal::new(None);
    spawn_local(async move {
        let open = async {
            let blob: web_sys::Blob = call_raw(Request::Packet(place, rater), vec![]).await?.unchecked_into();
            let text =
                wasm_bindgen_futures::JsFuture::from(blob.text()).await.map_err(|_| bad_input!("file-unreadable"))?;
            Ok(saved::resume(Packet::parse(text.as_string().unwrap_or_default().as_bytes())?).await)
        };
        opened.try_set(Some(open.await));
    });
    move || {
        opened.get().map(|opened: Result<_>| match opened {
            Ok((sheet, is_saved)) => {
                view! { <Sitting sheet is_saved delivery=Delivery::Study(place) send /> }.into_any()
            }
            Err(problem) => view! { <main>{problem_box(&problem)}</main> }.into_any(),
        })
    }
}
