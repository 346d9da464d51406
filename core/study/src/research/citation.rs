//! Pointing at an event or a result.

use std::fmt;

use sealbook_ledger::{Result, bad_input, refused, strict};

use super::StudyRecords;

strict! {
    #[derive(Eq, PartialOrd, Ord)]
    #[serde(rename_all = "snake_case")]
    pub enum Citation {
        Event(usize),
        Result { run: u32, metric: String },
    }
}

impl Citation {
    /// `event:12` or `result:3:correct`, in brackets or not.
    pub fn parse(text: &str) -> Result<Self> {
        let read = |(kind, rest): (&str, &str)| match kind.trim().to_lowercase().as_str() {
            "event" => rest.trim().parse().ok().map(Self::Event),
            "result" => {
                let (run, metric) = rest.split_once(':')?;
                Some(Self::Result {
                    run: run.trim().parse().ok()?,
                    metric: metric.trim().to_owned(),
                })
            }
            _ => None,
        };
        let inner = text.trim().trim_start_matches('[').trim_end_matches(']');
        inner.split_once(':').and_then(read).ok_or_else(|| {
            bad_input!(
                "citation-malformed",
                text = sealbook_messages::excerpt(text, 60)
            )
        })
    }

    /// Those that stand in brackets.
    pub(super) fn all_in(text: &str) -> Vec<Self> {
        text.split('[')
            .skip(1)
            .filter_map(|part| Self::parse(part.split_once(']')?.0).ok())
            .collect()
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
            Citation::Result { run, metric } => {
                let results = self.run(*run).ok().and_then(|run| run.results());
                results.is_some_and(|results| results.metrics.iter().any(|own| own.name == *metric))
            }
        };
        if exists {
            Ok(())
        } else {
            Err(refused!(
                "citation-unknown",
                citation = citation.to_string()
            ))
        }
    }
}
