//! How a long job reports its progress.

/// Receives the share of a long job that is done, from 0 to 1.
pub type Progress<'a> = &'a mut dyn FnMut(f64);
