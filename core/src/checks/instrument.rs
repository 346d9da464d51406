//! An instrument check in words, of a table or of a study.

use sealbook_import::{Choices, Expected, ImportPurpose, Source, Upload};
use sealbook_ledger::{Problem, Result};
use sealbook_messages::{code, some_of, tr};
use sealbook_study::run::analysis::{Confusion, DEFAULT_ALPHA, InstrumentCheck};
use sealbook_study::run::instrument::Instrument;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::chart::{ChartData, Plot, PlotPoint};
use crate::explanation::{Explanation, titled, tone};
use crate::table::TextTable;
use crate::wording::number::{missing, percent, span};
use crate::wording::tone::CheckLine;

/// How to read a table of a judge's verdicts, and what the judge must reach.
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
        let found = self.instrument.check(&items, DEFAULT_ALPHA);
        Ok(Explanation {
            reading: [upload.notes(), notes].concat(),
            ..instrument_explanation(&self.instrument, &found)
        })
    }
}

/// Puts what [`Instrument::check`] found into words.
pub(crate) fn instrument_explanation(
    instrument: &Instrument,
    found: &InstrumentCheck,
) -> Explanation {
    // The other rule is shown only for the sets on which it makes a difference.
    let mut shown: Vec<&Confusion> = found.sets.iter().collect();
    for (other, planned) in found.other_rule.iter().zip(&found.sets) {
        if other.tp != planned.tp || other.fp != planned.fp {
            shown.push(other);
        }
    }

    let mut json = json!(found.all);
    json["sets"] = json!(found.sets);
    json["other_rule"] = json!(found.other_rule);
    json["unstable"] = json!(found.unstable);
    json["single_run_items"] = json!(found.single_run_items);

    let label = found.all.passed.map(|passed| {
        let answer = if passed { "yes" } else { "no" };
        (tone(passed), tr!("instrument-label", passed = answer))
    });
    Explanation {
        label,
        sentence: sentence(&found.all),
        checks: found
            .sets
            .iter()
            .flat_map(|set| checks(instrument, set))
            .collect(),
        notes: notes(instrument, found),
        figure: Some(ChartData::Plot(plot(instrument, &shown, found.alpha))),
        tables: vec![
            titled("confusion", tr!("agreement-confusion"), matrix(&found.all)),
            titled("sets", tr!("instrument-sets"), table(&shown)),
        ],
        json,
        ..Explanation::default()
    }
}

fn sentence(set: &Confusion) -> String {
    let [recall, precision, _] = rates(set);
    tr!(
        "instrument-sentence",
        recall = recall,
        precision = precision
    )
}

fn notes(instrument: &Instrument, found: &InstrumentCheck) -> Vec<String> {
    let all = &found.all;
    let items = all.tp + all.fp + all.missed + all.tn;
    let mut notes = vec![tr!("instrument-rule", rule = code(&instrument.rule))];
    if found.single_run_items < items {
        notes.push(tr!(
            "instrument-unstable",
            count = found.unstable.len(),
            total = items,
            items = some_of(&found.unstable)
        ));
    }
    if all.unreadable_runs > 0 {
        notes.push(tr!("instrument-unreadable", count = all.unreadable_runs));
    }
    if found.single_run_items > 0 {
        notes.push(tr!("instrument-single-run", count = found.single_run_items));
    }
    if passed_within_doubt(instrument, found) {
        notes.push(tr!("instrument-doubt"));
    }
    notes
}

/// Whether the judge passed although a set's interval reaches below the least recall.
fn passed_within_doubt(instrument: &Instrument, found: &InstrumentCheck) -> bool {
    let Some(least) = instrument.min_recall else {
        return false;
    };
    let reaches_below = |set: &Confusion| set.recall_interval.is_some_and(|[lo, _]| lo < least);
    found.all.passed == Some(true) && found.sets.iter().any(reaches_below)
}

/// A line for each threshold that is set, in the order of [`rates`].
fn checks(instrument: &Instrument, set: &Confusion) -> Vec<CheckLine> {
    let names = [
        tr!("column-recall"),
        tr!("column-precision"),
        tr!("column-false-positives"),
    ];
    let sides = ["least", "least", "most"];
    let rates = rates(set);
    let are_met = instrument.meets(set);
    let thresholds = instrument.thresholds();

    let mut checks = Vec::new();
    for (index, name) in names.into_iter().enumerate() {
        let Some((is_met, threshold)) = are_met[index].zip(thresholds[index]) else {
            continue;
        };
        checks.push(CheckLine {
            tone: tone(is_met),
            title: match &set.set {
                Some(set) => format!("{set}: {name}"),
                None => name,
            },
            detail: tr!(
                "instrument-against",
                rate = rates[index],
                side = sides[index],
                threshold = percent(threshold)
            ),
        });
    }
    checks
}

fn plot(instrument: &Instrument, shown: &[&Confusion], alpha: f64) -> Plot {
    let spot = |set: &&Confusion| {
        let rule = tr!("rule-name", rule = code(&set.rule));
        let label = match &set.set {
            Some(name) => format!("{name}, {rule}"),
            None => rule,
        };
        Some(PlotPoint {
            at: [set.recall?, set.precision?].map(|rate| 100.0 * rate),
            spans: [set.recall_interval, set.precision_interval]
                .map(|ends| ends.map(|ends| ends.map(|end| 100.0 * end))),
            text: format!("{label}. {}", sentence(set)),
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
    [
        written_rate(set.tp, set.missed, set.recall, set.recall_interval),
        written_rate(set.tp, set.fp, set.precision, set.precision_interval),
        written_rate(
            set.fp,
            set.tn,
            set.false_positive_rate,
            set.false_positive_rate_interval,
        ),
    ]
}

fn written_rate(count: usize, others: usize, rate: Option<f64>, ends: Option<[f64; 2]>) -> String {
    let Some((rate, [lo, hi])) = rate.zip(ends) else {
        return missing();
    };
    let interval = span(Some(lo), Some(hi), percent);
    format!("{} ({count}/{}; {interval})", percent(rate), count + others)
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
