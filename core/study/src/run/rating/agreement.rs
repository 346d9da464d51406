//! How far raters agree, for a study's question and for a table of ratings alike.

use std::collections::BTreeMap;

use sealbook_import::Codings;
use sealbook_ledger::limits;
use sealbook_stats::agreement::{Estimated, Undefined};
use sealbook_stats::{Progress, Resampling, agreement};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::run::analysis::DEFAULT_SEED;

/// Fewer than a contrast's, since each pair of raters is resampled by itself.
const RESAMPLES: u32 = 2000;

/// What [`agreement::of_pair`] gives, in its order.
const OF_PAIR: [Coefficient; 5] = [
    Coefficient::RawAgreement,
    Coefficient::Kappa,
    Coefficient::KappaLinear,
    Coefficient::KappaQuadratic,
    Coefficient::GwetAc1,
];

/// What [`agreement::of_all`] gives, in its order.
const OF_ALL: [Coefficient; 6] = [
    Coefficient::RawAgreement,
    Coefficient::FleissKappa,
    Coefficient::GwetAc1,
    Coefficient::AlphaNominal,
    Coefficient::AlphaOrdinal,
    Coefficient::AlphaInterval,
];

/// A measure of agreement.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Coefficient {
    /// The share of pairs of ratings that are the same.
    RawAgreement,
    /// Cohen's kappa.
    Kappa,
    /// Cohen's kappa with linear weights.
    KappaLinear,
    /// Cohen's kappa with quadratic weights.
    KappaQuadratic,
    /// Fleiss' kappa.
    FleissKappa,
    /// Gwet's AC1.
    GwetAc1,
    /// Krippendorff's alpha for categories.
    AlphaNominal,
    /// Krippendorff's alpha for ranks.
    AlphaOrdinal,
    /// Krippendorff's alpha for evenly spaced levels.
    AlphaInterval,
}

/// One coefficient's estimate.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct AgreementFigure {
    /// Its value, or why it has none.
    pub value: Result<f64, Undefined>,
    /// Its bootstrap interval.
    pub interval: Option<[f64; 2]>,
}

/// How far a set of raters agree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    /// The levels' names.
    pub scale: Vec<String>,
    /// Whether the levels have an order.
    pub is_ordered: bool,
    /// The intervals' significance level.
    pub alpha: f64,
    /// The items with two ratings or more.
    pub n: usize,
    /// For all raters together.
    pub figures: BTreeMap<Coefficient, AgreementFigure>,
    /// For each pair of raters. Empty where there are more raters than a study may have.
    pub pairs: Vec<PairAgreement>,
}

/// How far two raters agree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PairAgreement {
    /// The first rater.
    pub a: String,
    /// The second rater.
    pub b: String,
    /// The items that both rated.
    pub n: usize,
    /// Over the items that both rated.
    pub figures: BTreeMap<Coefficient, AgreementFigure>,
    /// `(a's level, b's level, items)`, for the cells that occur.
    pub confusion: Vec<(usize, usize, usize)>,
}

impl Agreement {
    /// Computes every coefficient, for all raters together and for each pair of them.
    pub fn new(codings: &Codings, alpha: f64, progress: Progress) -> Self {
        let settings = Resampling {
            alpha,
            resamples: RESAMPLES,
            seeds: &[DEFAULT_SEED],
        };
        let pairs = if codings.raters.len() <= limits::RATERS {
            every_pair(codings, settings, progress)
        } else {
            Vec::new()
        };

        let items: Vec<Vec<usize>> = codings
            .items
            .iter()
            .filter(|(_, ratings)| !ratings.is_empty())
            .map(|(_, ratings)| ratings.values().copied().collect())
            .collect();
        let n = items.iter().filter(|levels| levels.len() > 1).count();
        let estimates = agreement::of_all(items.into_iter(), codings.scale.len(), settings);
        Self {
            scale: codings.scale.clone(),
            is_ordered: codings.is_ordered,
            alpha,
            n,
            figures: figures(&OF_ALL, &estimates, codings.is_ordered),
            pairs,
        }
    }

    /// The shape of `agree --json`: each coefficient by name, with its interval or its reason
    /// beside it.
    pub fn to_json(&self) -> Value {
        let mut pairs = Vec::new();
        for pair in &self.pairs {
            let mut object = json!({"a": pair.a, "b": pair.b, "n": pair.n});
            add_figures(&mut object, &pair.figures);
            pairs.push(object);
        }

        let mut object = json!({
            "n": self.n,
            "scale": self.scale,
            "alpha": self.alpha,
            "num_resamples": RESAMPLES,
            "seed": DEFAULT_SEED,
        });
        add_figures(&mut object, &self.figures);
        object["pairs"] = pairs.into();
        object
    }
}

impl PairAgreement {
    /// `levels` are the two raters' answers to each item that both rated.
    fn new(
        codings: &Codings,
        (a, b): (usize, usize),
        mut levels: Vec<(usize, usize)>,
        settings: Resampling,
    ) -> Self {
        levels.sort_unstable();
        let estimates = agreement::of_pair(&levels, codings.scale.len(), settings);
        let mut confusion = Vec::new();
        for alike in levels.chunk_by(|first, second| first == second) {
            let (of_a, of_b) = alike[0];
            confusion.push((of_a, of_b, alike.len()));
        }
        Self {
            a: codings.raters[a].clone(),
            b: codings.raters[b].clone(),
            n: levels.len(),
            figures: figures(&OF_PAIR, &estimates, codings.is_ordered),
            confusion,
        }
    }
}

impl Coefficient {
    fn needs_order(self) -> bool {
        matches!(
            self,
            Self::KappaLinear | Self::KappaQuadratic | Self::AlphaOrdinal | Self::AlphaInterval
        )
    }
}

fn every_pair(codings: &Codings, settings: Resampling, progress: Progress) -> Vec<PairAgreement> {
    let raters = codings.raters.len();
    let mut shared = levels_by_pair(codings);
    let mut pairs = Vec::new();
    for a in 0..raters {
        for b in a + 1..raters {
            let levels = shared.remove(&(a, b)).unwrap_or_default();
            pairs.push(PairAgreement::new(codings, (a, b), levels, settings));
            progress(pairs.len() as f64 / (raters * (raters - 1) / 2 + 1) as f64);
        }
    }
    pairs
}

/// For each pair of raters, the levels that they gave each item that both rated.
fn levels_by_pair(codings: &Codings) -> BTreeMap<(usize, usize), Vec<(usize, usize)>> {
    let mut shared: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (_, ratings) in &codings.items {
        for (&a, &of_a) in ratings {
            for (&b, &of_b) in ratings.range(a + 1..) {
                shared.entry((a, b)).or_default().push((of_a, of_b));
            }
        }
    }
    shared
}

fn figures(
    coefficients: &[Coefficient],
    estimates: &[Estimated],
    is_ordered: bool,
) -> BTreeMap<Coefficient, AgreementFigure> {
    let mut figures = BTreeMap::new();
    for (&coefficient, estimate) in coefficients.iter().zip(estimates) {
        let figure = if coefficient.needs_order() && !is_ordered {
            AgreementFigure {
                value: Err(Undefined::Unordered),
                interval: None,
            }
        } else {
            AgreementFigure {
                value: estimate.value,
                interval: estimate.interval.map(|ends| [ends.lo, ends.hi]),
            }
        };
        figures.insert(coefficient, figure);
    }
    figures
}

fn add_figures(object: &mut Value, figures: &BTreeMap<Coefficient, AgreementFigure>) {
    for (coefficient, figure) in figures {
        let name = sealbook_messages::code(coefficient);
        object[&name] = json!(figure.value.ok());
        object["intervals"][&name] = json!(figure.interval);
        object["reasons"][&name] = json!(figure.value.err());
    }
}
