//! A study that `sealbook app` serves. The browser works on its own copy, and hands its steps back
//! to the folder when the user asks.

use sealbook_core::{Problem, Result};
use sealbook_ledger::{Hash, bad_input, refused};
use sealbook_messages::shell::shell_word;
use sealbook_study::run::RunState;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, Headers, RequestInit, Response};

use super::keeping::take_in_drafts;
use crate::browser::from_js;
use crate::page::prelude::*;
use crate::preferences;

/// The folder that a study came from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct FolderLink {
    path: String,
    /// It lasts as long as the command runs.
    token: Hash,
    /// How many events the folder had when it was last read. `None` once it has another history.
    events: Option<usize>,
}

/// The served study as the server has it now.
struct ServedFile {
    file: File,
    /// `None` for a bundle or a backup.
    link: Option<FolderLink>,
}

/// The screen of the address that the command prints. It leads on to the study.
pub fn opening(token: Hash) -> AnyView {
    let failure = RwSignal::new(None);
    spawn_local(async move {
        match read_again(token).await {
            Ok((summary, notes)) => {
                first_screen(&summary).go_instead();
                app().tell(notes);
                app().announce_change();
            }
            Err(problem) => _ = failure.try_set(Some(problem)),
        }
    });
    let way_on = |problem: Problem| {
        let studies = link("button", tr!("home-studies"), Route::Home.href());
        view! { {problem_box(&problem)} <div class="actions">{studies}</div> }
    };
    view! {
        {heading(tr!("served-opening"), String::new())}
        {move || failure.get().map(way_on)}
    }
    .into_any()
}

/// The path of the study's folder, unless it has none or has parted from it.
pub fn folder_of(study: StudyId) -> Option<String> {
    let folder: FolderLink = recall(&link_key(study))?;
    folder.events.map(|_| folder.path)
}

/// Says what the study's folder lacks, if it has one.
pub fn folder_status(study: StudyId) -> AnyView {
    let folder = Memo::new(move |_| {
        preferences::track();
        recall::<FolderLink>(&link_key(study))
    });
    let status = move || {
        let folder = folder.get()?;
        Some(untrack(|| status_of(study, folder)))
    };
    status.into_any()
}

fn status_of(study: StudyId, folder: FolderLink) -> AnyView {
    let Some(in_folder) = folder.events else {
        return forked_copy(study, &folder);
    };
    let summaries = load(|| ListStudies);
    let unsaved = Memo::new(move |_| {
        let summaries = summaries.get()?.ok()?;
        let summary = summaries.iter().find(|summary| summary.id == study)?;
        Some(summary.events.saturating_sub(in_folder))
    });
    let line = move || {
        let folder = folder.clone();
        Some(match unsaved.get()? {
            0 => saved_line(study, folder),
            count => unsaved_line(study, folder, count),
        })
    };
    line.into_any()
}

fn saved_line(study: StudyId, folder: FolderLink) -> AnyView {
    let text = tr!("folder-has-all", dir = folder.path);
    let read = move || exchange(study, read_again(folder.token));
    view! {
        <div class="actions folder">{help(text)} {button("quiet", tr!("folder-read"), read)}</div>
    }
    .into_any()
}

fn unsaved_line(study: StudyId, folder: FolderLink, count: usize) -> AnyView {
    let text = tr!("folder-lacks", count = count, dir = folder.path);
    let token = folder.token;
    let save = move || exchange(study, save_to_folder(study, token, count));
    let read = move || exchange(study, read_again(token));
    view! {
        <div class="well actions folder">
            <p>{text}</p>
            {button("primary", tr!("folder-save"), save)}
            {button("quiet", tr!("folder-read"), read)}
        </div>
    }
    .into_any()
}

fn forked_copy(study: StudyId, folder: &FolderLink) -> AnyView {
    let problem = refused!("folder-forked", dir = shell_word(&folder.path));
    let token = folder.token;
    let read = move || exchange(study, read_again(token));
    view! {
        <div class="well stack folder">
            {problem_lines([&problem])}
            <div class="actions">
                {button("", tr!("backup-download"), move || download::backup(study))}
                {button("quiet", tr!("folder-read"), read)}
            </div>
            {help(tr!("folder-merged-already"))}
        </div>
    }
    .into_any()
}

/// Shows the folder's copy of the study afterwards, should that be another than the one `shown`.
fn exchange(
    shown: StudyId,
    transfer: impl Future<Output = Result<(Summary, Vec<String>)>> + 'static,
) {
    if app().is_acting.get_untracked() {
        return;
    }
    app().is_acting.set(true);
    spawn_local(async move {
        match transfer.await {
            Ok((summary, notes)) => {
                if summary.id != shown {
                    first_screen(&summary).go();
                }
                app().tell(notes);
            }
            Err(problem) => app().fail(problem),
        }
        app().is_acting.set(false);
        app().announce_change();
    });
}

async fn save_to_folder(
    study: StudyId,
    token: Hash,
    count: usize,
) -> Result<(Summary, Vec<String>)> {
    let backup = call(WriteForFolder(study)).await?;
    ask_server(token, backup.files.first()).await?;
    let (summary, _) = read_again(token).await?;
    Ok((summary, vec![tr!("folder-saved", count = count)]))
}

/// Extends this browser's copy. One with another history stays, and the folder's is put beside it.
async fn read_again(token: Hash) -> Result<(Summary, Vec<String>)> {
    let ServedFile { file, link } = snapshot(token).await?;
    let OpenedFiles::Study(restored) = call_with_files(OpenFiles, vec![file]).await? else {
        return Err(not_served());
    };
    let study = restored.place.study;
    let mut notes = take_in_drafts(restored);

    let summaries = call(ListStudies).await?;
    let summary = summaries.iter().find(|summary| summary.id == study);
    let summary = summary.ok_or_else(|| bad_input!("study-not-here"))?;
    if let Some(link) = link {
        let is_other_copy = |other: &&Summary| other.id != study && other.origin == summary.origin;
        for copy in summaries.iter().filter(is_other_copy) {
            notes.extend(mark_forked(copy.id, &link));
        }
        keep(&link_key(study), &link);
    }
    Ok((summary.clone(), notes))
}

/// Gives a note if the copy was the folder's until now.
fn mark_forked(copy: StudyId, folder: &FolderLink) -> Option<String> {
    let before: FolderLink = recall(&link_key(copy))?;
    if before.path != folder.path {
        return None;
    }
    let forked = FolderLink {
        events: None,
        ..folder.clone()
    };
    keep(&link_key(copy), &forked);
    before.events.map(|_| tr!("folder-copy-left"))
}

async fn snapshot(token: Hash) -> Result<ServedFile> {
    let response = ask_server(token, None).await?;
    let header = |name: &str| response.headers().get(name).ok().flatten();
    let path: String = header("Sealbook-Path")
        .and_then(|encoded| js_sys::decode_uri_component(&encoded).ok())
        .ok_or_else(not_served)?
        .into();
    let content = settled(response.blob()).await?;
    let file = File::new_with_blob_sequence(&js_sys::Array::of1(&content), &path)
        .map_err(|_| not_served())?;
    let link = header("Sealbook-Events").map(|events| FolderLink {
        path,
        token,
        events: events.parse().ok(),
    });
    Ok(ServedFile { file, link })
}

/// Reads the study, or hands a backup to it.
async fn ask_server(token: Hash, backup: Option<&File>) -> Result<Response> {
    const REFUSED: u16 = 409;
    let response: Response = settled(request(token, backup)).await?.unchecked_into();
    match response.status() {
        _ if response.ok() => Ok(response),
        REFUSED => Err(from_js(&settled(response.text()).await?)?),
        _ => Err(not_served()),
    }
}

fn request(token: Hash, backup: Option<&File>) -> std::result::Result<js_sys::Promise, JsValue> {
    let headers = Headers::new()?;
    headers.set("Authorization", &format!("Bearer {token}"))?;
    let settings = RequestInit::new();
    settings.set_headers(&headers);
    if let Some(backup) = backup {
        settings.set_method("POST");
        settings.set_body(backup);
    }
    Ok(window().fetch_with_str_and_init("./study", &settings))
}

async fn settled(promise: std::result::Result<js_sys::Promise, JsValue>) -> Result<JsValue> {
    let promise = promise.map_err(|_| not_served())?;
    JsFuture::from(promise).await.map_err(|_| not_served())
}

fn first_screen(summary: &Summary) -> Route {
    let tab = if summary.latest.state == RunState::Evaluated {
        Tab::Results
    } else {
        Tab::Run
    };
    Route::at(summary.place(), tab)
}

fn link_key(study: StudyId) -> String {
    format!("served/{study}/folder")
}

fn not_served() -> Problem {
    bad_input!("study-not-served")
}
