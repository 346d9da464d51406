//! The real `sealbook` binary, run in scratch folders. All data is made up, but for the public set
//! in `compare`.

mod agree;
mod asking;
mod chat_notices;
mod chats;
mod claims;
mod compare;
mod crashes;
mod defaults;
mod drafts;
mod exports;
mod faults;
mod fixtures;
mod folder;
mod generate;
mod harness;
mod hostile;
mod imports;
mod instruments;
mod judge;
mod keeping;
mod merge;
#[cfg(unix)]
mod oversize;
mod overwrites;
mod persona;
mod rating;
mod recovery;
mod refusals;
mod reports;
mod research;
mod server;
mod services;
mod shapes;
mod sizing;
mod slices;
mod study;
mod surveys;
mod verdicts;
mod verify;
mod votes;
