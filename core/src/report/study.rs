//! Where a run stands: progress and pooled figures only.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::book::Book;
use crate::catalogue::code;
use crate::ledger::Hash;
use crate::run::plan::{Plan, Scorer};
use crate::run::rating::{Issued, Ratings, latest};
use crate::run::{Milestone, Run, RunState};
use crate::{Problem, tr};

/// A run in a list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunLine {
    pub id: u32,
    pub title: String,
    pub made_up: bool,
    pub state: RunState,
    pub is_abandoned: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunView {
    pub line: RunLine,
    pub plan: Plan,
    pub milestones: Vec<Milestone>,
    /// What keeps it from its next state.
    pub blockers: Vec<Problem>,
    /// In the sample.
    pub cases: usize,
    pub case_columns: Vec<String>,
    pub has_labels_in_vault: bool,
    pub outputs: Tally,
    /// By imported metric.
    pub scores: Vec<(String, Tally)>,
    /// Outputs that have all their planned ratings. `None` when nothing is rated, or the vault lacks a key.
    pub rated: Option<Tally>,
    pub raters: Vec<RaterProgress>,
    pub deviations: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub done: usize,
    pub total: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RaterProgress {
    pub pseudonym: String,
    pub name: Option<String>,
    pub has_vault: bool,
    pub packet: Hash,
    pub items: Tally,
    pub cannot_judge: usize,
}

impl RunLine {
    pub fn new(run: &Run) -> Self {
        let Plan { title, made_up, .. } = &run.plan;
        Self {
            id: run.id,
            title: title.clone(),
            made_up: *made_up,
            state: run.state,
            is_abandoned: run.abandoned.is_some(),
        }
    }

    pub fn state_name(&self) -> String {
        if self.is_abandoned { tr!("state-abandoned") } else { self.state.name() }
    }

    pub fn file_stem(&self) -> String {
        file_stem(&self.title)
    }

    pub fn next_step(&self) -> String {
        tr!("next-step", state = if self.is_abandoned { "abandoned".to_owned() } else { code(&self.state) })
    }
}

impl RunView {
    pub fn receipts(&self) -> impl Iterator<Item = &Milestone> {
        self.milestones.iter().filter(|milestone| matches!(milestone.state, RunState::Frozen | RunState::Sealed))
    }
}

impl Book {
    pub fn view(&self, run: &Run) -> RunView {
        let usable = run.outputs.keys().filter(|cell| run.has_usable_output(cell)).count();
        let scores = run.plan.metrics_scored_by(Scorer::Imported).map(|metric| {
            let cells = run.imported.get(&metric.name).into_iter().flat_map(BTreeMap::keys);
            (
                metric.name.clone(),
                Tally { done: cells.filter(|cell| run.has_usable_output(cell)).count(), total: usable },
            )
        });
        let is_rated = run.plan.metrics_scored_by(Scorer::Rating).next().is_some();
        let ratings = self.read(|blobs| Ratings::unblind(run, blobs)).ok().filter(|_| is_rated);
        let first_rows = run.case_files.iter().filter_map(|file| file.table.as_ref()?.rows.first());
        RunView {
            line: RunLine::new(run),
            plan: run.plan.clone(),
            milestones: run.milestones.clone(),
            blockers: self.blockers(run),
            cases: run.sample_size(),
            case_columns: first_rows
                .flat_map(|row| row.fields.keys().cloned())
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect(),
            has_labels_in_vault: run.state < RunState::Revealed
                && run.case_files.iter().any(|file| file.labels.is_some()),
            outputs: Tally { done: run.outputs.len(), total: run.cell_count() },
            scores: scores.collect(),
            rated: ratings.map(|ratings| Tally { done: usable - ratings.wanted(run).len(), total: usable }),
            raters: run.packets.iter().map(|issued| progress(run, issued)).collect(),
            deviations: super::caveats::deviations(self, run),
        }
    }
}

fn progress(run: &Run, issued: &Issued) -> RaterProgress {
    let answers: Vec<_> = latest(&issued.answers).into_values().collect();
    let questions = run.plan.metrics_scored_by(Scorer::Rating).count();
    let done = answers.chunk_by(|a, b| a.item == b.item).filter(|of_item| of_item.len() == questions).count();
    RaterProgress {
        pseudonym: issued.rater.clone(),
        name: issued.name.clone(),
        has_vault: issued.has_vault,
        packet: issued.hash,
        items: Tally { done, total: issued.items.len() },
        cannot_judge: answers.iter().filter(|answer| answer.value.is_none()).count(),
    }
}

impl RaterProgress {
    /// Named by the pseudonym, since the file passes through other hands.
    pub fn packet_file_name(&self) -> String {
        format!("packet-{}-{}.json", file_stem(&self.pseudonym), self.packet.short())
    }
}

/// Letters and digits only, so that a title is safe as a file's name.
fn file_stem(text: &str) -> String {
    let words: Vec<&str> =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "study".to_owned() } else { words.join("-").to_lowercase().chars().take(60).collect() }
}
