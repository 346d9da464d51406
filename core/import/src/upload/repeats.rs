//! Cases that ask the same thing are not independent, whatever their ids.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::names::roles::{ColumnRole, completes_an_input, key};
use crate::upload::Upload;

/// Each case's cluster, given what each case asks. A cluster is named after its first case id, and
/// never after a text.
///
/// `None` where no case repeats another, or all are the same and so differ in something that is not
/// shown. A case whose texts are all blank repeats nothing. The rosters of rules version 2 depend
/// on this.
pub fn clusters_of_repeats<'a>(
    cases: impl IntoIterator<Item = (&'a str, Vec<&'a str>)>,
) -> Option<HashMap<&'a str, &'a str>> {
    let mut groups: HashMap<Vec<String>, Vec<&str>> = HashMap::new();
    let mut clusters = HashMap::new();
    for (case, texts) in cases {
        let texts: Vec<String> = texts.into_iter().map(same_spelling).collect();
        if texts.iter().all(String::is_empty) {
            clusters.insert(case, case);
        } else {
            groups.entry(texts).or_default().push(case);
        }
    }
    if groups.len() < 2 || groups.values().all(|group| group.len() == 1) {
        return None;
    }
    for group in groups.values() {
        let first = group.iter().copied().min()?;
        clusters.extend(group.iter().map(|&case| (case, first)));
    }
    Some(clusters)
}

/// Letter case stays, since what is lower case changes with the version of Unicode.
fn same_spelling(text: &str) -> String {
    let spaced = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    if spaced.is_ascii() {
        spaced
    } else {
        spaced.nfc().collect()
    }
}

impl Upload {
    /// What each case of a table of scores asks: its input, and the columns that are known to
    /// complete one.
    ///
    /// Any other column may only number the repeats, and must not hide them.
    pub fn questions(&self) -> HashMap<&str, Vec<&str>> {
        let mut questions: HashMap<&str, Vec<&str>> = HashMap::new();
        for sheet in &self.sheets {
            let Some((case, input)) = sheet
                .column(ColumnRole::Case)
                .zip(sheet.column(ColumnRole::Input))
            else {
                continue;
            };
            let names = &sheet.table.columns;
            let mut columns: Vec<usize> = sheet
                .columns(ColumnRole::Ignore)
                .filter(|&column| completes_an_input(&names[column]))
                .collect();
            columns.sort_by_key(|&column| key(&names[column]));
            columns.insert(0, input);
            for row in sheet
                .table
                .rows
                .iter()
                .filter(|row| !row.cell(input).trim().is_empty())
            {
                let texts: Vec<&str> = columns.iter().map(|&column| row.cell(column)).collect();
                // A prompt differs between conditions. The least is the same one in any order of
                // the rows.
                let known = questions.entry(row.cell(case).trim()).or_default();
                if known.is_empty() || texts < *known {
                    *known = texts;
                }
            }
        }
        questions
    }
}
