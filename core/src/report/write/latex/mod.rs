//! LaTeX for pdflatex. It asks only for packages of TeX Live's recommended set, TikZ, and kotex
//! where there is Hangul.

mod blocks;
mod figure;
mod front;
pub(crate) mod running_title;
mod table;
mod text;

use sealbook_messages::tr;

use self::text::Escaper;
use super::Numbering;
use crate::report::Venue;
use crate::report::document::{Document, DocumentKind, DocumentSection, Float, SectionPlace};

/// Begins the name of each PDF destination in the part that counts towards a page limit.
pub(crate) const MAIN_MARK: &str = "main-text";

/// The source, with notes for the author.
pub(super) fn write(document: &Document, stem: &str, venue: &Venue) -> (String, Vec<String>) {
    let plain_stem = stem.replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
    let mut writer = LatexWriter {
        has_two_columns: document.kind != DocumentKind::Plain,
        is_counted: document.kind == DocumentKind::Paper,
        prefix: format!("sealbook-{plain_stem}"),
        ..LatexWriter::default()
    };
    let body = writer.body(document);
    let source = if document.kind == DocumentKind::Excerpt {
        format!("% {}\n{body}", tr!("latex-excerpt"))
    } else {
        writer.whole_file(document, venue, &body)
    };
    (source, Vec::from_iter(writer.escaper.note()))
}

#[derive(Default)]
struct LatexWriter {
    escaper: Escaper,
    numbering: Numbering,
    has_two_columns: bool,
    /// Whether what is being written counts towards a page limit.
    is_counted: bool,
    marks: usize,
    depth: usize,
    /// Begins each label. Excerpts that are pasted into one paper must not share any.
    prefix: String,
}

impl LatexWriter {
    fn body(&mut self, document: &Document) -> String {
        let mut body = String::new();
        for notice in &document.notices {
            let notice = self.escaper.text(notice);
            body += &format!("\\noindent\\emph{{{notice}}}\\par\\smallskip\n\n");
        }
        if !document.summary.is_empty() {
            let summary = self.blocks(&document.summary);
            body += &format!("\\begin{{abstract}}\n{summary}\n\\end{{abstract}}\n\n");
        }

        let mut place = SectionPlace::Main;
        for section in &document.sections {
            if place == SectionPlace::Main && section.place != SectionPlace::Main {
                body += &self.mark();
                self.is_counted = false;
            }
            if place != SectionPlace::Appendix && section.place == SectionPlace::Appendix {
                body += "\\appendix\n\\onecolumn\n";
                self.has_two_columns = false;
            }
            place = section.place;
            body += &self.section(section);
        }
        body
    }

    fn section(&mut self, section: &DocumentSection) -> String {
        let title = self.escaper.text(&section.title);
        let heading = if title.is_empty() {
            String::new()
        } else if section.place == SectionPlace::Closing {
            format!("\\section*{{{title}}}\n")
        } else {
            format!("\\section{{{title}}}\n")
        };
        let content = if section.blocks.is_empty() {
            format!("% {}", tr!("latex-yours"))
        } else {
            self.blocks(&section.blocks)
        };
        format!("{heading}{content}\n\n")
    }

    /// The paper check counts the pages up to the last of these. A float has one too, since it may
    /// drift.
    fn mark(&mut self) -> String {
        self.marks += 1;
        if self.is_counted {
            format!("\\hypertarget{{{MAIN_MARK}-{}}}{{}}%\n", self.marks)
        } else {
            String::new()
        }
    }

    fn caption(&mut self, float: Float, text: &str) -> String {
        let text = self.escaper.text(text);
        let number = self.numbering.next(float);
        let label = self.label(float, number);
        format!("\\caption{{{text}}}\\label{{{label}}}\n")
    }

    fn label(&self, float: Float, number: usize) -> String {
        format!("{}-{}-{number}", self.prefix, float.key())
    }
}
