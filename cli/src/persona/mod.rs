//! `sealbook persona`: from a chat to rules about one person.

mod cases;

use sealbook_core::Result;

#[derive(clap::Subcommand)]
pub enum Step {
    /// Cut a chat into scenes, and list one speaker's cases
    Cases(cases::Cases),
}

impl Step {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Cases(cases) => cases.run(),
        }
    }
}
