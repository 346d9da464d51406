//! Issuing blind packets.

use std::collections::BTreeSet;

use super::{Recorder, Rules, RunChange, ensure};
use crate::book::body::{Body, IssuedPacket};
use crate::run::plan::Scorer;
use crate::run::rating::{Issued, Packet, Ratings, assign};
use crate::run::{Run, RunState};
use crate::{Result, bad_input, refused, tr};

/// Raters who have a packet keep it. New ones share whatever still lacks ratings.
pub fn record(recorder: &mut Recorder, run: &Run, raters: &[String], has_vault: bool) -> Result<Option<Body>> {
    check_ratable(run)?;
    let distinct: BTreeSet<String> = raters.iter().map(|name| name.trim().to_lowercase()).collect();
    if raters.is_empty() || distinct.len() < raters.len() || distinct.contains("") {
        return Err(bad_input!("rater-names"));
    }
    let is_new = |name: &&str| !run.packets.iter().any(|issued| issued.name.as_deref() == Some(name));
    let names: Vec<&str> = raters.iter().map(|name| name.trim()).filter(is_new).collect();
    // Under a second spelling, one person would count as two raters.
    let mut known = run.packets.iter().filter_map(|issued| issued.name.as_deref());
    if let Some(known) = known.find(|known| names.iter().any(|name| name.to_lowercase() == known.to_lowercase())) {
        return Err(bad_input!("rater-two-spellings", name = known));
    }
    if names.is_empty() {
        return Ok(None);
    }
    let wanted = recorder.book.read(|blobs| Ratings::unblind(run, blobs))?.wanted(run);
    let keys = assign(&wanted, names.len(), &mut recorder.entropy);
    if keys.iter().any(Vec::is_empty) {
        return Err(refused!("too-many-raters", count = wanted.len(), raters = names.len()));
    }
    if run.packets.len() + names.len() < run.plan.raters_per_item as usize {
        recorder.notes.push(tr!("note-too-few-raters", planned = run.plan.raters_per_item));
    }

    let earlier: Vec<&Issued> = recorder.book.runs().iter().flat_map(|run| &run.packets).collect();
    let mut people = earlier.iter().map(|issued| &issued.rater).collect::<BTreeSet<_>>().len();
    let mut packets = Vec::new();
    for (name, key) in names.into_iter().zip(keys) {
        let known =
            earlier.iter().find(|issued| issued.name.as_deref() == Some(name)).map(|issued| issued.rater.clone());
        people += usize::from(known.is_none());
        let rater = known.unwrap_or_else(|| format!("rater-{people}"));
        packets.push(IssuedPacket {
            packet: Packet::build(run, &rater, &key).hash(),
            rater,
            name: recorder.salted(&name),
            has_vault,
            items: recorder.staged.plain(&key.iter().map(|entry| &entry.item).collect::<BTreeSet<_>>()),
            key: recorder.staged.secret(&key, &mut recorder.entropy),
        });
    }
    Ok(Some(Body::PacketsIssued { packets }))
}

pub fn decide(rules: Rules, run: &Run, packets: &[IssuedPacket]) -> Result<RunChange> {
    check_ratable(run)?;
    let mut raters: BTreeSet<&String> = run.packets.iter().map(|issued| &issued.rater).collect();
    ensure(!packets.is_empty() && packets.iter().all(|packet| raters.insert(&packet.rater)), "packets")?;
    let issue = |packet: &IssuedPacket| {
        Ok(Issued {
            rater: packet.rater.clone(),
            name: rules.blobs.salted(packet.name)?,
            has_vault: packet.has_vault,
            hash: packet.packet,
            key: packet.key,
            items: rules.blobs.plain(packet.items)?,
            answers: BTreeSet::new(),
        })
    };
    let issued: Vec<Issued> = packets.iter().map(issue).collect::<Result<_>>()?;
    Ok(Box::new(move |run| run.packets.extend(issued)))
}

fn check_ratable(run: &Run) -> Result<()> {
    run.require(RunState::Revealed, "packets")?;
    run.plan.metrics_scored_by(Scorer::Rating).next().map(drop).ok_or_else(|| refused!("nothing-to-rate"))
}
