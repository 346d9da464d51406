//! A document apart from its format. Every string in it is plain text, which each writer escapes.

use std::rc::Rc;

use sealbook_ledger::MediaFiles;
use sealbook_messages::tr;
use sealbook_study::run::rating::ShownContent;

use crate::checks::{Explanation, TitledText};
use crate::results::transcript;
use crate::view::TextTable;
use crate::view::chart::{Chart, ChartData, Style};
use crate::wording::plan::Fact;
use crate::wording::tone::CheckLine;

pub(super) struct Document {
    pub kind: DocumentKind,
    pub title: String,
    pub authors: Vec<String>,
    /// The first lines: the evidence class, and whether the data is made up.
    pub notices: Vec<String>,
    /// The abstract.
    pub summary: Vec<Block>,
    pub sections: Vec<DocumentSection>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DocumentKind {
    /// In LaTeX it has the venue's two columns.
    Paper,
    Plain,
    /// For pasting into another document, so in LaTeX it has no preamble.
    Excerpt,
}

pub(super) struct DocumentSection {
    pub place: SectionPlace,
    /// Empty for none.
    pub title: String,
    /// With none, it is the author's to write. Only LaTeX, which is edited further, then keeps its
    /// heading.
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SectionPlace {
    Main,
    /// Unnumbered, and outside a page limit.
    Closing,
    Appendix,
}

#[derive(Clone)]
pub(super) enum Block {
    Paragraph(Vec<Inline>),
    /// Level 1 is the first below a section.
    Heading(usize, Vec<Inline>),
    /// With the first item's number, if they are numbered.
    List(Option<u64>, Vec<Vec<Block>>),
    Quote(Vec<Block>),
    Verbatim(String),
    Facts(Vec<Fact>),
    /// One with a caption is numbered.
    Table(Option<String>, TextTable),
    /// Each format draws it at its own width.
    Figure(String, Rc<dyn Fn(Style) -> Chart>),
    /// Inputs or outputs, side by side where the format can show them.
    Exhibits(Vec<Exhibit>),
}

/// An input or an output, whole.
#[derive(Clone)]
pub(super) struct Exhibit {
    pub title: String,
    pub content: ShownContent,
    /// Those of its images and clips that are small enough to embed.
    pub media: MediaFiles,
}

#[derive(Clone)]
pub(super) enum Inline {
    Text(String),
    Code(String),
    Strong(Vec<Inline>),
    Emphasis(Vec<Inline>),
    /// To a web or mail address.
    Link(String, Vec<Inline>),
    Break,
    /// “Table 2”, counted among those that Sealbook captions.
    Mention(Float, usize),
}

#[derive(Clone, Copy)]
pub(super) enum Float {
    Table,
    Figure,
}

impl Exhibit {
    /// Past this, a report would be too large to send.
    const EMBEDDED_BYTES: u64 = 4 << 20;

    pub fn new(title: String, content: ShownContent, files: &MediaFiles) -> Self {
        let mut bytes = 0;
        let mut embedded = Vec::new();
        for media in content.media() {
            if bytes + media.bytes <= Self::EMBEDDED_BYTES {
                bytes += media.bytes;
                embedded.push(media.hash);
            }
        }
        Self {
            title,
            content,
            media: files.only(embedded),
        }
    }

    /// For the formats that draw no chat: each as its title and its transcript.
    pub fn as_text(exhibits: &[Self]) -> Vec<Block> {
        let mut blocks = Vec::new();
        for exhibit in exhibits {
            blocks.push(Block::led(&exhibit.title, ""));
            blocks.push(Block::Verbatim(transcript(&exhibit.content)));
        }
        blocks
    }
}

impl Float {
    pub fn key(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Figure => "figure",
        }
    }

    pub fn name(self) -> String {
        tr!("paper-float", kind = self.key())
    }
}

impl Document {
    pub fn new(
        kind: DocumentKind,
        title: String,
        notices: Vec<String>,
        sections: Vec<DocumentSection>,
    ) -> Self {
        Self {
            kind,
            title,
            authors: vec![],
            notices,
            summary: vec![],
            sections,
        }
    }
}

impl DocumentSection {
    pub fn main(title: String, blocks: Vec<Block>) -> Self {
        Self {
            place: SectionPlace::Main,
            title,
            blocks,
        }
    }

    pub fn appendix(title: String, blocks: Vec<Block>) -> Self {
        Self {
            place: SectionPlace::Appendix,
            title,
            blocks,
        }
    }
}

impl Block {
    pub fn text(text: String) -> Self {
        Self::Paragraph(vec![Inline::Text(text)])
    }

    /// A paragraph that opens with a few words in bold.
    pub fn led(lead: &str, text: &str) -> Self {
        Self::Paragraph(vec![
            Inline::Strong(vec![Inline::Text(format!("{lead}."))]),
            Inline::Text(format!(" {text}")),
        ])
    }

    pub fn heading(title: String) -> Self {
        Self::Heading(1, vec![Inline::Text(title)])
    }

    pub fn bullets(items: impl IntoIterator<Item = String>) -> Option<Self> {
        let items: Vec<Vec<Self>> = items
            .into_iter()
            .map(|item| vec![Self::text(item)])
            .collect();
        (!items.is_empty()).then_some(Self::List(None, items))
    }

    pub fn table(caption: String, table: TextTable) -> Option<Self> {
        (!table.rows.is_empty()).then_some(Self::Table(Some(caption), table))
    }

    pub fn figure(caption: String, draw: impl Fn(Style) -> Chart + 'static) -> Self {
        Self::Figure(caption, Rc::new(draw))
    }

    pub fn of_explanation(explanation: &Explanation) -> Vec<Self> {
        let explanation = explanation.clone();
        let mut blocks = Vec::new();
        if let Some((_, label)) = &explanation.label {
            blocks.push(Self::led(label, &explanation.sentence));
        } else if !explanation.sentence.is_empty() {
            blocks.push(Self::text(explanation.sentence));
        }
        blocks.extend(Self::bullets(explanation.checks.iter().map(check_in_words)));
        blocks.extend(Self::bullets(
            [explanation.notes, explanation.reading].concat(),
        ));
        blocks.extend(explanation.passages.into_iter().flat_map(Self::of_passage));

        if let Some(figure) = explanation.figure {
            let caption = if matches!(figure, ChartData::Forest(_)) {
                tr!("caption-estimates")
            } else {
                figure.title()
            };
            blocks.push(Self::figure(caption, move |style| figure.draw(style)));
        }
        for titled in explanation.tables {
            blocks.extend(Self::table(titled.title, titled.table));
        }
        blocks
    }

    /// A table's cell is set as one line, so a text of several, such as a prompt, follows the
    /// tables instead.
    pub fn keeping_lines(explanation: &Explanation) -> Vec<Self> {
        let mut explanation = explanation.clone();
        let mut set_apart = Vec::new();
        let cells = explanation
            .tables
            .iter_mut()
            .flat_map(|titled| &mut titled.table.rows)
            .flatten();
        for cell in cells.filter(|cell| cell.trim().contains('\n')) {
            let number = set_apart.len() + 1;
            let text = std::mem::replace(cell, tr!("paper-text-below", number = number));
            set_apart.push(TitledText {
                title: tr!("paper-text", number = number),
                text,
            });
        }
        let mut blocks = Self::of_explanation(&explanation);
        blocks.extend(set_apart.into_iter().flat_map(Self::of_passage));
        blocks
    }

    fn of_passage(TitledText { title, text }: TitledText) -> [Self; 2] {
        [Self::heading(title), Self::Verbatim(text)]
    }

    /// Without markup, a block to a line or more.
    pub fn words(blocks: &[Self]) -> String {
        let words = |block: &Self| match block {
            Self::Paragraph(content) | Self::Heading(_, content) => {
                Inline::words_and_addresses(content)
            }
            Self::List(_, items) => items
                .iter()
                .map(|item| Self::words(item))
                .collect::<Vec<_>>()
                .join("\n"),
            Self::Quote(blocks) => Self::words(blocks),
            Self::Exhibits(exhibits) => Self::words(&Exhibit::as_text(exhibits)),
            Self::Verbatim(text) | Self::Figure(text, _) => text.clone(),
            Self::Facts(facts) => facts
                .iter()
                .map(|fact| format!("{}: {}\n", fact.name, fact.value))
                .collect(),
            Self::Table(caption, TextTable { columns, rows }) => {
                let rows = [columns].into_iter().chain(rows).map(|row| row.join(" | "));
                caption
                    .iter()
                    .cloned()
                    .chain(rows)
                    .collect::<Vec<_>>()
                    .join("\n")
            }
        };
        blocks.iter().map(words).collect::<Vec<_>>().join("\n")
    }
}

impl Inline {
    /// A link's address follows its words.
    pub fn words_and_addresses(content: &[Self]) -> String {
        let words = |inline: &Self| match inline {
            Self::Text(text) | Self::Code(text) => text.clone(),
            Self::Strong(inner) | Self::Emphasis(inner) => Self::words_and_addresses(inner),
            Self::Link(address, inner) => {
                format!("{} ({address})", Self::words_and_addresses(inner))
            }
            Self::Break => "\n".to_owned(),
            Self::Mention(float, number) => format!("{} {number}", float.name()),
        };
        content.iter().map(words).collect()
    }
}

fn check_in_words(line: &CheckLine) -> String {
    let heading = format!("{} {}", line.tone.mark(), line.title);
    if line.detail.is_empty() {
        heading
    } else {
        format!("{heading}: {}", line.detail)
    }
}
