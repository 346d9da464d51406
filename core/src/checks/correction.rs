//! A judge's means and contrasts, corrected by people's ratings of some of the cases.

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::tr;
use sealbook_stats::ppi::{CorrectedEstimate, Observation, corrected_mean};
use sealbook_study::run::analysis::Score;
use sealbook_study::wording::number::{fixed, missing, span};
use serde_json::{Value, json};

use super::{Explanation, titled};
use crate::view::{Analysis, TextTable};

struct CorrectedLine {
    name: String,
    is_contrast: bool,
    /// The judge's own mean or difference, and its interval's ends.
    raw: [Option<f64>; 3],
    rated: usize,
    n: usize,
    corrected: Option<CorrectedEstimate>,
}

impl Analysis {
    pub(super) fn correction(&self, judge: usize, people: usize) -> Result<Explanation> {
        let design = &self.design;
        let grid = &self.grid;
        let results = self.report.current_results();
        let [judged, rated] = [judge, people].map(|metric| &design.metrics[metric].name);
        let line = |name, is_contrast, raw, values: [Vec<Option<f64>>; 2]| {
            let observation = |case: usize| {
                Some(Observation {
                    cluster: grid.clusters[case],
                    judged: values[0][case]?,
                    rated: values[1][case],
                })
            };
            let all: Vec<Observation> = (0..grid.cases.len()).filter_map(observation).collect();
            let rated = all.iter().filter(|own| own.rated.is_some()).count();
            let scale = |metric| {
                if is_contrast {
                    grid.difference_scale(metric)
                } else {
                    grid.metrics[metric].range
                }
            };
            let mut corrected = corrected_mean(&all, design.alpha);
            if !design.is_percentile() {
                corrected = corrected.and_then(|found| {
                    found.allowing_for_few(&all, scale(people), scale(judge), design.alpha)
                });
            }
            CorrectedLine {
                name,
                is_contrast,
                raw,
                rated,
                n: all.len(),
                corrected,
            }
        };
        let means = results
            .conditions
            .iter()
            .filter(|mean| mean.metric == *judged)
            .enumerate()
            .map(|(condition, mean)| {
                let values = |metric| {
                    grid.series(metric, condition)
                        .scores
                        .iter()
                        .map(|score| score.value())
                        .collect()
                };
                line(
                    mean.name.clone(),
                    false,
                    [mean.mean, mean.ci_lo, mean.ci_hi],
                    [judge, people].map(values),
                )
            });
        let contrasts = results
            .contrasts
            .iter()
            .filter(|contrast| contrast.metric == *judged)
            .zip(design.pairs())
            .map(|(contrast, pair)| {
                let values = |metric| {
                    let mut all = vec![None; grid.cases.len()];
                    let difference = |a: Score, b: Score| Some(b.value()? - a.value()?);
                    for (case, a, b) in grid.side_by_side(metric, pair) {
                        all[case] = difference(a, b);
                    }
                    all
                };
                let name = format!("{} − {}", contrast.candidate, contrast.baseline);
                line(
                    name,
                    true,
                    [contrast.mean_diff, contrast.ci_lo, contrast.ci_hi],
                    [judge, people].map(values),
                )
            });
        let lines: Vec<CorrectedLine> = means.chain(contrasts).collect();
        let are_alike = design.metrics[judge].is_preference == design.metrics[people].is_preference;
        let Some(headline) = lines
            .iter()
            .filter(|line| line.corrected.is_some() && are_alike)
            .min_by_key(|line| !line.is_contrast)
        else {
            return Err(bad_input!(
                "correction-impossible",
                judge = judged,
                people = rated
            ));
        };
        let write = |metric: &str, line: &CorrectedLine, [value, lo, hi]: [Option<f64>; 3]| {
            let number = |value| {
                if line.is_contrast {
                    self.report.scale(metric).signed(value)
                } else {
                    self.report.scale(metric).value(value)
                }
            };
            let with_unit = |value| {
                if line.is_contrast {
                    self.report.scale(metric).difference(value)
                } else {
                    number(value)
                }
            };
            value.map_or_else(missing, |value| {
                format!("{} ({})", with_unit(value), span(lo, hi, number))
            })
        };
        let row = |line: &CorrectedLine| {
            let weight = line
                .corrected
                .as_ref()
                .map_or_else(missing, |found| fixed(found.weight, 2));
            [
                line.name.clone(),
                write(judged, line, line.raw),
                write(rated, line, line.figures()),
                format!("{}/{}", line.rated, line.n),
                weight,
            ]
        };
        let columns = [
            tr!("column-condition"),
            tr!("column-judge"),
            tr!("column-corrected"),
            tr!("column-rated"),
            tr!("column-weight"),
        ];
        let [name, raw, corrected, ..] = row(headline);
        let of_kind = |is_contrast| {
            lines
                .iter()
                .filter(|line| line.is_contrast == is_contrast)
                .map(CorrectedLine::json)
                .collect::<Vec<_>>()
        };
        Ok(Explanation {
            sentence: tr!(
                "correction-sentence",
                name = name,
                raw = raw,
                corrected = corrected,
                judge = judged,
                people = rated
            ),
            notes: vec![tr!("correction-random")],
            tables: vec![titled(
                "corrected",
                tr!("correction-table", level = self.report.level()),
                TextTable::new(columns, lines.iter().map(row)),
            )],
            json: json!({"judge": judged, "people": rated, "conditions": of_kind(false), "contrasts": of_kind(true)}),
            ..Explanation::default()
        })
    }
}

impl CorrectedLine {
    fn figures(&self) -> [Option<f64>; 3] {
        self.corrected.as_ref().map_or([None; 3], |found| {
            [found.estimate, found.interval.lo, found.interval.hi].map(Some)
        })
    }

    fn json(&self) -> Value {
        let [estimate, lo, hi] = self.figures();
        let [raw, raw_lo, raw_hi] = self.raw;
        json!({
            "name": self.name, "n": self.n, "rated": self.rated, "estimate": estimate, "ci_lo": lo, "ci_hi": hi,
            "weight": self.corrected.as_ref().map(|found| found.weight), "raw": raw, "raw_ci_lo": raw_lo, "raw_ci_hi": raw_hi,
        })
    }
}
