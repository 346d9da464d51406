//! Brier scores, the expected calibration error, and the reliability chart.

use sealbook_import::{Choices, Expected, ImportPurpose, Source, Upload};
use sealbook_ledger::Result;
use sealbook_messages::tr;
use sealbook_stats::Interval;
use sealbook_stats::calibration::{BINS, Bin, Forecast, bins, brier, expected_error, top_brier};
use sealbook_study::run::analysis::DEFAULT_ALPHA;
use sealbook_study::wording::number::{fixed, missing, percent, span};
use serde_json::{Value, json};

use super::{Explanation, titled};
use crate::view::TextTable;
use crate::view::chart::{ChartData, Plot, PlotPoint};

pub fn calibration(files: &[Source], choices: &Choices) -> Result<Explanation> {
    let upload = Upload::read(
        files,
        ImportPurpose::Calibrate,
        choices,
        Expected::default(),
    )?;
    let (sets, blanks) = upload.forecasts()?;
    let all: Vec<Forecast> = sets.values().flatten().copied().collect();
    let overall = Set::new(None, &all);
    let sets = Vec::from_iter(sets.iter().map(|(name, own)| Set::new(name.as_ref(), own)));
    let mut json = overall.json();
    json["sets"] = sets.iter().map(Set::json).collect();
    let [error, confidence, accuracy] = [overall.error, overall.confidence, overall.accuracy]
        .map(|share| share.map_or_else(missing, percent));
    let score = |value: Option<f64>| value.map(|value| fixed(value, 4)).unwrap_or_default();
    let scores = sets.iter().map(|set| {
        [
            set.name(),
            set.n.to_string(),
            score(set.brier),
            score(set.top_brier),
            score(set.error),
        ]
    });
    let columns = [
        tr!("column-set"),
        tr!("column-cases"),
        tr!("column-brier"),
        tr!("column-top-brier"),
        tr!("column-ece"),
    ];
    let bin_columns = [
        tr!("column-set"),
        tr!("column-bin"),
        tr!("column-cases"),
        tr!("column-confidence"),
        tr!("column-accuracy"),
    ];
    let rows = sets.iter().flat_map(|set| {
        set.bins.iter().map(|bin| {
            [
                set.name(),
                span(Some(bin.lo), Some(bin.hi), percent),
                bin.n.to_string(),
                percent(bin.confidence),
                bin.written(),
            ]
        })
    });
    Ok(Explanation {
        sentence: tr!(
            "calibration-sentence",
            confidence = confidence,
            accuracy = accuracy,
            error = error,
            n = all.len()
        ),
        notes: blanks
            .into_iter()
            .chain([tr!("calibration-help")])
            .collect(),
        figure: Some(ChartData::Plot(plot(&sets))),
        tables: vec![
            titled(
                "calibration",
                tr!("calibration-scores"),
                TextTable::new(columns, scores),
            ),
            titled(
                "bins",
                tr!("calibration-bins"),
                TextTable::new(bin_columns, rows),
            ),
        ],
        reading: upload.notes(),
        json,
        ..Explanation::default()
    })
}

struct Set<'a> {
    name: Option<&'a String>,
    n: usize,
    confidence: Option<f64>,
    accuracy: Option<f64>,
    brier: Option<f64>,
    top_brier: Option<f64>,
    error: Option<f64>,
    bins: Vec<Filled>,
}

/// A bin that has cases.
struct Filled {
    lo: f64,
    hi: f64,
    n: usize,
    confidence: f64,
    accuracy: f64,
    ends: Interval,
}

impl Filled {
    fn written(&self) -> String {
        format!(
            "{} ({})",
            percent(self.accuracy),
            span(Some(self.ends.lo), Some(self.ends.hi), percent)
        )
    }
}

impl<'a> Set<'a> {
    fn new(name: Option<&'a String>, forecasts: &[Forecast]) -> Self {
        let filled = |(
            index,
            Bin {
                n,
                right,
                total_confidence,
            },
        ): (usize, Bin)| Filled {
            lo: index as f64 / BINS as f64,
            hi: (index + 1) as f64 / BINS as f64,
            n,
            confidence: total_confidence / n as f64,
            accuracy: right as f64 / n as f64,
            ends: sealbook_stats::wilson(right, n, DEFAULT_ALPHA),
        };
        let mean = |of: fn(&Forecast) -> f64| {
            sealbook_stats::mean(&forecasts.iter().map(of).collect::<Vec<_>>())
        };
        Self {
            name,
            n: forecasts.len(),
            confidence: mean(|own| own.confidence),
            accuracy: mean(|own| own.is_right.into()),
            brier: brier(forecasts),
            top_brier: top_brier(forecasts),
            error: expected_error(forecasts),
            bins: bins(forecasts)
                .into_iter()
                .enumerate()
                .filter(|(_, bin)| bin.n > 0)
                .map(filled)
                .collect(),
        }
    }

    fn name(&self) -> String {
        self.name.cloned().unwrap_or_default()
    }

    fn json(&self) -> Value {
        let bin = |Filled {
                       lo,
                       hi,
                       n,
                       confidence,
                       accuracy,
                       ends,
                   }: &Filled| json!({"lo": lo, "hi": hi, "n": n, "confidence": confidence, "accuracy": accuracy, "ci_lo": ends.lo, "ci_hi": ends.hi});
        json!({
            "set": self.name, "n": self.n, "confidence": self.confidence, "accuracy": self.accuracy, "brier": self.brier,
            "top1_brier": self.top_brier, "ece": self.error, "bins": self.bins.iter().map(bin).collect::<Vec<_>>(),
        })
    }
}

fn plot(sets: &[Set]) -> Plot {
    let at = |bin: &Filled| [100.0 * bin.confidence, 100.0 * bin.accuracy];
    let spots = sets.iter().enumerate().flat_map(|(index, set)| {
        set.bins
            .iter()
            .enumerate()
            .map(move |(place, bin)| PlotPoint {
                at: at(bin),
                spans: [None, Some([100.0 * bin.ends.lo, 100.0 * bin.ends.hi])],
                label: if place == 0 {
                    set.name()
                } else {
                    String::new()
                },
                text: format!(
                    "{} {}",
                    set.name(),
                    tr!(
                        "calibration-mark",
                        confidence = percent(bin.confidence),
                        accuracy = bin.written(),
                        n = bin.n
                    )
                ),
                is_filled: index % 2 == 0,
            })
    });
    Plot {
        title: tr!("calibration-chart"),
        axes: [tr!("column-confidence"), tr!("column-accuracy")].map(|name| format!("{name} (%)")),
        corners: [[0.0, 0.0], [100.0, 100.0]],
        legend: tr!("calibration-legend"),
        curves: sets
            .iter()
            .map(|set| set.bins.iter().map(at).collect())
            .collect(),
        guides: vec![[[0.0, 0.0], [100.0, 100.0]]],
        spots: spots.collect(),
    }
}
