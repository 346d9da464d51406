//! Setting a document in each format. Every text passes through its format's escaping exactly once.

mod html;
pub(super) mod latex;
mod markdown;

use sealbook_messages::tr;

pub(super) use self::latex::MAIN_MARK;
pub use self::markdown::fenced;
use super::document::{Block, Document, Float, SectionPlace};
use super::prose::ProseTopic;
use super::{ReportFormat, Venue, Written};

impl Document {
    /// Sets the document in one format. `stem` names its file, and any chart beside it.
    pub fn write(&self, format: ReportFormat, stem: &str, venue: &Venue) -> Written {
        let name = format!("{stem}.{}", format.extension());
        match format {
            ReportFormat::Html => Written {
                files: vec![(name, html::write(self))],
                notes: vec![],
            },
            ReportFormat::Markdown => {
                let (text, charts) = markdown::write(self, stem);
                let mut files = vec![(name, text)];
                files.extend(charts);
                Written {
                    files,
                    notes: vec![],
                }
            }
            ReportFormat::Latex => {
                let (text, notes) = latex::write(self, stem, venue);
                Written {
                    files: vec![(name, text)],
                    notes,
                }
            }
        }
    }

    /// For the formats that are read as they are: the abstract, then each section that has
    /// something in it.
    fn filled_sections(&self) -> Vec<(String, &[Block])> {
        let mut filled = Vec::new();
        if !self.summary.is_empty() {
            filled.push((ProseTopic::Abstract.title(), &self.summary[..]));
        }
        let mut letters = ('A'..='Z').map(String::from);
        for section in &self.sections {
            if section.blocks.is_empty() {
                continue;
            }
            let title = if section.place == SectionPlace::Appendix {
                let letter = letters.next().unwrap_or_default();
                tr!("paper-appendix", letter = letter, title = section.title)
            } else {
                section.title.clone()
            };
            filled.push((title, &section.blocks[..]));
        }
        filled
    }
}

/// How many tables and figures have had a caption.
#[derive(Default)]
struct Numbering([usize; 2]);

impl Numbering {
    fn next(&mut self, float: Float) -> usize {
        self.0[float as usize] += 1;
        self.0[float as usize]
    }
}
