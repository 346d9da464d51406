//! The two ways to the rater's page from inside the app.

use sealbook_core::Result;
use sealbook_ledger::Hash;
use sealbook_study::run::rating::{Packet, Return};
use sealbook_study::study::Command;
use web_sys::File;

use crate::browser::{read_file, text_file};
use crate::language::language_button;
use crate::page::prelude::*;
use crate::rater::{Delivery, Rater, saved};

#[derive(Clone)]
enum VisitorStage {
    LookingForPacket,
    NoPacket,
    Rating(Box<Packet>),
}

/// For a rater who was sent a packet. It has no way into the researcher's screens.
#[component]
pub fn Visitor(packet: Option<Hash>) -> impl IntoView {
    let stage = RwSignal::new(VisitorStage::LookingForPacket);
    spawn_local(async move {
        stage.try_set(look_for(packet).await);
    });
    move || match stage.get() {
        VisitorStage::LookingForPacket => ().into_any(),
        VisitorStage::NoPacket => packet_prompt(stage),
        VisitorStage::Rating(packet) => {
            view! { <Rater packet={*packet} delivery=Delivery::File /> }.into_any()
        }
    }
}

async fn look_for(hash: Option<Hash>) -> VisitorStage {
    if let Some(hash) = hash
        && let Some(packet) = saved::packet(hash).await
    {
        return VisitorStage::Rating(Box::new(packet));
    }
    VisitorStage::NoPacket
}

fn packet_prompt(stage: RwSignal<VisitorStage>) -> AnyView {
    let on_files = move |files: Vec<File>| {
        app().notice.set(None);
        spawn_local(async move {
            if let Err(problem) = open_packet(&files[0], stage).await {
                app().fail(problem);
            }
        });
    };
    view! {
        <main class="rater">
            {heading(tr!("rater-title"), tr!("rater-lead"))}
            <DropZone label=tr!("rater-drop") on_files />
            <div class="actions end">
                {language_button(app().language, |problem| app().fail(problem))}
            </div>
        </main>
    }
    .into_any()
}

async fn open_packet(file: &File, stage: RwSignal<VisitorStage>) -> Result<()> {
    let packet = Packet::read(&read_file(file).await?)?;
    // A packet that cannot be stored has no address to come back to.
    if let Ok(hash) = saved::keep_packet(&packet).await
        && Route::current() != Route::Rate(Some(hash))
    {
        Route::Rate(Some(hash)).go();
    } else {
        stage.try_set(VisitorStage::Rating(Box::new(packet)));
    }
    Ok(())
}

/// For the researcher, through the same packet and form. The answers go straight to the study.
#[component]
pub fn Researcher(place: Place, packet: Hash) -> impl IntoView {
    let delivery = Delivery::Study {
        add: Callback::new(move |answers| spawn_local(add_answers(place, answers))),
        leave: Callback::new(move |()| Route::Study(place, Tab::Rating).go()),
    };
    let opened = RwSignal::new(None);
    spawn_local(async move {
        opened.try_set(Some(issued_packet(place, packet).await));
    });

    let screen = move |opened| match opened {
        Ok(packet) => view! { <Rater packet delivery /> }.into_any(),
        Err(problem) => view! { <main>{problem_box(&problem)}</main> }.into_any(),
    };
    move || opened.get().map(screen)
}

async fn issued_packet(place: Place, packet: Hash) -> Result<Packet> {
    let written = call(WritePacket(place, packet)).await?;
    Packet::parse(&read_file(&written.files[0]).await?.bytes)
}

async fn add_answers(place: Place, answers: Return) {
    let file = text_file(&tr!("rater-own-answers"), &answers.to_json());
    let view = match call(ViewRun(place)).await {
        Ok(view) => view,
        Err(problem) => return app().fail(problem),
    };
    let is_lab = view.summary.is_lab;
    let go_back = move |place: Place| {
        if is_lab {
            Route::Lab(place.study, LabTab::Guide).go();
        } else {
            Route::at(place, Tab::Rating).go();
        }
    };
    Seen::of(&view).perform_with_files(Command::AddRatings, None, vec![file], go_back);
}
