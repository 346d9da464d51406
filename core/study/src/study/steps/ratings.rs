//! Taking in raters' returns.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Hash, Result, bad_input, refused, try_each};

use super::{Recorder, Rules, RunChange, ensure};
use crate::notice::Notice;
use crate::run::rating::{Answer, CONSENT, Return};
use crate::run::{Run, RunState};
use crate::study::body::{Body, PacketAnswers};

/// Records the answers that the ledger does not have yet, so a return can be imported twice or out
/// of order.
pub fn record(recorder: &mut Recorder, run: &Run) -> Result<Option<Body>> {
    run.require(RunState::Revealed, "ratings")?;
    if recorder.files.is_empty() {
        return Err(bad_input!("no-files"));
    }
    let questions = run.plan.blind_questions();
    let returns = try_each(recorder.files, |file| {
        let sent = Return::read(file)?.respelled(&questions);
        let index =
            check(run, sent.packet, &sent.answers).map_err(|problem| problem.at(&file.name))?;
        Ok((file, &run.packets[index], sent))
    })?;

    let mut new: BTreeMap<Hash, BTreeSet<Answer>> = BTreeMap::new();
    let mut remarks: BTreeMap<Hash, BTreeSet<Answer>> = BTreeMap::new();
    for (file, issued, sent) in returns {
        let mut count = 0usize;
        for answer in &sent.answers {
            let is_new = !issued.answers.contains(&public(answer));
            // Two devices may give different texts at the same instant, and the order of import
            // must not choose.
            let has_new_text = answer.text.is_some()
                && !issued.remarks.contains(answer)
                && remarks
                    .entry(issued.hash)
                    .or_default()
                    .insert(answer.clone());
            let is_added = (is_new || has_new_text)
                && new.entry(issued.hash).or_default().insert(public(answer));
            count += usize::from(is_added || has_new_text);
        }
        recorder.notes.push(Notice::ReturnRead {
            file: file.name.clone(),
            rater: issued.shown_name().to_owned(),
            count: sent.answers.len(),
            new: count,
        });
    }
    let table = |answers: BTreeMap<Hash, BTreeSet<Answer>>| -> Vec<PacketAnswers> {
        answers
            .into_iter()
            .map(|(packet, answers)| PacketAnswers {
                packet,
                answers: answers.into_iter().collect(),
            })
            .collect()
    };
    let count = new.values().map(BTreeSet::len).sum();
    Ok((count > 0).then(|| Body::RatingsAdded {
        count,
        answers: recorder.staged.plain(&table(new)),
        remarks: (!remarks.is_empty()).then(|| recorder.salted(&table(remarks))),
    }))
}

pub fn decide(
    rules: Rules,
    run: &Run,
    count: usize,
    answers: Hash,
    remarks: Option<Hash>,
) -> Result<RunChange> {
    run.require(RunState::Revealed, "ratings")?;
    let table: Vec<PacketAnswers> = rules.blobs.plain(answers)?;
    let remarks: Vec<PacketAnswers> = remarks
        .map(|hash| rules.blobs.salted(hash))
        .transpose()?
        .flatten()
        .unwrap_or_default();
    ensure(
        table.iter().map(|sent| sent.answers.len()).sum::<usize>() == count,
        "count",
    )?;
    ensure(
        table
            .iter()
            .flat_map(|sent| &sent.answers)
            .all(|answer| answer.text.is_none()),
        "answers",
    )?;
    let packets: Vec<usize> = table
        .iter()
        .map(|sent| check(run, sent.packet, &sent.answers))
        .collect::<Result<_>>()?;
    Ok(Box::new(move |run| {
        for (index, sent) in packets.into_iter().zip(table) {
            let own = remarks
                .iter()
                .filter(|remarks| remarks.packet == sent.packet);
            run.packets[index]
                .remarks
                .extend(own.flat_map(|remarks| remarks.answers.clone()));
            run.packets[index].answers.extend(sent.answers);
        }
    }))
}

fn public(answer: &Answer) -> Answer {
    Answer {
        text: None,
        ..answer.clone()
    }
}

/// The position of the packet that the answers belong to.
fn check(run: &Run, packet: Hash, answers: &[Answer]) -> Result<usize> {
    let index = run.packets.iter().position(|issued| issued.hash == packet);
    let index = index
        .ok_or_else(|| refused!("return-other-packet", packet = packet.short(), run = run.id))?;
    let issued = &run.packets[index];
    let questions = run.plan.blind_questions();
    answers.iter().try_for_each(|answer| {
        answer.check(
            &questions,
            issued.items.get(&answer.item).map(Vec::as_slice),
        )
    })?;

    let brings_news = answers
        .iter()
        .any(|answer| !issued.answers.contains(&public(answer)));
    let has_consent = issued
        .answers
        .iter()
        .chain(answers)
        .any(|answer| answer.question == CONSENT && !answer.withdrawn);
    let has_seen_references = run.packets[index..]
        .iter()
        .any(|later| later.rater == issued.rater && later.with_reference);
    match () {
        () if brings_news && run.plan.rating.consent.is_some() && !has_consent => {
            Err(refused!("return-no-consent"))
        }
        () if brings_news && has_seen_references && !issued.with_reference => Err(refused!(
            "return-after-reference",
            rater = issued.shown_name()
        )),
        () => Ok(index),
    }
}
