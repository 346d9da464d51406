//! The general file formats: CSV, JSON, workbooks and archives.

pub mod archive;
pub mod delimited;
pub mod documents;
mod header;
mod json_layouts;
pub mod json_rows;
pub mod parquet;
mod spaced;
pub mod workbook;
