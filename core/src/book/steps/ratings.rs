//! Taking in raters' returns.

use std::collections::{BTreeMap, BTreeSet};

use super::{Recorder, Rules, RunChange, ensure};
use crate::book::body::{Body, PacketAnswers};
use crate::ledger::Hash;
use crate::problem::try_each;
use crate::run::rating::{Answer, Return};
use crate::run::{Run, RunState};
use crate::{Result, bad_input, limits, refused, tr};

/// Records the answers that the ledger does not have yet, so a return can be imported twice or out of order.
pub fn record(recorder: &mut Recorder, run: &Run) -> Result<Option<Body>> {
    run.require(RunState::Revealed, "ratings")?;
    if recorder.files.is_empty() {
        return Err(bad_input!("no-files"));
    }
    let returns = try_each(recorder.files, |file| {
        limits::check_file_size(&file.name, file.bytes.len() as u64)?;
        let checked = Return::parse(&file.bytes).and_then(|sent| Ok((check(run, sent.packet, &sent.answers)?, sent)));
        checked.map(|(index, sent)| (file, &run.packets[index], sent)).map_err(|problem| problem.at(&file.name))
    })?;

    let mut new: BTreeMap<Hash, BTreeSet<Answer>> = BTreeMap::new();
    let mut reasons: BTreeMap<Hash, BTreeSet<Answer>> = BTreeMap::new();
    for (file, issued, sent) in returns {
        let mut count = 0usize;
        for answer in &sent.answers {
            let public = Answer { reason: None, ..answer.clone() };
            if !issued.answers.contains(&public) && new.entry(issued.hash).or_default().insert(public) {
                count += 1;
                answer.reason.iter().for_each(|_| _ = reasons.entry(issued.hash).or_default().insert(answer.clone()));
            }
        }
        let rater = issued.name.as_ref().unwrap_or(&issued.rater);
        recorder.notes.push(tr!(
            "note-return",
            file = file.name,
            rater = rater,
            count = sent.answers.len(),
            new = count
        ));
    }
    let table = |answers: BTreeMap<Hash, BTreeSet<Answer>>| -> Vec<PacketAnswers> {
        answers
            .into_iter()
            .map(|(packet, answers)| PacketAnswers { packet, answers: answers.into_iter().collect() })
            .collect()
    };
    let count = new.values().map(BTreeSet::len).sum();
    Ok((count > 0).then(|| Body::RatingsAdded {
        count,
        answers: recorder.staged.plain(&table(new)),
        reasons: (!reasons.is_empty()).then(|| recorder.salted(&table(reasons))),
    }))
}

pub fn decide(rules: Rules, run: &Run, count: usize, answers: Hash) -> Result<RunChange> {
    run.require(RunState::Revealed, "ratings")?;
    let table: Vec<PacketAnswers> = rules.blobs.plain(answers)?;
    ensure(table.iter().map(|sent| sent.answers.len()).sum::<usize>() == count, "count")?;
    let packets: Vec<usize> = table.iter().map(|sent| check(run, sent.packet, &sent.answers)).collect::<Result<_>>()?;
    Ok(Box::new(move |run| {
        packets.into_iter().zip(table).for_each(|(index, sent)| run.packets[index].answers.extend(sent.answers));
    }))
}

/// The position of the packet that the answers belong to.
fn check(run: &Run, packet: Hash, answers: &[Answer]) -> Result<usize> {
    let index = run.packets.iter().position(|issued| issued.hash == packet);
    let index = index.ok_or_else(|| refused!("return-other-packet", packet = packet.short(), run = run.id))?;
    let questions: Vec<_> = run.plan.blind_questions().into_iter().map(|(_, question)| question).collect();
    answers.iter().try_for_each(|answer| answer.check(&questions, run.packets[index].items.contains(&answer.item)))?;
    Ok(index)
}
