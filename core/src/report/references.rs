//! The recorded figures that prose can cite as `{{key}}`.

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::{code, excerpt};
use sealbook_study::run::RunState;
use sealbook_study::run::analysis::{ConditionMean, Confusion, Contrast};
use sealbook_study::run::plan::Metric;
use sealbook_study::run::rating::Coefficient;
use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::view::{RatedQuestion, ResultsView};
use crate::wording::number::{Scale, fixed, missing, p_value, percent, span};

/// A recorded figure that prose can cite. `report --references --json` prints a list of these.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub key: String,
    /// What stands in its place.
    pub text: String,
    /// The number behind it, if it is one number.
    pub value: Option<f64>,
    /// Whether the number is also written as a percentage, or in points.
    pub is_share: bool,
}

impl Reference {
    /// What to write in the prose.
    pub fn citation(&self) -> String {
        ["{{", &self.key, "}}"].concat()
    }
}

pub(super) fn find<'a>(references: &'a [Reference], key: &str) -> Result<&'a Reference> {
    match references
        .iter()
        .filter(|reference| reference.key == key)
        .collect::<Vec<_>>()[..]
    {
        [only] => Ok(only),
        [] => {
            let key = excerpt(key, 200);
            let keys = Vec::from_iter(references.iter().map(|reference| reference.key.as_str()));
            let near = similar::get_close_matches(key.as_str(), &keys, 3, 0.6);
            Err(bad_input!(
                "reference-unknown",
                key = key,
                count = near.len(),
                near = near.join(", ")
            ))
        }
        _ => Err(bad_input!("reference-ambiguous", key = key)),
    }
}

impl Record<'_> {
    pub fn references(&self) -> Vec<Reference> {
        let report = self.report();
        let mut references = self.general_references();
        for mean in &report.results.conditions {
            references.extend(of_mean(report, mean));
        }
        for contrast in &report.results.contrasts {
            references.extend(of_contrast(report, contrast));
        }
        for metric in &self.run.plan.metrics {
            references.extend(of_tolerance(report, metric));
        }
        if let Some(panel) = &self.panel {
            references.extend(panel.questions.iter().flat_map(of_question));
        }
        if let Some(instrument) = &report.results.instrument {
            references.extend(of_judge(&instrument.all));
            let named_sets = instrument
                .sets
                .iter()
                .filter(|confusion| confusion.set.is_some());
            references.extend(named_sets.flat_map(of_judge));
        }
        references
    }

    /// Those of the run as a whole.
    fn general_references(&self) -> Vec<Reference> {
        let plan = &self.run.plan;
        let report = self.report();
        let as_it_is = |value: f64| value.to_string();
        let mut references = vec![
            count("cases", self.cases()),
            count("conditions", plan.conditions.len()),
            count("replicates", plan.replicates as usize),
            count("raters", self.raters(false)),
            count("resamples", plan.resamples as usize),
            number("seed", Some(plan.seeds[0] as f64), false, as_it_is),
            number("alpha", Some(plan.alpha), true, as_it_is),
            number("level", Some(1.0 - plan.alpha), true, percent),
            words("evidence", report.evidence().0),
        ];
        if let Some(frozen) = self.run.milestone(RunState::Frozen) {
            references.push(words("receipt", frozen.receipt.to_string()));
        }
        if self.purpose.is_none()
            && let Some(finding) = report.finding(&report.leader())
        {
            if let Some((_, verdict)) = finding.label {
                references.push(words("verdict", verdict));
            }
            references.push(words("finding", finding.sentence));
        }
        references
    }
}

fn of_tolerance(report: &ResultsView, metric: &Metric) -> Option<Reference> {
    let guardrail = metric.guardrail?;
    let key = format!("{}.tolerance", metric.name);
    let tolerance = Some(guardrail.tolerance);
    if guardrail.relative {
        return Some(number(&key, tolerance, true, percent));
    }
    let scale = report.scale(&metric.name);
    Some(number(&key, tolerance, scale.is_share, |value| {
        scale.amount(value)
    }))
}

fn of_mean(report: &ResultsView, mean: &ConditionMean) -> Vec<Reference> {
    let scale = report.scale(&mean.metric);
    let value = |key, value| number(key, value, scale.is_share, |value| scale.value(value));
    let is_binary = report.results.metrics[report.position(&mean.metric)].binary;
    let hits = mean
        .mean
        .filter(|_| is_binary)
        .map(|share| count("count", libm::round(share * mean.n as f64) as usize));
    let fields = [
        value("mean", mean.mean),
        words(
            "interval",
            span(mean.ci_lo, mean.ci_hi, |end| scale.value(end)),
        ),
        value("lo", mean.ci_lo),
        value("hi", mean.ci_hi),
        count("n", mean.n),
    ];
    under(
        &format!("{}.{}", mean.metric, mean.name),
        fields.into_iter().chain(hits),
    )
}

fn of_contrast(report: &ResultsView, contrast: &Contrast) -> Vec<Reference> {
    let scale = report.scale(&contrast.metric);
    let difference = |key, value: Option<f64>, write: fn(&Scale, f64) -> String| Reference {
        // A preference's difference is shown as a win rate.
        value: value.map(|value| scale.plotted(value) / scale.shown(1.0)),
        ..number(key, value, scale.is_share, |value| write(scale, value))
    };
    let fields = [
        difference("diff", contrast.mean_diff, Scale::difference),
        words(
            "diff_interval",
            span(contrast.ci_lo, contrast.ci_hi, |end| scale.signed(end)),
        ),
        difference("diff_lo", contrast.ci_lo, Scale::signed),
        difference("diff_hi", contrast.ci_hi, Scale::signed),
        number("p", contrast.p_adjusted, false, p_value),
        words("short", scale.short_form(contrast)),
        count("pairs", contrast.n),
        count("clusters", contrast.clusters),
        count("excluded", contrast.excluded),
        count("better", contrast.fixed),
        count("worse", contrast.broken),
    ];
    let against = if contrast.baseline == report.results.baseline {
        String::new()
    } else {
        format!(" vs {}", contrast.baseline)
    };
    under(
        &format!("{}.{}{against}", contrast.metric, contrast.candidate),
        fields,
    )
}

fn of_question(question: &RatedQuestion) -> Vec<Reference> {
    let RatedQuestion {
        metric,
        by_models,
        report,
    } = question;
    let agreement = &report.agreement;
    let mut figures = agreement.figures.clone();
    if let [only] = agreement.pairs.as_slice() {
        for (name, figure) in only.figures.iter() {
            figures.entry(*name).or_insert(*figure);
        }
    }
    let fields = figures
        .iter()
        .filter(|_| agreement.n > 0)
        .map(|(name, figure)| match name {
            Coefficient::RawAgreement => number(&code(name), figure.value.ok(), true, percent),
            _ => number(&code(name), figure.value.ok(), false, |value| {
                fixed(value, 2)
            }),
        });
    under(
        &format!("{metric}.{}", if *by_models { "models" } else { "raters" }),
        fields,
    )
}

fn of_judge(confusion: &Confusion) -> Vec<Reference> {
    let counts = [
        ("tp", confusion.tp),
        ("fp", confusion.fp),
        ("fn", confusion.missed),
        ("tn", confusion.tn),
        ("unstable", confusion.unstable_items),
    ];
    let rates = [
        ("recall", confusion.recall, confusion.recall_interval),
        (
            "precision",
            confusion.precision,
            confusion.precision_interval,
        ),
        (
            "false_positive_rate",
            confusion.false_positive_rate,
            confusion.false_positive_rate_interval,
        ),
    ];
    let rates = rates.into_iter().flat_map(|(name, rate, ends)| {
        let values = [
            ("", rate),
            ("_lo", ends.map(|ends| ends[0])),
            ("_hi", ends.map(|ends| ends[1])),
        ];
        values.map(|(ending, value)| number(&format!("{name}{ending}"), value, true, percent))
    });
    let prefix = confusion
        .set
        .as_ref()
        .map_or("judge".to_owned(), |set| format!("judge.{set}"));
    under(
        &prefix,
        counts
            .into_iter()
            .map(|(key, value)| count(key, value))
            .chain(rates),
    )
}

fn under(prefix: &str, fields: impl IntoIterator<Item = Reference>) -> Vec<Reference> {
    fields
        .into_iter()
        .map(|field| Reference {
            key: format!("{prefix}.{}", field.key),
            ..field
        })
        .collect()
}

fn number(
    key: &str,
    value: Option<f64>,
    is_share: bool,
    write: impl Fn(f64) -> String,
) -> Reference {
    Reference {
        key: key.to_owned(),
        text: value.map_or_else(missing, write),
        value,
        is_share,
    }
}

fn count(key: &str, count: usize) -> Reference {
    number(key, Some(count as f64), false, |_| count.to_string())
}

fn words(key: &str, text: String) -> Reference {
    Reference {
        key: key.to_owned(),
        text,
        value: None,
        is_share: false,
    }
}
