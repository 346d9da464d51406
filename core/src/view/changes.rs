//! The cases that a candidate fixed and broke, a page at a time.

use std::collections::BTreeMap;

use sealbook_messages::{code, excerpt, tr};
use sealbook_study::run::analysis::Score;
use sealbook_study::wording::number::trimmed;
use serde::{Deserialize, Serialize};

use super::{Analysis, ReplicateText, ResultsView, TextTable};
use crate::view::verdict;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CaseChange {
    Broken,
    Fixed,
    /// In place of the two above, on a metric whose direction is not known.
    Lower,
    Higher,
    Same,
    LeftOut,
}

impl CaseChange {
    pub const ALL: [Self; 6] = [
        Self::Broken,
        Self::Fixed,
        Self::Lower,
        Self::Higher,
        Self::Same,
        Self::LeftOut,
    ];

    pub fn name(self) -> String {
        tr!("change", change = code(&self))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ChangeQuery {
    pub metric: usize,
    pub candidate: String,
    /// `None` shows the losses, then the gains.
    pub only: Option<CaseChange>,
    /// Looked for in ids, inputs and outputs, in any letter case.
    pub search: String,
    pub page: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    /// Of the cases that match the search.
    pub counts: BTreeMap<CaseChange, usize>,
    pub pages: usize,
    pub cases: Vec<ChangedCase>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ChangedCase {
    pub case: String,
    pub change: CaseChange,
    pub input: Option<String>,
    pub label: Option<String>,
    /// Those of a multiple-choice question.
    pub options: Option<String>,
    /// The baseline's, then the candidate's.
    pub scores: [String; 2],
    pub replies: [Vec<ShownReply>; 2],
}

/// One replicate's output, whole.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ShownReply {
    pub replicate: Option<String>,
    /// Its own score, where the case's is the mean of its replicates'.
    pub score: Option<String>,
    pub text: Option<String>,
    pub has_failed: bool,
}

impl ResultsView {
    /// What a loss and a gain on a metric are called.
    pub fn loss_and_gain(&self, metric: usize) -> [CaseChange; 2] {
        match self.knows_direction(&self.results.metrics[metric].name) {
            true => [CaseChange::Broken, CaseChange::Fixed],
            false => [CaseChange::Lower, CaseChange::Higher],
        }
    }
}

impl Analysis {
    /// The largest changes come first.
    pub fn changes(&self, query: &ChangeQuery) -> Changes {
        self.changes_in_pages(query, 10)
    }

    pub(super) fn changes_in_pages(&self, query: &ChangeQuery, size: usize) -> Changes {
        let Self {
            design,
            grid,
            texts,
            ..
        } = self;
        let candidate = design
            .conditions
            .iter()
            .position(|name| *name == query.candidate);
        let Some((candidate, metric)) = candidate.zip(design.metrics.get(query.metric)) else {
            return Changes::default();
        };
        let pair = [design.baseline, candidate];
        let replies = |case: &String| {
            let of_condition = |index: usize| {
                texts
                    .replies
                    .get(&(case.clone(), design.conditions[index].clone()))
            };
            pair.map(|index| of_condition(index).map(Vec::as_slice).unwrap_or_default())
        };
        let search = query.search.trim().to_lowercase();
        let matches = |case: &String| {
            if search.is_empty() {
                return true;
            }
            let asked = [Some(case), texts.inputs.get(case), texts.options.get(case)];
            let answered = replies(case)
                .into_iter()
                .flatten()
                .map(|reply| reply.text.as_ref());
            asked
                .into_iter()
                .chain(answered)
                .flatten()
                .any(|text| text.to_lowercase().contains(&search))
        };

        let [lost, gained] = self.report.loss_and_gain(query.metric);
        let mut counts = BTreeMap::new();
        let mut found = Vec::new();
        for (case, before, after) in grid
            .side_by_side(query.metric, pair.into())
            .filter(|(case, ..)| matches(&grid.cases[*case]))
        {
            let gain = before
                .value()
                .zip(after.value())
                .map(|(before, after)| metric.direction.gain(after - before));
            let change = match gain {
                None => CaseChange::LeftOut,
                Some(gain) if gain.abs() <= grid.noise(query.metric) => CaseChange::Same,
                Some(gain) if gain > 0.0 => gained,
                Some(_) => lost,
            };
            *counts.entry(change).or_default() += 1;
            if query
                .only
                .map_or(change < CaseChange::Same, |only| only == change)
            {
                found.push((
                    change,
                    gain.unwrap_or_default().abs(),
                    &grid.cases[case],
                    [before, after],
                ));
            }
        }
        found.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)).then(a.2.cmp(b.2)));

        let decimals = self.report.scale(&metric.name).decimals + 1;
        let written = |score| match score {
            Score::Value(value) => trimmed(sealbook_study::wording::number::fixed(value, decimals)),
            Score::Null(gap) => verdict::gap_name(gap),
        };
        let shown = |reply: &ReplicateText| ShownReply {
            replicate: reply.replicate.clone(),
            // A row holds a preference against the plan's baseline only, and none for the baseline
            // itself.
            score: reply
                .scores
                .get(query.metric)
                .filter(|_| !metric.is_preference)
                .map(|score| written(*score)),
            text: reply.text.clone(),
            has_failed: reply.has_failed,
        };
        let page = found
            .iter()
            .skip(query.page.saturating_mul(size))
            .take(size)
            .map(|&(change, _, case, scores)| ChangedCase {
                case: case.clone(),
                change,
                input: texts.inputs.get(case).cloned(),
                label: texts.labels.get(case).cloned(),
                options: texts.options.get(case).cloned(),
                scores: scores.map(written),
                replies: replies(case).map(|replies| replies.iter().map(&shown).collect()),
            });
        Changes {
            cases: page.collect(),
            counts,
            pages: found.len().div_ceil(size),
        }
    }

    /// The cases that a candidate made worst on the primary metric, under a title. `None` if it
    /// broke none, or if the primary metric or its direction is not known.
    pub fn broken_table(&self, candidate: &str) -> Option<(String, TextTable)> {
        if !self.report.knows_primary() {
            return None;
        }
        let Changes { counts, cases, .. } = self.changes(&ChangeQuery {
            metric: self.design.primary,
            candidate: candidate.to_owned(),
            only: Some(CaseChange::Broken),
            search: String::new(),
            page: 0,
        });
        let title = tr!(
            "heading-broken",
            candidate = candidate,
            shown = cases.len(),
            count = *counts.get(&CaseChange::Broken)?
        );
        let columns = [
            tr!("column-case"),
            self.report.results.baseline.clone(),
            candidate.to_owned(),
            tr!("column-input"),
        ];
        let row =
            |ChangedCase {
                 case,
                 scores: [before, after],
                 input,
                 ..
             }| { [case, before, after, excerpt(&input.unwrap_or_default(), 60)] };
        Some((title, TextTable::new(columns, cases.into_iter().map(row))))
    }
}

/// The start of a long text, with its line breaks, saying how much is left out.
pub(super) fn shortened(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => tr!(
            "text-shortened",
            text = &text[..end],
            more = text[end..].chars().count()
        ),
        None => text.to_owned(),
    }
}
