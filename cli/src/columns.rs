//! The flags that say what a table's columns are.

use sealbook_core::import::{Choices, Role};

#[derive(clap::Args)]
#[command(next_help_heading = "Columns (usual names need no flag)")]
pub struct Columns {
    /// The column of case ids
    #[arg(long, value_name = "COL")]
    case: Option<String>,
    /// The column that names each row's condition
    #[arg(long, value_name = "COL")]
    condition: Option<String>,
    /// The column that groups cases which are not independent
    #[arg(long, value_name = "COL")]
    cluster: Option<String>,
    /// The column that tells repeats of one case apart
    #[arg(long, value_name = "COL")]
    replicate: Option<String>,
    /// The column of inputs
    #[arg(long, value_name = "COL")]
    input: Option<String>,
    /// The column of outputs
    #[arg(long, value_name = "COL")]
    output: Option<String>,
    /// The column of right answers
    #[arg(long, value_name = "COL")]
    label: Option<String>,
    /// A column of scores to read; by default, every one that fits
    #[arg(long, value_name = "NAME")]
    metric: Vec<String>,
    /// A column to leave out
    #[arg(long, value_name = "COL")]
    ignore: Vec<String>,
    /// The files' text encoding, if it is not UTF-8 or marked UTF-16: euc-kr, windows-1252, …
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

impl From<Columns> for Choices {
    fn from(columns: Columns) -> Self {
        let named = [
            (columns.case, Role::Case),
            (columns.condition, Role::Condition),
            (columns.cluster, Role::Cluster),
            (columns.replicate, Role::Replicate),
            (columns.input, Role::Input),
            (columns.output, Role::Output),
            (columns.label, Role::Label),
        ];
        let ignored = columns.ignore.into_iter().map(|name| (name, Role::Ignore));
        let roles = named.into_iter().filter_map(|(name, role)| Some((name?, role))).chain(ignored).collect();
        Self { encoding: columns.encoding, roles, metrics: columns.metric }
    }
}
