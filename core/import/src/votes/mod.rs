//! Pairwise votes: two systems on each row, and which of them won.

mod columns;
mod layout;
mod meanings;
mod names;
mod outline;

use std::collections::BTreeMap;

use sealbook_ledger::{Problem, Result, bad_input, limits};
use sealbook_messages::tr;
use sealbook_stats::votes::{PairVote, VoteOutcome};
use serde::{Deserialize, Serialize};

use self::columns::GroupColumns;
use self::layout::VoteLayout;
pub use self::meanings::VoteMeaning;
use self::names::NameNumbers;
pub use self::outline::VoteOutline;
use crate::choices::Choices;
use crate::names::roles::ImportPurpose;
use crate::read;
use crate::table::{Source, Table};

/// What the user said about a table of votes, where its names and values leave it open.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct VoteChoices {
    /// The two columns that name the systems.
    pub sides: Option<[String; 2]>,
    /// The column that says who won.
    pub winner: Option<String>,
    /// By the value in that column.
    pub meanings: BTreeMap<String, VoteMeaning>,
}

/// The votes of one or more tables. The order of their rows is forgotten.
#[derive(Debug)]
pub struct VoteTable {
    /// Sorted.
    pub systems: Vec<String>,
    /// Sorted.
    pub raters: Vec<String>,
    /// Sorted, and so with each cluster's together.
    pub votes: Vec<PairVote>,
    /// How the columns were taken, and what was skipped.
    pub notes: Vec<String>,
}

impl VoteTable {
    /// Reads the tables as votes. `None` if none of them holds votes.
    pub fn read(tables: &[Table], choices: &Choices, stated: &VoteChoices) -> Result<Option<Self>> {
        let mut layouts = Vec::new();
        for table in tables {
            let layout = VoteLayout::find(table, choices, stated);
            layouts.push(layout.map_err(|problem| problem.at(&table.name))?);
        }
        let Some(with_votes) = layouts.iter().position(Option::is_some) else {
            return Ok(None);
        };
        let mut reader = VoteReader::default();
        for (table, layout) in tables.iter().zip(layouts) {
            let layout = layout.ok_or_else(|| {
                bad_input!("votes-beside-scores", other = tables[with_votes].name).at(&table.name)
            })?;
            reader.add(table, &layout, choices, stated)?;
        }
        Ok(Some(reader.finish()))
    }
}

/// Reads the files of a comparison, before it is known whether they hold scores or votes.
pub fn tables_to_compare(files: &[Source], choices: &Choices) -> Result<Vec<Table>> {
    if files.is_empty() {
        return Err(bad_input!("no-files"));
    }
    read::tables(files, ImportPurpose::Compare, choices)
}

/// Refuses tables of votes where scores are wanted, as their ids and times would be averaged.
pub(crate) fn refuse_as_scores(tables: &[Table], choices: &Choices) -> Result<()> {
    let holds_votes = |table: &&Table| {
        !matches!(
            VoteLayout::find(table, choices, &VoteChoices::default()),
            Ok(None)
        )
    };
    match tables.iter().find(holds_votes) {
        Some(table) => Err(bad_input!("votes-not-scores").at(&table.name)),
        None => Ok(()),
    }
}

/// Whether a problem is that votes were given where scores are wanted.
pub fn found_votes(problem: &Problem) -> bool {
    problem.code == "votes-not-scores"
}

/// The cluster of a vote that shares one with no other, until the votes are sorted.
const ALONE: u32 = u32::MAX;

/// A vote's cluster as the file names it. There may be as many as votes, and sorting them by a
/// checksum takes less time and room than a map would.
struct ClusterId<'a> {
    checksum: u32,
    text: &'a str,
    vote: u32,
}

#[derive(Default)]
struct VoteReader<'a> {
    systems: NameNumbers<'a>,
    cluster_ids: Vec<ClusterId<'a>>,
    raters: NameNumbers<'a>,
    votes: Vec<PairVote>,
    notes: Vec<String>,
}

impl<'a> VoteReader<'a> {
    fn add(
        &mut self,
        table: &'a Table,
        layout: &VoteLayout,
        choices: &Choices,
        stated: &VoteChoices,
    ) -> Result<()> {
        let groups = GroupColumns::find(table, layout, choices)?;
        let pairs = self.pairs(table, layout)?;
        let outcomes = meanings::outcomes(table, layout, &pairs, &self.systems, stated)?;

        let mut against_itself: usize = 0;
        self.votes.reserve(table.rows.len());
        for ((row, players), outcome) in table.rows.iter().zip(pairs).zip(outcomes) {
            if players[0] == players[1] {
                against_itself += 1;
                continue;
            }
            if let Some(text) = groups.cluster_of(row) {
                self.cluster_ids.push(ClusterId {
                    checksum: crc32fast::hash(text.as_bytes()),
                    text,
                    vote: self.votes.len() as u32,
                });
            }
            self.votes.push(PairVote {
                cluster: ALONE,
                rater: groups.rater_of(row).map(|name| self.raters.number(name)),
                players,
                outcome,
            });
        }

        let mut notes = vec![layout.note(table)];
        notes.extend(groups.notes(table));
        notes.extend(table.notes.iter().cloned());
        if against_itself > 0 {
            notes.push(tr!("votes-note-itself", count = against_itself));
        }
        for note in notes {
            self.notes.push(format!("{}: {note}", table.name));
        }
        Ok(())
    }

    /// The two systems of each row.
    fn pairs(&mut self, table: &'a Table, layout: &VoteLayout) -> Result<Vec<[u32; 2]>> {
        let mut pairs = Vec::with_capacity(table.rows.len());
        for row in &table.rows {
            let first = table.filled(row, layout.sides[0])?;
            let second = table.filled(row, layout.sides[1])?;
            pairs.push([self.systems.number(first), self.systems.number(second)]);
            if self.systems.len() > limits::CONDITIONS {
                let problem = bad_input!("votes-too-many-systems", limit = limits::CONDITIONS);
                return Err(problem.at(&table.place(row)));
            }
        }
        Ok(pairs)
    }

    /// Gives each vote that names a cluster its number, and counts those clusters.
    fn number_clusters(&mut self) -> u32 {
        let mut ids = std::mem::take(&mut self.cluster_ids);
        ids.sort_unstable_by_key(|id| (id.checksum, id.text));
        let mut count = 0;
        for cluster in ids.chunk_by(|a, b| a.checksum == b.checksum && a.text == b.text) {
            for id in cluster {
                self.votes[id.vote as usize].cluster = count;
            }
            count += 1;
        }
        count
    }

    fn finish(mut self) -> VoteTable {
        let clusters = self.number_clusters();
        self.notes.extend(self.systems.look_alikes());
        let mut has_met = vec![false; self.systems.len()];
        for player in self.votes.iter().flat_map(|vote| vote.players) {
            has_met[player as usize] = true;
        }
        let systems = self.systems.sorted(|system| has_met[system]);
        let raters = self.raters.sorted(|_| true);

        let mut votes = self.votes;
        for vote in &mut votes {
            vote.players = vote.players.map(|system| systems.place_of(system));
            vote.rater = vote.rater.map(|rater| raters.place_of(rater));
            if vote.players[0] > vote.players[1] {
                vote.players.reverse();
                vote.outcome = vote.outcome.map(VoteOutcome::turned);
            }
        }
        votes.sort_unstable();
        let alone = votes.iter_mut().filter(|vote| vote.cluster == ALONE);
        for (vote, cluster) in alone.zip(clusters..) {
            vote.cluster = cluster;
        }
        VoteTable {
            systems: systems.to_strings(),
            raters: raters.to_strings(),
            votes,
            notes: self.notes,
        }
    }
}
