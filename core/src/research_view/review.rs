//! A run's reviews.

use sealbook_ledger::Result;
use sealbook_messages::tr;
use sealbook_study::research::{Review, SCALES, StudyRecords};
use sealbook_study::wording::tone::Tone;
use serde_json::json;

use super::table;
use crate::checks::Explanation;

fn reviewer(records: StudyRecords<'_>, review: &Review) -> String {
    match review.is_model {
        true => tr!(
            "review-model",
            model = review.reviewer,
            chair = if review.is_chair { "yes" } else { "no" }
        ),
        false => records.research.name_of(&review.reviewer),
    }
}

pub(super) fn review_brief_explanation(records: StudyRecords<'_>, run: u32) -> Result<Explanation> {
    let lines = records.review_brief(run)?.into_iter().flat_map(|part| {
        let names = [part.name]
            .into_iter()
            .chain(std::iter::repeat(String::new()));
        names
            .zip(part.value.lines())
            .map(|(name, line)| [name, line.to_owned()])
            .collect::<Vec<_>>()
    });
    Ok(Explanation {
        sentence: tr!("dossier-lead"),
        tables: Vec::from_iter(table("dossier", ["field", "text"], lines)),
        ..Explanation::default()
    })
}

pub(super) fn reviews_explanation(records: StudyRecords<'_>, run: u32) -> Result<Explanation> {
    records.check_reviewable(run)?;
    let counted = records.reviews_of(run);
    let floor = records.policy_of(records.run(run)?).1.review_floor;
    let all = || {
        records
            .research
            .reviews
            .iter()
            .filter(|(_, own)| own.run == run)
    };
    let counts = |review: &Review| counted.iter().any(|own| std::ptr::eq(*own, review));
    let scores = all().map(|(seq, review)| {
        let [a, b, c, d, e, f] = review.scores.map(|score| score.to_string());
        [
            reviewer(records, review),
            a,
            b,
            c,
            d,
            e,
            f,
            seq.to_string(),
            if counts(review) {
                String::new()
            } else {
                tr!("review-not-counted")
            },
        ]
    });
    let comments = all().flat_map(|(_, review)| {
        review
            .comments
            .iter()
            .map(move |own| [reviewer(records, review), own.text.clone()])
    });
    let overalls = || {
        counted
            .iter()
            .filter(|own| !own.is_chair)
            .map(|own| own.overall())
    };
    let awaited: Vec<String> = records
        .awaited_reviewers(run)
        .iter()
        .map(|own| records.research.name_of(&own.reviewer))
        .collect();
    let proposer = records
        .goal()
        .ok()
        .and_then(|frozen| frozen.goal.proposer.as_ref());
    let notes = [
        overalls()
            .min()
            .zip(overalls().max())
            .filter(|_| overalls().count() > 1)
            .map(|(low, high)| {
                tr!(
                    "review-agreement",
                    count = overalls().count(),
                    low = low,
                    high = high
                )
            }),
        (!counted.is_empty() && counted.iter().all(|own| own.is_model))
            .then(|| tr!("review-by-models")),
        proposer
            .filter(|model| {
                counted
                    .iter()
                    .any(|own| own.is_model && own.reviewer == model.model)
            })
            .map(|own| tr!("review-same-model", model = own.model)),
        (!awaited.is_empty()).then(|| tr!("review-awaited", names = awaited.join(", "))),
    ];
    let accepted = records.is_accepted(run);
    let rule = if counted.last().is_some_and(|own| own.is_chair) {
        "chair"
    } else if counted.len() > 1 {
        "lowest"
    } else {
        "one"
    };
    let [a, b, c, d, e, f] = SCALES.map(|(name, _)| name);
    let told = |(seq, review): &(usize, std::sync::Arc<Review>)| {
        let scores: serde_json::Map<_, _> = SCALES
            .iter()
            .zip(review.scores)
            .map(|((name, _), score)| ((*name).to_owned(), score.into()))
            .collect();
        let comments: Vec<&String> = review.comments.iter().map(|own| &own.text).collect();
        json!({"event": seq, "reviewer": review.reviewer, "is_model": review.is_model, "is_chair": review.is_chair, "counts": counts(review), "scores": scores, "comments": comments})
    };
    Ok(Explanation {
        label: accepted.map(|own| {
            (
                if own { Tone::Good } else { Tone::Bad },
                tr!("review-verdict", accepted = if own { "yes" } else { "no" }),
            )
        }),
        sentence: records.overall(run).map_or_else(
            || tr!("review-none"),
            |overall| {
                tr!(
                    "review-overall",
                    overall = overall,
                    floor = floor,
                    rule = rule
                )
            },
        ),
        notes: notes.into_iter().flatten().collect(),
        tables: [
            table(
                "reviews",
                ["reviewer", a, b, c, d, e, f, "event", "note"],
                scores,
            ),
            table("comments", ["reviewer", "text"], comments),
        ]
        .into_iter()
        .flatten()
        .collect(),
        json: json!({"run": run, "overall": records.overall(run), "accepted": accepted, "reviews": all().map(told).collect::<Vec<_>>()}),
        ..Explanation::default()
    })
}
