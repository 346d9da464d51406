//! What a venue asks of a paper. The defaults are those of a short paper for ICML.

use sealbook_import::Source;
use sealbook_ledger::{Result, bad_input};
use serde::{Deserialize, Serialize};

use super::MarkdownText;

/// The rules of a conference or journal, which shape the LaTeX and which the paper check applies.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Venue {
    /// The name of its LaTeX style file. Empty means any recent one of ICML's.
    pub style: String,
    /// The fewest and the most.
    pub abstract_sentences: [u32; 2],
    pub impact_statement: bool,
    /// No authors, acknowledgements or first-person self-citation.
    pub anonymous: bool,
    pub type1_fonts: bool,
    /// The most compiled pages before the impact statement, references and appendix.
    pub pages: u32,
}

const ICML_STYLES: [&str; 4] = ["icml2027", "icml2026", "icml2025", "icml2024"];

impl Default for Venue {
    fn default() -> Self {
        Self {
            style: String::new(),
            abstract_sentences: [4, 6],
            impact_statement: true,
            anonymous: true,
            type1_fonts: true,
            pages: 4,
        }
    }
}

impl Venue {
    /// Reads a venue's rules from a TOML file, and refuses those that make no sense.
    pub fn from_toml(file: &Source) -> Result<Self> {
        let unreadable = |error: toml::de::Error| {
            bad_input!("venue-unreadable", cause = error.to_string().trim_end())
        };
        let venue = toml::from_str::<Self>(&MarkdownText::read(file)?.text).map_err(unreadable);
        venue
            .and_then(|venue| venue.check().map(|()| venue))
            .map_err(|problem| problem.at(&file.name))
    }

    pub(super) fn check(&self) -> Result<()> {
        // The name goes into a LaTeX command as it is.
        let is_plain = |name: &&str| {
            name.bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        };
        if !self.styles().iter().all(is_plain) {
            return Err(bad_input!("venue-style", style = self.style));
        }
        let [fewest, most] = self.abstract_sentences;
        if fewest > most || self.pages == 0 {
            Err(bad_input!("venue-range"))
        } else {
            Ok(())
        }
    }

    /// The style files to look for, in order.
    pub(super) fn styles(&self) -> Vec<&str> {
        match self.style.trim().trim_end_matches(".sty") {
            "" => ICML_STYLES.to_vec(),
            name => vec![name],
        }
    }
}
