//! Files of pairwise votes: win rates, the Bradley–Terry ranking and who beat whom. Always
//! `exploratory`.

mod charts;
mod chosen;
mod gate;
mod results;
mod screen;
mod tables;
mod words;

use sealbook_import::votes::{VoteTable, tables_to_compare};
use sealbook_import::{Expected, ImportPurpose, Source, Upload};
use sealbook_ledger::Result;
use sealbook_stats::Progress;

pub use self::results::VoteResults;
pub use self::screen::{ShownVotes, VotesView, gate_of_files};
pub use self::tables::VoteDetail;
use crate::quick::{self, CompareOptions};
use crate::results::Analysis;

/// What a quick compare makes of its files.
pub enum QuickOutcome {
    Scores(Box<Analysis>),
    Votes(Box<VoteResults>),
}

/// Reads the files once, and compares the scores or the votes that they hold. Files that are handed
/// over are freed as soon as they are read.
pub fn compare_either(
    files: impl AsRef<[Source]>,
    options: &CompareOptions,
    progress: Progress,
) -> Result<QuickOutcome> {
    let choices = &options.choices;
    let tables = tables_to_compare(files.as_ref(), choices)?;
    drop(files);
    if let Some(votes) = VoteTable::read(&tables, choices, &options.votes)? {
        drop(tables);
        let results = VoteResults::new(votes, options)?;
        return Ok(QuickOutcome::Votes(results.into()));
    }
    let mut upload =
        Upload::of_tables(tables, ImportPurpose::Compare, choices, Expected::default())?;
    quick::name_conditions(&mut upload, options);
    let analysis = quick::analyse_upload(&upload, options, progress)?;
    Ok(QuickOutcome::Scores(analysis.into()))
}
