//! Images and clips in an import: files beside a table, folders and archives of them, and data
//! addresses. Each is checked and stored, and its reference takes its place in the cell.
//!
//! Nothing is fetched, and no path leads out of its table's folder.

mod embedded;
pub(crate) mod folders;
pub(crate) mod given;
pub(crate) mod intake;
pub(crate) mod paths;

pub use embedded::take_embedded;
pub(crate) use embedded::take_with_paths;
pub use paths::{has_media_ending, has_table_ending, is_clutter};
