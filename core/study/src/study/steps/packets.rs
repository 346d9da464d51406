//! Issuing blind packets.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Hash, Result, bad_input, limits, refused};
use serde::{Deserialize, Serialize};

use super::{Recorder, Rules, RunChange, ensure};
use crate::notice::Notice;
use crate::run::rating::{Issued, Packet, Ratings};
use crate::run::{Run, RunState};
use crate::study::body::{Body, IssuedPacket};

/// Whom to make packets for.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Raters {
    pub names: Vec<String>,
    /// They are the researcher.
    pub has_vault: bool,
    pub are_models: bool,
    /// They get the disagreements to resolve.
    pub adjudicate: bool,
    /// The name or pseudonym of a rater or adjudicator who has dropped out, whose open items they
    /// take over.
    pub replacing: Option<String>,
}

/// The raters share whatever nobody has answered or holds. Those with a packet keep it.
pub fn record(recorder: &mut Recorder, run: &Run, raters: &Raters) -> Result<Option<Body>> {
    check_ratable(run)?;
    let earlier: Vec<&Issued> = recorder
        .study
        .runs()
        .iter()
        .flat_map(|run| &run.packets)
        .collect();
    let names: Vec<&str> = raters.names.iter().map(|name| name.trim()).collect();
    let pseudonyms = pseudonyms(&names, &earlier)?;
    let dropout = raters
        .replacing
        .as_deref()
        .map(|rater| run.packets_of(rater))
        .transpose()?
        .unwrap_or_default();
    if dropout
        .iter()
        .any(|issued| pseudonyms.contains(&issued.rater))
    {
        return Err(bad_input!("replacing-themselves"));
    }
    let is_named_person = |issued: &&Issued| !issued.is_model && pseudonyms.contains(&issued.rater);
    if let Some(person) = run
        .packets
        .iter()
        .find(is_named_person)
        .filter(|_| raters.are_models)
    {
        return Err(bad_input!("rater-is-person", name = person.shown_name()));
    }
    // A model stays one, whether or not that is said again.
    let is_model = |rater: &String| {
        run.packets
            .iter()
            .any(|issued| issued.is_model && issued.rater == *rater)
    };
    let are_models = raters.are_models || pseudonyms.iter().all(is_model);
    if let Some(position) = pseudonyms.iter().position(is_model).filter(|_| !are_models) {
        return Err(bad_input!("raters-of-two-kinds", name = names[position]));
    }
    let open: Vec<&Issued> = dropout
        .iter()
        .copied()
        .filter(|issued| issued.is_open())
        .collect();
    // Whoever replaces an adjudicator adjudicates, whether or not that is said again.
    let adjudicate =
        raters.adjudicate || (!open.is_empty() && open.iter().all(|issued| issued.adjudicates));
    let released: Vec<Hash> = open
        .iter()
        .filter(|issued| issued.adjudicates == adjudicate)
        .map(|issued| issued.hash)
        .collect();
    let mut run = run.clone();
    release(&mut run, &released);

    let ratings = recorder
        .study
        .read(|blobs| Ratings::unblind(&run, blobs))?
        .of_group(are_models);
    // All that the dropout left open may be checks and guesses, or disputes that are none any more.
    if !released.is_empty()
        && !ratings.has_work(adjudicate)
        && run.versions.rules != RulesVersion::V1
    {
        recorder.notes.push(Notice::NothingToTakeOver);
        return Ok(Some(Body::PacketsIssued {
            packets: Vec::new(),
            released,
        }));
    }
    let dealt = ratings.deal(&pseudonyms, adjudicate, &mut recorder.entropy);
    let held = |rater: usize| {
        run.packets
            .iter()
            .filter(|issued| issued.rater == pseudonyms[rater])
            .collect::<Vec<_>>()
    };
    let is_served = |rater: usize| {
        let keeps_a_packet = held(rater)
            .iter()
            .any(|issued| issued.adjudicates == adjudicate);
        dealt.iter().any(|dealt| dealt.rater == rater)
            || (keeps_a_packet && (released.is_empty() || !dealt.is_empty()))
    };
    for (rater, name) in names.iter().enumerate().filter(|_| adjudicate) {
        let count = ratings.disputes_of(&pseudonyms[rater]);
        if count > 0 && !is_served(rater) {
            return Err(refused!("adjudicator-is-party", name = *name));
        }
        recorder
            .notes
            .extend((count > 0).then(|| Notice::OwnDisputes {
                name: name.to_string(),
                count,
            }));
    }
    if !(0..names.len()).all(is_served) {
        return Err(if adjudicate {
            refused!("nothing-to-adjudicate")
        } else {
            refused!("too-many-raters", raters = names.len())
        });
    }
    let people: BTreeSet<&String> = run
        .packets
        .iter()
        .map(|issued| &issued.rater)
        .chain(&pseudonyms)
        .collect();
    if people.len() < run.plan.raters_per_item as usize {
        recorder.notes.push(Notice::TooFewRaters {
            planned: run.plan.raters_per_item,
        });
    }

    let mut packets = Vec::new();
    for dealt in dealt {
        let rater = &pseudonyms[dealt.rater];
        let key = &dealt.key;
        let before = held(dealt.rater);
        let items: BTreeMap<_, _> = key
            .iter()
            .map(|entry| (&entry.item, &entry.questions))
            .collect();
        packets.push(IssuedPacket {
            rater: rater.clone(),
            name: recorder.salted(&names[dealt.rater]),
            // What was said of a rater once stays true.
            has_vault: raters.has_vault || before.iter().any(|issued| issued.has_vault),
            is_model: are_models,
            with_reference: dealt.with_reference,
            adjudicates: adjudicate,
            packet: Packet::build(&run, rater, dealt.with_reference, key).hash(),
            items: recorder.staged.plain(&items),
            key: recorder.staged.secret(key, &mut recorder.entropy),
        });
    }
    Ok((!packets.is_empty()).then_some(Body::PacketsIssued { packets, released }))
}

/// A person keeps one pseudonym throughout a study. A pseudonym stands for a rater whose name is
/// withheld.
fn pseudonyms(names: &[&str], earlier: &[&Issued]) -> Result<Vec<String>> {
    let mut people = earlier
        .iter()
        .map(|issued| &issued.rater)
        .collect::<BTreeSet<_>>()
        .len();
    let distinct: BTreeSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
    if names.is_empty()
        || distinct.len() < names.len()
        || distinct.contains("")
        || names.len() > limits::RATERS
    {
        return Err(bad_input!("rater-names", limit = limits::RATERS));
    }
    let pseudonym = |name: &&str| match earlier
        .iter()
        .find(|issued| issued.shown_name().to_lowercase() == name.to_lowercase())
    {
        Some(known) if known.shown_name() == *name => Ok(known.rater.clone()),
        // Under a second spelling, one person would count as two raters.
        Some(known) => Err(bad_input!("rater-two-spellings", name = known.shown_name())),
        None => {
            people += 1;
            Ok(format!("rater-{people}"))
        }
    };
    names.iter().map(pseudonym).collect()
}

pub fn decide(
    rules: Rules,
    run: &Run,
    packets: &[IssuedPacket],
    released: &[Hash],
) -> Result<RunChange> {
    check_ratable(run)?;
    let mut raters = BTreeSet::new();
    let mut hashes = run
        .packets
        .iter()
        .map(|issued| issued.hash)
        .collect::<BTreeSet<_>>();
    ensure(
        released.iter().all(|hash| hashes.contains(hash)),
        "released",
    )?;
    let is_allowed = |packet: &IssuedPacket| {
        raters.insert(packet.rater.clone())
            && hashes.insert(packet.packet)
            && (!packet.with_reference || run.may_see_references(&packet.rater))
            && (!packet.adjudicates || run.plan.rating.adjudicate)
    };
    let only_releases = !released.is_empty() && run.versions.rules != RulesVersion::V1;
    ensure(
        (!packets.is_empty() || only_releases) && packets.iter().all(is_allowed),
        "packets",
    )?;
    let issue = |packet: &IssuedPacket| {
        Ok(Issued {
            rater: packet.rater.clone(),
            name: rules.blobs.salted(packet.name)?,
            has_vault: packet.has_vault,
            is_model: packet.is_model,
            with_reference: packet.with_reference,
            adjudicates: packet.adjudicates,
            is_released: false,
            hash: packet.packet,
            key: packet.key,
            items: rules.blobs.plain(packet.items)?,
            answers: BTreeSet::new(),
            remarks: BTreeSet::new(),
        })
    };
    let issued = packets.iter().map(issue).collect::<Result<Vec<_>>>()?;
    let released = released.to_vec();
    Ok(Box::new(move |run| {
        release(run, &released);
        run.packets.extend(issued);
    }))
}

fn release(run: &mut Run, packets: &[Hash]) {
    for issued in run.packets.iter_mut() {
        issued.is_released |= packets.contains(&issued.hash);
    }
}

fn check_ratable(run: &Run) -> Result<()> {
    run.require(RunState::Revealed, "packets")?;
    if run.plan.asked().is_empty() {
        Err(refused!("nothing-to-rate"))
    } else {
        Ok(())
    }
}

impl Run {
    /// By the rater's name, or else by their pseudonym.
    pub fn packets_of(&self, rater: &str) -> Result<Vec<&Issued>> {
        let by_name = self
            .packets
            .iter()
            .find(|issued| issued.name.as_deref() == Some(rater.trim()));
        let pseudonym = by_name.map_or(rater, |issued| &issued.rater);
        let packets: Vec<&Issued> = self
            .packets
            .iter()
            .filter(|issued| issued.rater == pseudonym)
            .collect();
        if packets.is_empty() {
            Err(bad_input!("unknown-rater", rater = rater))
        } else {
            Ok(packets)
        }
    }
}
