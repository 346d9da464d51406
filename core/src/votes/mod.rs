//! Files of pairwise votes: win rates, the Bradley–Terry ranking and who beat whom. Always
//! `exploratory`.

mod charts;
mod chosen;
mod gate;
mod results;
mod tables;
mod words;

use sealbook_import::votes::{VoteChoices, VoteTable};
use sealbook_import::{Expected, ImportPurpose, Source, Table, Upload, read_tables};
use sealbook_ledger::{Result, bad_input};
use sealbook_stats::Progress;

pub use self::results::VoteResults;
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
    stated: &VoteChoices,
    progress: Progress,
) -> Result<QuickOutcome> {
    let choices = &options.choices;
    let tables = tables_of(files.as_ref(), options)?;
    drop(files);
    if let Some(votes) = VoteTable::read(&tables, choices, stated)? {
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

/// Compares the votes in the files, which must hold some.
pub fn compare(
    files: &[Source],
    options: &CompareOptions,
    stated: &VoteChoices,
) -> Result<VoteResults> {
    let votes = VoteTable::read(&tables_of(files, options)?, &options.choices, stated)?;
    VoteResults::new(votes.ok_or_else(|| bad_input!("votes-none"))?, options)
}

fn tables_of(files: &[Source], options: &CompareOptions) -> Result<Vec<Table>> {
    if files.is_empty() {
        return Err(bad_input!("no-files"));
    }
    read_tables(files, ImportPurpose::Compare, &options.choices)
}
