//! The ledger, event by event.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Fact;
use super::changes::shortened;
use crate::book::body::{BlobKind, Body};
use crate::book::{CODE, MODEL, Study};
use crate::ledger::{Event, Hash};
use crate::run::RunState;
use crate::tr;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TimelineEntry {
    pub seq: usize,
    pub at: String,
    pub hash: Hash,
    pub run: u32,
    pub sentence: String,
    pub is_receipt: bool,
    /// Whether code, a model or a person did it, in words.
    pub doer: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EventContent {
    pub json: String,
    /// Each blob that the event names: its start, or why it is not shown.
    pub blobs: Vec<Fact>,
}

const SHOWN: usize = 6000;

impl Event {
    /// What happened, in words.
    pub(crate) fn sentence(&self) -> String {
        self.sentence_for(self.count().unwrap_or_default())
    }

    /// Whether its hash is one that a researcher is told to publish.
    pub(crate) fn is_receipt(&self) -> bool {
        ["run_frozen", "run_sealed"].contains(&self.kind.as_str())
            || ["freeze", "goal", "cycle", "confirm"]
                .iter()
                .any(|step| self.body["step"] == *step)
    }

    fn sentence_for(&self, count: u64) -> String {
        match self.body["step"].as_str() {
            Some(step) if self.kind == "research_step" => tr!("research-event", step = step),
            Some(step) => tr!("lab-event", step = step),
            None => tr!("event", kind = self.kind, count = count),
        }
    }

    fn count(&self) -> Option<u64> {
        self.body["count"].as_u64().or(self.body["packets"]
            .as_array()
            .map(|packets| packets.len() as u64))
    }
}

impl Study {
    /// A job stores its replies in hundreds of events, so a stretch of them is one entry, under the last.
    pub fn timeline(&self) -> Vec<TimelineEntry> {
        let entry = |events: &[Event]| {
            let (first, event) = (events[0].seq, &events[events.len() - 1]);
            let sentence = event.sentence_for(events.iter().filter_map(Event::count).sum());
            TimelineEntry {
                seq: event.seq,
                at: event.at.clone(),
                hash: event.hash,
                run: event.body["run"].as_u64().unwrap_or_default() as u32,
                sentence: match events {
                    [_] => sentence,
                    _ => tr!(
                        "timeline-span",
                        sentence = sentence,
                        first = first,
                        last = event.seq
                    ),
                },
                is_receipt: event.is_receipt(),
                doer: tr!("event-doer", doer = doer(event)),
            }
        };
        let is_one_job = |a: &Event, b: &Event| {
            a.kind == "replies_added" && b.kind == a.kind && a.body["run"] == b.body["run"]
        };
        self.events().chunk_by(is_one_job).map(entry).collect()
    }

    pub fn event_content(&self, seq: usize) -> Option<EventContent> {
        let event = self.events().get(seq)?;
        let (run, body) = Body::decode(event).ok()?;
        let is_evaluated = self
            .run(Some(run))
            .is_ok_and(|run| run.state == RunState::Evaluated);
        let blob = |(hash, kind): (Hash, BlobKind)| {
            let name = key_of(&event.body, &hash.to_string()).unwrap_or_default();
            let value = match self.opened_blob(hash) {
                Some(_)
                    if !is_evaluated && ["cells", "scores", "calls", "replies"].contains(&name) =>
                {
                    tr!("blob-holds-scores")
                }
                Some(text) => shortened(text, SHOWN),
                None if kind == BlobKind::Secret => tr!("blob-in-vault"),
                None => tr!("blob-withheld"),
            };
            Fact {
                name: format!("{name} {}", hash.short()),
                value,
            }
        };
        let json = shortened(&serde_json::to_string_pretty(event).ok()?, 10 * SHOWN);
        let mut blobs = body.blobs(Body::versions_of(event).ok()?);
        blobs.dedup_by_key(|(hash, _)| *hash);
        Some(EventContent {
            json,
            blobs: blobs.into_iter().map(blob).collect(),
        })
    }
}

/// Whoever asked for it, a reply is a model's work, and a result or a gate is code's.
fn doer(event: &Event) -> &str {
    match (event.kind.as_str(), event.body["step"].as_str()) {
        ("replies_added", _) | (_, Some("reply")) => MODEL,
        ("run_evaluated", _) | (_, Some("gate" | "checked" | "replace")) => CODE,
        _ => &event.actor,
    }
}

/// The innermost key under which a hash stands.
fn key_of<'a>(value: &'a Value, hash: &str) -> Option<&'a str> {
    value.as_object()?.iter().find_map(|(key, value)| {
        let inner = value
            .as_array()
            .map_or(std::slice::from_ref(value), Vec::as_slice);
        inner.iter().find_map(|value| {
            if value == hash {
                Some(key.as_str())
            } else {
                key_of(value, hash)
            }
        })
    })
}
