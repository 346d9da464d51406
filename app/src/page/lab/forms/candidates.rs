//! An iteration's candidates. Each is one operation on the current rules, and the form takes that
//! operation's shape.

use sealbook_core::lab_view::{LabView, Look};
use sealbook_study::persona::{LabStep, Operation, RuleEdit, SLOTS, Wording};

use super::LabFormContext;
use super::wording::{self, Current};
use crate::page::lab::chat::look_up;
use crate::page::lab::look;
use crate::page::plan::diff;
use crate::page::prelude::*;

pub fn form(form: LabFormContext, lab: LabView) -> AnyView {
    let current = wording::current(&lab);
    let panel = Look::Panel(lab.iterations);
    let edits = form.draft(if lab.candidates.is_empty() {
        Vec::from_iter(next(&[], current))
    } else {
        lab.candidates
    });
    let candidate = move |index, edit| candidate_card(index, edit, edits, current);
    let add = move |_| edits.update(|all| all.extend(next(all, current)));
    let is_full = edits.read(|all| all.len() >= SLOTS.len());
    let content = view! {
        {edits.each(candidate)}
        <div class="actions">
            <button type="button" hidden=is_full on:click=add>{tr!("ui-lab-add-candidate")}</button>
        </div>
    };
    let step = move || {
        let mut edits = edits.get();
        edits.sort_by(|a, b| a.slot.cmp(&b.slot));
        LabStep::Candidates(edits)
    };
    let grounds = on_demand(panel.title(), false, move || {
        look(form.context.source(), panel)
    });
    (grounds, look_up(form.context), form.checked(content, step)).into_any()
}

fn candidate_card(
    index: usize,
    edit: Binding<RuleEdit>,
    edits: Binding<Vec<RuleEdit>>,
    current: Current,
) -> impl IntoView {
    let remove = move || edits.remove(index);
    view! {
        <fieldset class="card stack">
            <legend>{move || tr!("ui-lab-candidate", slot = edit.get().slot)}</legend>
            {fields(edit, edits, current)}
            <div class="actions end">{button("quiet", tr!("ui-lab-remove-candidate"), remove)}</div>
        </fieldset>
    }
}

/// For the first free slot.
fn next(taken: &[RuleEdit], current: Current) -> Option<RuleEdit> {
    let slot = SLOTS
        .into_iter()
        .find(|slot| taken.iter().all(|other| other.slot != *slot))?;
    let operation = *Operation::ALL
        .iter()
        .find(|operation| operation.slots().contains(&slot))?;
    let mut edit = RuleEdit {
        slot: slot.to_owned(),
        operation,
        ..RuleEdit::default()
    };
    reshape(&mut edit, "", current);
    Some(edit)
}

/// Gives an edit the rules that its operation needs, on the rule `id` or else the first.
fn reshape(edit: &mut RuleEdit, id: &str, current: Current) {
    let rules = current.get_value();
    let old = rules
        .iter()
        .find(|rule| rule.id == id)
        .or(rules.first())
        .cloned()
        .unwrap_or_default();
    let successor = |suffix: &str| Wording {
        id: format!("{}-{suffix}", old.id),
        ..old.clone()
    };
    edit.remove = match edit.operation {
        Operation::Refine | Operation::Relax | Operation::Add => Vec::new(),
        Operation::Drop | Operation::Split | Operation::Merge => vec![old.id.clone()],
    };
    edit.rules = match edit.operation {
        Operation::Refine | Operation::Relax => vec![old],
        Operation::Add => vec![Wording::default()],
        Operation::Drop => Vec::new(),
        Operation::Split => vec![successor("a"), successor("b")],
        Operation::Merge => vec![successor("merged")],
    };
}

fn subject(edit: &RuleEdit) -> String {
    edit.remove
        .first()
        .or(edit.rules.first().map(|rule| &rule.id))
        .cloned()
        .unwrap_or_default()
}

/// Moves the edit to a slot that takes the operation, if its slot does not.
fn change_operation(edit: &mut RuleEdit, operation: Operation, all: &[RuleEdit], current: Current) {
    let slots = operation.slots();
    if !slots.contains(&edit.slot.as_str()) {
        let free = slots
            .iter()
            .find(|slot| all.iter().all(|other| other.slot != **slot));
        edit.slot = free.unwrap_or(&slots[0]).to_string();
    }
    edit.operation = operation;
    reshape(edit, &subject(edit), current);
}

fn fields(edit: Binding<RuleEdit>, all: Binding<Vec<RuleEdit>>, current: Current) -> AnyView {
    let operation = edit.map(
        |edit| edit.operation,
        move |edit, operation| change_operation(edit, operation, &all.peek(), current),
    );
    let chosen = edit.map(subject, move |edit, id| reshape(edit, &id, current));
    let removed = edit.part(|edit| &mut edit.remove);
    let ids = move || current.get_value().into_iter().map(|rule| rule.id);
    let slot = move || {
        let slots = operation
            .get()
            .slots()
            .iter()
            .map(|slot| (*slot).to_owned());
        select(
            tr!("ui-lab-slot"),
            edit.part(|edit| &mut edit.slot),
            named(slots),
        )
    };
    let target = move || match operation.get() {
        Operation::Add => None,
        Operation::Merge => Some(tick_group(
            tr!("ui-lab-merged"),
            checkboxes(removed, named(ids())),
        )),
        _ => Some(select(tr!("ui-lab-subject"), chosen, named(ids()))),
    };
    let gone = move || {
        let rules = current
            .get_value()
            .into_iter()
            .filter(|rule| removed.get().contains(&rule.id));
        rules
            .map(|rule| diff(rule.line().trim(), ""))
            .collect_view()
    };
    let rules = edit.part(|edit| &mut edit.rules);
    view! {
        <div class="fields">
            {select(tr!("ui-lab-operation"), operation, labelled(Operation::ALL, Operation::name))}
            {slot}
            {target}
        </div>
        {move || help(tr!("ui-lab-operation-help", operation = code(&operation.get())))}
        <div class="columns">
            {text_input(tr!("ui-lab-hypothesis"), edit.part(|edit| &mut edit.hypothesis))}
            {text_input(tr!("ui-lab-cause"), edit.part(|edit| &mut edit.cause))}
        </div>
        {gone}
        {move || wording::several(rules, current, operation.get() == Operation::Split)}
    }
    .into_any()
}
