//! The results of one run of a Persona Lab. They say no more than its purpose allows, and pool no other run.

use super::results;
use crate::checks::Readout;
use crate::paper::document::Block;
use crate::paper::record::Record;
use crate::persona::{Look, Purpose};
use crate::run::trial::Field;
use crate::{Result, tr};

pub(super) fn results(record: &Record, purpose: Purpose) -> Result<Vec<Block>> {
    let own = record.book.look(if purpose == Purpose::Final { Look::Final } else { Look::Run(record.run.id) })?;
    let mut blocks = vec![Block::text(reach(purpose, record.cases()))];
    blocks.extend(Block::of_readout(&once(own)));
    if let Some(selection) = selection(record)? {
        blocks.push(Block::heading(selection.title()));
        let mut readout = once(record.book.look(selection)?);
        // That table quotes the rules.
        readout.tables.retain(|own| record.shows_prompts || own.stem != "candidates");
        blocks.extend(Block::of_readout(&readout));
    }
    blocks.extend(results::tables(record));
    Ok(blocks)
}

/// How far a result of this purpose reaches.
pub(super) fn reach(purpose: Purpose, cases: usize) -> String {
    let kind = match purpose {
        Purpose::Final => "final",
        Purpose::Block | Purpose::Rewrite => "block",
        _ => "development",
    };
    tr!("results-text-lab", kind = kind, count = cases)
}

/// The selection that rests on this run, with what each candidate fixed and broke.
fn selection(record: &Record) -> Result<Option<Look>> {
    let is_own = |look: &Look| match *look {
        Look::Selection(number) => {
            record.book.effect_grid(number, Field::Action).is_ok_and(|grid| grid.run == record.run.id)
        }
        _ => false,
    };
    Ok(record.book.lab_view()?.looks.into_iter().find(is_own))
}

/// Without what the report's first lines have said.
fn once(mut readout: Readout) -> Readout {
    readout.notes.retain(|note| *note != tr!("lab-made-up"));
    readout
}
