//! Across iterations: blocks, recorded intervals, tracks, the diagnose gate, and each candidate's
//! status.

mod blocks;
mod diagnosis;
mod intervals;
mod standing;
mod tracks;

pub use blocks::BARREN_BLOCKS;
pub use diagnosis::Diagnosis;
pub use intervals::{Pair, PairInterval};
pub use standing::RuleStanding;
pub use tracks::{Track, TrackEnding};
