//! An instrument check in words, of a table or of a study.

use sealbook_import::{Choices, Expected, ImportPurpose, Source, Upload};
use sealbook_ledger::{Problem, Result};
use sealbook_messages::{code, some_of, tr};
use sealbook_study::run::analysis::{Confusion, DEFAULT_ALPHA, InstrumentCheck};
use sealbook_study::run::instrument::Instrument;
use sealbook_study::wording::number::{missing, percent, span};
use sealbook_study::wording::tone::CheckLine;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Explanation, titled, tone};
use crate::view::TextTable;
use crate::view::chart::{ChartData, Plot, PlotPoint};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct JudgeOptions {
    pub choices: Choices,
    pub instrument: Instrument,
}

impl JudgeOptions {
    pub(super) fn check(&self, files: &[Source]) -> Result<Explanation> {
        Problem::unless_empty(self.instrument.problems())?;
        let upload = Upload::read(
            files,
            ImportPurpose::Judge,
            &self.choices,
            Expected::default(),
        )?;
        let (items, notes) = upload.judged(&self.instrument.positive)?;
        let explanation = self::explanation(
            &self.instrument,
            &self.instrument.check(&items, DEFAULT_ALPHA),
        );
        Ok(Explanation {
            reading: [upload.notes(), notes].concat(),
            ..explanation
        })
    }
}

pub(crate) fn explanation(instrument: &Instrument, found: &InstrumentCheck) -> Explanation {
    let InstrumentCheck {
        all,
        sets,
        other_rule,
        unstable,
        single_run_items,
        alpha,
        ..
    } = found;
    let [recall, precision, _] = rates(all);
    let items = all.tp + all.fp + all.missed + all.tn;
    let differing = other_rule
        .iter()
        .zip(sets)
        .filter(|(other, own)| (other.tp, other.fp) != (own.tp, own.fp));
    let shown: Vec<&Confusion> = sets
        .iter()
        .chain(differing.map(|(other, _)| other))
        .collect();
    let is_within_doubt = |set: &Confusion| {
        set.recall_interval
            .zip(instrument.min_recall)
            .is_some_and(|([lo, _], least)| lo < least)
    };
    let notes = [
        Some(tr!("instrument-rule", rule = code(&instrument.rule))),
        (*single_run_items < items).then(|| {
            tr!(
                "instrument-unstable",
                count = unstable.len(),
                total = items,
                items = some_of(unstable)
            )
        }),
        (all.unreadable_runs > 0)
            .then(|| tr!("instrument-unreadable", count = all.unreadable_runs)),
        (*single_run_items > 0).then(|| tr!("instrument-single-run", count = single_run_items)),
        (all.passed == Some(true) && sets.iter().any(is_within_doubt))
            .then(|| tr!("instrument-doubt")),
    ];
    let mut json = json!(all);
    json["sets"] = json!(sets);
    json["other_rule"] = json!(other_rule);
    json["unstable"] = json!(unstable);
    json["single_run_items"] = json!(single_run_items);
    Explanation {
        label: all.passed.map(|passed| {
            (
                tone(passed),
                tr!(
                    "instrument-label",
                    passed = if passed { "yes" } else { "no" }
                ),
            )
        }),
        sentence: tr!(
            "instrument-sentence",
            recall = recall,
            precision = precision
        ),
        checks: sets
            .iter()
            .flat_map(|set| checks(instrument, set))
            .collect(),
        notes: notes.into_iter().flatten().collect(),
        figure: Some(ChartData::Plot(plot(instrument, &shown, *alpha))),
        tables: vec![
            titled("confusion", tr!("agreement-confusion"), matrix(all)),
            titled("sets", tr!("instrument-sets"), table(&shown)),
        ],
        json,
        ..Explanation::default()
    }
}

fn checks(instrument: &Instrument, set: &Confusion) -> Vec<CheckLine> {
    let names = [
        tr!("column-recall"),
        tr!("column-precision"),
        tr!("column-false-positives"),
    ];
    let rates = rates(set);
    let holds = instrument.meets(set);
    let thresholds = instrument.thresholds();
    let check = |(index, side): (usize, &str)| {
        Some(CheckLine {
            tone: tone(holds[index]?),
            title: set
                .set
                .iter()
                .chain([&names[index]])
                .cloned()
                .collect::<Vec<_>>()
                .join(": "),
            detail: tr!(
                "instrument-against",
                rate = rates[index],
                side = side,
                threshold = percent(thresholds[index]?)
            ),
        })
    };
    ["least", "least", "most"]
        .into_iter()
        .enumerate()
        .filter_map(check)
        .collect()
}

fn plot(instrument: &Instrument, shown: &[&Confusion], alpha: f64) -> Plot {
    let spot = |set: &&Confusion| {
        let label = set
            .set
            .iter()
            .cloned()
            .chain([tr!("rule-name", rule = code(&set.rule))])
            .collect::<Vec<_>>()
            .join(", ");
        let [recall, precision, _] = rates(set);
        Some(PlotPoint {
            at: [set.recall?, set.precision?].map(|rate| 100.0 * rate),
            spans: [set.recall_interval, set.precision_interval]
                .map(|ends| ends.map(|ends| ends.map(|end| 100.0 * end))),
            text: format!(
                "{label}. {}",
                tr!(
                    "instrument-sentence",
                    recall = recall,
                    precision = precision
                )
            ),
            label,
            is_filled: set.rule == instrument.rule,
        })
    };
    let guides = [
        instrument
            .min_recall
            .map(|least| [[100.0 * least, 0.0], [100.0 * least, 100.0]]),
        instrument
            .min_precision
            .map(|least| [[0.0, 100.0 * least], [100.0, 100.0 * least]]),
    ];
    Plot {
        title: tr!("instrument-chart"),
        axes: [tr!("column-recall"), tr!("column-precision")].map(|name| format!("{name} (%)")),
        corners: [[0.0, 0.0], [100.0, 100.0]],
        legend: tr!("instrument-legend", level = percent(1.0 - alpha)),
        curves: vec![],
        guides: guides.into_iter().flatten().collect(),
        spots: shown.iter().filter_map(spot).collect(),
    }
}

/// Recall, precision and the false-positive rate, each with its counts and interval.
fn rates(set: &Confusion) -> [String; 3] {
    let write = |(count, others, rate, ends): (usize, usize, Option<f64>, Option<[f64; 2]>)| {
        rate.zip(ends).map_or_else(missing, |(rate, [lo, hi])| {
            format!(
                "{} ({count}/{}; {})",
                percent(rate),
                count + others,
                span(Some(lo), Some(hi), percent)
            )
        })
    };
    [
        (set.tp, set.missed, set.recall, set.recall_interval),
        (set.tp, set.fp, set.precision, set.precision_interval),
        (
            set.fp,
            set.tn,
            set.false_positive_rate,
            set.false_positive_rate_interval,
        ),
    ]
    .map(write)
}

fn matrix(all: &Confusion) -> TextTable {
    let rows = [
        (tr!("instrument-positive"), all.tp, all.missed),
        (tr!("instrument-negative"), all.fp, all.tn),
    ];
    let columns = [
        tr!("instrument-truth"),
        tr!("instrument-flagged"),
        tr!("instrument-not-flagged"),
    ];
    TextTable::new(
        columns,
        rows.into_iter()
            .map(|(name, flagged, not)| [name, flagged.to_string(), not.to_string()]),
    )
}

fn table(shown: &[&Confusion]) -> TextTable {
    let row = |set: &&Confusion| {
        let [recall, precision, false_positives] = rates(set);
        let name = set.set.clone().unwrap_or_default();
        [
            name,
            tr!("rule-name", rule = code(&set.rule)),
            recall,
            precision,
            false_positives,
            set.unstable_items.to_string(),
        ]
    };
    let columns = [
        tr!("column-set"),
        tr!("column-rule"),
        tr!("column-recall"),
        tr!("column-precision"),
        tr!("column-false-positives"),
        tr!("column-unstable"),
    ];
    TextTable::new(columns, shown.iter().map(row))
}
