//! The general file formats: CSV, JSON, workbooks and archives.

pub mod archive;
pub mod delimited;
pub mod documents;
mod header;
pub mod json_rows;
pub mod parquet;
pub mod workbook;
