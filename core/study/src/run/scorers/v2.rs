//! The text scorers of rules version 2. They forgive how an answer is written, and nothing that
//! changes its meaning.

use regex::{Regex, RegexBuilder};
use sealbook_import::Gap;
use sealbook_ledger::{Result, bad_input};
use unicode_normalization::UnicodeNormalization;

use super::{numbers, text, words};
use crate::run::analysis::Score;
use crate::run::plan::{Metric, Scorer};

pub(crate) struct TextScorerV2<'a> {
    metric: &'a Metric,
    kind: ScorerKind,
}

enum ScorerKind {
    ExactMatch,
    Contains,
    Matches(Regex),
    GroupEqualsLabel(Regex),
    Numeric,
    Length,
}

impl<'a> TextScorerV2<'a> {
    /// `None` for a metric that reads no text.
    pub fn new(metric: &'a Metric) -> Result<Option<Self>> {
        let kind = match metric.scorer {
            Scorer::ExactMatch => ScorerKind::ExactMatch,
            Scorer::Contains if metric.pattern.as_deref() == Some("") => {
                return Err(bad_input!("plan-setting-missing", setting = "pattern"));
            }
            Scorer::Contains => ScorerKind::Contains,
            Scorer::Regex if metric.against_label => {
                ScorerKind::GroupEqualsLabel(regex_of(metric)?)
            }
            Scorer::Regex => ScorerKind::Matches(regex_of(metric)?),
            Scorer::Numeric => ScorerKind::Numeric,
            Scorer::Length => ScorerKind::Length,
            Scorer::Imported
            | Scorer::Rating
            | Scorer::Judge
            | Scorer::Cost
            | Scorer::Tokens
            | Scorer::OutputTokens
            | Scorer::Latency => return Ok(None),
        };
        Ok(Some(Self { metric, kind }))
    }

    pub fn score(&self, output: &str, label: Option<&str>) -> Score {
        self.measure(output, label.ok_or(Gap::NoLabel))
            .map_or_else(Score::Null, Score::Value)
    }

    /// The part of an output that the scorer reads. `None` if it has none.
    pub fn answer<'b>(&self, output: &'b str) -> Option<&'b str> {
        let part = match &self.kind {
            ScorerKind::ExactMatch | ScorerKind::Contains | ScorerKind::Length => output,
            ScorerKind::Matches(regex) => regex.find(output)?.as_str(),
            ScorerKind::GroupEqualsLabel(regex) => first_group(regex, output)?,
            ScorerKind::Numeric => &output[numbers::answer_in(output)?.place],
        };
        Some(part.trim()).filter(|part| !part.is_empty())
    }

    fn measure(
        &self,
        output: &str,
        label: std::result::Result<&str, Gap>,
    ) -> std::result::Result<f64, Gap> {
        let output = &composed(self.metric, output);
        let is_right = match &self.kind {
            ScorerKind::Length => return Ok(output.chars().count() as f64),
            ScorerKind::ExactMatch => self.equals(output, label?),
            ScorerKind::Contains => self.contains(output, label)?,
            ScorerKind::Matches(regex) => regex.is_match(output),
            ScorerKind::GroupEqualsLabel(regex) => {
                let label = label?;
                first_group(regex, output).is_some_and(|group| self.equals(group, label))
            }
            ScorerKind::Numeric => self.has_number(output, &composed(self.metric, label?))?,
        };
        Ok(f64::from(is_right))
    }

    fn equals(&self, answer: &str, label: &str) -> bool {
        if self.metric.strict {
            return self.cased(answer) == self.cased(label);
        }
        text::is_same_answer(answer, label)
    }

    fn contains(
        &self,
        output: &str,
        label: std::result::Result<&str, Gap>,
    ) -> std::result::Result<bool, Gap> {
        let pattern = self.metric.pattern.as_deref();
        if self.metric.strict {
            return Ok(self
                .cased(output)
                .contains(&self.cased(pattern.map_or(label, Ok)?)));
        }
        Ok(match pattern {
            // Blanks are no word, so a plan that looks for them means them as they are.
            Some(blanks) if blanks.trim().is_empty() => output.contains(blanks),
            Some(pattern) => words::contains(output, pattern),
            None => {
                text::is_same_answer(output, label?)
                    || words::contains(output, text::bare_label(label?))
            }
        })
    }

    fn has_number(&self, output: &str, label: &str) -> std::result::Result<bool, Gap> {
        let expected = numbers::in_label(label).ok_or(Gap::LabelNotANumber)?;
        let within = self.metric.within;
        if self.metric.strict {
            let is_near = |found| within > 0.0 && numbers::is_close(found, expected.value, within);
            return Ok(output == label || output.parse().is_ok_and(is_near));
        }
        Ok(numbers::answer_in(output).is_some_and(|found| found.equals(&expected, within)))
    }

    /// A strict comparison can still be asked to ignore letter case.
    fn cased(&self, text: &str) -> String {
        if self.metric.ignore_case {
            text.to_lowercase()
        } else {
            text.to_owned()
        }
    }
}

fn composed(metric: &Metric, text: &str) -> String {
    if metric.strict {
        text.to_owned()
    } else {
        text.nfc().collect()
    }
}

fn regex_of(metric: &Metric) -> Result<Regex> {
    let Some(pattern) = metric
        .pattern
        .as_deref()
        .filter(|pattern| !pattern.is_empty())
    else {
        return Err(bad_input!("plan-setting-missing", setting = "pattern"));
    };
    let regex = RegexBuilder::new(&composed(metric, pattern))
        .case_insensitive(metric.ignore_case)
        .build()
        .map_err(|error| bad_input!("plan-bad-regex", cause = error.to_string()))?;
    if metric.against_label && regex.captures_len() < 2 {
        return Err(bad_input!("plan-regex-needs-group"));
    }
    Ok(regex)
}

/// The first group that took part, so that each branch of `a(x)|b(y)` can have one.
fn first_group<'t>(regex: &Regex, text: &'t str) -> Option<&'t str> {
    let group = regex.captures(text)?.iter().skip(1).flatten().next()?;
    Some(group.as_str())
}
