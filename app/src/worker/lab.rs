//! Reading a Persona Lab, and the chat that starts one.

use js_sys::Uint8Array;
use sealbook_core::book::{Command, Study};
use sealbook_core::chat::{self, Chat, ChatOptions, tokens};
use sealbook_core::persona::{Action, LabStep};
use sealbook_core::report::CallsView;
use sealbook_core::run::Run;
use sealbook_core::run::model::Work;
use sealbook_core::{Result, Source, bad_input};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

use super::scope;
use super::shelf::OpenStudy;
use crate::browser::to_js;
use crate::protocol::{ChatPreview, LabQuery, LabScreen};

const MESSAGES_PREVIEWED: usize = 6;

pub fn screen(OpenStudy { summary, book, .. }: &OpenStudy) -> Result<LabScreen> {
    let lab = book.lab_view()?;
    let calls = match lab.offers.first().map(|offer| &offer.action) {
        Some(Action::Call(run, work)) => book.run(Some(*run))?.calls(*work).ok(),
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
        LabQuery::Look(look) => to_js(&book.look(look)?),
        LabQuery::Scenes(first) => to_js(&book.scene_page(first)?),
        LabQuery::Scene(number) => to_js(&book.scene(number)?),
        LabQuery::Cards(run) => to_js(&book.cards(run)?),
        LabQuery::Effects(iteration, field) => to_js(&book.effect_grid(iteration, field)?),
        LabQuery::Logs(with_private) => to_js(&book.logs(with_private)?),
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
        .filter_map(|work| run.calls(*work).ok())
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
