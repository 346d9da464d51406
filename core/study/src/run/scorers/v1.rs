//! The text scorers of rules version 1. Stored studies are scored again with them, so they never
//! change.

use regex::{Regex, RegexBuilder};
use sealbook_import::Gap;
use sealbook_ledger::{Result, bad_input, refused};

use super::spec::OrGap;
use crate::run::analysis::Score;
use crate::run::plan::{Metric, Scorer};

pub(crate) struct TextScorerV1<'a> {
    metric: &'a Metric,
    regex: Option<Regex>,
}

/// Only a forged ledger has a later scorer under this version.
const SCORERS: [Scorer; 5] = [
    Scorer::ExactMatch,
    Scorer::Contains,
    Scorer::Regex,
    Scorer::Numeric,
    Scorer::Length,
];

/// A sign counts only where no letter or digit precedes it, so that `3-5` ends in 5.
const NUMBER: &str = concat!(
    r"(?:\B[-−])?",
    r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?-u:\b)|[0-9]+|\B\.[0-9]+)",
    r"(?:\.[0-9]+)?",
    r"(?:[eE][-+]?[0-9]+)?",
);

impl<'a> TextScorerV1<'a> {
    /// `None` for a metric that reads no text.
    pub fn new(metric: &'a Metric) -> Result<Option<Self>> {
        let pattern = match (metric.scorer, metric.pattern.as_deref()) {
            (scorer, _) if !scorer.reads_text() => return Ok(None),
            (scorer, _) if !SCORERS.contains(&scorer) => {
                return Err(refused!("event-inconsistent", key = "plan"));
            }
            (Scorer::Regex, None) | (Scorer::Regex | Scorer::Contains, Some("")) => {
                return Err(bad_input!("plan-setting-missing", setting = "pattern"));
            }
            (Scorer::Regex, pattern) => pattern,
            (Scorer::Numeric, _) => Some(NUMBER),
            _ => None,
        };
        let regex = pattern
            .map(|pattern| {
                RegexBuilder::new(pattern)
                    .case_insensitive(metric.ignore_case)
                    .build()
            })
            .transpose()
            .map_err(|error| bad_input!("plan-bad-regex", cause = error.to_string()))?;
        if metric.against_label && regex.as_ref().is_some_and(|regex| regex.captures_len() < 2) {
            return Err(bad_input!("plan-regex-needs-group"));
        }
        Ok(Some(Self { metric, regex }))
    }

    pub fn score(&self, output: &str, label: Option<&str>) -> Score {
        self.measure(output, label.ok_or(Gap::NoLabel))
            .map_or_else(Score::Null, Score::Value)
    }

    /// The part of an output that is held against the label. `None` if it has none.
    pub fn answer<'b>(&self, output: &'b str) -> Option<&'b str> {
        let part = self.regex.as_ref().map_or(Some(output), |regex| {
            Some(regex.captures(output)?.get(1)?.as_str())
        });
        part.map(str::trim).filter(|part| !part.is_empty())
    }

    pub fn is_same(&self, answer: &str, expected: &str) -> bool {
        answer.trim().to_lowercase() == expected.trim().to_lowercase()
    }

    fn measure(&self, output: &str, label: OrGap<&str>) -> OrGap<f64> {
        let label = label.map(str::trim);
        let is_right = match (self.metric.scorer, &self.regex) {
            (Scorer::Length, _) => return Ok(output.chars().count() as f64),
            (Scorer::ExactMatch, _) => self.fold(output.trim()) == self.fold(label?),
            (Scorer::Contains, _) => {
                let wanted = match &self.metric.pattern {
                    Some(pattern) => pattern.as_str(),
                    None => label?,
                };
                self.fold(output).contains(&self.fold(wanted))
            }
            (Scorer::Numeric, Some(number)) => self.ends_in_label(number, output, label?)?,
            (Scorer::Regex, Some(regex)) if self.metric.against_label => {
                let label = self.fold(label?);
                let group = regex.captures(output).and_then(|groups| groups.get(1));
                group.is_some_and(|group| self.fold(group.as_str().trim()) == label)
            }
            (Scorer::Regex, Some(regex)) => regex.is_match(output),
            (scorer, _) => unreachable!("version 1 has no text scorer {scorer:?}"),
        };
        Ok(f64::from(is_right))
    }

    /// Whether the output's last number is the label's only one.
    fn ends_in_label(&self, number: &Regex, output: &str, label: &str) -> OrGap<bool> {
        let expected = last_number(number, label).ok_or(Gap::LabelNotANumber)?;
        if !expected.is_finite() || number.find_iter(label).count() != 1 {
            return Err(Gap::LabelNotANumber);
        }

        // Subtracting large numbers rounds, which must not push an answer at the very edge outside.
        let within = self.metric.within;
        let edge = if within > 0.0 {
            2.0 * f64::EPSILON * expected.abs()
        } else {
            0.0
        };
        let slack = within + sealbook_stats::ROUNDING * expected.abs().min(1.0) + edge;
        Ok(last_number(number, output).is_some_and(|given| (given - expected).abs() <= slack))
    }

    fn fold(&self, text: &str) -> String {
        if self.metric.ignore_case {
            text.to_lowercase()
        } else {
            text.to_owned()
        }
    }
}

fn last_number(number: &Regex, text: &str) -> Option<f64> {
    number
        .find_iter(text)
        .last()?
        .as_str()
        .replace(',', "")
        .replace('−', "-")
        .parse()
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(settings: &str, output: &str, label: Option<&str>, expected: Score) {
        let metric: Metric =
            toml::from_str(&format!("name = 'm'\n{}", settings.replace("; ", "\n"))).unwrap();
        assert_eq!(
            TextScorerV1::new(&metric)
                .unwrap()
                .unwrap()
                .score(output, label),
            expected
        );
    }

    const RIGHT: Score = Score::Value(1.0);
    const WRONG: Score = Score::Value(0.0);

    #[test]
    fn exact_match_ignores_only_surrounding_space() {
        check("scorer = 'exact_match'", " Paris\n", Some("Paris"), RIGHT);
        check("scorer = 'exact_match'", "paris", Some("Paris"), WRONG);
        check("scorer = 'exact_match'", "Paris.", Some("Paris"), WRONG);
        check(
            "scorer = 'exact_match'; ignore_case = true",
            "ÉCOLE",
            Some("école"),
            RIGHT,
        );
        check(
            "scorer = 'exact_match'",
            "",
            None,
            Score::Null(Gap::NoLabel),
        );
    }

    #[test]
    fn contains_looks_for_the_label_or_a_fixed_text() {
        check(
            "scorer = 'contains'",
            "수도는 서울입니다",
            Some("서울"),
            RIGHT,
        );
        check("scorer = 'contains'", "Busan", Some("Seoul"), WRONG);
        check("scorer = 'contains'; pattern = 'a.c'", "abc", None, WRONG);
        check(
            "scorer = 'contains'; pattern = 'Sorry'; ignore_case = true",
            "so SORRY",
            None,
            RIGHT,
        );
    }

    #[test]
    fn regex_matches_or_compares_its_group() {
        check(
            r"scorer = 'regex'; pattern = '문단 \d+'",
            "1002 문단 9",
            None,
            RIGHT,
        );
        check(
            r"scorer = 'regex'; pattern = '^\p{Hangul}+$'",
            "abc",
            None,
            WRONG,
        );
        let choice = r"scorer = 'regex'; pattern = 'Answer: (\w)'; against_label = true";
        check(choice, "Not A. Answer: B", Some("B"), RIGHT);
        check(choice, "Not A. Answer: B", Some("A"), WRONG);
        check(choice, "no idea", None, Score::Null(Gap::NoLabel));
    }

    #[test]
    fn numeric_reads_the_last_number() {
        check(
            "scorer = 'numeric'",
            "3 boxes of 400 make $1,200.",
            Some("1200"),
            RIGHT,
        );
        check("scorer = 'numeric'", "1200, no: 1300", Some("1200"), WRONG);
        check("scorer = 'numeric'", "it is −4.50", Some("-4.5"), RIGHT);
        check("scorer = 'numeric'", "about .5", Some("0.5"), RIGHT);
        check("scorer = 'numeric'", "pages 3-5", Some("5"), RIGHT);
        check("scorer = 'numeric'", "답은 1,200원", Some("1200"), RIGHT);
        check("scorer = 'numeric'", "no number", Some("0"), WRONG);
        check(
            "scorer = 'numeric'; within = 0.1",
            "3.2",
            Some("3.1"),
            RIGHT,
        );
        check(
            "scorer = 'numeric'; within = 0.1",
            "3.21",
            Some("3.1"),
            WRONG,
        );
        check(
            "scorer = 'numeric'; within = 0.1",
            "1000000.3",
            Some("1000000.2"),
            RIGHT,
        );
        check(
            "scorer = 'numeric'; within = 0.1",
            "1000000.31",
            Some("1000000.2"),
            WRONG,
        );
        check(
            "scorer = 'numeric'; within = 0.1",
            "4",
            Some("1e999"),
            Score::Null(Gap::LabelNotANumber),
        );
        check(
            "scorer = 'numeric'",
            "4",
            Some("3/4"),
            Score::Null(Gap::LabelNotANumber),
        );
    }

    #[test]
    fn length_counts_code_points() {
        check("scorer = 'length'", "한글 ok\n", None, Score::Value(6.0));
    }
}
