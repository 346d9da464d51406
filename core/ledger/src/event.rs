//! The hash chain: events, and the check that one follows another.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::hash::Hash;
use crate::{Result, refused};

/// One link of the chain. What `body` holds for each `type` is decided by the rules of a study.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Event {
    /// Who recorded the event.
    pub actor: String,
    /// When it was recorded, in UTC to the millisecond.
    pub at: String,
    /// What happened.
    pub body: Value,
    /// The hash of the canonical event without this key.
    pub hash: Hash,
    // Without this, serde would read an absent key as null.
    /// The hash of the event before, or null for the first.
    #[serde(deserialize_with = "Option::deserialize")]
    pub prev: Option<Hash>,
    /// Its position in the chain, from 0.
    pub seq: usize,
    /// Which kind of event the body describes.
    #[serde(rename = "type")]
    pub kind: String,
}

impl Event {
    /// Makes the event that comes after `previous`, or the first of a chain.
    pub fn following(
        previous: Option<&Event>,
        actor: &str,
        at: String,
        kind: String,
        body: Value,
    ) -> Self {
        let (seq, prev) = link_after(previous);
        let mut event = Self {
            actor: actor.to_owned(),
            at,
            body,
            hash: Hash::of(""),
            prev,
            seq,
            kind,
        };
        event.hash = event.content_hash();
        event
    }

    /// Computes the hash of the canonical event without its `hash` key.
    pub fn content_hash(&self) -> Hash {
        let Self {
            actor,
            at,
            body,
            prev,
            seq,
            kind,
            hash: _,
        } = self;
        Hash::of_json(&serde_json::json!({
            "actor": actor,
            "at": at,
            "body": body,
            "prev": prev,
            "seq": seq,
            "type": kind,
        }))
    }

    /// Checks the event's position, its link to `previous`, its hash and the form of its time.
    pub fn check_follows(&self, previous: Option<&Event>) -> Result<()> {
        let (seq, prev) = link_after(previous);
        if self.seq != seq {
            return Err(refused!(
                "chain-wrong-seq",
                expected = seq,
                found = self.seq
            ));
        }
        if self.prev != prev {
            return Err(refused!("chain-wrong-prev"));
        }
        if self.hash != self.content_hash() {
            return Err(refused!("chain-wrong-hash"));
        }
        let time = self.at.parse::<jiff::Timestamp>();
        let is_canonical = time.is_ok_and(|time| timestamp(time.as_millisecond()) == self.at);
        if !is_canonical {
            return Err(refused!("chain-wrong-time", at = self.at));
        }
        Ok(())
    }
}

fn link_after(previous: Option<&Event>) -> (usize, Option<Hash>) {
    previous.map_or((0, None), |event| (event.seq + 1, Some(event.hash)))
}

/// Writes milliseconds since 1970 as `2027-01-05T09:30:00.000Z`.
pub fn timestamp(unix_millis: i64) -> String {
    format!(
        "{:.3}",
        jiff::Timestamp::from_millisecond(unix_millis).unwrap_or(jiff::Timestamp::MAX)
    )
}

/// Reads an event's time as milliseconds since 1970. A malformed time gives 0 here, and fails its
/// chain check.
pub fn milliseconds(at: &str) -> i64 {
    at.parse::<jiff::Timestamp>()
        .map_or(0, |at| at.as_millisecond())
}
