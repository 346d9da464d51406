//! Confirming where a goal's or a review's calls go, and with which keys.

use sealbook_study::research::ResearchStep;
use sealbook_study::run::model::JobOptions;

use super::ResearchContext;
use crate::page::parts::calls::{destination, job_options, key_input, keys_for};
use crate::page::prelude::*;
use crate::widgets;

pub fn ask(context: ResearchContext, step: ResearchStep, options: JobOptions) {
    act(
        AskModel {
            study: context.study,
            seen: context.events,
            step,
            options,
        },
        drop,
    );
}

/// Asks for the keys of the endpoints, and calls `start` once the user has confirmed them.
pub fn form(
    endpoints: Signal<Vec<String>>,
    fields: impl IntoView + 'static,
    action: String,
    start: impl Fn(JobOptions) + Clone + Send + Sync + 'static,
) -> AnyView {
    let concurrency = Binding::from(RwSignal::new(JobOptions::CONCURRENCY));
    let content = view! {
        {fields}
        <div class="fields">
            {move || endpoints.get().into_iter().map(endpoint_key).collect_view()}
            {number_input(tr!("calls-concurrency"), concurrency)}
        </div>
        <div class="actions"><button class="primary" type="submit">{action.clone()}</button></div>
    };
    let confirm = move || {
        let endpoints = endpoints.get_untracked();
        let keys = keys_for(&endpoints);
        let facts = endpoints
            .iter()
            .map(|endpoint| destination(endpoint, keys.contains_key(endpoint)))
            .collect();
        let options = JobOptions {
            concurrency: concurrency.peek(),
            ..job_options(&endpoints, keys)
        };
        let start = start.clone();
        let on_yes = move |_| start(options.clone());
        Confirmation::new(action.clone(), tr!("calls-confirm"), on_yes)
            .with_facts(facts)
            .ask();
    };
    widgets::form(content, confirm)
}

fn endpoint_key(endpoint: String) -> AnyView {
    let label = tr!("ui-loop-key", endpoint = endpoint);
    key_input(label, Signal::stored(endpoint))
}
