//! The seam through which a host lends an import the files beside a table.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use sealbook_ledger::Result;

/// The folder in which a table lies. A path is as the table writes it.
pub trait TableFolder: Debug + Send + Sync + RefUnwindSafe {
    /// Whether a path names a file in the folder, or under it.
    fn has(&self, path: &str) -> bool;

    /// The file's bytes, or `None` if there is none. It must refuse a path that leads out of the
    /// folder, by a link too, and need not read past the limit for one image or clip.
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>>;
}
