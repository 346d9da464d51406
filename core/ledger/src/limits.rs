//! The sizes beyond which input is refused. `docs/inputs.md` states them for users.

use crate::{Result, bad_input};

pub const FILE_BYTES: u64 = 512 << 20;
pub const ROWS: usize = 2_000_000;
pub const TEXT_BYTES: usize = 4 << 20;
pub const JSON_DEPTH: usize = 100;
pub const CONDITIONS: usize = 200;
pub const RATERS: usize = 200;
/// The distinct values of one rating scale.
pub const LEVELS: usize = 101;
pub const RESAMPLES: u32 = 1_000_000;
pub const SEEDS: usize = 100;
pub const RETRIES: u32 = 20;
pub const JUDGE_RUNS: u32 = 25;
pub const CONCURRENCY: u32 = 256;
/// What a host reads of one response. One past `TEXT_BYTES` is not kept.
pub const RESPONSE_BYTES: u64 = TEXT_BYTES as u64 + 1;
/// The largest integer that every JSON reader holds exactly.
pub const SAFE_INTEGER: u64 = 1 << 53;
/// Keeps means, differences and intervals of scores below `SAFE_INTEGER`.
pub const SCORE_MAGNITUDE: f64 = 1e15;

/// Hosts call this with a file's size before they read it.
pub fn check_file_size(name: &str, bytes: u64) -> Result<()> {
    if bytes > FILE_BYTES {
        return Err(bad_input!("file-too-large", limit = FILE_BYTES >> 20).at(name));
    }
    Ok(())
}
pub const SLICES: usize = 100;
/// The conditions of a leaderboard, each of which is tested against every other.
pub const RANKED: usize = 60;
