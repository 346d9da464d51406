//! What comes before the first item: consent, instructions and practice.

use sealbook_core::Source;
use sealbook_study::run::rating::{BlindQuestion, PracticeItem, Return};
use web_sys::File;

use super::desk::{RaterPosition, RatingSession};
use super::item::options;
use super::keys::{RaterKey, on_key};
use super::passage::passages;
use super::prelude::*;
use crate::browser::read_file;

pub fn consent(desk: RatingSession) -> AnyView {
    let agree = move || {
        desk.change(|sheet, now| [sheet.consent(now)]);
        desk.position.set(RaterPosition::Guide);
    };
    view! {
        {heading(tr!("rater-consent-title"), tr!("rater-consent-text"))}
        <p class="card text" dir="auto">{desk.sheet.with(|sheet| sheet.packet.consent.clone())}</p>
        <div class="actions">{button("primary", tr!("rater-consent"), agree)}</div>
    }
    .into_any()
}

pub fn guide(desk: RatingSession) -> AnyView {
    let sheet = desk.sheet.read();
    let questions = sheet.packet.questions.clone();
    let total = sheet.packet.items.len();
    let practises = !sheet.packet.practice.is_empty() && sheet.finished_items() == 0;
    let explain = |BlindQuestion {
                       text,
                       instructions,
                       options,
                       ..
                   }| {
        let lines = options
            .into_iter()
            .map(|option| match option.description.is_empty() {
                true => option.label,
                false => format!("{}: {}", option.label, option.description),
            });
        card(
            text,
            view! { <p class="text" dir="auto">{instructions}</p> {list("notes", lines.collect())} },
        )
    };
    let start = move || {
        if practises {
            desk.position.set(RaterPosition::Practice(0))
        } else {
            desk.go_on(0)
        }
    };
    // Knowing of the guess from the start would set the rater looking for the conditions.
    let questions = questions
        .into_iter()
        .filter(|question| !question.is_guess());
    view! {
        {heading(tr!("rater-guide-title"), tr!("rater-guide-text", total = total))}
        {questions.map(explain).collect_view()}
        <p class="help keys">{tr!("rater-keys")}</p>
        <div class="actions">{button("primary", tr!("rater-start"), start)}</div>
        <details><summary>{tr!("rater-resume")}</summary> {resume(desk)}</details>
    }
    .into_any()
}

fn resume(desk: RatingSession) -> impl IntoView {
    let problem = RwSignal::new(None);
    let take_in = move |files: Vec<File>| {
        spawn_local(async move {
            // Not `Return::read`, whose tables of encodings would be a tenth of every packet.
            let parse = |file: Source| {
                Return::parse(&String::from_utf8_lossy(&file.bytes))
                    .map_err(|problem| problem.at(&file.name))
            };
            let read = read_file(&files[0]).await.and_then(parse);
            if problem.is_disposed() {
                return;
            }
            let merge = |sent: Return| {
                desk.sheet
                    .write()
                    .take_in(sent.clone())
                    .map(|()| sent)
                    .map_err(|problem| problem.at(&files[0].name()))
            };
            match read.and_then(merge) {
                Err(found) => problem.set(Some(found)),
                Ok(sent) => {
                    desk.change(|sheet, _| sheet.answers().cloned().collect::<Vec<_>>());
                    desk.mark_sent(sent);
                    desk.go_on(0);
                }
            }
        });
    };
    view! { <div class="stack"><DropZone label=tr!("rater-resume-drop") on_files=take_in /> {move || problem.get().as_ref().map(problem_box)}</div> }
}

pub fn practice(desk: RatingSession, index: usize) -> AnyView {
    let sheet = desk.sheet.read();
    let PracticeItem {
        question,
        shown,
        answer,
        feedback,
    } = sheet.packet.practice[index].clone();
    let asked = sheet
        .packet
        .question(&question)
        .expect("a packet has its items' questions")
        .clone();
    let chosen = RwSignal::new(None::<usize>);
    let is_last = index + 1 == sheet.packet.practice.len();
    let right = asked
        .options
        .iter()
        .position(|option| option.label == answer);
    let next = move || {
        if is_last {
            desk.go_on(0)
        } else {
            desk.position.set(RaterPosition::Practice(index + 1))
        }
    };
    on_key(desk, move |key| {
        (key == RaterKey::Right && chosen.get_untracked().is_some())
            .then(next)
            .is_some()
    });
    let verdict = move |chosen: usize| {
        let said = if Some(chosen) == right {
            tr!("rater-practice-right")
        } else {
            tr!("rater-practice-wrong", answer = answer)
        };
        view! {
            <div class="well"><strong>{said}</strong> <p class="text" dir="auto">{feedback.clone()}</p></div>
            <div class="actions">{button("primary", tr!("next"), next)}</div>
        }
    };
    let choices = options(desk, &asked, chosen.into(), move |option| {
        chosen.set(Some(option))
    });
    view! {
        {passages(desk, shown)}
        <h1 id="question" dir="auto">{asked.text}</h1>
        {choices}
        <div class="stack" aria-live="polite">{move || chosen.get().map(&verdict)}</div>
    }
    .into_any()
}
