//! Pointing at an event or a result.

use std::fmt;

use sealbook_ledger::{Result, bad_input, refused, strict};
use sealbook_messages::excerpt;

use super::StudyRecords;

strict! {
    /// What a comment or a finding rests on.
    #[derive(Eq, PartialOrd, Ord)]
    #[serde(rename_all = "snake_case")]
    pub enum Citation {
        Event(usize),
        Result { run: u32, metric: String },
    }
}

impl Citation {
    /// Reads `event:12` or `result:3:correct`, in brackets or not.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(text).ok_or_else(|| bad_input!("citation-malformed", text = excerpt(text, 60)))
    }

    fn read(text: &str) -> Option<Self> {
        let inner = text.trim().trim_start_matches('[').trim_end_matches(']');
        let (kind, rest) = inner.split_once(':')?;
        match kind.trim().to_lowercase().as_str() {
            "event" => rest.trim().parse().ok().map(Self::Event),
            "result" => {
                let (run, metric) = rest.split_once(':')?;
                Some(Self::Result {
                    run: run.trim().parse().ok()?,
                    metric: metric.trim().to_owned(),
                })
            }
            _ => None,
        }
    }

    /// Those that stand in brackets.
    pub(super) fn all_in(text: &str) -> Vec<Self> {
        let mut citations = Vec::new();
        for after_bracket in text.split('[').skip(1) {
            if let Some((inner, _)) = after_bracket.split_once(']') {
                citations.extend(Self::read(inner));
            }
        }
        citations
    }
}

impl fmt::Display for Citation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Event(seq) => write!(formatter, "[event:{seq}]"),
            Self::Result { run, metric } => write!(formatter, "[result:{run}:{metric}]"),
        }
    }
}

impl StudyRecords<'_> {
    pub(super) fn check_cited(self, citation: &Citation) -> Result<()> {
        let exists = match citation {
            Citation::Event(seq) => *seq < self.events.len(),
            Citation::Result { run, metric } => self.has_result(*run, metric),
        };
        if !exists {
            return Err(refused!(
                "citation-unknown",
                citation = citation.to_string()
            ));
        }
        Ok(())
    }

    fn has_result(self, run: u32, metric: &str) -> bool {
        let Some(results) = self.run(run).ok().and_then(|run| run.results()) else {
            return false;
        };
        results.metrics.iter().any(|summary| summary.name == metric)
    }
}
