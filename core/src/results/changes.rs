//! The cases that a candidate fixed and broke, a page at a time.

use std::collections::BTreeMap;

use sealbook_messages::{code, excerpt, tr};
use sealbook_study::run::analysis::Score;
use serde::{Deserialize, Serialize};

use super::exclusions::gap_name;
use super::{Analysis, ReplicateText, ResultsView};
use crate::table::TextTable;
use crate::wording::number::{fixed, trimmed};

/// What a candidate did to the score of one case.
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
    /// Every kind of change, in the order in which cases are listed.
    pub const ALL: [Self; 6] = [
        Self::Broken,
        Self::Fixed,
        Self::Lower,
        Self::Higher,
        Self::Same,
        Self::LeftOut,
    ];

    /// The change in a word.
    pub fn name(self) -> String {
        tr!("change", change = code(&self))
    }
}

/// Which page of which changed cases to show.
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

/// One page of changed cases.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    /// Of the cases that match the search.
    pub counts: BTreeMap<CaseChange, usize>,
    pub pages: usize,
    pub cases: Vec<ChangedCase>,
}

/// A case with its texts, and its scores under the baseline and a candidate.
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

/// A case that a query found, before its texts are looked up.
struct CaseScores<'a> {
    case: &'a String,
    change: CaseChange,
    size: f64,
    /// The baseline's, then the candidate's.
    scores: [Score; 2],
}

impl ResultsView {
    /// What a loss and a gain on a metric are called.
    pub fn loss_and_gain(&self, metric: usize) -> [CaseChange; 2] {
        if self.knows_direction(&self.results.metrics[metric].name) {
            [CaseChange::Broken, CaseChange::Fixed]
        } else {
            [CaseChange::Lower, CaseChange::Higher]
        }
    }
}

impl Analysis {
    /// One page of the cases that a query finds. The largest changes come first.
    pub fn changes(&self, query: &ChangeQuery) -> Changes {
        self.changes_in_pages(query, 10)
    }

    pub(super) fn changes_in_pages(&self, query: &ChangeQuery, size: usize) -> Changes {
        let Self { design, grid, .. } = self;
        let candidate = design
            .conditions
            .iter()
            .position(|name| *name == query.candidate);
        let Some((candidate, metric)) = candidate.zip(design.metrics.get(query.metric)) else {
            return Changes::default();
        };
        let pair = [design.baseline, candidate];
        let search = query.search.trim().to_lowercase();
        let [lost, gained] = self.report.loss_and_gain(query.metric);

        let mut counts = BTreeMap::new();
        let mut found = Vec::new();
        for (case, before, after) in grid.side_by_side(query.metric, pair.into()) {
            let case = &grid.cases[case];
            if !search.is_empty() && !self.mentions(case, pair, &search) {
                continue;
            }
            let both = before.value().zip(after.value());
            let gain = both.map(|(before, after)| metric.direction.gain(after - before));
            let change = match gain {
                None => CaseChange::LeftOut,
                Some(gain) if gain.abs() <= grid.noise(query.metric) => CaseChange::Same,
                Some(gain) if gain > 0.0 => gained,
                Some(_) => lost,
            };
            *counts.entry(change).or_default() += 1;
            let is_wanted = match query.only {
                Some(only) => only == change,
                None => change < CaseChange::Same,
            };
            if is_wanted {
                found.push(CaseScores {
                    case,
                    change,
                    size: gain.unwrap_or_default().abs(),
                    scores: [before, after],
                });
            }
        }
        found.sort_by(|a, b| {
            a.change
                .cmp(&b.change)
                .then(b.size.total_cmp(&a.size))
                .then(a.case.cmp(b.case))
        });

        let page = found
            .iter()
            .skip(query.page.saturating_mul(size))
            .take(size);
        Changes {
            cases: page
                .map(|found| self.changed_case(found, query.metric, pair))
                .collect(),
            counts,
            pages: found.len().div_ceil(size),
        }
    }

    fn replies(&self, case: &str, condition: usize) -> &[ReplicateText] {
        let key = (case.to_owned(), self.design.conditions[condition].clone());
        self.texts.replies.get(&key).map_or(&[], Vec::as_slice)
    }

    /// Whether a case's id, input, options or outputs contain `search`, which is in lower case.
    fn mentions(&self, case: &String, pair: [usize; 2], search: &str) -> bool {
        let mut texts = vec![
            Some(case),
            self.texts.inputs.get(case),
            self.texts.options.get(case),
        ];
        for condition in pair {
            for reply in self.replies(case, condition) {
                texts.push(reply.text.as_ref());
            }
        }
        texts
            .into_iter()
            .flatten()
            .any(|text| text.to_lowercase().contains(search))
    }

    fn changed_case(&self, found: &CaseScores, metric: usize, pair: [usize; 2]) -> ChangedCase {
        let measure = &self.design.metrics[metric];
        let decimals = self.report.scale(&measure.name).decimals + 1;
        let written = |score| match score {
            Score::Value(value) => trimmed(fixed(value, decimals)),
            Score::Null(gap) => gap_name(gap),
        };
        let shown = |reply: &ReplicateText| {
            // A row holds a preference against the plan's baseline only, and none for the baseline
            // itself.
            let score = reply.scores.get(metric).filter(|_| !measure.is_preference);
            ShownReply {
                replicate: reply.replicate.clone(),
                score: score.copied().map(written),
                text: reply.text.clone(),
                has_failed: reply.has_failed,
            }
        };
        let case = found.case;
        ChangedCase {
            case: case.clone(),
            change: found.change,
            input: self.texts.inputs.get(case).cloned(),
            label: self.texts.labels.get(case).cloned(),
            options: self.texts.options.get(case).cloned(),
            scores: found.scores.map(written),
            replies: pair
                .map(|condition| self.replies(case, condition).iter().map(shown).collect()),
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
        let row = |case: ChangedCase| {
            let [before, after] = case.scores;
            let input = excerpt(&case.input.unwrap_or_default(), 60);
            [excerpt(&case.case, 60), before, after, input]
        };
        Some((title, TextTable::new(columns, cases.into_iter().map(row))))
    }
}
