//! Adopted findings, which outlive their study.

use std::cmp::Reverse;

use sealbook_import::plain_words;
use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Hash, Result, refused, strict};

use super::{Citation, Decision, GateStatus, ResearchTransition, StudyRecords, is_blank, missing};

strict! {
    /// A finding as the library holds it.
    pub struct Memory {
        pub statement: String,
        /// The study's title, the hash of its first event, and the finding's other event.
        pub study: String,
        pub origin: Hash,
        pub seq: usize,
        pub sources: Vec<Citation>,
        /// The worst among its sources' gates, and the PI's decision on the first.
        pub gate: GateStatus,
        pub decision: Decision,
        pub made_up: bool,
    }
}

impl Memory {
    /// The id by which other studies take it up.
    pub fn id(&self) -> String {
        format!("{}-{}", self.origin.short(), self.seq)
    }
}

/// The findings that share the most words with the query, or all for an empty one. A copy of a
/// study counts once.
pub fn search(all: impl IntoIterator<Item = Memory>, query: &str) -> Vec<Memory> {
    let query = plain_words(query);
    // Two Latin letters are in every text, while two syllables of Korean are a word.
    let words: Vec<&str> = query
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| word.len() > 2)
        .collect();
    let relevance = |finding: &Memory| {
        let text = plain_words(&format!("{} {}", finding.statement, finding.study));
        let shared_words = words.iter().filter(|word| text.contains(**word)).count();
        shared_words + usize::from(text.contains(&query))
    };

    let mut matches: Vec<Memory> = all
        .into_iter()
        .filter(|finding| relevance(finding) > 0)
        .collect();
    matches
        .sort_by_cached_key(|finding| (Reverse(relevance(finding)), finding.origin, finding.seq));
    matches.dedup();
    matches
}

impl StudyRecords<'_> {
    /// A finding leaves the library when the PI takes back the decision that it rests on, or a
    /// later gate blocks its run.
    pub fn findings(self) -> Vec<Memory> {
        let stands = |finding: &&Memory| {
            runs_of(&finding.sources)
                .all(|run| self.adoption(run).is_some() && !self.is_blocked_after(run, finding.seq))
        };
        self.research
            .findings
            .iter()
            .filter(stands)
            .cloned()
            .collect()
    }

    fn is_blocked_after(self, run: u32, seq: usize) -> bool {
        self.versions.rules > RulesVersion::V1
            && self
                .gate_of(run)
                .is_some_and(|gate| gate.seq > seq && gate.status == GateStatus::Block)
    }

    /// The PI's last decision on a run, if it is to adopt or to publish.
    fn adoption(self, run: u32) -> Option<Decision> {
        let mut decisions = self.research.decisions.iter();
        let last = decisions.rfind(|decided| decided.run == run)?.decision;
        matches!(last, Decision::Adopt | Decision::Publish).then_some(last)
    }

    /// A finding's run must be gated and adopted. Returns what its gate says.
    fn check_source_run(self, run: u32) -> Result<GateStatus> {
        let Some(gate) = self.gate_of(run) else {
            return Err(refused!("gate-none", run = run));
        };
        if !self.is_gate_current(run) {
            return Err(refused!("memory-gate-lapsed", run = run));
        }
        self.check_not_held_back(run)?;
        if self.adoption(run).is_none() {
            return Err(refused!("memory-undecided", run = run));
        }
        Ok(gate.status)
    }
}

fn runs_of(sources: &[Citation]) -> impl Iterator<Item = u32> {
    sources.iter().filter_map(|source| match source {
        Citation::Result { run, .. } => Some(*run),
        Citation::Event(_) => None,
    })
}

impl ResearchTransition<'_> {
    /// The invariant of sourced findings: each has a curator, and results that are gated and
    /// adopted.
    pub(super) fn add_finding(
        &mut self,
        statement: &str,
        curator: &str,
        sources: &[Citation],
    ) -> Result<()> {
        let records = self.before;
        let runs: Vec<u32> = runs_of(sources).collect();
        let required = [
            ("statement", !is_blank(statement)),
            ("curator", !is_blank(curator)),
            ("sources", !runs.is_empty()),
        ];
        if let Some(fields) = missing(required) {
            return Err(refused!("memory-incomplete", fields = fields));
        }
        for source in sources {
            records.check_cited(source)?;
        }
        let mut worst_gate = GateStatus::Pass;
        for &run in &runs {
            worst_gate = worst_gate.max(records.check_source_run(run)?);
        }

        let plan = &records.run(runs[0])?.plan;
        self.research.findings.push(Memory {
            statement: statement.to_owned(),
            study: plan.title.clone(),
            origin: records.events[0].hash,
            seq: self.seq(),
            sources: sources.to_vec(),
            gate: worst_gate,
            decision: records.adoption(runs[0]).expect("it was checked"),
            made_up: plan.made_up,
        });
        Ok(())
    }

    /// Takes up another study's finding, once.
    pub(super) fn reuse(&mut self, finding: &Memory) -> Result<()> {
        let mut known = self.research.findings.iter().chain(&self.research.reused);
        if is_blank(&finding.statement) || known.any(|other| other.id() == finding.id()) {
            return Err(refused!("memory-known"));
        }
        self.research.reused.push(finding.clone());
        Ok(())
    }
}
