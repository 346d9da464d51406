//! How a plan calls models: for its outputs, for one condition, and as a judge.

use sealbook_core::view::forms;
use sealbook_study::run::model::{
    ApiKind, Caller, Judge, Overrides, Price, SchemaPlace, TokenField,
};
use sealbook_study::run::plan::Plan;

use crate::page::parts::choices::consensus_select;
use crate::page::prelude::*;

pub fn generation(plan: Binding<Plan>) -> impl IntoView {
    let generation = plan.part(|plan| &mut plan.generation);
    // Unticking must not cost what was typed.
    let earlier = StoredValue::new(Caller::default());
    let is_on = plan.map(
        |plan| plan.generation.is_some(),
        move |plan, is_on| {
            if let Some(typed) = plan.generation.take() {
                earlier.set_value(typed);
            }
            forms::set_generation(plan, is_on.then(|| earlier.get_value()));
        },
    );
    let settings = |call: Binding<Caller>| {
        let schema = text_area(
            tr!("plan-schema"),
            call.part(|call| &mut call.schema).or_empty(),
        );
        let of_outputs = (
            tools(call.part(|call| &mut call.tools)),
            explained(schema, tr!("plan-schema-help")),
        );
        (
            help(tr!("plan-generation-help")),
            caller(call, Some(of_outputs.into_any())),
        )
    };
    (
        checkbox(tr!("plan-generation"), is_on),
        generation.if_some(settings),
    )
}

pub fn caller(call: Binding<Caller>, more_settings: Option<AnyView>) -> impl IntoView {
    let endpoint = call.map(|call| call.endpoint.clone(), Caller::move_to);
    view! {
        <div class="fields">
            {explained(
                text_input(tr!("plan-endpoint"), endpoint),
                tr!("plan-endpoint-help"),
            )}
            {text_input(tr!("aspect", aspect = "model"), call.part(|call| &mut call.model))}
            {explained(
                number_input(
                    tr!("plan-max-tokens"),
                    call.part(|call| &mut call.max_tokens),
                ),
                tr!("plan-max-tokens-help", tokens = Caller::USUAL_OUTPUT_BUDGET),
            )}
        </div>
        {caller_details(call, more_settings)}
    }
}

pub fn caller_details(call: Binding<Caller>, more_settings: Option<AnyView>) -> impl IntoView {
    let api = call.map(
        |call| call.api.unwrap_or_default(),
        |call, chosen| {
            let needs_saying =
                chosen != ApiKind::default() || ApiKind::named_by(&call.endpoint).is_some();
            call.api = needs_saying.then_some(chosen);
        },
    );
    view! {
        {explained(select(tr!("plan-api"), api, apis()), tr!("plan-api-help"))}
        {price(call.part(|call| &mut call.price))}
        <details>
            <summary>{tr!("plan-call-settings")}</summary>
            <div class="stack">
                <div class="fields">
                    {explained(
                        number_input(
                            tr!("plan-temperature"),
                            call.part(|call| &mut call.temperature),
                        ),
                        tr!("plan-not-sent"),
                    )}
                    {explained(
                        number_input(tr!("plan-call-seed"), call.part(|call| &mut call.seed)),
                        tr!("plan-call-seed-help"),
                    )}
                    {explained(
                        select(
                            tr!("plan-token-field"),
                            call.part(|call| &mut call.max_tokens_field),
                            token_fields(),
                        ),
                        tr!("plan-token-field-help"),
                    )}
                    {explained(
                        select(
                            tr!("plan-schema-in"),
                            call.part(|call| &mut call.schema_in),
                            schema_places(),
                        ),
                        tr!("plan-schema-in-help"),
                    )}
                    {number_input(tr!("plan-retries"), call.part(|call| &mut call.retries))}
                    {number_input(tr!("plan-backoff"), call.part(|call| &mut call.backoff_seconds))}
                    {number_input(tr!("plan-timeout"), call.part(|call| &mut call.timeout_seconds))}
                </div>
                {more_settings}
                {extra(call.part(|call| &mut call.extra))}
            </div>
        </details>
    }
}

fn apis() -> Vec<(ApiKind, String)> {
    labelled(ApiKind::ALL, |api| tr!("api-name", api = code(&api)))
}

fn tools(definitions: Binding<Option<String>>) -> AnyView {
    explained(
        text_area(tr!("plan-tools"), definitions.or_empty()),
        tr!("plan-tools-help"),
    )
}

fn token_fields() -> Vec<(TokenField, String)> {
    labelled(TokenField::ALL, |field| code(&field))
}

fn schema_places() -> Vec<(SchemaPlace, String)> {
    labelled(SchemaPlace::ALL, |place| code(&place))
}

fn extra(fields: Binding<Option<String>>) -> AnyView {
    explained(
        text_input(tr!("plan-extra"), fields.or_empty()),
        tr!("plan-extra-help"),
    )
}

fn price(price: Binding<Option<Price>>) -> impl IntoView {
    let amounts = |price: Binding<Price>| {
        view! {
            <div class="fields">
                {number_input(tr!("plan-price-input"), price.part(|price| &mut price.input))}
                {number_input(tr!("plan-price-output"), price.part(|price| &mut price.output))}
            </div>
        }
    };
    (
        checkbox(tr!("plan-price"), price.is_set(Price::default())),
        price.if_some(amounts),
    )
}

pub fn overrides(overrides: Binding<Option<Overrides>>) -> AnyView {
    let is_open = overrides.peek().is_some();
    let overrides = overrides.map(
        |overrides| overrides.clone().unwrap_or_default(),
        |overrides, typed| *overrides = Some(typed).filter(|typed| *typed != Overrides::default()),
    );
    let endpoint = overrides.map(|overrides| overrides.endpoint.clone(), Overrides::move_to);
    let fields = optional(tr!("plan-as-planned"), token_fields());
    view! {
        <details open=is_open>
            <summary>{tr!("plan-overrides")}</summary>
            <div class="stack">
                {help(tr!("plan-overrides-help"))}
                <div class="fields">
                    {text_input(tr!("plan-endpoint"), endpoint.or_empty())}
                    {select(
                        tr!("plan-api"),
                        overrides.part(|overrides| &mut overrides.api),
                        optional(tr!("plan-api-usual"), apis()),
                    )}
                    {number_input(
                        tr!("plan-temperature"),
                        overrides.part(|overrides| &mut overrides.temperature),
                    )}
                    {select(
                        tr!("plan-token-field"),
                        overrides.part(|overrides| &mut overrides.max_tokens_field),
                        fields,
                    )}
                </div>
                {tools(overrides.part(|overrides| &mut overrides.tools))}
                {extra(overrides.part(|overrides| &mut overrides.extra))}
                {price(overrides.part(|overrides| &mut overrides.price))}
            </div>
        </details>
    }
    .into_any()
}

pub fn judge(judge: Binding<Judge>) -> impl IntoView {
    view! {
        <fieldset class="item stack">
            <legend>{tr!("plan-judge")}</legend>
            {caller(judge.part(|judge| &mut judge.call), None)}
            <div class="fields">
                {number_input(tr!("plan-judge-runs"), judge.part(|judge| &mut judge.runs))}
                {consensus_select(tr!("plan-judge-rule"), judge.part(|judge| &mut judge.rule))}
            </div>
            {text_area(tr!("plan-judge-prompt"), judge.part(|judge| &mut judge.prompt))}
            {checkbox(tr!("plan-judge-explains"), judge.part(|judge| &mut judge.explains))}
        </fieldset>
    }
}
