//! How far raters agree, for a study's question and for a table of ratings alike.

use std::collections::BTreeMap;

use sealbook_import::Codings;
use sealbook_stats::agreement::{Estimated, Undefined};
use sealbook_stats::{Progress, Resampling, agreement};
use serde::{Deserialize, Serialize};

use crate::run::analysis::DEFAULT_SEED;

/// Fewer than a contrast's, since each pair of raters is resampled by itself.
const RESAMPLES: u32 = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Coefficient {
    RawAgreement,
    Kappa,
    KappaLinear,
    KappaQuadratic,
    FleissKappa,
    GwetAc1,
    AlphaNominal,
    AlphaOrdinal,
    AlphaInterval,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct AgreementFigure {
    pub value: Result<f64, Undefined>,
    pub interval: Option<[f64; 2]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    pub scale: Vec<String>,
    pub is_ordered: bool,
    pub alpha: f64,
    /// The items with two ratings or more.
    pub n: usize,
    pub figures: BTreeMap<Coefficient, AgreementFigure>,
    pub pairs: Vec<PairAgreement>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PairAgreement {
    pub a: String,
    pub b: String,
    /// The items that both rated.
    pub n: usize,
    pub figures: BTreeMap<Coefficient, AgreementFigure>,
    /// `(a's level, b's level, items)`, for the cells that occur.
    pub confusion: Vec<(usize, usize, usize)>,
}

impl Agreement {
    pub fn new(codings: &Codings, alpha: f64, progress: Progress) -> Self {
        use Coefficient::*;
        let settings = Resampling {
            alpha,
            resamples: RESAMPLES,
            seeds: &[DEFAULT_SEED],
        };
        let levels = codings.scale.len();
        let named = |names: &[Coefficient], found: &[Estimated]| {
            let figure = |(&name, found): (&Coefficient, &Estimated)| match name {
                KappaLinear | KappaQuadratic | AlphaOrdinal | AlphaInterval
                    if !codings.is_ordered =>
                {
                    (
                        name,
                        AgreementFigure {
                            value: Err(Undefined::Unordered),
                            interval: None,
                        },
                    )
                }
                _ => (
                    name,
                    AgreementFigure {
                        value: found.value,
                        interval: found.interval.map(|ends| [ends.lo, ends.hi]),
                    },
                ),
            };
            names.iter().zip(found).map(figure).collect()
        };
        let items = || {
            codings
                .items
                .iter()
                .map(|(_, ratings)| ratings)
                .filter(|ratings| !ratings.is_empty())
        };
        let mut shared: BTreeMap<(usize, usize), Vec<(usize, usize)>> = BTreeMap::new();
        for ratings in items() {
            for ((&a, &of_a), (&b, &of_b)) in ratings
                .iter()
                .flat_map(|a| ratings.range(a.0 + 1..).map(move |b| (a, b)))
            {
                shared.entry((a, b)).or_default().push((of_a, of_b));
            }
        }

        let raters = codings.raters.len();
        let mut pairs = Vec::new();
        for (a, b) in (0..raters).flat_map(|a| (a + 1..raters).map(move |b| (a, b))) {
            let mut both = shared.remove(&(a, b)).unwrap_or_default();
            both.sort_unstable();
            pairs.push(PairAgreement {
                a: codings.raters[a].clone(),
                b: codings.raters[b].clone(),
                n: both.len(),
                figures: named(
                    &[RawAgreement, Kappa, KappaLinear, KappaQuadratic, GwetAc1],
                    &agreement::of_pair(&both, levels, settings),
                ),
                confusion: both
                    .chunk_by(|a, b| a == b)
                    .map(|same| (same[0].0, same[0].1, same.len()))
                    .collect(),
            });
            progress(pairs.len() as f64 / (raters * (raters - 1) / 2 + 1) as f64);
        }
        let found = agreement::of_all(
            items().map(|ratings| ratings.values().copied().collect()),
            levels,
            settings,
        );
        Self {
            scale: codings.scale.clone(),
            is_ordered: codings.is_ordered,
            alpha,
            n: items().filter(|ratings| ratings.len() > 1).count(),
            figures: named(
                &[
                    RawAgreement,
                    FleissKappa,
                    GwetAc1,
                    AlphaNominal,
                    AlphaOrdinal,
                    AlphaInterval,
                ],
                &found,
            ),
            pairs,
        }
    }

    /// The shape of `agree --json`: each coefficient by name, with its interval or its reason
    /// beside it.
    pub fn to_json(&self) -> serde_json::Value {
        use serde_json::{Value, json};
        let with = |mut object: Value, figures: &BTreeMap<Coefficient, AgreementFigure>| {
            for (name, figure) in figures
                .iter()
                .map(|(name, figure)| (sealbook_messages::code(name), figure))
            {
                object[&name] = json!(figure.value.ok());
                object["intervals"][&name] = json!(figure.interval);
                object["reasons"][&name] = json!(figure.value.err());
            }
            object
        };
        let pairs: Vec<Value> = self
            .pairs
            .iter()
            .map(|pair| {
                with(
                    json!({"a": pair.a, "b": pair.b, "n": pair.n}),
                    &pair.figures,
                )
            })
            .collect();
        let head = json!({"n": self.n, "scale": self.scale, "alpha": self.alpha, "num_resamples": RESAMPLES, "seed": DEFAULT_SEED});
        let mut all = with(head, &self.figures);
        all["pairs"] = pairs.into();
        all
    }
}
