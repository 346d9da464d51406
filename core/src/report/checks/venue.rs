//! Paper: a LaTeX source and its PDF against what the venue asks.

use sealbook_import::Source;
use sealbook_ledger::{Result, bad_input};
use sealbook_messages::{some_of, tr};
use sealbook_study::wording::tone::{CheckLine, Tone};
use serde_json::json;

use super::pdf::Compiled;
use super::{CheckOutcome, pattern};
use crate::checks::Explanation;
use crate::report::prose::ProseTopic;
use crate::report::write::MAIN_MARK;
use crate::report::write::latex::running_title;
use crate::report::{MarkdownText, Venue};

const ABBREVIATIONS: [&str; 10] = [
    "e.g", "i.e", "al", "vs", "cf", "fig", "sec", "eq", "approx", "resp",
];
const SELF_CITATION: &str = r"(?ix)
    \b(?:our|my)\s+(?:own\s+)?(?:previous|prior|earlier|recent|past|last)\s+(?:work|paper|stud(?:y|ies)|article|publication|research)
  | \b(?:we|I)\s+(?:have\s+|had\s+)?(?:previously|earlier|recently)\s+(?:show|shown|showed|found|reported|proposed|introduced|published|argued|demonstrated)
  | \b(?:we|I)\s+(?:have\s+)?(?:shown|showed|found|reported|proposed|introduced|argued|demonstrated)\s+(?:previously|elsewhere|in[\s~]+(?:\\cite|\{?\[|\())
  | \b(?:our|my)\s+(?:work|paper|study)[\s~]+(?:in[\s~]+)?(?:\\cite|\{?\[)
  | (?:우리|저희|저자들?|필자|본\s?연구진|본\s?연구팀)의?\s?(?:이전|선행|기존|지난|앞선)\s?(?:연구|논문)";

/// One of the venue's rules. `holds` is `None` where it could not be checked.
struct VenueRule {
    key: &'static str,
    holds: Option<bool>,
    detail: String,
}

/// Without the PDF, the fonts and the pages are left unchecked.
pub fn check_venue(latex: &Source, venue: &Venue, pdf: Option<&Source>) -> Result<Explanation> {
    venue.check()?;
    let source = pattern(r"(?m)(^|[^\\])%.*$")
        .replace_all(&MarkdownText::read(latex)?.text, "$1")
        .into_owned();
    if !source.contains(r"\begin{document}") {
        return Err(bad_input!("venue-not-latex").at(&latex.name));
    }
    let compiled = pdf.map(Compiled::read).transpose()?;
    let found = rules(&source, venue, compiled.as_ref());
    let check = |VenueRule { key, holds, detail }: &VenueRule| CheckLine {
        tone: Tone::of(*holds),
        title: tr!(
            "venue-rule",
            rule = key,
            fewest = venue.abstract_sentences[0],
            most = venue.abstract_sentences[1],
            pages = venue.pages
        ),
        detail: detail.clone(),
    };
    let count = |holds| found.iter().filter(|rule| rule.holds == holds).count();
    let outcome = CheckOutcome {
        check: "paper",
        faults: count(Some(false)),
        is_incomplete: count(None) > 0,
        is_control_caught: catches_planted(&source, venue),
        sentence: tr!(
            "venue-sentence",
            kept = count(Some(true)),
            broken = count(Some(false)),
            unchecked = count(None)
        ),
        checks: found.iter().map(check).collect(),
        notes: Vec::from_iter(
            pattern(r"\\(?:input|include)\s*\{")
                .is_match(&source)
                .then(|| tr!("venue-inputs")),
        ),
        findings: found
            .iter()
            .map(|rule| json!({"rule": rule.key, "holds": rule.holds, "detail": rule.detail}))
            .collect(),
        ..CheckOutcome::default()
    };
    Ok(outcome.explanation())
}

/// Every rule must fail on a copy that breaks them all.
fn catches_planted(source: &str, venue: &Venue) -> bool {
    let faults = "\\author{Planted}\n\\section*{Acknowledgements}\nIn our previous work.\n";
    let head = format!("\\icmltitlerunning{{{}}}", "Planted ".repeat(40));
    let planted = format!(
        "{head}\\begin{{abstract}}\\end{{abstract}}{faults}{}",
        source.replace(r"\section", r"\paragraph")
    );
    let pages = venue.pages as usize + 1;
    let compiled = Compiled {
        pages,
        main_pages: Some(pages),
        other_fonts: ["Type3".to_owned()].into(),
        author: String::new(),
    };
    let strict = Venue {
        abstract_sentences: venue.abstract_sentences.map(|count| count.max(1)),
        ..venue.clone()
    };
    rules(&planted, &strict, Some(&compiled))
        .iter()
        .all(|rule| rule.holds == Some(false))
}

fn rules(source: &str, venue: &Venue, compiled: Option<&Compiled>) -> Vec<VenueRule> {
    let summary = source
        .split_once(r"\begin{abstract}")
        .and_then(|(_, rest)| rest.split_once(r"\end{abstract}"));
    let count = summary.map_or(0, |(text, _)| sentences(text));
    let [fewest, most] = venue.abstract_sentences;
    let rule = |key, holds, detail| VenueRule {
        key,
        holds: Some(holds),
        detail,
    };
    let none_of = |key, found: Vec<String>| {
        rule(
            key,
            found.is_empty(),
            if found.is_empty() {
                tr!("venue-none")
            } else {
                some_of(found)
            },
        )
    };
    let unchecked = |key| VenueRule {
        key,
        holds: None,
        detail: tr!("venue-no-pdf"),
    };
    let mut rules = vec![rule(
        "abstract",
        (fewest..=most).contains(&(count as u32)),
        tr!("venue-sentences", count = count),
    )];
    if let Some(head) = page_head(source) {
        let fits = running_title::fits(&head);
        rules.push(rule(
            "running_title",
            fits,
            tr!(
                "venue-running-title",
                fits = if fits { "yes" } else { "no" }
            ),
        ));
    }
    if venue.impact_statement {
        let is_written = !written_sections(source, ProseTopic::Impact).is_empty();
        rules.push(rule(
            "impact",
            is_written,
            tr!(
                "venue-impact",
                written = if is_written { "yes" } else { "no" }
            ),
        ));
    }
    if venue.anonymous {
        let cited = pattern(SELF_CITATION)
            .find_iter(source)
            .map(|found| found.as_str().to_owned())
            .collect();
        let thanks = pattern(r"\\thanks\b|\\begin\{ack")
            .find(source)
            .map(|found| found.as_str().to_owned());
        rules.extend([
            none_of("authors", authors(source, compiled)),
            none_of(
                "acknowledgements",
                written_sections(source, ProseTopic::Acknowledgements)
                    .into_iter()
                    .chain(thanks)
                    .collect(),
            ),
            none_of("self_citation", cited),
        ]);
    }
    if venue.type1_fonts {
        rules.push(compiled.map_or(unchecked("fonts"), |pdf| {
            none_of("fonts", pdf.other_fonts.iter().cloned().collect())
        }));
    }
    rules.push(compiled.map_or(unchecked("pages"), |pdf| {
        let detail = match pdf.main_pages {
            Some(main) => tr!("venue-pages", main = main, total = pdf.pages),
            None => tr!(
                "venue-pages-unmarked",
                total = pdf.pages,
                mark = format!("\\hypertarget{{{MAIN_MARK}}}{{}}")
            ),
        };
        rule(
            "pages",
            pdf.main_pages.unwrap_or(pdf.pages) <= venue.pages as usize,
            detail,
        )
    }));
    rules
}

/// The words with which ICML's style heads later pages. `None` in a source that does not use it.
fn page_head(source: &str) -> Option<String> {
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

fn authors(source: &str, compiled: Option<&Compiled>) -> Vec<String> {
    let commands = pattern(
        r"\\(?:author|icmlauthor|icmlcorrespondingauthor)\s*(?:\[[^\]]*\])?\{((?:[^{}]|\{[^{}]*\})*)",
    );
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
fn written_sections(source: &str, topic: ProseTopic) -> Vec<String> {
    let heading = pattern(r"\\section\*?\s*\{([^{}]*)\}");
    let commands = pattern(r"\\(?:label|hypertarget|end)\{[^{}]*\}|\\[a-zA-Z]+");
    let next = pattern(r"\\section|\\appendix|\\bibliography|\\begin\{thebibliography");
    let written = heading
        .captures_iter(source)
        .filter(|found| ProseTopic::of_heading(&found[1]) == Some(topic))
        .filter(|found| {
            let below = next
                .split(&source[found.get_match().end()..])
                .next()
                .unwrap_or_default();
            commands
                .replace_all(below, "")
                .contains(char::is_alphabetic)
        });
    written.map(|found| found[1].to_owned()).collect()
}

fn sentences(text: &str) -> usize {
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
