//! One metric's contrasts within each value of a column of the cases.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use sealbook_import::{ColumnRole, Upload};
use sealbook_ledger::{Result, bad_input, limits};
use sealbook_messages::{code, some_of, tr};
use sealbook_stats::Progress;
use sealbook_study::run::Run;
use sealbook_study::run::analysis::{Contrast, contrasts, correct_family};
use sealbook_study::wording::number::{missing, p_value};
use sealbook_study::wording::tone::Tone;
use serde_json::json;

use super::{Explanation, titled};
use crate::quick;
use crate::view::chart::ChartData;
use crate::view::{Analysis, TextTable};

/// The columns that can slice the cases: by name, each case's value.
#[derive(Debug, Default)]
pub(crate) struct CaseFields(pub BTreeMap<String, HashMap<String, String>>);

impl CaseFields {
    /// Those that every table has. In a wide table a column of scores is a condition, and slicing
    /// by it proves nothing.
    pub fn of_upload(upload: &Upload) -> Self {
        let column = |name: &String| {
            let mut all = Vec::new();
            for sheet in &upload.sheets {
                let case = sheet.column(ColumnRole::Case)?;
                let column = quick::find(&sheet.table.columns, name)?;
                let role = sheet.roles[column];
                let describes = matches!(
                    role,
                    ColumnRole::Ignore | ColumnRole::Cluster | ColumnRole::Input
                ) || (role == ColumnRole::Score && !sheet.is_wide());
                all.push(
                    describes.then(|| sheet.table.cells(case).zip(sheet.table.cells(column)))?,
                );
            }
            Some((name.clone(), values(all.into_iter().flatten())?))
        };
        let columns = upload.sheets[0]
            .table
            .columns
            .iter()
            .filter(|name| !name.is_empty());
        Self(columns.filter_map(column).collect())
    }

    pub fn of_run(run: &Run) -> Self {
        let cases = || {
            run.cases()
                .filter(|(_, row)| run.roster.contains_key(&row.case))
        };
        let names: BTreeSet<&String> = cases().flat_map(|(_, row)| row.fields.keys()).collect();
        let column = |name: &String| {
            let cells = cases().map(|(table, row)| {
                (
                    run.own_id(&row.case),
                    table.field(row, name).unwrap_or_default(),
                )
            });
            // A bundle may withhold the cases.
            Some((
                name.clone(),
                values(cells).filter(|by_case| by_case.len() == run.roster.len())?,
            ))
        };
        Self(
            names
                .into_iter()
                .chain(&run.plan.slices)
                .filter_map(column)
                .collect(),
        )
    }

    /// Those worth offering: some cases differ in them, and some are alike.
    pub fn offered(&self) -> Vec<String> {
        let groups = |by_case: &HashMap<String, String>| {
            (2..by_case.len()).contains(&by_case.values().collect::<BTreeSet<_>>().len())
        };
        self.0
            .iter()
            .filter(|(_, by_case)| groups(by_case))
            .map(|(name, _)| name.clone())
            .collect()
    }
}

/// `None` if a case has two values, or there are too many.
fn values<'a>(cells: impl Iterator<Item = (&'a str, &'a str)>) -> Option<HashMap<String, String>> {
    let mut by_case = HashMap::new();
    let mut distinct = BTreeSet::new();
    for (case, value) in cells.map(|(case, value)| (case.trim(), value.trim())) {
        distinct.insert(value);
        if distinct.len() > limits::SLICES || *by_case.entry(case).or_insert(value) != value {
            return None;
        }
    }
    Some(
        by_case
            .into_iter()
            .map(|(case, value)| (case.to_owned(), value.to_owned()))
            .collect(),
    )
}

impl Analysis {
    pub(super) fn slices(
        &self,
        column: &str,
        metric: usize,
        progress: Progress,
    ) -> Result<Explanation> {
        let report = &self.report;
        let names = Vec::from_iter(self.texts.fields.0.keys().cloned());
        let unknown = || {
            bad_input!(
                "slice-unknown",
                column = column,
                limit = limits::SLICES,
                known = some_of(&report.slice_columns)
            )
        };
        let column = &names[quick::find(&names, column).ok_or_else(unknown)?];
        let of_case = self
            .grid
            .cases
            .iter()
            .map(|case| self.texts.fields.0[column].get(case));
        let of_case: Vec<&String> = of_case.collect::<Option<_>>().ok_or_else(unknown)?;
        let values = BTreeSet::from_iter(of_case.iter().copied());
        let design = self.design.of_metric(metric);
        let mut slices = Vec::new();
        let mut family = Vec::new();
        for (done, value) in values.iter().enumerate() {
            let grid = self.grid.part(metric, |case| of_case[case] == *value);
            family.extend(contrasts(&design, &grid, design.resamples, &mut |share| {
                progress((done as f64 + share) / values.len() as f64)
            }));
            slices.resize(family.len(), value.as_str());
        }
        correct_family(&mut family, |contrast| {
            (contrast.p_value, self.grid.noise(metric))
        });

        let label = |(slice, contrast): (&&str, &Contrast)| {
            let name = if slice.is_empty() {
                tr!("slice-blank")
            } else {
                (*slice).to_owned()
            };
            if design.conditions.len() > 2 {
                format!("{name} ({})", report.contrast_name(contrast))
            } else {
                name
            }
        };
        let rows: Vec<(String, &Contrast)> =
            slices.iter().zip(&family).map(label).zip(&family).collect();
        let name = &design.metrics[0].name;
        let found = rows
            .iter()
            .filter(|(_, contrast)| contrast.is_established());
        let row = |(label, contrast): &(String, &Contrast)| {
            let flags: Vec<String> = contrast
                .flags
                .iter()
                .map(|flag| tr!("flag", flag = code(flag)))
                .collect();
            let p = contrast.p_adjusted.map_or_else(missing, p_value);
            [
                label.clone(),
                report.scale(name).short_form(contrast),
                p,
                contrast.n.to_string(),
                flags.join(", "),
            ]
        };
        let columns = [
            column.clone(),
            tr!("column-short-form", level = report.level()),
            tr!("column-p"),
            tr!("column-cases"),
            tr!("column-notes"),
        ];
        let planned =
            metric == self.design.primary && quick::find(&report.planned_slices, column).is_some();
        let with_slice = |(slice, contrast): (&&str, &Contrast)| {
            let mut json = json!(contrast);
            json["slice"] = json!(slice);
            json
        };
        let kind = if planned { "planned" } else { "exploratory" };
        let mut notes = vec![
            tr!("slices-meaning", kind = kind),
            tr!("slices-family", count = rows.len()),
        ];
        for (label, contrast) in &rows {
            notes.extend(
                report
                    .why_not_significant(contrast)
                    .map(|why| format!("{label}: {why}")),
            );
        }
        Ok(Explanation {
            label: Some((
                if planned { Tone::Good } else { Tone::Unsure },
                tr!("slices-label", kind = kind),
            )),
            sentence: tr!(
                "slices-sentence",
                metric = name,
                column = column,
                count = found.clone().count(),
                names = some_of(found.map(|(label, _)| label))
            ),
            notes,
            figure: Some(ChartData::Forest(report.forest(metric, &rows))),
            tables: vec![titled(
                "slices",
                tr!("slices-table", column = column),
                TextTable::new(columns, rows.iter().map(row)),
            )],
            json: json!({"column": column, "metric": name, "planned": planned, "contrasts": slices.iter().zip(&family).map(with_slice).collect::<Vec<_>>()}),
            ..Explanation::default()
        })
    }
}
