//! The paper check: a LaTeX source and its PDF against what the venue asks.

use sealbook_import::Source;
use sealbook_ledger::{Result, bad_input, choices};
use serde::{Deserialize, Serialize};

use super::pdf::Compiled;
use super::{CheckFindings, ReportCheck, latex_source, pattern};
use crate::report::prose::ProseTopic;
use crate::report::write::latex::running_title;
use crate::report::{MarkdownText, Venue};

/// Says how a paper stands to each of a venue's rules.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct VenueFindings {
    pub venue: Venue,
    pub rules: Vec<CheckedRule>,
    /// Whether the source pulls in other files, which are not checked.
    pub includes_files: bool,
}

/// One of the venue's rules, with what was found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckedRule {
    pub rule: VenueRule,
    /// `None` where it could not be checked.
    pub holds: Option<bool>,
    pub evidence: VenueEvidence,
}

choices! {
    /// Names something that a venue can ask of a paper.
    pub enum VenueRule {
        Abstract, RunningTitle, Impact, Authors, Acknowledgements, SelfCitation, Fonts, Pages,
    }
}

/// What a venue's rule was judged by.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum VenueEvidence {
    Sentences(usize),
    RunningTitle {
        fits: bool,
    },
    Impact {
        is_written: bool,
    },
    /// What the paper has that the rule forbids.
    Forbidden(Vec<String>),
    /// `main` is `None` in a PDF that does not mark its main text.
    Pages {
        main: Option<usize>,
        total: usize,
    },
    NoPdf,
}

/// Checks a paper against a venue's rules. Without the PDF, the fonts and the pages are left
/// unchecked.
pub fn venue_check(latex: &Source, venue: &Venue, pdf: Option<&Source>) -> Result<ReportCheck> {
    venue.check()?;
    let text = MarkdownText::read(latex)?.text;
    let comment = pattern(r"(?m)(^|[^\\])%.*$");
    let source = comment.replace_all(&text, "$1");
    if !source.contains(r"\begin{document}") {
        return Err(bad_input!("venue-not-latex").at(&latex.name));
    }

    let compiled = pdf.map(Compiled::read).transpose()?;
    let findings = VenueFindings {
        venue: venue.clone(),
        rules: rules(&source, venue, compiled.as_ref()),
        includes_files: pattern(r"\\(?:input|include)\s*\{").is_match(&source),
    };
    Ok(ReportCheck::new(
        CheckFindings::Paper(findings),
        catches_planted(&source, venue),
    ))
}

impl VenueFindings {
    /// Counts the rules that hold, that are broken, or with `None` that are unchecked.
    pub(super) fn count(&self, holds: Option<bool>) -> usize {
        self.rules.iter().filter(|rule| rule.holds == holds).count()
    }
}

impl VenueRule {
    fn judged(self, holds: bool, evidence: VenueEvidence) -> CheckedRule {
        CheckedRule {
            rule: self,
            holds: Some(holds),
            evidence,
        }
    }

    fn forbidding(self, found: Vec<String>) -> CheckedRule {
        self.judged(found.is_empty(), VenueEvidence::Forbidden(found))
    }

    fn unchecked(self) -> CheckedRule {
        CheckedRule {
            rule: self,
            holds: None,
            evidence: VenueEvidence::NoPdf,
        }
    }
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

fn rules(source: &str, venue: &Venue, compiled: Option<&Compiled>) -> Vec<CheckedRule> {
    let count = latex_source::abstract_text(source).map_or(0, latex_source::sentences);
    let [fewest, most] = venue.abstract_sentences;
    let is_in_range = (fewest..=most).contains(&(count as u32));
    let mut rules = vec![VenueRule::Abstract.judged(is_in_range, VenueEvidence::Sentences(count))];

    if let Some(head) = latex_source::page_head(source) {
        let fits = running_title::fits(&head);
        rules.push(VenueRule::RunningTitle.judged(fits, VenueEvidence::RunningTitle { fits }));
    }
    if venue.impact_statement {
        let is_written = !latex_source::written_sections(source, ProseTopic::Impact).is_empty();
        rules.push(VenueRule::Impact.judged(is_written, VenueEvidence::Impact { is_written }));
    }
    if venue.anonymous {
        rules.extend([
            VenueRule::Authors.forbidding(latex_source::authors(source, compiled)),
            VenueRule::Acknowledgements.forbidding(latex_source::acknowledgements(source)),
            VenueRule::SelfCitation.forbidding(latex_source::self_citations(source)),
        ]);
    }
    if venue.type1_fonts {
        rules.push(match compiled {
            Some(pdf) => VenueRule::Fonts.forbidding(pdf.other_fonts.iter().cloned().collect()),
            None => VenueRule::Fonts.unchecked(),
        });
    }
    rules.push(match compiled {
        Some(pdf) => {
            let fits = pdf.main_pages.unwrap_or(pdf.pages) <= venue.pages as usize;
            VenueRule::Pages.judged(
                fits,
                VenueEvidence::Pages {
                    main: pdf.main_pages,
                    total: pdf.pages,
                },
            )
        }
        None => VenueRule::Pages.unchecked(),
    });
    rules
}
