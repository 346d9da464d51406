//! Ratings of different questions are measured apart.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::shell::flag;
use sealbook_messages::some_of;

use super::entries::Coding;
use crate::names::roles::{folded, key};
use crate::upload::surveys;

const MOST_QUESTIONS: usize = 50;

/// A question's name, if it needs one, and its ratings.
type Answered<'a> = (Option<String>, Vec<Coding<'a>>);

/// Groups the ratings by question, in the order of the columns. There is at least one group.
///
/// `are_columns_items` says that the questions were only told from the items' titles. Then those on
/// one scale are also given together.
pub(super) fn split<'a>(
    entries: Vec<Coding<'a>>,
    wanted: &[String],
    are_columns_items: bool,
) -> Result<Vec<Answered<'a>>> {
    let mut by_name: BTreeMap<String, Vec<Coding>> = BTreeMap::new();
    for mut entry in entries {
        let question = std::mem::take(&mut entry.question);
        by_name.entry(question).or_default().push(entry);
    }
    let mut groups: Vec<Answered> = by_name
        .into_iter()
        .map(|(name, entries)| (Some(name).filter(|name| !name.is_empty()), entries))
        .collect();
    groups.sort_by_key(|(_, entries)| entries.iter().map(|entry| entry.column).min());

    if !wanted.is_empty() {
        let mut chosen = Vec::new();
        for text in wanted {
            chosen.extend(matching(&groups, text, are_columns_items)?);
        }
        groups = chosen;
    } else if are_columns_items && groups.len() > 1 && share_a_scale(&groups) {
        let all = groups.iter().flat_map(|(_, entries)| entries);
        groups.push((None, all.cloned().collect()));
    }
    if groups.len() > MOST_QUESTIONS {
        return Err(bad_input!(
            "ratings-too-many-questions",
            limit = MOST_QUESTIONS,
            questions = some_of(names(&groups)),
            first = flag("--question", names(&groups).next().unwrap_or_default())
        ));
    }
    if groups.is_empty() {
        groups.push((None, Vec::new()));
    }
    Ok(groups)
}

/// The question of this name, or else those with it in their names, or else the items with it in
/// their titles.
fn matching<'a>(
    groups: &[Answered<'a>],
    text: &str,
    are_columns_items: bool,
) -> Result<Vec<Answered<'a>>> {
    let sought = key(surveys::question_name(text));
    let named = |fits: &dyn Fn(String) -> bool| -> Vec<Answered<'a>> {
        let is_meant = |(name, _): &&Answered| name.as_deref().map(key).is_some_and(fits);
        groups.iter().filter(is_meant).cloned().collect()
    };
    let mut found = named(&|name| name == sought);
    if found.is_empty() {
        found = named(&|name| name.contains(&sought));
    }
    if found.is_empty() && are_columns_items {
        let is_meant = |entry: &&Coding| {
            let table = &entry.sheet.table;
            key(surveys::title(table, entry.column)).contains(&sought)
                || key(&table.columns[entry.column]).contains(&sought)
        };
        let all = groups.iter().flat_map(|(_, entries)| entries);
        let entries: Vec<Coding> = all.filter(is_meant).cloned().collect();
        found.extend((!entries.is_empty()).then(|| (Some(text.to_owned()), entries)));
    }
    if found.is_empty() {
        return Err(bad_input!(
            "ratings-question-unknown",
            question = text,
            count = names(groups).count(),
            questions = some_of(names(groups))
        ));
    }
    Ok(found)
}

fn names<'a>(groups: &'a [Answered]) -> impl Iterator<Item = &'a str> {
    groups.iter().filter_map(|(name, _)| name.as_deref())
}

/// Whether each question has over half of all the values that occur.
fn share_a_scale(groups: &[Answered]) -> bool {
    let values = |(_, entries): &Answered| -> BTreeSet<String> {
        let texts = entries.iter().map(|entry| folded(entry.text().trim()));
        texts.collect()
    };
    let scales: Vec<_> = groups.iter().map(values).collect();
    let all: BTreeSet<&String> = scales.iter().flatten().collect();
    scales.iter().all(|scale| 2 * scale.len() > all.len())
}
