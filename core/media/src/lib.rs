//! Images and audio: what they are, whether they are whole, and the same without their metadata.
//!
//! [`store`] checks a file, writes it again from only the parts that a decoder needs, and keeps the
//! result under its hash. What it returns is a [`Media`], whose text form stands for the file in
//! any cell, label or output.
//!
//! This crate must not know tables or studies, and it decodes no pixel and no sample.

#![warn(missing_docs)]

mod format;
mod formats;
mod reference;
mod storing;

pub use format::{Extent, MediaFormat};
pub use reference::{Media, with_data_addresses, with_descriptions, without_references};
pub use storing::{check, is_media, store};
