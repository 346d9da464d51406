//! Words for plans and numbers.

pub mod calls;
pub mod event;
pub mod number;
pub mod plan;
pub mod tone;
