//! An audit's alerts in words.

use sealbook_messages::tr;
use sealbook_study::research::{RaisedAlert, StudyRecords};
use serde::{Deserialize, Serialize};

use super::Sentence;

/// Something that a person should look at, and what to do about it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Alert {
    pub id: String,
    pub text: String,
    pub proposal: String,
    /// Whether the check that raised it passes now.
    pub passes: bool,
    pub is_resolved: bool,
}

impl Alert {
    /// An alert stays open until its check passes and somebody has resolved it.
    pub fn is_open(&self) -> bool {
        !(self.passes && self.is_resolved)
    }
}

/// Every alert that a study's history raises, resolved or not.
pub fn alerts(records: StudyRecords) -> Vec<Alert> {
    let in_words = |raised: RaisedAlert| Alert {
        id: raised.id,
        text: raised.cause.sentence(),
        proposal: tr!("alert-proposal", kind = raised.cause.kind()),
        passes: raised.passes,
        is_resolved: raised.is_resolved,
    };
    records.raised_alerts().into_iter().map(in_words).collect()
}
