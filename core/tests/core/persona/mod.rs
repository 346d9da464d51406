//! Persona Lab. Scripts stand in for the model, the labeller and the raters throughout.

pub mod bench;
mod edits;
mod fixture;
mod iterations;
mod over_time;
mod real_chat;
mod requests;
mod secrecy;
mod selection;
