//! The parts that screens are made of. None knows of studies.

mod binding;
mod content;
mod display;
mod drop_zone;
mod inputs;
mod typed;

pub use binding::{Bindable, Binding};
pub use content::{Clips, ContentStage};
pub use display::*;
pub use drop_zone::DropZone;
pub use inputs::*;
pub use typed::listed;
