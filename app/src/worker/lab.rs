//! Reading a Persona Lab, and the chat that starts one.

use js_sys::Uint8Array;
use sealbook_core::lab_view::Action;
use sealbook_core::view::CallsView;
use sealbook_core::{Result, Source, lab_view, view};
use sealbook_import::chat;
use sealbook_import::chat::{Chat, ChatOptions, tokens};
use sealbook_ledger::bad_input;
use sealbook_study::persona::LabStep;
use sealbook_study::run::Run;
use sealbook_study::run::model::Work;
use sealbook_study::study::{Command, Study};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

use super::scope;
use super::shelf::OpenStudy;
use crate::browser::to_js;
use crate::protocol::{ChatPreview, LabQuery, LabScreen};

const MESSAGES_PREVIEWED: usize = 6;

pub fn screen(OpenStudy { summary, book, .. }: &OpenStudy) -> Result<LabScreen> {
    let lab = lab_view::lab_view(&book)?;
    let calls = match lab.offers.first().map(|offer| &offer.action) {
        Some(Action::Call(run, work)) => view::calls(book.run(Some(*run))?, *work).ok(),
        _ => None,
    };
    Ok(LabScreen {
        summary: summary.clone(),
        lab,
        calls,
        missing_secrets: book.missing_secrets(),
    })
}

pub fn read(book: &Study, query: LabQuery) -> Result<JsValue> {
    Ok(match query {
        LabQuery::Look(look) => to_js(&lab_view::look(&book, look)?),
        LabQuery::Scenes(first) => to_js(&lab_view::scene_page(&book, first)?),
        LabQuery::Scene(number) => to_js(&lab_view::scene(&book, number)?),
        LabQuery::Cards(run) => to_js(&lab_view::cards(&book, run)?),
        LabQuery::Effects(iteration, field) => {
            to_js(&lab_view::effect_grid(&book, iteration, field)?)
        }
        LabQuery::Logs(with_private) => to_js(&lab_view::logs(&book, with_private)?),
        LabQuery::Rehearse(step) => to_js(&book.rehearse(None, &Command::Persona(step), &[])?),
    })
}

/// `None` for an empty tray.
pub fn preview(files: &[Source], options: &ChatOptions) -> Option<Result<ChatPreview>> {
    let describe = |chat: Chat| ChatPreview {
        speakers: chat.speakers(),
        first_lines: chat::render(&chat.first_messages(MESSAGES_PREVIEWED)),
        notes: chat.notes,
    };
    (!files.is_empty()).then(|| Chat::read(files, options).map(describe))
}

pub fn open_calls(run: &Run) -> Option<CallsView> {
    Work::ALL
        .iter()
        .filter_map(|work| view::calls(&run, *work).ok())
        .find(|calls| calls.progress.done < calls.progress.total)
}

pub fn counts_tokens(command: &Command) -> bool {
    matches!(
        command,
        Command::ImportChat(_) | Command::Persona(LabStep::Freeze { .. } | LabStep::Context { .. })
    )
}

/// The table has 3.6 MB, so it lies beside the app and only those who use a lab fetch it.
pub async fn load_tokenizer() -> Result<()> {
    if tokens::is_loaded() {
        return Ok(());
    }
    let fetch = async {
        let response: web_sys::Response =
            JsFuture::from(scope().fetch_with_str(tokens::TABLE_FILE))
                .await?
                .unchecked_into();
        JsFuture::from(response.array_buffer()?).await
    };
    let table = fetch
        .await
        .map_err(|_| bad_input!("ui-lab-no-tokenizer", file = tokens::TABLE_FILE))?;
    tokens::load(&Uint8Array::new(&table).to_vec())
}
