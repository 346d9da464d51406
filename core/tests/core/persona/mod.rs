//! Persona Lab. Scripts stand in for the model, the labeller and the raters throughout.

mod edits;
mod fixture;
pub mod harness;
mod iterations;
mod over_time;
mod real_chat;
mod requests;
mod secrecy;
mod selection;
