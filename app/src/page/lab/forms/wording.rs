//! Writing rules: the starting rules, a whole rewrite, and each rule of a candidate.

use sealbook_core::lab_view::{LabForm, LabView};
use sealbook_study::persona::{Component, LabStep, Wording};

use super::{LabFormContext, panel};
use crate::page::lab::chat::look_up;
use crate::page::plan::diff;
use crate::page::prelude::*;

/// The rules as they stand, which a form's rules are compared with by id.
pub type Current = StoredValue<Vec<Wording>>;

pub fn current(lab: &LabView) -> Current {
    StoredValue::new(lab.rules.iter().map(|rule| rule.wording.clone()).collect())
}

pub fn form(form: LabFormContext, lab: LabView) -> AnyView {
    let current = current(&lab);
    let is_rewrite = form.kind == LabForm::Rewrite;
    let usual = Some(current.get_value()).filter(|rules| !is_rewrite && !rules.is_empty());
    let rules = form.draft(usual.unwrap_or_else(|| vec![Wording::default()]));
    let step = move || {
        if is_rewrite {
            LabStep::Rewrite(rules.get())
        } else {
            LabStep::Seed(rules.get())
        }
    };
    (
        look_up(form.context),
        form.checked(panel(several(rules, current, true)), step),
    )
        .into_any()
}

/// With `is_free`, rules can be added and removed.
pub fn several(rules: Binding<Vec<Wording>>, current: Current, is_free: bool) -> AnyView {
    let rule_fields = move |index: usize, rule| {
        view! {
            <fieldset class="item stack">
                <legend>{tr!("ui-lab-rule", number = index + 1)}</legend>
                {fields(rule, current)}
                <div class="actions end">
                    {is_free.then(|| button("quiet", tr!("remove"), move || rules.remove(index)))}
                </div>
            </fieldset>
        }
    };
    let add = move || rules.push(Wording::default());
    view! {
        {rules.each(rule_fields)}
        <div class="actions">{is_free.then(|| button("", tr!("ui-lab-add-rule"), add))}</div>
    }
    .into_any()
}

fn fields(rule: Binding<Wording>, current: Current) -> AnyView {
    let label = |part: &str| tr!("ui-lab-part", part = part);
    let component = rule.part(|rule| &mut rule.component);
    // The model reads a text whatever the component, so one that is filled stays in sight.
    let for_component = move |wanted: Component, part: &'static str, text: Binding<String>| {
        let is_shown = Memo::new(move |_| component.get() == wanted || !text.get().is_empty());
        move || is_shown.get().then(|| text_input(label(part), text))
    };
    let changes = move || {
        let new = rule.get();
        let old = current
            .read_value()
            .iter()
            .find(|old| old.id == new.id)?
            .line();
        (old != new.line()).then(|| {
            (
                help(tr!("ui-lab-diff")),
                diff(old.trim(), new.line().trim()),
            )
        })
    };
    view! {
        <div class="fields">
            {explained(
                text_input(label("id"), rule.part(|rule| &mut rule.id)),
                tr!("ui-lab-id-help"),
            )}
            {select(label("component"), component, labelled(Component::ALL, Component::name))}
            {explained(
                number_input(label("evidence"), rule.part(|rule| &mut rule.evidence)),
                tr!("ui-lab-evidence-help"),
            )}
        </div>
        <div class="columns">
            {text_area(label("condition"), rule.part(|rule| &mut rule.condition))}
            {text_area(label("reaction"), rule.part(|rule| &mut rule.reaction))}
        </div>
        <div class="fields">
            {for_component(Component::B, "counterpart", rule.part(|rule| &mut rule.counterpart))}
            {for_component(Component::B, "stage", rule.part(|rule| &mut rule.stage))}
            {for_component(Component::C, "cue", rule.part(|rule| &mut rule.cue))}
            {for_component(Component::D, "thread", rule.part(|rule| &mut rule.thread))}
            {text_input(label("exceptions"), rule.part(|rule| &mut rule.exceptions))}
            {explained(
                text_input(
                    label("applies_from"),
                    rule.part(|rule| &mut rule.applies_from),
                ),
                tr!("ui-lab-applies-help"),
            )}
        </div>
        {changes}
    }
    .into_any()
}
