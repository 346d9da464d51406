//! Reads from a paper's LaTeX source what a venue has rules about.

use super::pattern;
use super::pdf::Compiled;
use crate::report::prose::ProseTopic;

const ABBREVIATIONS: [&str; 10] = [
    "e.g", "i.e", "al", "vs", "cf", "fig", "sec", "eq", "approx", "resp",
];
const SELF_CITATION: &str = r"(?ix)
    \b(?:our|my)\s+(?:own\s+)?(?:previous|prior|earlier|recent|past|last)\s+
      (?:work|paper|stud(?:y|ies)|article|publication|research)
  | \b(?:we|I)\s+(?:have\s+|had\s+)?(?:previously|earlier|recently)\s+
      (?:show|shown|showed|found|reported|proposed|introduced|published|argued|demonstrated)
  | \b(?:we|I)\s+(?:have\s+)?
      (?:shown|showed|found|reported|proposed|introduced|argued|demonstrated)\s+
      (?:previously|elsewhere|in[\s~]+(?:\\cite|\{?\[|\())
  | \b(?:our|my)\s+(?:work|paper|study)[\s~]+(?:in[\s~]+)?(?:\\cite|\{?\[)
  | (?:우리|저희|저자들?|필자|본\s?연구진|본\s?연구팀)의?\s?(?:이전|선행|기존|지난|앞선)\s?(?:연구|논문)";

/// The words with which ICML's style heads later pages. `None` in a source that does not use it.
pub(super) fn page_head(source: &str) -> Option<String> {
    let argument = |command: &str| {
        let start = pattern(&format!(r"\\{command}\s*\{{")).find(source)?.end();
        Some(up_to_closing_brace(&source[start..]))
    };
    let head = argument("icmltitlerunning").or_else(|| argument("icmltitle"))?;
    let words = pattern(r"\\[a-zA-Z]+|[\\{}$]").replace_all(head, "");
    Some(words.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn up_to_closing_brace(text: &str) -> &str {
    let mut depth = 0;
    let mut letters = text.char_indices();
    while let Some((index, letter)) = letters.next() {
        match letter {
            '\\' => _ = letters.next(),
            '{' => depth += 1,
            '}' if depth == 0 => return &text[..index],
            '}' => depth -= 1,
            _ => {}
        }
    }
    text
}

pub(super) fn authors(source: &str, compiled: Option<&Compiled>) -> Vec<String> {
    let commands = pattern(concat!(
        r"\\(?:author|icmlauthor|icmlcorrespondingauthor)\s*",
        r"(?:\[[^\]]*\])?\{((?:[^{}]|\{[^{}]*\})*)",
    ));
    let written = commands
        .captures_iter(source)
        .map(|found| found[1].trim().to_owned());
    let mut named: Vec<String> = written
        .chain(compiled.map(|pdf| pdf.author.clone()))
        .collect();
    let stand_in =
        pattern(r"(?i)^(?:anonymous(?: authors?| submission| author\(s\))?|익명(?: 저자)?)?$");
    named.retain(|name| !stand_in.is_match(name));
    named.sort();
    named.dedup();
    named
}

/// The headings on a topic that have words below them.
pub(super) fn written_sections(source: &str, topic: ProseTopic) -> Vec<String> {
    let heading = pattern(r"\\section\*?\s*\{([^{}]*)\}");
    let commands = pattern(r"\\(?:label|hypertarget|end)\{[^{}]*\}|\\[a-zA-Z]+");
    let section_end = pattern(r"\\section|\\appendix|\\bibliography|\\begin\{thebibliography");

    let mut written = Vec::new();
    for found in heading.captures_iter(source) {
        if ProseTopic::of_heading(&found[1]) != Some(topic) {
            continue;
        }
        let rest = &source[found.get_match().end()..];
        let section = section_end.split(rest).next().unwrap_or_default();
        if commands
            .replace_all(section, "")
            .contains(char::is_alphabetic)
        {
            written.push(found[1].to_owned());
        }
    }
    written
}

pub(super) fn sentences(text: &str) -> usize {
    let words: Vec<&str> = text.split_whitespace().collect();
    let ends_one = |word: &&&str| {
        let closed = word.trim_end_matches(['}', ')', '”', '’', '\'', '"']);
        let stem = closed
            .trim_end_matches('.')
            .trim_start_matches(['(', '{'])
            .rsplit('~')
            .next()
            .unwrap_or_default()
            .to_lowercase();
        closed.ends_with(['.', '!', '?', '。']) && !ABBREVIATIONS.contains(&stem.as_str())
    };
    // The last word ends a sentence, with a full stop or without.
    words
        .split_last()
        .map_or(0, |(_, others)| 1 + others.iter().filter(ends_one).count())
}

pub(super) fn abstract_text(source: &str) -> Option<&str> {
    let (_, rest) = source.split_once(r"\begin{abstract}")?;
    let (text, _) = rest.split_once(r"\end{abstract}")?;
    Some(text)
}

/// The headings and commands that thank somebody.
pub(super) fn acknowledgements(source: &str) -> Vec<String> {
    let mut found = written_sections(source, ProseTopic::Acknowledgements);
    if let Some(command) = pattern(r"\\thanks\b|\\begin\{ack").find(source) {
        found.push(command.as_str().to_owned());
    }
    found
}

/// The phrases in which the authors cite themselves in the first person.
pub(super) fn self_citations(source: &str) -> Vec<String> {
    pattern(SELF_CITATION)
        .find_iter(source)
        .map(|found| found.as_str().to_owned())
        .collect()
}
