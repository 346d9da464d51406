//! Results with all that was asked about them, ready to be printed in any form.

use sealbook_core::checks::Explanation;
use sealbook_core::view::{Analysis, TextTable};
use sealbook_core::votes::{QuickOutcome, VoteDetail, VoteResults};
use sealbook_core::wording::tone::Tone;
use sealbook_messages::tr;
use sealbook_study::run::analysis::Verdict;
use serde_json::{Value, json};

use super::paragraphs;
use crate::blocks::{TerminalBlock, TerminalFormat};
use crate::terminal;

/// The results of a comparison or of an evaluated run.
pub struct Findings {
    /// The scores or votes, from which charts are drawn.
    pub outcome: QuickOutcome,
    /// What `--json` prints.
    pub json: Value,
    /// The verdict in a sentence.
    pub headline: String,
    /// The regression gate, if one was asked for.
    pub gate: Option<Explanation>,
    /// Slices, ranks and the like.
    answers: Vec<Explanation>,
    shows_all: bool,
    pub(super) is_made_up: bool,
    /// The table that leaves out each rater in turn, with its title.
    pub(super) without_raters: Option<(String, TextTable)>,
}

impl Findings {
    /// Each answer comes with its JSON key.
    pub(super) fn new(
        outcome: QuickOutcome,
        gate: Option<Explanation>,
        answers: Vec<(&str, Explanation)>,
        shows_all: bool,
    ) -> Self {
        let (mut json, headline) = match &outcome {
            QuickOutcome::Scores(analysis) => (
                json!(analysis.report.results),
                paragraphs::headline(analysis),
            ),
            QuickOutcome::Votes(results) => (
                json!(results),
                results.explain(VoteDetail::Leaders).sentence,
            ),
        };
        json["headline"] = json!(headline);
        if let Some(gate) = &gate {
            json["regression"] = gate.json.clone();
        }
        for (key, answer) in &answers {
            add_answer(&mut json, key, answer);
        }
        Self {
            outcome,
            json,
            headline,
            gate,
            answers: answers.into_iter().map(|(_, answer)| answer).collect(),
            shows_all,
            is_made_up: false,
            without_raters: None,
        }
    }

    /// Whether a run's verdict is to adopt a candidate, or the judge that it checks has passed.
    pub fn is_adopted(&self) -> bool {
        let QuickOutcome::Scores(analysis) = &self.outcome else {
            return false;
        };
        if let Some(check) = &analysis.report.instrument {
            return matches!(check.label, Some((Tone::Good, _)));
        }
        let gate = analysis.report.results.gate.as_ref();
        gate.is_some_and(|gate| gate.verdict == Verdict::Adopt)
    }

    /// What the command prints.
    pub fn text(&self) -> String {
        terminal::harmless(&TerminalFormat::Text.write_all(&self.blocks()))
    }

    /// The paragraphs, the text and the Markdown, for the work of one.
    pub fn in_every_form(&self) -> (Vec<TerminalBlock>, String, String) {
        let blocks = self.blocks();
        let written = |format: TerminalFormat| terminal::harmless(&format.write_all(&blocks));
        let text = written(TerminalFormat::Text);
        let markdown = written(TerminalFormat::Markdown);
        (blocks, text, markdown)
    }

    /// The paragraphs of that text, the regression gate's first.
    pub fn blocks(&self) -> Vec<TerminalBlock> {
        match &self.outcome {
            QuickOutcome::Scores(analysis) => self.blocks_of_scores(analysis),
            QuickOutcome::Votes(results) => self.blocks_of_votes(results),
        }
    }

    /// The tables of `--csv`, each with the stem of its file.
    pub fn tables(&self) -> Vec<(String, TextTable)> {
        let analysis = match &self.outcome {
            QuickOutcome::Scores(analysis) => analysis,
            QuickOutcome::Votes(results) => {
                let tables = results.spreadsheets().into_iter();
                return tables.map(|(stem, table)| (stem.into(), table)).collect();
            }
        };
        let mut tables = paragraphs::result_tables(analysis);
        if let Some((_, table)) = &self.without_raters {
            tables.push(("without-each-rater".to_owned(), table.clone()));
        }
        let before = self.gate.iter().chain(&analysis.report.instrument);
        for explanation in before.chain(&self.answers) {
            paragraphs::add_numbered(&mut tables, explanation);
        }
        tables
    }

    fn blocks_of_scores(&self, analysis: &Analysis) -> Vec<TerminalBlock> {
        let mut blocks = Vec::new();
        if self.is_made_up {
            blocks.push(TerminalBlock::Lines(vec![tr!("made-up")]));
        }
        let gate = self.gate.as_ref().map(paragraphs::faults_first);
        let before = gate.iter().chain(&analysis.report.instrument);
        blocks.extend(before.flat_map(TerminalBlock::all_of));
        blocks.extend(paragraphs::headline_blocks(analysis));
        blocks.extend(paragraphs::detail_blocks(analysis));
        // What a plan has named is reported whole.
        if analysis.report.results.assumed.is_some() {
            blocks = self.shortened(blocks);
        }
        if let Some((title, table)) = self.without_raters.clone() {
            blocks.push(TerminalBlock::Table(title, table));
        }
        blocks.extend(self.answers.iter().flat_map(TerminalBlock::all_of));
        blocks
    }

    fn blocks_of_votes(&self, results: &VoteResults) -> Vec<TerminalBlock> {
        let detail = if self.shows_all {
            VoteDetail::All
        } else {
            VoteDetail::Leaders
        };
        let gate = self.gate.iter().flat_map(TerminalBlock::all_of);
        let mut blocks = self.shortened(gate.collect());
        blocks.extend(TerminalBlock::all_of(&results.explain(detail)));
        if !self.shows_all && results.has_more_than_leaders() {
            blocks.push(TerminalBlock::Lines(vec![tr!("votes-more")]));
        }
        blocks
    }

    /// Without `--all`, only the start of each long table and list.
    fn shortened(&self, blocks: Vec<TerminalBlock>) -> Vec<TerminalBlock> {
        if self.shows_all {
            return blocks;
        }
        let blocks = blocks.into_iter();
        blocks.flat_map(TerminalBlock::shortened).collect()
    }
}

/// There can be slices by several columns, so they make a list.
fn add_answer(json: &mut Value, key: &str, answer: &Explanation) {
    if key == "slices" {
        let mut slices = json[key].as_array().cloned().unwrap_or_default();
        slices.push(answer.json.clone());
        json[key] = slices.into();
    } else {
        json[key] = answer.json.clone();
    }
}
