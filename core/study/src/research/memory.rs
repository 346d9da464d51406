//! Adopted findings, which outlive their study.

use sealbook_import::plain_words;
use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Hash, Result, refused, strict};

use super::{Citation, Decision, GateStatus, ResearchTransition, StudyRecords, blanks, is_blank};

strict! {
    /// A finding as the library holds it.
    pub struct Memory {
        pub statement: String,
        /// The study's title, the hash of its first event, and the finding's own event.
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
    let shared = |own: &Memory| {
        let text = plain_words(&format!("{} {}", own.statement, own.study));
        words.iter().filter(|word| text.contains(**word)).count()
            + usize::from(text.contains(&query))
    };
    let mut found: Vec<Memory> = all.into_iter().filter(|own| shared(own) > 0).collect();
    found.sort_by_cached_key(|own| (std::cmp::Reverse(shared(own)), own.origin, own.seq));
    found.dedup();
    found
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
                .is_some_and(|passage| passage.seq > seq && passage.status == GateStatus::Block)
    }

    fn adoption(self, run: u32) -> Option<Decision> {
        let last = self
            .research
            .decisions
            .iter()
            .rfind(|own| own.run == run)?
            .decision;
        matches!(last, Decision::Adopt | Decision::Publish).then_some(last)
    }
}

fn runs_of(sources: &[Citation]) -> impl Iterator<Item = u32> {
    sources.iter().filter_map(|own| {
        if let Citation::Result { run, .. } = own {
            Some(*run)
        } else {
            None
        }
    })
}

impl ResearchTransition<'_> {
    /// I3.
    pub(super) fn add_finding(
        &mut self,
        statement: &str,
        curator: &str,
        sources: &[Citation],
    ) -> Result<()> {
        let records = self.before;
        let first = runs_of(sources).next();
        let blank = blanks([
            ("statement", statement),
            ("curator", curator),
            ("sources", first.map_or("", |_| "…")),
        ]);
        let Some(first) = first.filter(|_| blank.is_none()) else {
            return Err(refused!(
                "memory-incomplete",
                fields = blank.unwrap_or_default()
            ));
        };
        sources
            .iter()
            .try_for_each(|source| records.check_cited(source))?;
        let mut gate = GateStatus::Pass;
        for run in runs_of(sources) {
            gate = gate.max(
                records
                    .gate_of(run)
                    .ok_or_else(|| refused!("gate-none", run = run))?
                    .status,
            );
            if !records.is_gate_current(run) {
                return Err(refused!("memory-gate-lapsed", run = run));
            }
            records.check_not_held_back(run)?;
            records
                .adoption(run)
                .ok_or_else(|| refused!("memory-undecided", run = run))?;
        }
        let plan = &records.run(first)?.plan;
        self.research.findings.push(Memory {
            statement: statement.to_owned(),
            study: plan.title.clone(),
            origin: records.events[0].hash,
            seq: self.seq(),
            sources: sources.to_vec(),
            gate,
            decision: records.adoption(first).expect("it was checked"),
            made_up: plan.made_up,
        });
        Ok(())
    }

    /// F2.
    pub(super) fn reuse(&mut self, finding: &Memory) -> Result<()> {
        let mut known = self.research.findings.iter().chain(&self.research.reused);
        if is_blank(&finding.statement) || known.any(|own| own.id() == finding.id()) {
            return Err(refused!("memory-known"));
        }
        self.research.reused.push(finding.clone());
        Ok(())
    }
}
