//! The parts that screens are made of. None knows of studies.

mod bound;
mod display;
mod drop_zone;
mod inputs;

pub use bound::Binding;
pub use display::*;
pub use drop_zone::DropZone;
pub use inputs::*;
