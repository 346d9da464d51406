//! The real `sealbook` binary, run in scratch folders. All data is made up, but for the public set in `compare`.

mod agree;
mod compare;
mod fixtures;
mod folder;
mod harness;
mod rating;
mod refusals;
mod study;
mod verify;
