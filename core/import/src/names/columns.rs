//! What the name of a column of results says, where it settles no role.

use crate::names::metric_names::{agreed_direction, is_cost_like, is_listed};
use crate::names::roles::{ColumnRole, key, names_a_case, words};

/// Whether a column is named like the id of a case, if only as a second choice.
pub(crate) fn names_a_case_id(name: &str) -> bool {
    const NAMES: &str = "instanceid problemid promptid queryid segid segmentid sentenceid \
        conversationid dialogueid testcaseid datasetitemid uniqueid uid uuid key";
    names_a_case(name) || is_listed(NAMES, &key(name))
}

/// Whether a column is named like the id of anything.
pub(crate) fn names_an_id(name: &str) -> bool {
    names_a_case_id(name) || words(name).last().is_some_and(|word| word == "id")
}

/// Whether a column only numbers the rows, as pandas' index does.
pub(crate) fn names_a_position(name: &str) -> bool {
    const NAMES: &str = "unnamed:0 idx index indexlevel0 level0 row rowid rowidx rowindex \
        rownumber rownum no no. nr # 순번";
    name.is_empty() || is_listed(NAMES, &key(name))
}

/// Whether a column says which turn of a conversation a row is.
pub(crate) fn names_a_turn(name: &str) -> bool {
    is_listed("turn turnid turnidx turnindex turnnumber 턴", &key(name))
}

/// Whether a column holds what a case asks, or like `inputs.question` a part of that.
pub(crate) fn names_an_input(name: &str) -> bool {
    ColumnRole::Input.is_called(name)
        || is_listed("request problem", &key(name))
        || field_under("input inputs request", name).is_some()
}

/// `question` of `inputs.question`, if `inputs` is one of the parents.
pub(crate) fn field_under<'a>(parents: &str, name: &'a str) -> Option<&'a str> {
    let (parent, field) = name.split_once('.')?;
    is_listed(parents, &key(parent)).then_some(field)
}

/// Whether a name is that of a metric, whether or not its direction is agreed.
pub(crate) fn names_a_metric(name: &str) -> bool {
    const CRITERIA: &str = "clarity completeness conciseness consistency creativity adequacy \
        factuality grammar naturalness readability safety similarity usefulness rating overall \
        total";
    agreed_direction(name).is_some() || is_cost_like(name) || is_listed(CRITERIA, &key(name))
}

/// Whether a short name such as `eval_loss` has a metric's among its words.
pub(crate) fn mentions_a_metric(name: &str) -> bool {
    let words = words(name);
    words.len() <= 4 && (names_a_metric(name) || words.iter().any(|word| names_a_metric(word)))
}

/// Whether a column of numbers keeps the books, and so is no score in any table.
pub(crate) fn names_bookkeeping(name: &str) -> bool {
    const SETTINGS: &str = "order seed randomseed rngseed temperature topp topk maxtokens \
        maxnewtokens batchsize chunksize chunkoverlap";
    names_a_position(name)
        || names_an_id(name)
        || names_a_turn(name)
        || is_listed(SETTINGS, &key(name))
        || names_a_moment(name)
        || names_a_numbering(name)
        || names_a_carried_field(name)
}

fn names_a_moment(name: &str) -> bool {
    const NAMES: &str = "ts date datetime created starttime endtime unixtime epochtime";
    let words = words(name);
    is_listed(NAMES, &key(name))
        || words.iter().any(|word| is_listed("timestamp tstamp", word))
        || matches!(words.as_slice(), [.., done, at] if done.ends_with("ed") && at == "at")
}

/// `sample_index` is one, and `jaccard_index` is a score.
fn names_a_numbering(name: &str) -> bool {
    const NUMBERED: &str = "case sample example item question prompt task test doc line run \
        trial batch shard";
    match words(name).as_slice() {
        [.., last] if last == "idx" => true,
        [.., thing, last] => is_listed(NUMBERED, thing) && is_listed("index number no", last),
        _ => false,
    }
}

/// What a tool copies from the data set or the reply into its results.
fn names_a_carried_field(name: &str) -> bool {
    const NEVER_SCORES: &str = "metadata meta tracemetadata tags params config input inputs \
        request reference referenceoutputs expectations";
    field_under(NEVER_SCORES, name).is_some()
        || field_under("output outputs response", name)
            .is_some_and(|field| !mentions_a_metric(field))
        || (name.starts_with("expected_") && name.ends_with("/value"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bookkeeping_is_told_from_scores_with_like_names() {
        let books = "tstamp timestamp_ms created_at turn seg_id sample_index random_seed \
            metadata.score inputs.n outputs.answer expected_response/value __index_level_0__";
        for name in books.split_whitespace() {
            assert!(names_bookkeeping(name), "{name}");
        }
        let scores = "jaccard_index recall_at turns valid meta_llama outputs.total_tokens \
            correctness/value response_time";
        for name in scores.split_whitespace() {
            assert!(!names_bookkeeping(name), "{name}");
        }
    }
}
