//! Agreement as people read it.

use std::collections::BTreeMap;

use sealbook_import::{Choices, Codings, Expected, ImportPurpose, Source, Upload};
use sealbook_ledger::Result;
use sealbook_messages::{code, tr};
use sealbook_stats::Progress;
use sealbook_study::run::analysis::DEFAULT_ALPHA;
use sealbook_study::run::rating::{
    Agreement, AgreementFigure, Coefficient, PairAgreement, Weights,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::TextTable;
use crate::wording::number::{fixed, missing, percent, span};
use crate::wording::plan::Fact;

const DISPUTES_SHOWN: usize = 10;
/// More ratings of an item than this are counted by level.
const RATINGS_LISTED: usize = 12;
/// Those of six raters.
const PAIRS_SHOWN: usize = 15;

/// How well raters agree on one question, and the items on which they differ most.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AgreementReport {
    pub title: String,
    pub agreement: Agreement,
    /// Those of the kappa that the plan fixed. A table has none, and shows every kappa that
    /// applies.
    pub weights: Option<Weights>,
    /// The most disputed first.
    pub disputes: Vec<Dispute>,
    pub notes: Vec<String>,
    /// The question, where a table names it.
    pub question: Option<String>,
    /// A table's further questions, each with a report of its own. Their notes are among these.
    pub further: Vec<AgreementReport>,
}

/// An item on which raters differ.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dispute {
    pub item: String,
    /// What the raters saw.
    pub texts: Vec<Fact>,
    /// Each rater's answer, or with many raters each level's count; then any resolution.
    pub ratings: Vec<Fact>,
}

/// How to read a table of ratings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AgreeOptions {
    /// Its `metrics` are parts of the names of the only questions to read.
    pub choices: Choices,
    /// Every level, lowest first. Empty means the values that occur.
    pub scale: Vec<String>,
}

/// A question's name, if it has one, and its ratings.
type NamedCodings = (Option<String>, Codings);

impl AgreeOptions {
    pub(super) fn read(&self, files: &[Source]) -> Result<Upload> {
        Upload::read(
            files,
            ImportPurpose::Agree,
            &self.choices,
            Expected::default(),
        )
    }

    /// What would be assumed in reading the tables, or why they cannot be read.
    pub(super) fn notes(&self, upload: &Upload) -> Result<Vec<String>> {
        Ok(self.questions(upload)?.1)
    }

    /// The ratings of each question, and what was assumed in reading them.
    fn questions(&self, upload: &Upload) -> Result<(Vec<NamedCodings>, Vec<String>)> {
        let questions = upload.codings_by_question(&self.scale, &self.choices.metrics)?;
        let mut notes = upload.notes();
        for (index, question) in questions.iter().enumerate() {
            for note in &question.notes {
                if !questions.iter().all(|other| other.notes.contains(note)) {
                    notes.push(format!("{}: {note}", name_of(&question.question)));
                } else if index == 0 {
                    notes.push(note.clone());
                }
            }
        }
        let named = questions
            .into_iter()
            .map(|question| (question.question, question.codings));
        Ok((named.collect(), notes))
    }
}

impl AgreementReport {
    /// Measures the agreement in tables of ratings, as `sealbook agree` does.
    pub fn of_files(files: &[Source], options: &AgreeOptions, progress: Progress) -> Result<Self> {
        let (questions, notes) = options.questions(&options.read(files)?)?;
        let title = sealbook_messages::some_of(files.iter().map(|file| &file.name));
        let count = questions.len() as f64;
        let mut reports = Vec::new();
        for (question, codings) in questions {
            let done = reports.len() as f64;
            let mut own_progress = |share: f64| progress((done + share) / count);
            let shorten = |item: usize, dispute: &mut Dispute| {
                if dispute.ratings.len() > RATINGS_LISTED {
                    dispute.ratings = tally(&codings.items[item].1, &codings.scale);
                }
            };
            reports.push(Self {
                title: title.clone(),
                question,
                ..Self::new(&codings, DEFAULT_ALPHA, shorten, &mut own_progress)
            });
        }
        let first = reports.remove(0);
        Ok(Self {
            notes,
            further: reports,
            ..first
        })
    }

    /// This report, and those of a table's further questions.
    pub fn each_question(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.further)
    }

    /// What the question is called among a table's several.
    pub fn question_name(&self) -> String {
        name_of(&self.question)
    }

    /// A row for each of a table's questions.
    pub fn questions_table(&self) -> TextTable {
        let row = |report: &Self| {
            let Agreement { figures, n, .. } = &report.agreement;
            let alpha = report.main_alpha();
            let kind = if report.agreement.is_ordered {
                "ordinal"
            } else {
                "nominal"
            };
            let raw = Coefficient::RawAgreement;
            [
                report.question_name(),
                n.to_string(),
                written(&figures[&raw], raw),
                tr!(
                    "ratings-alpha-of-kind",
                    alpha = written(&figures[&alpha], alpha),
                    kind = kind
                ),
            ]
        };
        let columns = [
            tr!("ratings-column-question"),
            tr!("column-items"),
            coefficient_name(Coefficient::RawAgreement),
            tr!("ratings-column-alpha"),
        ];
        TextTable::new(columns, self.each_question().map(row))
    }

    /// What `agree --json` prints: the coefficients, or a list of them by question.
    pub fn to_json(&self) -> serde_json::Value {
        if self.further.is_empty() {
            return self.agreement.to_json();
        }
        let entry = |report: &Self| json!({"question": report.question, "agreement": report.agreement.to_json()});
        json!({"questions": self.each_question().map(entry).collect::<Vec<_>>()})
    }

    /// `describe` adds what else is known of a disputed item, by its position.
    pub(super) fn new(
        codings: &Codings,
        alpha: f64,
        describe: impl Fn(usize, &mut Dispute),
        progress: Progress,
    ) -> Self {
        let mut disputed = Vec::new();
        for (index, (_, ratings)) in codings.items.iter().enumerate() {
            if let Some(discord) = discord(ratings, codings.is_ordered) {
                disputed.push((index, discord));
            }
        }
        disputed.sort_by(|a, b| b.1.total_cmp(&a.1));
        let dispute = |&(index, _): &(usize, f64)| {
            let (item, ratings) = &codings.items[index];
            let rating = |(&rater, &level): (&usize, &usize)| Fact {
                name: codings.raters[rater].clone(),
                value: codings.scale[level].clone(),
            };
            let mut dispute = Dispute {
                item: item.clone(),
                texts: vec![],
                ratings: ratings.iter().map(rating).collect(),
            };
            describe(index, &mut dispute);
            dispute
        };
        let disputes = disputed.iter().take(DISPUTES_SHOWN).map(dispute).collect();
        Self {
            title: String::new(),
            agreement: Agreement::new(codings, alpha, progress),
            weights: None,
            disputes,
            notes: vec![],
            question: None,
            further: vec![],
        }
    }

    /// The raw agreement and Krippendorff's alpha in a sentence.
    pub fn sentence(&self) -> String {
        let Agreement { figures, n, .. } = &self.agreement;
        let alpha = self.main_alpha();
        match figures[&Coefficient::RawAgreement].value {
            Ok(raw) => tr!(
                "agreement-sentence",
                raw = percent(raw),
                n = n,
                name = coefficient_name(alpha),
                alpha = written(&figures[&alpha], alpha)
            ),
            Err(_) => tr!("agreement-none"),
        }
    }

    /// Each coefficient that applies, over all raters.
    pub fn coefficients_table(&self) -> TextTable {
        let row = |(name, figure): (&Coefficient, &AgreementFigure)| {
            let [lo, hi] = figure.interval.map_or([None; 2], |ends| ends.map(Some));
            [
                coefficient_name(*name),
                figure
                    .value
                    .map_or_else(|_| missing(), |value| coefficient_value(*name, value)),
                span(lo, hi, |end| coefficient_value(*name, end)),
                self.agreement.n.to_string(),
                reason(figure)
                    .unwrap_or_else(|| tr!("coefficient-meaning", coefficient = code(name))),
            ]
        };
        let interval = tr!(
            "column-interval",
            level = percent(1.0 - self.agreement.alpha)
        );
        let columns = [
            tr!("column-coefficient"),
            tr!("column-value"),
            interval,
            tr!("column-items"),
            tr!("column-notes"),
        ];
        TextTable::new(
            columns,
            self.agreement
                .figures
                .iter()
                .filter(|(name, _)| self.applies(**name))
                .map(row),
        )
    }

    /// The coefficients of each pair of raters.
    pub fn pairs_table(&self) -> TextTable {
        let names: Vec<Coefficient> = self
            .agreement
            .pairs
            .iter()
            .take(1)
            .flat_map(|pair| pair.figures.keys().copied())
            .filter(|name| self.applies(*name))
            .collect();
        // For a lone pair the other coefficients are those of all raters, but resampled in another
        // order.
        let names: Vec<Coefficient> = names
            .into_iter()
            .filter(|name| {
                self.agreement.pairs.len() > 1 || !self.agreement.figures.contains_key(name)
            })
            .collect();
        let row = |pair: &PairAgreement| {
            let mut row = vec![pair_name(pair), pair.n.to_string()];
            row.extend(names.iter().map(|name| written(&pair.figures[name], *name)));
            row
        };
        let mut columns = vec![tr!("column-raters"), tr!("column-items")];
        columns.extend(names.iter().map(|name| coefficient_name(*name)));
        TextTable {
            columns,
            rows: self.agreement.pairs.iter().map(row).collect(),
        }
    }

    /// The same for a screen: of many pairs, those that share the most items, and a line that says
    /// so.
    pub fn main_pairs_table(&self) -> (TextTable, Option<String>) {
        let mut table = self.pairs_table();
        let pairs = &self.agreement.pairs;
        if pairs.len() <= PAIRS_SHOWN {
            return (table, None);
        }
        let mut rows: Vec<_> = pairs.iter().zip(table.rows).collect();
        rows.retain(|(pair, _)| pair.n > 0);
        rows.sort_by_key(|(pair, _)| std::cmp::Reverse(pair.n));
        rows.truncate(PAIRS_SHOWN);
        table.rows = rows.into_iter().map(|(_, row)| row).collect();
        let shown = table.rows.len();
        let line = tr!("ratings-pairs-shown", shown = shown, pairs = pairs.len());
        (table, Some(line))
    }

    /// The first rater's answers down the side, and the second's across.
    pub fn confusion_table(&self, pair: &PairAgreement) -> TextTable {
        let scale = &self.agreement.scale;
        let counts: BTreeMap<_, _> = pair
            .confusion
            .iter()
            .map(|&(a, b, items)| ((a, b), items))
            .collect();
        let row = |(a, label): (usize, &String)| {
            let mut row = vec![label.clone()];
            row.extend((0..scale.len()).map(|b| counts.get(&(a, b)).unwrap_or(&0).to_string()));
            row
        };
        let mut columns = vec![tr!("confusion-corner", a = pair.a, b = pair.b)];
        columns.extend(scale.iter().cloned());
        TextTable {
            columns,
            rows: scale.iter().enumerate().map(row).collect(),
        }
    }

    fn main_alpha(&self) -> Coefficient {
        if self.agreement.is_ordered {
            Coefficient::AlphaOrdinal
        } else {
            Coefficient::AlphaNominal
        }
    }

    fn applies(&self, name: Coefficient) -> bool {
        let is_planned = |weights| self.weights.is_none_or(|planned| planned == weights);
        match name {
            Coefficient::KappaLinear => self.agreement.is_ordered && is_planned(Weights::Linear),
            Coefficient::KappaQuadratic => {
                self.agreement.is_ordered && is_planned(Weights::Quadratic)
            }
            Coefficient::AlphaOrdinal | Coefficient::AlphaInterval => self.agreement.is_ordered,
            _ => true,
        }
    }
}

/// The two raters of a pair, as a row or a table is titled.
pub fn pair_name(pair: &PairAgreement) -> String {
    format!("{}, {}", pair.a, pair.b)
}

fn name_of(question: &Option<String>) -> String {
    question.clone().unwrap_or_else(|| tr!("ratings-all-items"))
}

/// How many raters gave each level, as `×3`.
fn tally(ratings: &BTreeMap<usize, usize>, scale: &[String]) -> Vec<Fact> {
    let mut counts = BTreeMap::new();
    for &level in ratings.values() {
        *counts.entry(level).or_insert(0) += 1;
    }
    let fact = |(level, count): (usize, usize)| Fact {
        name: scale[level].clone(),
        value: format!("×{count}"),
    };
    counts.into_iter().map(fact).collect()
}

/// The mean distance between two raters' levels of one item. `None` where all agree.
fn discord(ratings: &BTreeMap<usize, usize>, is_ordered: bool) -> Option<f64> {
    let mut total = 0;
    for &a in ratings.values() {
        for &b in ratings.values() {
            total += if is_ordered {
                a.abs_diff(b).pow(2)
            } else {
                usize::from(a != b)
            };
        }
    }
    (total > 0).then(|| total as f64 / (ratings.len() * (ratings.len() - 1)) as f64)
}

fn coefficient_name(coefficient: Coefficient) -> String {
    tr!("coefficient", coefficient = code(&coefficient))
}

fn coefficient_value(coefficient: Coefficient, value: f64) -> String {
    if coefficient == Coefficient::RawAgreement {
        percent(value)
    } else {
        fixed(value, 2)
    }
}

fn reason(figure: &AgreementFigure) -> Option<String> {
    figure
        .value
        .err()
        .map(|why| tr!("undefined", why = code(&why)))
}

/// `0.61 (0.48 to 0.72)`, or `NA` with its reason.
fn written(figure: &AgreementFigure, name: Coefficient) -> String {
    let write = |value| coefficient_value(name, value);
    let value = figure.value.map_or_else(|_| missing(), write);
    let interval = figure
        .interval
        .map(|[lo, hi]| span(Some(lo), Some(hi), write));
    match reason(figure).or(interval) {
        Some(aside) => format!("{value} ({aside})"),
        None => value,
    }
}
