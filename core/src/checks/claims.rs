//! Whether per-case results support a stated difference.

use regex::Regex;
use sealbook_import::{ColumnRole, Source};
use sealbook_ledger::{Result, bad_input, try_each};
use sealbook_messages::{code, excerpt, some_of, tr};
use sealbook_stats::Progress;
use sealbook_study::run::analysis::{Contrast, Flag, correct_family};
use sealbook_study::wording::number::{missing, p_value, signed};
use sealbook_study::wording::tone::CheckLine;
use serde::Serialize;
use serde_json::json;

use super::amount::Amount;
use super::{Explanation, tone};
use crate::quick;
use crate::quick::CompareOptions;
use crate::view::{Analysis, ResultsView};

/// The fewest pairs that support a claim, unless the user says otherwise.
pub const MINIMUM_SAMPLE: u32 = 20;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Refusal {
    SampleTooSmall,
    IntervalIncludesZero,
    NotSignificant,
    SignMismatch,
    Overstated,
    NullsCouldReverse,
    RatersDisagree,
}

struct Claim {
    metric: String,
    text: String,
    amount: Amount,
}

/// One family of claims.
pub struct Claims {
    all: Vec<Claim>,
    notes: Vec<String>,
}

impl Claim {
    fn new(metric: &str, text: &str) -> Result<Self> {
        let amount = Amount::parse(text)?;
        let text = text.trim().to_owned();
        match amount.sign {
            Some(_) => Ok(Self {
                metric: metric.trim().to_owned(),
                text,
                amount,
            }),
            None => Err(bad_input!("claim-unsigned", text = text)),
        }
    }

    fn refusals(&self, found: &Contrast, unit: f64, noise: f64, minimum: u32) -> Vec<Refusal> {
        let Amount {
            size,
            sign,
            rounding,
            ..
        } = self.amount;
        let is_measured = |test: &dyn Fn(f64) -> bool| found.mean_diff.is_some_and(test);
        let reasons = [
            (found.n < minimum as usize, Refusal::SampleTooSmall),
            (!found.excludes_zero(noise), Refusal::IntervalIncludesZero),
            (
                found.p_adjusted.is_none_or(|p| p > found.alpha),
                Refusal::NotSignificant,
            ),
            (
                is_measured(&|measured| sign.unwrap_or(1.0) * measured < -noise),
                Refusal::SignMismatch,
            ),
            (
                is_measured(&|measured| (size - rounding) * unit > measured.abs() + noise),
                Refusal::Overstated,
            ),
            (
                found.flags.contains(&Flag::NullsCouldReverse),
                Refusal::NullsCouldReverse,
            ),
            (
                found.significant && found.flags.contains(&Flag::RatersDisagree),
                Refusal::RatersDisagree,
            ),
        ];
        reasons
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, reason)| reason)
            .collect()
    }
}

impl Claims {
    pub fn one(metric: &str, size: &str) -> Result<Self> {
        Ok(Self {
            all: vec![Claim::new(metric, size)?],
            notes: vec![],
        })
    }

    pub fn in_file(file: &Source, encoding: Option<&str>) -> Result<Self> {
        // A pull request may well have no description.
        let text = if file.bytes.trim_ascii().is_empty() {
            Ok("".into())
        } else {
            file.text(encoding)
        };
        text.and_then(|text| Self::in_text(&text))
            .map_err(|problem| problem.at(&file.name))
    }

    /// Every `Claim: metric=+4.0pp`, whatever Markdown is around it. One that cannot be read is an
    /// error.
    pub(super) fn in_text(text: &str) -> Result<Self> {
        let [comment, mark, rest] = [
            r"(?s)<!--.*?-->",
            r"(?i)\b_*claims?_*\s*[:：]",
            r"(?i)^[\s_]*([^=]+)=(\s*[-+−–]?\s*[0-9.,]*[0-9]\s*(?:pp|%p|%|points)?)(?:[\s.,;)_|][^=]*)?$",
        ]
        .map(|pattern| Regex::new(pattern).expect("a valid pattern"));
        let text = text
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace(['*', '`'], "")
            .replace("\\_", "_");
        // A template's example stands in a comment, which a reader of the page does not see.
        let is_hidden = comment
            .find_iter(&text)
            .any(|found| mark.is_match(found.as_str()));
        let shown = comment.replace_all(&text, |found: &regex::Captures| {
            found[0].replace(|letter| letter != '\n', "")
        });
        let candidates = shown.lines().zip(1usize..).flat_map(|(line, number)| {
            let is_first_word = mark
                .split(line)
                .next()
                .is_some_and(|start| !start.contains(char::is_alphabetic));
            let is_meant = move |after: &&str| is_first_word || after.contains('=');
            mark.split(line)
                .skip(1)
                .filter(is_meant)
                .map(move |after| (after, number))
        });
        let all = try_each(candidates, |(after, number)| {
            let parts = rest
                .captures(after)
                .ok_or_else(|| bad_input!("claim-malformed", text = excerpt(after.trim(), 60)));
            parts
                .and_then(|parts| Claim::new(&parts[1], &parts[2]))
                .map_err(|problem| problem.at(&tr!("place-line", line = number)))
        })?;
        Ok(Self {
            all,
            notes: is_hidden
                .then(|| tr!("claims-hidden"))
                .into_iter()
                .collect(),
        })
    }

    /// Against a baseline and one candidate.
    pub fn check_files(
        &self,
        files: Vec<Source>,
        mut options: CompareOptions,
        minimum: u32,
        progress: Progress,
    ) -> Result<Explanation> {
        if self.all.is_empty() {
            return Ok(self.explanation(vec![], vec![]));
        }
        options.choices.metrics = self.all.iter().map(|claim| claim.metric.clone()).collect();
        let upload = quick::read(&files, &options)?;
        drop(files);
        if let Some(sheet) = upload
            .sheets
            .iter()
            .find(|sheet| sheet.column(ColumnRole::Case).is_none())
        {
            return Err(
                bad_input!("claim-aggregates", columns = some_of(&sheet.table.columns))
                    .at(&sheet.table.name),
            );
        }
        let analysis = quick::analyse_upload(&upload, &options, progress)?;
        match analysis.report.candidates().as_slice() {
            [only] => Ok(Explanation {
                reading: analysis.report.reading.clone(),
                ..self.check(&analysis, only, minimum)?
            }),
            several => Err(bad_input!("claim-candidates", known = some_of(several))),
        }
    }

    pub(super) fn check(
        &self,
        analysis: &Analysis,
        candidate: &str,
        minimum: u32,
    ) -> Result<Explanation> {
        let report = &analysis.report;
        let results = report.current_results();
        // A claim carries its own sign, so it needs no direction. But the sign is against the
        // baseline.
        if let Some(question) = report.baseline_question() {
            return Err(question);
        }
        let metrics: Vec<usize> = try_each(&self.all, |claim| analysis.metric(&claim.metric))?;
        let mut distinct = metrics.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let contrast = |&metric: &usize| {
            let found = results
                .contrast(&results.metrics[metric].name, candidate)
                .cloned();
            found.ok_or_else(|| {
                bad_input!(
                    "unknown-condition",
                    condition = candidate,
                    known = some_of(report.candidates())
                )
            })
        };
        let mut family = try_each(&distinct, contrast)?;
        if let Some(Contrast {
            baseline, metric, ..
        }) = family.iter().find(|contrast| contrast.n == 0)
        {
            return Err(bad_input!(
                "metric-unpaired",
                baseline = baseline,
                candidate = candidate,
                metric = metric
            ));
        }
        // The correction for several candidates comes first, since the claim is about the one that
        // was picked.
        correct_family(&mut family, |contrast| {
            (
                contrast.p_adjusted,
                analysis.grid.noise(report.position(&contrast.metric)),
            )
        });

        let judged = try_each(self.all.iter().zip(metrics), |(claim, metric)| {
            let found = &family[distinct.binary_search(&metric).expect("it is listed")];
            let unit = claim.amount.unit_in(&results.metrics[metric], found)?;
            let reasons = claim.refusals(found, unit, analysis.grid.noise(metric), minimum);
            let measured = report.scale(&found.metric).with_interval(found);
            let p = found.p_adjusted.map_or_else(missing, p_value);
            let why = reasons
                .iter()
                .map(|reason| tr!("claim-reason", reason = code(reason), minimum = minimum));
            let detail = why
                .chain([tr!(
                    "claim-measured",
                    measured = measured,
                    p = p,
                    n = found.n
                )])
                .collect::<Vec<_>>()
                .join("; ");
            let mut json = json!(found);
            json["claim"] = json!(claim.text);
            json["accepted"] = json!(reasons.is_empty());
            json["reasons"] = json!(reasons);
            Ok((
                CheckLine {
                    tone: tone(reasons.is_empty()),
                    title: format!("{}={}", found.metric, claim.text),
                    detail,
                },
                json,
            ))
        })?;
        let notes = family
            .iter()
            .filter_map(|contrast| report.exclusion_note(contrast));
        Ok(self.explanation(
            judged,
            notes
                .chain((family.len() > 1).then(|| tr!("claims-family", count = family.len())))
                .collect(),
        ))
    }

    fn explanation(
        &self,
        judged: Vec<(CheckLine, serde_json::Value)>,
        notes: Vec<String>,
    ) -> Explanation {
        let (checks, claims): (Vec<CheckLine>, Vec<_>) = judged.into_iter().unzip();
        let refused = checks
            .iter()
            .filter(|check| check.tone != tone(true))
            .count();
        Explanation {
            label: (!checks.is_empty())
                .then(|| (tone(refused == 0), tr!("claims-label", refused = refused))),
            sentence: tr!(
                "claims-sentence",
                total = checks.len(),
                accepted = checks.len() - refused
            ),
            json: json!({"accepted": refused == 0, "claims": claims}),
            checks,
            notes: [notes, self.notes.clone()].concat(),
            ..Explanation::default()
        }
    }
}

impl ResultsView {
    /// The line about the primary metric that [`Claims`] would accept, if there is one.
    pub fn supported_claim(&self, candidate: &str) -> Option<String> {
        let found = self
            .current_results()
            .contrast(&self.results.primary, candidate)?;
        let scale = self.scale(&found.metric);
        let difference = found.mean_diff?;
        let size = match scale.is_share && !scale.is_preference {
            true => signed(100.0 * difference, 1) + "pp",
            false => signed(difference, scale.decimals),
        };
        (found.is_established() && self.knows_baseline() && found.n >= MINIMUM_SAMPLE as usize)
            .then(|| format!("Claim: {}={}", found.metric, size.replace('−', "-")))
    }
}

#[test]
fn claims_are_found_in_markdown_and_none_is_passed_over() {
    let text = "We claim: it is nicer.\r\n- [x] **Claim:** `exact\\_match` = +4.0 pp on dev.\n<!-- Claim: a=+1\n-->\nSo, CLAIM: cost=−12%; claim: f1=+.5";
    let found = Claims::in_text(text).unwrap();
    let found = (
        found
            .all
            .iter()
            .map(|claim| format!("{}={}", claim.metric, claim.text))
            .collect::<Vec<_>>(),
        found.notes.len(),
    );
    assert_eq!(
        found,
        (
            ["exact_match=+4.0 pp", "cost=−12%", "f1=+.5"]
                .map(String::from)
                .to_vec(),
            1
        )
    );
    for bad in [
        "Claim: it is better",
        "Claim: a=+1, b=+2",
        "Claim: a=4pp",
        "Claim: a=+4x",
    ] {
        assert!(
            Claims::in_text(&format!("<!--\n-->\n{bad}"))
                .err()
                .unwrap()
                .message
                .starts_with("line 3"),
            "{bad}"
        );
    }
}
