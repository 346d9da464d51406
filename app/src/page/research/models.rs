//! Confirming where a goal's or a review's calls go, and with which keys.

use sealbook_study::research::ResearchStep;
use sealbook_study::run::model::{JobOptions, Work};
use sealbook_study::wording::plan::Fact;

use super::{ResearchContext, row};
use crate::page::prelude::*;

pub fn ask(board: ResearchContext, step: ResearchStep, options: JobOptions) {
    act(
        Request::AskModel {
            study: board.study,
            seen: board.events,
            step,
            options,
        },
        vec![],
        |()| (),
    );
}

pub fn form(
    endpoints: Signal<Vec<String>>,
    fields: impl IntoView + 'static,
    action: String,
    start: impl Fn(JobOptions) + Clone + Send + Sync + 'static,
) -> AnyView {
    let (keys, concurrency): (Binding<_>, Binding<_>) = (
        app().keys.into(),
        RwSignal::new(JobOptions::CONCURRENCY).into(),
    );
    let key = move |endpoint: String| {
        explained(
            secret_input(
                tr!("ui-loop-key", endpoint = endpoint),
                keys.entry(Signal::stored(endpoint.clone())),
            ),
            tr!("calls-key-help"),
        )
    };
    let content = view! {
        {fields}
        {row((move || endpoints.get().into_iter().map(key).collect_view(), number_input(tr!("calls-concurrency"), concurrency)))}
        <div class="actions"><button class="primary" type="submit">{action.clone()}</button></div>
    };
    let confirm = move || {
        let endpoints = endpoints.get_untracked();
        let mut keys = keys.peek();
        let start = start.clone();
        keys.retain(|endpoint, _| endpoints.contains(endpoint));
        let sent = |endpoint: &String| Fact {
            name: tr!("plan-endpoint"),
            value: tr!(
                "calls-sent-to",
                address = endpoint,
                key = if keys.contains_key(endpoint) {
                    "yes"
                } else {
                    "no"
                }
            ),
        };
        let facts = endpoints.iter().map(sent).collect();
        let addresses = named(endpoints).collect();
        let options = JobOptions {
            work: Work::Generate,
            addresses,
            keys,
            concurrency: concurrency.peek(),
            budget: None,
            limit: None,
        };
        Confirmation {
            facts,
            ..Confirmation::new(action.clone(), tr!("calls-confirm"), move |_| {
                start(options.clone())
            })
        }
        .ask();
    };
    crate::widgets::form(content, confirm)
}
