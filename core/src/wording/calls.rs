//! A plan's model settings in words.

use sealbook_ledger::{Hash, is_stand_in, stand_in};
use sealbook_messages::{code, tr};
use sealbook_study::run::model::{Caller, SchemaPlace};
use sealbook_study::run::plan::Plan;

/// A line for each distinct way of calling a model.
pub fn settings(plan: &Plan) -> Vec<(String, String)> {
    let by_condition: Vec<(&String, String)> = plan
        .conditions
        .iter()
        .filter_map(|condition| Some((&condition.name, caller_text(&plan.caller(condition)?))))
        .collect();
    let generation = match by_condition.as_slice() {
        [(_, first), rest @ ..] if rest.iter().all(|(_, text)| text == first) => {
            vec![first.clone()]
        }
        _ => by_condition
            .iter()
            .map(|(name, text)| format!("{name}: {text}"))
            .collect(),
    };
    let judges = plan.judges().map(|(metric, judge)| {
        let rule = code(&judge.rule);
        let hash = if is_stand_in(&judge.prompt) {
            stand_in()
        } else {
            Hash::of(&judge.prompt).short()
        };
        let runs = tr!(
            "judge-settings",
            runs = judge.runs,
            rule = rule,
            hash = hash
        );
        (
            tr!("fact-judge", metric = plan.metrics[metric].name),
            format!("{}; {runs}", caller_text(&judge.call)),
        )
    });
    generation
        .into_iter()
        .map(|text| (tr!("fact-generation"), text))
        .chain(judges)
        .collect()
}

fn caller_text(caller: &Caller) -> String {
    let temperature = caller
        .temperature
        .map(|value| tr!("caller-temperature", value = value.to_string()));
    let parts = [
        Some(tr!(
            "caller",
            model = caller.model,
            endpoint = caller.endpoint
        )),
        caller.api.map(|api| tr!("api-name", api = code(&api))),
        Some(temperature.unwrap_or_else(|| tr!("caller-usual-temperature"))),
        caller.seed.map(|seed| tr!("caller-seed", value = seed)),
        Some(match caller.max_tokens {
            Some(tokens) => tr!("caller-output", tokens = tokens),
            None => tr!("caller-usual-output", tokens = caller.output_budget()),
        }),
        caller.schema.as_ref().map(|_| tr!("caller-schema")),
        (caller.schema_in == SchemaPlace::Prompt).then(|| tr!("caller-schema-in-prompt")),
        caller.tools.as_ref().map(|_| tr!("caller-tools")),
        caller.extra.clone().map(|extra| {
            if is_stand_in(&extra) {
                stand_in()
            } else {
                extra
            }
        }),
        caller.price.map(|price| {
            tr!(
                "caller-price",
                input = price.input.to_string(),
                output = price.output.to_string()
            )
        }),
        Some(tr!(
            "caller-retries",
            retries = caller.retries,
            seconds = caller.timeout_seconds.to_string()
        )),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
