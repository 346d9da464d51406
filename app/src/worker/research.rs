//! Reading a study's goal, reviews and governance.

use sealbook_core::book::Study;
use sealbook_core::run::rating::RaterPage;
use sealbook_core::{Result, Source, paper, tr};
use wasm_bindgen::JsValue;

use super::now_ms;
use crate::browser::{text_file, to_js};
use crate::protocol::ResearchQuery;

pub fn read(book: &Study, query: ResearchQuery, files: &[Source]) -> Result<JsValue> {
    Ok(match query {
        ResearchQuery::Topic(topic) => to_js(&book.topic(topic, now_ms())?),
        ResearchQuery::ReviewPacket(seq) => {
            let (name, text) = book
                .review_packet(seq)?
                .to_file(files.first().map(RaterPage::read).transpose()?.as_ref());
            text_file(&name, &text).into()
        }
        ResearchQuery::GoalDocument {
            format,
            with_private,
        } => {
            let written = paper::document(
                &tr!("goal-document"),
                &book.goal_sections(with_private, now_ms())?,
                format,
                "goal",
            );
            written
                .files
                .iter()
                .map(|(name, text)| text_file(name, text))
                .collect::<js_sys::Array>()
                .into()
        }
        ResearchQuery::Audit => {
            unreachable!("the desk answers it, since a bundle that fails has no book")
        }
    })
}
