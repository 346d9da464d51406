//! The author's prose: one Markdown text, whose headings say where each passage goes.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};
use sealbook_import::Source;
use sealbook_ledger::{Result, bad_input, choices, limits, try_each};
use sealbook_messages::{code, tr};
use serde::{Deserialize, Serialize};

use super::document::{Block, Inline};
use super::markup;
use super::references::{Reference, find};

/// A Markdown text, under the name that messages call it by.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct MarkdownText {
    pub name: String,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Prose {
    pub title: Option<String>,
    pub authors: Vec<String>,
    passages: Vec<ProsePassage>,
}

struct ProsePassage {
    /// `None` under a heading that Sealbook does not know.
    topic: Option<ProseTopic>,
    /// As the author wrote it.
    heading: String,
    blocks: Vec<Block>,
}

choices! {
    pub enum ProseTopic {
        Authors, Abstract, Introduction, Method, Results, Related, Limitations, Impact,
        Acknowledgements, References, Raters, Recruitment, Pay, Consent,
    }
}

/// Gives the headings from which an author can start the prose.
pub fn outline() -> String {
    let topics = [
        ProseTopic::Abstract,
        ProseTopic::Introduction,
        ProseTopic::Related,
        ProseTopic::Impact,
        ProseTopic::References,
    ];
    let headings: String = topics
        .iter()
        .map(|topic| format!("## {}\n\n", topic.title()))
        .collect();
    format!("<!-- {} -->\n\n{headings}", tr!("prose-outline"))
}

impl ProseTopic {
    pub fn title(self) -> String {
        tr!("paper-topic", topic = code(&self))
    }

    /// A heading counts in either language, with or without a number.
    pub fn of_heading(heading: &str) -> Option<Self> {
        let letters: String = heading
            .to_lowercase()
            .chars()
            .filter(|letter| letter.is_alphabetic())
            .collect();
        Some(match letters.strip_suffix('s').unwrap_or(&letters) {
            "author" | "저자" => Self::Authors,
            "abstract" | "초록" | "요약" => Self::Abstract,
            "introduction" | "서론" => Self::Introduction,
            "method" | "methodology" | "방법" | "연구방법" => Self::Method,
            "result" | "experiment" | "experimentsandresult" | "결과" | "실험" | "실험결과" => {
                Self::Results
            }
            "relatedwork" | "관련연구" => Self::Related,
            "limitation" | "한계" | "한계점" => Self::Limitations,
            "impactstatement" | "broaderimpact" | "사회적영향" => Self::Impact,
            "acknowledgement" | "acknowledgment" | "감사의글" | "사사" => {
                Self::Acknowledgements
            }
            "reference" | "bibliography" | "참고문헌" => Self::References,
            "humanevaluation" | "사람평가" => Self::Raters,
            "recruitment" | "모집" => Self::Recruitment,
            "pay" | "compensation" | "보수" => Self::Pay,
            "consent" | "동의" => Self::Consent,
            _ => return None,
        })
    }

    fn is_about_raters(self) -> bool {
        self > Self::Raters
    }
}

impl MarkdownText {
    /// Reads a UTF-8 text file, with its line endings made uniform.
    pub fn read(file: &Source) -> Result<Self> {
        // A PDF or an office document would otherwise be blamed on its encoding.
        if file.bytes.starts_with(b"%PDF") || file.bytes.starts_with(b"PK\x03\x04") {
            return Err(bad_input!("prose-not-text").at(&file.name));
        }
        let text = match file.text(None) {
            Ok(text) => text.replace("\r\n", "\n").replace('\r', "\n"),
            Err(problem) if problem.code == "file-empty" => return Err(problem.at(&file.name)),
            // A table's remedy is a flag that the reports' commands lack.
            Err(_) => return Err(bad_input!("prose-not-utf8").at(&file.name)),
        };
        // With a no-break space after its mark, a heading would quietly become a paragraph.
        Ok(Self {
            name: file.name.clone(),
            text: text.replace("#\u{a0}", "# "),
        })
    }

    pub(super) fn check_size(&self) -> Result<()> {
        if self.text.len() > limits::TEXT_BYTES {
            return Err(
                bad_input!("prose-too-long", limit = limits::TEXT_BYTES >> 20).at(&self.name),
            );
        }
        Ok(())
    }

    pub(super) fn line_at(&self, offset: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[..offset]).count() + 1
    }

    /// Each `{{key}}`, braces included. One in code is a prompt's own slot, and one in a comment is
    /// not shown.
    pub(super) fn citations(&self) -> Vec<(Range<usize>, &str)> {
        let mut quoted = markup::parser(&self.text).into_offset_iter().filter_map(
            |(event, range)| match event {
                Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => Some(range),
                Event::InlineHtml(_) | Event::End(TagEnd::HtmlBlock) => {
                    markup::is_comment(&self.text[range.clone()]).then_some(range)
                }
                _ => None,
            },
        );
        let mut next_quoted = quoted.next();
        let pattern = regex::Regex::new(r"\{\{([^{}\r\n]*)\}\}").expect("a valid pattern");
        let cited = pattern.find_iter(&self.text).filter(|found| {
            while next_quoted
                .as_ref()
                .is_some_and(|range| range.end <= found.start())
            {
                next_quoted = quoted.next();
            }
            next_quoted
                .as_ref()
                .is_none_or(|range| !range.contains(&found.start()))
        });
        cited
            .map(|found| {
                (
                    found.range(),
                    self.text[found.start() + 2..found.end() - 2].trim(),
                )
            })
            .collect()
    }

    fn filled(&self, references: &[Reference]) -> Result<String> {
        let cited = try_each(self.citations(), |(range, key)| {
            let place = || {
                tr!(
                    "prose-place",
                    file = self.name,
                    line = self.line_at(range.start)
                )
            };
            Ok((
                find(references, key).map_err(|problem| problem.at(&place()))?,
                range,
            ))
        })?;
        let mut filled = String::new();
        let mut from = 0;
        for (reference, range) in cited {
            filled += &self.text[from..range.start];
            filled += &markup::literal(&reference.text);
            from = range.end;
        }
        Ok(filled + &self.text[from..])
    }
}

impl Prose {
    pub fn read(draft: &MarkdownText, references: &[Reference]) -> Result<Self> {
        draft.check_size()?;
        let filled = draft.filled(references)?;
        let read = |markdown: &str| {
            markup::parse(markdown)
                .map(Self::of_blocks)
                .map_err(|problem| problem.at(&draft.name))
        };
        // Markdown joins a paragraph's lines, and here each is a name.
        let names = Block::words(&read(&markup::with_lines_kept(&filled))?.on(ProseTopic::Authors));
        let authors = names
            .lines()
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .map(str::to_owned)
            .collect();
        Ok(Self {
            authors,
            ..read(&filled)?
        })
    }

    fn of_blocks(mut blocks: Vec<Block>) -> Self {
        let title = take_title(&mut blocks);
        let top = blocks
            .iter()
            .filter_map(heading)
            .map(|(level, _)| level)
            .min()
            .unwrap_or_default();
        let mut passages = Vec::new();
        let mut current = ProsePassage {
            topic: Some(ProseTopic::Introduction),
            heading: String::new(),
            blocks: vec![],
        };
        for block in blocks {
            let Block::Heading(level, content) = block else {
                current.blocks.push(block);
                continue;
            };
            let heading = Inline::words_and_addresses(&content);
            let topic = ProseTopic::of_heading(&heading);
            if level == top || topic.is_some_and(ProseTopic::is_about_raters) {
                passages.push(current);
                current = ProsePassage {
                    topic,
                    heading,
                    blocks: vec![],
                };
            } else {
                current.blocks.push(Block::Heading(level - top, content));
            }
        }
        passages.push(current);
        Self {
            title,
            authors: vec![],
            passages,
        }
    }

    pub fn on(&self, topic: ProseTopic) -> Vec<Block> {
        self.passages
            .iter()
            .filter(|passage| passage.topic == Some(topic))
            .flat_map(|passage| passage.blocks.clone())
            .collect()
    }

    /// The sections under headings of the author's own, such as a discussion.
    pub fn further(&self) -> impl Iterator<Item = (String, Vec<Block>)> {
        self.passages
            .iter()
            .filter(|passage| passage.topic.is_none())
            .map(|passage| (passage.heading.clone(), passage.blocks.clone()))
    }
}

/// A title is a first line that is the only heading of level 1, and names no section.
fn take_title(blocks: &mut Vec<Block>) -> Option<String> {
    let (level, title) = heading(blocks.first()?)?;
    let is_alone = blocks[1..]
        .iter()
        .filter_map(heading)
        .all(|(level, _)| level > 1);
    (level == 1 && is_alone && ProseTopic::of_heading(&title).is_none()).then(|| {
        blocks.remove(0);
        title
    })
}

fn heading(block: &Block) -> Option<(usize, String)> {
    match block {
        Block::Heading(level, content) => Some((*level, Inline::words_and_addresses(content))),
        _ => None,
    }
}
