//! The author's prose: one Markdown text, whose headings say where each passage goes.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};
use sealbook_import::Source;
use sealbook_ledger::{Problem, Result, bad_input, choices, limits, try_each};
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
    /// Each with its heading as the author wrote it.
    passages: Vec<(Option<ProseTopic>, String, Vec<Block>)>,
}

choices! {
    pub enum ProseTopic {
        Authors, Abstract, Introduction, Method, Results, Related, Limitations, Impact, Acknowledgements, References,
        Raters, Recruitment, Pay, Consent,
    }
}

/// Headings to start from.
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
    pub fn read(file: &Source) -> Result<Self> {
        // A PDF or an office document would otherwise be blamed on its encoding.
        if file.bytes.starts_with(b"%PDF") || file.bytes.starts_with(b"PK\x03\x04") {
            return Err(bad_input!("prose-not-text").at(&file.name));
        }
        // A table's remedy is a flag that the reports' commands lack.
        let is_empty = |problem: &Problem| problem.code == "file-empty";
        let text = file.text(None).map_err(|own| {
            if is_empty(&own) {
                own
            } else {
                bad_input!("prose-not-utf8")
            }
        });
        let text = text
            .map_err(|problem| problem.at(&file.name))?
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        // With a no-break space after its mark, a heading would quietly become a paragraph.
        Ok(Self {
            name: file.name.clone(),
            text: text.replace("#\u{a0}", "# "),
        })
    }

    pub(super) fn check_size(&self) -> Result<()> {
        match self.text.len() > limits::TEXT_BYTES {
            true => {
                Err(bad_input!("prose-too-long", limit = limits::TEXT_BYTES >> 20).at(&self.name))
            }
            false => Ok(()),
        }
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
        let mut passages = vec![(Some(ProseTopic::Introduction), String::new(), vec![])];
        for block in blocks {
            let own = heading(&block)
                .map(|(level, words)| (level, ProseTopic::of_heading(&words), words));
            let current = &mut passages.last_mut().expect("the introduction is there").2;
            match (own, block) {
                (Some((level, topic, words)), _)
                    if level == top || topic.is_some_and(ProseTopic::is_about_raters) =>
                {
                    passages.push((topic, words, vec![]));
                }
                (_, Block::Heading(level, content)) => {
                    current.push(Block::Heading(level - top, content))
                }
                (_, block) => current.push(block),
            }
        }
        Self {
            title,
            authors: vec![],
            passages,
        }
    }

    pub fn on(&self, topic: ProseTopic) -> Vec<Block> {
        self.passages
            .iter()
            .filter(|own| own.0 == Some(topic))
            .flat_map(|own| own.2.clone())
            .collect()
    }

    /// The sections under headings of the author's own, such as a discussion.
    pub fn further(&self) -> impl Iterator<Item = (String, Vec<Block>)> {
        self.passages
            .iter()
            .filter(|own| own.0.is_none())
            .map(|own| (own.1.clone(), own.2.clone()))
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
