//! The rules for issuing blind packets. [`super::dealing`] records the step.

use std::collections::BTreeSet;

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Hash, Lookup, Result, refused};

use super::{Rules, RunChange, ensure};
use crate::run::rating::Issued;
use crate::run::{Run, RunState};
use crate::study::body::IssuedPacket;

pub fn decide(
    rules: Rules,
    run: &Run,
    packets: &[IssuedPacket],
    released: &[Hash],
) -> Result<RunChange> {
    check_ratable(run)?;
    let mut hashes: BTreeSet<Hash> = run.packets.iter().map(|issued| issued.hash).collect();
    ensure(
        released.iter().all(|hash| hashes.contains(hash)),
        "released",
    )?;
    let may_be_empty = !released.is_empty() && run.versions.rules != RulesVersion::V1;
    ensure(!packets.is_empty() || may_be_empty, "packets")?;

    let mut raters = BTreeSet::new();
    for packet in packets {
        let is_new = raters.insert(&packet.rater) && hashes.insert(packet.packet);
        ensure(is_new && may_issue(run, packet), "packets")?;
    }

    let mut issued = Vec::new();
    for packet in packets {
        issued.push(read_issued(packet, rules.blobs)?);
    }
    let released = released.to_vec();
    Ok(Box::new(move |run| {
        release(run, &released);
        run.packets.extend(issued);
    }))
}

pub(super) fn check_ratable(run: &Run) -> Result<()> {
    run.require(RunState::Revealed, "packets")?;
    if run.plan.asked().is_empty() {
        return Err(refused!("nothing-to-rate"));
    }
    Ok(())
}

/// Stops waiting for the open items of these packets.
pub(super) fn release(run: &mut Run, packets: &[Hash]) {
    for issued in &mut run.packets {
        issued.is_released |= packets.contains(&issued.hash);
    }
}

fn may_issue(run: &Run, packet: &IssuedPacket) -> bool {
    if packet.with_reference && !run.may_see_references(&packet.rater) {
        return false;
    }
    !packet.adjudicates || run.plan.rating.adjudicate
}

fn read_issued(packet: &IssuedPacket, blobs: Lookup) -> Result<Issued> {
    Ok(Issued {
        rater: packet.rater.clone(),
        name: blobs.salted(packet.name)?,
        has_vault: packet.has_vault,
        is_model: packet.is_model,
        with_reference: packet.with_reference,
        adjudicates: packet.adjudicates,
        is_released: false,
        hash: packet.packet,
        key: packet.key,
        items: blobs.plain(packet.items)?,
        answers: BTreeSet::new(),
        remarks: BTreeSet::new(),
    })
}
