//! A metric's rule, set to the outputs and labels of one run.

use std::collections::BTreeSet;
use std::sync::Arc;

use sealbook_import::Gap;
use sealbook_import::content::{Conversation, tool_calls};
use sealbook_ledger::Result;

use super::ScoreSource;
use super::reading::{OutputPart, ScoredOutput};
use super::text_scorer::TextScorer;
use crate::run::analysis::Score;
use crate::run::model::CallSubject;
use crate::run::plan::Metric;
use crate::run::{Cell, Run};

pub(crate) struct RunScorer<'a> {
    run: &'a Run,
    rule: TextScorer<'a>,
    /// For a metric that reads the use of tools, the conditions whose outputs record it. A system
    /// that only ever gives its answer may have called any tool, unseen.
    traced: Option<BTreeSet<&'a str>>,
}

impl<'a> RunScorer<'a> {
    /// `None` for a metric that does not read outputs.
    pub fn new(run: &'a Run, metric: &'a Metric) -> Result<Option<Self>> {
        let Some(rule) = TextScorer::new(metric, run.versions.rules)? else {
            return Ok(None);
        };
        let traced = metric.reads_tools().then(|| traced_conditions(run));
        Ok(Some(Self { run, rule, traced }))
    }

    /// The score of a usable output. `None` if its text is withheld.
    pub fn score(&self, cell: &Cell) -> Option<Score> {
        let run = self.run;
        let output = &run.outputs[cell];
        let turns = run.own_turns(cell)?;
        if let Some(traced) = &self.traced
            && !traced.contains(cell.condition.as_str())
        {
            return Some(Score::Null(Gap::Unmeasured));
        }
        Some(self.rule.score(&ScoredOutput {
            turns: &turns,
            conversation: output.conversation.as_deref(),
            text: output.text.as_deref()?,
            label: run.labels.get(&cell.case).map(String::as_str),
            label_conversation: run.label_conversations.get(&cell.case).map(Arc::as_ref),
        }))
    }
}

/// Only cases in play count, so that a pilot's scores do not change with later outputs.
fn traced_conditions(run: &Run) -> BTreeSet<&str> {
    let mut traced = BTreeSet::new();
    for (cell, output) in &run.outputs {
        let is_seen_whole = output.conversation.as_deref().is_some_and(is_transcript)
            || run.calls.contains_key(&CallSubject::Output(cell.clone()));
        if is_seen_whole && run.is_in_play(&cell.case) {
            traced.insert(cell.condition.as_str());
        }
    }
    traced
}

/// An answer with named fields shows no more of how it came about than a plain text does.
fn is_transcript(conversation: &Conversation) -> bool {
    conversation.fields.is_empty()
        || conversation.turns.len() > 1
        || tool_calls(&conversation.turns).next().is_some()
}

impl Metric {
    /// Whether it reads the turns before an output's answer, and the tools used in them.
    pub(crate) fn reads_tools(&self) -> bool {
        matches!(self.scorer.spec().source, ScoreSource::Turns { .. })
            || matches!(self.part, OutputPart::Tools | OutputPart::ToolResults)
    }
}
