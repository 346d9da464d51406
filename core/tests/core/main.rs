//! The core through its public doors. All data here is made up, but for the public sets that `harness::public` reads.

mod blindness;
mod catalogue;
mod charts;
mod evidence;
mod false_alarms;
mod forgery;
mod gate;
mod harness;
mod messy_files;
mod oracle;
mod order;
mod plans;
mod published;
mod rating;
mod schema;
mod scoring;
mod sequences;
mod tables;
mod verify;
