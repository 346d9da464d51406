//! What a file may still unpack to. Compression, runs and dictionaries can each make a small file
//! huge, so each is counted before it is unpacked.

use parquet::file::metadata::ParquetMetaData;
use sealbook_ledger::{Problem, Result, bad_input, limits};

/// About what a value takes as text with its name, however few bits it is stored in.
const BYTES_PER_VALUE: u64 = 16;

#[derive(Default)]
pub struct UnpackBudget {
    /// The pages, decompressed.
    pub pages: Allowance,
    /// The texts, each as often as it occurs.
    pub texts: Allowance,
    values: Allowance,
}

/// Bytes that may add up to the limit on a file.
#[derive(Default)]
pub struct Allowance {
    spent: u64,
}

impl UnpackBudget {
    /// Nulls count too.
    pub fn spend_values(&mut self, count: u64) -> Result<()> {
        self.values.spend(count.saturating_mul(BYTES_PER_VALUE))
    }
}

impl Allowance {
    pub fn left(&self) -> u64 {
        limits::FILE_BYTES.saturating_sub(self.spent)
    }

    pub fn spend(&mut self, bytes: u64) -> Result<()> {
        if bytes > self.left() {
            return Err(too_large());
        }
        self.spent += bytes;
        Ok(())
    }
}

/// Refuses, without reading a page, a file that admits to being too large.
pub fn check_stated_size(metadata: &ParquetMetaData) -> Result<()> {
    let mut stated = UnpackBudget::default();
    for group in metadata.row_groups() {
        for chunk in group.columns() {
            stated
                .pages
                .spend(chunk.uncompressed_size().max(0) as u64)?;
            stated.spend_values(chunk.num_values().max(0) as u64)?;
        }
    }
    Ok(())
}

pub fn too_large() -> Problem {
    bad_input!("unpacked-too-large", limit = limits::FILE_BYTES >> 20)
}
