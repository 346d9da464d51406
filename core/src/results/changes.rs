//! The cases that a candidate fixed and broke, a page at a time.

use std::collections::BTreeMap;

use sealbook_import::content::Content;
use sealbook_ledger::MediaFiles;
use sealbook_media::with_descriptions;
use sealbook_messages::{code, excerpt, tr};
use sealbook_study::run::analysis::Score;
use sealbook_study::run::rating::{PartSelection, ShownContent, TurnKind};
use serde::{Deserialize, Serialize};

use super::exclusions::gap_name;
use super::{Analysis, ReplicateText, ResultsView, transcript};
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
    /// The images and clips of these cases.
    pub media: MediaFiles,
}

/// A case with its texts, and its scores under the baseline and a candidate.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ChangedCase {
    pub case: String,
    pub change: CaseChange,
    pub input: Option<ShownContent>,
    pub label: Option<ShownContent>,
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
    pub content: Option<ShownContent>,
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

impl ChangedCase {
    fn contents(&self) -> impl Iterator<Item = &ShownContent> {
        let replies = self.replies.iter().flatten();
        let outputs = replies.filter_map(|reply| reply.content.as_ref());
        self.input.iter().chain(&self.label).chain(outputs)
    }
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
        let mut changes = self.changes_in_pages(query, 10);
        let contents = changes.cases.iter().flat_map(ChangedCase::contents);
        let hashes = contents
            .flat_map(ShownContent::media)
            .map(|media| media.hash);
        changes.media = self.texts.media.only(hashes);
        changes
    }

    /// Without the images and clips themselves.
    pub(crate) fn changes_in_pages(&self, query: &ChangeQuery, size: usize) -> Changes {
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
            media: MediaFiles::default(),
        }
    }

    fn replies(&self, case: &str, condition: usize) -> &[ReplicateText] {
        let key = (case.to_owned(), self.design.conditions[condition].clone());
        self.texts.replies.get(&key).map_or(&[], Vec::as_slice)
    }

    /// Whether a case's id, input, options or outputs contain `search`, which is in lower case.
    fn mentions(&self, case: &String, pair: [usize; 2], search: &str) -> bool {
        let has_it = |text: &str| text.to_lowercase().contains(search);
        let replies = pair
            .into_iter()
            .flat_map(|condition| self.replies(case, condition));
        let outputs = replies.filter_map(|reply| reply.content.as_ref());
        let mut contents = self.texts.inputs.get(case).into_iter().chain(outputs);
        has_it(case)
            || self
                .texts
                .options
                .get(case)
                .is_some_and(|text| has_it(text))
            || contents.any(|content| has_it(&with_descriptions(&content.transcript())))
    }

    fn changed_case(&self, found: &CaseScores, metric: usize, pair: [usize; 2]) -> ChangedCase {
        let measure = &self.design.metrics[metric];
        let decimals = self.report.scale(&measure.name).decimals + 1;
        let written = |score| match score {
            Score::Value(value) => trimmed(fixed(value, decimals)),
            Score::Null(gap) => gap_name(gap),
        };
        let case = found.case;
        let input = self.texts.inputs.get(case);
        let everything = PartSelection::everything();
        let shown_output = |output: &Content| {
            ShownContent::of_turns(everything.of_output(output, input), TurnKind::Assistant)
        };
        let shown = |reply: &ReplicateText| {
            // A row holds a preference against the plan's baseline only, and none for the baseline
            // itself.
            let score = reply.scores.get(metric).filter(|_| !measure.is_preference);
            ShownReply {
                replicate: reply.replicate.clone(),
                score: score.copied().map(written),
                content: reply.content.as_ref().map(shown_output),
                has_failed: reply.has_failed,
            }
        };
        ChangedCase {
            case: case.clone(),
            change: found.change,
            input: input
                .map(|input| ShownContent::of_turns(everything.of_input(input), TurnKind::User)),
            label: self.texts.labels.get(case).map(|label| {
                ShownContent::of_turns(everything.of_reference(label), TurnKind::Assistant)
            }),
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
            let input = excerpt(&question_of(case.input.unwrap_or_default()), 60);
            [excerpt(&case.case, 60), before, after, input]
        };
        Some((title, TextTable::new(columns, cases.into_iter().map(row))))
    }
}

/// What a case asks, which in a conversation is the user's last turn.
fn question_of(mut input: ShownContent) -> String {
    let last_question = input
        .turns
        .iter()
        .rposition(|turn| turn.kind == TurnKind::User);
    if let Some(position) = last_question {
        input = input.turns.swap_remove(position).text.into();
    }
    transcript(&input)
}
