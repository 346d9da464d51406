//! Reports and papers, written from the ledger.

/// What a page can ask about a run's report.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Query {}
