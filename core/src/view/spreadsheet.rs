//! Tables for a spreadsheet: CSV that is safe to open, and the results with a column for each
//! number.

use sealbook_messages::code;
use sealbook_study::run::analysis::{ConditionMean, Contrast};

use super::{Analysis, ChangeQuery, ChangedCase, ResultsView, ShownReply, TextTable};

impl TextTable {
    /// Excel takes a file for UTF-8 only if it begins with a byte-order mark.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from("\u{feff}"));
        for row in [&self.columns].into_iter().chain(&self.rows) {
            writer
                .write_record(row.iter().map(|cell| inert(cell)))
                .expect("every row is as wide as the header");
        }
        String::from_utf8(writer.into_inner().expect("memory takes any write"))
            .expect("the cells are text")
    }
}

/// A number as a spreadsheet reads one, or a text that it will neither run nor take for a date.
fn inert(cell: &str) -> String {
    let signed = cell.replacen('−', "-", 1);
    let digits = signed.strip_suffix('%').unwrap_or(&signed);
    if digits
        .bytes()
        .all(|byte| b"0123456789+-.eE".contains(&byte))
        && digits.parse::<f64>().is_ok()
    {
        return signed;
    }
    let is_formula = cell.starts_with(['\t', '\r', '\n'])
        || cell
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_date =
        cell.contains(['/', '-']) && cell.bytes().all(|byte| b"0123456789/-".contains(&byte));
    if is_formula || is_date {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}

/// The columns have the names of the results' JSON keys. What was not computed is empty.
impl ResultsView {
    pub fn means_figures(&self) -> TextTable {
        let row = |own: &ConditionMean| {
            let names = [own.metric.clone(), own.name.clone()];
            let counts = [
                own.n,
                own.replicates,
                own.failures,
                own.nulls.values().sum(),
            ]
            .map(|count| count.to_string());
            let flags = own.flags.iter().map(code).collect::<Vec<_>>().join(" ");
            [
                &names[..],
                &[own.mean, own.ci_lo, own.ci_hi, own.replicate_sd].map(figure),
                &counts,
                &[flags],
            ]
            .concat()
        };
        let columns = "metric name mean ci_lo ci_hi replicate_sd n replicates failures nulls flags";
        with_columns(columns, self.results.conditions.iter().map(row))
    }

    pub fn contrasts_figures(&self) -> TextTable {
        let row = |own: &Contrast| {
            let names = [&own.metric, &own.baseline, &own.candidate].map(String::clone);
            let counts = [own.n, own.clusters, own.excluded].map(|count| count.to_string());
            let last = [
                own.significant.to_string(),
                own.flags.iter().map(code).collect::<Vec<_>>().join(" "),
            ];
            [
                &names[..],
                &[own.mean_diff, own.ci_lo, own.ci_hi, own.p_adjusted].map(figure),
                &counts,
                &last,
            ]
            .concat()
        };
        let columns = "metric baseline candidate mean_diff ci_lo ci_hi p_adjusted n clusters excluded significant flags";
        with_columns(columns, self.results.contrasts.iter().map(row))
    }
}

impl Analysis {
    /// The cases of every page, with a row for each replicate.
    pub fn changes_figures(&self, query: &ChangeQuery) -> TextTable {
        let cases = self
            .changes_in_pages(
                &ChangeQuery {
                    page: 0,
                    ..query.clone()
                },
                usize::MAX,
            )
            .cases;
        let columns = "case change baseline candidate input baseline_output candidate_output label options replicate \
                       baseline_replicate_score candidate_replicate_score baseline_failed candidate_failed";
        with_columns(columns, cases.iter().flat_map(rows_of_case))
    }
}

fn rows_of_case(case: &ChangedCase) -> Vec<Vec<String>> {
    let mut replicates: Vec<Option<&str>> = Vec::new();
    for reply in case.replies.iter().flatten() {
        if !replicates.contains(&reply.replicate.as_deref()) {
            replicates.push(reply.replicate.as_deref());
        }
    }
    if replicates.is_empty() {
        replicates.push(None);
    }

    let mut rows = Vec::new();
    for replicate in replicates {
        let sides: [Option<&ShownReply>; 2] = case.replies.each_ref().map(|replies| {
            replies
                .iter()
                .find(|reply| reply.replicate.as_deref() == replicate)
        });
        let mut row = vec![Some(case.case.clone()), Some(code(&case.change))];
        row.extend(case.scores.clone().map(Some));
        row.push(case.input.clone());
        row.extend(sides.map(|reply| reply?.text.clone()));
        row.extend([
            case.label.clone(),
            case.options.clone(),
            replicate.map(str::to_owned),
        ]);
        row.extend(sides.map(|reply| reply?.score.clone()));
        row.extend(sides.map(|reply| Some(reply?.has_failed.to_string())));
        rows.push(row.into_iter().map(Option::unwrap_or_default).collect());
    }
    rows
}

fn with_columns(columns: &str, rows: impl Iterator<Item = Vec<String>>) -> TextTable {
    TextTable {
        columns: columns.split(' ').map(str::to_owned).collect(),
        rows: rows.collect(),
    }
}

fn figure(value: Option<f64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_runs_and_every_number_stays_one() {
        for text in [
            "=1+1", "+1+1", "-2+3", "@SUM(A1)", "\t=A1", " =A1", "＝A1", "-inf", "-", "3/5", "1-2",
        ] {
            assert_eq!(inert(text), format!("'{text}"));
        }
        for (shown, written) in [
            ("−0.046", "-0.046"),
            ("-3", "-3"),
            ("−4.5%", "-4.5%"),
            ("+2e-7", "+2e-7"),
            ("a=b", "a=b"),
        ] {
            assert_eq!(inert(shown), written);
        }
    }

    #[test]
    fn a_file_is_marked_as_utf8_and_quoted() {
        let table = with_columns(
            "=사례 b",
            [vec!["a,\"b\"\nc".to_owned(), "−1".to_owned()]].into_iter(),
        );
        assert_eq!(
            table.to_csv(),
            "\u{feff}'=사례,b\r\n\"a,\"\"b\"\"\nc\",-1\r\n"
        );
    }
}
