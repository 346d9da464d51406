//! LaTeX for pdflatex. It asks only for packages of TeX Live's recommended set, TikZ, and kotex
//! where there is Hangul.

mod figure;
pub(crate) mod running_title;
mod table;
mod text;

use sealbook_messages::tr;

use self::text::{Escaper, is_hangul};
use super::Numbering;
use crate::report::Venue;
use crate::report::document::{
    Block, Document, DocumentKind, DocumentSection, Float, Inline, SectionPlace,
};
use crate::report::prose::ProseTopic;

/// Begins the name of each PDF destination in the part that counts towards a page limit.
pub(crate) const MAIN_MARK: &str = "main-text";
/// LaTeX refuses lists nested deeper.
const DEEPEST_LIST: usize = 4;
const TIGHT: &str = r"\setlength{\itemsep}{0pt}\setlength{\parskip}{1pt}";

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

/// With notes for the author.
pub(super) fn write(document: &Document, stem: &str, venue: &Venue) -> (String, Vec<String>) {
    let is_paper = document.kind == DocumentKind::Paper;
    let mut writer = LatexWriter {
        has_two_columns: document.kind != DocumentKind::Plain,
        is_counted: is_paper,
        prefix: format!(
            "sealbook-{}",
            stem.replace(|letter: char| !letter.is_ascii_alphanumeric(), "")
        ),
        ..LatexWriter::default()
    };
    let body = writer.body(document);
    let whole = match document.kind {
        DocumentKind::Excerpt => format!("% {}\n{body}", tr!("latex-excerpt")),
        _ => {
            let shows_authors = !venue.anonymous && !document.authors.is_empty();
            let title = writer.title(document, shows_authors);
            let names = names();
            let has = |all: &[&String]| all.iter().any(|text| text.contains(is_hangul));
            let packages = [
                body.contains(r"\begin{tikzpicture}")
                    .then_some("\\usepackage{tikz}\n"),
                has(&[&body, &title, &names]).then_some("\\usepackage{kotex}\n"),
            ];
            let packages: String = packages.into_iter().flatten().collect();
            let layout = if is_paper {
                layout(venue, shows_authors)
            } else {
                "\\usepackage[margin=1in]{geometry}\n".to_owned()
            };
            format!(
                "{PREAMBLE}{packages}{LINKS}{layout}{names}\n\
                 \\begin{{document}}\n{title}\n{body}\\end{{document}}\n"
            )
        }
    };
    (whole, writer.escaper.note().into_iter().collect())
}

const PREAMBLE: &str = r"\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{times,amssymb,array,booktabs}
";

const TWO_COLUMNS: &str = concat!(
    r"\usepackage[letterpaper,textwidth=6.75in,textheight=9in,columnsep=0.25in]{geometry}",
    r"\twocolumn"
);

const LINKS: &str = r"\usepackage[hidelinks,bookmarks=false]{hyperref}
\extrafloats{200}
\sloppy
";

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

impl LatexWriter {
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

    fn body(&mut self, document: &Document) -> String {
        let notice = |notice: &String| {
            format!(
                "\\noindent\\emph{{{}}}\\par\\smallskip\n\n",
                self.escaper.text(notice)
            )
        };
        let mut body: String = document.notices.iter().map(notice).collect();
        if !document.summary.is_empty() {
            body += &format!(
                "\\begin{{abstract}}\n{}\n\\end{{abstract}}\n\n",
                self.blocks(&document.summary)
            );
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
        let DocumentSection {
            place,
            title,
            blocks,
        } = section;
        let heading = match (place, self.escaper.text(title)) {
            (_, title) if title.is_empty() => title,
            (SectionPlace::Closing, title) => format!("\\section*{{{title}}}\n"),
            (_, title) => format!("\\section{{{title}}}\n"),
        };
        let content = if blocks.is_empty() {
            format!("% {}", tr!("latex-yours"))
        } else {
            self.blocks(blocks)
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
        format!(
            "\\caption{{{text}}}\\label{{{}-{}-{number}}}\n",
            self.prefix,
            float.key()
        )
    }

    fn blocks(&mut self, blocks: &[Block]) -> String {
        blocks
            .iter()
            .map(|block| self.block(block))
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            Block::Paragraph(content) => match content.first() {
                Some(Inline::Strong(_)) if self.depth == 0 => {
                    format!("\\smallskip\\noindent {}", self.inlines(content))
                }
                _ => self.inlines(content),
            },
            Block::Heading(level, content) => {
                format!(
                    "\\{}{{{}}}",
                    if *level == 1 {
                        "subsection"
                    } else {
                        "subsubsection"
                    },
                    self.inlines(content)
                )
            }
            Block::List(first, items) => self.nested("itemize", |writer| {
                let item = |(item, index): (&Vec<Block>, u64)| {
                    let number = first
                        .map(|first| format!("[{}.]", first + index))
                        .unwrap_or_default();
                    format!("\\item{number} {}", writer.blocks(item))
                };
                let items = items
                    .iter()
                    .zip(0..)
                    .map(item)
                    .collect::<Vec<_>>()
                    .join("\n");
                format!("{TIGHT}\n{items}")
            }),
            Block::Quote(inner) => self.nested("quote", |writer| writer.blocks(inner)),
            // Escaped like any text, since a real verbatim would end where the text says so.
            Block::Verbatim(text) => self.nested("quote", |writer| {
                let lines: String = text
                    .lines()
                    .map(|line| format!("\\mbox{{}}{}\\par\n", writer.escaper.line(line)))
                    .collect();
                format!(
                    "{{\\small\\ttfamily\\raggedright\\setlength{{\\parskip}}{{0pt}}\n{lines}}}"
                )
            }),
            Block::Facts(facts) => self.nested("description", |writer| {
                let mut text = |text: &str| writer.escaper.text(text);
                let facts = facts
                    .iter()
                    .map(|fact| format!("\\item[{}:] {}\n", text(&fact.name), text(&fact.value)));
                format!("{TIGHT}\n{}", facts.collect::<String>().trim_end())
            }),
            Block::Table(caption, table) => self.table(caption.as_deref(), table),
            Block::Figure(caption, draw) => self.figure(caption, &**draw),
        }
    }

    /// Past the deepest list, the content joins the one around it.
    fn nested(&mut self, environment: &str, content: impl FnOnce(&mut Self) -> String) -> String {
        self.depth += 1;
        let content = content(self);
        self.depth -= 1;
        match self.depth {
            DEEPEST_LIST.. => content,
            _ => format!("\\begin{{{environment}}}\n{content}\n\\end{{{environment}}}"),
        }
    }

    fn inlines(&mut self, content: &[Inline]) -> String {
        let inline = |inline: &Inline| match inline {
            Inline::Text(text) => self.escaper.text(text),
            Inline::Code(text) => format!("\\texttt{{{}}}", self.escaper.text(text)),
            Inline::Strong(inner) => format!("\\textbf{{{}}}", self.inlines(inner)),
            Inline::Emphasis(inner) => format!("\\emph{{{}}}", self.inlines(inner)),
            Inline::Link(address, inner) => format!(
                "\\href{{{}}}{{{}}}",
                text::address(address),
                self.inlines(inner)
            ),
            Inline::Break => "\\leavevmode\\newline{}".to_owned(),
            Inline::Mention(float, number) => {
                format!(
                    "{}~\\ref{{{}-{}-{number}}}",
                    float.name(),
                    self.prefix,
                    float.key()
                )
            }
        };
        content.iter().map(inline).collect()
    }
}
