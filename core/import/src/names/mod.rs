//! What the name of a column, a metric or a condition says about it.

pub mod baseline;
pub mod columns;
pub mod metric_names;
pub mod roles;
