//! A chart as the file that its name asks for.

use std::path::{Path, PathBuf};

use sealbook_core::Result;
use sealbook_core::view::chart::Chart;

use crate::outputs;

pub fn file(path: &Path, chart: Chart) -> Result<(PathBuf, Vec<u8>)> {
    outputs::check_ending(path, &["svg"])?;
    Ok((path.to_owned(), chart.svg.into_bytes()))
}
