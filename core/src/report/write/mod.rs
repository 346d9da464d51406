//! Setting a document in each format. Every text passes through its format's escaping exactly once.

mod html;
pub(super) mod latex;
mod markdown;

use sealbook_messages::tr;

use super::document::{Block, Document, Float, SectionPlace};
use super::{ReportFormat, Venue, Written};

impl Document {
    pub fn write(&self, format: ReportFormat, stem: &str, venue: &Venue) -> Written {
        let (text, charts, notes) = match format {
            ReportFormat::Html => (html::write(self), vec![], vec![]),
            ReportFormat::Markdown => {
                let (text, charts) = markdown::write(self, stem);
                (text, charts, vec![])
            }
            ReportFormat::Latex => {
                let (text, notes) = latex::write(self, stem, venue);
                (text, vec![], notes)
            }
        };
        let own = (format!("{stem}.{}", format.extension()), text);
        Written {
            files: [own].into_iter().chain(charts).collect(),
            notes,
        }
    }

    /// For the formats that are read as they are: the abstract, then each section that has
    /// something in it.
    fn filled_sections(&self) -> Vec<(String, &[Block])> {
        let mut letters = ('A'..='Z').map(String::from);
        let sections = self
            .sections
            .iter()
            .filter(|own| !own.blocks.is_empty())
            .map(|own| match own.place {
                SectionPlace::Appendix => (
                    tr!(
                        "paper-appendix",
                        letter = letters.next().unwrap_or_default(),
                        title = own.title
                    ),
                    &own.blocks[..],
                ),
                _ => (own.title.clone(), &own.blocks[..]),
            });
        let summary = (!self.summary.is_empty()).then(|| {
            (
                super::prose::ProseTopic::Abstract.title(),
                &self.summary[..],
            )
        });
        summary.into_iter().chain(sections).collect()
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

pub(super) use latex::MAIN_MARK;
pub use markdown::fenced;
