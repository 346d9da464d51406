//! What a planned size can detect, and the size that a wanted difference needs.

use sealbook_import::Direction;
use sealbook_ledger::{Problem, Result, bad_input, limits};
use sealbook_messages::tr;
use sealbook_stats::power::{Noise, PowerDesign};
use sealbook_study::run::analysis::DEFAULT_ALPHA;
use sealbook_study::wording::number::{percent, significant};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Explanation, titled};
use crate::view::TextTable;
use crate::view::chart::{ChartData, Plot, PlotPoint};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PowerQuestion {
    pub cases: Option<u32>,
    /// The size of the difference that is worth finding.
    pub difference: Option<f64>,
    /// For a 0/1 metric, the share of cases on which two conditions differ.
    pub discordance: Option<f64>,
    /// For any other, the standard deviation of the differences.
    pub spread: Option<f64>,
    /// With a `spread`, the lowest and highest possible score. A `baseline` implies 0 to 1.
    pub range: Option<[f64; 2]>,
    pub cluster_size: u32,
    pub correlation: f64,
    /// The contrasts that share alpha.
    pub contrasts: u32,
    pub alpha: f64,
    pub power: f64,
    /// The baseline's expected mean, within the range.
    pub baseline: Option<f64>,
    pub direction: Direction,
}

impl Default for PowerQuestion {
    fn default() -> Self {
        Self {
            cases: None,
            difference: None,
            discordance: None,
            spread: None,
            range: None,
            cluster_size: 1,
            correlation: 0.0,
            contrasts: 1,
            alpha: DEFAULT_ALPHA,
            power: 0.8,
            baseline: None,
            direction: Direction::Maximize,
        }
    }
}

impl PowerQuestion {
    pub fn answer(&self) -> Result<Explanation> {
        let trial = self.trial()?;
        let size = self.cluster_size as usize;
        let clusters = self.cases.map(|cases| cases as usize / size);
        let target = percent(self.power);
        let detectable = clusters.and_then(|clusters| trial.detectable(clusters, self.power));
        let needed = self
            .difference
            .and_then(|difference| trial.needed(difference, self.power, limits::ROWS / size));
        let power = clusters
            .zip(self.difference)
            .map(|(clusters, difference)| trial.power(clusters, difference));
        let cases = self.cases.unwrap_or(0);
        let wanted = self.difference.map(|difference| self.amount(difference));
        let sentences = [
            clusters.map(|_| match detectable {
                Some(least) => tr!(
                    "power-detectable",
                    cases = cases,
                    amount = self.amount(least)
                ),
                None => tr!("power-none", cases = cases, power = target),
            }),
            wanted.as_ref().map(|amount| match needed {
                Some(needed) => tr!("power-needed", amount = amount, cases = needed * size),
                None => tr!("power-out-of-reach", amount = amount, limit = limits::ROWS),
            }),
            (self.spread.is_some() && trial.span.is_none()).then(|| tr!("power-without-range")),
        ];
        let best = self
            .direction
            .worst_and_best(self.range.unwrap_or([0.0, 1.0]))
            .1;
        let headroom = self.baseline.map(|mean| (best - mean).abs());
        let least = [self.difference, detectable]
            .into_iter()
            .flatten()
            .fold(0.0, f64::max);
        let lacks_room = headroom.map(|room| room < least - 1e-12 || room == 0.0);
        let is_simulated = clusters
            .into_iter()
            .chain(needed)
            .any(|clusters| trial.is_simulated(clusters));
        let method = if self.discordance.is_some() && size == 1 {
            "mcnemar"
        } else {
            "paired_t"
        };
        let notes = [
            headroom.filter(|_| lacks_room == Some(true)).map(|room| {
                tr!(
                    "power-no-headroom",
                    room = self.amount(room),
                    amount = self.amount(least)
                )
            }),
            power.zip(wanted).map(|(power, amount)| {
                tr!(
                    "power-at",
                    cases = cases,
                    amount = amount,
                    power = percent(power)
                )
            }),
            Some(tr!(
                "power-test",
                power = target,
                alpha = significant(trial.alpha)
            )),
            (size > 1).then(|| {
                tr!(
                    "power-clustered",
                    effect = significant(trial.design_effect())
                )
            }),
            is_simulated.then(|| tr!("power-simulated")),
        ];
        let curve = self.curve(&trial, clusters, needed, detectable);
        let json = json!({
            "n": self.cases, "difference": self.difference, "power": power, "target_power": self.power, "alpha": trial.alpha,
            "detectable_difference": detectable, "needed_n": needed.map(|needed| needed * size),
            "design_effect": trial.design_effect(), "method": method, "simulated": is_simulated, "no_headroom": lacks_room,
            "curve": curve.iter().map(|(n, difference, power)| json!({"n": n, "difference": difference, "power": power})).collect::<Vec<_>>(),
        });
        let rows = curve.iter().map(|&(n, difference, power)| {
            [n.to_string(), self.amount(difference), percent(power)]
        });
        let table = TextTable::new(
            [
                tr!("column-cases"),
                tr!("column-difference"),
                tr!("column-power"),
            ],
            rows,
        );
        let planned = match self.difference {
            Some(_) => power.map(|power| [f64::from(cases), 100.0 * power]),
            None => detectable.map(|least| [self.shown(least), 100.0 * self.power]),
        };
        Ok(Explanation {
            sentence: sentences
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" "),
            notes: notes.into_iter().flatten().collect(),
            figure: Some(ChartData::Plot(self.plot(&curve, planned))),
            tables: vec![titled("power", tr!("power-curve"), table)],
            json,
            ..Explanation::default()
        })
    }

    fn trial(&self) -> Result<PowerDesign> {
        let noise = match (self.discordance, self.spread) {
            (Some(share), None) => Noise::Discordance(share),
            (None, Some(spread)) => Noise::Spread(spread),
            _ => return Err(bad_input!("power-noise")),
        };
        let within = |setting: &str, value: Option<f64>, lo: f64, hi: f64| {
            let problem = || {
                bad_input!(
                    "setting-outside",
                    setting = setting,
                    lo = significant(lo),
                    hi = significant(hi)
                )
            };
            value
                .is_some_and(|value| !(lo..=hi).contains(&value))
                .then(problem)
        };
        let rows = limits::ROWS as f64;
        let size = f64::from(self.cluster_size);
        let [low, high] = self.range.unwrap_or([0.0, 1.0]);
        let span = (self.range.is_some() || self.baseline.is_some()).then_some(high - low);
        let largest = self.discordance.or(span).unwrap_or(limits::SCORE_MAGNITUDE);
        let problems = [
            (self.cases.is_none() && self.difference.is_none())
                .then(|| bad_input!("power-no-question")),
            within("cluster-size", Some(size), 1.0, rows / 2.0),
            within("n", self.cases.map(f64::from), size, rows),
            within("difference", self.difference, 1e-9, largest),
            within("discordance", self.discordance, 1e-9, 1.0),
            within("sd", self.spread, 1e-9, limits::SCORE_MAGNITUDE),
            within("icc", Some(self.correlation), 0.0, 1.0),
            within("contrasts", Some(self.contrasts.into()), 1.0, 20_000.0),
            within("alpha", Some(self.alpha), 1e-9, 0.5),
            within("power", Some(self.power), 0.5, 0.999),
            within("baseline", self.baseline, low, high),
            (!(low < high && high - low <= limits::SCORE_MAGNITUDE))
                .then(|| bad_input!("plan-empty-range")),
        ];
        Problem::unless_empty(problems.into_iter().flatten().collect())?;
        let alpha = self.alpha / f64::from(self.contrasts);
        Ok(PowerDesign {
            noise,
            cluster_size: self.cluster_size as usize,
            correlation: self.correlation,
            alpha,
            span,
        })
    }

    /// Cases, difference and power: over sizes for a wanted difference, and otherwise over
    /// differences.
    fn curve(
        &self,
        trial: &PowerDesign,
        planned: Option<usize>,
        needed: Option<usize>,
        detectable: Option<f64>,
    ) -> Vec<(usize, f64, f64)> {
        const STEPS: usize = 15;
        let most_clusters = (needed.unwrap_or(0) * 3 / 2).max(
            planned.unwrap_or(limits::ROWS / trial.cluster_size * usize::from(needed.is_none())),
        );
        let largest = match self.spread {
            Some(spread) => detectable
                .map_or(4.0 * spread, |least| 1.5 * least)
                .min(trial.span.unwrap_or(f64::MAX)),
            None => detectable.map_or(1.0, |least| (1.5 * least).min(1.0)),
        };
        let point = |step: usize| match self.difference {
            Some(difference) => ((most_clusters * step).div_ceil(STEPS), difference),
            None => (most_clusters, largest * step as f64 / STEPS as f64),
        };
        let mut points: Vec<(usize, f64)> = (1..=STEPS).map(point).collect();
        points.dedup();
        points
            .into_iter()
            .map(|(clusters, difference)| {
                (
                    clusters * trial.cluster_size,
                    difference,
                    trial.power(clusters, difference),
                )
            })
            .collect()
    }

    fn plot(&self, curve: &[(usize, f64, f64)], planned: Option<[f64; 2]>) -> Plot {
        let x = |&(cases, difference, _): &(usize, f64, f64)| {
            if self.difference.is_some() {
                cases as f64
            } else {
                self.shown(difference)
            }
        };
        let right = curve.last().map_or(1.0, x);
        let target = 100.0 * self.power;
        let x_title = match self.difference {
            Some(difference) => tr!("power-axis-cases", amount = self.amount(difference)),
            None if self.discordance.is_some() => {
                format!("{} ({})", tr!("column-difference"), tr!("unit-points"))
            }
            None => tr!("column-difference"),
        };
        let spot = |at: [f64; 2]| PlotPoint {
            at,
            spans: [None; 2],
            label: tr!("power-planned"),
            text: percent(at[1] / 100.0),
            is_filled: true,
        };
        Plot {
            title: tr!("power-curve"),
            axes: [x_title, format!("{} (%)", tr!("column-power"))],
            corners: [[0.0, 0.0], [right, 100.0]],
            legend: tr!("power-legend", power = percent(self.power)),
            curves: vec![
                curve
                    .iter()
                    .map(|point| [x(point), 100.0 * point.2])
                    .collect(),
            ],
            guides: vec![[[0.0, target], [right, target]]],
            spots: planned.map(spot).into_iter().collect(),
        }
    }

    fn shown(&self, difference: f64) -> f64 {
        if self.discordance.is_some() {
            100.0 * difference
        } else {
            difference
        }
    }

    fn amount(&self, difference: f64) -> String {
        let digits = significant(self.shown(difference));
        if self.discordance.is_some() {
            tr!("amount-points", amount = digits)
        } else {
            digits
        }
    }
}
