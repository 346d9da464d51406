//! The recorded figures that prose can cite as `{{key}}`.

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::{code, excerpt};
use sealbook_study::run::RunState;
use sealbook_study::run::analysis::{ConditionMean, Confusion, Contrast};
use sealbook_study::run::rating::Coefficient;
use sealbook_study::wording::number::{Scale, fixed, missing, p_value, percent, span};
use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::view::{RatedQuestion, ResultsView};

/// The shape of `report --references --json`.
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
        .filter(|own| own.key == key)
        .collect::<Vec<_>>()[..]
    {
        [only] => Ok(only),
        [] => {
            let key = excerpt(key, 200);
            let keys = Vec::from_iter(references.iter().map(|own| own.key.as_str()));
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
        let plan = &self.run.plan;
        let report = self.report();
        let finding = report
            .finding(&report.leader())
            .filter(|_| self.purpose.is_none());
        let verdict = finding.as_ref().and_then(|finding| finding.label.as_ref());
        let general = [
            Some(count("cases", self.cases())),
            Some(count("conditions", plan.conditions.len())),
            Some(count("replicates", plan.replicates as usize)),
            Some(count("raters", self.raters(false))),
            Some(count("resamples", plan.resamples as usize)),
            Some(number("seed", Some(plan.seeds[0] as f64), false, |seed| {
                seed.to_string()
            })),
            Some(number("alpha", Some(plan.alpha), true, |alpha| {
                alpha.to_string()
            })),
            Some(number("level", Some(1.0 - plan.alpha), true, percent)),
            Some(words("evidence", report.evidence().0)),
            self.run
                .milestone(RunState::Frozen)
                .map(|frozen| words("receipt", frozen.receipt.to_string())),
            verdict.map(|(_, label)| words("verdict", label.clone())),
            finding
                .as_ref()
                .map(|finding| words("finding", finding.sentence.clone())),
        ];
        let results = &report.results;
        let means = results
            .conditions
            .iter()
            .flat_map(|mean| of_mean(report, mean));
        let contrasts = results
            .contrasts
            .iter()
            .flat_map(|contrast| of_contrast(report, contrast));
        let tolerances = plan.metrics.iter().filter_map(|metric| {
            let guardrail = metric.guardrail?;
            let scale = report.scale(&metric.name);
            let write = |value| {
                if guardrail.relative {
                    percent(value)
                } else {
                    scale.amount(value)
                }
            };
            let key = format!("{}.tolerance", metric.name);
            Some(number(
                &key,
                Some(guardrail.tolerance),
                guardrail.relative || scale.is_share,
                write,
            ))
        });
        let agreement = self
            .panel
            .iter()
            .flat_map(|panel| &panel.questions)
            .flat_map(of_question);
        let judge = results
            .instrument
            .iter()
            .flat_map(|found| [&found.all].into_iter().chain(&found.sets));
        let judge = judge
            .enumerate()
            .filter(|(index, own)| *index == 0 || own.set.is_some())
            .flat_map(|(_, own)| of_judge(own));
        general
            .into_iter()
            .flatten()
            .chain(means)
            .chain(contrasts)
            .chain(tolerances)
            .chain(agreement)
            .chain(judge)
            .collect()
    }
}

fn of_mean(report: &ResultsView, own: &ConditionMean) -> Vec<Reference> {
    let scale = report.scale(&own.metric);
    let value = |key, value| number(key, value, scale.is_share, |value| scale.value(value));
    let is_binary = report.results.metrics[report.position(&own.metric)].binary;
    let hits = own
        .mean
        .filter(|_| is_binary)
        .map(|mean| count("count", libm::round(mean * own.n as f64) as usize));
    let fields = [
        value("mean", own.mean),
        words(
            "interval",
            span(own.ci_lo, own.ci_hi, |end| scale.value(end)),
        ),
        value("lo", own.ci_lo),
        value("hi", own.ci_hi),
        count("n", own.n),
    ];
    under(
        &format!("{}.{}", own.metric, own.name),
        fields.into_iter().chain(hits),
    )
}

fn of_contrast(report: &ResultsView, own: &Contrast) -> Vec<Reference> {
    let scale = report.scale(&own.metric);
    let difference = |key, value: Option<f64>, write: fn(&Scale, f64) -> String| Reference {
        // A preference's difference is shown as a win rate.
        value: value.map(|value| scale.plotted(value) / scale.shown(1.0)),
        ..number(key, value, scale.is_share, |value| write(scale, value))
    };
    let fields = [
        difference("diff", own.mean_diff, Scale::difference),
        words(
            "diff_interval",
            span(own.ci_lo, own.ci_hi, |end| scale.signed(end)),
        ),
        difference("diff_lo", own.ci_lo, Scale::signed),
        difference("diff_hi", own.ci_hi, Scale::signed),
        number("p", own.p_adjusted, false, p_value),
        words("short", scale.short_form(own)),
        count("pairs", own.n),
        count("clusters", own.clusters),
        count("excluded", own.excluded),
        count("better", own.fixed),
        count("worse", own.broken),
    ];
    let against = if own.baseline == report.results.baseline {
        String::new()
    } else {
        format!(" vs {}", own.baseline)
    };
    under(
        &format!("{}.{}{against}", own.metric, own.candidate),
        fields,
    )
}

fn of_question(
    RatedQuestion {
        metric,
        by_models,
        report,
    }: &RatedQuestion,
) -> Vec<Reference> {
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

fn of_judge(own: &Confusion) -> Vec<Reference> {
    let counts = [
        ("tp", own.tp),
        ("fp", own.fp),
        ("fn", own.missed),
        ("tn", own.tn),
        ("unstable", own.unstable_items),
    ];
    let rates = [
        ("recall", own.recall, own.recall_interval),
        ("precision", own.precision, own.precision_interval),
        (
            "false_positive_rate",
            own.false_positive_rate,
            own.false_positive_rate_interval,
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
    let prefix = own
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
        .map(|own| Reference {
            key: format!("{prefix}.{}", own.key),
            ..own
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
