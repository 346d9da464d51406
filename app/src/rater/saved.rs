//! A rater's packets and answers in this browser, each under its packet's hash, so that two never mix.

use std::collections::BTreeSet;

use sealbook_core::Result;
use sealbook_core::ledger::Hash;
use sealbook_core::run::rating::{Answer, AnswerSheet, Packet, Return};

use crate::browser::{from_js, to_js};
use crate::storage::{Storage, Write};

pub struct Resumed {
    pub sheet: AnswerSheet,
    pub sent: BTreeSet<Answer>,
    /// Whether this browser stores anything.
    pub is_saved: bool,
}

pub async fn keep_packet(packet: &Packet) -> Result<Hash> {
    let hash = packet.hash();
    Storage::RATER.write(vec![Write::Put(format!("packet/{hash}"), packet.to_json().into())]).await.map(|()| hash)
}

pub async fn packet(hash: Hash) -> Option<Packet> {
    let (_, json) = Storage::RATER.read(&format!("packet/{hash}")).await.ok()?.pop()?;
    Packet::parse(json.as_string()?.as_bytes()).ok()
}

pub async fn resume(mut sheet: AnswerSheet) -> Resumed {
    let stored = Storage::RATER.read(&format!("answer/{}/", sheet.hash)).await;
    let merged =
        stored.and_then(|records| sheet.merge(records.iter().map(|(_, json)| from_js(json)).collect::<Result<_>>()?));
    let sent = Storage::RATER.read(&format!("sent/{}", sheet.hash)).await.unwrap_or_default().pop();
    Resumed {
        sheet,
        sent: sent.and_then(|(_, json)| from_js(&json).ok()).unwrap_or_default(),
        is_saved: merged.is_ok(),
    }
}

pub async fn keep_answers(packet: Hash, answers: Vec<Answer>) -> Result<()> {
    let put =
        |answer: &Answer| Write::Put(format!("answer/{packet}/{}/{}", answer.item, answer.question), to_js(answer));
    Storage::RATER.write(answers.iter().map(put).collect()).await
}

pub async fn keep_sent(sent: Return) -> Result<()> {
    Storage::RATER.write(vec![Write::Put(format!("sent/{}", sent.packet), to_js(&sent.answers))]).await
}
