//! Opening the labels that were committed with the cases, and adding those that come only now.

use std::collections::BTreeMap;

use sealbook_import::{Choices, ImportPurpose};
use sealbook_ledger::{Hash, Result, refused, try_each};
use sealbook_messages::some_of;

use super::{Recorder, Rules, RunChange, ensure};
use crate::notice::Notice;
use crate::run::{Run, RunState};
use crate::study::body::{Body, LabelsBlob};

pub fn record(
    recorder: &mut Recorder,
    run: &Run,
    choices: &Choices,
    missing_reason: Option<&str>,
) -> Result<Body> {
    run.require(RunState::Sealed, "reveal")?;
    let opened = commitments(run);
    let mut committed = BTreeMap::new();
    for &hash in &opened {
        recorder.open(hash, "labels")?;
        committed.extend(
            recorder
                .study
                .read(|blobs| blobs.salted::<LabelsBlob>(hash))?
                .into_iter()
                .flat_map(|blob| blob.labels),
        );
    }

    let mut added = LabelsBlob {
        sources: vec![],
        labels: BTreeMap::new(),
        reasons: BTreeMap::new(),
    };
    if !recorder.files.is_empty() {
        let upload = recorder.upload(run, ImportPurpose::Labels, choices)?;
        added.sources = upload.sources();
        try_each(upload.labels()?, |row| {
            let case = run.own_id(row.case).to_owned();
            match (committed.get(&case), row.label, row.reason) {
                _ if run.case(&run.recorded_id(&case)).is_none() => {
                    return Err(refused!(
                        "unknown-case",
                        case = case,
                        known = some_of(run.own_ids(run.roster.keys()))
                    )
                    .at(&row.place));
                }
                (Some(label), Some(given), _) if label != given => {
                    return Err(refused!("label-differs", place = row.place, case = case));
                }
                (None, Some(label), _) => added.labels.insert(case, label.to_owned()),
                (None, None, Some(reason)) => added.reasons.insert(case, reason.to_owned()),
                _ => None,
            };
            Ok(())
        })?;
    }
    let cases = run.own_ids(run.roster.keys());
    let has_label =
        |case: &&&str| committed.contains_key(**case) || added.labels.contains_key(**case);
    for (case, reason) in cases
        .iter()
        .filter(|case| !has_label(case))
        .zip(missing_reason.into_iter().cycle())
    {
        added
            .reasons
            .entry((*case).to_owned())
            .or_insert_with(|| reason.to_owned());
    }
    recorder.notes.push(Notice::LabelsRevealed {
        count: cases.iter().filter(has_label).count(),
        total: run.roster.len(),
    });
    let has_news = !added.labels.is_empty() || !added.reasons.is_empty();
    Ok(Body::LabelsRevealed {
        opened,
        added: has_news.then(|| recorder.salted(&added)),
    })
}

pub fn decide(rules: Rules, run: &Run, opened: &[Hash], added: Option<Hash>) -> Result<RunChange> {
    run.require(RunState::Sealed, "reveal")?;
    ensure(opened == commitments(run), "opened")?;
    let mut labels = BTreeMap::new();
    let mut reasons = BTreeMap::new();
    let mut is_withheld = false;
    for &hash in opened.iter().chain(&added) {
        let Some(blob) = rules.blobs.salted::<LabelsBlob>(hash)? else {
            is_withheld = true;
            continue;
        };
        ensure(
            blob.labels
                .keys()
                .chain(blob.reasons.keys())
                .all(|case| !labels.contains_key(case)),
            "added",
        )?;
        labels.extend(blob.labels);
        reasons.extend(blob.reasons);
    }
    let labels = run.by_recorded_id(labels);
    let reasons = run.by_recorded_id(reasons);
    // Without the cases, no label can be matched to a pseudonym.
    is_withheld |= run.hides_ids && run.pseudonyms.is_none();
    run.check_labelled(|case| {
        is_withheld || labels.contains_key(case) || reasons.contains_key(case)
    })?;
    let enter = rules.enter(RunState::Revealed);
    Ok(Box::new(move |run| {
        run.labels = labels;
        run.unlabelled = reasons;
        run.lacks_texts |= is_withheld;
        enter(run);
    }))
}

fn commitments(run: &Run) -> Vec<Hash> {
    run.case_files
        .iter()
        .filter_map(|file| file.labels)
        .collect()
}
