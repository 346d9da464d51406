//! What stands before the text: the packages, the venue's layout, and the title with its authors.

use sealbook_messages::tr;

use super::text::is_hangul;
use super::{LatexWriter, running_title};
use crate::report::Venue;
use crate::report::document::{Document, DocumentKind, Float};
use crate::report::prose::ProseTopic;

const PREAMBLE: &str = r"\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{times,amssymb,array,booktabs}
";

const ONE_COLUMN: &str = "\\usepackage[margin=1in]{geometry}\n";

const TWO_COLUMNS: &str = concat!(
    r"\usepackage[letterpaper,textwidth=6.75in,textheight=9in,columnsep=0.25in]{geometry}",
    r"\twocolumn"
);

const LINKS: &str = r"\usepackage[hidelinks,bookmarks=false]{hyperref}
\extrafloats{200}
\sloppy
";

impl LatexWriter {
    /// Makes a file that compiles of a document's body.
    pub(super) fn whole_file(&mut self, document: &Document, venue: &Venue, body: &str) -> String {
        let shows_authors = !venue.anonymous && !document.authors.is_empty();
        let title = self.title(document, shows_authors);
        let names = names();

        let mut packages = String::new();
        if body.contains(r"\begin{tikzpicture}") {
            packages += "\\usepackage{tikz}\n";
        }
        if [body, &title, &names]
            .iter()
            .any(|text| text.contains(is_hangul))
        {
            packages += "\\usepackage{kotex}\n";
        }
        let layout = if document.kind == DocumentKind::Paper {
            layout(venue, shows_authors)
        } else {
            ONE_COLUMN.to_owned()
        };
        format!(
            "{PREAMBLE}{packages}{LINKS}{layout}{names}\n\
             \\begin{{document}}\n{title}\n{body}\\end{{document}}\n"
        )
    }

    /// ICML's style has commands of its own for the title, and prints an error on the page for any
    /// that is missing.
    fn title(&mut self, document: &Document, shows_authors: bool) -> String {
        let title = self.escaper.text(&document.title);
        let mut authors: Vec<String> = document
            .authors
            .iter()
            .map(|author| self.escaper.text(author))
            .collect();
        if document.kind != DocumentKind::Paper {
            return format!("\\section*{{\\LARGE {title}}}\n");
        }
        if authors.is_empty() {
            authors.push(tr!("latex-anonymous"));
        }
        let running = self
            .escaper
            .text(&running_title::shortened(&document.title));
        let byline = if shows_authors {
            named_byline(&authors)
        } else {
            hidden_byline(&authors)
        };
        let authors = authors.join(r" \and ");
        // The style also takes a tall letter for a second line, so the running title is given no
        // height.
        format!(
            r"\ifdefined\icmltitle
  \icmltitlerunning{{\smash{{{running}}}}}
  \twocolumn[\icmltitle{{{title}}}
{byline}
\else
  \title{{\bfseries {title}}}\author{{{authors}}}\date{{}}\maketitle
\fi
"
        )
    }
}

/// The first of the venue's style files that is at hand, or else two columns of ICML's size.
fn layout(venue: &Venue, shows_authors: bool) -> String {
    let mut layout = TWO_COLUMNS.to_owned();
    for style in venue.styles().into_iter().rev() {
        // ICML's style hides the authors without this option, which another style may refuse. One
        // that is derived from ICML's reads the macro that the option defines.
        let load = match (shows_authors, style.starts_with("icml")) {
            (false, _) => r"\usepackage",
            (true, true) => r"\usepackage[accepted]",
            (true, false) => r"\def\isaccepted{1}\usepackage",
        };
        layout = format!("\\IfFileExists{{{style}.sty}}{{{load}{{{style}}}}}{{%\n{layout}}}");
    }
    format!("% {}\n{layout}\n", tr!("latex-style"))
}

/// Gives the abstract, tables and figures their names in the user's language.
fn names() -> String {
    let all = [
        ("abstract", ProseTopic::Abstract.title()),
        ("table", Float::Table.name()),
        ("figure", Float::Figure.name()),
    ];
    all.map(|(command, name)| format!("\\renewcommand{{\\{command}name}}{{{name}}}\n"))
        .concat()
}

/// Without the style's footnote, which needs affiliations and would say that the paper is in the
/// proceedings.
fn named_byline(authors: &[String]) -> String {
    let listed: Vec<String> = authors
        .iter()
        .map(|author| format!("\\icmlauthor{{{author}}}{{}}"))
        .collect();
    let listed = listed.join(r"\qquad");
    format!(
        r"  \begin{{icmlauthorlist}}{listed}\end{{icmlauthorlist}}\vskip 0.3in]
  % {}",
        tr!("latex-camera-ready")
    )
}

/// The style prints “Anonymous Authors” for these.
fn hidden_byline(authors: &[String]) -> String {
    let listed: String = authors
        .iter()
        .map(|author| format!("\\icmlauthor{{{author}}}{{own}}"))
        .collect();
    format!(
        r"  \begin{{icmlauthorlist}}{listed}\end{{icmlauthorlist}}
  \icmlaffiliation{{own}}{{}}\icmlcorrespondingauthor{{{}}}{{}}\vskip 0.3in]
  \printAffiliationsAndNotice{{}}",
        authors[0]
    )
}
