//! The part of the plan form that says how raters work.

use sealbook_core::view::{KnownShape, forms};
use sealbook_core::wording::unblinding::wording_warning;
use sealbook_study::run::plan::{Condition, Plan};
use sealbook_study::run::rating::{KnownItem, Procedure, REFERENCE};

use crate::page::parts::choices::rater_role_select;
use crate::page::parts::raters::warning_box;
use crate::page::prelude::*;

/// Shown for as long as something is rated.
pub fn form(plan: Binding<Plan>) -> impl IntoView {
    let shapes = plan.read(forms::known_item_shapes);
    // Settings that are left over must stay in reach, or the plan could not be made valid again.
    let is_wanted = plan.read(|plan| {
        !forms::known_item_shapes(plan).is_empty() || plan.rating != Procedure::default()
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

    let warning = plan.read(wording_warning);
    view! {
        {move || warning_box(warning.get().as_slice())}
        <div class="fields">
            {number_input(tr!("fact-raters"), plan.part(|plan| &mut plan.raters_per_item))}
            {explained(
                number_input(
                    tr!("ui-research-field", field = "agreement_floor"),
                    rating.part(|rating| &mut rating.agreement_floor),
                ),
                tr!("ui-agreement-floor-help"),
            )}
            {explained(
                number_input(
                    tr!("procedure-overlap-share"),
                    rating.part(|rating| &mut rating.overlap),
                ),
                tr!("procedure-overlap-help"),
            )}
        </div>
        {explained(rater_role_select(plan.part(|plan| &mut plan.raters)), tr!("plan-raters-help"))}
        {checkbox(tr!("procedure-adjudicate-add"), rating.part(|rating| &mut rating.adjudicate))}
        {checkbox(tr!("procedure-consent-add"), consent.is_set(String::new()))}
        {consent.if_some(|text| text_area(tr!("procedure-consent-text"), text))}
        {checkbox(tr!("procedure-guess-add"), guess.is_set(tr!("template-guess")))}
        {guess.if_some(move |text| guess_fields(text, plan))}
        {known_items("practice", rating.part(|rating| &mut rating.practice), shapes)}
        {known_items("check", checks, shapes)}
        {move || has_checks.get().then(|| view! { <div class="fields">{untrack(allowed)}</div> })}
    }
}

/// The question of which condition made an output, and the names that raters see for them.
fn guess_fields(text: Binding<String>, plan: Binding<Plan>) -> AnyView {
    let conditions = plan.part(|plan| &mut plan.conditions);
    let names = conditions.each(|_, condition| neutral_name_input(condition));
    field_row((text_input(tr!("procedure-guess-text"), text), names))
}

fn neutral_name_input(condition: Binding<Condition>) -> impl IntoView {
    let name = condition.read(|condition| condition.name.clone());
    let neutral_name = condition
        .part(|condition| &mut condition.neutral_name)
        .or_empty();
    move || {
        text_input(
            tr!("procedure-neutral-name", name = name.get()),
            neutral_name,
        )
    }
}

/// Practice items or attention checks, whose right answers are known.
fn known_items(
    kind: &'static str,
    items: Binding<Vec<KnownItem>>,
    shapes: Memo<Vec<KnownShape>>,
) -> AnyView {
    let add = move || {
        let first = shapes.get_untracked().into_iter().next();
        items.push(KnownItem {
            metric: first.map(|shape| shape.metric).unwrap_or_default(),
            ..KnownItem::default()
        });
    };
    let fields = move |index, item| {
        view! {
            <KnownItemFields kind index item shapes on_remove=move || items.remove(index) />
        }
    };
    view! {
        {items.each(fields)}
        <div class="actions">{button("", tr!("known-add", kind = kind), add)}</div>
    }
    .into_any()
}

#[component]
fn KnownItemFields(
    kind: &'static str,
    index: usize,
    item: Binding<KnownItem>,
    shapes: Memo<Vec<KnownShape>>,
    on_remove: impl Fn() + 'static,
) -> impl IntoView {
    let metric = item.part(|item| &mut item.metric);
    let inputs = move || {
        let shapes = shapes.get();
        metric.get();
        untrack(|| metric_and_texts(item, metric, shapes))
    };
    let feedback = (kind == "practice")
        .then(|| text_area(tr!("known-feedback"), item.part(|item| &mut item.feedback)));
    view! {
        <fieldset class="item stack">
            <legend class="sentence">{tr!("known-item", kind = kind, number = index + 1)}</legend>
            {inputs}
            {feedback}
            <div class="actions end">{button("quiet", tr!("remove"), on_remove)}</div>
        </fieldset>
    }
}

fn metric_and_texts(
    item: Binding<KnownItem>,
    metric: Binding<String>,
    shapes: Vec<KnownShape>,
) -> impl IntoView {
    let chosen = metric.peek();
    let mut names: Vec<String> = shapes.iter().map(|shape| shape.metric.clone()).collect();
    let shape = shapes.into_iter().find(|shape| shape.metric == chosen);
    if shape.is_none() {
        names.push(chosen);
    }
    let choice = select(tr!("column-metric"), metric, named(names));
    (field_row(choice), shape.map(|shape| texts(item, shape)))
}

fn texts(item: Binding<KnownItem>, shape: KnownShape) -> impl IntoView {
    let passages = shape
        .shown
        .into_iter()
        .map(|name| passage_input(item, name));
    let outputs = (0..shape.outputs).map(|index| output_input(item, index, shape.outputs));
    let answers = named([vec![String::new()], shape.answers].concat());
    let answer = select(
        tr!("known-answer"),
        item.part(|item| &mut item.answer),
        answers,
    );
    view! {
        {passages.collect_view()}
        {outputs.collect_view()}
        {field_row(answer)}
    }
}

fn passage_input(item: Binding<KnownItem>, name: String) -> AnyView {
    let label = if ["input", REFERENCE].contains(&name.as_str()) {
        tr!("passage", kind = name)
    } else {
        name.clone()
    };
    let key = name.clone();
    let text = item.map(
        move |item| item.shown.get(&name).cloned().unwrap_or_default(),
        move |item, text| {
            item.shown.insert(key.clone(), text);
        },
    );
    text_area(label, text)
}

fn output_input(item: Binding<KnownItem>, index: usize, outputs: usize) -> AnyView {
    let text = item.map(
        move |item| item.outputs.get(index).cloned().unwrap_or_default(),
        move |item, text| {
            item.outputs.resize(outputs, String::new());
            item.outputs[index] = text;
        },
    );
    text_area(tr!("known-output", number = index + 1), text)
}
