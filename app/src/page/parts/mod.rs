//! Pieces that several screens share, and that know of studies. None knows a screen.

pub mod calls;
pub mod choices;
pub mod explanation;
pub mod figure;
pub mod importer;
pub mod ledger;
pub mod navigation;
pub mod raters;
pub mod recovery;
