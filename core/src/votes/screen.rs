//! What the app's screen of votes shows.

use sealbook_import::votes::{VoteOutline, VoteTable, tables_to_compare};
use sealbook_import::{Source, Table};
use sealbook_ledger::{Result, bad_input};
use serde::{Deserialize, Serialize};

use super::results::VoteResults;
use super::tables::VoteDetail;
use crate::checks::Tolerances;
use crate::explanation::Explanation;
use crate::quick::CompareOptions;

/// Files of votes: their results or what prevents them, and the choices that could settle that.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct VotesView {
    pub outline: VoteOutline,
    pub results: Result<ShownVotes>,
}

/// The results in words and tables.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ShownVotes {
    pub explanation: Explanation,
    pub systems: Vec<String>,
    /// Where it was stated or is evident.
    pub baseline: Option<String>,
    pub has_raters: bool,
    pub has_more_than_leaders: bool,
}

impl VotesView {
    /// Fails only for files that are no tables at all.
    pub fn new(files: &[Source], options: &CompareOptions, detail: VoteDetail) -> Result<Self> {
        let tables = tables_to_compare(files, &options.choices)?;
        let shown = |results: VoteResults| ShownVotes {
            systems: results.systems(),
            baseline: results.known_baseline().cloned(),
            has_raters: results.raters > 0,
            has_more_than_leaders: results.has_more_than_leaders(),
            explanation: Explanation {
                reading: results.reading.clone(),
                ..results.explain(detail)
            },
        };
        Ok(Self {
            outline: VoteOutline::new(&tables, &options.choices, &options.votes),
            results: results_of(tables, options).map(shown),
        })
    }
}

/// The regression gate on files of votes.
pub fn gate_of_files(
    files: &[Source],
    options: &CompareOptions,
    tolerances: &Tolerances,
) -> Result<Explanation> {
    results_of(tables_to_compare(files, &options.choices)?, options)?.gate(tolerances)
}

fn results_of(tables: Vec<Table>, options: &CompareOptions) -> Result<VoteResults> {
    let votes = VoteTable::read(&tables, &options.choices, &options.votes)?;
    drop(tables);
    VoteResults::new(votes.ok_or_else(|| bad_input!("votes-none"))?, options)
}
