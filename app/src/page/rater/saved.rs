//! A rater's packets and answers in this browser, each under its packet's hash, so that two never mix.

use sealbook_core::Result;
use sealbook_core::ledger::Hash;
use sealbook_core::run::rating::{Answer, AnswerSheet, Packet};

use crate::browser::{from_js, to_js};
use crate::storage::{Storage, Write};

pub async fn keep_packet(packet: &Packet) -> Result<Hash> {
    let hash = packet.hash();
    Storage::RATER.write(vec![Write::Put(format!("packet/{hash}"), packet.to_json().into())]).await.map(|()| hash)
}

pub async fn packet(hash: Hash) -> Option<Packet> {
    let (_, json) = Storage::RATER.read(&format!("packet/{hash}")).await.ok()?.pop()?;
    Packet::parse(json.as_string()?.as_bytes()).ok()
}

/// The packet with the answers given so far, and whether this browser stores anything.
pub async fn resume(packet: Packet) -> (AnswerSheet, bool) {
    let mut sheet = AnswerSheet::new(packet);
    let stored = Storage::RATER.read(&format!("answer/{}/", sheet.hash)).await;
    let merged =
        stored.and_then(|records| sheet.merge(records.iter().map(|(_, json)| from_js(json)).collect::<Result<_>>()?));
    (sheet, merged.is_ok())
}

pub async fn keep_answers(packet: Hash, answers: Vec<Answer>) -> Result<()> {
    let put =
        |answer: &Answer| Write::Put(format!("answer/{packet}/{}/{}", answer.item, answer.question), to_js(answer));
    Storage::RATER.write(answers.iter().map(put).collect()).await
}
