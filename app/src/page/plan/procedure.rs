//! The part of the plan form that says how raters work.

use sealbook_core::view::KnownShape;
use sealbook_study::run::analysis::RaterRole;
use sealbook_study::run::plan::{Condition, Plan};
use sealbook_study::run::rating::{KnownItem, Procedure, REFERENCE};

use crate::page::prelude::*;
use crate::page::study::warning_box;

/// Shown for as long as something is rated.
pub fn form(plan: Binding<Plan>) -> impl IntoView {
    let shapes = plan.read(sealbook_core::view::forms::known_item_shapes);
    // Settings that are left over must stay in reach, or the plan could not be made valid again.
    let is_wanted = plan.read(|plan| {
        !sealbook_core::view::forms::known_item_shapes(plan).is_empty()
            || plan.rating != Procedure::default()
    });
    move || {
        is_wanted
            .get()
            .then(|| untrack(|| card(tr!("fact-procedure"), settings(plan, shapes))))
    }
}

fn settings(plan: Binding<Plan>, shapes: Memo<Vec<KnownShape>>) -> impl IntoView {
    let rating = plan.part(|plan| &mut plan.rating);
    let consent = rating.part(|rating| &mut rating.consent);
    let guess = rating.part(|rating| &mut rating.guess);
    let checks = rating.part(|rating| &mut rating.checks);
    let has_checks = rating.read(|rating| !rating.checks.is_empty());
    let allowed = move || {
        explained(
            number_input(
                tr!("procedure-allowed"),
                rating.part(|rating| &mut rating.allowed_failures),
            ),
            tr!("procedure-allowed-help"),
        )
    };
    let neutral = |_, condition: Binding<Condition>| {
        let name = condition.read(|condition| condition.name.clone());
        move || {
            text_input(
                tr!("procedure-neutral-name", name = name.get()),
                condition
                    .part(|condition| &mut condition.neutral_name)
                    .or_empty(),
            )
        }
    };
    let roles = RaterRole::ALL
        .iter()
        .map(|role| (*role, tr!("plan-raters-role", role = code(role))));
    let guessing = move |text| view! { <div class="fields">{text_input(tr!("procedure-guess-text"), text)} {plan.part(|plan| &mut plan.conditions).each(neutral)}</div> };
    let warning = plan.read(Plan::wording_warning);
    view! {
        {move || warning_box(warning.get().as_slice())}
        <div class="fields">
            {number_input(tr!("fact-raters"), plan.part(|plan| &mut plan.raters_per_item))}
            {explained(number_input(tr!("ui-research-field", field = "agreement_floor"), rating.part(|rating| &mut rating.agreement_floor)), tr!("ui-agreement-floor-help"))}
            {explained(number_input(tr!("procedure-overlap-share"), rating.part(|rating| &mut rating.overlap)), tr!("procedure-overlap-help"))}
        </div>
        {explained(select(tr!("plan-raters"), plan.part(|plan| &mut plan.raters), roles), tr!("plan-raters-help"))}
        {checkbox(tr!("procedure-adjudicate-add"), rating.part(|rating| &mut rating.adjudicate))}
        {checkbox(tr!("procedure-consent-add"), consent.is_set(String::new()))}
        {consent.if_some(|text| text_area(tr!("procedure-consent-text"), text))}
        {checkbox(tr!("procedure-guess-add"), guess.is_set(tr!("template-guess")))}
        {guess.if_some(guessing)}
        {known_items("practice", rating.part(|rating| &mut rating.practice), shapes)}
        {known_items("check", checks, shapes)}
        {move || has_checks.get().then(|| view! { <div class="fields">{untrack(allowed)}</div> })}
    }
}

fn known_items(
    kind: &'static str,
    items: Binding<Vec<KnownItem>>,
    shapes: Memo<Vec<KnownShape>>,
) -> AnyView {
    let add = move || {
        items.update(|all| {
            all.push(KnownItem {
                metric: shapes
                    .get_untracked()
                    .first()
                    .map(|shape| shape.metric.clone())
                    .unwrap_or_default(),
                ..KnownItem::default()
            })
        })
    };
    let one = move |index: usize, item: Binding<KnownItem>| {
        let metric = item.part(|item| &mut item.metric);
        let inputs = move || {
            let shapes = shapes.get();
            let chosen = metric.get();
            let names = shapes.iter().map(|shape| shape.metric.clone()).chain(
                (!shapes.iter().any(|shape| shape.metric == chosen)).then(|| chosen.clone()),
            );
            let choose = select(
                tr!("column-metric"),
                metric,
                names.map(|name| (name.clone(), name)),
            );
            untrack(
                || view! { <div class="fields">{choose}</div> {shapes.into_iter().find(|shape| shape.metric == chosen).map(|shape| texts(item, shape))} },
            )
        };
        view! {
            <fieldset class="item stack">
                <legend class="sentence">{tr!("known-item", kind = kind, number = index + 1)}</legend>
                {inputs}
                {(kind == "practice").then(|| text_area(tr!("known-feedback"), item.part(|item| &mut item.feedback)))}
                <div class="actions end">{button("quiet", tr!("remove"), move || items.update(|all| _ = all.remove(index)))}</div>
            </fieldset>
        }
    };
    view! { {items.each(one)} <div class="actions">{button("", tr!("known-add", kind = kind), add)}</div> }.into_any()
}

fn texts(
    item: Binding<KnownItem>,
    KnownShape {
        shown,
        outputs,
        answers,
        ..
    }: KnownShape,
) -> impl IntoView {
    let passage = |name: String| {
        let label = if ["input", REFERENCE].contains(&name.as_str()) {
            tr!("passage", kind = name)
        } else {
            name.clone()
        };
        let key = name.clone();
        text_area(
            label,
            item.map(
                move |item| item.shown.get(&name).cloned().unwrap_or_default(),
                move |item, text| _ = item.shown.insert(key.clone(), text),
            ),
        )
    };
    let output = |index: usize| {
        let write = move |item: &mut KnownItem, text| {
            item.outputs.resize(outputs, String::new());
            item.outputs[index] = text;
        };
        text_area(
            tr!("known-output", number = index + 1),
            item.map(
                move |item| item.outputs.get(index).cloned().unwrap_or_default(),
                write,
            ),
        )
    };
    let answers = [String::new()]
        .into_iter()
        .chain(answers)
        .map(|label| (label.clone(), label));
    view! {
        {shown.into_iter().map(passage).collect_view()}
        {(0..outputs).map(output).collect_view()}
        <div class="fields">{select(tr!("known-answer"), item.part(|item| &mut item.answer), answers)}</div>
    }
}
