//! The columns that say which votes are not independent: those on one prompt, or by one rater.

use sealbook_ledger::Result;
use sealbook_messages::tr;

use super::layout::{VoteHeader, VoteLayout, column};
use crate::choices::Choices;
use crate::names::roles::{ColumnRole, words};
use crate::table::{Row, Table};

/// Beside the usual names of a case's id.
const PROMPT_IDS: &str = "promptid instructionid queryid inputid problemid uid";
/// Beside the usual names of a rater.
const VOTERS: &str = "judgemodel judgeid judgename voter voterid user userid username evaluator \
    evaluatorid participant participantid reviewerid";
/// An id with one of these words is not that of a prompt.
const OTHER_IDS: &str = "model system run experiment a b 1 2 left right winner loser";
/// An id that begins so is that of two systems' meeting, and is taken only if there is no other.
const MEETINGS: &str = "battle match pair game comparison vote";

pub(super) struct GroupColumns {
    cluster: Option<usize>,
    rater: Option<usize>,
}

impl GroupColumns {
    pub fn find(table: &Table, layout: &VoteLayout, choices: &Choices) -> Result<Self> {
        let mut stated = Vec::new();
        for (name, &role) in &choices.roles {
            let position = column(table, name).map_err(|problem| problem.at(&table.name))?;
            stated.push((role, position));
        }
        let with_role = |wanted: ColumnRole| {
            let found = stated.iter().find(|(role, _)| *role == wanted);
            found.map(|&(_, position)| position)
        };

        let mut header = VoteHeader::new(table, choices);
        for taken in layout.sides.into_iter().chain(layout.winner_columns()) {
            header.keys[taken].clear();
        }
        let mut voters = ColumnRole::Rater
            .synonyms()
            .chain(VOTERS.split_whitespace());
        let rater =
            with_role(ColumnRole::Rater).or_else(|| voters.find_map(|name| header.position(name)));
        if let Some(rater) = rater {
            header.keys[rater].clear();
        }
        let cluster = [ColumnRole::Cluster, ColumnRole::Case, ColumnRole::Input]
            .into_iter()
            .find_map(with_role)
            .or_else(|| usual_cluster(table, &header));
        Ok(Self { cluster, rater })
    }

    pub fn cluster_of<'a>(&self, row: &'a Row) -> Option<&'a str> {
        Some(row.cell(self.cluster?).trim()).filter(|id| !id.is_empty())
    }

    /// MT-Bench writes a list of the judging model and its prompt, of which the model is the rater.
    pub fn rater_of<'a>(&self, row: &'a Row) -> Option<&'a str> {
        let cell = row.cell(self.rater?).trim();
        let listed = cell.strip_prefix("[\"").or_else(|| cell.strip_prefix("['"));
        let first = listed.and_then(|list| list.split(['"', '\'']).next());
        Some(first.unwrap_or(cell)).filter(|name| !name.is_empty())
    }

    pub fn notes(&self, table: &Table) -> Vec<String> {
        let mut notes = vec![match self.cluster {
            Some(column) => tr!("votes-note-cluster", column = table.columns[column]),
            None => tr!("votes-note-no-cluster"),
        }];
        if let Some(column) = self.rater {
            notes.push(tr!("votes-note-rater", column = table.columns[column]));
        }
        notes
    }
}

/// Of the columns that may name a vote's prompt, the one with the fewest values: a pair of outputs
/// has an id of its own, and is no more independent for that.
fn usual_cluster(table: &Table, header: &VoteHeader) -> Option<usize> {
    let mut clusters = ColumnRole::Cluster.synonyms();
    if let Some(column) = clusters.find_map(|name| header.position(name)) {
        return Some(column);
    }
    let counted = |column: usize| (count_values(table, column), column);
    // One text or one bare id on every row describes the file, and no prompt.
    let varies = |&(values, _): &(usize, usize)| values > 1;

    let ids = ColumnRole::Case.synonyms().filter(|name| *name != "id");
    let ids = ids.chain(PROMPT_IDS.split_whitespace());
    let ids = ids.filter_map(|name| header.position(name)).map(counted);
    let texts = ColumnRole::Input.synonyms();
    let texts = texts.filter_map(|name| header.position(name)).map(counted);
    let named = ids.chain(texts.filter(varies)).min();

    let is_id = |column: &usize| {
        let words = words(&table.columns[*column]);
        let is_other = |word: &str| words.iter().any(|present| present == word);
        !header.keys[*column].is_empty()
            && words.last().is_some_and(|word| word == "id")
            && !OTHER_IDS.split_whitespace().any(is_other)
    };
    let other_ids = (0..table.columns.len()).filter(is_id).map(counted);
    let is_of_meeting = |column: usize| {
        let mut names = MEETINGS.split_whitespace();
        names.any(|name| header.keys[column].starts_with(name))
    };
    let likeliest = |&(values, column): &(usize, usize)| (is_of_meeting(column), values);
    let (_, column) = named.or_else(|| other_ids.filter(varies).min_by_key(likeliest))?;
    Some(column)
}

/// By their checksums, which is near enough to choose by. A blank cell groups nothing, so each
/// counts as a value.
fn count_values(table: &Table, column: usize) -> usize {
    let filled = table
        .cells(column)
        .map(str::trim)
        .filter(|cell| !cell.is_empty());
    let mut checksums: Vec<u32> = filled
        .map(|cell| crc32fast::hash(cell.as_bytes()))
        .collect();
    let blanks = table.rows.len() - checksums.len();
    checksums.sort_unstable();
    checksums.dedup();
    checksums.len() + blanks
}
