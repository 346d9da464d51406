//! A run's reviews, and the brief that a reviewer is given.

use sealbook_ledger::Result;
use sealbook_messages::tr;
use sealbook_study::research::{Review, SCALES, StudyRecords};
use serde_json::{Map, Value, json};

use super::{table, yes_or_no};
use crate::checks::Explanation;
use crate::wording::review_brief::review_brief;
use crate::wording::tone::Tone;

pub(super) fn review_brief_explanation(records: StudyRecords<'_>, run: u32) -> Result<Explanation> {
    let mut rows = Vec::new();
    for part in review_brief(records, run)? {
        // Only a part's first line has its name.
        let mut name = Some(part.name);
        for line in part.value.lines() {
            rows.push([name.take().unwrap_or_default(), line.to_owned()]);
        }
    }
    Ok(Explanation {
        sentence: tr!("dossier-lead"),
        tables: Vec::from_iter(table("dossier", ["field", "text"], rows)),
        ..Explanation::default()
    })
}

pub(super) fn reviews_explanation(records: StudyRecords<'_>, run: u32) -> Result<Explanation> {
    records.check_reviewable(run)?;
    let counted = records.reviews_of(run);
    let (_, policy) = records.policy_of(records.run(run)?);

    let mut score_rows = Vec::new();
    let mut comment_rows = Vec::new();
    let mut reviews_json = Vec::new();
    for (seq, review) in records
        .research
        .reviews
        .iter()
        .filter(|(_, review)| review.run == run)
    {
        let counts = counted
            .iter()
            .any(|other| std::ptr::eq::<Review>(*other, &**review));
        let reviewer = reviewer_name(records, review);
        for comment in &review.comments {
            comment_rows.push([reviewer.clone(), comment.text.clone()]);
        }
        let [a, b, c, d, e, f] = review.scores.map(|score| score.to_string());
        let note = if counts {
            String::new()
        } else {
            tr!("review-not-counted")
        };
        score_rows.push([reviewer, a, b, c, d, e, f, seq.to_string(), note]);
        reviews_json.push(review_json(*seq, review, counts));
    }
    let [a, b, c, d, e, f] = SCALES.map(|(name, _)| name);
    let tables = [
        table(
            "reviews",
            ["reviewer", a, b, c, d, e, f, "event", "note"],
            score_rows,
        ),
        table("comments", ["reviewer", "text"], comment_rows),
    ];

    let accepted = records.is_accepted(run);
    let verdict = accepted.map(|accepted| tr!("review-verdict", accepted = yes_or_no(accepted)));
    let overall = records.overall(run);
    let sentence = match overall {
        Some(overall) => tr!(
            "review-overall",
            overall = overall,
            floor = policy.review_floor,
            rule = deciding_rule(&counted)
        ),
        None => tr!("review-none"),
    };
    Ok(Explanation {
        label: verdict.map(|verdict| (Tone::of(accepted), verdict)),
        sentence,
        notes: notes(records, run, &counted),
        tables: tables.into_iter().flatten().collect(),
        json: json!({
            "run": run,
            "overall": overall,
            "accepted": accepted,
            "reviews": reviews_json,
        }),
        ..Explanation::default()
    })
}

/// The catalogue's key for whose score is the overall one.
fn deciding_rule(counted: &[&Review]) -> &'static str {
    match counted {
        [.., last] if last.is_chair => "chair",
        [] | [_] => "one",
        _ => "lowest",
    }
}

fn notes(records: StudyRecords<'_>, run: u32, counted: &[&Review]) -> Vec<String> {
    let mut notes = Vec::new();
    let mut overalls: Vec<_> = counted
        .iter()
        .filter(|review| !review.is_chair)
        .map(|review| review.overall())
        .collect();
    overalls.sort_unstable();
    if let [low, .., high] = overalls[..] {
        notes.push(tr!(
            "review-agreement",
            count = overalls.len(),
            low = low,
            high = high
        ));
    }
    if !counted.is_empty() && counted.iter().all(|review| review.is_model) {
        notes.push(tr!("review-by-models"));
    }
    if let Ok(frozen) = records.goal()
        && let Some(proposer) = &frozen.goal.proposer
        && counted
            .iter()
            .any(|review| review.is_model && review.reviewer == proposer.model)
    {
        notes.push(tr!("review-same-model", model = proposer.model));
    }

    let awaited: Vec<String> = records
        .awaited_reviewers(run)
        .iter()
        .map(|invitation| records.research.name_of(&invitation.reviewer))
        .collect();
    if !awaited.is_empty() {
        notes.push(tr!("review-awaited", names = awaited.join(", ")));
    }
    notes
}

fn reviewer_name(records: StudyRecords<'_>, review: &Review) -> String {
    if review.is_model {
        tr!(
            "review-model",
            model = review.reviewer,
            chair = yes_or_no(review.is_chair)
        )
    } else {
        records.research.name_of(&review.reviewer)
    }
}

fn review_json(seq: usize, review: &Review, counts: bool) -> Value {
    let mut scores = Map::new();
    for ((scale, _), score) in SCALES.iter().zip(review.scores) {
        scores.insert((*scale).to_owned(), score.into());
    }
    let comments: Vec<&String> = review
        .comments
        .iter()
        .map(|comment| &comment.text)
        .collect();
    json!({
        "event": seq,
        "reviewer": review.reviewer,
        "is_model": review.is_model,
        "is_chair": review.is_chair,
        "counts": counts,
        "scores": scores,
        "comments": comments,
    })
}
