//! The general file formats: CSV, JSON, Parquet, workbooks and archives.

pub mod archive;
pub mod delimited;
pub mod documents;
pub mod frame;
mod header;
mod json_layouts;
pub mod json_rows;
pub mod parquet;
mod spaced;
pub mod summary;
pub mod unread;
pub mod workbook;
