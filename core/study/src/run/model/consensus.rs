//! How the runs of a judge become one score.

use sealbook_import::Gap;

use super::Consensus;
use crate::run::analysis::Score;
use crate::run::rating::{Question, QuestionKind};

/// The score that the runs give whatever the unreadable ones chose. If that matters, there is none.
pub(super) fn consensus_despite(
    unreadable: usize,
    question: &Question,
    rule: Consensus,
    options: &[usize],
) -> Score {
    let had_they_chosen = |option: usize| {
        let mut all = options.to_vec();
        all.resize(options.len() + unreadable, option);
        consensus(question, rule, &all)
    };
    let score = had_they_chosen(0);
    if (1..question.options.len()).all(|option| had_they_chosen(option) == score) {
        score
    } else {
        Score::Null(Gap::Unreadable)
    }
}

fn consensus(question: &Question, rule: Consensus, options: &[usize]) -> Score {
    let needed = match rule {
        Consensus::Majority => options.len() / 2 + 1,
        Consensus::Unanimous => options.len(),
    };
    let value = |option: &usize| {
        question.options[*option]
            .value
            .expect("a frozen question's options have values")
    };
    let votes_for = |option: &usize| options.iter().filter(|other| *other == option).count();
    let agreed = options
        .iter()
        .find(|option| votes_for(option) >= needed)
        .map(value);

    match question.kind {
        QuestionKind::Category => agreed.map_or(Score::Null(Gap::RatersTied), Score::Value),
        QuestionKind::Preference => Score::Value(1.0 - agreed.unwrap_or(0.5)),
        // The highest value that enough runs reach. Of yes and no, that is yes only if enough say
        // so.
        QuestionKind::YesNo | QuestionKind::Scale | QuestionKind::FreeText => {
            let mut values: Vec<f64> = options.iter().map(value).collect();
            values.sort_by(|a, b| b.total_cmp(a));
            Score::Value(values[needed - 1])
        }
    }
}

#[test]
fn runs_combine_by_the_rule() {
    use Consensus::*;
    use QuestionKind::*;
    let samples: [(_, _, &[usize], _); 11] = [
        (YesNo, Majority, &[0, 1, 0], Some(1.0)),
        (YesNo, Majority, &[0, 1], Some(0.0)),
        (YesNo, Unanimous, &[0, 1, 0], Some(0.0)),
        (YesNo, Unanimous, &[0, 0, 0], Some(1.0)),
        (Scale, Majority, &[2, 0, 1], Some(0.5)),
        (Scale, Unanimous, &[0, 0, 1], Some(0.5)),
        (Category, Majority, &[0, 1, 2], None),
        (Category, Majority, &[0, 2, 0], Some(1.0)),
        (Preference, Majority, &[1, 1, 0], Some(1.0)),
        (Preference, Majority, &[1, 0], Some(0.5)),
        (Preference, Unanimous, &[0, 0, 1], Some(0.5)),
    ];
    for (kind, rule, options, expected) in samples {
        let question = Question {
            kind,
            ..Question::default()
        }
        .settled(&crate::run::phrases::PhraseNames);
        assert_eq!(
            consensus(&question, rule, options).value(),
            expected,
            "{kind:?} {rule:?} {options:?}"
        );
    }
}

#[test]
fn unreadable_runs_decide_no_score() {
    let question = Question {
        kind: QuestionKind::YesNo,
        ..Question::default()
    }
    .settled(&crate::run::phrases::PhraseNames);
    let score = |rule, options: &[usize]| {
        consensus_despite(3 - options.len(), &question, rule, options).value()
    };
    assert_eq!(score(Consensus::Majority, &[0, 0]), Some(1.0));
    assert_eq!(score(Consensus::Majority, &[0, 1]), None);
    assert_eq!(score(Consensus::Majority, &[0]), None);
    assert_eq!(score(Consensus::Unanimous, &[0, 0]), None);
    assert_eq!(score(Consensus::Unanimous, &[1]), Some(0.0));
}
