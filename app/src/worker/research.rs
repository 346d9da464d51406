//! Reading a study's goal, reviews and governance.

use sealbook_core::{Result, Source, report, research_view};
use sealbook_messages::tr;
use sealbook_study::run::rating::RaterPage;
use sealbook_study::study::Study;
use wasm_bindgen::JsValue;

use super::now_ms;
use crate::browser::{text_file, to_js};
use crate::protocol::ResearchQuery;

pub fn read(book: &Study, query: ResearchQuery, files: &[Source]) -> Result<JsValue> {
    Ok(match query {
        ResearchQuery::Topic(topic) => to_js(&research_view::topic(&book, topic, now_ms())?),
        ResearchQuery::ReviewPacket(seq) => {
            let (name, text) = research_view::review_packet(&book, seq)?
                .to_file(files.first().map(RaterPage::read).transpose()?.as_ref());
            text_file(&name, &text).into()
        }
        ResearchQuery::GoalDocument {
            format,
            with_private,
        } => {
            let written = report::document(
                &tr!("goal-document"),
                &research_view::goal_sections(&book, with_private, now_ms())?,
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
